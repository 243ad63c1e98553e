/* Delivers rows that lie in the GPU's memory: copied out for a sink, or tallied where they are. */
#ifndef APSP_SOLVER_SINKS_GPU_ROWS_H
#define APSP_SOLVER_SINKS_GPU_ROWS_H

#include "solver/machine/staging.h"
#include "solver/sinks/delivery.h"

typedef struct {
    const void *cells;
    size_t stride;
    /* Which of the problem's rows these are, each with a cell for each column. NULL for the whole
     * matrix, with a row and a cell for each vertex. */
    const uint32_t *rows;
    size_t count;
} gpu_rows;

/* `stage` is for rows of this stride; tallies do not use it. */
apsp_status deliver_gpu_rows(delivery *out, const gpu_rows *block, const staging *stage);

#endif
