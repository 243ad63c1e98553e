/* The public ways to solve one graph. */
#include "api/question.h"
#include "io/other_formats.h"
#include "solver/sinks/file.h"
#include "solver/sinks/memory.h"

apsp_status apsp_auto_type(const apsp_graph *g, const apsp_options *options, apsp_type *type,
                           apsp_error *error)
{
    call c;
    question q;
    if (question_open(&q, &c, g, options) == APSP_OK && REQUIRE(type, &c.error) == APSP_OK)
        question_auto_types(&q, type, 1);
    return question_close(&q, error);
}

apsp_status apsp_solve(const apsp_graph *g, const apsp_options *options, apsp_type type,
                       void *distances, size_t capacity, apsp_error *error)
{
    call c;
    question q;
    if (question_open(&q, &c, g, options) == APSP_OK &&
        check_type(type, false, &c.error) == APSP_OK)
        question_into_buffer(&q, type, distances, capacity);
    return question_close(&q, error);
}

static apsp_status write_file(question *q, apsp_type type, const char *input, const char *path)
{
    failure *error = &q->call->error;
    TRY(check_type(type, true, error));
    TRY(REQUIRE(path, error));
    if (question_is_empty(q))
        return FAIL(error, APSP_ERR_INPUT, "a result file needs at least one row and one column");
    staged_file file;
    TRY(staged_spare(path, input, error));
    TRY(staged_spare(path, q->call->options->values[SETTING_PROFILE], error));
    TRY(check_output_name(path, OUTPUT_RESULT, error));
    TRY(staged_open(&file, path, error));
    file_sink result = sink_into_file(&file, &q->call->chosen.solving);
    question_answer(q, type, &result.sink);
    return staged_close(&file, error);
}

apsp_status apsp_solve_to_file(const apsp_graph *g, const apsp_options *options, apsp_type type,
                               const char *path, apsp_error *error)
{
    call c;
    question q;
    if (question_open(&q, &c, g, options) == APSP_OK)
        write_file(&q, type, g->path, path);
    return question_close(&q, error);
}

static apsp_status solve_to_callback(const apsp_graph *g, const apsp_options *options,
                                     apsp_type type, callback_sink *receiver, apsp_error *error)
{
    call c;
    question q;
    const bool callback = receiver->take_block || receiver->take_pairs;
    if (question_open(&q, &c, g, options) == APSP_OK &&
        check_type(type, false, &c.error) == APSP_OK && REQUIRE(callback, &c.error) == APSP_OK &&
        !question_is_empty(&q))
        question_answer(&q, type, &receiver->sink);
    return question_close(&q, error);
}

apsp_status apsp_solve_to_blocks(const apsp_graph *g, const apsp_options *options, apsp_type type,
                                 apsp_block_callback *callback, void *state, apsp_error *error)
{
    callback_sink blocks = sink_into_callback(callback, state);
    return solve_to_callback(g, options, type, &blocks, error);
}

apsp_status apsp_solve_to_pairs(const apsp_graph *g, const apsp_options *options, apsp_type type,
                                apsp_pair_callback *callback, void *state, apsp_error *error)
{
    callback_sink pairs = sink_into_pair_callback(callback, state);
    return solve_to_callback(g, options, type, &pairs, error);
}

apsp_status apsp_predecessors(const apsp_graph *g, const apsp_options *options,
                              int32_t *predecessors, size_t capacity, apsp_error *error)
{
    call c;
    question q;
    const bool begun = question_open(&q, &c, g, options) == APSP_OK;
    c.chosen.solving.rounds_large_sums = c.chosen.scope.routes = true;
    if (begun && check_capacity(&q, predecessors, capacity) == APSP_OK && !question_is_empty(&q) &&
        call_read_profile(&c, q.graph->arcs.vertex_count <= MOST_TINY_VERTICES) == APSP_OK &&
        question_pose(&q) == APSP_OK)
        instance_predecessors(q.solver, predecessors, &c.context);
    return question_close(&q, error);
}
