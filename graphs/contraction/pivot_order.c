/* The pivots taken so far fall into connected pieces. A pivot's row and column are finite only in
 * the piece that it completes and on that piece's border, so it costs their size squared. Taking
 * the cheapest pivot each time grows many small pieces, and leaves what parts them to the end, much
 * as nested dissection would (George, 1973). Each piece then gets consecutive places, so that its
 * cells share tiles.
 *
 * Pieces stay within a strong component, and the components come in turn. No later pivot can then
 * be reached from an earlier one, which spares five sixths of an acyclic graph's work. */
#include "graphs/contraction/pivot_order.h"

#include "graphs/contraction/degree_queue.h"
#include "graphs/contraction/sketch.h"
#include "graphs/core/components.h"

#define NONE UINT32_MAX

/* A unit of cost is about 3% of a size. The slack spares surveys, and makes the order no worse. */
enum { BITS_PER_COST = 10, COST_SLACK = 4 };

_Static_assert(SKETCH_BANDS *BAND_BITS / BITS_PER_COST <= LAST_QUEUED_DEGREE,
               "a vertex that cost more would be put back for ever");

/* A piece goes by the last pivot that it took in. */
typedef struct {
    uint32_t top; /* NONE until it is a pivot; then itself, or a later pivot in its piece */
    uint32_t component;
    uint32_t seen; /* the last survey that counted its piece */
    uint16_t bit;  /* in a sketch */
} vertex_state;

typedef struct {
    uint32_t parent, size;
    uint32_t free_end; /* of the places that are left for its children */
} tree_node;

typedef struct {
    const network *ways[2];
    vertex_state *vertices;
    sketch *extents; /* of each piece, with its border */
    tree_node *nodes;
    uint32_t *pivots; /* in the order taken */
    uint32_t *met, met_count, survey;
    degree_queue queue; /* by cost when last surveyed, which can only have grown since */
} growth;

static uint32_t piece_of(vertex_state *vertices, uint32_t pivot)
{
    while (vertices[pivot].top != pivot)
        pivot = vertices[pivot].top = vertices[vertices[pivot].top].top;
    return pivot;
}

/* Finds the pieces that the vertex would join, and their extent together. Returns its cost. */
static uint32_t survey_vertex(growth *g, uint32_t vertex)
{
    vertex_state *vertices = g->vertices;
    const uint32_t component = vertices[vertex].component, survey = ++g->survey;
    sketch extent = {0};
    sketch_add(&extent, vertices[vertex].bit);
    g->met_count = 0;
    for (int way = 0; way < 2 && g->ways[way]; way++) {
        const network *net = g->ways[way];
        for (uint64_t arc = net->first[vertex], end = net->first[vertex + 1]; arc < end; arc++) {
            const vertex_state other = vertices[net->heads[arc]];
            if (other.component != component)
                continue;
            if (other.top == NONE) {
                sketch_add(&extent, other.bit);
                continue;
            }
            const uint32_t piece = piece_of(vertices, net->heads[arc]);
            if (vertices[piece].seen != survey) {
                vertices[piece].seen = survey;
                g->met[g->met_count++] = piece;
                sketch_unite(&extent, &g->extents[piece]);
            }
        }
    }
    g->extents[vertex] = extent;
    return sketch_bit_count(&extent) / BITS_PER_COST;
}

/* Follows its survey. */
static void take_pivot(growth *g, uint32_t vertex)
{
    queue_remove(&g->queue, vertex);
    g->vertices[vertex].top = vertex;
    g->nodes[vertex] = (tree_node){.parent = NONE, .size = 1};
    for (uint32_t i = 0; i < g->met_count; i++) {
        g->vertices[g->met[i]].top = g->nodes[g->met[i]].parent = vertex;
        g->nodes[vertex].size += g->nodes[g->met[i]].size;
    }
}

static void grow_pieces(growth *g, uint32_t vertex_count)
{
    for (uint32_t v = 0; v < vertex_count; v++)
        queue_place(&g->queue, v, survey_vertex(g, v));
    for (uint32_t taken = 0; taken < vertex_count;) {
        const uint32_t vertex = queue_front(&g->queue), cost = survey_vertex(g, vertex);
        if (cost > g->queue.least_degree + COST_SLACK)
            queue_place(&g->queue, vertex, cost);
        else
            take_pivot(g, g->pivots[taken++] = vertex);
    }
}

/* In postorder, with the latest child, which tends to be the largest, next to its parent. Each
 * component has become one tree; `component_ends` says where it stops. */
static void place_trees(growth *g, uint32_t vertex_count, const uint32_t *component_ends,
                        uint32_t *place)
{
    for (uint32_t taken = vertex_count; taken-- > 0;) {
        const uint32_t vertex = g->pivots[taken];
        tree_node *node = &g->nodes[vertex];
        if (node->parent == NONE) {
            place[vertex] = component_ends[g->vertices[vertex].component] - 1;
        } else {
            place[vertex] = g->nodes[node->parent].free_end - 1;
            g->nodes[node->parent].free_end -= node->size;
        }
        node->free_end = place[vertex];
    }
}

/* Fills the arcs anew from their reverse. Heads come in their new order, so each tail's ascend. */
static void renumber(network *net, const network *reversed, const uint32_t *place,
                     uint32_t *vertex_at)
{
    const uint32_t n = net->vertex_count;
    uint32_t *degree_at = vertex_at;
    uint64_t *next = net->first + 1, start = 0;
    for (uint32_t v = 0; v < n; v++)
        degree_at[place[v]] = (uint32_t)(net->first[v + 1] - net->first[v]);
    for (uint32_t tail = 0; tail < n; start += degree_at[tail++])
        next[tail] = start;
    for (uint32_t v = 0; v < n; v++)
        vertex_at[place[v]] = v;
    for (uint32_t head = 0; head < n; head++) {
        const uint32_t v = vertex_at[head];
        for (uint64_t arc = reversed->first[v]; arc < reversed->first[v + 1]; arc++) {
            const uint64_t to = next[place[reversed->heads[arc]]]++;
            net->heads[to] = head;
            net->weights[to] = reversed->weights[arc];
        }
    }
}

apsp_status order_pivots(network *net, bool symmetric, uint32_t *place, failure *error)
{
    const uint32_t n = net->vertex_count;
    components parts = {0};
    network reversed = {0};
    growth g = {
        .ways = {net, symmetric ? NULL : &reversed},
        .vertices = allocate(n, sizeof *g.vertices, error),
        .extents = allocate(n, sizeof *g.extents, error),
        .nodes = allocate(n, sizeof *g.nodes, error),
        .pivots = allocate(n, sizeof *g.pivots, error),
        .met = allocate(n, sizeof *g.met, error),
    };
    const bool ready = network_reverse(net, &reversed, error) == APSP_OK &&
                       find_components(net, &parts, error) == APSP_OK &&
                       queue_create(&g.queue, n, error) == APSP_OK && g.vertices && g.extents &&
                       g.nodes && g.pivots && g.met;
    if (ready) {
        for (uint32_t v = 0; v < n; v++)
            g.vertices[v] = (vertex_state){NONE, parts.of_vertex[v], .bit = sketch_bit_of(v)};
        grow_pieces(&g, n);
        uint32_t *component_ends = g.met; /* which has served */
        for (uint32_t i = 0; i < n; i++)
            component_ends[parts.of_vertex[parts.members[i]]] = i + 1;
        place_trees(&g, n, component_ends, place);
        renumber(net, &reversed, place, g.met);
    }
    network_free(&reversed);
    components_free(&parts);
    free(g.vertices);
    free(g.extents);
    free(g.nodes);
    free(g.pivots);
    free(g.met);
    free(g.queue.links);
    return ready ? APSP_OK : APSP_ERR_MACHINE;
}

double pivot_order_bytes(uint32_t vertex_count)
{
    enum { LISTS = 13 }; /* its own, and those that find the components */
    return (double)vertex_count * (sizeof(vertex_state) + sizeof(sketch) + sizeof(tree_node) +
                                   sizeof(queue_link) + LISTS * sizeof(uint32_t));
}
