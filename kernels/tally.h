/* Statistics of a row of distances, written once for the CPU and the GPU. */
#ifndef APSP_KERNELS_TALLY_H
#define APSP_KERNELS_TALLY_H

#include "base/number_type.h"

#ifdef __CUDACC__
#define TALLY_FUNCTION static inline __host__ __device__
#else
#define TALLY_FUNCTION static inline
#endif

/* The histogram is taken before the diameter is known, so in bins fine enough to merge later. */
enum { FINE_BINS = 8192 };

/* In the problem's units: `whole` if the rules are exact, else `real`. */
typedef union tally_number {
    int64_t whole;
    double real;
} tally_number;

typedef struct {
    bool exact, has_cutoff, harmonic, histogram;
    int along_bits; /* so many low bits of a cell are a second cost, which is what counts */
    tally_number cutoff, bin_origin, bin_width;
    uint32_t column_count;
    const uint32_t *cell_of_column;   /* NULL if they are the same */
    const tally_number *column_shift; /* added to each column's distances; or NULL */
} tally_rules;

typedef struct {
    uint32_t matrix_row;
    uint32_t own_column; /* left out; UINT32_MAX if the source is no target */
    tally_number shift;  /* taken from each distance */
} tally_source;

/* Over the other vertices that a source reaches. Starts zeroed. */
typedef struct {
    wide_integer whole_sum;
    double real_sum;
    double harmonic; /* the sum of 1 / distance, over positive distances */
    tally_number farthest;
    uint32_t reached;
} row_tally;

TALLY_FUNCTION void tally_merge(row_tally *into, const row_tally *part, bool exact)
{
    const bool farther = exact ? part->farthest.whole > into->farthest.whole
                               : part->farthest.real > into->farthest.real;
    if (into->reached == 0 || (part->reached > 0 && farther))
        into->farthest = part->farthest;
    into->whole_sum += part->whole_sum;
    into->real_sum += part->real_sum;
    into->harmonic += part->harmonic;
    into->reached += part->reached;
}

/* Turns a finite cell, given as `whole` if the rules are exact and as `real` if not, into the
 * number that the user gets. Returns false if it is past the cutoff. */
TALLY_FUNCTION bool tally_decode(const tally_rules *rules, const tally_source *source,
                                 uint32_t column, tally_number *cell)
{
    if (!rules->exact) {
        if (rules->column_shift)
            cell->real += rules->column_shift[column].real - source->shift.real;
        return !rules->has_cutoff || cell->real <= rules->cutoff.real;
    }
    int64_t distance = cell->whole >> rules->along_bits;
    if (rules->column_shift)
        distance += rules->column_shift[column].whole - source->shift.whole;
    cell->whole =
        rules->along_bits ? cell->whole & ((INT64_C(1) << rules->along_bits) - 1) : distance;
    return !rules->has_cutoff || distance <= rules->cutoff.whole;
}

/* Counts a decoded distance. Returns its fine bin, if the rules ask for a histogram. */
TALLY_FUNCTION uint32_t tally_add(row_tally *into, const tally_rules *rules, tally_number distance)
{
    row_tally one = {0, 0, 0, {0}, 1};
    double bin = 0;
    if (rules->exact) {

        one.whole_sum = distance.whole;
        if (rules->histogram) {
            const uint64_t whole_bin = (uint64_t)(distance.whole - rules->bin_origin.whole) /
                                       (uint64_t)rules->bin_width.whole;
            bin = (double)whole_bin;
        }
    } else {

        one.real_sum = distance.real;
        if (rules->histogram)
            bin = (distance.real - rules->bin_origin.real) / rules->bin_width.real;
    }
    if (rules->harmonic && distance.whole > 0) /* a double's sign is its bits' too */
        one.harmonic = 1 / (rules->exact ? (double)distance.whole : distance.real);
    one.farthest = distance;
    tally_merge(into, &one, rules->exact);
    return bin < 0 ? 0 : bin < FINE_BINS ? (uint32_t)bin : FINE_BINS - 1;
}

#endif
