/* Compiled once for each work type and instruction set: see vector.h. */
#include "kernels/cpu/ceiling.h"

#include "kernels/cpu/vector.h"

/* Enough independent chains to hide the latency, and few enough to stay in registers. */
enum { CHAINS = VECTOR_BYTES == 64 ? 24 : 12, CELL_COUNT = CHAINS * LANES };

_Static_assert(CHAINS * sizeof(vector) <= MOST_CEILING_BYTES, "callers have room for the cells");

static void relax(void *cells, uint16_t step, uint16_t cap, size_t rounds)
{
    const vector steps = vector_of(step), caps = vector_of(cap);
    vector *stored = cells, held[CHAINS];
#pragma GCC unroll 24
    for (size_t i = 0; i < CHAINS; i++)
        held[i] = stored[i];
    for (size_t round = 0; round < rounds; round++) {
#pragma GCC unroll 24
        for (size_t i = 0; i < CHAINS; i++)
            held[i] = vector_min(held[i] + steps, caps);
    }
#pragma GCC unroll 24
    for (size_t i = 0; i < CHAINS; i++)
        stored[i] = held[i];
}

const ceiling_kernel TABLE_NAME(ceiling_kernel_) = {.cell_count = CELL_COUNT, .relax = relax};
