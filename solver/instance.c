#include "solver/instance.h"

#include "base/memory.h"
#include "graphs/core/arcs.h"
#include "graphs/edges/builder.h"
#include "graphs/transforms/rounded.h"
#include "solver/problem/load_weights.h"
#include "solver/verify/checks.h"

/* Where f64 is asked for by name, weights and costs that are too large to pose are rounded. */
static apsp_status pose(instance *in, const graph *g, const problem_scope *scope,
                        const work_context *context)
{
    const apsp_status posed = problem_create(&in->problem, g, scope, context);
    if (posed != APSP_ERR_INPUT || in->options.dtype != TYPE_F64)
        return posed;
    problem_free(&in->problem);
    *context->error = (failure){0};
    TRY(round_weights(g, &in->reweighted, context));
    return problem_create(&in->problem, &in->reweighted, scope, context);
}

static void turn_cycle(const potential *found)
{
    for (uint32_t i = 0; found->cycle && i < found->cycle_length / 2; i++) {
        uint32_t *far = &found->cycle[found->cycle_length - 1 - i];
        const uint32_t near = found->cycle[i];
        found->cycle[i] = *far;
        *far = near;
    }
}

static apsp_status refuse_negative_weights(const graph *g, failure *error)
{
    if (!has_negative_weight(&g->arcs))
        return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT, "a weight is negative, and %s needs weights of 0 or more",
                g->turn_count > 0 ? "--turns" : "--nodes");
}

/* Routes run between vertices, so for them a table of nodes only bars some. */
static apsp_status add_zones_and_turns(instance *in, const graph **g, problem_scope *scope,
                                       failure *error)
{
    const bool has_turns = (*g)->turn_count > 0;
    TRY(zoned_list_barred(&in->zoned, *g, scope->barred, scope->through_zones, error));
    if (!scope->routes || has_turns) {
        TRY(refuse_negative_weights(*g, error));
        TRY(zoned_create(&in->zoned, *g, scope->reversed && has_turns,
                         scope->memory ? (double)scope->memory : INFINITY, error));
        *g = &in->zoned.graph;
    }
    scope->barred = in->zoned.barred;
    return APSP_OK;
}

static apsp_status pose_distances(instance *in, const graph *g, problem_scope scope,
                                  const work_context *context)
{
    pose(in, g, &scope, context);
    if (scope.reversed && g->reading.directed)
        turn_cycle(&in->problem.shift);
    TRY(status_of(context->error));
    if (reweighting_costs_digits(&in->problem))
        warn(in->options.warnings,
             "removing the negative weights costs digits: a distance may be off by %.1e; "
             "fewer decimal places, or smaller weights, would be solved exactly",
             reweighting_error(&in->problem));
    return APSP_OK;
}

apsp_status instance_pose(instance *in, const graph *g, problem_scope scope,
                          const work_context *context)
{
    const vertex_list sources = scope.sources, targets = scope.targets;
    const double n = g->arcs.vertex_count,
                 pairs = (sources.count ? sources.count : n) * (targets.count ? targets.count : n);
    if (!scope.has_cutoff && !scope.routes && !scope.compact && in->options.device == DEVICE_AUTO)
        planner_foresee(&in->planner, &in->options, 0, pairs);
    in->given = g;
    if (scope.reversed && g->reading.directed && g->turn_count == 0) {
        TRY(graph_reverse(g, &in->reversed, context->error));
        in->given = g = &in->reversed;
    }
    in->cutoff = scope.cutoff;
    scope.memory = in->options.memory;
    scope.sources = scope.targets = (vertex_list){0};
    if (g->nodes.labels || g->turn_count > 0)
        TRY(add_zones_and_turns(in, &g, &scope, context->error));
    TRY(scope.loads
            ? pose_loads(&in->problem, g, &in->reweighted, &in->inexact_loads, scope, context)
            : pose_distances(in, g, scope, context));
    return instance_select(in, sources, targets, context->error);
}

bool instance_adopt(instance *in, const solve_options *options)
{
    const bool rounded = in->problem.graph == &in->reweighted && !in->problem.loads;
    if (rounded && options->dtype != TYPE_F64)
        return false;
    in->options = *options;
    return true;
}

forecast instance_holdings(const instance *in)
{
    forecast held = in->planner.known.prepared.forecast;
    held.host_bytes = fmax(held.host_bytes, problem_bytes(&in->problem));
    held.host_bytes += in->routers.count > 0 && !in->prepared ? router_bytes(&in->problem) : 0;
    return held;
}

void instance_release(instance *in)
{
    plan *held = &in->planner.known.prepared;
    routers_keep(&in->routers, 0);
    if (in->prepared)
        held->method->release(in->prepared);
    free(in->prepared);
    in->prepared = NULL;
    *held = (plan){0};
    in->planner.known.preparation_is_stale = false;
}

void instance_forget(instance *in)
{
    instance_release(in);
    planner_forget(&in->planner, true);
    in->planned = false;
}

void instance_rest(instance *in)
{
    verifier_free(&in->checker);
    background_await(&in->planner.early_start);
    demand_free(&in->trips);
}

void instance_free(instance *in)
{
    instance_forget(in);
    instance_rest(in);
    route_map_free(&in->map);
    problem_free(&in->problem);
    graph_free_arcs(&in->reweighted);
    graph_free_arcs(&in->reversed);
    zoned_free(&in->zoned);
    selection_free(&in->sources);
    selection_free(&in->targets);
    free(in->arc_edges);
}

static apsp_status select_list(const instance *in, selection *s, vertex_list listed, failure *error)
{
    const vertex_list all = {in->zoned.owners, in->given->arcs.vertex_count};
    for (uint32_t i = 0; listed.vertices && i < listed.count; i++)
        if (listed.vertices[i] >= in->problem.graph->arcs.vertex_count)
            return FAIL(error, APSP_ERR_INPUT,
                        "routes run between vertices, and not between zones");
    selection_free(s);
    return selection_create(s, listed.count > 0 ? listed : all, place_limit(in->given), error);
}

apsp_status instance_select(instance *in, vertex_list sources, vertex_list targets, failure *error)
{
    verifier_free(&in->checker);
    demand_free(&in->trips);
    in->planned = false;
    TRY(select_list(in, &in->sources, sources, error));
    TRY(select_list(in, &in->targets, targets, error));
    return problem_select(&in->problem, in->sources.distinct, in->targets.distinct, error);
}

/* Under a named cap, an earlier question's preparation gives way to trips that may need its room.
 */
apsp_status instance_begin_trips(instance *in, trip_table *trips, double count, failure *error)
{
    const trip_budget room = {(double)in->options.memory, problem_bytes(&in->problem)};
    if (in->options.given_memory > 0 &&
        instance_holdings(in).host_bytes + trips_bytes_at_most(in->given, count) > room.cap)
        instance_forget(in);
    return trips_begin(trips, in->given, room, error);
}

apsp_status instance_select_trips(instance *in, network *trips, failure *error)
{
    in->planned = false;
    return demand_create(&in->trips, &in->problem, trips, error);
}
