/* The sparse method: the plan has eliminated; close the core, then sweep batches of sources. */
#ifndef APSP_SOLVER_SPARSE_H
#define APSP_SOLVER_SPARSE_H

#include "solver/method.h"

#define STAGE_SWEEPING "sweeping"

forecast estimate_sparse_cpu(const plan *candidate);
apsp_status run_sparse_cpu(const plan *chosen, delivery *out, double *kernel_seconds);

forecast estimate_sparse_gpu(const plan *candidate);
double least_gpu_sweep_bytes(const plan *candidate); /* besides the core */
apsp_status run_sparse_gpu(const plan *chosen, delivery *out, double *kernel_seconds);

#endif
