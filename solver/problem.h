/* A graph made ready for the kernels: weights scaled to integers where that is exact, none of them
 * negative, no route through a zone, and a proven bound on the distances. */
#ifndef APSP_SOLVER_PROBLEM_H
#define APSP_SOLVER_PROBLEM_H

#include "base/context.h"
#include "graphs/graph.h"
#include "graphs/potential.h"
#include "io/result_writer.h"

typedef struct {
    const graph *graph;
    vertex_list sources, targets; /* of the rows and of the columns */
    uint32_t *column_of;          /* each vertex, or NO_VERTEX; NULL if all are targets, in order */

    network arcs;    /* the graph's vertices keep their numbers */
    int places;      /* an exact distance counts units of 10^-places */
    weight bound;    /* no finite distance in `arcs` is longer */
    double lightest; /* the least nonzero magnitude of an inexact weight; else infinity */
    bool symmetric;
    uint32_t first_through;

    /* Without negative weights, zeroed. With them, the distance from s to t is that in `arcs`
     * plus heights[t] - heights[s]. */
    potential shift;
} problem;

typedef struct {
    vertex_list sources, targets; /* distinct vertices, kept by the caller; zeroed for all */
    bool through_zones;
    uint64_t memory; /* the cap, or 0 */
} problem_scope;

/* Call problem_free whatever the outcome. After APSP_ERR_NEGATIVE_CYCLE, `shift` has the cycle. */
apsp_status problem_create(problem *p, const graph *g, const problem_scope *scope,
                           const work_context *context);
void problem_free(problem *p);

/* The memory that the process holds from here on: itself, the graph and the problem. */
double problem_bytes(const problem *p);

/* The vertex of `arcs` from which a row's routes start. */
static inline uint32_t departure_of_row(const problem *p, size_t row)
{
    const uint32_t vertex = listed_vertex(p->sources, row);
    return vertex < p->first_through ? p->graph->arcs.vertex_count + vertex : vertex;
}

static inline uint32_t column_of_vertex(const problem *p, uint32_t vertex)
{
    return vertex >= p->graph->arcs.vertex_count ? NO_VERTEX
           : p->column_of                        ? p->column_of[vertex]
                                                 : vertex;
}

/* The column of a row's own source, or NO_VERTEX. */
static inline uint32_t own_column(const problem *p, size_t row)
{
    return column_of_vertex(p, listed_vertex(p->sources, row));
}

/* One of the graph's own weights, in the problem's units. */
weight problem_weight(const problem *p, weight listed);

/* A length in the problem's units, as the user counts it. */
double problem_length(const problem *p, weight length);

#endif
