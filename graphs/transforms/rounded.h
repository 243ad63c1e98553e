/* For weights whose sums pass what exact integers, or even doubles, hold. */
#ifndef APSP_GRAPHS_TRANSFORMS_ROUNDED_H
#define APSP_GRAPHS_TRANSFORMS_ROUNDED_H

#include "base/context.h"
#include "graphs/core/graph.h"

/* The same graph with its weights as doubles, in multiples of *unit: a power of two, and 1 unless
 * a sum could overflow. It borrows all but its arcs: call network_free on those, whatever the
 * outcome. */
apsp_status round_weights(const graph *g, graph *rounded, double *unit,
                          const work_context *context);

#endif
