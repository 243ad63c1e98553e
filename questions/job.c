#include "questions/job.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static apsp_status take_list(job *j, list_role role, vertex_list *taken)
{
    *taken = j->call->options->lists[role];
    for (uint32_t i = 0; i < taken->count; i++)
        if (taken->vertices[i] >= place_limit(j->graph))
            return FAIL(j->call->context.error, APSP_ERR_INPUT,
                        "%s[%u] is %u, but the graph has %u vertices",
                        option_name(LIST_OPTIONS[role]), i, taken->vertices[i],
                        j->graph->arcs.vertex_count);
    return APSP_OK;
}

static apsp_status default_to_zones(job *j, problem_scope *scope)
{
    const uint32_t first = first_place(j->graph), count = place_limit(j->graph) - first;
    if (!(j->zones = allocate(count, sizeof *j->zones, j->call->context.error)))
        return APSP_ERR_MACHINE;
    for (uint32_t i = 0; i < count; i++)
        j->zones[i] = first + i;
    if (!scope->sources.vertices)
        scope->sources = (vertex_list){j->zones, count};
    if (!scope->targets.vertices)
        scope->targets = (vertex_list){j->zones, count};
    return APSP_OK;
}

apsp_status job_take_graph(job *j, const apsp_graph *g)
{
    problem_scope *scope = &j->call->chosen.scope;
    TRY(REQUIRE(g, j->call->context.error));
    j->handle = g;
    j->graph = &g->graph;
    TRY(take_list(j, LIST_SOURCES, &scope->sources));
    TRY(take_list(j, LIST_TARGETS, &scope->targets));
    TRY(take_list(j, LIST_BARRED, &scope->barred));
    if ((j->of_places[LIST_SOURCES] || j->of_places[LIST_TARGETS]) && first_place(j->graph) > 0)
        TRY(default_to_zones(j, scope));
    j->rows = all_unless_listed(j->graph, scope->sources).count;
    j->columns = all_unless_listed(j->graph, scope->targets).count;
    return g->cache ? check_file_is_unchanged(g, j->call->context.error) : APSP_OK;
}

void job_free(job *j)
{
    if (j->has_turn && j->posed && j->graph->has_new_weights && !failed(j->call->context.error))
        family_record(j->handle->family, j->solver, j->joined_at);
    if (j->has_turn)
        cache_leave(j->handle->cache, j->solver, j->posed);
    else if (j->solver)
        instance_free(j->solver);
    classes_free(&j->classes);
    json_decref(j->figures);
    free(j->zones);
}

apsp_status job_open(job *j, call *c, const apsp_graph *g, const apsp_options *options)
{
    *j = (job){.call = c};
    call_begin(c, options);
    return job_take_graph(j, g);
}

apsp_status job_close(job *j, apsp_error *error)
{
    job_free(j);
    return call_end(j->call, error);
}

/* Puts the graph's name, if it has one, before the solver's failure, if there is one. */
static apsp_status blame_graph(const job *j)
{
    failure *error = j->call->context.error;
    if (!j->graph_name || !failed(error))
        return status_of(error);
    const failure cause = *error;
    *error = (failure){0};
    return FAIL(error, cause.status, "%s: %s", escape(j->graph_name).text, cause.message);
}

static void append_cycle(const problem *p, failure *error)
{
    const potential *found = &p->shift;
    size_t used = strlen(error->message);
    for (uint32_t i = 0; i <= found->cycle_length; i++) {
        const short_text label =
            escape(labels_text(p->graph->labels, found->cycle[i % found->cycle_length]));
        const size_t room = sizeof error->message - used;
        const bool fits = strlen(label.text) + sizeof " ->  -> ..." <= room;
        used += (size_t)snprintf(error->message + used, room, "%s%s", i ? " -> " : ": ",
                                 fits ? label.text : "...");
        if (!fits)
            return;
    }
}

static bool is_tiny(const job *j)
{
    return j->graph->arcs.vertex_count <= MOST_TINY_VERTICES;
}

static apsp_status choose_instance(job *j)
{
    call *c = j->call;
    instance_cache *cache = j->handle->cache;
    j->has_turn = cache && cache_enter(cache, c);
    TRY(status_of(c->context.error));
    if (!j->has_turn && !is_tiny(j))
        call_use_machine(c);
    c->chosen.solving.orders = j->handle->family ? j->handle->family->orders : NULL;
    j->own.options = c->chosen.solving;
    j->solver = j->has_turn ? cache_take(cache, c, is_tiny(j)) : &j->own;
    return j->solver ? APSP_OK : APSP_ERR_MACHINE;
}

/* A tight bound on the distances costs a few searches, and may allow a narrower type. */
static bool is_brief(const job *j)
{
    enum { FEW = 8, FEW_FOR_NEW_WEIGHTS = 256 };
    const problem_scope *scope = &j->call->chosen.scope;
    const bool plain = !scope->routes && !scope->loads && !scope->compact &&
                       j->graph->cost_count == 0 && !j->call->options->values[OPTION_HISTOGRAM];
    return plain && j->call->chosen.solving.work_type == TYPE_AUTO && !is_tiny(j) &&
           MIN(j->rows, j->columns) <= (j->graph->has_new_weights ? FEW_FOR_NEW_WEIGHTS : FEW);
}

apsp_status job_pose(job *j)
{
    const work_context *context = &j->call->context;
    problem_scope *scope = &j->call->chosen.scope;
    scope->brief = is_brief(j);
    if (!j->solver)
        TRY(choose_instance(j));
    if (j->has_turn && j->graph->has_new_weights)
        family_join(j->handle->family, j->solver, &j->joined_at);
    if (j->solver->problem.graph)
        instance_select(j->solver, scope->sources, scope->targets, context->error);
    /* The command, which names its graph, prints the whole cycle apart. */
    else if (instance_pose(j->solver, j->graph, *scope, context) == APSP_ERR_NEGATIVE_CYCLE &&
             !j->graph_name)
        append_cycle(&j->solver->problem, context->error);
    j->posed = !failed(context->error);
    return blame_graph(j);
}

apsp_status job_turn_round(job *j)
{
    problem_scope *scope = &j->call->chosen.scope;
    const problem_scope before = *scope;
    const size_t rows = j->rows;
    scope->sources = before.targets;
    scope->targets = before.sources;
    j->rows = j->columns;
    j->columns = rows;
    if (!has_direction(j->graph))
        return APSP_OK;
    scope->reversed = !before.reversed;
    if (j->has_turn) {
        j->solver = cache_take(j->handle->cache, j->call, is_tiny(j));
    } else if (j->posed) {
        const solve_options options = j->own.options;
        instance_free(&j->own);
        j->own = (instance){.options = options};
    }
    j->posed = false;
    return status_of(j->call->context.error);
}

apsp_status job_pose_for_plan(job *j)
{
    TRY(call_read_profile(j->call, is_tiny(j)));
    return job_pose(j);
}

apsp_status job_plan(job *j, sink_needs needs)
{
    instance_plan(j->solver, needs, &j->call->context);
    return blame_graph(j);
}
