/* The shortest routes themselves, from a search for each source and with no matrix. */
#ifndef APSP_SOLVER_ENGINES_SEARCH_ROUTES_H
#define APSP_SOLVER_ENGINES_SEARCH_ROUTES_H

#include "solver/verify/verifier.h"

typedef struct {
    uint32_t row, target; /* given; the problem's targets are all of the graph's vertices */
    uint32_t *vertices; /* from source to target; NULL if there is no route. The caller frees it */
    uint32_t count;
    weight length; /* the sum of the weights, in the problem's units */
    weight answer; /* as the matrix would have it, in the answer's units */
} route;

/* Fills in each route, adding up the graph's own arcs along it. Those of the chosen rows are
 * checked against the oracle. */
apsp_status find_routes(const problem *p, route *routes, size_t count, verifier *checker,
                        const work_context *context);

/* As apsp_predecessors. */
apsp_status find_predecessors(const problem *p, int32_t *matrix, const work_context *context);

#endif
