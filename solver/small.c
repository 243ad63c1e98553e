#include "solver/small.h"

#include "base/vectorised.h"
#include "graphs/core/arcs.h"
#include "graphs/core/scale.h"
#include "solver/sinks/store.h"

VECTORISED static void fill_with_infinity(double *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = INFINITY;
}

void small_clear(small_matrix *m, size_t size)
{
    m->size = size;
    m->all_ones = false;
    m->stride = round_up(size, SMALL_PADDING);
    fill_with_infinity(m->cells, size * m->stride);
}

void small_from_network(small_matrix *m, const network *net)
{
    small_clear(m, net->vertex_count);
    arc_buffer buffer;
    for (uint32_t tail = 0; tail < net->vertex_count; tail++)
        EACH_ARC (arc, net, tail, &buffer)
            small_add_arc(m, tail, arc.head, weight_as_double(arc.length, net->exact));
}

void small_take_both_ways(small_matrix *m)
{
    for (size_t i = 1; i < m->size; i++) {
        for (size_t j = 0; j < i; j++) {
            double *cell = &m->cells[i * m->stride + j], *image = &m->cells[j * m->stride + i];
            *cell = *image = MIN(*cell, *image);
        }
    }
}

typedef struct {
    double least, largest_magnitude;
    int places;
} small_survey;

/* Goes in short runs, since only the run that raises the places is taken weight by weight. */
VECTORISED static small_survey survey_cells(const double *cells, size_t count)
{
    enum { FIRST_RUN = 8, LONGEST_RUN = 128 };
    double least = 0, largest = 0;
    int places = 0;
    for (size_t first = 0, run = FIRST_RUN; first < count; first += run) {
        run = MIN(MIN(first + FIRST_RUN, LONGEST_RUN), count - first);
        weight magnitudes[LONGEST_RUN];
#pragma omp simd reduction(min : least) reduction(max : largest)
        for (size_t i = 0; i < run; i++) {
            const double cell = cells[first + i], magnitude = cell < INFINITY ? fabs(cell) : 0;
            magnitudes[i].real = magnitude;
            least = MIN(least, cell);
            largest = MAX(largest, magnitude);
        }
        places = places_for_cells(magnitudes, run, places);
    }
    return (small_survey){least, largest, places};
}

VECTORISED static void scale_to_units(double *cells, size_t count, double scale)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = rint(cells[i] * scale);
}

VECTORISED static void scale_from_units(double *cells, size_t count, double scale)
{
    for (size_t i = 0; i < count; i++)
        cells[i] /= scale;
}

static void clear_positive_loops(small_matrix *m)
{
    for (size_t v = 0; v < m->size; v++)
        small_add_arc(m, v, v, 0);
}

static bool has_negative_loop(const small_matrix *m)
{
    for (size_t v = 0; v < m->size; v++)
        if (m->cells[v * m->stride + v] < 0)
            return true;
    return false;
}

bool solve_small(small_matrix *m, double cutoff, number_type dtype, void *distances)
{
    const size_t count = m->size * m->stride, row_bytes = m->size * type_size(dtype);
    clear_positive_loops(m);
    const small_survey found =
        m->all_ones ? (small_survey){0, 1, 0} : survey_cells(m->cells, count);
    const bool exact = found.places != NOT_DECIMAL;
    const double scale = exact ? power_of_ten(found.places) : 1;
    if (found.largest_magnitude * scale > LARGEST_SMALL_UNITS ||
        (!exact && (found.least < 0 || cutoff < INFINITY)) ||
        (found.places != 0 && !type_is_float(dtype)))
        return false;
    if (scale > 1)
        scale_to_units(m->cells, count, scale);
    const bool fits_bytes = exact && found.least >= 0 &&
                            found.largest_magnitude * scale * (double)m->size < BYTE_INFINITY;
    (fits_bytes ? close_small_in_bytes : close_small)(m->cells, m->size, m->stride);
    if (has_negative_loop(m))
        return false;
    if (scale > 1)
        scale_from_units(m->cells, count, scale);
    for (size_t i = 0; cutoff < INFINITY && i < count; i++)
        m->cells[i] = m->cells[i] > cutoff ? INFINITY : m->cells[i];
    for (size_t row = 0; row < m->size; row++)
        if (narrow_distances(m->cells + row * m->stride, m->size, dtype,
                             (char *)distances + row * row_bytes) < m->size)
            return false;
    return true;
}
