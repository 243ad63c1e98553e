/* The count, sum and maximum of the finite values in each lane of many vectors, for the typed
 * kernels.
 *
 * Integers are never widened in the loop. Their sum is kept modulo the lane's range, beside the sum
 * of their upper halves; while the lower halves cannot overflow, the two determine the true sum. */
#ifndef APSP_KERNELS_CPU_LANE_SUMS_H
#define APSP_KERNELS_CPU_LANE_SUMS_H

#include "kernels/cpu/vector.h"
#include "kernels/sweep.h"

enum { HALF_BITS = 4 * sizeof(value), MOST_UNFLUSHED = HALF_BITS < 16 ? 1 << HALF_BITS : 1 << 16 };

typedef double double_vector __attribute__((vector_size(LANES * sizeof(double))));

/* Starts zeroed. */
typedef struct {
    vector farthest;
    bit_vector reached;
#if WORK_IS_FLOAT
    double_vector sum;
#else
    bit_vector wrapped_sum, upper_sum;
#endif
} lane_sums;

static inline void add_to_sums(lane_sums *sums, const vector *vectors, size_t step, size_t count)
{
    lane_sums s = *sums;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const bit_vector finite = (bit_vector)(vectors[i * step] != vector_of(VALUE_INFINITY));
        const bit_vector distance = (bit_vector)vectors[i * step] & finite;
        s.reached -= finite;
        s.farthest = vector_max(s.farthest, (vector)distance);
#if WORK_IS_FLOAT
        s.sum += __builtin_convertvector((vector)distance, double_vector);
#else
        s.wrapped_sum += distance;
        s.upper_sum += distance >> HALF_BITS;
#endif
    }
    *sums = s;
}

/* Call before more than MOST_UNFLUSHED vectors have been added. */
static inline void flush_sums(lane_sums *sums, lane_totals *totals)
{
    for (size_t lane = 0; lane < LANES; lane++) {
#if WORK_IS_FLOAT
        totals[lane].sum += sums->sum[lane];
#else
        const int64_t upper = (int64_t)sums->upper_sum[lane] << HALF_BITS;
        totals[lane].sum +=
            (double)(upper + (int64_t)(bits)(sums->wrapped_sum[lane] - (bits)upper));
#endif
        totals[lane].farthest = (double)sums->farthest[lane];
        totals[lane].reached += sums->reached[lane];
    }
    *sums = (lane_sums){.farthest = sums->farthest};
}

#endif
