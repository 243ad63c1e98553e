/* All distances within a network, as a matrix wherever choose_layout puts it. */
#ifndef APSP_SOLVER_CLOSURE_H
#define APSP_SOLVER_CLOSURE_H

#include "solver/checkpoint.h"

typedef struct {
    row_store store;
    checkpoints saving;
    uint32_t pivots_done;
} closure;

/* From the network, which is in the problem's units, or from a checkpoint. Call closure_free
 * whatever the outcome. */
apsp_status closure_load(closure *closed, const plan *chosen, const network *net, bool symmetric,
                         const work_context *context);
apsp_status closure_close(closure *closed, const work_context *context, double *kernel_seconds);
void closure_free(closure *closed);

/* For one that is all in this process's memory, or its device's. */
square_matrix closure_matrix(const closure *closed);

#endif
