/* The cheapest routes from batches of origins, one in each lane, by sweeps of a customised order.
 */
#ifndef APSP_GRAPHS_TRAFFIC_TREES_H
#define APSP_GRAPHS_TRAFFIC_TREES_H

#include "graphs/contraction/customise.h"
#include "graphs/traffic/roads.h"

enum { ORIGIN_LANES = 8 };

typedef double origin_lanes[ORIGIN_LANES];

/* Its vertices are the order's positions, and its links ascend by head. */
typedef struct {
    road_network roads;
    uint32_t *first_in; /* where each vertex's links start */
    uint32_t *given;    /* each link's place in the network that this was made of */
    double *costs;      /* of the links, as they were when the order was last customised */

    chordal *order;
    uint32_t *arcs; /* the order's, for each link */
    link_lengths *lengths, *distances;
    struct descending_arc {
        double length;
        uint32_t tail;
    } * descending; /* the downward arcs that are shortest routes, by head */
    uint32_t *first_descending;
} road_hierarchy;

/* Starts zeroed. Call road_hierarchy_free whatever the outcome. Finding the order takes no more
 * than `memory`; what is then held is *bytes. */
apsp_status road_hierarchy_create(road_hierarchy *h, const road_network *given, double memory,
                                  double *bytes, const work_context *context);
void road_hierarchy_free(road_hierarchy *h);

/* For the links' present costs. So that no tree can circle, searches take none to be under `least`.
 */
apsp_status customise_roads(road_hierarchy *h, double least, const work_context *context);

/* Fills in each vertex's distances from a batch of origins. */
void sweep_origins(const road_hierarchy *h, size_t batch, origin_lanes *distances);

/* The last link of a cheapest route to a vertex that is reached, and is not the origin. */
static inline uint32_t tree_link(const road_hierarchy *h, origin_lanes *distances, size_t lane,
                                 uint32_t vertex)
{
    uint32_t best = h->first_in[vertex];
    double least = INFINITY;
    for (uint32_t link = best; link < h->first_in[vertex + 1]; link++) {
        const double through = distances[h->roads.links[link].tail][lane] + h->costs[link];
        best = through < least ? link : best;
        least = through < least ? through : least;
    }
    return best;
}

#endif
