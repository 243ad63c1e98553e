#include "solver/machine/options.h"

#include <string.h>

#include "base/machine.h"
#include "base/memory.h"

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

profile_outcome adopt_profile(solve_options *options, profile_source *source, const char *named,
                              failure *reason)
{
    if (named)
        snprintf(source->path, sizeof source->path, "%s", named);
    else if (!default_profile_path(source->path, sizeof source->path))
        *source->path = '\0';
    const profile_outcome outcome = profile_read(&source->saved, source->path, reason);
    options->profile = outcome == PROFILE_READ ? &source->saved.speeds : NULL;
    options->profile_gpu = *source->saved.gpu ? source->saved.gpu : NULL;
    return outcome;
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

double device_budget(const solve_options *options, const gpu_device *gpu)
{
    const size_t gpus = options->gpu_index < 0 ? (size_t)MAX(1, gpu->siblings) : 1,
                 likely = divide_up(options->ranks ? (size_t)options->ranks->local_count : 1, gpus);
    const uint64_t cap = options->device_memory,
                   available = gpu->free_bytes / (gpu->sharers ? (size_t)gpu->sharers : likely);
    return (double)(cap ? MIN(cap, available) : available);
}

static void *open_gpu(void *index)
{
    gpu_open(*(const int *)index, &(gpu_device){0}, &(failure){0});
    return NULL;
}

void start_gpu_early(background_task *start, const solve_options *options)
{
    background_begin(start, open_gpu, (void *)&options->gpu_index);
}

apsp_status share_gpu(const ranks *all, gpu_device *gpu, failure *error)
{
    uint64_t *serials = allocate_zeroed((size_t)all->count, sizeof *serials, error);
    if (!serials)
        return APSP_ERR_MACHINE;
    serials[all->rank] = gpu->serial;
    if (ranks_combine(all, serials, (size_t)all->count, COMBINE_OR, error) == APSP_OK &&
        gpu_open(gpu->index, gpu, error) == APSP_OK)
        for (int rank = 0; rank < all->count; rank++)
            gpu->sharers += serials[rank] == gpu->serial;
    free(serials);
    return status_of(error);
}
