/* Telling one solve from another, for resuming it and for sharing it among ranks. */
#ifndef APSP_SOLVER_IDENTITY_H
#define APSP_SOLVER_IDENTITY_H

#include "io/journal.h"
#include "solver/plan.h"

uint64_t hash_bytes(const void *bytes, size_t count, uint64_t seed);
uint64_t hash_network(const network *net);
uint64_t hash_graph(const graph *g);

/* The rows, the columns, and the vertices that no route may pass. */
uint64_t hash_scope(const problem *p, uint64_t seed);

/* `description` is all that the result says of itself. Threads, caps and the device do not count,
 * unless the answer is inexact and they have changed the way to it. */
solve_identity identify_solve(const plan *chosen, const void *description,
                              size_t description_bytes);

#endif
