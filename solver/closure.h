/* All distances within a network, as a matrix in the memory of the plan's device. */
#ifndef APSP_SOLVER_CLOSURE_H
#define APSP_SOLVER_CLOSURE_H

#include "solver/staging.h"

typedef struct {
    const plan *plan;
    square_matrix matrix;
    staging stage; /* on a GPU */
} closure;

/* The network is in the problem's units. Call closure_free whatever the outcome. */
apsp_status closure_load(closure *closed, const plan *chosen, const network *net, bool symmetric,
                         const work_context *context);
apsp_status closure_close(closure *closed, const work_context *context, double *kernel_seconds);
void closure_free(closure *closed);

forecast estimate_closure(const plan *candidate, uint32_t size, bool symmetric);

#endif
