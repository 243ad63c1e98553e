/* Lists of vertices, of pairs, of amounts, of trips, of nodes and of turns. */
#include <unistd.h>

#include "base/memory.h"
#include "graphs/edges/turns.h"
#include "graphs/transforms/zoned.h"
#include "io/readers/label_lists.h"
#include "io/readers/node_file.h"
#include "io/readers/tables/vertices.h"
#include "io/readers/trip_file.h"
#include "io/readers/turn_file.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/memory_file.h"

static const char *const names[] = {"1",     "2",    "007", "a",   "a b", " a",   "#a",
                                    "\"a\"", "a\"b", "é",   "a,b", "=a",  "from", "to"};

static const read_options defaults;

/* A list is looked up in the labels alone, so the graph needs no arcs. */
static graph labelled_graph(void)
{
    failure error = {0};
    const graph g = {.arcs.vertex_count = COUNT_OF(names), .labels = labels_create(&error)};
    for (uint32_t i = 0, vertex; g.labels && i < COUNT_OF(names); i++)
        labels_intern(g.labels, names[i], strlen(names[i]), &vertex, &error);
    REQUIRE(!failed(&error));
    return g;
}

void fuzz_vertex_list(fuzz_input given)
{
    graph g = labelled_graph();
    const memory_file file = memory_file_of(given);
    failure error = {0};
    uint32_t *vertices, count;
    if (check_outcome(read_vertex_list(file.path, &defaults, &g, false, &vertices, &count, &error),
                      &error))
        for (uint32_t i = 0; i < count; i++)
            REQUIRE(vertices[i] < COUNT_OF(names));
    free(vertices);
    close(file.descriptor);
    graph_free(&g);
}

void fuzz_pair_list(fuzz_input given)
{
    graph g = labelled_graph();
    const memory_file file = memory_file_of(given);
    failure error = {0};
    uint32_t(*pairs)[2];
    size_t count;
    if (check_outcome(
            read_pair_list(file.path, &defaults, &g, g.labels, g.labels, &pairs, &count, &error),
            &error)) {
        REQUIRE(count > 0);
        for (size_t i = 0; i < count; i++)
            REQUIRE(pairs[i][0] < COUNT_OF(names) && pairs[i][1] < COUNT_OF(names));
    }
    free(pairs);
    close(file.descriptor);
    graph_free(&g);
}

void fuzz_amount_list(fuzz_input given)
{
    graph g = labelled_graph();
    const memory_file file = memory_file_of(given);
    failure error = {0};
    double *amounts;
    if (check_outcome(read_amount_list(file.path, &defaults, &g, &amounts, &error), &error))
        for (size_t v = 0; v < COUNT_OF(names); v++)
            REQUIRE(isfinite(amounts[v]) && amounts[v] >= 0);
    free(amounts);
    close(file.descriptor);
    graph_free(&g);
}

void fuzz_trip_file(fuzz_input given)
{
    graph g = labelled_graph();
    const memory_file file = memory_file_of(given);
    const vertex_list two = {(const uint32_t[]){0, 1}, 2};
    failure error = {0};
    trip_table trips = {0};
    REQUIRE(trips_begin(&trips, &g, (trip_budget){0}, &error) == APSP_OK);
    if (check_outcome(read_trip_file(file.path, &defaults, two, two, &trips, &error), &error))
        for (uint64_t i = 0; i < trips.pairs.arc_count; i++)
            REQUIRE(trips.pairs.heads[i] < COUNT_OF(names) && trips.pairs.weights[i].real >= 0);
    trips_free(&trips);
    close(file.descriptor);
    graph_free(&g);
}

void fuzz_node_file(fuzz_input given)
{
    graph g = labelled_graph();
    const memory_file file = memory_file_of(given);
    failure error = {0};
    node_coordinates *coordinates = NULL;
    if (check_outcome(read_nodes(file.path, &defaults, &g, &coordinates, &error), &error) &&
        g.nodes.labels)
        for (size_t v = 0; v < COUNT_OF(names); v++)
            REQUIRE(g.nodes.zone_of[v] == NO_VERTEX ||
                    g.nodes.zone_of[v] < labels_count(g.nodes.labels));
    free(coordinates);
    close(file.descriptor);
    graph_free(&g);
}

/* Among the first four vertices: a loop, parallel edges, and one that is closed. Each edge has a
 * vertex's label for its link_id, and every other one is two-way. */
static graph linked_graph(void)
{
    static const uint32_t ends[][2] = {{0, 1}, {0, 1}, {1, 3}, {1, 1}, {2, 1}, {3, 0}};
    graph g = labelled_graph();
    graph_builder edges = {0};
    failure error = {0};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        builder_add(&edges, ends[i][0], ends[i][1], real_weight(i == 4 ? INFINITY : 0.5),
                    i % 2 == 0, &error);
        links_add(&g.links, span_of(names[i]), &error);
    }
    builder_finish(&edges, g.labels, &g, &error);
    REQUIRE(builder_keep(&edges, &g, &error) == APSP_OK && !failed(&error));
    return g;
}

void fuzz_turn_file(fuzz_input given)
{
    graph g = linked_graph();
    const memory_file file = memory_file_of(given);
    const read_options options = {.has_turn_factor = given.choices[0] % 2, .turn_factor = 0.25};
    failure error = {0};
    zoned_graph posed = {0};
    if (check_outcome(read_turns(file.path, &options, &g, &error), &error) && g.turn_count > 0) {
        for (const turn *t = g.turns; t < g.turns + g.turn_count; t++)
            REQUIRE(way_head(g.listed, t->from) == way_tail(g.listed, t->to) &&
                    t->penalty.value.units > 0 && (t == g.turns || compare_turns(t - 1, t) < 0));
        REQUIRE(zoned_list_barred(&posed, &g, (vertex_list){0}, false, &error) == APSP_OK &&
                zoned_create(&posed, &g, false, INFINITY, &error) == APSP_OK);
    }
    zoned_free(&posed);
    close(file.descriptor);
    graph_free(&g);
}
