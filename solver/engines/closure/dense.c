/* Closing the whole matrix (Floyd, 1962): naive, tiled, collapsed and reference. */
#include "base/memory.h"
#include "solver/engines/closure/closure.h"
#include "solver/engines/engine.h"
#include "solver/sinks/gpu_rows.h"

/* Its knowledge is the matrix's closing_share. */
static forecast estimate_matrix(const task *t)
{
    layout l = matrix_layout(t);
    if (t->knowledge)
        l.share = *(const closing_share *)t->knowledge;
    return estimate_closure(&l);
}

/* The share changes nothing but the forecast, so it must come nearly free. */
static missing_fact wants(const task *t, const contest *now)
{
    enum { MOST_GAIN = 20, CLOSINGS_PER_STEP = 50 };
    const network *net = &t->problem->arcs;
    const double seconds = closing_share_steps(net) / t->machine.speeds->cpu_sums;
    if (t->knowledge || t->closure < CLOSE_TILED || now->overflows || seconds == 0 ||
        closing_share_bytes(net) > t->machine.memory / 2)
        return FACT_NONE;
    const double closing = estimate_matrix(t).kernel_seconds;
    return closing < MOST_GAIN * now->leader_seconds &&
                   CLOSINGS_PER_STEP * seconds < fmin(closing, now->leader_seconds)
               ? FACT_DECISIVE
               : FACT_NONE;
}

static apsp_status learn(void **knowledge, const task *t, const contest *now,
                         const work_context *context)
{
    (void)now;
    *knowledge = allocate(1, sizeof(closing_share), context->error);
    return *knowledge ? find_closing_share(&t->problem->arcs, t->problem->symmetric, *knowledge,
                                           context->error)
                      : APSP_ERR_MACHINE;
}

static void forget(void *knowledge, bool all)
{
    if (all)
        free(knowledge);
}

static forecast size(const task *t)
{
    forecast f = estimate_matrix(t);
    f.seconds += seconds_with_delivery(t, t->machine.threads, 0);
    f.host_bytes += delivery_bytes(t);
    return f;
}

/* Once it has the matrix, a GPU leaves the cores idle for the oracle. The CPU's kernels leave none,
 * so its passes over a dense matrix go before them. */
static apsp_status prepare(void *store, delivery *out)
{
    const problem *p = out->task.problem;
    const int threads = out->context->threads;
    checkpoints saving;
    TRY(closure_fill(store, matrix_layout(&out->task), &p->arcs, out, &saving));
    if (out->task.machine.gpu && threads > 1) {
        verifier_start_early(out->checker, threads - 1);
    } else if (p->arcs.dense) {
        verifier_start_early(out->checker, threads);
        background_await(&out->checker->early.solving);
    }
    return closure_close(&saving, out);
}

typedef struct {
    delivery *out;
    const row_store *store;
} closed_rows;

static void deliver_closed_row(void *state, int worker, size_t row)
{
    const closed_rows *rows = state;
    const size_t own =
        own_row_number(&rows->store->layout, departure_of_row(rows->out->task.problem, row));
    const char *cells = row_store_fetch(rows->store, worker, own, 1);
    if (!failed(rows->out->context->error))
        deliver_vertex_row(rows->out, worker, (uint32_t)row, cells);
}

static apsp_status rows(void *prepared, delivery *out)
{
    row_store *store = prepared;
    const uint32_t count = out->task.problem->sources.count;
    row_store_enter(store, out->context);
    if (store->layout.home == ON_DEVICE && count > 0)
        return deliver_gpu_rows(
            out, &(gpu_rows){store->cells, store->layout.shape.stride, .count = count},
            &store->stage);
    return run_in_parallel(&store->context,
                           out->task.needs.form == NEEDS_TALLIES ? "totalling" : STAGE_WRITING,
                           count, deliver_closed_row, &(closed_rows){out, store});
}

static int owner(const task *t, uint32_t row)
{
    return owner_of_row(t->machine.ranks, departure_of_row(t->problem, row));
}

const method CLOSURE_METHOD = {.wants = wants,
                               .learn = learn,
                               .forget = forget,
                               .size = size,
                               .prepared_bytes = sizeof(row_store),
                               .prepare = prepare,
                               .release = row_store_free,
                               .rows = rows,
                               .owner = owner};
