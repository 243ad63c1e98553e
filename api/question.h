/* A graph and a call's lists of vertices, made into a problem and a plan. */
#ifndef APSP_API_QUESTION_H
#define APSP_API_QUESTION_H

#include "api/call.h"
#include "solver/plan.h"

typedef struct {
    call *call;
    const graph *graph;
    problem_scope scope;
    size_t rows, columns;

    graph rounded; /* stands in for the graph, if it has arcs */
    double unit;   /* what the problem's answers are multiples of */
    problem problem;
    plan plan;
} question;

/* Checks the lists, and holds nothing yet. */
apsp_status question_begin(question *q, call *c, const graph *g);

static inline bool question_is_empty(const question *q)
{
    return q->rows == 0 || q->columns == 0;
}

apsp_status check_capacity(const question *q, const void *buffer, size_t capacity);

/* For a question that is not empty. With `may_round`, weights too large for exact sums are taken
 * as reals. Call question_free whatever the outcome. */
apsp_status question_pose(question *q, bool may_round);
apsp_status question_plan(question *q, apsp_type type);
void question_free(question *q);

apsp_status check_type(apsp_type type, bool may_be_auto, failure *error);

#endif
