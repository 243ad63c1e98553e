/* Groups of sources that lie near one another, whose searches go much the same way. */
#ifndef APSP_GRAPHS_SEARCH_CLUSTERS_H
#define APSP_GRAPHS_SEARCH_CLUSTERS_H

#include "graphs/core/network.h"

typedef struct {
    const uint32_t *vertices; /* distinct */
    const uint32_t *starts;   /* of their searches: the same, or a zone's other half */
    uint32_t count;
} source_list;

/* Lists the sources' indices so that each `size` in turn are such a group. */
apsp_status cluster_sources(const network *net, source_list sources, uint32_t size, uint32_t *order,
                            failure *error);

enum { CLUSTERING_BYTES_PER_VERTEX = 16 };

#endif
