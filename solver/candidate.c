#include "solver/candidate.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "solver/dense.h"
#include "solver/types.h"

static bool can_be_shared(const method *m)
{
    return m->run != run_dense || m->closure == CLOSE_TILED;
}

bool method_allowed(const method *m, const solve_options *options)
{
    const bool device_allowed =
        options->device == DEVICE_AUTO || m->on_gpu == (options->device == DEVICE_CUDA);
    return device_allowed && (rank_count(options->ranks) == 1 || can_be_shared(m)) &&
           (options->kernel ? strcmp(options->kernel, m->name) == 0 : m->automatic);
}

apsp_status check_kernel_choice(const solve_options *options, failure *error)
{
    const method *namesake = NULL;
    for (const method *m = METHODS; m < METHODS + METHOD_COUNT; m++) {
        if (method_allowed(m, options))
            return APSP_OK;
        if (options->kernel && strcmp(options->kernel, m->name) == 0)
            namesake = m;
    }
    if (namesake && rank_count(options->ranks) > 1 && !can_be_shared(namesake))
        return FAIL(error, APSP_ERR_INPUT,
                    "--kernel %s needs the whole matrix in one process; use --kernel tiled",
                    namesake->name);
    if (namesake)
        return FAIL(error, APSP_ERR_INPUT, "--kernel %s runs only with --device %s", namesake->name,
                    namesake->on_gpu ? "cuda" : "cpu");
    return FAIL(error, APSP_ERR_INPUT,
                "--kernel %s: there is no such kernel; apsp --help lists them",
                quote(options->kernel).text);
}

bool matrix_wants_gpu(const solve_options *options, uint32_t vertex_count)
{
    bool allowed = false;
    for (const method *m = METHODS; m < METHODS + METHOD_COUNT; m++)
        allowed |= m->on_gpu && method_allowed(m, options);
    const gpu_device gpu = presumed_gpu();
    const machine_profile speeds = speeds_for(options, &gpu);
    const double n = vertex_count, best_rate = speeds.cpu_tiled[TYPE_U16] * options->threads;
    return allowed && n * n * n / best_rate > speeds.gpu_start_seconds;
}

double parallel_gain(const plan *candidate, double threads)
{
    return fmax(1, threads * fmin(1, candidate->profile.cpu_scaling));
}

int workers_within(const plan *candidate, double shared_bytes, double worker_bytes, size_t tasks)
{
    const double room =
        (double)candidate->options.memory - problem_bytes(candidate->problem) - shared_bytes;
    return (int)fmax(1, fmin(fmin(candidate->options.threads, (double)tasks), room / worker_bytes));
}

plan make_candidate(const plan *base, const method *m)
{
    const problem *p = base->problem;
    plan c = *base;
    c.method = m;
    c.work_type = c.options.work_type != TYPE_AUTO
                      ? c.options.work_type
                      : choose_work_type(p, c.dtype, !m->on_gpu || c.gpu.fast_u16,
                                         !m->on_gpu || c.gpu.fast_f64);
    c.exact = work_type_is_exact(p, c.work_type);
    c.forecast = m->estimate(&c);
    c.forecast.host_bytes += problem_bytes(p);
    return c;
}

double plan_device_budget(const plan *candidate)
{
    const ranks *all = candidate->options.ranks;
    const size_t gpus =
        candidate->options.gpu_index < 0 ? (size_t)MAX(1, candidate->gpu.siblings) : 1;
    const uint64_t cap = candidate->options.device_memory,
                   available = candidate->gpu.free_bytes /
                               divide_up(all ? (size_t)all->local_count : 1, gpus);
    return (double)(cap ? MIN(cap, available) : available);
}

double memory_load(const plan *c)
{
    return fmax(c->forecast.host_bytes / (double)c->options.memory,
                c->method->on_gpu ? c->forecast.device_bytes / plan_device_budget(c) : 0);
}

double seconds_with_start(const plan *c)
{
    return c->forecast.seconds + (c->method->on_gpu ? c->profile.gpu_start_seconds : 0);
}

/* Where neither fits, the one that comes closer makes the more useful refusal. */
static bool better(const plan *a, const plan *b)
{
    if (memory_load(a) > 1 || memory_load(b) > 1)
        return memory_load(a) < memory_load(b);
    return seconds_with_start(a) < seconds_with_start(b);
}

plan best_candidate(const plan *base, bool with_gpu)
{
    plan best = *base;
    for (const method *m = METHODS; m < METHODS + METHOD_COUNT; m++) {
        if (!method_allowed(m, &base->options) || (m->on_gpu && !with_gpu))
            continue;
        const plan c = make_candidate(base, m);
        if (!best.method || better(&c, &best))
            best = c;
    }
    return best;
}

apsp_status check_fit(const plan *c, failure *error)
{
    if (c->forecast.host_bytes > (double)c->options.memory)
        return FAIL(
            error, APSP_ERR_MACHINE,
            "the %s kernel needs %s of memory for %u vertices, but only %s is available (--memory)",
            c->method->name, format_bytes(c->forecast.host_bytes).text,
            c->problem->graph->arcs.vertex_count, format_bytes((double)c->options.memory).text);
    if (memory_load(c) > 1)
        return FAIL(error, APSP_ERR_MACHINE,
                    "the %s kernel needs %s of GPU memory for %u vertices, but only %s is "
                    "available (--device-memory)",
                    c->method->name, format_bytes(c->forecast.device_bytes).text,
                    c->problem->graph->arcs.vertex_count, format_bytes(plan_device_budget(c)).text);
    return APSP_OK;
}
