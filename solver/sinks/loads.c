#include "solver/sinks/loads.h"

#include "base/clock.h"
#include "base/memory.h"
#include "graphs/core/arcs.h"
#include "solver/verify/load_checks.h"

/* Some of this rank's sources, which the engine is given as a problem of their own. */
typedef struct {
    row_maker engine;
    problem view;
    work_context context;
    load_sums sums;
    solve_report report;
    delivery out;
} source_group;

/* The sums by arc and by column. */
static size_t group_sum_count(const problem *p)
{
    return p->arcs.arc_count + p->targets.count;
}

static size_t sum_count(const problem *p)
{
    return group_sum_count(p) + 2 * (size_t)p->sources.count;
}

/* One block holds all the sums, so that ranks can add it up; the checked sources' follow it. */
apsp_status load_sums_create(load_sums *sums, const problem *p, const demand *trips, failure *error)
{
    double *block = allocate_zeroed(sum_count(p) + group_sum_count(p), sizeof *block, error);
    if (!block)
        return APSP_ERR_MACHINE;
    double *by_row = block + group_sum_count(p);
    *sums = (load_sums){trips->vertices ? &trips->table : NULL,
                        NULL,
                        block,
                        block + p->arcs.arc_count,
                        by_row,
                        by_row + p->sources.count};
    return APSP_OK;
}

static apsp_status begin(sink *self, const delivery *out)
{
    load_sink *s = (load_sink *)self;
    s->whole = out->task.problem;
    return load_sums_create(&s->sums, s->whole, out->trips, out->context->error);
}

static apsp_status load_group(source_group *group)
{
    if (group->view.sources.count == 0)
        return APSP_OK;
    TRY(make_rows(group->engine, &group->out));
    for (size_t i = 0; i < group_sum_count(&group->view); i++)
        if (!isfinite(group->sums.arcs[i]))
            return FAIL(group->context.error, APSP_ERR_INPUT,
                        "a pair of vertices with trips has over 10^308 shortest routes, which are "
                        "too many to count; "
                        "break the ties with slightly different weights, or set a --cutoff");
    return APSP_OK;
}

static void *load_and_check(void *state)
{
    source_group *group = state;
    const delivery *out = &group->out;
    if (group->view.sources.count == 0 || load_group(group) != APSP_OK)
        return NULL;
    /* Recounting the routes takes longer than the oracle's search, and is charged with it. */
    const uint64_t charged = out->checker->spent.nanoseconds;
    const double started = clock_seconds();
    verify_loads(out->checker, out->trips, out->rows, group->view.sources.count, group->sums.arcs,
                 &group->context);
    out->checker->spent.nanoseconds = charged + (uint64_t)(1e9 * (clock_seconds() - started));
    return NULL;
}

/* Takes the rows that are checked, or else the others. `rows` has room for them; and past all the
 * delivery's rows, for their vertices. */
static void form_group(source_group *group, const delivery *out, bool checked, uint32_t *rows)
{
    const problem *p = out->task.problem;
    uint32_t *vertices = rows + p->sources.count, count = 0;
    for (uint32_t i = 0; i < p->sources.count; i++) {
        if (out->checker->chosen[whole_row(out, i)] == checked) {
            vertices[count] = listed_vertex(p->sources, i);
            rows[count++] = whole_row(out, i);
        }
    }
    group->view = *p;
    group->view.sources = (vertex_list){vertices, count};
    group->context = *out->context;
    group->out = *out;
    group->out.task.problem = &group->view;
    group->out.context = &group->context;
    group->out.report = &group->report;
    group->out.rows = rows;
    group->out.loads = &group->sums;
}

static bool fits_twice(const delivery *out)
{
    const budget *machine = &out->task.machine;
    return 2 * out->forecast->host_bytes <= machine->memory + problem_bytes(out->task.problem) &&
           (!machine->gpu || 2 * out->forecast->device_bytes <= machine->device_memory);
}

/* A few sources take a GPU nearly as long as many, so the groups go side by side if they fit. */
static void load_both(source_group *checked, source_group *rest, const delivery *out)
{
    background_task checking = {0};
    if (out->context->threads > 1 && checked->view.sources.count < rest->view.sources.count / 8 &&
        fits_twice(out)) {
        checked->context = (work_context){.threads = 1, .error = out->context->error};
        checked->out.task.machine.threads = 1;
        background_begin(&checking, load_and_check, checked);
    }
    if (!checking.begun)
        load_and_check(checked);
    if (!failed(out->context->error))
        load_group(rest);
    background_await(&checking);
    for (size_t i = 0; i < group_sum_count(&rest->view); i++)
        rest->sums.arcs[i] += checked->sums.arcs[i];
    out->report->kernel_seconds +=
        rest->report.kernel_seconds + (checking.begun ? 0 : checked->report.kernel_seconds);
}

/* A sum over all sources cannot be checked, so the chosen sources are loaded apart. */
static apsp_status collect(sink *self, row_maker engine, const delivery *out)
{
    const load_sink *s = (load_sink *)self;
    if (s->sums.table && s->sums.table->arc_count == 0)
        return APSP_OK;
    uint32_t *rows =
        allocate(out->task.problem->sources.count, 2 * sizeof *rows, out->context->error);
    if (!rows)
        return APSP_ERR_MACHINE;
    source_group rest = {engine, .sums = s->sums}, checked = rest;
    checked.sums.arcs += sum_count(s->whole);
    checked.sums.ending += sum_count(s->whole);
    form_group(&checked, out, true, rows);
    form_group(&rest, out, false, rows + checked.view.sources.count);
    load_both(&checked, &rest, out);
    free(rows);
    return status_of(out->context->error);
}

/* The load on one of the arcs of the problem's graph, in the trips as they were given. */
static double load_on(const delivery *out, const load_sums *all, uint32_t tail, uint64_t arc)
{
    return as_given(out->trips, all->arcs[problem_arc(out->task.problem, tail, arc)]);
}

/* Of the trips that enter a vertex and do not end there, those that start or end at its zone. */
static double zone_trips_at(const delivery *out, const load_sums *all, const bool *is_source,
                            uint32_t v)
{
    const problem *p = out->task.problem;
    const network *arcs = &p->graph->arcs;
    if (!out->given->nodes.labels || out->given->nodes.zone_of[v] == NO_VERTEX)
        return 0;
    const uint32_t zone = out->given->arcs.vertex_count + out->given->nodes.zone_of[v];
    const uint64_t away = network_find_arc(arcs, zone, v), back = network_find_arc(arcs, v, zone);
    if (away == NO_ARC)
        return 0;
    /* Without a table, the zone and the vertex may each have one trip to the other. */
    const bool to_vertex = !all->table && is_source[zone] && column_of_vertex(p, v) != NO_VERTEX,
               to_zone = !all->table && is_source[v] && column_of_vertex(p, zone) != NO_VERTEX;
    return load_on(out, all, zone, away) + load_on(out, all, v, back) - to_vertex - to_zone;
}

static apsp_status sum_up_vertices(const delivery *out, const load_sums *all, network_loads *found,
                                   failure *error)
{
    const problem *p = out->task.problem;
    const network *arcs = &p->graph->arcs;
    const uint32_t n = out->given->arcs.vertex_count;
    bool *is_source = allocate_zeroed(arcs->vertex_count, sizeof *is_source, error);
    if (!is_source)
        return APSP_ERR_MACHINE;
    for (uint32_t row = 0; row < p->sources.count; row++)
        is_source[listed_vertex(p->sources, row)] = true;
    for (uint32_t tail = 0; tail < arcs->vertex_count; tail++)
        for (uint64_t arc = arcs->first[tail]; arc < arcs->first[tail + 1]; arc++)
            if (arcs->heads[arc] < n)
                found->vertices[arcs->heads[arc]] += load_on(out, all, tail, arc);
    for (uint32_t v = 0; v < n; v++) {
        const uint32_t column = column_of_vertex(p, v);
        const double entering = found->vertices[v],
                     ending = column == NO_VERTEX ? 0 : as_given(out->trips, all->ending[column]),
                     passing = entering - ending - zone_trips_at(out, all, is_source, v);
        /* What only ends at a vertex must not leave a trace of rounding there. */
        found->vertices[v] = passing > 1e-12 * entering ? passing : 0;
    }
    free(is_source);
    return APSP_OK;
}

/* A row's trips are unrouted where they exceed the routed ones by more than rounding. */
static void sum_up_trips(const delivery *out, const load_sums *all, network_loads *found)
{
    const demand *d = out->trips;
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

static apsp_status sum_up(const delivery *out, const load_sums *all, network_loads *found,
                          failure *error)
{
    const zoned_graph *zoned = out->zoned->owners ? out->zoned : NULL;
    const network *posed = zoned ? &zoned->graph.arcs : &out->given->arcs;
    const size_t count = zoned ? zoned->origin_limit : posed->arc_count,
                 past = count + out->given->arcs.vertex_count;
    if (!(found->arcs =
              allocate_zeroed(past + (zoned ? posed->arc_count : 0), sizeof(double), error)))
        return APSP_ERR_MACHINE;
    found->vertices = found->arcs + count;
    double *loads = found->arcs + (zoned ? past : 0);
    long double cost = 0;
    uint64_t place = 0;
    arc_buffer buffer;
    for (uint32_t tail = 0; tail < posed->vertex_count; tail++) {
        EACH_ARC (arc, posed, tail, &buffer) {
            loads[place] = load_on(out, all, tail, place);
            cost += loads[place++] * (long double)weight_as_double(arc.length, posed->exact);
        }
    }
    found->total_cost = (double)cost;
    sum_up_trips(out, all, found);
    TRY(sum_up_vertices(out, all, found, error));
    return zoned ? zoned_add_loads(zoned, loads, found->arcs, found->vertices, out->context)
                 : APSP_OK;
}

static apsp_status finish(sink *self, const delivery *out)
{
    const load_sink *s = (load_sink *)self;
    const load_sums *all = &s->sums;
    failure *error = out->context->error;
    delivery whole = *out;
    whole.task.problem = s->whole;
    ranks_combine(out->task.machine.ranks, (uint64_t *)all->arcs, sum_count(s->whole),
                  COMBINE_REAL_SUM, error);
    if (!failed(error) && out->task.verify_rows > 0)
        verify_balance(out->checker, out->trips, all->arcs, all->ending, all->routed, all->costs,
                       error);
    if (!failed(error))
        sum_up(&whole, all, s->found, error);
    free(all->arcs);
    return status_of(error);
}

load_sink sink_into_loads(network_loads *found)
{
    *found = (network_loads){0};
    return (load_sink){
        {.needs.form = NEEDS_LOADS, .collect = collect, .begin = begin, .finish = finish},
        .found = found};
}
