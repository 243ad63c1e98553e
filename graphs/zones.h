#ifndef APSP_GRAPHS_ZONES_H
#define APSP_GRAPHS_ZONES_H

#include "graphs/network.h"

/* Bars routes through the vertices below `first_through` by splitting each in two: v keeps the arcs
 * that arrive, and a new vertex n + v takes those that leave. An arc of weight 0 from n + v to v
 * keeps a round trip off the diagonal. The network has no self-loop. */
apsp_status split_zones(const network *net, uint32_t first_through, network *split, failure *error);

#endif
