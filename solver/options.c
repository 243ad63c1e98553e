#include "solver/options.h"

#include <string.h>

#include "base/machine.h"

solve_options default_solve_options(void)
{
    return (solve_options){
        .verify_rows = 3,
        .threads = machine_threads(),
        .memory = machine_memory(),
        .isa = best_instruction_set(),
    };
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
