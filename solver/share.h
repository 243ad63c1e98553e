/* The rows that are this process's to compute: not those of other ranks, nor those that an earlier
 * run finished. To a method they are simply a shorter list of sources. */
#ifndef APSP_SOLVER_SHARE_H
#define APSP_SOLVER_SHARE_H

#include "solver/plan.h"

/* Views the plan that it was made from, and must not be copied. */
typedef struct {
    problem problem;
    plan plan;
    uint32_t *rows; /* the whole problem's row for each of these; NULL if they are the same */
    uint32_t *vertices;
    uint32_t rows_before; /* the finished ones, and the earlier ranks' */
    bool needed;          /* a rank with no rows may still have its part of a matrix to close */
} share;

/* `finished` is nonzero for each finished row, or NULL. Collective. Call share_free whatever the
 * outcome. */
apsp_status share_create(share *part, const plan *chosen, const uint64_t *finished, failure *error);
void share_free(share *part);

/* Has every rank take the leader's method and work type, planning again if need be; and refuses
 * ranks that have read different graphs or lists of vertices. Collective. */
apsp_status agree_on_plan(plan *chosen, const work_context *context);

#endif
