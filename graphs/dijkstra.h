/* Dijkstra's algorithm, for networks without negative weights. */
#ifndef APSP_GRAPHS_DIJKSTRA_H
#define APSP_GRAPHS_DIJKSTRA_H

#include "graphs/network.h"

typedef struct {
    weight *distances; /* the answer, for each vertex */

    /* A 4-ary heap, with its keys apart so that a node's children share a cache line. Between
     * runs, `vertices` and `places` are free for scratch, with an entry for each vertex. */
    int64_t *keys;
    uint32_t *vertices;
    uint32_t *places; /* where each reached vertex is in the heap */
    uint32_t size;
} dijkstra;

enum { DIJKSTRA_BYTES_PER_VERTEX = 24 };

apsp_status dijkstra_create(dijkstra *search, uint32_t vertex_count, failure *error);
void dijkstra_free(dijkstra *search);

/* Finds each vertex's distance from the nearest source. With `regions`, a path must stay within
 * one region. */
void dijkstra_run(dijkstra *search, const network *net, const uint32_t *sources,
                  uint32_t source_count, const uint32_t *regions);

#endif
