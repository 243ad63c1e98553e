/* Loads from one search for each source (Brandes, 2001). */
#include "base/clock.h"
#include "base/memory.h"
#include "graphs/search/dijkstra.h"
#include "solver/engines/engine.h"
#include "solver/sinks/loads.h"

/* Zeros between searches. `onward` is the trips that pass or end there, for each route to there. */
typedef struct {
    double routes, onward;
} share_of_vertex;

typedef struct {
    _Alignas(CACHE_LINE) dijkstra search;
    double *arcs, *ending;
    share_of_vertex *shares;
    uint32_t *zeros; /* if the problem needs a search: each vertex's fewest negligible arcs */
    double seconds;
} loader;

static size_t sum_count(const problem *p)
{
    return p->arcs.arc_count + p->targets.count + 2 * (size_t)p->arcs.vertex_count;
}

static double worker_bytes(const problem *p)
{
    return (double)(sum_count(p) * sizeof(double)) +
           (double)p->arcs.vertex_count * (DIJKSTRA_BYTES_PER_VERTEX + sizeof(uint32_t));
}

static int worker_count(const task *t)
{
    return workers_within(&t->machine, delivery_bytes(t), worker_bytes(t->problem),
                          t->problem->sources.count);
}

static forecast size(const task *t)
{
    const problem *p = t->problem;
    const int workers = worker_count(t);
    const double steps = search_steps(p, p->reach.vertices) + 4 * p->reach.vertices +
                         1.5 * p->reach.arcs,
                 seconds = (double)round_up(p->sources.count, (size_t)workers) * steps /
                           t->machine.speeds->cpu_heap_steps / parallel_gain(&t->machine, workers) /
                           rank_count(t->machine.ranks);
    return (forecast){seconds, seconds, .host_bytes = delivery_bytes(t) + workers * worker_bytes(p),
                      .batch_rows = TRIAL_ROWS,
                      .batch_seconds = (TRIAL_ROWS * steps + (double)sum_count(p)) /
                                       t->machine.speeds->cpu_heap_steps};
}

/* What tells the arcs of one source's routes. */
typedef struct {
    network arcs;
    tie_rule ties;
    const weight *distances;
    const uint32_t *zeros; /* NULL if no arc is negligible */
} route_arcs;

static SPECIALISED bool is_on_route(const route_arcs *r, uint32_t tail, uint64_t arc)
{
    const uint32_t head = r->arcs.heads[arc];
    const weight from = r->distances[tail], length = r->arcs.weights[arc], to = r->distances[head];
    return is_tight(r->ties, from, length, to) &&
           to.units != weight_infinity(r->ties.whole).units &&
           (!r->zeros || r->zeros[head] == r->zeros[tail] + is_negligible(r->ties, from, length));
}

/* Tight arcs may circle where some are negligible, so routes take the fewest of those. This finds
 * that number for each vertex, breadth first, and returns the largest. */
static uint32_t count_zeros(const route_arcs *tight, dijkstra *search, uint32_t *zeros)
{
    uint32_t *level = search->vertices, *next_level = search->places, level_size = 1, count = 0;
    for (uint32_t i = 0; i < search->reached_count; i++)
        zeros[search->reached[i]] = UINT32_MAX;
    zeros[level[0] = search->reached[0]] = 0;
    for (;; count++) {
        uint32_t next_size = 0;
        while (level_size > 0) {
            const uint32_t tail = level[--level_size];
            for (uint64_t arc = tight->arcs.first[tail]; arc < tight->arcs.first[tail + 1]; arc++) {
                const uint32_t head = tight->arcs.heads[arc];
                const bool zero =
                    is_negligible(tight->ties, tight->distances[tail], tight->arcs.weights[arc]);
                if (!is_on_route(tight, tail, arc) || zeros[head] <= count + zero)
                    continue;
                zeros[head] = count + zero;
                *(zero ? &next_level[next_size++] : &level[level_size++]) = head;
            }
        }
        for (uint32_t i = 0; i < next_size; i++)
            if (zeros[next_level[i]] > count)
                level[level_size++] = next_level[i];
        if (level_size == 0)
            return count;
    }
}

/* Sorts the reached vertices by their zeros, and so puts every route's in order. */
static void order_by_zeros(dijkstra *search, const uint32_t *zeros, uint32_t most)
{
    uint32_t *starts = search->places, *sorted = search->vertices;
    memset(starts, 0, ((size_t)most + 1) * sizeof *starts);
    for (uint32_t i = 0; i < search->reached_count; i++)
        starts[zeros[search->reached[i]]]++;
    for (uint32_t count = 1; count <= most; count++)
        starts[count] += starts[count - 1];
    for (uint32_t i = search->reached_count; i-- > 0;)
        sorted[--starts[zeros[search->reached[i]]]] = search->reached[i];
    memcpy(search->reached, sorted, search->reached_count * sizeof *sorted);
}

static SPECIALISED void count_routes(const route_arcs *r, const loader *mine)
{
    mine->shares[mine->search.reached[0]].routes = 1;
    for (uint32_t i = 0; i < mine->search.reached_count; i++) {
        const uint32_t tail = mine->search.reached[i];
        for (uint64_t arc = r->arcs.first[tail]; arc < r->arcs.first[tail + 1]; arc++)
            if (is_on_route(r, tail, arc))
                mine->shares[r->arcs.heads[arc]].routes += mine->shares[tail].routes;
    }
}

static void end_trips(const problem *p, const loader *mine, uint32_t row, uint32_t column,
                      double trips, double totals[2])
{
    const uint32_t target = listed_vertex(p->targets, column);
    share_of_vertex *there = &mine->shares[target];
    if (there->routes == 0 || target == listed_vertex(p->sources, row))
        return;
    there->onward = trips / there->routes;
    mine->ending[column] += there->onward * there->routes;
    totals[0] += trips;
    totals[1] += trips * weight_as_double(mine->search.distances[target], p->arcs.exact);
}

/* A count of routes may overflow where no trips go, so those arcs are passed over. */
static SPECIALISED void pass_back(const route_arcs *r, const loader *mine)
{
    for (uint32_t i = mine->search.reached_count; i-- > 0;) {
        const uint32_t tail = mine->search.reached[i];
        share_of_vertex *here = &mine->shares[tail];
        for (uint64_t arc = r->arcs.first[tail]; arc < r->arcs.first[tail + 1]; arc++) {
            if (!is_on_route(r, tail, arc) || mine->shares[r->arcs.heads[arc]].onward == 0)
                continue;
            here->onward += mine->shares[r->arcs.heads[arc]].onward;
            mine->arcs[arc] += here->routes * mine->shares[r->arcs.heads[arc]].onward;
        }
    }
    for (uint32_t i = 0; i < mine->search.reached_count; i++)
        mine->shares[mine->search.reached[i]] = (share_of_vertex){0};
}

typedef struct {
    delivery *out;
    loader *workers;
} loading;

static apsp_status start_worker(const problem *p, loader *mine, failure *error)
{
    if (!(mine->arcs = allocate_zeroed(sum_count(p), sizeof(double), error)))
        return APSP_ERR_MACHINE;
    mine->ending = mine->arcs + p->arcs.arc_count;
    mine->shares = (share_of_vertex *)(mine->ending + p->targets.count);
    if (p->needs_search &&
        !(mine->zeros = allocate(p->arcs.vertex_count, sizeof *mine->zeros, error)))
        return APSP_ERR_MACHINE;
    return dijkstra_create(&mine->search, p->arcs.vertex_count, error);
}

static SPECIALISED void load_routes(route_arcs r, const loader *mine, delivery *out, uint32_t row)
{
    const problem *p = out->task.problem;
    const network *table = out->loads->table;
    const uint32_t listed = whole_row(out, row);
    double totals[2] = {0};
    count_routes(&r, mine);
    for (uint64_t i = table ? table->first[listed] : 0; table && i < table->first[listed + 1]; i++)
        end_trips(p, mine, row, table->heads[i], table->weights[i].real, totals);
    for (uint32_t i = 0; !table && i < mine->search.reached_count; i++)
        if (column_of_vertex(p, mine->search.reached[i]) != NO_VERTEX)
            end_trips(p, mine, row, column_of_vertex(p, mine->search.reached[i]), 1, totals);
    pass_back(&r, mine);
    deliver_row_load(out, row, totals[0], totals[1]);
}

static void load_row(void *state, int worker, size_t row)
{
    const loading *l = state;
    const problem *p = l->out->task.problem;
    loader *mine = &l->workers[worker];
    if (!mine->arcs && start_worker(p, mine, l->out->context->error) != APSP_OK)
        return;
    const double started = clock_seconds();
    const weight *distances = mine->search.distances;
    dijkstra_run(&mine->search, &p->arcs, &(uint32_t){departure_of_row(p, row)}, 1,
                 limits_of_search(p));
    if (p->needs_search) {
        const route_arcs tight = {p->arcs, p->ties, distances, NULL};
        order_by_zeros(&mine->search, mine->zeros, count_zeros(&tight, &mine->search, mine->zeros));
        load_routes((route_arcs){p->arcs, p->ties, distances, mine->zeros}, mine, l->out,
                    (uint32_t)row);
    } else {
        const tie_rule whole = {true, p->ties.absolute, 0};
        load_routes((route_arcs){p->arcs, whole, distances, NULL}, mine, l->out, (uint32_t)row);
    }
    mine->seconds += clock_seconds() - started;
}

static apsp_status rows(void *prepared, delivery *out)
{
    (void)prepared;
    const problem *p = out->task.problem;
    const work_context context = with_threads(out->context, worker_count(&out->task));
    loading l = {out, allocate_aligned((size_t)context.threads, sizeof(loader), context.error)};
    if (!l.workers)
        return APSP_ERR_MACHINE;
    memset(l.workers, 0, (size_t)context.threads * sizeof(loader));
    run_in_parallel(&context, STAGE_ROUTING, p->sources.count, load_row, &l);
    for (loader *each = l.workers; each < l.workers + context.threads; each++) {
        for (size_t i = 0; each->arcs && i < p->arcs.arc_count + p->targets.count; i++)
            out->loads->arcs[i] += each->arcs[i];
        out->report->kernel_seconds += each->seconds / context.threads;
        dijkstra_free(&each->search);
        free(each->arcs);
        free(each->zeros);
    }
    free(l.workers);
    return status_of(context.error);
}

const method BRANDES_METHOD = {.size = size, .rows = rows};
