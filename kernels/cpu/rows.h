/* Typed passes over whole rows. */
#ifndef APSP_KERNELS_CPU_ROWS_H
#define APSP_KERNELS_CPU_ROWS_H

#include "base/number_type.h"

typedef struct {
    void (*fill_infinity)(void *cells, size_t count);

    /* to[i] = cells[i] / divisor, correctly rounded; the work type's infinity becomes INFINITY. */
    void (*widen)(double *to, const void *cells, size_t count, double divisor);

    /* to[i] = cells[indices[i]] */
    void (*gather)(void *to, const void *cells, const uint32_t *indices, size_t count);
} row_kernels;

#endif
