#ifndef APSP_GRAPHS_DIRECTION_H
#define APSP_GRAPHS_DIRECTION_H

#include "graphs/network.h"

/* Whether this looks like an undirected graph with each edge listed once: no arc has one back, and
 * from a sample of the vertices at least half of the others cannot be reached. */
apsp_status looks_undirected(const network *net, bool *suspect, failure *error);

#endif
