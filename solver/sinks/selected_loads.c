#include "solver/sinks/selected_loads.h"

#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "graphs/edges/listed_edges.h"
#include "graphs/traffic/bush.h"
#include "solver/sinks/loads.h"

typedef struct {
    load_sums sums; /* of one source */
    double *others; /* by arc, of all the worker's */
    bush_link *links;
    uint32_t *waiting; /* by vertex: its loaded arcs that are not yet listed */
    vertex_selection *selection;
} selector;

typedef struct {
    const selected_loads *sink;
    const delivery *out;
    row_maker engine;
    double *shares; /* by the problem's arc: how much of its load is on selected edges */
    selector *workers;
    pthread_mutex_t turn;
} selecting;

static uint32_t list_arcs_from(const network *net, selector *mine, uint32_t tail, uint32_t count)
{
    for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++)
        if (mine->sums.arcs[arc] > 0)
            mine->links[count++] =
                (bush_link){(uint32_t)arc, tail, net->heads[arc], mine->sums.arcs[arc]};
    return count;
}

/* Shortest routes form no circle, so every loaded arc comes after those that enter its tail. */
static uint32_t list_loaded_arcs(const network *net, selector *mine, uint32_t start)
{
    for (uint64_t arc = 0; arc < net->arc_count; arc++)
        mine->waiting[net->heads[arc]] += mine->sums.arcs[arc] > 0;
    uint32_t count = list_arcs_from(net, mine, start, 0);
    for (uint32_t i = 0; i < count; i++)
        if (--mine->waiting[mine->links[i].head] == 0)
            count = list_arcs_from(net, mine, mine->links[i].head, count);
    return count;
}

static apsp_status start_worker(selector *mine, const delivery *out)
{
    const network *net = &out->task.problem->arcs;
    failure *error = out->context->error;
    mine->others = allocate_zeroed(net->arc_count, sizeof *mine->others, error);
    mine->links = allocate(net->arc_count, sizeof *mine->links, error);
    mine->waiting = allocate_zeroed(net->vertex_count, sizeof *mine->waiting, error);
    mine->selection = allocate_zeroed(net->vertex_count, sizeof *mine->selection, error);
    TRY(status_of(error));
    return load_sums_create(&mine->sums, out->task.problem, out->trips, error);
}

static void select_row(void *state, int worker, size_t index)
{
    selecting *s = state;
    const problem *p = s->out->task.problem;
    const network *trips = &s->out->trips->table;
    const uint32_t row = (uint32_t)index, origin = listed_vertex(p->sources, row);
    const work_context alone = {.threads = 1, .error = s->out->context->error};
    selector *mine = &s->workers[worker];
    if (!mine->sums.arcs && start_worker(mine, s->out) != APSP_OK)
        return;
    problem one = *p;
    one.sources = (vertex_list){&origin, 1};
    delivery own = {s->out->task,
                    s->out->forecast,
                    &alone,
                    .checker = s->out->checker,
                    .report = &(solve_report){0},
                    .rows = &row,
                    .loads = &mine->sums};
    own.task.problem = &one;
    memset(mine->sums.arcs, 0, p->arcs.arc_count * sizeof *mine->sums.arcs);
    if (make_rows(s->engine, &own) != APSP_OK)
        return;
    const uint32_t count = list_loaded_arcs(&p->arcs, mine, departure_of(p, origin));
    select_flows(mine->links, count, s->shares, mine->selection, mine->others);
    pthread_mutex_lock(&s->turn);
    for (uint64_t i = trips->first[row]; i < trips->first[row + 1] && !failed(alone.error); i++) {
        const uint32_t end = listed_vertex(p->targets, trips->heads[i]);
        const double amount = as_given(s->out->trips, trips->weights[i].real);
        s->sink->take(s->sink->state,
                      (listed_trip){origin, end, amount * selected_share(&mine->selection[end])},
                      alone.error);
    }
    pthread_mutex_unlock(&s->turn);
    clear_selection(mine->links, count, mine->selection);
}

/* Numbers in the terms of each graph between the user's edges and the problem's arcs. */
typedef struct {
    const zoned_graph *zoned; /* NULL if the given graph is posed itself */
    double *given, *posed;    /* by arc; they are the same array without that */
    double *spare;            /* room for the given edges or vertices, or the zoned graph's edges */
} arc_numbers;

static apsp_status find_shares(const selecting *s, const arc_numbers *by)
{
    const delivery *out = s->out;
    const network *posed = &out->task.problem->graph->arcs;
    for (size_t edge = 0; edge < s->sink->edge_count; edge++)
        by->spare[edge] = s->sink->edges[edge];
    TRY(gather_from_edges(out->given, by->spare, by->given, out->context));
    for (size_t i = 0; by->zoned && i < by->zoned->graph.listed->edge_count; i++)
        by->spare[i] = by->zoned->origins[i] == NO_ARC ? 0 : by->given[by->zoned->origins[i]];
    if (by->zoned)
        TRY(gather_from_edges(&by->zoned->graph, by->spare, by->posed, out->context));
    for (uint32_t tail = 0; tail < posed->vertex_count; tail++)
        for (uint64_t arc = posed->first[tail]; arc < posed->first[tail + 1]; arc++)
            s->shares[problem_arc(out->task.problem, tail, arc)] = MIN(1, by->posed[arc]);
    return APSP_OK;
}

static apsp_status sum_up(const selecting *s, const arc_numbers *by)
{
    const delivery *out = s->out;
    const network *posed = &out->task.problem->graph->arcs;
    for (uint32_t tail = 0; tail < posed->vertex_count; tail++) {
        for (uint64_t arc = posed->first[tail]; arc < posed->first[tail + 1]; arc++) {
            double load = 0;
            for (const selector *each = s->workers; each < s->workers + out->context->threads;
                 each++)
                load += each->others ? each->others[problem_arc(out->task.problem, tail, arc)] : 0;
            by->posed[arc] = as_given(out->trips, load);
        }
    }
    if (by->zoned) {
        memset(by->given, 0, by->zoned->origin_limit * sizeof *by->given);
        TRY(zoned_add_loads(by->zoned, by->posed, by->given, by->spare, out->context));
    }
    edge_loads edges;
    if (spread_loads(out->given, by->given, &edges, out->context) == APSP_OK)
        memcpy(s->sink->flows, edges.forward, 2 * edges.count * sizeof *edges.forward);
    free(edges.forward);
    return status_of(out->context->error);
}

static apsp_status collect(sink *self, row_maker engine, const delivery *out)
{
    const problem *p = out->task.problem;
    const zoned_graph *zoned = out->zoned->owners ? out->zoned : NULL;
    failure *error = out->context->error;
    if (out->trips->table.arc_count == 0)
        return APSP_OK;
    if (p->arcs.arc_count > UINT32_MAX)
        return FAIL(error, APSP_ERR_INPUT, "--select-link takes fewer than 2^32 arcs");
    selecting s = {(selected_loads *)self, out, engine, .turn = PTHREAD_MUTEX_INITIALIZER};
    const size_t arcs = p->arcs.arc_count, origins = zoned ? zoned->origin_limit : 0,
                 spare = s.sink->edge_count + p->arcs.vertex_count +
                         (zoned ? zoned->graph.listed->edge_count : 0);
    s.shares = allocate_zeroed(2 * arcs + origins + spare, sizeof *s.shares, error);
    s.workers = allocate_zeroed((size_t)out->context->threads, sizeof *s.workers, error);
    if (s.shares && s.workers) {
        const arc_numbers by = {zoned, s.shares + arcs, s.shares + arcs + origins,
                                s.shares + 2 * arcs + origins};
        if (find_shares(&s, &by) == APSP_OK &&
            run_in_parallel(out->context, "selecting", p->sources.count, select_row, &s) == APSP_OK)
            sum_up(&s, &by);
    }
    for (int i = 0; s.workers && i < out->context->threads; i++) {
        free(s.workers[i].sums.arcs);
        free(s.workers[i].others);
        free(s.workers[i].links);
        free(s.workers[i].waiting);
        free(s.workers[i].selection);
    }
    free(s.workers);
    free(s.shares);
    return status_of(error);
}

selected_loads sink_into_selected_loads(const bool *edges, size_t edge_count, double *flows,
                                        pair_taker *take, void *state)
{
    return (selected_loads){
        {.needs.form = NEEDS_LOADS, .collect = collect}, edges, edge_count, flows, take, state};
}
