/* The choice of method, device and types for one problem. */
#ifndef APSP_SOLVER_PLAN_H
#define APSP_SOLVER_PLAN_H

#include "solver/method.h"
#include "solver/options.h"
#include "solver/problem.h"
#include "solver/profile.h"

struct plan {
    const problem *problem;
    solve_options options;
    machine_profile profile;
    gpu_device gpu; /* started, if the method runs on it */

    const method *method;
    number_type work_type, dtype;
    bool exact; /* each entry will be the dtype's nearest value to the true sum */
    forecast forecast;
};

/* Refuses a kernel that does not exist or does not run on the device named. */
apsp_status check_kernel_choice(const solve_options *options, failure *error);

/* Takes the method with the least forecast time among those that the options allow and that fit.
 * Starts CUDA only if a GPU is named or could win. */
apsp_status plan_create(plan *chosen, const problem *p, const solve_options *options,
                        const work_context *context);

#endif
