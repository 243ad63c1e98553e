#include "graphs/graph.h"

#include <stdlib.h>

void graph_free(graph *g)
{
    network_free(&g->arcs);
    free(g->along.lengths);
    if (g->dense)
        dense_release(g->dense);
    free(g->dense);
    labels_free(g->labels);
    *g = (graph){0};
}
