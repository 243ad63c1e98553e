/* All distances within a network, as a matrix in the memory of the plan's device. */
#ifndef APSP_SOLVER_CLOSURE_H
#define APSP_SOLVER_CLOSURE_H

#include "solver/plan.h"

typedef struct {
    const plan *plan;
    square_matrix matrix;

    /* On a GPU, rows travel through a small pinned buffer for each worker, so that one worker's
     * copy overlaps the others' work. */
    char *staging;
    size_t staged_rows;
    int staging_workers;
} closure;

/* The network is in the problem's units. Call closure_free whatever the outcome. */
apsp_status closure_compute(closure *closed, const plan *chosen, const network *net, bool symmetric,
                            const work_context *context, double *kernel_seconds);
void closure_free(closure *closed);

/* Hands each row of the problem to `visit`, as a work value for each vertex, on several threads. */
typedef apsp_status row_visitor(delivery *out, int worker, uint32_t row, const void *cells);
apsp_status closure_visit_rows(const closure *closed, row_visitor *visit, delivery *out,
                               const work_context *context);

forecast estimate_closure(const plan *candidate, uint32_t size, bool symmetric);

#endif
