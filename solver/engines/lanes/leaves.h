/* A source with one edge takes its neighbour's routes, so it needs no search of its own: the
 * neighbour's carries one more trip to each target. */
#ifndef APSP_SOLVER_ENGINES_LANES_LEAVES_H
#define APSP_SOLVER_ENGINES_LANES_LEAVES_H

#include "solver/sinks/loads.h"

static inline bool folds_leaves(const task *t)
{
    const problem *p = t->problem;
    return p->loads && !t->machine.gpu && t->needs.trip_count == 0 && p->symmetric &&
           !p->has_cutoff && !p->departures;
}

/* Runs the engine for the other sources. It must heed the sums' `copies`. */
apsp_status load_with_leaves_folded(row_maker engine, delivery *out);

#endif
