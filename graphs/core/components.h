#ifndef APSP_GRAPHS_CORE_COMPONENTS_H
#define APSP_GRAPHS_CORE_COMPONENTS_H

#include "graphs/core/network.h"

/* Strong components, numbered so that an arc between two always leads to the lower number. */
typedef struct {
    uint32_t count;
    uint32_t *of_vertex;
    uint32_t *members; /* every vertex, by ascending component */
} components;

apsp_status find_components(const network *net, components *found, failure *error);

/* The same for a symmetric network, more quickly, and with no list of members. */
apsp_status find_connected(const network *net, components *found, failure *error);

void components_free(components *found);

#endif
