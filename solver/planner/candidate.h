/* Weighing the engines against one another, on the facts known so far. Nothing here has an effect.
 */
#ifndef APSP_SOLVER_PLANNER_CANDIDATE_H
#define APSP_SOLVER_PLANNER_CANDIDATE_H

#include "base/text.h"
#include "solver/planner/table.h"

/* A choice, and its forecast. */
typedef struct {
    const engine *engine;
    task task;
    forecast forecast; /* its host_bytes include the problem's */
} plan;

/* A question, and all that is known towards answering it. */
typedef struct {
    const problem *problem;
    solve_options options;
    sink_needs needs;
    number_type dtype;

    machine_profile speeds;
    gpu_device gpu; /* presumed, and nameless, until it has started */
    failure gpu_absence;
    short_text gpu_hindrance;      /* as gpu_open gave it */
    void *knowledge[ENGINE_COUNT]; /* each method's, at its first row */
    plan prepared;                 /* whose preparation is at hand, if it has an engine */
    bool preparation_is_stale;     /* its method has learnt anew */
    double savings;                /* the seconds of the answers since the last preparation */
} planning;

static inline purpose purpose_of(const planning *known)
{
    const problem *p = known->problem;
    return p->loads ? FOR_LOADS : p->keyed && !known->needs.probes ? FOR_CARRYING : FOR_DISTANCES;
}

size_t knowledge_index(const engine *e);

/* Whether the options allow the engine, and it accepts the problem; if not, perhaps says why. */
bool may_run(const planning *known, const engine *e, failure *refusal);

plan make_candidate(const planning *known, const engine *e);
bool is_prepared(const planning *known, const plan *c);

/* The share that the plan would take of its scarcest memory. */
double memory_share(const planning *known, const plan *c);

/* CUDA's start, if that is still to come; and the forecast with it. */
double seconds_to_start(const plan *c);
double seconds_with_start(const plan *c);

/* That, less what earlier answers have paid towards its setup: the figure that the choice goes by.
 */
double price(const planning *known, const plan *c);

/* Its engine is NULL if none may run. */
plan best_candidate(const planning *known, bool with_gpu);

apsp_status check_fit(const planning *known, const plan *c, failure *error);

#endif
