/* How much of a closure's cubic work is left once the blocked kernels skip infinite operands. */
#ifndef APSP_GRAPHS_DENSE_CLOSING_SHARE_H
#define APSP_GRAPHS_DENSE_CLOSING_SHARE_H

#include "graphs/core/network.h"

/* Each is at most 1. Smaller tiles are more often infinite. */
typedef struct {
    double in_small_tiles; /* a CPU's, which fit its registers */
    double in_large_tiles; /* a GPU's, which also take several rounds at once */
} closing_share;

#define NOTHING_SKIPPED ((closing_share){1, 1})

/* Estimates it for the pivots in their present order, from a sample of the rounds. It reads no
 * weights. `symmetric` is a promise that each arc has a twin. */
apsp_status find_closing_share(const network *net, bool symmetric, closing_share *share,
                               failure *error);

/* The most arcs that it scans; 0 if the network is too small or too full to gain from skipping. */
double closing_share_steps(const network *net);

/* The memory that it takes meanwhile. */
double closing_share_bytes(const network *net);

#endif
