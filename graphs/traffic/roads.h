/* A road network whose links slow down with their flow, and the trips that are to cross it. */
#ifndef APSP_GRAPHS_TRAFFIC_ROADS_H
#define APSP_GRAPHS_TRAFFIC_ROADS_H

#include "graphs/core/graph.h"

/* One way of an edge. It costs fixed + delay * (flow * per_capacity) ^ power, none of which is
 * negative. */
typedef struct {
    double flow, cost, slope;
    double fixed, delay, per_capacity, power;
    uint32_t tail, head;
} road_link;

typedef struct {
    uint32_t vertex_count, link_count;
    road_link *links; /* none joins a vertex to itself */

    /* A row for each origin, with its trips as real weights, and vertices as heads. */
    network trips;
    uint32_t *origins;
} road_network;

/* Sets the cost and its slope from the flow. A power below 1 has no slope at 0, so there it is
 * taken a little further on. */
static inline void price_link(road_link *link)
{
    const double load = fmax(link->flow, 0) * link->per_capacity;
    if (link->power < 1) {
        link->cost = link->fixed + link->delay * pow(load, link->power);
        link->slope = link->delay * link->power * link->per_capacity *
                      pow(fmax(load, 1e-12), link->power - 1);
        return;
    }
    const double rate =
        link->delay * (link->power == 4 ? load * load * load : pow(load, link->power - 1));
    link->cost = link->fixed + rate * load;
    link->slope = rate * link->power * link->per_capacity;
}

/* The integral of the cost, from no flow to the link's. */
static inline double link_objective(const road_link *link)
{
    return link->flow * (link->fixed + (link->cost - link->fixed) / (link->power + 1));
}

/* A graph of the links, with their costs as weights. Call graph_free whatever the outcome. */
apsp_status graph_of_links(const road_network *roads, graph *g, failure *error);

#endif
