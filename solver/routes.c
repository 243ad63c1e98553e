#include "solver/routes.h"

#include <float.h>

#include "base/memory.h"
#include "base/text.h"
#include "graphs/arcs.h"
#include "graphs/tight.h"
#include "solver/along.h"
#include "solver/oracle.h"
#include "solver/route_search.h"
#include "solver/verify.h"

/* Each worker's tree of routes from one source. */
typedef struct {
    const problem *problem;
    route_search *searches;
    uint32_t *parents_and_queues;
} forest;

static forest forest_create(const problem *p, const work_context *context)
{
    return (forest){p, route_searches_create(p, context),
                    allocate(2 * (size_t)context->threads * p->arcs.vertex_count, sizeof(uint32_t),
                             context->error)};
}

static void forest_free(forest *trees, const work_context *context)
{
    route_searches_free(trees->searches, context);
    free(trees->parents_and_queues);
}

/* The parents are the graph's vertices: the only half of a split zone that a route can leave by is
 * its own source's. */
static const uint32_t *grow_tree(const forest *trees, int worker, uint32_t row)
{
    const problem *p = trees->problem;
    const uint32_t n = p->arcs.vertex_count, source = listed_vertex(p->sources, row),
                   departure = departure_of_row(p, row);
    uint32_t *parents = trees->parents_and_queues + 2 * (size_t)worker * n;
    route_search *search = &trees->searches[worker];
    route_search_run(search, row);
    find_parents(search->searched, search->cells, departure, parents, parents + n);
    for (uint32_t v = 0; departure != source && v < n; v++)
        if (parents[v] == departure)
            parents[v] = v == source ? NO_PARENT : source;
    return parents;
}

typedef struct {
    forest trees;
    int32_t *matrix, none;
} predecessor_job;

static void fill_predecessors(void *state, int worker, size_t row)
{
    const predecessor_job *job = state;
    const problem *p = job->trees.problem;
    const uint32_t *parents = grow_tree(&job->trees, worker, (uint32_t)row);
    for (uint32_t column = 0; column < p->targets.count; column++) {
        const uint32_t parent = parents[listed_vertex(p->targets, column)];
        const bool routed = parent != NO_PARENT &&
                            (!p->has_cutoff || route_search_reaches(&job->trees.searches[worker],
                                                                    (uint32_t)row, column));
        job->matrix[row * p->targets.count + column] = routed ? (int32_t)parent : job->none;
    }
}

apsp_status find_predecessors(const problem *p, int32_t *matrix, int32_t none,
                              const work_context *context)
{
    predecessor_job job = {.trees = forest_create(p, context), .none = none};
    job.matrix = matrix;
    run_in_parallel(context, "routing", p->sources.count, fill_predecessors, &job);
    forest_free(&job.trees, context);
    return status_of(context->error);
}

typedef struct {
    forest trees;
    route *routes;
    size_t *first_of_row, *next_of_route; /* lists, in which routes count from 1 */
    bool *rows_to_verify;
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

static double rounding(const problem *p, weight length)
{
    return p->arcs.vertex_count * DBL_EPSILON * fabs(length.real) + reweighting_tolerance(p);
}

/* The oracle applies a cutoff only to a second cost. */
static bool may_pass_cutoff(const problem *p, weight distance)
{
    if (!p->has_cutoff || p->graph->along.lengths)
        return false;
    return p->arcs.exact ? distance.units > p->cutoff.units
                         : distance.real >= p->cutoff.real - rounding(p, p->cutoff);
}

static bool agrees(const problem *p, const route *r, weight expected)
{
    if (!r->vertices)
        return expected.units == weight_infinity(p->answer.exact).units ||
               may_pass_cutoff(p, expected);
    if (p->answer.exact)
        return r->answer.units == expected.units;
    return fabs(r->answer.real - expected.real) <= rounding(p, r->answer);
}

static void route_from_row(void *state, int worker, size_t index)
{
    const route_job *job = state;
    const problem *p = job->trees.problem;
    const uint32_t row = (uint32_t)index, *parents = grow_tree(&job->trees, worker, row);
    weight *expected = job->rows_to_verify[row] ? oracle_distances(p, row, job->error) : NULL;
    for (size_t i = job->first_of_row[row]; i > 0 && !failed(job->error);
         i = job->next_of_route[i - 1]) {
        route *r = &job->routes[i - 1];
        if (route_search_reaches(&job->trees.searches[worker], row, r->target))
            trace(p, parents, r, job->error);
        if (expected && !agrees(p, r, expected[r->target]))
            record_failure(
                job->error, APSP_ERR_VERIFICATION,
                "verification failed: the independent solver disagrees with the route from %s to "
                "%s; please report this",
                quote(labels_text(p->graph->labels, listed_vertex(p->sources, row))).text,
                quote(labels_text(p->graph->labels, r->target)).text);
    }
    free(expected);
}

apsp_status find_routes(const problem *p, route *routes, size_t count, uint32_t verify_rows,
                        const work_context *context)
{
    failure *error = context->error;
    work_context few = *context;
    few.threads = (int)MIN((uint32_t)context->threads, p->sources.count);
    route_job job = {forest_create(p, &few),
                     routes,
                     allocate_zeroed(p->sources.count, sizeof(size_t), error),
                     allocate(count, sizeof(size_t), error),
                     choose_rows_to_verify(p->sources.count, verify_rows, error),
                     error};
    for (size_t i = 0; job.first_of_row && job.next_of_route && i < count; i++) {
        job.next_of_route[i] = job.first_of_row[routes[i].row];
        job.first_of_row[routes[i].row] = i + 1;
    }
    run_in_parallel(&few, "routing", p->sources.count, route_from_row, &job);
    forest_free(&job.trees, &few);
    free(job.first_of_row);
    free(job.next_of_route);
    free(job.rows_to_verify);
    return status_of(error);
}
