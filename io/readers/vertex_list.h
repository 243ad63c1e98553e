#ifndef APSP_IO_READERS_VERTEX_LIST_H
#define APSP_IO_READERS_VERTEX_LIST_H

#include "graphs/graph.h"

/* The distinct vertices that a file lists, a label a line; or for the name "zones", the graph's
 * zones. The caller frees *vertices whatever the outcome. */
apsp_status read_vertex_list(const char *name, const graph *g, uint32_t **vertices, uint32_t *count,
                             failure *error);

#endif
