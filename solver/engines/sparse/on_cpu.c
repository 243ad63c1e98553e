#include "base/clock.h"
#include "base/memory.h"
#include "kernels/cpu/closure.h"
#include "solver/engines/sparse/sweep.h"
#include "solver/sinks/lanes.h"

static size_t batch_count(const task *t)
{
    return divide_up(t->problem->sources.count, cpu_lanes(t));
}

typedef struct {
    sweep_scratch scratch;
    uint64_t *seen;
    uint32_t *ascent;
    char *columns, *rows; /* a batch by column, and a cache line's worth of its lanes by row */
} sweeper;

/* Divides one worker's memory, or with NULL only measures it. */
static size_t carve(const task *t, char *memory, sweeper *worker)
{
    const size_t n = t->problem->arcs.vertex_count, core = facts_of(t).core_size,
                 size = type_size(t->types.work);
    const size_t ascent = largest_ascent(t, cpu_lanes(t)), forms_rows = !tallies_in_lanes(t);
    const size_t core_stride = cpu_matrix_shape(t->types.work, (uint32_t)core).stride;
    carving from = {memory, CACHE_LINE, 0};
    worker->seen = carve_off(&from, divide_up(n, 64) * sizeof(uint64_t));
    worker->ascent = carve_off(&from, ascent * sizeof(uint32_t));
    worker->scratch.index_of = carve_off(&from, n * sizeof(uint32_t));
    worker->scratch.entries = carve_off(&from, core * sizeof(uint32_t));
    worker->scratch.entry_lengths = carve_off(&from, core * size);
    worker->scratch.core_rows = carve_off(&from, core_stride * CACHE_LINE);
    worker->scratch.slots =
        carve_off(&from, (size_t)(facts_of(t).trunk_end + facts_of(t).height) * BATCH_BYTES);
    worker->scratch.climbed = carve_off(&from, ascent * BATCH_BYTES);
    worker->columns = carve_off(&from, forms_rows * t->problem->targets.count * BATCH_BYTES);
    worker->rows = carve_off(&from, forms_rows * band_bytes(t));
    return from.used;
}

static size_t worker_bytes(const task *t)
{
    return carve(t, NULL, &(sweeper){0});
}

static int worker_count(const task *t)
{
    const double shared = estimate_sweep_setup(t, 0).host_bytes + delivery_bytes(t);
    return workers_within(&t->machine, shared, (double)worker_bytes(t), batch_count(t));
}

/* The trunk's distances come from beyond the nearest cache, and the core's rows from memory: one
 * for each entry that no other covers. The numbers were fitted on generated graphs. */
static double seconds_per_source(const task *t)
{
    const machine_profile *speeds = t->machine.speeds;
    const sparse_facts facts = facts_of(t);
    const double speed = t->types.work == TYPE_U16 ? speeds->cpu_sweep_u16 : speeds->cpu_sweep,
                 entries = 0.6 * sqrt(facts.last_degree);
    return (double)type_size(t->types.work) *
           ((relaxations_per_source(t) + 2 * facts.trunk_arcs) / speed +
            entries * facts.core_size / speeds->cpu_bandwidth);
}

forecast estimate_cpu_sweep(const task *t)
{
    const int workers = worker_count(t);
    const double sources = (double)(round_up(batch_count(t), (size_t)workers) * cpu_lanes(t)),
                 cells = sources * t->problem->targets.count,
                 size = (double)type_size(t->types.work);
    const double relaxing = sources * seconds_per_source(t),
                 thread_seconds = relaxing + lane_seconds(t, cells);
    /* The kernel stores the columns; turning them into rows is the delivery's time. */
    const double in_kernel = tallies_in_lanes(t)
                                 ? thread_seconds
                                 : relaxing + cells * size / t->machine.speeds->cpu_bandwidth;
    forecast f = estimate_sweep_setup(t, 0);
    f.kernel_seconds += in_kernel / parallel_gain(&t->machine, workers);
    f.seconds += tallies_in_lanes(t) ? thread_seconds / parallel_gain(&t->machine, workers) /
                                           rank_count(t->machine.ranks)
                                     : seconds_with_delivery(t, workers, thread_seconds);
    f.host_bytes += delivery_bytes(t) + workers * (double)worker_bytes(t);
    return f;
}

typedef struct {
    delivery *out;
    const sweep_setup *setup;
    char *memory;
    size_t worker_bytes;
    uint64_t nanoseconds; /* in the kernels, over all workers */
} sweeping;

static void sweep_one_batch(void *state, int worker, size_t index)
{
    sweeping *s = state;
    const task *t = &s->out->task;
    const sweep_kernels *kernels = sweep_kernels_for(t->machine.isa, t->types.work);
    const size_t first = index * cpu_lanes(t);
    const bool totals_only = tallies_in_lanes(t);
    const double started = clock_seconds();
    sweeper mine;
    carve(t, s->memory + (size_t)worker * s->worker_bytes, &mine);
    sweep_batch batch = {s->setup->order.sources + first, mine.ascent,
                         (uint32_t)MIN(cpu_lanes(t), t->problem->sources.count - first), 0};
    batch.ascent_size =
        find_ascent(hierarchy_of(t), batch.sources, batch.source_count, mine.seen, mine.ascent);

    const lane_rows rows = {s->setup->order.rows + first, batch.source_count};
    lane_tally tally;
    if (totals_only) {
        begin_lane_tally(s->out, worker, rows, &tally);
        kernels->to_tally(&s->setup->program, &batch, &mine.scratch, &tally);
    } else {
        kernels->to_columns(&s->setup->program, &batch, &mine.scratch, mine.columns);
    }
    __atomic_fetch_add(&s->nanoseconds, (uint64_t)(1e9 * (clock_seconds() - started)),
                       __ATOMIC_RELAXED);

    if (totals_only)
        deliver_lane_tally(s->out, rows, &tally);
    else
        deliver_columns(s->out, worker, rows,
                        (row_cells){mine.columns, NULL, t->problem->targets.count}, mine.rows);
}

apsp_status sweep_on_cpu(const sweep_setup *setup, delivery *out)
{
    const task *t = &out->task;
    const work_context context = with_threads(out->context, worker_count(t));
    sweeping s = {out, setup, .worker_bytes = worker_bytes(t)};
    s.memory = allocate_aligned((size_t)context.threads, s.worker_bytes, context.error);
    run_in_parallel(&context, STAGE_SWEEPING, batch_count(t), sweep_one_batch, &s);
    out->report->kernel_seconds += 1e-9 * (double)s.nanoseconds / context.threads;
    free(s.memory);
    return status_of(context.error);
}
