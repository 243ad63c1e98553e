#include "solver/instance.h"

#include "base/memory.h"
#include "graphs/rounded.h"
#include "solver/share.h"
#include "solver/verify/checks.h"

/* Whether the weights were refused as too large, or a double might not hold an exact answer. */
static bool needs_rounding(const instance *in, apsp_status posed)
{
    const problem *p = &in->problem;
    return posed != APSP_OK
               ? posed == APSP_ERR_INPUT
               : in->options.dtype == TYPE_F64 && p->answer.exact && !p->graph->along.lengths &&
                     p->answer.bound.units + p->answer.depth.units > largest_exact_distance(false);
}

static apsp_status pose(instance *in, const graph *g, problem_scope scope,
                        const work_context *context)
{
    double unit;
    scope.memory = in->options.memory;
    const apsp_status posed = problem_create(&in->problem, g, &scope, context);
    in->problem.answer.unit = in->options.rounds_large_sums;
    if (!in->options.rounds_large_sums || !needs_rounding(in, posed))
        return posed;
    problem_free(&in->problem);
    *context->error = (failure){0};
    TRY(round_weights(g, &in->rounded, &unit, context));
    scope.cutoff /= unit;
    TRY(problem_create(&in->problem, &in->rounded, &scope, context));
    in->problem.answer.unit = g->along.lengths ? 1 : unit;
    return APSP_OK;
}

apsp_status instance_pose(instance *in, const graph *g, problem_scope scope,
                          const work_context *context)
{
    TRY(pose(in, g, scope, context));
    if (reweighting_costs_digits(&in->problem))
        warn(in->options.warnings,
             "removing the negative weights costs digits: a distance may be off by %.1e; "
             "fewer decimal places, or smaller weights, would be solved exactly",
             reweighting_tolerance(&in->problem));
    return APSP_OK;
}

static void release_preparation(instance *in)
{
    plan *held = &in->planner.known.prepared;
    if (in->prepared)
        held->engine->method->release(in->prepared);
    free(in->prepared);
    in->prepared = NULL;
    *held = (plan){0};
}

void instance_forget(instance *in)
{
    release_preparation(in);
    planner_forget(&in->planner, true);
    in->planned = false;
}

void instance_free(instance *in)
{
    instance_forget(in);
    verifier_free(&in->checker);
    errand_await(&in->planner.early_start);
    problem_free(&in->problem);
    network_free(&in->rounded.arcs);
}

apsp_status instance_select(instance *in, vertex_list sources, vertex_list targets, failure *error)
{
    verifier_free(&in->checker);
    in->planned = false;
    return problem_select(&in->problem, sources, targets, error);
}

apsp_status instance_plan(instance *in, sink_needs needs, const work_context *context)
{
    in->planned = verifier_choose(&in->checker, &in->problem, in->options.verify_rows,
                                  context->error) == APSP_OK &&
                  planner_choose(&in->planner, &in->options, needs, &in->checker, context,
                                 &in->plan) == APSP_OK;
    return status_of(context->error);
}

static apsp_status plan_as_leader(instance *in, const work_context *context)
{
    bool differs;
    TRY(agree_on_plan(&in->problem, &in->plan, &in->options, &differs, context->error));
    if (differs) {
        instance_forget(in);
        TRY(instance_plan(in, in->plan.task.needs, context));
    }
    if (!in->plan.engine->on_gpu)
        return APSP_OK;
    TRY(share_gpu(in->options.ranks, &in->planner.known.gpu, context->error));
    return instance_plan(in, in->plan.task.needs, context);
}

/* An engine that prepares nothing leaves another's preparation alone, if both fit. */
static apsp_status prepare(instance *in, delivery *out)
{
    prospects *known = &in->planner.known;
    const method *way = in->plan.engine->method;
    const double both = in->plan.forecast.host_bytes + known->prepared.forecast.host_bytes;
    if (is_prepared(known, &in->plan) || (!way->prepare && both <= (double)in->options.memory))
        return APSP_OK;
    release_preparation(in);
    if (!way->prepare)
        return APSP_OK;
    in->prepared = allocate_zeroed(1, way->prepared_bytes, out->context->error);
    known->prepared = in->plan;
    if (!in->prepared || way->prepare(in->prepared, out) != APSP_OK)
        release_preparation(in);
    return status_of(out->context->error);
}

static apsp_status run(instance *in, share *part, delivery *out)
{
    const engine *e = in->plan.engine;
    failure *error = out->context->error;
    TRY(share_create(part, &in->plan, out->sink->finished, error));
    in->report.rows_resumed = part->rows_finished;
    if (out->sink->seek)
        out->sink->seek(out->sink, part->rows_before);
    if (part->rows) {
        out->rows = part->rows;
        out->task.problem = &part->problem;
        TRY(verifier_choose(&in->checker, &part->problem, part->verify_rows, error));
    }
    in->checker.kernel = e->name;
    in->checker.types = out->task.types;
    if (!part->needed)
        return APSP_OK;
    out->scratch =
        allocate_aligned(2 * (size_t)out->context->threads, row_room(&in->problem), error);
    TRY(status_of(error));
    TRY(prepare(in, out));
    TRY(e->method->rows(in->prepared, out));
    if (out->rows_delivered != out->task.problem->sources.count)
        return FAIL(error, APSP_ERR_VERIFICATION,
                    "verification failed: the %s kernel gave %u rows of %u", e->name,
                    out->rows_delivered, out->task.problem->sources.count);
    return APSP_OK;
}

/* The report is of all ranks: the slowest one's kernels, and everyone's verified rows. */
static apsp_status combine_reports(instance *in, failure *error)
{
    uint64_t nanoseconds = (uint64_t)(1e9 * in->report.kernel_seconds),
             verified = in->checker.verified;
    TRY(ranks_combine(in->options.ranks, &nanoseconds, 1, COMBINE_MAX, error));
    TRY(ranks_combine(in->options.ranks, &verified, 1, COMBINE_SUM, error));
    in->report.kernel_seconds = 1e-9 * (double)nanoseconds;
    in->report.rows_verified = (uint32_t)verified;
    return APSP_OK;
}

/* A route's weights are added in another order on the way back, so inexact sums can differ in their
 * last bits. */
static bool rounding_breaks_symmetry(const task *t)
{
    const problem *p = t->problem;
    bool breaks = !t->types.exact && p->sources.count == p->targets.count &&
                  (!p->graph->reading.directed ||
                   (p->symmetric && !p->shift.heights && !p->graph->along.lengths));
    for (size_t i = 0; breaks && i < p->sources.count; i++)
        breaks = listed_vertex(p->sources, i) == listed_vertex(p->targets, i);
    return breaks;
}

apsp_status instance_answer(instance *in, sink *into, const work_context *context)
{
    if (!in->planned)
        TRY(instance_plan(in, into->needs, context));
    const solve_options asked = in->options;
    const apsp_status agreed = asked.ranks ? plan_as_leader(in, context) : APSP_OK;
    in->options = asked;
    TRY(agreed);
    in->planned = false;
    in->report = (solve_report){0};
    share part = {0};
    delivery out = {in->plan.task, &in->plan.forecast, context,
                    into,          &in->checker,       .report = &in->report};
    if (!into->begin || into->begin(into, &out) == APSP_OK)
        run(in, &part, &out);
    if (into->finish)
        into->finish(into, &out);
    combine_reports(in, context->error);
    verifier_free(&in->checker);
    free(part.rows);
    free(out.scratch);
    TRY(status_of(context->error));
    const bool mirrors =
        in->options.mirrors && into->mirror && rounding_breaks_symmetry(&in->plan.task);
    return mirrors ? into->mirror(into, context) : APSP_OK;
}

apsp_status instance_routes(instance *in, route_request request, const work_context *context)
{
    request.verify_rows = in->options.verify_rows;
    request.memory = (double)in->options.memory - problem_bytes(&in->problem) -
                     (double)(request.count * sizeof *request.pairs);
    TRY(instance_select(in, (vertex_list){0}, (vertex_list){0}, context->error));
    return find_routes(&in->problem, &request, context);
}

apsp_status instance_predecessors(instance *in, int32_t *matrix, const work_context *context)
{
    return find_predecessors(&in->problem, matrix, context);
}
