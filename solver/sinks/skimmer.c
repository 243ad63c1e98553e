#include "solver/sinks/skimmer.h"

#include "base/memory.h"
#include "base/random.h"
#include "solver/problem/columns.h"
#include "solver/problem/costs.h"
#include "solver/problem/decoding.h"

typedef struct skimmer_worker {
    _Alignas(CACHE_LINE) tracer routes;
    uint64_t *marks;
    uint32_t *columns, *vertices; /* of the row's entries; NO_VERTEX for one that is infinite */
    weight *cells;
} skimmer_worker;

/* Divides one worker's memory, or with NULL only measures it. The tracer's comes first. */
static size_t carve(const problem *p, char *memory, skimmer_worker *worker)
{
    carving from = {memory, CACHE_LINE, traces_routes(p) ? tracer_bytes(p) : 0};
    worker->marks = carve_off(&from, column_marks_bytes(p));
    worker->columns = carve_off(&from, p->targets.count * sizeof *worker->columns);
    worker->vertices = carve_off(&from, p->targets.count * sizeof *worker->vertices);
    worker->cells = carve_off(&from, p->targets.count * sizeof *worker->cells);
    return from.used;
}

/* Where arcs of weight 0 may form cycles, tracing takes a search with a heap. */
static double tracing_steps(const problem *p)
{
    enum { SAMPLED_ARCS = 256, SEARCHING_STEPS = 400 };
    const double degree = (double)p->arcs.arc_count / p->arcs.vertex_count;
    uint64_t seed = 1;
    double zeros = 0;
    for (int i = 0; i < SAMPLED_ARCS && p->arcs.arc_count > 0; i++)
        zeros += p->arcs.weights[random_below(&seed, p->arcs.arc_count)].units == 0;
    return 6 + degree + route_words(p) +
           SEARCHING_STEPS * pow(fmin(1, degree * zeros / SAMPLED_ARCS), 2);
}

sink_needs skimmer_needs(const problem *p, sink_needs each, size_t entry_bytes)
{
    const bool packed = p->routing == ROUTES_PACKED;
    const size_t worker_bytes = carve(p, NULL, &(skimmer_worker){.marks = NULL}) +
                                output_count(p) * scratch_bytes(&(task){p, .needs = each});
    return (sink_needs){
        p->has_cutoff && each.form != NEEDS_ROWS ? NEEDS_PAIRS : NEEDS_ROWS,
        .lends_file = each.lends_file, .fills_memory = each.fills_memory,
        .label_copies = each.label_copies * (int)output_count(p),
        .skimmer = {
            (packed ? 0 : route_map_bytes(p)) +
                (each.form == NEEDS_TALLIES ? (double)p->sources.count * sizeof(row_tally) : 0),
            (double)worker_bytes, packed ? 2.0 * output_count(p) : tracing_steps(p),
            each.form == NEEDS_ROWS ? (double)(p->targets.count * entry_bytes) : 0}};
}

/* The outputs' work types are those of a `weight`. */
static apsp_status unpack(void *state, int worker, uint32_t row, row_cells some)
{
    const skimmer *r = state;
    const problem *packed = r->underlying->problem;
    const tally_rules rules = decoding_rules(packed);
    const tally_source source = tally_source_of(packed, row);
    const skimmer_worker *mine = &r->workers[worker];
    for (delivery *out = r->outputs; out < r->outputs + r->output_count; out++) {
        const cost_rule *cost = out->task.problem->answer_cost;
        const int low_bit = cost ? cost->low_bit : packed->packed_bits;
        const int64_t mask = cost ? (INT64_C(1) << cost->bits) - 1 : INT64_MAX;
        for (uint32_t i = 0; i < some.count; i++) {
            const int64_t both =
                get_bounded(some.cells, i, r->underlying->types.work, packed->bound, true).units;
            const bool counts =
                both < INFINITY_I64 &&
                tally_decode(&rules, &source, column_at(some, i), &(tally_number){both});
            mine->cells[i].units = counts ? both >> low_bit & mask : INFINITY_I64;
        }
        TRY(deliver_cells(out, worker, row, (row_cells){mine->cells, some.columns, some.count}));
    }
    return APSP_OK;
}

static row_cells list_entries(const problem *p, const skimmer_worker *mine)
{
    const tracer *t = &mine->routes;
    row_cells entries = {mine->cells, NULL, p->targets.count};
    if (t->met_count < p->targets.count / 4)
        entries = (row_cells){mine->cells, mine->columns,
                              reached_columns(p, t->met, t->met_count, mine->marks, mine->columns)};
    for (uint32_t i = 0; i < entries.count; i++) {
        const uint32_t vertex = listed_vertex(p->targets, column_at(entries, i));
        mine->vertices[i] = is_routed(t, vertex) ? vertex : NO_VERTEX;
    }
    return entries;
}

/* The plane that holds an output: 0 for the distances, or else one more than its cost's index. */
static size_t answer_plane(const problem *p)
{
    return p->answer_cost ? 1 + (size_t)(p->answer_cost - p->costs) : 0;
}

static void fill_cells(const problem *p, const skimmer_worker *mine, uint32_t count)
{
    const tracer *t = &mine->routes;
    const size_t plane = answer_plane(p), stride = plane ? t->map->words : 1;
    const weight *values = plane ? t->totals + plane - 1 : t->distances,
                 infinity = weight_infinity(p->answer.exact);
    for (uint32_t i = 0; i < count; i++)
        mine->cells[i] =
            mine->vertices[i] == NO_VERTEX ? infinity : values[mine->vertices[i] * stride];
}

static void fill_predecessors(const skimmer_worker *mine, row_cells entries, int32_t *row,
                              uint32_t length)
{
    for (uint32_t column = 0; entries.columns && column < length; column++)
        row[column] = APSP_NO_PREDECESSOR;
    for (uint32_t i = 0; i < entries.count; i++) {
        const uint32_t vertex = mine->vertices[i],
                       parent = vertex == NO_VERTEX ? NO_PARENT : mine->routes.parents[vertex];
        row[column_at(entries, i)] = parent == NO_PARENT ? APSP_NO_PREDECESSOR : (int32_t)parent;
    }
}

static apsp_status trace(void *state, int worker, uint32_t row, row_cells some)
{
    const skimmer *r = state;
    const problem *p = r->outputs->task.problem;
    skimmer_worker *mine = &r->workers[worker];
    TRY(trace_row(&mine->routes, listed_vertex(p->sources, row), some, r->underlying->types.work,
                  !r->predecessors || p->cost_count > 0 || r->outputs->checker->chosen[row],
                  r->outputs->context->error));
    const row_cells entries = list_entries(p, mine);
    if (r->predecessors)
        fill_predecessors(mine, entries, r->predecessors + (size_t)row * p->targets.count,
                          p->targets.count);
    for (delivery *out = r->outputs; out < r->outputs + r->output_count; out++) {
        if (r->predecessors && !out->checker->chosen[row])
            continue;
        fill_cells(out->task.problem, mine, entries.count);
        TRY(deliver_cells(out, worker, row, entries));
    }
    return APSP_OK;
}

bool skimmer_wants(const delivery *from, const uint32_t *rows, size_t row_count, size_t plane)
{
    const skimmer *r = from->skimmer_state;
    bool wanted = plane == 0 || (plane > r->map->words && r->predecessors);
    for (const delivery *out = r->outputs; out < r->outputs + r->output_count; out++)
        for (size_t i = 0; plane == answer_plane(out->task.problem) && i < row_count; i++)
            wanted |= !r->predecessors || out->checker->chosen[rows[i]];
    return wanted;
}

/* A tail past the graph's vertices is the other half of a zone, which only the source can be. */
VECTORISED static void fill_from_tails(const problem *p, uint32_t row, const int64_t *distances,
                                       int64_t farthest, const int64_t *tails,
                                       int32_t *predecessors)
{
    const int64_t n = p->graph->arcs.vertex_count, source = listed_vertex(p->sources, row);
    for (size_t i = 0, count = p->targets.count; i < count; i++)
        predecessors[i] = (int32_t)(distances[i] > farthest ? APSP_NO_PREDECESSOR
                                    : tails[i] < n          ? tails[i]
                                                            : source);
    if (own_column(p, row) != NO_VERTEX)
        predecessors[own_column(p, row)] = APSP_NO_PREDECESSOR;
}

VECTORISED static void blank_unrouted(int64_t *cells, const int64_t *distances, size_t count,
                                      int64_t farthest, int64_t infinity)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = distances[i] > farthest ? infinity : cells[i];
}

apsp_status skimmer_take_totals(delivery *from, int worker, uint32_t row, weight *const *planes)
{
    const skimmer *r = from->skimmer_state;
    const problem *p = r->outputs->task.problem;
    const int64_t farthest =
        p->has_cutoff && !p->arcs.exact ? MIN(p->cutoff.units, p->bound.units) : horizon(p).units;
    int64_t *distances = weight_bits(planes[0]);
    __atomic_fetch_add(&from->rows_delivered, 1, __ATOMIC_RELAXED);
    for (uint32_t i = 0; p->has_cutoff && p->shift.heights && i < p->targets.count; i++)
        if (distances[i] + p->column_heights[i].whole - tally_source_of(p, row).shift.whole >
            p->cutoff.units)
            distances[i] = INFINITY_I64;
    if (r->predecessors)
        fill_from_tails(p, row, distances, farthest, weight_bits(planes[1 + r->map->words]),
                        r->predecessors + (size_t)row * p->targets.count);
    for (delivery *out = r->outputs; out < r->outputs + r->output_count; out++) {
        if (r->predecessors && !out->checker->chosen[row])
            continue;
        weight *cells = planes[answer_plane(out->task.problem)];
        blank_unrouted(weight_bits(cells), distances, p->targets.count, farthest,
                       weight_infinity(out->task.problem->answer.exact).units);
        TRY(deliver_row(out, worker, row, cells));
    }
    return APSP_OK;
}

apsp_status skimmer_attach(skimmer *r, delivery *from)
{
    const problem *p = r->outputs->task.problem;
    const size_t workers = (size_t)from->context->threads,
                 each = carve(p, NULL, &(skimmer_worker){0});
    r->underlying = &from->task;
    r->workers = allocate_aligned(workers, sizeof *r->workers, from->context->error);
    r->memory = allocate_zeroed(workers, each, from->context->error);
    for (size_t i = 0; r->workers && r->memory && i < workers; i++) {
        carve(p, r->memory + i * each, &r->workers[i]);
        if (r->map)
            r->workers[i].routes = tracer_in(r->memory + i * each, r->map);
    }
    from->skimmer = r->map ? trace : unpack;
    from->skimmer_state = r;
    return status_of(from->context->error);
}

void skimmer_free(skimmer *r)
{
    free(r->workers);
    free(r->memory);
}
