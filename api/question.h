/* A graph and a call's lists of vertices, put to an instance of the solver. */
#ifndef APSP_API_QUESTION_H
#define APSP_API_QUESTION_H

#include "api/call.h"
#include "solver/instance.h"

typedef struct {
    call *call;
    const graph *graph;
    size_t rows, columns;
    instance solver;
} question;

/* Checks the lists. Call instance_free on the solver whatever the outcome. */
apsp_status question_begin(question *q, call *c, const graph *g);

static inline bool question_is_empty(const question *q)
{
    return q->rows == 0 || q->columns == 0;
}

/* For a question that is not empty. The second poses it too. */
apsp_status question_pose(question *q);
apsp_status question_answer(question *q, apsp_type type, sink *into);

/* `type` is a named one. */
apsp_status question_into_buffer(question *q, apsp_type type, void *distances, size_t capacity);

/* Whether the options ask for nothing that solve_small lacks. */
bool allows_small_solver(const call *c);

apsp_status check_capacity(const question *q, const void *buffer, size_t capacity);
apsp_status check_type(apsp_type type, bool may_be_auto, failure *error);

#endif
