/* The choice of method, device and types for one problem. */
#ifndef APSP_SOLVER_PLAN_H
#define APSP_SOLVER_PLAN_H

#include "graphs/hierarchy.h"
#include "solver/early_rows.h"
#include "solver/gpu_start.h"
#include "solver/method.h"
#include "solver/options.h"
#include "solver/problem.h"
#include "solver/profile.h"

/* What elimination has left; before it, the best that could be hoped for. */
typedef struct {
    uint32_t core_size, trunk_end, height, last_degree;
    double upward_arcs, downward_arcs, trunk_arcs;
    double joins, seconds_to_come, bytes; /* of the elimination itself */
} sparse_facts;

struct plan {
    const problem *problem;
    solve_options options;
    machine_profile profile;
    gpu_device gpu; /* started, if the method runs on it */

    gpu_start early_start;
    early_rows *early_rows;
    struct workspace *workspace; /* while solving into a file; else NULL */

    sparse_facts sparse;
    hierarchy hierarchy; /* if the method eliminates */
    double elimination_seconds;

    const method *method;
    number_type work_type, dtype;
    bool exact; /* each entry will be the dtype's nearest value to the true sum */
    forecast forecast;
};

/* Refuses a kernel that does not exist or does not run on the device named. */
apsp_status check_kernel_choice(const solve_options *options, failure *error);

/* Whether all rows of a dense matrix would take the CPU longer than CUDA takes to start, and the
 * options leave the GPU a chance. */
bool matrix_wants_gpu(const solve_options *options, uint32_t vertex_count);

/* Takes the method with the least forecast time among those that the options allow and that fit.
 * Eliminates only if the sparse method could win, and starts CUDA only if a GPU could.
 * Call plan_free whatever the outcome. */
apsp_status plan_create(plan *chosen, const problem *p, const solve_options *options,
                        const work_context *context);

/* How one method stood when the plan was made. */
typedef struct {
    const method *method;
    bool allowed;      /* by the options, to be chosen */
    bool has_forecast; /* false without its device */
    bool optimistic;   /* it eliminates, and lost even on the best that could be hoped for */
    number_type work_type;
    forecast forecast; /* its seconds include CUDA's start, if that is still to come */
    failure obstacle;  /* why it cannot run, if it cannot */
} assessment;

/* Fills in METHOD_COUNT assessments, for a plan that has a method, even one that does not fit.
 * Starts CUDA unless the options name the CPU, and returns the GPU: nameless if there is none. */
gpu_device plan_assess_methods(const plan *chosen, assessment *each);

/* Exact, and not then rounded into a --dtype f32 that may be too narrow. */
bool plan_stores_exactly(const plan *chosen);

void plan_free(plan *chosen);

/* As many workers as the threads, the tasks and the memory allow, where each takes `worker_bytes`
 * beside the `shared_bytes`; at least one. */
int workers_within(const plan *candidate, double shared_bytes, double worker_bytes, size_t tasks);

/* How many times faster than one thread so many are. */
double parallel_gain(const plan *candidate, double threads);

/* What a method may take of the device's memory. */
double plan_device_budget(const plan *candidate);

#endif
