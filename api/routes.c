/* The public way to the routes between pairs of vertices. */
#include <inttypes.h>

#include "api/question.h"
#include "base/memory.h"

typedef struct {
    const problem *problem;
    apsp_route_callback *callback;
    void *state;
} receiver;

static apsp_status hand_over(void *state, size_t index, const route *found, failure *error)
{
    const receiver *to = state;
    const apsp_route shown = {found->count ? answer_length(to->problem, found->answer) : INFINITY,
                              found->count ? problem_length(to->problem, found->length) : INFINITY,
                              found->count, found->vertices, found->edges};
    return to->callback(to->state, index, &shown) == 0
               ? APSP_OK
               : FAIL(error, APSP_ERR_CANCELLED, "cancelled");
}

static apsp_status take_ends(const question *q, list_role end, apsp_array vertices,
                             uint32_t (*pairs)[2], size_t count)
{
    const uint32_t n = q->graph->arcs.vertex_count;
    TRY(check_indices(vertices, count, LIST_NAMES[end], &q->call->error));
    for (size_t i = 0; i < count; i++) {
        const int64_t v = integer_at(vertices, i);
        if ((uint64_t)v >= n)
            return FAIL(&q->call->error, APSP_ERR_INPUT,
                        "%s[%zu] is %" PRId64 ", but the graph has %u vertices", LIST_NAMES[end], i,
                        v, n);
        pairs[i][end] = (uint32_t)v;
    }
    return APSP_OK;
}

apsp_status apsp_routes(const apsp_graph *g, const apsp_options *options, apsp_array sources,
                        apsp_array targets, size_t count, apsp_route_callback *callback,
                        void *state, apsp_error *error)
{
    call c;
    question q;
    uint32_t(*pairs)[2] = NULL;
    if (question_open(&q, &c, g, options) == APSP_OK && REQUIRE(callback, &c.error) == APSP_OK &&
        count > 0)
        pairs = allocate(count, sizeof *pairs, &c.error);
    c.chosen.scope.routes = true;
    if (pairs && take_ends(&q, LIST_SOURCES, sources, pairs, count) == APSP_OK &&
        take_ends(&q, LIST_TARGETS, targets, pairs, count) == APSP_OK &&
        question_pose(&q) == APSP_OK)
        instance_routes(q.solver,
                        (route_request){(const uint32_t(*)[2])pairs, count,
                                        .names_edges = g->names_edges, .take = hand_over,
                                        .state = &(receiver){&q.solver->problem, callback, state}},
                        &c.context);
    free(pairs);
    return question_close(&q, error);
}
