/* Where engines hand in loads. Each pair's trips are shared equally among its shortest routes.
 *
 * Unless the problem needs a search, its weights are whole and above its slack for ties, but for a
 * zone's arc to itself. Without a table, a source has one trip to each other target; with one, to
 * those that it lists. Trips are routed only up to horizon(problem). */
#ifndef APSP_SOLVER_SINKS_LOADS_H
#define APSP_SOLVER_SINKS_LOADS_H

#include "solver/sinks/delivery.h"

#define STAGE_LOADING "routing"

typedef struct load_sums {
    const network *table; /* as in a demand, by whole_row; or NULL */

    /* An engine adds to these, from one thread at a time. What ends at a column is to be taken as
     * (trips / routes) * routes, so that a count that has overflowed shows where there are trips.
     */
    double *arcs;   /* the problem's */
    double *ending; /* by column; it follows `arcs` */

    double *routed, *costs; /* by whole_row */
} load_sums;

/* Once for each row, from any thread: its routed trips, and the sum of those times their distances.
 */
static inline void deliver_row_load(delivery *out, uint32_t row, double routed, double cost)
{
    out->loads->routed[whole_row(out, row)] = routed;
    out->loads->costs[whole_row(out, row)] = cost;
    __atomic_fetch_add(&out->rows_delivered, 1, __ATOMIC_RELAXED);
}

/* The memory of the sums and the checks. */
static inline double load_bytes(const task *t)
{
    const problem *p = t->problem;
    return 48.0 * (double)p->arcs.arc_count + 120.0 * p->arcs.vertex_count;
}

#endif
