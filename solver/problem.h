/* A graph made ready for the kernels: weights scaled to integers where that is exact, none of them
 * negative, no route through a zone, and a proven bound on the distances. */
#ifndef APSP_SOLVER_PROBLEM_H
#define APSP_SOLVER_PROBLEM_H

#include "base/context.h"
#include "graphs/graph.h"
#include "graphs/potential.h"
#include "io/result_writer.h"
#include "kernels/tally.h"

/* The numbers that the user gets: distances, or the totals of a second cost. */
typedef struct {
    bool exact;
    int places;            /* an exact one counts units of 10^-places */
    weight bound, depth;   /* they lie from -depth to bound + depth */
    const weight *heights; /* the potentials to undo, or NULL */
} answer_scale;

typedef struct {
    const graph *graph;
    vertex_list sources, targets; /* of the rows and of the columns */
    uint32_t *column_of;          /* each vertex, or NO_VERTEX; NULL if all are targets, in order */

    network arcs;    /* the graph's vertices keep their numbers */
    int places;      /* an exact distance counts units of 10^-places */
    weight bound;    /* no distance in `arcs` that matters is longer */
    double lightest; /* the least nonzero magnitude of an inexact weight; else infinity */
    bool symmetric;
    uint32_t *departures; /* as for split_zones; NULL if routes may pass every vertex */
    uint32_t barred_count;

    /* Without negative weights, zeroed. With them, the distance from s to t is that in `arcs`
     * plus heights[t] - heights[s]. */
    potential shift;
    tally_number *column_heights; /* the heights by column, if there are any */

    bool has_cutoff;
    weight cutoff; /* on the weights' sum, with the potentials undone */

    /* A second cost is in the low bits of the arcs' weights, or else kept beside them. */
    int along_bits;
    weight *second_costs;

    answer_scale answer;
} problem;

typedef struct {
    vertex_list sources, targets; /* distinct vertices, kept by the caller; zeroed for all */
    vertex_list barred;           /* besides the graph's own zones; zeroed for none */
    bool through_zones;
    bool has_cutoff;
    long double cutoff; /* finite, and not negative */
    uint64_t memory;    /* the cap, or 0 */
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
    return p->departures ? p->departures[vertex] : vertex;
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

/* An answer, likewise. */
double answer_length(const problem *p, weight length);

/* Methods deliver cells: distances in `arcs`, or the totals of a second cost that is not packed. */
static inline weight cell_bound(const problem *p)
{
    return p->second_costs ? p->answer.bound : p->bound;
}

/* How a distance in `arcs` becomes an answer, and how a cell does. */
tally_rules decoding_rules(const problem *p);
tally_rules cell_rules(const problem *p);
tally_source tally_source_of(const problem *p, uint32_t row);

/* Whole numbers read as such may use all of an i64; scaled decimals must convert to a double
 * exactly. */
static inline int64_t largest_exact_distance(bool read_as_whole)
{
    return read_as_whole ? INFINITY_I64 - 1 : INT64_C(1) << 53;
}

#endif
