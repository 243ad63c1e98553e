#include "solver/plan.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "solver/types.h"

static bool allowed(const method *m, const solve_options *options)
{
    const bool device_allowed =
        options->device == DEVICE_AUTO || m->on_gpu == (options->device == DEVICE_CUDA);
    return device_allowed &&
           (options->kernel ? strcmp(options->kernel, m->name) == 0 : m->automatic);
}

apsp_status check_kernel_choice(const solve_options *options, failure *error)
{
    const method *namesake = NULL;
    for (const method *m = METHODS; m < METHODS + METHOD_COUNT; m++) {
        if (allowed(m, options))
            return APSP_OK;
        if (options->kernel && strcmp(options->kernel, m->name) == 0)
            namesake = m;
    }
    if (namesake)
        return FAIL(error, APSP_ERR_INPUT, "--kernel %s runs only with --device %s", namesake->name,
                    namesake->on_gpu ? "cuda" : "cpu");
    return FAIL(error, APSP_ERR_INPUT,
                "--kernel %s: there is no such kernel; apsp --help lists them",
                quote(options->kernel).text);
}

static double network_bytes(const network *net)
{
    return (double)net->vertex_count * sizeof *net->first +
           (double)net->arc_count * (sizeof *net->heads + sizeof *net->weights);
}

static plan candidate(const plan *base, const method *m)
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
    c.forecast.host_bytes += network_bytes(&p->arcs) + network_bytes(&p->graph->arcs);
    return c;
}

static double device_memory(const plan *c)
{
    const uint64_t cap = c->options.device_memory;
    return (double)(cap ? MIN(cap, c->gpu.free_bytes) : c->gpu.free_bytes);
}

/* The share that the plan would take of its scarcest memory. */
static double memory_load(const plan *c)
{
    return fmax(c->forecast.host_bytes / (double)c->options.memory,
                c->method->on_gpu ? c->forecast.device_bytes / device_memory(c) : 0);
}

static double total_seconds(const plan *c)
{
    return c->forecast.seconds + (c->method->on_gpu ? c->profile.gpu_start_seconds : 0);
}

/* Where neither fits, the one that comes closer makes the more useful refusal. */
static bool better(const plan *a, const plan *b)
{
    if (memory_load(a) > 1 || memory_load(b) > 1)
        return memory_load(a) < memory_load(b);
    return total_seconds(a) < total_seconds(b);
}

/* Its method is NULL if the options allow none. */
static plan best_candidate(const plan *base, bool with_gpu)
{
    plan best = *base;
    for (const method *m = METHODS; m < METHODS + METHOD_COUNT; m++) {
        if (!allowed(m, &base->options) || (m->on_gpu && !with_gpu))
            continue;
        const plan c = candidate(base, m);
        if (!best.method || better(&c, &best))
            best = c;
    }
    return best;
}

static apsp_status check_fit(const plan *c, failure *error)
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
                    c->problem->graph->arcs.vertex_count, format_bytes(device_memory(c)).text);
    return APSP_OK;
}

apsp_status plan_create(plan *chosen, const problem *p, const solve_options *options,
                        const work_context *context)
{
    failure *error = context->error;
    plan base = {.problem = p, .options = *options, .gpu = presumed_gpu()};
    TRY(check_kernel_choice(options, error));
    TRY(choose_dtype(p, options->dtype, &base.dtype, error));
    /* Only a dtype that was asked for accepts rounding. */
    TRY(check_work_type(p, options->work_type, options->dtype, error));
    base.profile = default_profile(options->isa, &base.gpu);
    *chosen = best_candidate(&base, true);
    if (chosen->method->on_gpu) {
        failure absence = {0};
        const bool present = gpu_open(options->gpu_index, &base.gpu, &absence) == APSP_OK;
        base.profile = default_profile(options->isa, &base.gpu);
        base.profile.gpu_start_seconds = 0;
        *chosen = best_candidate(&base, present);
        if (!chosen->method)
            return FAIL(error, APSP_ERR_MACHINE, "%s", absence.message);
    }
    return check_fit(chosen, error);
}
