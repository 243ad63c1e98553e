/* Preparing a second cost, to be totalled along the routes that the weights choose. */
#ifndef APSP_SOLVER_PROBLEM_ALONG_H
#define APSP_SOLVER_PROBLEM_ALONG_H

#include "solver/problem/problem.h"

/* Finishes a problem that is ready but for that. Where both costs are exact and fit one integer,
 * each arc becomes weight * 2^bits + second cost. No shortest route's total reaches 2^bits, so any
 * kernel then finds the least weight and, among ties, the least total. */
apsp_status add_second_cost(problem *p, failure *error);

#endif
