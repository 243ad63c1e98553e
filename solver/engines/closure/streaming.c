/* Ranks relax their strips of the next round's pivots first, and broadcast those while they relax
 * the rest. Once rounds have been agreed on, each makes their broadcasts whatever befalls it. */
#include "solver/engines/closure/streaming.h"

#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "kernels/cpu/closure.h"
#include "kernels/cpu/strips.h"
#include "kernels/cuda/strips.h"

/* Agreeing makes every rank wait for the slowest, so shallow rounds do not each do it. */
enum { PIVOTS_BETWEEN_AGREEMENTS = 1024 };

/* Several strips only where they lie in memory, and need no fetching. */
typedef struct {
    size_t first, count;
} strip_run;

typedef struct {
    const row_store *store;
    work_context context;
    uint32_t depth; /* the same on all ranks */

    /* In the memory of the layout's device. The strips themselves lie in the host's. */
    pivot_panel panel;
    char *pivots;        /* the distances among the round's pivots */
    char *worker_memory; /* for each worker: its scratch and, on a GPU, its strip */
    size_t scratch_bytes, worker_bytes;

    /* The next round's pivots. */
    uint32_t next_first, next_end;
    char *incoming;     /* their rows; NULL without ranks */
    size_t first_strip; /* the first own one from there on */
    size_t unready;     /* own strips among them that are not yet in `incoming` */
    bool announced;
    strip_run *runs;
    size_t strips_done;
} streaming;

static size_t strip_bytes(const streaming *s)
{
    return STRIP_ROWS * s->store->row_bytes;
}

/* NULL for the CPU. */
static const gpu_device *gpu_of(const streaming *s)
{
    return s->store->layout.machine.gpu;
}

static square_matrix pivot_block(const streaming *s)
{
    square_matrix block = shape_like(&s->store->layout, s->panel.depth);
    block.cells = s->pivots;
    return block;
}

static void *allocate_there(const streaming *s, size_t bytes)
{
    failure *error = s->store->context.error;
    return gpu_of(s) ? gpu_allocate(gpu_of(s), bytes, error) : allocate_aligned(bytes, 1, error);
}

static char *scratch_of(const streaming *s, int worker)
{
    return s->worker_memory + (size_t)worker * s->worker_bytes;
}

/* Through the worker's small pinned buffer: pinning the matrix would take longer than closing it.
 */
static void move_strip(const streaming *s, int worker, char *rows, bool to_device)
{
    const row_store *store = s->store;
    char *pinned = staging_buffer(&store->stage, worker),
         *there = scratch_of(s, worker) + s->scratch_bytes;
    const size_t whole = strip_bytes(s), piece = store->stage.rows_each * store->row_bytes;
    for (size_t done = 0; done < whole && !failed(store->context.error); done += piece) {
        const size_t bytes = MIN(piece, whole - done);
        if (to_device)
            memcpy(pinned, rows + done, bytes);
        gpu_copy(gpu_of(s), to_device ? there + done : pinned, to_device ? pinned : there + done,
                 bytes, store->context.error);
        if (!to_device)
            memcpy(rows + done, pinned, bytes);
    }
}

static strip_view bring_strip(const streaming *s, int worker, char *rows)
{
    if (gpu_of(s)) {
        move_strip(s, worker, rows, true);
        rows = scratch_of(s, worker) + s->scratch_bytes;
    }
    return (strip_view){rows, s->store->layout.shape.stride, 0, s->panel.width};
}

static void pack(const streaming *s, uint32_t first_row, strip_view rows)
{
    if (gpu_of(s))
        gpu_pack_panel(gpu_of(s), &s->panel, first_row, rows, s->store->context.error);
    else
        cpu_pack_panel(&s->panel, first_row, rows, s->store->layout.machine.isa);
}

static void expect_pivots(streaming *s, uint32_t first)
{
    s->next_first = first;
    s->next_end = MIN(first + s->depth, s->store->layout.shape.padded_size);
    s->first_strip = own_strips_before(s->store->layout.ranks, first);
    s->unready = own_strips_before(s->store->layout.ranks, s->next_end) - s->first_strip;
    s->announced = false;
    s->strips_done = 0;
}

static void offer_if_pivots(streaming *s, size_t own_first, const char *rows)
{
    const size_t row = whole_row_number(&s->store->layout, own_first);
    if (!s->incoming || row < s->next_first || row >= s->next_end)
        return;
    memcpy(s->incoming + (row - s->next_first) * s->store->row_bytes, rows, strip_bytes(s));
    __atomic_fetch_sub(&s->unready, 1, __ATOMIC_RELEASE);
}

/* MPI moves a broadcast only while it is being called. */
static void exchange(streaming *s, bool to_the_end)
{
    const ranks *all = s->store->layout.ranks;
    if (!all || !(to_the_end || __atomic_load_n(&s->unready, __ATOMIC_ACQUIRE) == 0))
        return;
    for (size_t row = s->next_first; !s->announced && row < s->next_end; row += STRIP_ROWS)
        all->start_broadcast(s->incoming + (row - s->next_first) * s->store->row_bytes,
                             strip_bytes(s), owner_of_row(all, row));
    s->announced = true;
    all->broadcasts_ended(to_the_end);
}

static bool keep_moving(void *state, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    streaming *s = state;
    const layout *l = &s->store->layout;
    const pivot_panel *panel = &s->panel;
    const double rows_done =
        STRIP_ROWS * (double)__atomic_load_n(&s->strips_done, __ATOMIC_RELAXED);
    exchange(s, false);
    return report_progress(
               &s->store->context, STAGE_CLOSING,
               (panel->first_pivot + panel->depth * rows_done / fmax(1, (double)l->own_rows)) /
                   panel->width) == APSP_OK;
}

static void take_pivot_strip(void *state, int worker, size_t index)
{
    const streaming *s = state;
    const row_store *store = s->store;
    const uint32_t first_row = (uint32_t)index * STRIP_ROWS;
    char *rows = s->incoming
                     ? s->incoming + index * strip_bytes(s)
                     : row_store_fetch(store, worker, s->panel.first_pivot + first_row, STRIP_ROWS);
    const strip_view strip = bring_strip(s, worker, rows);
    const square_matrix block = pivot_block(s);
    const size_t size = type_size(block.type), bytes = block.size * size;
    const char *from = (const char *)strip.cells + s->panel.first_pivot * size;
    pack(s, first_row, strip);
    if (gpu_of(s))
        gpu_copy_rows(gpu_of(s), matrix_row(&block, first_row), from, store->row_bytes, bytes,
                      STRIP_ROWS, store->context.error);
    for (size_t i = 0; !gpu_of(s) && i < STRIP_ROWS; i++)
        memcpy(matrix_row(&block, first_row + i), from + i * store->row_bytes, bytes);
}

static apsp_status close_pivots(const streaming *s)
{
    const square_matrix block = pivot_block(s);
    double seconds = 0;
    TRY(gpu_of(s) ? gpu_close(gpu_of(s), &block, CLOSE_TILED, &s->context, &seconds)
                  : cpu_close(&block, CLOSE_TILED, s->store->layout.machine.isa, &s->context));
    for (uint32_t row = 0; row < block.size; row += STRIP_ROWS)
        pack(s, row,
             (strip_view){matrix_row(&block, row), block.stride, s->panel.first_pivot, block.size});
    return status_of(s->context.error);
}

/* Own strips go from the next pivots' on, cyclically. Those go singly, so that they are ready soon.
 */
static size_t list_runs(streaming *s)
{
    const size_t strips = s->store->layout.own_rows / STRIP_ROWS,
                 most = strips_at_once(&s->store->layout);
    size_t count = 0;
    for (size_t done = 0; done < strips; done += s->runs[count++].count) {
        const size_t first = (s->first_strip + done) % strips;
        s->runs[count] =
            (strip_run){first, done < s->unready ? 1 : MIN(most, strips - MAX(first, done))};
    }
    return count;
}

static void relax_run(void *state, int worker, size_t index)
{
    streaming *s = state;
    const strip_run run = s->runs[index];
    const size_t first = run.first * STRIP_ROWS;
    char *rows = row_store_fetch(s->store, worker, first, STRIP_ROWS);
    const strip_view strip = bring_strip(s, worker, rows);
    if (!gpu_of(s))
        cpu_relax_strips(&s->panel, strip, run.count, scratch_of(s, worker),
                         s->store->layout.machine.isa, &s->context);
    else if (gpu_relax_strip(gpu_of(s), &s->panel, strip, scratch_of(s, worker),
                             s->context.error) == APSP_OK)
        move_strip(s, worker, rows, false);
    row_store_commit(s->store, worker, first, STRIP_ROWS);
    offer_if_pivots(s, first, rows);
    __atomic_fetch_add(&s->strips_done, run.count, __ATOMIC_RELAXED);
}

static void run_round(streaming *s)
{
    pivot_panel *panel = &s->panel;
    const work_context unobserved = {.threads = s->context.threads, .error = s->context.error};
    panel->first_pivot = s->next_first;
    panel->depth = s->next_end - s->next_first;
    run_in_parallel(&unobserved, NULL, panel->depth / STRIP_ROWS, take_pivot_strip, s);
    expect_pivots(s, s->next_end);
    if (!failed(s->context.error) && close_pivots(s) == APSP_OK)
        run_in_parallel(&s->context, NULL, list_runs(s), relax_run, s);
    exchange(s, true);
}

static apsp_status run_rounds(streaming *s, checkpoints *saving, double *seconds)
{
    const layout *l = &s->store->layout;
    failure *error = s->context.error;
    uint64_t shortfall = UINT32_MAX - l->depth;
    TRY(ranks_combine(l->ranks, &shortfall, 1, COMBINE_MAX, error));
    s->depth = UINT32_MAX - (uint32_t)shortfall;
    double started = clock_seconds();
    expect_pivots(s, saving->pivots_restored);
    for (size_t first = 0; s->incoming && first < l->own_rows; first += STRIP_ROWS)
        offer_if_pivots(s, first, row_store_place(s->store, 0, first));
    exchange(s, true);
    while (s->next_first < l->shape.size) {
        TRY(ranks_agree(l->ranks, error));
        const uint32_t agreed_end =
            MIN(s->next_first + (l->ranks ? PIVOTS_BETWEEN_AGREEMENTS : 1), l->shape.size);
        while (s->next_first < agreed_end)
            run_round(s);
        *seconds += clock_seconds() - started;
        TRY(checkpoint_if_due(saving, MIN(s->next_first, l->shape.size)));
        started = clock_seconds();
    }
    return status_of(error);
}

apsp_status close_in_strips(checkpoints *saving, double *seconds)
{
    const row_store *store = saving->store;
    const layout *l = &store->layout;
    failure *error = store->context.error;
    if (saving->pivots_restored == l->shape.size)
        return APSP_OK;
    streaming s = {
        .store = store,
        .context = {MIN(l->workers, store->context.threads), keep_moving, &s, error},
        .panel = {.type = l->shape.type, .width = l->shape.padded_size, .depth = l->depth},
        .scratch_bytes = strips_at_once(l) * strip_scratch_bytes(l->shape.type, l->depth),
        .runs = allocate(l->own_rows / STRIP_ROWS, sizeof *s.runs, error)};
    if (l->ranks)
        s.incoming = allocate_aligned(l->depth, store->row_bytes, error);
    const square_matrix block = pivot_block(&s);
    s.worker_bytes = s.scratch_bytes + (gpu_of(&s) ? strip_bytes(&s) : 0);
    s.panel.packed = allocate_there(&s, l->depth * store->row_bytes);
    s.pivots = allocate_there(&s, l->depth * matrix_row_bytes(&block));
    s.worker_memory = allocate_there(&s, (size_t)l->workers * s.worker_bytes);
    if (!failed(error))
        run_rounds(&s, saving, seconds);
    void (*const release)(void *) = gpu_of(&s) ? gpu_free : free;
    release(s.panel.packed);
    release(s.pivots);
    release(s.worker_memory);
    free(s.incoming);
    free(s.runs);
    return status_of(error);
}
