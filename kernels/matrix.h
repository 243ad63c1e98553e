/* The square array that the dense kernels close in place. */
#ifndef APSP_KERNELS_MATRIX_H
#define APSP_KERNELS_MATRIX_H

#include "base/number_type.h"

typedef struct {
    void *cells; /* row-major; no cell is negative, and the diagonal is 0 */
    number_type type;
    uint32_t size;
    uint32_t padded_size; /* rows and columns past `size` hold infinity */
    size_t stride;        /* cells from one row to the next */
    bool symmetric;       /* the caller's promise, which halves the blocked kernels' work */
} square_matrix;

static inline void *matrix_row(const square_matrix *matrix, size_t row)
{
    return (char *)matrix->cells + row * matrix->stride * type_size(matrix->type);
}

typedef enum { CLOSE_REFERENCE, CLOSE_NAIVE, CLOSE_TILED, CLOSE_COLLAPSED } closure_kind;

#define STAGE_CLOSING "closing"

#endif
