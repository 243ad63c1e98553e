/* A graph made ready for the kernels: weights scaled to integers where that is exact, none of them
 * negative, no route through a zone, and a proven bound on the distances. */
#ifndef APSP_SOLVER_PROBLEM_PROBLEM_H
#define APSP_SOLVER_PROBLEM_PROBLEM_H

#include "base/context.h"
#include "graphs/core/graph.h"
#include "graphs/core/ties.h"
#include "graphs/search/dijkstra.h"
#include "graphs/search/reach.h"
#include "graphs/transforms/potential.h"

/* The numbers that the user gets: distances, or the totals of a second cost. */
typedef struct {
    bool exact;
    int places;            /* an exact one counts units of 10^-places */
    weight bound, depth;   /* they lie from -depth to bound + depth */
    const weight *heights; /* the potentials to undo, or NULL */
    double unit;           /* 0, unless a double may round them: then their last factor */
} answer_scale;

/* A further cost, which breaks ties among routes and is totalled along them. */
typedef struct {
    const second_cost *listed;
    const char *source;
    answer_scale scale;
    tie_rule ties;
    int low_bit, bits; /* where it is packed */
} cost_rule;

typedef struct problem {
    const graph *graph;
    uint64_t graph_hash;          /* 0 unless it has been worth keeping */
    vertex_list sources, targets; /* of the rows and of the columns */
    uint32_t *column_of;          /* each vertex, or NO_VERTEX; NULL if all are targets, in order */
    double trip_bytes;            /* of the table of trips that made this selection, if one did */

    network arcs;    /* the graph's vertices keep their numbers */
    int places;      /* an exact distance counts units of 10^-places */
    weight bound;    /* no distance in `arcs` that matters is longer */
    double lightest; /* the least nonzero magnitude of an inexact weight; else infinity */
    tie_rule ties;   /* among routes; set only where routes or loads are wanted */
    bool symmetric;
    bool uniform; /* every arc has this weight, but for a zone's to itself: */
    weight step;
    reach_sample reach;
    uint32_t *departures; /* as for split_zones; NULL if routes may pass every vertex */
    uint32_t barred_count;

    bool has_cutoff;
    weight
        cutoff; /* on the weights' sum, with the potentials undone; what ties with it is within */
    double stated_cutoff; /* as a result records it, in the user's units */

    /* Without negative weights, zeroed. With them, the distance from s to t is that in `arcs`
     * plus heights[t] - heights[s]. */
    potential shift;
    union tally_number *column_heights; /* the heights by column, if there are any */

    cost_rule *costs;
    uint32_t cost_count;
    const cost_rule *shown; /* whose totals are the answer; NULL for the distances */
    int along_bits;         /* so many low bits of the arcs' weights are costs */

    /* Where the answers do not come straight from the engines: the problem that those solve. It has
     * the costs packed into its weights; or all vertices for targets, so that routes can be traced.
     */
    struct problem *keys;
    const struct problem
        *keyed; /* of those: the first, if shortcuts could carry its routes' totals */
    double key_bytes;
    bool loads;        /* betweenness or flows are what is asked */
    bool wants_routes; /* the routes themselves are asked for, and not just their totals */
    bool needs_search; /* only Dijkstra's order can tell which routes share a load */

    answer_scale answer;
} problem;

/* Asks for other rows and columns: distinct vertices, kept by the caller; zeroed for all. */
apsp_status problem_select(problem *p, vertex_list sources, vertex_list targets, failure *error);

static inline problem *engines_problem(problem *p)
{
    return p->keys ? p->keys : p;
}

/* Samples the reach, once the searches that are asked for would repay that. */
apsp_status problem_survey(problem *p, failure *error);

/* The steps, as the profile counts them, of one run of Dijkstra's algorithm over so many vertices.
 */
double search_steps(const problem *p, double vertices);

/* Refuses a problem that needs a search. */
apsp_status check_any_order(const problem *p, failure *error);

/* The memory of `arcs`; and all that the process holds from here on, the graph included. */
double own_arc_bytes(const problem *p);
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

/* The place in `arcs` of one of a compressed graph's. A zone's arc to itself lies in their midst.
 */
static inline uint64_t problem_arc(const problem *p, uint32_t tail, uint64_t arc)
{
    const network *listed = &p->graph->arcs;
    const uint32_t start = p->departures ? p->departures[tail] : tail;
    return p->arcs.first[start] + (arc - listed->first[tail]) +
           (start != tail && listed->heads[arc] > tail);
}

/* The column of a row's own source, or NO_VERTEX. */
static inline uint32_t own_column(const problem *p, size_t row)
{
    return column_of_vertex(p, listed_vertex(p->sources, row));
}

/* One of the graph's own weights, in the problem's units. */
weight problem_weight(const problem *p, weight listed);

/* A length in the problem's units, as the user counts it: a double, unless whole and larger. */
long double problem_length(const problem *p, weight length);

/* An answer, likewise. */
long double answer_length(const problem *p, weight length);

static inline bool answer_is_whole(const problem *p)
{
    return p->answer.exact && p->answer.places == 0;
}

/* Where a search may stop. The bound lies a little past a cutoff, for the sake of types that round.
 */
static inline weight horizon(const problem *p)
{
    const bool nearer = p->has_cutoff && (p->arcs.exact || p->loads) && !p->along_bits;
    const weight needed = nearer ? weight_add(p->cutoff, p->shift.depth, p->arcs.exact) : p->bound;
    return needed.units < p->bound.units ? needed : p->bound;
}

/* For a run of Dijkstra's algorithm after another. */
static inline search_limits limits_of_search(const problem *p)
{
    const bool by_levels = p->uniform && !p->departures && !p->arcs.dense;
    return (search_limits){true, horizon(p), .step = by_levels ? &p->step : NULL};
}

/* Engines deliver cells: distances in `arcs`, or what has been made of the keys: answers, but for
 * potentials. */
static inline weight cell_bound(const problem *p)
{
    return p->keys ? p->answer.bound : p->bound;
}

/* Whole numbers read as such may use all of an i64; scaled decimals must convert to a double
 * exactly. */
static inline int64_t largest_exact_distance(bool read_as_whole)
{
    return read_as_whole ? INFINITY_I64 - 1 : INT64_C(1) << 53;
}

#endif
