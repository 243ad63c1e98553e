/* The arcs that lie on shortest routes from one source. The distances are those that dijkstra_run
 * gave, so that even inexact sums repeat to the bit. */
#ifndef APSP_GRAPHS_TIGHT_H
#define APSP_GRAPHS_TIGHT_H

#include "graphs/network.h"

#define NO_PARENT UINT32_MAX

/* Fills `tight`, which has room for all of the compressed `net`, with those arcs. They take their
 * weights from `other`, which has one for each arc of `net`. */
void keep_tight_arcs(const network *net, const weight *distances, const weight *other,
                     network *tight);

/* Gives each vertex the one before it on a shortest route of fewest arcs; the source, and those out
 * of reach, get NO_PARENT. A cycle of weight 0 is never followed. `queue` is scratch. */
void find_parents(const network *net, const weight *distances, uint32_t source, uint32_t *parents,
                  uint32_t *queue);

#endif
