/* The public way to betweenness and flows. */
#include <inttypes.h>

#include "api/question.h"
#include "apsp_bindings.h"
#include "base/clock.h"
#include "base/memory.h"
#include "graphs/edges/listed_edges.h"
#include "io/readers/trip_file.h"
#include "solver/planner/table.h"
#include "solver/report.h"

typedef struct {
    apsp_loads shown; /* first; its JSON follows this struct */
    network_loads found;
    edge_loads edges;
} held_loads;

static apsp_status take_trip(const question *q, const apsp_trips *given, size_t i,
                             trip_table *trips)
{
    const graph *g = q->graph;
    const int64_t ends[] = {integer_at(given->origins, i), integer_at(given->destinations, i)};
    for (int end = 0; end < 2; end++)
        if ((uint64_t)ends[end] >= place_limit(g))
            return FAIL(&q->call->error, APSP_ERR_INPUT,
                        "%s[%zu] is %" PRId64 ", but the graph has %u vertices",
                        end ? "destinations" : "origins", i, ends[end], g->arcs.vertex_count);
    const listed_trip trip = {(uint32_t)ends[0], (uint32_t)ends[1], real_at(given->amounts, i)};
    return trips_add(trips, trip, &q->call->error);
}

static apsp_status take_trip_list(const question *q, const apsp_trips *given, trip_table *trips)
{
    failure *error = &q->call->error;
    TRY(check_indices(given->origins, given->count, "origins", error));
    TRY(check_indices(given->destinations, given->count, "destinations", error));
    for (size_t i = 0; i < given->count; i++)
        TRY(take_trip(q, given, i, trips));
    return trips_end(trips, error);
}

static apsp_status take_trips(const question *q, const apsp_trips *given, trip_table *trips)
{
    call *c = q->call;
    const vertex_list sources = all_unless_listed(q->graph, c->chosen.scope.sources),
                      targets = all_unless_listed(q->graph, c->chosen.scope.targets);
    TRY(instance_begin_trips(q->solver, trips, given->path ? INFINITY : (double)given->count,
                             &c->error));
    if (given->path)
        return read_trip_file(given->path, &c->chosen.reading, sources, targets, trips, &c->error);
    TRY(check_weights(given->amounts, given->count, "amounts", &c->error));
    if (!is_absent(given->origins) || !is_absent(given->destinations) || given->count == 0)
        return take_trip_list(q, given, trips);
    if (given->count != q->rows * q->columns)
        return FAIL(
            &c->error, APSP_ERR_INPUT,
            "the matrix of trips has %zu entries, but there are %zu sources and %zu targets",
            given->count, q->rows, q->columns);
    const trip_cells all = {sources, targets, cell_type_of(given->amounts),
                            .cells = given->amounts.data, .count = given->count};
    TRY(trips_add_cells(trips, &all, &c->error));
    return trips_end(trips, &c->error);
}

static apsp_status check_question(const question *q, const apsp_graph *g, bool has_trips)
{
    failure *error = &q->call->error;
    if (question_is_empty(q))
        return FAIL(error, APSP_ERR_INPUT, "loads need at least one source and one target");
    if (has_along(q->graph))
        return FAIL(error, APSP_ERR_INPUT,
                    "loads follow the weights alone; make the graph without --along");
    if (has_trips)
        TRY(check_names_edges(g, error));
    return check_kernel_choice(&q->call->chosen.solving, true, error);
}

/* Takes over the arrays, unless it fails. */
static apsp_status publish(const question *q, held_loads loads, bool has_trips, double started,
                           apsp_loads **published)
{
    json_t *summary = question_json(q, started);
    held_loads *held = block_with_json(
        sizeof *held, has_trips ? json_merged(summary, trips_json(&loads.found)) : summary,
        &q->call->error);
    if (!held)
        return APSP_ERR_MACHINE;
    const network_loads *found = &loads.found;
    const edge_loads *edges = &loads.edges;
    *held = loads;
    held->shown = (apsp_loads){found->vertices,
                               edges->count,
                               edges->tails,
                               edges->heads,
                               edges->forward,
                               has_trips ? edges->reverse : NULL,
                               found->trips,
                               found->unrouted_trips,
                               found->intrazonal_trips,
                               found->total_cost,
                               (const char *)(held + 1)};
    *published = &held->shown;
    return APSP_OK;
}

static apsp_status load(question *q, const apsp_graph *g, const apsp_trips *trips,
                        const given_table *frame, trip_table *table, held_loads *loads)
{
    call *c = q->call;
    c->chosen.scope.loads = true;
    c->chosen.solving.orders = g->orders;
    c->chosen.reading.frame = frame;
    if (trips && trips->path)
        call_prepare_reading(c);
    if (trips)
        TRY(question_default_to_places(q));
    TRY(question_pose_for_answer(q, APSP_AUTO));
    if (trips)
        TRY(take_trips(q, trips, table));
    TRY(instance_loads(q->solver, trips ? &table->pairs : NULL, &loads->found, &c->context));
    if (g->names_edges)
        TRY(spread_loads(q->graph, loads->found.arcs, &loads->edges, &c->context));
    if (trips)
        warn_of_unrouted(&loads->found, c->options->warnings);
    else
        fold_into_betweenness(q->graph, loads->found.vertices, &loads->edges);
    return APSP_OK;
}

static apsp_status ask(const apsp_graph *g, const apsp_options *options, bool has_trips,
                       const apsp_trips *trips, const given_table *frame, apsp_loads **loads,
                       apsp_error *error)
{
    call c;
    question q;
    trip_table table = {0};
    held_loads made = {0};
    const double started = clock_seconds();
    if (loads)
        *loads = NULL;
    if (question_open(&q, &c, g, options) != APSP_OK || REQUIRE(loads, &c.error) != APSP_OK ||
        check_question(&q, g, has_trips) != APSP_OK ||
        (has_trips && REQUIRE(trips, &c.error) != APSP_OK) ||
        load(&q, g, trips, frame, &table, &made) != APSP_OK ||
        publish(&q, made, has_trips, started, loads) != APSP_OK) {
        free(made.found.arcs);
        free(made.edges.forward);
    }
    trips_free(&table);
    return question_close(&q, error);
}

apsp_status apsp_betweenness(const apsp_graph *g, const apsp_options *options, apsp_loads **loads,
                             apsp_error *error)
{
    return ask(g, options, false, NULL, NULL, loads, error);
}

apsp_status apsp_flows(const apsp_graph *g, const apsp_options *options, const apsp_trips *trips,
                       apsp_loads **loads, apsp_error *error)
{
    return ask(g, options, true, trips, NULL, loads, error);
}

apsp_status flows_of_table(const apsp_graph *g, const apsp_options *options,
                           const given_table *table, apsp_loads **loads, apsp_error *error)
{
    const apsp_trips trips = {.path = table->path ? table->path : ""};
    return ask(g, options, true, &trips, table->path ? NULL : table, loads, error);
}

void apsp_loads_free(apsp_loads *loads)
{
    held_loads *held = (held_loads *)loads;
    if (!held)
        return;
    free(held->found.arcs);
    free(held->edges.forward);
    free(held);
}
