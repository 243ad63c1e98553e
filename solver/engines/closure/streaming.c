/* Ranks relax their strips of the next round's pivots first, and broadcast those while they relax
 * the rest. Once rounds have been agreed on, each makes their broadcasts whatever befalls it. */
#include "solver/engines/closure/streaming.h"

#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "solver/engines/closure/strip_steps.h"

/* Agreeing makes every rank wait for the slowest, so shallow rounds do not each do it. */
enum { PIVOTS_BETWEEN_AGREEMENTS = 1024 };

/* Several strips only where they lie in memory, and need no fetching. */
typedef struct {
    size_t first, count;
} strip_run;

typedef struct {
    const row_store *store;
    strip_steps steps;
    work_context context;
    uint32_t depth; /* the same on all ranks */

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
    const pivot_panel *panel = &s->steps.panel;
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
    const size_t offset = index * STRIP_ROWS;
    char *rows = s->incoming ? s->incoming + index * strip_bytes(s)
                             : row_store_fetch(s->store, worker,
                                               s->steps.panel.first_pivot + offset, STRIP_ROWS);
    strip_steps_take(&s->steps, worker, (uint32_t)offset, rows);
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
    strip_steps_relax(&s->steps, worker, rows, run.count, &s->context);
    row_store_commit(s->store, worker, first, STRIP_ROWS);
    offer_if_pivots(s, first, rows);
    __atomic_fetch_add(&s->strips_done, run.count, __ATOMIC_RELAXED);
}

static void run_round(streaming *s)
{
    pivot_panel *panel = &s->steps.panel;
    const work_context unobserved = {.threads = s->context.threads, .error = s->context.error};
    panel->first_pivot = s->next_first;
    panel->depth = s->next_end - s->next_first;
    run_in_parallel(&unobserved, NULL, panel->depth / STRIP_ROWS, take_pivot_strip, s);
    expect_pivots(s, s->next_end);
    if (!failed(s->context.error) && strip_steps_close_pivots(&s->steps, &s->context) == APSP_OK)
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
    failure *error = store->context.error;
    if (saving->pivots_restored == store->layout.shape.size)
        return APSP_OK;
    streaming s = {.store = store,
                   .runs = allocate(store->layout.own_rows / STRIP_ROWS, sizeof *s.runs, error)};
    s.context =
        (work_context){MIN(store->layout.workers, store->context.threads), keep_moving, &s, error};
    if (store->layout.ranks)
        s.incoming = allocate_aligned(store->layout.depth, store->row_bytes, error);
    if (strip_steps_create(&s.steps, store) == APSP_OK)
        run_rounds(&s, saving, seconds);
    strip_steps_free(&s.steps);
    free(s.incoming);
    free(s.runs);
    return status_of(error);
}
