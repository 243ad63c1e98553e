#include "solver/plan.h"

#include <float.h>
#include <string.h>

#include "base/clock.h"
#include "solver/candidate.h"
#include "solver/searches.h"
#include "solver/types.h"

typedef enum { GPU_PRESUMED, GPU_STARTED, GPU_ABSENT } gpu_state;

/* Planning learns facts only as the leading candidate needs them, and then chooses again. */
typedef struct {
    plan base;
    gpu_state gpu;
    failure gpu_absence;
    elimination elimination;
    double pair_cost; /* down to which elimination has gone */
} planner;

static sparse_facts hoped_for(const plan *base)
{
    const problem *p = base->problem;
    const double n = p->arcs.vertex_count, arcs = (double)p->arcs.arc_count;
    return (sparse_facts){
        .height = 1,
        .upward_arcs = arcs / 2,
        .downward_arcs = arcs / 2,
        .seconds_to_come = (10 * n + 2 * arcs) / base->profile.cpu_joins,
        .bytes = elimination_starting_bytes(&p->arcs, p->symmetric),
    };
}

/* The relaxations that the candidate's device does while one pair of neighbours is joined. */
static double pair_cost_on(const plan *c, bool gpu)
{
    const double rate = gpu ? c->profile.gpu_tiled[c->work_type]
                            : c->profile.cpu_tiled[c->work_type] * c->options.threads;
    return rate * (c->problem->symmetric ? 2 : 1) / c->profile.cpu_joins;
}

static double seconds_without_elimination(const planner *state)
{
    double seconds = INFINITY;
    for (const method *m = METHODS; m < METHODS + METHOD_COUNT; m++) {
        if (m->eliminates || m->on_gpu || !method_allowed(m, &state->base.options))
            continue;
        const plan c = make_candidate(&state->base, m);
        seconds = memory_load(&c) > 1 ? seconds : fmin(seconds, seconds_with_start(&c));
    }
    return seconds;
}

static void note_elimination(planner *state)
{
    const elimination *e = &state->elimination;
    state->base.sparse = (sparse_facts){
        .core_size = e->vertex_count - e->eliminated_count,
        .trunk_end = e->vertex_count - e->eliminated_count,
        .height = 1,
        .last_degree = e->last_degree,
        .upward_arcs = (double)e->upward.count,
        .downward_arcs = (double)e->downward.count,
        .joins = e->joins,
        .bytes = elimination_bytes(e),
    };
}

/* Hides CUDA's start behind the elimination, if the CPU's kernels look like taking `margin` times
 * as long as it. */
static void start_gpu_early_if_likely(planner *state, double margin)
{
    plan *base = &state->base;
    if (base->options.device == DEVICE_AUTO && state->gpu == GPU_PRESUMED &&
        best_candidate(base, false).forecast.kernel_seconds >
            margin * base->profile.gpu_start_seconds)
        gpu_start_begin(&base->early_start, base->options.gpu_index);
}

/* The first few degrees are quick, and show whether the graph collapses. The core then still has
 * far to shrink, hence the wide margin. */
static apsp_status begin_elimination(planner *state, elimination_limits limits,
                                     const work_context *context)
{
    enum { QUICK_DEGREE = 6, WIDE_MARGIN = 6 };
    const problem *p = state->base.problem;
    start_gpu_early_if_likely(state, 1);
    if (context->threads > 1)
        state->base.early_rows = early_rows_start(p, state->base.options.verify_rows, 1);
    TRY(elimination_create(&state->elimination, &p->arcs, p->bound, context));
    limits.most_degree = QUICK_DEGREE;
    TRY(eliminate(&state->elimination, limits, context));
    note_elimination(state);
    start_gpu_early_if_likely(state, WIDE_MARGIN);
    return APSP_OK;
}

static apsp_status eliminate_further(planner *state, double pair_cost, const work_context *context)
{
    const plan *base = &state->base;
    const double started = clock_seconds();
    const elimination_limits limits = {
        .pair_cost = pair_cost,
        .most_degree = INFINITY,
        .most_joins = seconds_without_elimination(state) / 2 * base->profile.cpu_joins,
        /* Growing its table, and laying it out, each take as much memory again. */
        .most_bytes = ((double)base->options.memory - problem_bytes(base->problem)) / 2.5,
    };
    hierarchy_free(&state->base.hierarchy);
    if (!state->elimination.remaining)
        TRY(begin_elimination(state, limits, context));
    TRY(eliminate(&state->elimination, limits, context));
    note_elimination(state);
    state->pair_cost = pair_cost;
    state->base.elimination_seconds += clock_seconds() - started;
    return APSP_OK;
}

static apsp_status lay_out(planner *state, failure *error)
{
    plan *base = &state->base;
    const double started = clock_seconds();
    TRY(hierarchy_create(&base->hierarchy, &state->elimination, base->problem->arcs.exact, error));
    base->sparse.trunk_end = base->hierarchy.trunk_end;
    base->sparse.trunk_arcs = (double)base->hierarchy.downward.first[base->hierarchy.trunk_end];
    base->sparse.height = base->hierarchy.height;
    base->elimination_seconds += clock_seconds() - started;
    return APSP_OK;
}

static void start_gpu(planner *state)
{
    plan *base = &state->base;
    state->gpu = gpu_open(base->options.gpu_index, &base->gpu, &state->gpu_absence) == APSP_OK
                     ? GPU_STARTED
                     : GPU_ABSENT;
    base->profile = speeds_for(&base->options, &base->gpu);
    base->profile.gpu_start_seconds = 0;
}

/* How far the leader wants elimination to have gone. It first goes only as far as a GPU would
 * want, which the CPU needs done anyway; and to the end, if that is the only way to fit. */
static double wanted_pair_cost(const planner *state, const plan *leader)
{
    const bool begun = state->elimination.remaining != NULL;
    if (memory_load(leader) > 1)
        return begun ? 0 : INFINITY;
    const double own = pair_cost_on(leader, leader->method->on_gpu);
    const bool gpu_in_play =
        !begun && state->gpu != GPU_ABSENT && leader->options.device != DEVICE_CPU;
    return gpu_in_play ? fmax(own, pair_cost_on(leader, true)) : own;
}

/* A core that is large for want of elimination must not lose the CPU its turn. */
static plan sparse_on_cpu(const planner *state)
{
    for (const method *m = METHODS; m < METHODS + METHOD_COUNT; m++)
        if (m->eliminates && !m->on_gpu && method_allowed(m, &state->base.options))
            return make_candidate(&state->base, m);
    return state->base;
}

static double next_pair_cost(const planner *state, const plan *leader)
{
    const plan rival =
        state->elimination.remaining && !leader->method->on_gpu ? sparse_on_cpu(state) : *leader;
    return rival.method && rival.method->eliminates ? wanted_pair_cost(state, &rival) : INFINITY;
}

static apsp_status choose(planner *state, plan *chosen, const work_context *context)
{
    for (;;) {
        *chosen = best_candidate(&state->base, state->gpu != GPU_ABSENT);
        if (!chosen->method)
            return FAIL(context->error, APSP_ERR_MACHINE, "%s", state->gpu_absence.message);
        const double pair_cost = next_pair_cost(state, chosen);
        const bool needs_gpu = chosen->method->on_gpu && state->gpu == GPU_PRESUMED;
        const bool needs_layout = chosen->method->eliminates && state->elimination.remaining &&
                                  !state->base.hierarchy.position;
        /* Laying out first overlaps CUDA's start, but is wasted if there proves to be no GPU. */
        const bool gpu_is_starting =
            chosen->options.device == DEVICE_CUDA || gpu_start_is_running(&state->base.early_start);
        if (pair_cost < state->pair_cost)
            TRY(eliminate_further(state, pair_cost, context));
        else if (needs_gpu && !(needs_layout && gpu_is_starting))
            start_gpu(state);
        else if (needs_layout)
            TRY(lay_out(state, context->error));
        else
            return check_fit(chosen, context->error);
    }
}

static apsp_status refuse_second_cost(failure *error)
{
    return FAIL(error, APSP_ERR_INPUT,
                "these two costs do not fit one exact integer, so --along runs only with --kernel "
                "dijkstra, on the CPU");
}

static apsp_status insist_on_searches(solve_options *options, failure *error)
{
    if (options->device == DEVICE_CUDA ||
        (options->kernel && strcmp(options->kernel, SEARCHES_NAME) != 0))
        return refuse_second_cost(error);
    options->kernel = SEARCHES_NAME;
    return APSP_OK;
}

apsp_status plan_create(plan *chosen, const problem *p, const solve_options *options,
                        const work_context *context)
{
    failure *error = context->error;
    planner state = {.base = {.problem = p, .options = *options, .gpu = presumed_gpu()},
                     .pair_cost = INFINITY};
    plan *base = &state.base;
    *chosen = *base;
    TRY(check_kernel_choice(options, error));
    if (p->second_costs)
        TRY(insist_on_searches(&base->options, error));
    TRY(choose_dtype(p, options->dtype, &base->dtype, error));
    /* Only a dtype that was asked for accepts rounding. */
    TRY(check_work_type(p, options->work_type, options->dtype, error));
    base->profile = speeds_for(options, &base->gpu);
    base->sparse = hoped_for(base);
    const apsp_status status = choose(&state, chosen, context);
    chosen->hierarchy = base->hierarchy;
    chosen->early_start = base->early_start;
    chosen->early_rows = base->early_rows;
    elimination_free(&state.elimination);
    return status;
}

static void assess(const planner *state, const method *m, assessment *out)
{
    *out = (assessment){.method = m, .allowed = method_allowed(m, &state->base.options)};
    if (state->base.problem->second_costs && m->run != run_searches) {
        refuse_second_cost(&out->obstacle);
        return;
    }
    if (m->on_gpu && state->gpu != GPU_STARTED) {
        out->obstacle = state->gpu_absence;
        return;
    }
    const plan c = make_candidate(&state->base, m);
    out->has_forecast = true;
    out->optimistic = m->eliminates && c.sparse.seconds_to_come > 0;
    out->work_type = c.work_type;
    out->forecast = c.forecast;
    out->forecast.seconds = seconds_with_start(&c);
    check_fit(&c, &out->obstacle);
}

gpu_device plan_assess_methods(const plan *chosen, assessment *each)
{
    planner state = {.base = *chosen, .gpu = *chosen->gpu.name ? GPU_STARTED : GPU_ABSENT};
    if (chosen->options.device == DEVICE_CPU)
        record_failure(&state.gpu_absence, APSP_ERR_INPUT, "--device cpu leaves the GPU alone");
    else if (state.gpu != GPU_STARTED)
        start_gpu(&state);
    /* A solve would still have to pay for the start that was made only to look. */
    state.base.profile.gpu_start_seconds = chosen->profile.gpu_start_seconds;
    for (size_t i = 0; i < METHOD_COUNT; i++)
        assess(&state, &METHODS[i], &each[i]);
    return state.base.gpu;
}

bool plan_stores_exactly(const plan *chosen)
{
    const problem *p = chosen->problem;
    return chosen->exact && p->arcs.exact &&
           (chosen->options.dtype != TYPE_F32 || chosen->options.statistics.wanted ||
            (p->answer.places == 0 &&
             p->answer.bound.units + p->answer.depth.units <= 1 << FLT_MANT_DIG));
}

void plan_free(plan *chosen)
{
    hierarchy_free(&chosen->hierarchy);
    gpu_start_end(&chosen->early_start);
    early_rows_free(chosen->early_rows);
    chosen->early_rows = NULL;
}
