#include "solver/routes/dense.h"

#include "base/memory.h"
#include "graphs/search/tight.h"
#include "solver/problem/decoding.h"

const uint32_t *grow_tree(const problem *p, dijkstra *search, uint32_t row)
{
    const uint32_t source = listed_vertex(p->sources, row);
    dijkstra_run(search, &p->arcs, &source, 1, limits_of_search(p));
    find_parents(&p->arcs, p->ties, search->distances, source, search->places, search->vertices);
    return search->places;
}

bool tree_reaches(const problem *p, const dijkstra *search, uint32_t row, uint32_t column)
{
    const tally_rules rules = decoding_rules(p);
    const tally_source source = tally_source_of(p, row);
    const weight distance = search->distances[listed_vertex(p->targets, column)];
    return distance.units <= p->bound.units &&
           tally_decode(&rules, &source, column, &(tally_number){.whole = distance.units});
}

typedef struct {
    const problem *problem;
    dijkstra *searches;
    int32_t *matrix;
    failure *error;
} predecessor_job;

static void fill_row(void *state, int worker, size_t row)
{
    const predecessor_job *job = state;
    const problem *p = job->problem;
    dijkstra *search = &job->searches[worker];
    if (!search->distances && dijkstra_create(search, p->arcs.vertex_count, job->error) != APSP_OK)
        return;
    const uint32_t *parents = grow_tree(p, search, (uint32_t)row);
    for (uint32_t column = 0; column < p->targets.count; column++) {
        const uint32_t parent = parents[listed_vertex(p->targets, column)];
        const bool routed = parent != NO_PARENT && tree_reaches(p, search, (uint32_t)row, column);
        job->matrix[row * p->targets.count + column] =
            routed ? (int32_t)parent : APSP_NO_PREDECESSOR;
    }
}

apsp_status search_predecessors(const problem *p, int32_t *matrix, const work_context *context)
{
    predecessor_job job = {
        p, allocate_zeroed((size_t)context->threads, sizeof *job.searches, context->error),
        .error = context->error};
    job.matrix = matrix;
    run_in_parallel(context, "routing", p->sources.count, fill_row, &job);
    for (int i = 0; job.searches && i < context->threads; i++)
        dijkstra_free(&job.searches[i]);
    free(job.searches);
    return status_of(context->error);
}
