/* From a graph to a problem. */
#ifndef APSP_SOLVER_PROBLEM_POSE_H
#define APSP_SOLVER_PROBLEM_POSE_H

#include "solver/problem/problem.h"

typedef struct {
    vertex_list sources, targets; /* kept by the caller; zeroed for all */
    vertex_list barred;           /* besides the graph's own zones; zeroed for none */
    bool through_zones;
    bool reversed; /* an instance turns every arc around first */
    bool skims;    /* the graph's count; else they are ignored */
    bool routes;   /* they are wanted themselves, or their predecessors */
    bool loads;    /* betweenness or flows are; an instance keys the weights for that */
    bool has_cutoff;
    long double cutoff; /* finite, and not negative */
    uint64_t memory;    /* the cap, or 0 */
} problem_scope;

/* Call problem_free whatever the outcome. After APSP_ERR_NEGATIVE_CYCLE, `shift` has the cycle. */
apsp_status problem_create(problem *p, const graph *g, const problem_scope *scope,
                           const work_context *context);
void problem_free(problem *p);

#endif
