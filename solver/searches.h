/* The dijkstra method: an independent search from each source. */
#ifndef APSP_SOLVER_SEARCHES_H
#define APSP_SOLVER_SEARCHES_H

#include "solver/method.h"

#define SEARCHES_NAME "dijkstra"

forecast estimate_searches(const plan *candidate);
apsp_status run_searches(const plan *chosen, delivery *out, double *kernel_seconds);

#endif
