/* The routes between pairs of vertices. The command prints them in cli/route.c. */
#include "questions/routes.h"

#include <inttypes.h>

#include "base/memory.h"
#include "questions/question.h"

static apsp_status configure(job *j)
{
    j->call->chosen.scope.routes = true;
    j->call->chosen.reading.keeps_edges = j->call->options->values[OPTION_JSON];
    return APSP_OK;
}

const question ROUTES = {
    .about = {"apsp route", "-i GRAPH (A B | --pairs FILE)",
              "print a shortest route and its distance",
              "  apsp route -i road.gz 1 6784\n"
              "  apsp route -i links.csv --weight minutes --along miles --pairs trips.csv --json\n",
              OF_QUESTIONS, .own = {OPTION_ALONG, OPTION_PAIRS}, .most_operands = 2},
    .configure = configure,
};

apsp_status find_job_routes(job *j, route_request request)
{
    TRY(job_pose(j));
    request.names_edges = j->handle->names_edges;
    return instance_routes(j->solver, request, &j->call->context);
}

typedef struct {
    const job *job;
    apsp_route_callback *callback;
    void *state;
} receiver;

static apsp_status hand_over(void *state, size_t index, const route *found, failure *error)
{
    const receiver *to = state;
    const problem *p = &to->job->solver->problem;
    const apsp_route shown = {found->count ? answer_length(p, found->answer) : INFINITY,
                              found->count ? problem_length(p, found->length) : INFINITY,
                              found->count, found->vertices, found->edges};
    return to->callback(to->state, index, &shown) == 0
               ? APSP_OK
               : FAIL(error, APSP_ERR_CANCELLED, "cancelled");
}

static apsp_status take_ends(const job *j, list_role end, apsp_array vertices, uint32_t (*pairs)[2],
                             size_t count)
{
    const uint32_t n = j->graph->arcs.vertex_count;
    TRY(check_indices(vertices, count, option_name(LIST_OPTIONS[end]), &j->call->error));
    for (size_t i = 0; i < count; i++) {
        const int64_t v = integer_at(vertices, i);
        if ((uint64_t)v >= n)
            return FAIL(&j->call->error, APSP_ERR_INPUT,
                        "%s[%zu] is %" PRId64 ", but the graph has %u vertices",
                        option_name(LIST_OPTIONS[end]), i, v, n);
        pairs[i][end] = (uint32_t)v;
    }
    return APSP_OK;
}

apsp_status apsp_routes(const apsp_graph *g, const apsp_options *options, apsp_array sources,
                        apsp_array targets, size_t count, apsp_route_callback *callback,
                        void *state, apsp_error *error)
{
    call c;
    job j;
    uint32_t(*pairs)[2] = NULL;
    if (job_open(&j, &c, g, options) == APSP_OK && REQUIRE(callback, &c.error) == APSP_OK &&
        count > 0)
        pairs = allocate(count, sizeof *pairs, &c.error);
    if (pairs && configure(&j) == APSP_OK &&
        take_ends(&j, LIST_SOURCES, sources, pairs, count) == APSP_OK &&
        take_ends(&j, LIST_TARGETS, targets, pairs, count) == APSP_OK)
        find_job_routes(&j, (route_request){(const uint32_t(*)[2])pairs, count, .take = hand_over,
                                            .state = &(receiver){&j, callback, state}});
    free(pairs);
    return job_close(&j, error);
}
