#include "base/clock.h"
#include "base/memory.h"
#include "kernels/cpu/closure.h"
#include "solver/delivery.h"
#include "solver/sparse.h"
#include "solver/sweep_setup.h"

static size_t batch_size(const plan *c)
{
    return BATCH_BYTES / type_size(c->work_type);
}

static size_t batch_count(const plan *c)
{
    return divide_up(c->problem->sources.count, batch_size(c));
}

/* Rows a power of two apart would share the cache's sets while they are transposed. */
static size_t row_stride_bytes(const plan *c)
{
    return (divide_up(c->problem->targets.count * type_size(c->work_type), CACHE_LINE) | 1) *
           CACHE_LINE;
}

typedef struct {
    sweep_scratch scratch;
    uint64_t *seen;
    uint32_t *ascent;
    char *columns, *rows; /* a batch by column, and a cache line's worth of its lanes by row */
} sweeper;

static void *take(char *memory, size_t *used, size_t count, size_t size)
{
    const size_t start = *used;
    *used += round_up(count * size, CACHE_LINE);
    return memory ? memory + start : NULL;
}

/* Divides one worker's memory, or with NULL only measures it. */
static size_t carve(const plan *c, char *memory, sweeper *worker)
{
    const size_t n = c->problem->arcs.vertex_count, core = c->sparse.core_size,
                 size = type_size(c->work_type);
    const size_t ascent = largest_ascent(c, batch_size(c)), forms_rows = !lane_totals_suffice(c);
    size_t used = 0;
    worker->seen = take(memory, &used, divide_up(n, 64), sizeof(uint64_t));
    worker->ascent = take(memory, &used, ascent, sizeof(uint32_t));
    worker->scratch.index_of = take(memory, &used, n, sizeof(uint32_t));
    worker->scratch.entries = take(memory, &used, core, sizeof(uint32_t));
    worker->scratch.entry_lengths = take(memory, &used, core, size);
    worker->scratch.core_rows =
        take(memory, &used, cpu_matrix_shape(c->work_type, (uint32_t)core).stride, CACHE_LINE);
    worker->scratch.slots =
        take(memory, &used, c->sparse.trunk_end + c->sparse.height, BATCH_BYTES);
    worker->scratch.climbed = take(memory, &used, ascent, BATCH_BYTES);
    worker->columns = take(memory, &used, forms_rows * c->problem->targets.count, BATCH_BYTES);
    worker->rows = take(memory, &used, forms_rows * CACHE_LINE / size, row_stride_bytes(c));
    return used;
}

static size_t worker_bytes(const plan *c)
{
    return carve(c, NULL, &(sweeper){0});
}

static int worker_count(const plan *c)
{
    const double shared = estimate_sweep_setup(c).host_bytes + delivery_bytes(c);
    return workers_within(c, shared, (double)worker_bytes(c), batch_count(c));
}

forecast estimate_sparse_cpu(const plan *candidate)
{
    const int workers = worker_count(candidate);
    const double speed = candidate->work_type == TYPE_U16 ? candidate->profile.cpu_sweep_u16
                                                          : candidate->profile.cpu_sweep;
    const double thread_seconds = (double)round_up(batch_count(candidate), (size_t)workers) *
                                  BATCH_BYTES * relaxations_per_source(candidate) / speed;
    forecast f = estimate_sweep_setup(candidate);
    f.kernel_seconds += thread_seconds / parallel_gain(candidate, workers);
    f.seconds += seconds_with_delivery(candidate, workers, thread_seconds);
    f.host_bytes += delivery_bytes(candidate) + workers * (double)worker_bytes(candidate);
    return f;
}

typedef struct {
    delivery *out;
    const sweep_setup *setup;
    char *memory;
    size_t worker_bytes;
    uint64_t nanoseconds; /* in the kernels, over all workers */
} sweeping;

static void deliver_columns(const sweeping *s, int worker, const sweeper *mine,
                            const uint32_t *rows, size_t count)
{
    const plan *chosen = s->out->plan;
    const size_t size = type_size(chosen->work_type), band = CACHE_LINE / size,
                 stride = row_stride_bytes(chosen);
    for (size_t first = 0; first < count; first += band) {
        tile_kernels_for(chosen->options.isa, chosen->work_type)
            ->transpose(mine->rows, stride / size, mine->columns + first * size, batch_size(chosen),
                        chosen->problem->targets.count, band);
        for (size_t lane = first; lane < MIN(first + band, count); lane++)
            if (deliver_row(s->out, worker, rows[lane], mine->rows + (lane - first) * stride) !=
                APSP_OK)
                return;
    }
}

static void sweep_one_batch(void *state, int worker, size_t index)
{
    sweeping *s = state;
    const plan *chosen = s->out->plan;
    const sweep_kernels *kernels = sweep_kernels_for(chosen->options.isa, chosen->work_type);
    const size_t first = index * batch_size(chosen);
    const bool totals_only = lane_totals_suffice(chosen);
    const double started = clock_seconds();
    sweeper mine;
    carve(chosen, s->memory + (size_t)worker * s->worker_bytes, &mine);
    sweep_batch batch = {s->setup->sources + first, mine.ascent,
                         (uint32_t)MIN(batch_size(chosen), chosen->problem->sources.count - first),
                         0};
    batch.ascent_size =
        find_ascent(&chosen->hierarchy, batch.sources, batch.source_count, mine.seen, mine.ascent);

    lane_totals totals[BATCH_BYTES / sizeof(uint16_t)];
    if (totals_only)
        kernels->to_totals(&s->setup->program, &batch, &mine.scratch, totals);
    else
        kernels->to_columns(&s->setup->program, &batch, &mine.scratch, mine.columns);
    __atomic_fetch_add(&s->nanoseconds, (uint64_t)(1e9 * (clock_seconds() - started)),
                       __ATOMIC_RELAXED);

    if (totals_only)
        for (size_t lane = 0; lane < batch.source_count; lane++)
            deliver_lane_totals(s->out, s->setup->rows[first + lane], totals[lane]);
    else
        deliver_columns(s, worker, &mine, s->setup->rows + first, batch.source_count);
}

apsp_status run_sparse_cpu(const plan *chosen, delivery *out, double *kernel_seconds)
{
    work_context context = *out->context;
    sweep_setup setup;
    sweeping s = {.out = out, .setup = &setup, .worker_bytes = worker_bytes(chosen)};
    if (sweep_setup_create(&setup, chosen, &context, kernel_seconds) == APSP_OK) {
        context.threads = worker_count(chosen);
        s.memory = allocate_aligned((size_t)context.threads, s.worker_bytes, context.error);
        run_in_parallel(&context, STAGE_SWEEPING, batch_count(chosen), sweep_one_batch, &s);
        *kernel_seconds += 1e-9 * (double)s.nanoseconds / context.threads;
    }
    free(s.memory);
    sweep_setup_free(&setup);
    return status_of(context.error);
}
