#include "solver/options.h"

#include <string.h>

#include "base/machine.h"

solve_options automatic_solve_options(void)
{
    return (solve_options){
        .verify_rows = 3, .checkpoint_seconds = INFINITY, .isa = best_instruction_set()};
}

solve_options default_solve_options(void)
{
    solve_options options = automatic_solve_options();
    options.threads = machine_threads();
    options.memory = machine_memory();
    return options;
}

void use_saved_profile(solve_options *options, const saved_profile *saved)
{
    options->profile = &saved->speeds;
    options->profile_gpu = *saved->gpu ? saved->gpu : NULL;
}

bool profile_is_of_another_gpu(const solve_options *options, const gpu_device *gpu)
{
    return options->profile_gpu && *gpu->name && strcmp(options->profile_gpu, gpu->name) != 0;
}

machine_profile speeds_for(const solve_options *options, const gpu_device *gpu)
{
    machine_profile speeds = default_profile(options->isa, gpu);
    if (options->profile)
        overlay_profile(&speeds, options->profile, !profile_is_of_another_gpu(options, gpu));
    return speeds;
}
