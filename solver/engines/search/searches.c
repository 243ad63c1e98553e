/* An independent search from each source (Dijkstra, 1959). */
#include "base/clock.h"
#include "base/memory.h"
#include "solver/engines/engine.h"
#include "solver/engines/search/route_search.h"

static size_t row_bytes(const task *t)
{
    return round_up(t->problem->targets.count * type_size(t->types.work), CACHE_LINE);
}

static double worker_bytes(const task *t)
{
    return route_search_bytes(t->problem) + (double)row_bytes(t);
}

static int worker_count(const task *t)
{
    return workers_within(&t->machine, delivery_bytes(t), worker_bytes(t),
                          t->problem->sources.count);
}

static forecast size(const task *t)
{
    const problem *p = t->problem;
    const double n = p->arcs.vertex_count,
                 scanned = p->arcs.dense ? n * n : (double)p->arcs.arc_count;
    const double steps = (n * log2(n + 1) + scanned / 2) * (p->second_costs ? 2 : 1);
    const int workers = worker_count(t);
    const double thread_seconds = (double)round_up(p->sources.count, (size_t)workers) * steps /
                                  t->machine.speeds->cpu_heap_steps;
    return (forecast){
        .seconds = seconds_with_delivery(t, workers, thread_seconds),
        .kernel_seconds = thread_seconds / parallel_gain(&t->machine, workers),
        .host_bytes = delivery_bytes(t) + workers * worker_bytes(t),
    };
}

typedef struct {
    delivery *out;
    route_search *searches;
    char *rows;           /* one for each worker */
    uint64_t nanoseconds; /* over all workers */
} searching;

/* The search adds in 64 bits whatever the work type; its row is then narrowed like any kernel's. */
static void search_row(void *state, int worker, size_t index)
{
    searching *s = state;
    const task *t = &s->out->task;
    const problem *p = t->problem;
    const uint32_t row = (uint32_t)index;
    route_search *search = &s->searches[worker];
    void *cells = s->rows + (size_t)worker * row_bytes(t);
    const double started = clock_seconds();
    route_search_run(search, row);
    for (uint32_t column = 0; column < p->targets.count; column++) {
        const bool cut_off =
            p->second_costs && p->has_cutoff && !route_search_reaches(search, row, column);
        put_bounded(cells, column, t->types.work,
                    cut_off ? weight_infinity(p->answer.exact)
                            : search->cells[listed_vertex(p->targets, column)],
                    cell_bound(p), p->answer.exact);
    }
    __atomic_fetch_add(&s->nanoseconds, (uint64_t)(1e9 * (clock_seconds() - started)),
                       __ATOMIC_RELAXED);
    deliver_row(s->out, worker, row, cells);
}

static apsp_status rows(void *prepared, delivery *out)
{
    (void)prepared;
    const task *t = &out->task;
    const work_context context = with_threads(out->context, worker_count(t));
    searching s = {out, route_searches_create(t->problem, &context),
                   allocate_aligned((size_t)context.threads, row_bytes(t), context.error), 0};
    run_in_parallel(&context, "searching", t->problem->sources.count, search_row, &s);
    out->report->kernel_seconds += 1e-9 * (double)s.nanoseconds / context.threads;
    route_searches_free(s.searches, &context);
    free(s.rows);
    return status_of(context.error);
}

const method SEARCH_METHOD = {.size = size, .rows = rows};
