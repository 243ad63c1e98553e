#include "solver/engines/search/routes.h"

#include "base/memory.h"
#include "graphs/arcs.h"
#include "graphs/tight.h"
#include "solver/engines/search/route_search.h"
#include "solver/verify/checks.h"

/* The parents are the graph's vertices: the only half of a split zone that a route can leave by is
 * its own source's. */
static const uint32_t *grow_tree(route_search *search, uint32_t row)
{
    const problem *p = search->problem;
    const uint32_t n = p->arcs.vertex_count, source = listed_vertex(p->sources, row),
                   departure = departure_of_row(p, row);
    uint32_t *parents = search->by_weight.places, *queue = search->by_weight.vertices;
    route_search_run(search, row);
    find_parents(search->searched, search->cells, departure, parents, queue);
    for (uint32_t v = 0; departure != source && v < n; v++)
        if (parents[v] == departure)
            parents[v] = v == source ? NO_PARENT : source;
    return parents;
}

typedef struct {
    route_search *searches;
    int32_t *matrix;
} predecessor_job;

static void fill_predecessors(void *state, int worker, size_t row)
{
    const predecessor_job *job = state;
    route_search *search = &job->searches[worker];
    const problem *p = search->problem;
    const uint32_t *parents = grow_tree(search, (uint32_t)row);
    for (uint32_t column = 0; column < p->targets.count; column++) {
        const uint32_t parent = parents[listed_vertex(p->targets, column)];
        const bool routed = parent != NO_PARENT &&
                            (!p->has_cutoff || route_search_reaches(search, (uint32_t)row, column));
        job->matrix[row * p->targets.count + column] =
            routed ? (int32_t)parent : APSP_NO_PREDECESSOR;
    }
}

apsp_status find_predecessors(const problem *p, int32_t *matrix, const work_context *context)
{
    predecessor_job job = {.searches = route_searches_create(p, context)};
    job.matrix = matrix;
    run_in_parallel(context, "routing", p->sources.count, fill_predecessors, &job);
    route_searches_free(job.searches, context);
    return status_of(context->error);
}

typedef struct {
    route_search *searches;
    route *routes;
    size_t *first_of_row, *next_of_route; /* lists, in which routes count from 1 */
    verifier *checker;
    failure *error;
} route_job;

static weight signed_sum(weight a, weight b, bool exact)
{
    return exact ? (weight){.units = a.units + b.units} : (weight){.real = a.real + b.real};
}

static void add_listed_arc(const problem *p, uint32_t tail, uint32_t head, route *r)
{
    const graph *g = p->graph;
    arc_buffer buffer;
    size_t index = 0;
    EACH_ARC (arc, &g->arcs, tail, &buffer) {
        if (arc.head == head) {
            r->length = signed_sum(r->length, problem_weight(p, arc.length), p->arcs.exact);
            r->answer =
                g->along.lengths
                    ? signed_sum(r->answer,
                                 second_cost_of(p, g->along.lengths[g->arcs.first[tail] + index]),
                                 p->answer.exact)
                    : r->length;
            return;
        }
        index++;
    }
}

static apsp_status trace(const problem *p, const uint32_t *parents, route *r, failure *error)
{
    uint32_t count = 0;
    for (uint32_t v = r->target; v != NO_PARENT; v = parents[v])
        count++;
    r->vertices = allocate(count, sizeof *r->vertices, error);
    if (!r->vertices)
        return APSP_ERR_MACHINE;
    r->count = count;
    for (uint32_t v = r->target; v != NO_PARENT; v = parents[v])
        r->vertices[--count] = v;
    for (uint32_t i = 1; i < r->count; i++)
        add_listed_arc(p, r->vertices[i - 1], r->vertices[i], r);
    return APSP_OK;
}

static void route_from_row(void *state, int worker, size_t index)
{
    const route_job *job = state;
    const problem *p = job->searches->problem;
    const uint32_t row = (uint32_t)index, *parents = grow_tree(&job->searches[worker], row);
    weight *expected =
        job->checker->chosen[row] ? verifier_take_row(job->checker, row, job->error) : NULL;
    for (size_t i = job->first_of_row[row]; i > 0 && !failed(job->error);
         i = job->next_of_route[i - 1]) {
        route *r = &job->routes[i - 1];
        if (route_search_reaches(&job->searches[worker], row, r->target))
            trace(p, parents, r, job->error);
        if (expected)
            verify_route(p, row, r->target, r->vertices ? &r->answer : NULL, expected, job->error);
    }
    free(expected);
}

apsp_status find_routes(const problem *p, route *routes, size_t count, verifier *checker,
                        const work_context *context)
{
    failure *error = context->error;
    const work_context few = with_threads(context, (int)p->sources.count);
    route_job job = {route_searches_create(p, &few),
                     routes,
                     allocate_zeroed(p->sources.count, sizeof(size_t), error),
                     allocate(count, sizeof(size_t), error),
                     checker,
                     error};
    for (size_t i = 0; job.first_of_row && job.next_of_route && i < count; i++) {
        job.next_of_route[i] = job.first_of_row[routes[i].row];
        job.first_of_row[routes[i].row] = i + 1;
    }
    run_in_parallel(&few, "routing", p->sources.count, route_from_row, &job);
    route_searches_free(job.searches, &few);
    free(job.first_of_row);
    free(job.next_of_route);
    return status_of(error);
}
