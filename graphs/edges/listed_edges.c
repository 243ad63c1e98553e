#include "graphs/edges/listed_edges.h"

#include "base/memory.h"
#include "graphs/core/arcs.h"
#include "graphs/core/ties.h"
#include "graphs/dense/compress.h"
#include "graphs/dense/from_matrix.h"

const graph_builder *listed_edges(const graph *g, graph_builder *scratch, failure *error)
{
    if (g->listed)
        return g->listed;
    dense_weights one_way;
    const network cells = matrix_cells(g, &one_way);
    arc_buffer buffer;
    for (uint32_t tail = 0; tail < cells.vertex_count; tail++)
        EACH_ARC (arc, &cells, tail, &buffer)
            if (builder_add(scratch, tail, arc.head, (listed_weight){cells.exact, arc.length},
                            !g->reading.directed, error) != APSP_OK)
                return NULL;
    return scratch;
}

/* The arc that one way of an edge stands for; NO_ARC if it is closed, or another is lighter. */
static uint64_t arc_of_way(const network *arcs, const graph_builder *list, size_t edge, bool back)
{
    const uint32_t ends[2] = {list->edges[edge].tail, list->edges[edge].head};
    const edge_ways ways = builder_ways(list, edge);
    const listed_weight length = back ? ways.reverse : ways.forward;
    if (is_no_edge(length))
        return NO_ARC;
    const uint64_t arc = network_find_arc(arcs, ends[back], ends[!back]);
    return arc != NO_ARC && length.whole == arcs->exact &&
                   listed_values_tie(length.value, arcs->weights[arc], arcs->exact)
               ? arc
               : NO_ARC;
}

/* Which ways of the edges share which arc. Starts zeroed. */
typedef struct {
    graph_builder scratch;
    const graph_builder *list;
    uint64_t *arcs; /* of each edge forwards, and then of each backwards; or NO_ARC */
    uint64_t *ties; /* by arc, the number of its ways */
} arc_sharing;

static void sharing_free(arc_sharing *s)
{
    builder_free(&s->scratch);
    free(s->arcs);
    free(s->ties);
}

/* Under turns, each way stands for itself. */
static apsp_status find_sharing(const graph *g, arc_sharing *s, const work_context *context)
{
    network compressed = {0};
    const network *arcs = g->turn_count > 0 ? NULL : g->arcs.dense ? &compressed : &g->arcs;
    if (!(s->list = listed_edges(g, &s->scratch, context->error)))
        return APSP_ERR_MACHINE;
    const size_t count = s->list->edge_count;
    if (arcs == &compressed)
        compress_network(&g->arcs, &compressed, context);
    s->arcs = allocate(count, 2 * sizeof *s->arcs, context->error);
    s->ties = allocate_zeroed(arcs ? arcs->arc_count : 2 * count, sizeof *s->ties, context->error);
    for (size_t i = 0; s->arcs && s->ties && !failed(context->error) && i < count; i++) {
        for (size_t back = 0; back < 2; back++) {
            const uint64_t arc = s->arcs[back * count + i] =
                arcs ? arc_of_way(arcs, s->list, i, back) : 2 * i + back;
            if (arc != NO_ARC)
                s->ties[arc]++;
        }
    }
    network_free(&compressed);
    return status_of(context->error);
}

apsp_status spread_loads(const graph *g, const double *arc_loads, edge_loads *edges,
                         const work_context *context)
{
    arc_sharing s = {0};
    *edges = (edge_loads){0};
    double *block = find_sharing(g, &s, context) == APSP_OK
                        ? allocate(s.list->edge_count, 3 * sizeof *block, context->error)
                        : NULL;
    if (block) {
        const size_t count = s.list->edge_count;
        uint32_t *ends = (uint32_t *)(block + 2 * count);
        *edges = (edge_loads){count, block, block + count, ends, ends + count};
        for (size_t i = 0; i < count; i++) {
            edges->tails[i] = s.list->edges[i].tail;
            edges->heads[i] = s.list->edges[i].head;
        }
        for (size_t way = 0; way < 2 * count; way++)
            block[way] =
                s.arcs[way] == NO_ARC ? 0 : arc_loads[s.arcs[way]] / (double)s.ties[s.arcs[way]];
    }
    sharing_free(&s);
    return status_of(context->error);
}

apsp_status gather_from_edges(const graph *g, const double *by_edge, double *by_arc,
                              const work_context *context)
{
    arc_sharing s = {0};
    const size_t count = find_sharing(g, &s, context) == APSP_OK ? s.list->edge_count : 0;
    for (size_t way = 0; way < 2 * count; way++)
        if (s.arcs[way] != NO_ARC)
            by_arc[s.arcs[way]] += by_edge[way % count] / (double)s.ties[s.arcs[way]];
    sharing_free(&s);
    return status_of(context->error);
}

void fold_into_betweenness(const graph *g, double *vertices, const edge_loads *edges)
{
    const double factor = g->reading.read_undirected ? 0.5 : 1;
    for (uint32_t v = 0; v < g->arcs.vertex_count; v++)
        vertices[v] *= factor;
    for (size_t i = 0; i < edges->count; i++)
        edges->forward[i] = (edges->forward[i] + edges->reverse[i]) * factor;
}
