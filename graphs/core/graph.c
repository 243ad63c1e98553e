#include "graphs/core/graph.h"

#include "base/memory.h"

double graph_bytes(const graph *g)
{
    return network_bytes(&g->arcs) + g->bytes_beside +
           sizeof(weight) * (double)g->arcs.arc_count * g->cost_count;
}

apsp_status graph_reverse(const graph *g, graph *reversed, failure *error)
{
    *reversed = *g;
    reversed->bytes_beside = graph_bytes(g);
    reversed->listed = NULL;
    reversed->costs = NULL;
    if (g->dense) {
        reversed->arcs.dense = reversed->dense = allocate(1, sizeof *g->dense, error);
        if (reversed->dense)
            *reversed->dense = dense_transposed(g->dense);
        return status_of(error);
    }
    reversed->arcs = (network){0};
    if (g->cost_count > 0 &&
        !(reversed->costs = allocate_zeroed(g->cost_count, sizeof *g->costs, error)))
        return APSP_ERR_MACHINE;
    for (uint32_t i = 0; i < g->cost_count && !failed(error); i++) {
        network costs = g->arcs, turned = {0};
        costs.weights = g->costs[i].lengths;
        network_reverse(&costs, &turned, error);
        reversed->costs[i] = g->costs[i];
        reversed->costs[i].lengths = turned.weights;
        turned.weights = NULL;
        network_free(&turned);
    }
    TRY(status_of(error));
    return network_reverse(&g->arcs, &reversed->arcs, error);
}

void graph_free_arcs(graph *g)
{
    network_free(&g->arcs);
    for (uint32_t i = 0; g->costs && i < g->cost_count; i++)
        free(g->costs[i].lengths);
    free(g->costs);
    free(g->dense);
    *g = (graph){0};
}

void link_table_free(link_table *links)
{
    labels_free(links->labels);
    free(links->id_of);
    *links = (link_table){0};
}

void graph_free(graph *g)
{
    if (g->dense)
        dense_release(g->dense);
    if (g->listed)
        builder_free(g->listed);
    free(g->listed);
    network_free(&g->cells);
    labels_free(g->labels);
    labels_free(g->nodes.labels);
    free(g->nodes.zone_of);
    free(g->nodes.is_centroid);
    link_table_free(&g->links);
    free(g->turns);
    graph_free_arcs(g);
}
