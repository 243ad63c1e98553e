/* Where the targets are few, an engine that searches can start from them instead, over the arcs
 * turned around. All its distances are kept, and then handed in by source as usual. */
#include <string.h>

#include "base/memory.h"
#include "solver/engines/engine.h"

/* The problem's arcs the other way, as a problem of their own with nothing to decode. */
typedef struct {
    graph plain;
    problem problem;
    task task;
} turned_task;

/* Its sources and targets are only counted. */
static void turn(const task *t, const network *arcs, turned_task *turned)
{
    const problem *p = t->problem;
    turned->plain = (graph){*arcs, .labels = p->graph->labels};
    turned->problem = (problem){&turned->plain,
                                .sources.count = p->targets.count,
                                .targets.count = p->sources.count,
                                .arcs = *arcs,
                                .bound = p->bound,
                                .lightest = p->lightest,
                                .symmetric = p->symmetric,
                                .uniform = p->uniform,
                                .step = p->step,
                                .reach = p->reach,
                                .has_cutoff = p->has_cutoff,
                                .cutoff = horizon(p),
                                .answer = {arcs->exact, .bound = p->bound}};
    turned->task = *t;
    turned->task.problem = &turned->problem;
    turned->task.needs = (sink_needs){.form = NEEDS_PAIRS};
    turned->task.verify_rows = 0;
    turned->task.machine.ranks = NULL;
}

static double cell_count(const task *t)
{
    return (double)t->problem->sources.count * t->problem->targets.count;
}

static double reversed_bytes(const task *t)
{
    return t->problem->symmetric ? 0 : network_bytes(&t->problem->arcs);
}

static double held_bytes(const task *t)
{
    return delivery_bytes(t) + reversed_bytes(t) +
           cell_count(t) * (double)type_size(t->types.work) + 8.0 * t->problem->arcs.vertex_count;
}

static forecast size(const task *t)
{
    enum { PASSES_TO_REVERSE = 8, BYTES_TO_PLACE_CELL = 48 };
    const double bandwidth = t->machine.speeds->cpu_bandwidth,
                 reversing = PASSES_TO_REVERSE * reversed_bytes(t) / bandwidth;
    turned_task turned;
    turn(t, &t->problem->arcs, &turned);
    turned.task.machine.memory -= held_bytes(t);
    forecast f = t->usual->size(&turned.task);
    f.batch_rows = 0;
    f.setup_seconds += reversing;
    f.seconds += reversing + seconds_with_delivery(t, t->machine.threads,
                                                   cell_count(t) * BYTES_TO_PLACE_CELL / bandwidth);
    f.host_bytes += held_bytes(t);
    return f;
}

typedef struct {
    network reversed;
    dense_weights transposed;
    const method *usual;
    void *prepared; /* the usual method's */
} turning;

static delivery turned_delivery(const turning *made, const delivery *out, turned_task *turned)
{
    turn(&out->task, &made->reversed, turned);
    turned->task.machine.memory -= held_bytes(&out->task);
    return (delivery){turned->task, out->forecast, out->context,
                      out->sink,    out->checker,  .report = out->report};
}

static apsp_status prepare(void *prepared, delivery *out)
{
    turning *made = prepared;
    const problem *p = out->task.problem;
    failure *error = out->context->error;
    made->usual = out->task.usual;
    made->reversed = network_borrow(&p->arcs);
    if (p->arcs.dense) {
        made->transposed = dense_transposed(p->arcs.dense);
        made->reversed.dense = &made->transposed;
    } else if (!p->symmetric) {
        TRY(network_reverse(&p->arcs, &made->reversed, error));
    }
    if (!made->usual->prepare ||
        !(made->prepared = allocate_zeroed(1, made->usual->prepared_bytes, error)))
        return status_of(error);
    turned_task turned;
    delivery inner = turned_delivery(made, out, &turned);
    return made->usual->prepare(made->prepared, &inner);
}

static void release(void *prepared)
{
    turning *made = prepared;
    if (made->prepared)
        made->usual->release(made->prepared);
    free(made->prepared);
    network_free(&made->reversed);
}

typedef struct {
    delivery *out;
    char *cells; /* the problem's own matrix, in the work type */
    size_t row_bytes;
} transposing;

static SPECIALISED void place_cells(const transposing *m, uint32_t column, row_cells some,
                                    size_t cell_size)
{
    for (size_t i = 0; i < some.count; i++)
        memcpy(m->cells + column_at(some, i) * m->row_bytes + column * cell_size,
               (const char *)some.cells + i * cell_size, cell_size);
}

static apsp_status take_column(void *state, int worker, uint32_t column, row_cells some)
{
    (void)worker;
    const transposing *m = state;
    switch (type_size(m->out->task.types.work)) {
    case 2: place_cells(m, column, some, 2); break;
    case 4: place_cells(m, column, some, 4); break;
    default: place_cells(m, column, some, 8);
    }
    return APSP_OK;
}

enum { ROWS_AT_ONCE = 128 };

/* A search by levels counts a zone's arc to itself as a step, so that cell is set here. */
static void deliver_some_rows(void *state, int worker, size_t index)
{
    const transposing *m = state;
    const task *t = &m->out->task;
    const problem *p = t->problem;
    const size_t first = index * ROWS_AT_ONCE, end = MIN(p->sources.count, first + ROWS_AT_ONCE);
    for (size_t row = first; p->departures && row < end; row++)
        if (own_column(p, row) != NO_VERTEX)
            put_work_value(m->cells + row * m->row_bytes, own_column(p, row), t->types.work,
                           (weight){0}, p);
    deliver_rows(m->out, worker, (uint32_t)first, (uint32_t)(end - first),
                 m->cells + first * m->row_bytes);
}

static apsp_status rows(void *prepared, delivery *out)
{
    const turning *made = prepared;
    const task *t = &out->task;
    const problem *p = t->problem;
    failure *error = out->context->error;
    turned_task turned;
    delivery inner = turned_delivery(made, out, &turned);
    transposing m = {out, .row_bytes = p->targets.count * type_size(t->types.work)};
    uint32_t *starts = p->departures ? allocate(p->sources.count, sizeof *starts, error) : NULL;
    const vertex_list ends = {starts ? starts : p->sources.vertices, p->sources.count};
    for (uint32_t row = 0; starts && row < p->sources.count; row++)
        starts[row] = departure_of_row(p, row);
    if (!failed(error) && (m.cells = allocate(p->sources.count, m.row_bytes, error)) &&
        problem_select(&turned.problem, p->targets, ends, error) == APSP_OK) {
        row_kernels_for(t->machine.isa, t->types.work)
            ->fill_infinity(m.cells, (size_t)p->sources.count * p->targets.count);
        inner.skimmer = take_column;
        inner.skimmer_state = &m;
        if (make_rows((row_maker){made->usual->rows, made->prepared}, &inner) == APSP_OK)
            run_in_parallel(out->context, NULL, divide_up(p->sources.count, ROWS_AT_ONCE),
                            deliver_some_rows, &m);
    }
    free(turned.problem.column_of);
    free(m.cells);
    free(starts);
    return status_of(error);
}

static const method TURNED_METHOD = {.size = size,
                                     .prepared_bytes = sizeof(turning),
                                     .prepare = prepare,
                                     .release = release,
                                     .rows = rows};

const method *searching_from_targets(const task *t)
{
    const problem *p = t->problem;
    return p->targets.count < p->sources.count && !t->machine.gpu && !p->loads &&
                   t->needs.probe_count == 0 && !p->arcs.dense_heights
               ? &TURNED_METHOD
               : NULL;
}
