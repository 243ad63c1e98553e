/* Typed passes over whole rows. */
#ifndef APSP_KERNELS_CPU_ROWS_H
#define APSP_KERNELS_CPU_ROWS_H

#include "kernels/tally.h"

typedef struct {
    void (*fill_infinity)(void *cells, size_t count);

    /* to[i] = cells[i] / divisor, correctly rounded; the work type's infinity becomes INFINITY. */
    void (*widen)(double *to, const void *cells, size_t count, double divisor);

    /* to[i] = cells[indices[i]] */
    void (*gather)(void *to, const void *cells, const uint32_t *indices, size_t count);

    /* Makes cells past the cutoff infinite, and leaves of a packed cell only its second cost.
     * Potentials are not undone. `to` may be `cells`. */
    void (*trim)(void *to, const void *cells, const tally_rules *rules, const tally_source *source);

    /* `bins` has FINE_BINS counts to add to, if the rules ask for a histogram. */
    row_tally (*tally)(const void *cells, const tally_rules *rules, const tally_source *source,
                       uint64_t *bins);
} row_kernels;

#endif
