/* A graph with a vertex for each zone of its table of nodes, so that zones can be sources and
 * targets like any vertex. */
#ifndef APSP_GRAPHS_TRANSFORMS_ZONED_H
#define APSP_GRAPHS_TRANSFORMS_ZONED_H

#include "graphs/core/graph.h"

/* Starts zeroed. The given vertices keep their numbers, and the zones follow. A zone is joined both
 * ways, at no cost, to its members: its centroids, or all its nodes if it has none. A barred member
 * is also given a way in and a way out that only its zone can use. */
typedef struct {
    graph graph;
    uint64_t *given_arcs; /* the given graph's arc that each one copies; NO_ARC for a zone's */
    uint32_t *numbers;    /* 0, 1, 2..., to list the given vertices or the zones */
    vertex_list barred;   /* where a route may start or end, but not pass; the zones are last */
} zoned_graph;

/* Lists the barred vertices of a graph that has a table of nodes: those that are `listed`, the
 * members of zones that are, and unless routes may pass `through_zones`, the centroids. */
apsp_status zoned_list_barred(zoned_graph *z, const graph *g, vertex_list listed,
                              bool through_zones, failure *error);

/* After zoned_list_barred, makes the graph, and bars its zones too. No weight may be negative. */
apsp_status zoned_create(zoned_graph *made, const graph *g, failure *error);

void zoned_free(zoned_graph *z);

#endif
