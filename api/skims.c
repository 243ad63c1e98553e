/* Several costs along the same routes, into a caller's buffers. */
#include "api/question.h"

static apsp_status ask_for_skims(question *q, const void *outputs, size_t count)
{
    const uint32_t skims = cost_count(q->graph) - has_along(q->graph);
    q->call->chosen.scope.skims = skims > 0;
    if (count != 1 + skims)
        return FAIL(&q->call->error, APSP_ERR_INPUT,
                    "count is %zu, but must be %u: one for the distances, and one for each of the "
                    "graph's skims",
                    count, 1 + skims);
    return REQUIRE(outputs, &q->call->error);
}

apsp_status apsp_skim_types(const apsp_graph *g, const apsp_options *options, apsp_type *types,
                            size_t count, apsp_error *error)
{
    call c;
    question q;
    if (question_open(&q, &c, g, options) == APSP_OK && ask_for_skims(&q, types, count) == APSP_OK)
        question_auto_types(&q, types, (uint32_t)count);
    return question_close(&q, error);
}

apsp_status apsp_skims(const apsp_graph *g, const apsp_options *options, apsp_type type,
                       void *const *matrices, size_t count, size_t capacity, apsp_error *error)
{
    call c;
    question q;
    if (question_open(&q, &c, g, options) == APSP_OK &&
        check_type(type, true, &c.error) == APSP_OK &&
        ask_for_skims(&q, matrices, count) == APSP_OK)
        question_into_buffers(&q, type, matrices, (uint32_t)count, capacity);
    return question_close(&q, error);
}
