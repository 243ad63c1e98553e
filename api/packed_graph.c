/* A graph as 64-bit words, for Python's pickles: a header, then the listed edges or a matrix's
 * cells. A weight is an integer or the bits of a double, as the header says. A table of nodes
 * follows in version 2: a packed_node for each vertex; the zones' labels, each ending in NUL; and
 * the number of words that those two take. Versions 3 and 4 are 1 and 2, followed by a packed_turn
 * for each turn, and their number. */
#include <stdio.h>

#include "api/graph.h"
#include "apsp_bindings.h"
#include "base/memory.h"
#include "graphs/core/arcs.h"
#include "graphs/edges/listed_edges.h"
#include "graphs/edges/turns.h"

enum { PLAIN = 1, WITH_NODES = 1, WITH_TURNS = 2 }; /* the version is the sum of those that apply */

typedef struct {
    uint64_t from, to, whole;
    weight penalty;
} packed_turn;

typedef struct {
    uint32_t zone, is_centroid;
} packed_node;

/* `weight_columns` is 0 if each weight is 1, and 2 if the ways back have their own. */
typedef struct {
    int64_t version, vertex_count, edge_count, zone_count, first_through;
    int64_t is_matrix, is_directed, weight_columns, has_along, whole_weights, whole_along;
} header;

typedef struct {
    uint32_t tail, head;
    weight forward, reverse, along; /* the first two may be CLOSED */
} packed_edge;

#define CLOSED INT64_MIN

enum {
    HEADER_WORDS = sizeof(header) / sizeof(int64_t),
    EDGE_WORDS = sizeof(packed_edge) / sizeof(int64_t),
    TURN_WORDS = sizeof(packed_turn) / sizeof(int64_t)
};

static weight packed(listed_weight length)
{
    return is_no_edge(length) ? (weight){.units = CLOSED} : length.value;
}

static listed_weight unpacked(weight length, bool whole)
{
    return length.units == CLOSED ? real_weight(INFINITY) : (listed_weight){whole, length};
}

static void pack_cells(const graph *g, weight *cells)
{
    dense_weights one_way;
    const network listed = matrix_cells(g, &one_way), *arcs = &listed;
    const size_t n = arcs->vertex_count;
    arc_buffer buffer;
    for (size_t i = 0; i < n * n; i++)
        cells[i] = arcs->exact ? (weight){.units = INT64_MAX} : (weight){.real = INFINITY};
    for (uint32_t tail = 0; tail < n; tail++)
        EACH_ARC (arc, arcs, tail, &buffer)
            cells[tail * n + arc.head] = arc.length;
}

/* Returns the number of words; `words` may be NULL. */
static size_t pack_nodes(const graph *g, int64_t *words)
{
    const size_t n = g->arcs.vertex_count;
    size_t bytes = 0;
    for (uint32_t zone = first_place(g); zone < place_limit(g); zone++)
        bytes += strlen(place_text(g, zone)) + 1;
    const size_t count = n + divide_up(bytes, sizeof *words);
    if (!words)
        return count + 1;
    words[count - 1] = 0;
    words[count] = (int64_t)count;
    for (size_t v = 0; v < n; v++)
        memcpy(words + v, &(packed_node){g->nodes.zone_of[v], g->nodes.is_centroid[v]},
               sizeof *words);
    char *text = (char *)(words + n);
    for (uint32_t zone = first_place(g); zone < place_limit(g); zone++)
        text = stpcpy(text, place_text(g, zone)) + 1;
    return count + 1;
}

/* Likewise. */
static size_t pack_turns(const graph *g, int64_t *words)
{
    for (size_t i = 0; words && i < g->turn_count; i++) {
        const turn *t = &g->turns[i];
        ((packed_turn *)words)[i] =
            (packed_turn){t->from, t->to, t->penalty.whole, t->penalty.value};
    }
    if (words)
        words[TURN_WORDS * g->turn_count] = (int64_t)g->turn_count;
    return TURN_WORDS * g->turn_count + 1;
}

size_t graph_pack(const apsp_graph *handle, int64_t *words)
{
    const graph *g = &handle->graph;
    const graph_builder *listed = g->listed;
    const size_t n = g->arcs.vertex_count;
    size_t count = HEADER_WORDS + (listed ? EDGE_WORDS * listed->edge_count : n * n);
    if (g->nodes.labels)
        count += pack_nodes(g, words ? words + count : NULL);
    if (g->turn_count > 0)
        count += pack_turns(g, words ? words + count : NULL);
    if (!words)
        return count;
    *(header *)words =
        (header){PLAIN + (g->nodes.labels ? WITH_NODES : 0) + (g->turn_count > 0 ? WITH_TURNS : 0),
                 (int64_t)n,
                 (int64_t)g->reading.edge_count,
                 g->zone_count,
                 MIN(g->first_through, (int64_t)n),
                 !listed,
                 g->reading.directed,
                 g->reading.has_reverse_weights ? 2 : *g->reading.weight_source != 0,
                 answer_skim(g) != NULL,
                 g->arcs.exact,
                 answer_skim(g) && answer_skim(g)->exact};
    packed_edge *edges = (packed_edge *)(words + HEADER_WORDS);
    if (!listed)
        pack_cells(g, (weight *)edges);
    for (size_t i = 0; listed && i < listed->edge_count; i++) {
        const edge_ways ways = builder_ways(listed, i);
        edges[i] = (packed_edge){listed->edges[i].tail, listed->edges[i].head, packed(ways.forward),
                                 packed(ways.reverse),
                                 answer_skim(g) ? listed->costs[0].values[i] : (weight){0}};
    }
    return count;
}

static apsp_status unpack_cells(call *c, const header *top, const int64_t *words, graph *g)
{
    const size_t n = (size_t)top->vertex_count;
    char *cells = allocate(n * n, sizeof *words, &c->error);
    if (!cells)
        return APSP_ERR_MACHINE;
    memcpy(cells, words, n * n * sizeof *words);
    call_use_machine(c);
    const dense_weights matrix = {cells, top->whole_weights ? CELL_I64 : CELL_F64,
                                  n * sizeof *words, sizeof *words, .storage = cells};
    return graph_from_matrix(g, &matrix, (uint32_t)n,
                             (matrix_meaning){ZEROS_EDGE, .undirected = !top->is_directed},
                             &c->context);
}

static apsp_status refuse(call *c)
{
    return FAIL(&c->error, APSP_ERR_INPUT,
                "the pickled graph is damaged, or is from a later version of apsp");
}

static apsp_status unpack_edges(call *c, const header *top, const packed_edge *edges, size_t count,
                                graph *g)
{
    graph_builder builder = {0};
    if (builder_expect_costs(&builder, g, top->has_along != 0, &c->error) == APSP_OK &&
        top->has_along)
        *g->costs = (second_cost){.replaces_distance = true, .source = "the along array"};
    for (const packed_edge *e = edges; e < edges + count && !failed(&c->error); e++) {
        const edge_ways ways = {unpacked(e->forward, top->whole_weights),
                                unpacked(e->reverse, top->whole_weights)};
        /* Version 0.2 did not count reverse weights in the header. */
        g->reading.has_reverse_weights |= e->forward.units != CLOSED &&
                                          e->reverse.units != CLOSED &&
                                          e->forward.units != e->reverse.units;
        if (MAX(e->tail, e->head) >= top->vertex_count)
            refuse(c);
        else if (builder_add_ways(&builder, e->tail, e->head, ways, &c->error) == APSP_OK &&
                 top->has_along)
            builder_add_cost(&builder, 0, unpacked(e->along, top->whole_along), &c->error);
    }
    return finish_graph(c, &builder, labels_numbered((uint32_t)top->vertex_count, &c->error), g);
}

static apsp_status unpack_nodes(call *c, const int64_t *words, size_t count, graph *g)
{
    const size_t n = g->arcs.vertex_count;
    const char *text = (const char *)(words + n), *end = (const char *)(words + count);
    if (count <= n || end[-1] != '\0')
        return refuse(c);
    node_table *nodes = &g->nodes;
    *nodes = (node_table){labels_create(&c->error), allocate(n, sizeof *nodes->zone_of, &c->error),
                          allocate(n, sizeof *nodes->is_centroid, &c->error)};
    TRY(status_of(&c->error));
    for (; text < end && *text; text += strlen(text) + 1)
        TRY(labels_intern(nodes->labels, text, strlen(text), &(uint32_t){0}, &c->error));
    for (size_t v = 0; v < n; v++) {
        packed_node node;
        memcpy(&node, words + v, sizeof node);
        if (node.zone != NO_VERTEX && node.zone >= labels_count(nodes->labels))
            return refuse(c);
        nodes->zone_of[v] = node.zone;
        nodes->is_centroid[v] = node.is_centroid;
    }
    return APSP_OK;
}

static apsp_status unpack_turns(call *c, const packed_turn *packed_turns, size_t count, graph *g)
{
    graph_builder scratch = {0};
    const graph_builder *edges = listed_edges(g, &scratch, &c->error);
    g->turns = allocate(count, sizeof *g->turns, &c->error);
    g->bytes_beside += (double)(count * sizeof *g->turns);
    for (size_t i = 0; edges && g->turns && i < count && !failed(&c->error); i++) {
        const packed_turn *t = &packed_turns[i];
        g->turns[g->turn_count++] = (turn){t->from, t->to, {t->whole != 0, t->penalty}};
        if (MAX(t->from, t->to) / 2 >= edges->edge_count ||
            way_head(edges, t->from) != way_tail(edges, t->to) ||
            !(weight_as_double(t->penalty, t->whole) > 0) ||
            (i > 0 && compare_turns(&g->turns[i - 1], &g->turns[i]) >= 0))
            refuse(c);
    }
    builder_free(&scratch);
    return status_of(&c->error);
}

static apsp_status unpack(call *c, const int64_t *words, size_t count, graph *g)
{
    const header *top = (const header *)words;
    if (count < HEADER_WORDS || top->version < PLAIN ||
        top->version > PLAIN + WITH_NODES + WITH_TURNS || (uint64_t)top->vertex_count > INT32_MAX ||
        MAX((uint64_t)top->zone_count, (uint64_t)top->first_through) > (uint64_t)top->vertex_count)
        return refuse(c);
    const int64_t parts = top->version - PLAIN;
    const size_t turn_count = parts & WITH_TURNS ? (size_t)words[--count] : 0;
    if (count < HEADER_WORDS || turn_count > (count - HEADER_WORDS) / TURN_WORDS)
        return refuse(c);
    count -= TURN_WORDS * turn_count;
    const packed_turn *turns = (const packed_turn *)(words + count);
    const size_t node_words = parts & WITH_NODES ? (size_t)words[--count] : 0;
    if (count < HEADER_WORDS || node_words > count - HEADER_WORDS)
        return refuse(c);
    const size_t n = (size_t)top->vertex_count, rest = count - HEADER_WORDS - node_words;
    if (top->is_matrix ? rest != n * n || n == 0 : rest % EDGE_WORDS != 0)
        return refuse(c);
    TRY(top->is_matrix ? unpack_cells(c, top, words + HEADER_WORDS, g)
                       : unpack_edges(c, top, (const packed_edge *)(words + HEADER_WORDS),
                                      rest / EDGE_WORDS, g));
    g->reading.format = top->is_matrix ? "matrix" : "edges";
    g->reading.edge_count = (uint64_t)top->edge_count;
    g->reading.directed |= top->is_directed != 0;
    g->reading.read_undirected = !top->is_directed;
    g->reading.has_reverse_weights |= top->weight_columns == 2;
    snprintf(g->reading.weight_source, SOURCE_BYTES, "%s",
             top->weight_columns ? "the weights array" : "");
    g->zone_count = (uint32_t)top->zone_count;
    g->first_through = (uint32_t)top->first_through;
    if (turn_count > 0)
        TRY(unpack_turns(c, turns, turn_count, g));
    return parts & WITH_NODES ? unpack_nodes(c, words + count - node_words, node_words, g)
                              : APSP_OK;
}

apsp_status graph_unpack(const int64_t *words, size_t count, apsp_graph **g, apsp_error *error)
{
    call c;
    if (begin_handle(&c, NULL, g) == APSP_OK) {
        (*g)->names_edges = c.chosen.reading.keeps_edges = true;
        unpack(&c, words, count, &(*g)->graph);
    }
    return end_handle(&c, g, error);
}
