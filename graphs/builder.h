/* Turns a list of edges, in any order and with repeats, into a graph. */
#ifndef APSP_GRAPHS_BUILDER_H
#define APSP_GRAPHS_BUILDER_H

#include "graphs/graph.h"

/* A weight as it was written. */
typedef struct {
    bool whole;   /* in value.units, above INT64_MIN; else in value.real */
    weight value; /* a real may be +infinity, which is no edge; never NaN or -infinity */
} listed_weight;

static inline listed_weight whole_weight(int64_t units)
{
    return (listed_weight){.whole = true, .value.units = units};
}

static inline listed_weight real_weight(double real)
{
    return (listed_weight){.whole = false, .value.real = real};
}

/* An edge's weight from its tail to its head, and back. Either may be infinite. */
typedef struct {
    listed_weight forward, reverse;
} edge_ways;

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

/* `tail` and `head` are below 2^31. */
apsp_status builder_add(graph_builder *builder, uint32_t tail, uint32_t head, listed_weight length,
                        bool both_ways, failure *error);

/* Adds one edge, which is two-way if its ways weigh the same. */
apsp_status builder_add_ways(graph_builder *builder, uint32_t tail, uint32_t head, edge_ways ways,
                             failure *error);

/* The weights of the edge at a position in the list. */
edge_ways builder_ways(const graph_builder *builder, size_t edge);

/* Gives the edge just added its second cost, for every edge or for none. It is finite and not
 * negative, or else both of the edge's ways are infinite. It holds for both ways. */
apsp_status builder_add_along(graph_builder *builder, listed_weight length, failure *error);

/* Fills *g, but for the format and the costs' sources, and takes over `labels` even on failure.
 * Every edge's ends are below labels_count(labels). Parallel edges count as their least, by weight
 * and then by second cost. */
apsp_status builder_finish(const graph_builder *builder, label_set *labels, graph *g,
                           failure *error);

/* The memory that the edges and the finished graph's arcs take together. */
double builder_bytes(double edge_count, double two_way_count, bool has_along);

/* The same for the edges added so far, with their reverse weights. */
double builder_bytes_so_far(const graph_builder *builder);

void builder_free(graph_builder *builder);

#endif
