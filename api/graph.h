#ifndef APSP_API_GRAPH_H
#define APSP_API_GRAPH_H

#include "api/call.h"

struct apsp_graph {
    graph graph;
    char *path; /* of its file, which no output may replace; or NULL */
};

/* Fills in a zeroed graph. Call graph_free whatever the outcome. */
apsp_status graph_of_matrix(call *c, const apsp_matrix *matrix, graph *g);

#endif
