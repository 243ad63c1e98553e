/* The methods that close the whole matrix: naive, tiled, collapsed and reference. */
#ifndef APSP_SOLVER_DENSE_H
#define APSP_SOLVER_DENSE_H

#include "solver/method.h"

forecast estimate_dense(const plan *candidate);
apsp_status run_dense(const plan *chosen, delivery *out, double *kernel_seconds);

#endif
