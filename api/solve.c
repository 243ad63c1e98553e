/* The public ways to solve one graph. */
#include <pthread.h>

#include "api/buffer.h"
#include "api/graph.h"
#include "api/question.h"
#include "solver/routes.h"
#include "solver/solve.h"
#include "solver/types.h"

static apsp_status begin(call *c, question *q, const apsp_graph *g, const apsp_options *options)
{
    *q = (question){0};
    call_begin(c, options);
    TRY(REQUIRE(g, &c->error));
    return question_begin(q, c, &g->graph);
}

static apsp_status end(call *c, question *q, apsp_error *error)
{
    question_free(q);
    return call_end(c, error);
}

static apsp_status find_auto_type(question *q, apsp_type *type)
{
    number_type dtype = TYPE_F32;
    TRY(REQUIRE(type, &q->call->error));
    if (q->graph->arcs.vertex_count > 0) {
        TRY(question_pose(q, false));
        TRY(choose_dtype(&q->problem, TYPE_AUTO, &dtype, &q->call->error));
    }
    *type = (apsp_type)dtype;
    return APSP_OK;
}

apsp_status apsp_auto_type(const apsp_graph *g, const apsp_options *options, apsp_type *type,
                           apsp_error *error)
{
    call c;
    question q;
    if (begin(&c, &q, g, options) == APSP_OK)
        find_auto_type(&q, type);
    return end(&c, &q, error);
}

apsp_status apsp_solve(const apsp_graph *g, const apsp_options *options, apsp_type type,
                       void *distances, size_t capacity, apsp_error *error)
{
    call c;
    call_begin(&c, options);
    if (REQUIRE(g, &c.error) == APSP_OK && check_type(type, false, &c.error) == APSP_OK)
        solve_to_buffer(&c, &g->graph, type, distances, capacity);
    return call_end(&c, error);
}

static apsp_status write_file(question *q, apsp_type type, const char *path)
{
    failure *error = &q->call->error;
    TRY(check_type(type, true, error));
    TRY(REQUIRE(path, error));
    if (question_is_empty(q))
        return FAIL(error, APSP_ERR_INPUT, "a result file needs at least one row and one column");
    staged_file file;
    solve_report report;
    TRY(staged_open(&file, path, error));
    q->call->chosen.solving.has_output_file = true;
    if (question_pose(q, false) == APSP_OK && question_plan(q, type) == APSP_OK)
        solve_to_file(&q->plan, &file, &q->call->context, &report);
    return staged_close(&file, error);
}

apsp_status apsp_solve_to_file(const apsp_graph *g, const apsp_options *options, apsp_type type,
                               const char *path, apsp_error *error)
{
    call c;
    question q;
    if (begin(&c, &q, g, options) == APSP_OK)
        write_file(&q, type, path);
    return end(&c, &q, error);
}

typedef struct {
    apsp_block_callback *callback;
    void *state;
    pthread_mutex_t turn;
} block_receiver;

/* The failure is read and recorded within the turn, so that no block follows a cancellation. */
static apsp_status hand_over_row(void *state, uint32_t row, const void *stored, failure *error)
{
    block_receiver *receiver = state;
    pthread_mutex_lock(&receiver->turn);
    if (!failed(error) && receiver->callback(receiver->state, row, 1, stored) != 0)
        record_failure(error, APSP_ERR_CANCELLED, "cancelled");
    pthread_mutex_unlock(&receiver->turn);
    return status_of(error);
}

static apsp_status hand_over_blocks(question *q, apsp_type type, apsp_block_callback *callback,
                                    void *state)
{
    TRY(check_type(type, false, &q->call->error));
    TRY(REQUIRE(callback, &q->call->error));
    if (question_is_empty(q))
        return APSP_OK;
    TRY(question_pose(q, false));
    TRY(question_plan(q, type));
    block_receiver receiver = {callback, state, PTHREAD_MUTEX_INITIALIZER};
    solve_report report;
    return solve_to_sink(&q->plan, (row_sink){.put_row = hand_over_row, .state = &receiver},
                         &q->call->context, &report);
}

apsp_status apsp_solve_to_blocks(const apsp_graph *g, const apsp_options *options, apsp_type type,
                                 apsp_block_callback *callback, void *state, apsp_error *error)
{
    call c;
    question q;
    if (begin(&c, &q, g, options) == APSP_OK)
        hand_over_blocks(&q, type, callback, state);
    return end(&c, &q, error);
}

apsp_status apsp_predecessors(const apsp_graph *g, const apsp_options *options,
                              int32_t *predecessors, size_t capacity, apsp_error *error)
{
    call c;
    question q;
    if (begin(&c, &q, g, options) == APSP_OK &&
        check_capacity(&q, predecessors, capacity) == APSP_OK && !question_is_empty(&q) &&
        question_pose(&q, true) == APSP_OK)
        find_predecessors(&q.problem, predecessors, APSP_NO_PREDECESSOR, &c.context);
    return end(&c, &q, error);
}
