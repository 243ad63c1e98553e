/* Paired alternative segments (Bar-Gera, 2010): two routes between the same two vertices, and the
 * origins whose flow is moved from the dearer to the cheaper. */
#ifndef APSP_GRAPHS_TRAFFIC_SEGMENTS_H
#define APSP_GRAPHS_TRAFFIC_SEGMENTS_H

#include "graphs/traffic/trees.h"

typedef struct segment_pair segment_pair;

/* Starts zeroed but for the first three members. */
typedef struct {
    road_hierarchy *network;
    origin_lanes *flows; /* each origin's, by batch and then by link */
    double dust;         /* less flow than this is left where it is */

    segment_pair **pairs;
    size_t pair_count, pair_capacity;
    double bytes;          /* of the pairs */
    segment_pair **ending; /* by link: the first pair that has a segment that ends with it */
    uint32_t *walks[2];    /* the links of two walks back from a vertex */
    uint64_t *met, turn;   /* by vertex, the latest walk that has left it */
    uint64_t round;        /* counts the times that the order has been customised */
} segment_set;

/* Call segments_free whatever the outcome. */
apsp_status segments_create(segment_set *s, failure *error);
void segments_free(segment_set *s);

static inline double *origin_flow(const segment_set *s, uint32_t origin, uint32_t link)
{
    return &s->flows[(size_t)(origin / ORIGIN_LANES) * s->network->roads.link_count + link]
                    [origin % ORIGIN_LANES];
}

/* For a link that carries an origin's flow, although it costs `excess` more than the tree's way to
 * its head: moves flow over a pair that ends there, which is made if need be. */
apsp_status relieve_link(segment_set *s, origin_lanes *distances, uint32_t origin, uint32_t link,
                         double excess, failure *error);

/* Evens out the costs of every pair, so many times over, and drops those that have no flow to move.
 */
apsp_status balance_pairs(segment_set *s, int passes, const work_context *context);

#endif
