#include "solver/searches.h"

#include "base/clock.h"
#include "base/memory.h"
#include "graphs/dijkstra.h"
#include "solver/delivery.h"
#include "solver/types.h"

static double worker_bytes(const plan *c)
{
    return (double)c->problem->arcs.vertex_count *
           (double)(DIJKSTRA_BYTES_PER_VERTEX + type_size(c->work_type));
}

static int worker_count(const plan *c)
{
    return workers_within(c, delivery_bytes(c), worker_bytes(c), c->problem->sources.count);
}

forecast estimate_searches(const plan *candidate)
{
    const problem *p = candidate->problem;
    const double n = p->arcs.vertex_count,
                 scanned = p->arcs.dense ? n * n : (double)p->arcs.arc_count;
    const double steps = n * log2(n + 1) + scanned / 2;
    const int workers = worker_count(candidate);
    const double thread_seconds = (double)round_up(p->sources.count, (size_t)workers) * steps /
                                  candidate->profile.cpu_heap_steps;
    return (forecast){
        .seconds = seconds_with_delivery(candidate, workers, thread_seconds),
        .kernel_seconds = thread_seconds / parallel_gain(candidate, workers),
        .host_bytes = delivery_bytes(candidate) + workers * worker_bytes(candidate),
    };
}

typedef struct {
    dijkstra search;
    void *cells;
    double seconds;
} searcher;

typedef struct {
    delivery *out;
    searcher *workers;
} searching;

/* The search adds in 64 bits whatever the work type; its row is then narrowed like any kernel's. */
static void search_row(void *state, int worker, size_t row)
{
    const searching *s = state;
    const plan *chosen = s->out->plan;
    const problem *p = chosen->problem;
    searcher *mine = &s->workers[worker];
    const uint32_t source = departure_of_row(p, row);
    const double started = clock_seconds();
    dijkstra_run(&mine->search, &p->arcs, &source, 1, NULL);
    for (uint32_t column = 0; column < p->targets.count; column++)
        put_work_value(mine->cells, column, chosen->work_type,
                       mine->search.distances[listed_vertex(p->targets, column)], p);
    mine->seconds += clock_seconds() - started;
    deliver_row(s->out, worker, (uint32_t)row, mine->cells);
}

apsp_status run_searches(const plan *chosen, delivery *out, double *kernel_seconds)
{
    const problem *p = chosen->problem;
    work_context context = *out->context;
    context.threads = worker_count(chosen);
    searching s = {out, allocate_zeroed((size_t)context.threads, sizeof(searcher), context.error)};
    if (!s.workers)
        return APSP_ERR_MACHINE;
    for (int i = 0; i < context.threads; i++) {
        dijkstra_create(&s.workers[i].search, p->arcs.vertex_count, context.error);
        s.workers[i].cells =
            allocate_aligned(p->targets.count, type_size(chosen->work_type), context.error);
    }
    run_in_parallel(&context, "searching", p->sources.count, search_row, &s);
    for (int i = 0; i < context.threads; i++) {
        *kernel_seconds += s.workers[i].seconds / context.threads;
        dijkstra_free(&s.workers[i].search);
        free(s.workers[i].cells);
    }
    free(s.workers);
    return status_of(context.error);
}
