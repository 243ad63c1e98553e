/* The flows at which no trip gains by changing its route. They do not depend on the threads. */
#ifndef APSP_GRAPHS_TRAFFIC_EQUILIBRIUM_H
#define APSP_GRAPHS_TRAFFIC_EQUILIBRIUM_H

#include "graphs/traffic/roads.h"

typedef struct {
    double gap; /* (cost - least cost at the same times) / cost */
    uint32_t most_iterations;
    double memory;
} equilibrium_goal;

/* Takes links that are priced for no flow, and leaves them with theirs. It stops at the goal, or
 * once the gap has stopped shrinking. Trips that have no route are left out. */
apsp_status find_equilibrium(road_network *roads, equilibrium_goal goal, uint32_t *iterations,
                             const work_context *context);

#endif
