/* Edges as they were listed. builder.h fills and reads them. */
#ifndef APSP_GRAPHS_EDGE_LIST_H
#define APSP_GRAPHS_EDGE_LIST_H

#include <stdlib.h>

#include "graphs/weight.h"

typedef struct {
    uint32_t tail;
    uint32_t head : 31;
    uint32_t both_ways : 1; /* with one weight */
    weight length;          /* private to the builder */
} listed_edge;

/* What the weights, or the second costs, have been so far. */
typedef struct {
    bool fractional; /* one was not whole, so all are held as doubles */
    long double largest_magnitude, magnitude_sum;
} cost_tally;

/* Starts zeroed. Until builder_finish, the caller may renumber the edges' ends. */
typedef struct {
    listed_edge *edges;
    size_t edge_count, edge_capacity;
    size_t two_way_count;
    cost_tally weight_tally;

    weight *reverse; /* beside the edges, up to the last whose way back has a weight of its own */
    size_t reverse_count, reverse_capacity;

    bool has_along; /* builder_add_along sets it; so may the caller, for a graph without edges */
    weight *along;  /* beside the edges */
    size_t along_capacity;
    cost_tally along_tally;
} graph_builder;

static inline void builder_free(graph_builder *builder)
{
    free(builder->edges);
    free(builder->reverse);
    free(builder->along);
    *builder = (graph_builder){0};
}

#endif
