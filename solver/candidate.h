/* Weighing the methods against one another, on the facts known so far. Nothing here has an effect.
 */
#ifndef APSP_SOLVER_CANDIDATE_H
#define APSP_SOLVER_CANDIDATE_H

#include "solver/plan.h"

bool method_allowed(const method *m, const solve_options *options);

/* `base` with the method, its work type and its forecast. */
plan make_candidate(const plan *base, const method *m);

/* The share that the plan would take of its scarcest memory. */
double memory_load(const plan *c);

/* The forecast, with CUDA's start if that is still to come. */
double seconds_with_start(const plan *c);

/* Its method is NULL if the options allow none. */
plan best_candidate(const plan *base, bool with_gpu);

apsp_status check_fit(const plan *c, failure *error);

#endif
