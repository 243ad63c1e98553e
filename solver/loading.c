/* Betweenness and flows. The sources that are to be checked are loaded apart from the rest. */
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "graphs/core/arcs.h"
#include "solver/answer.h"
#include "solver/share.h"
#include "solver/sinks/loads.h"
#include "solver/verify/load_checks.h"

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

apsp_status instance_plan_loads(instance *in, network *trips, const work_context *context)
{
    if (trips && !in->trips.vertices)
        TRY(demand_create(&in->trips, &in->problem, trips, context->error));
    return instance_plan(in, (sink_needs){.trip_count = (double)in->trips.table.arc_count},
                         context);
}

typedef struct {
    instance *solver;
    problem view;
    work_context context;
    load_sums sums;
    solve_report report;
    delivery out;
} load_group;

/* One block holds both groups' arcs and columns, and then the rows, so that ranks can add it up. */
typedef struct {
    load_group checked, rest;
    share part;
    uint32_t *rows;
    double *block;
    size_t group_size, size;
} loading;

static apsp_status refuse_overflow(const load_group *group)
{
    const problem *p = &group->view;
    for (size_t i = 0; i < p->arcs.arc_count + p->targets.count; i++)
        if (!isfinite(group->sums.arcs[i]))
            return FAIL(group->context.error, APSP_ERR_INPUT,
                        "a pair of vertices with trips has over 10^308 shortest routes, which are "
                        "too many to count; "
                        "break the ties with slightly different weights, or set a --cutoff");
    return APSP_OK;
}

static apsp_status load(load_group *group)
{
    const instance *in = group->solver;
    const uint32_t count = group->view.sources.count;
    if (count == 0)
        return APSP_OK;
    TRY(in->plan.engine->method->rows(in->prepared, &group->out));
    if (group->out.rows_delivered != count)
        return FAIL(group->context.error, APSP_ERR_VERIFICATION,
                    "verification failed: the %s kernel loaded %u sources of %u",
                    in->plan.engine->name, group->out.rows_delivered, count);
    return refuse_overflow(group);
}

static void *load_and_check(void *state)
{
    load_group *group = state;
    if (group->view.sources.count > 0 && load(group) == APSP_OK)
        verify_loads(&group->solver->checker, &group->solver->trips, group->out.rows,
                     group->view.sources.count, group->sums.arcs, &group->context);
    return NULL;
}

/* Takes this rank's rows that are checked, or else the others. */
static void form_group(loading *l, load_group *group, instance *in, const work_context *context)
{
    const problem *p = &in->problem;
    const bool checked = group == &l->checked;
    uint32_t *rows = l->rows + (checked ? 0 : l->checked.view.sources.count),
             *vertices = rows + p->sources.count, count = 0;
    for (uint32_t i = 0; i < l->part.problem.sources.count; i++) {
        const uint32_t row = l->part.rows ? l->part.rows[i] : i;
        if (in->checker.chosen[row] == checked) {
            vertices[count] = listed_vertex(p->sources, row);
            rows[count++] = row;
        }
    }
    double *own = l->block + (checked ? l->size : 0), *by_row = l->block + l->group_size;
    *group = (load_group){in, *p, *context,
                          .sums = {in->trips.vertices ? &in->trips.table : NULL, own,
                                   own + p->arcs.arc_count, by_row, by_row + p->sources.count}};
    group->view.sources = (vertex_list){vertices, count};
    group->out = (delivery){in->plan.task,           &in->plan.forecast,       &group->context,
                            .checker = &in->checker, .report = &group->report, .rows = rows,
                            .loads = &group->sums};
    group->out.task.problem = &group->view;
}

/* A few sources take a GPU nearly as long as many, so the two groups go side by side where they
 * fit.
 */
static apsp_status load_both(loading *l, instance *in, const work_context *context)
{
    background_task checking = {0};
    const plan *chosen = &in->plan;
    if (context->threads > 1 && l->checked.view.sources.count < l->rest.view.sources.count / 8 &&
        2 * memory_share(&in->planner.known, chosen) <= 1) {
        l->checked.context = (work_context){.threads = 1, .error = context->error};
        l->checked.out.task.machine.threads = 1;
        background_begin(&checking, load_and_check, &l->checked);
    }
    if (!checking.begun)
        load_and_check(&l->checked);
    if (!failed(context->error))
        load(&l->rest);
    background_await(&checking);
    for (size_t i = 0; i < l->group_size; i++)
        l->block[i] += l->block[l->size + i];
    in->report.kernel_seconds +=
        l->rest.report.kernel_seconds + (checking.begun ? 0 : l->checked.report.kernel_seconds);
    return status_of(context->error);
}

static apsp_status run(loading *l, instance *in, const work_context *context)
{
    const problem *p = &in->problem;
    failure *error = context->error;
    l->group_size = p->arcs.arc_count + p->targets.count;
    l->size = l->group_size + 2 * (size_t)p->sources.count;
    l->block = allocate_zeroed(l->size + l->group_size, sizeof *l->block, error);
    l->rows = allocate(p->sources.count, 2 * sizeof *l->rows, error);
    if (l->block && l->rows && share_create(&l->part, &in->plan, NULL, error) == APSP_OK) {
        in->checker.kernel = in->plan.engine->name;
        form_group(l, &l->checked, in, context);
        form_group(l, &l->rest, in, context);
        const bool has_trips = !in->trips.vertices || in->trips.table.arc_count > 0;
        delivery whole = l->rest.out;
        whole.task = in->plan.task;
        whole.report = &in->report;
        if (has_trips && prepare_engine(in, &whole) == APSP_OK)
            load_both(l, in, context);
    }
    TRY(ranks_combine(in->options.ranks, (uint64_t *)l->block, l->size, COMBINE_REAL_SUM, error));
    const load_sums *all = &l->rest.sums;
    return in->options.verify_rows == 0
               ? APSP_OK
               : verify_balance(&in->checker, &in->trips, all->arcs, all->ending, all->routed,
                                all->costs, error);
}

/* The load on one of the arcs of the problem's graph, in the trips as they were given. */
static double load_on(const instance *in, const load_sums *all, uint32_t tail, uint64_t arc)
{
    return as_given(&in->trips, all->arcs[problem_arc(&in->problem, tail, arc)]);
}

/* Of the trips that enter a vertex and do not end there, those that start or end at its zone. */
static double zone_trips_at(const instance *in, const load_sums *all, const bool *is_source,
                            uint32_t v)
{
    const problem *p = &in->problem;
    const network *arcs = &p->graph->arcs;
    if (!in->zoned.given_arcs || in->given->nodes.zone_of[v] == NO_VERTEX)
        return 0;
    const uint32_t zone = in->given->arcs.vertex_count + in->given->nodes.zone_of[v];
    const uint64_t out = network_find_arc(arcs, zone, v), back = network_find_arc(arcs, v, zone);
    if (out == NO_ARC)
        return 0;
    /* Without a table, the zone and the vertex may each have one trip to the other. */
    const bool to_vertex = !all->table && is_source[zone] && column_of_vertex(p, v) != NO_VERTEX,
               to_zone = !all->table && is_source[v] && column_of_vertex(p, zone) != NO_VERTEX;
    return load_on(in, all, zone, out) + load_on(in, all, v, back) - to_vertex - to_zone;
}

static apsp_status sum_up_vertices(const instance *in, const load_sums *all, network_loads *found,
                                   failure *error)
{
    const problem *p = &in->problem;
    const network *arcs = &p->graph->arcs;
    const uint32_t n = in->given->arcs.vertex_count;
    bool *is_source = allocate_zeroed(arcs->vertex_count, sizeof *is_source, error);
    if (!is_source)
        return APSP_ERR_MACHINE;
    for (uint32_t row = 0; row < p->sources.count; row++)
        is_source[listed_vertex(p->sources, row)] = true;
    for (uint32_t tail = 0; tail < arcs->vertex_count; tail++)
        for (uint64_t arc = arcs->first[tail]; arc < arcs->first[tail + 1]; arc++)
            if (arcs->heads[arc] < n)
                found->vertices[arcs->heads[arc]] += load_on(in, all, tail, arc);
    for (uint32_t v = 0; v < n; v++) {
        const uint32_t column = column_of_vertex(p, v);
        const double entering = found->vertices[v],
                     ending = column == NO_VERTEX ? 0 : as_given(&in->trips, all->ending[column]),
                     passing = entering - ending - zone_trips_at(in, all, is_source, v);
        /* What only ends at a vertex must not leave a trace of rounding there. */
        found->vertices[v] = passing > 1e-12 * entering ? passing : 0;
    }
    free(is_source);
    return APSP_OK;
}

/* A row's trips are unrouted where they exceed the routed ones by more than rounding. */
static void sum_up_trips(const instance *in, const load_sums *all, network_loads *found)
{
    const demand *d = &in->trips;
    found->trips = d->trips;
    found->intrazonal_trips = d->intrazonal;
    found->unrouted_trips = d->outside;
    for (uint32_t row = 0; all->table && row < d->table.vertex_count; row++) {
        long double asked = 0;
        for (uint64_t i = d->table.first[row]; i < d->table.first[row + 1]; i++)
            asked += d->table.weights[i].real;
        found->unrouted_trips += asked - all->routed[row] > 1e-12 * asked
                                     ? as_given(d, (double)(asked - all->routed[row]))
                                     : 0;
    }
}

static apsp_status sum_up(const instance *in, const load_sums *all, network_loads *found,
                          failure *error)
{
    const problem *p = &in->problem;
    const network *given = &in->given->arcs;
    if (!(found->arcs =
              allocate_zeroed(given->arc_count + given->vertex_count, sizeof(double), error)))
        return APSP_ERR_MACHINE;
    found->vertices = found->arcs + given->arc_count;
    const network *solved = &p->graph->arcs;
    for (uint32_t tail = 0; tail < solved->vertex_count; tail++) {
        for (uint64_t arc = solved->first[tail]; arc < solved->first[tail + 1]; arc++) {
            const uint64_t place = in->zoned.given_arcs ? in->zoned.given_arcs[arc] : arc;
            if (place != NO_ARC)
                found->arcs[place] += load_on(in, all, tail, arc);
        }
    }
    long double cost = 0;
    const double *load = found->arcs;
    arc_buffer buffer;
    for (uint32_t tail = 0; tail < given->vertex_count; tail++)
        EACH_ARC (arc, given, tail, &buffer)
            cost += *load++ * (long double)weight_as_double(arc.length, given->exact);
    found->total_cost = (double)cost;
    sum_up_trips(in, all, found);
    return sum_up_vertices(in, all, found, error);
}

apsp_status instance_loads(instance *in, network *trips, network_loads *found,
                           const work_context *context)
{
    *found = (network_loads){0};
    if (!in->planned)
        TRY(instance_plan_loads(in, trips, context));
    const solve_options *asked = &in->options;
    if (in->problem.needs_search &&
        (asked->device == DEVICE_CUDA || (asked->kernel && strcmp(asked->kernel, "dijkstra") != 0)))
        warn(asked->warnings, "only dijkstra can tell tied routes under these weights, so it runs, "
                              "on the CPU, in place of what was named");
    turn this_one;
    TRY(begin_turn(in, &this_one, context));
    loading l = {0};
    if (this_one.verify_rows < in->options.verify_rows)
        verifier_choose(&in->checker, &in->problem, this_one.verify_rows, context->error);
    if (!failed(context->error) && run(&l, in, context) == APSP_OK && l.rest.sums.arcs)
        sum_up(in, &l.rest.sums, found, context->error);
    combine_reports(in, context->error);
    verifier_free(&in->checker);
    free(l.part.rows);
    free(l.rows);
    free(l.block);
    return end_turn(in, this_one, context->error);
}
