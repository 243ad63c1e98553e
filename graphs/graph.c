#include "graphs/graph.h"

void graph_free(graph *g)
{
    network_free(&g->arcs);
    dense_free(g->dense);
    labels_free(g->labels);
    *g = (graph){0};
}
