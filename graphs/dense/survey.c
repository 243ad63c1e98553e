#include "graphs/dense/survey.h"

#include "base/memory.h"
#include "graphs/core/blocks.h"
#include "graphs/core/scale.h"

static const arc_survey NO_ARCS = {.lightest = INFINITY};

typedef struct {
    _Alignas(CACHE_LINE) const network *net;
    arc_survey found;
} surveyor;

static SPECIALISED weight magnitude_of(weight length, bool exact)
{
    const uint64_t bits = length.units == DENSE_ABSENT ? 0 : (uint64_t)length.units;
    return (weight){.units = (int64_t)((exact && length.units < 0 ? -bits : bits) & INT64_MAX)};
}

/* Integers are summed in halves, which cannot overflow. */
static SPECIALISED arc_survey survey_lengths(const weight *lengths, size_t count, bool exact)
{
    const weight infinity = {.real = INFINITY};
    int64_t absent = 0, zeros = 0, least = 0, largest = 0, lightest = infinity.units;
    int64_t upper_sum = 0, lower_sum = 0;
    double real_sum = 0;
#pragma omp simd reduction(+ : absent, zeros, upper_sum, lower_sum, real_sum)                      \
    reduction(min : least, lightest) reduction(max : largest)
    for (size_t i = 0; i < count; i++) {
        const int64_t bits = lengths[i].units, magnitude = magnitude_of(lengths[i], exact).units;
        absent += bits == DENSE_ABSENT;
        zeros += bits == 0;
        least = MIN(least, bits);
        largest = MAX(largest, magnitude);
        if (exact) {
            upper_sum += (int64_t)((uint64_t)magnitude >> 32);
            lower_sum += magnitude & UINT32_MAX;
        } else {
            const int64_t nonzero = magnitude == 0 ? infinity.units : magnitude;
            lightest = MIN(lightest, nonzero);
            real_sum += real_of_bits(magnitude);
        }
    }
    return (arc_survey){
        .count = count - (uint64_t)absent,
        .zeros = (uint64_t)zeros,
        .has_negative = least < 0,
        .has_invalid = least == DENSE_INVALID,
        .largest = {.units = largest},
        .lightest = real_of_bits(lightest),
        .sum = exact ? 0x1p32L * upper_sum + lower_sum : real_sum,
    };
}

static long double precise_sum(const weight *reals, size_t count)
{
    long double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += magnitude_of(reals[i], false).real;
    return sum;
}

static void merge(arc_survey *into, const arc_survey *part)
{
    into->count += part->count;
    into->zeros += part->zeros;
    into->has_negative |= part->has_negative;
    into->has_invalid |= part->has_invalid;
    into->places = into->places == NOT_DECIMAL || part->places == NOT_DECIMAL
                       ? NOT_DECIMAL
                       : MAX(into->places, part->places);
    into->largest.units = MAX(into->largest.units, part->largest.units);
    into->lightest = MIN(into->lightest, part->lightest);
    into->sum += part->sum;
}

VECTORISED static void survey_block(void *state, dense_block block, const weight *lengths)
{
    surveyor *s = state;
    const size_t count = (size_t)block.rows * block.columns;
    arc_survey part;
    if (s->net->exact) {
        part = survey_lengths(lengths, count, true);
    } else {
        part = survey_lengths(lengths, count, false);
        part.places = places_for_cells(lengths, count, s->found.places);
        /* Which side of 2^53 the total lies decides the dtype, and there doubles round. */
        if (part.sum >= 0x1p53L && s->found.sum <= 0x1p53L)
            part.sum = precise_sum(lengths, count);
    }
    merge(&s->found, &part);
}

static void survey_strip(void *state, int worker, dense_block strip)
{
    surveyor *mine = (surveyor *)state + worker;
    visit_blocks(mine->net, strip, survey_block, mine);
}

apsp_status survey_arcs(const network *net, arc_survey *found, const work_context *context)
{
    surveyor *surveyors =
        allocate_aligned((size_t)context->threads, sizeof *surveyors, context->error);
    if (!surveyors)
        return APSP_ERR_MACHINE;
    for (int i = 0; i < context->threads; i++)
        surveyors[i] = (surveyor){net, NO_ARCS};
    run_on_strips(net->vertex_count, context, survey_strip, surveyors);
    *found = NO_ARCS;
    for (int i = 0; i < context->threads; i++)
        merge(found, &surveyors[i].found);
    free(surveyors);
    return status_of(context->error);
}
