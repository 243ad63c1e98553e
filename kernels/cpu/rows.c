/* Compiled once for each work type and instruction set: see vector.h. */
#include "kernels/cpu/rows.h"

#include "kernels/cpu/vector.h"

static void fill_infinity(void *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((value *)cells)[i] = VALUE_INFINITY;
}

/* Adding, where choosing would do, keeps the loops free of branches, so they are vectorised. */
static inline double widened(value cell)
{
    return (double)cell + (cell < VALUE_INFINITY ? 0.0 : (double)INFINITY);
}

static void widen(double *restrict to, const void *cells, size_t count, double divisor)
{
    const value *restrict from = cells;
    if (divisor == 1) {
        for (size_t i = 0; i < count; i++)
            to[i] = widened(from[i]);
    } else {
        for (size_t i = 0; i < count; i++)
            to[i] = widened(from[i]) / divisor;
    }
}

static void gather(void *to, const void *cells, const uint32_t *indices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((value *)to)[i] = ((const value *)cells)[indices[i]];
}

const row_kernels TABLE_NAME(row_kernels_) = {
    .fill_infinity = fill_infinity,
    .widen = widen,
    .gather = gather,
};
