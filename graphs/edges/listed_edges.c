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

/* Without `arcs`, the loads are by way already. */
static apsp_status share_among_ties(const network *arcs, const graph_builder *list,
                                    const double *arc_loads, edge_loads *edges, failure *error)
{
    const size_t count = list->edge_count;
    double *block = edges->forward = allocate(count, 3 * sizeof *block, error);
    uint64_t *ties = allocate_zeroed(arcs ? arcs->arc_count : 2 * count, sizeof *ties, error);
    weight *cells = (weight *)block; /* each has its way's arc, until it has the load */
    if (block && ties) {
        uint32_t *ends = (uint32_t *)(block + 2 * count);
        *edges = (edge_loads){count, block, block + count, ends, ends + count};
        for (size_t i = 0; i < count; i++) {
            edges->tails[i] = list->edges[i].tail;
            edges->heads[i] = list->edges[i].head;
            for (size_t back = 0; back < 2; back++) {
                const uint64_t arc = arcs ? arc_of_way(arcs, list, i, back) : 2 * i + back;
                cells[back * count + i].units = (int64_t)arc;
                if (arc != NO_ARC)
                    ties[arc]++;
            }
        }
        for (size_t way = 0; way < 2 * count; way++) {
            const uint64_t arc = (uint64_t)cells[way].units;
            cells[way].real = arc == NO_ARC ? 0 : arc_loads[arc] / (double)ties[arc];
        }
    }
    free(ties);
    return status_of(error);
}

apsp_status spread_loads(const graph *g, const double *arc_loads, edge_loads *edges,
                         const work_context *context)
{
    graph_builder scratch = {0};
    network compressed = {0};
    *edges = (edge_loads){0};
    const graph_builder *list = listed_edges(g, &scratch, context->error);
    if (list && g->turn_count > 0)
        share_among_ties(NULL, list, arc_loads, edges, context->error);
    else if (list &&
             (!g->arcs.dense || compress_network(&g->arcs, &compressed, context) == APSP_OK))
        share_among_ties(g->arcs.dense ? &compressed : &g->arcs, list, arc_loads, edges,
                         context->error);
    network_free(&compressed);
    builder_free(&scratch);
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
