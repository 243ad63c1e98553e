#include "solver/searches.h"

#include "base/clock.h"
#include "base/memory.h"

#include "solver/delivery.h"
#include "solver/route_search.h"
#include "solver/types.h"

static size_t row_room(const plan *c)
{
    return round_up(c->problem->targets.count * type_size(c->work_type), CACHE_LINE);
}

static double worker_bytes(const plan *c)
{
    return route_search_bytes(c->problem) + (double)row_room(c);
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
    const double steps = (n * log2(n + 1) + scanned / 2) * (p->second_costs ? 2 : 1);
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
    delivery *out;
    route_search *searches;
    char *rows;           /* one for each worker */
    uint64_t nanoseconds; /* over all workers */
} searching;

/* The search adds in 64 bits whatever the work type; its row is then narrowed like any kernel's. */
static void search_row(void *state, int worker, size_t index)
{
    searching *s = state;
    const plan *chosen = s->out->plan;
    const problem *p = chosen->problem;
    const uint32_t row = (uint32_t)index;
    route_search *search = &s->searches[worker];
    void *cells = s->rows + (size_t)worker * row_room(chosen);
    const double started = clock_seconds();
    route_search_run(search, row);
    for (uint32_t column = 0; column < p->targets.count; column++) {
        const bool cut_off =
            p->second_costs && p->has_cutoff && !route_search_reaches(search, row, column);
        put_bounded(cells, column, chosen->work_type,
                    cut_off ? weight_infinity(p->answer.exact)
                            : search->cells[listed_vertex(p->targets, column)],
                    cell_bound(p), p->answer.exact);
    }
    __atomic_fetch_add(&s->nanoseconds, (uint64_t)(1e9 * (clock_seconds() - started)),
                       __ATOMIC_RELAXED);
    deliver_row(s->out, worker, row, cells);
}

apsp_status run_searches(const plan *chosen, delivery *out, double *kernel_seconds)
{
    work_context context = *out->context;
    context.threads = worker_count(chosen);
    searching s = {out, route_searches_create(chosen->problem, &context),
                   allocate_aligned((size_t)context.threads, row_room(chosen), context.error), 0};
    run_in_parallel(&context, "searching", chosen->problem->sources.count, search_row, &s);
    *kernel_seconds += 1e-9 * (double)s.nanoseconds / context.threads;
    route_searches_free(s.searches, &context);
    free(s.rows);
    return status_of(context.error);
}
