/* A graph and a call's lists of vertices, put to an instance of the solver. */
#ifndef APSP_API_QUESTION_H
#define APSP_API_QUESTION_H

#include "api/graph.h"
#include "api/shelf.h"
#include "solver/report.h"

/* Not to be copied. */
typedef struct {
    call *call;
    const graph *graph;
    size_t rows, columns;
    instance *solver; /* once posed: the question's own, or one from the shelf */
    instance own;
    shelf *shelf; /* the graph's, or NULL */
    bool has_turn, posed;
    uint32_t *zones; /* their numbers, if the question has made a list of them */
} question;

/* Checks the lists. Call question_free whatever the outcome. */
apsp_status question_begin(question *q, call *c, const graph *g);
void question_free(question *q);

/* The same two, as the first and the last step of a public call. */
apsp_status question_open(question *q, call *c, const apsp_graph *g, const apsp_options *options);
apsp_status question_close(question *q, apsp_error *error);

/* For trips and opportunities. If the graph has a table of nodes, the lists default to its zones.
 */
apsp_status question_default_to_places(question *q);

static inline bool question_is_empty(const question *q)
{
    return q->rows == 0 || q->columns == 0;
}

/* For a question that is not empty. The second loads the profile first, and the third poses it too.
 */
apsp_status question_pose(question *q);
apsp_status question_pose_for_answer(question *q, apsp_type type);
apsp_status question_answer(question *q, apsp_type type, sink *into);

/* `type` is a named one. */
apsp_status question_into_buffer(question *q, apsp_type type, void *distances, size_t capacity);

/* These two are for `count` outputs: the main one, and then any skims. */
apsp_status question_auto_types(question *q, apsp_type *types, uint32_t count);
apsp_status question_into_buffers(question *q, apsp_type type, void *const *matrices,
                                  uint32_t count, size_t capacity);

/* Whether the options ask for nothing that solve_small lacks. */
bool allows_small_solver(const call *c);

apsp_status check_capacity(const question *q, const void *buffer, size_t capacity);
apsp_status check_type(apsp_type type, bool may_be_auto, failure *error);

/* The keys that all answers share. */
json_t *question_json(const question *q, double started);

/* So many zeroed bytes, and then the text of `json`, which it takes over. NULL on failure. */
void *block_with_json(size_t bytes, json_t *json, failure *error);

#endif
