/* Where a matrix lies while it is closed, and what that costs. Nothing here has an effect. */
#ifndef APSP_SOLVER_LAYOUT_H
#define APSP_SOLVER_LAYOUT_H

#include "kernels/strips.h"
#include "solver/staging.h"

typedef enum { IN_HOST_MEMORY, ON_DEVICE, IN_OUTPUT_FILE } matrix_home;

typedef struct {
    square_matrix shape; /* of the whole */
    matrix_home home;
    const ranks *ranks; /* that deal out its strips in turn; NULL if this process has them all */
    size_t own_rows;

    /* If it is closed strip by strip (see kernels/strips.h); else a depth of 0. */
    uint32_t depth;
    int workers;
} layout;

/* Whole where that fits; else in strips, if the method can work so. */
layout choose_layout(const plan *candidate, uint32_t size, bool symmetric);

/* How many consecutive strips a worker takes at a time. */
size_t strips_at_once(const plan *candidate, const layout *l);

forecast estimate_closure(const plan *candidate, uint32_t size, bool symmetric);

/* The buffers through which a matrix on the device is loaded and read. */
staging_shape staging_for(const plan *candidate, const square_matrix *matrix);

static inline size_t matrix_row_bytes(const square_matrix *matrix)
{
    return matrix->stride * type_size(matrix->type);
}

static inline int owner_of_row(const ranks *all, size_t row)
{
    return (int)(row / STRIP_ROWS % (size_t)rank_count(all));
}

/* Between a row's number in the whole matrix and among its owner's. */
static inline size_t own_row_number(const layout *l, size_t row)
{
    return row / STRIP_ROWS / (size_t)rank_count(l->ranks) * STRIP_ROWS + row % STRIP_ROWS;
}

static inline size_t whole_row_number(const layout *l, size_t own)
{
    return (own / STRIP_ROWS * (size_t)rank_count(l->ranks) + (size_t)own_rank(l->ranks)) *
               STRIP_ROWS +
           own % STRIP_ROWS;
}

#endif
