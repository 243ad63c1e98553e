#include "solver/dense.h"

#include "solver/closure.h"
#include "solver/gpu_rows.h"

forecast estimate_dense(const plan *candidate)
{
    const problem *p = candidate->problem;

    forecast f = estimate_closure(candidate, p->arcs.vertex_count, p->symmetric);
    f.seconds += seconds_with_delivery(candidate, candidate->options.threads, 0);
    f.host_bytes += delivery_bytes(candidate);
    return f;
}

typedef struct {
    delivery *out;
    const row_store *store;
} closed_rows;

static void deliver_closed_row(void *state, int worker, size_t row)
{
    const closed_rows *rows = state;
    const size_t own =
        own_row_number(&rows->store->layout, departure_of_row(rows->out->plan->problem, row));
    const char *cells = row_store_fetch(rows->store, worker, own, 1);
    if (!failed(rows->out->context->error))
        deliver_vertex_row(rows->out, worker, (uint32_t)row, cells);
}

/* Once loaded, a GPU leaves the cores idle for the oracle. The CPU's kernels leave none, so its
 * passes over a dense matrix go before them. */
static apsp_status load_and_close(closure *closed, delivery *out, double *kernel_seconds)
{
    const plan *chosen = out->plan;
    const problem *p = chosen->problem;
    const int threads = out->context->threads;
    const bool beside = chosen->method->on_gpu && threads > 1;
    TRY(closure_load(closed, chosen, &p->arcs, p->symmetric, out->context));
    if (!out->early_rows && (beside || p->arcs.dense)) {
        out->early_rows =
            early_rows_start(p, chosen->options.verify_rows, beside ? threads - 1 : threads);
        if (!beside)
            early_rows_await(out->early_rows);
    }
    return closure_close(closed, out->context, kernel_seconds);
}

apsp_status run_dense(const plan *chosen, delivery *out, double *kernel_seconds)
{
    const problem *p = chosen->problem;
    closure closed;
    const row_store *store = &closed.store;
    if (load_and_close(&closed, out, kernel_seconds) == APSP_OK && p->sources.count > 0) {
        if (store->layout.home == ON_DEVICE)
            deliver_gpu_rows(
                out, &(gpu_rows){store->cells, store->layout.shape.stride, NULL, p->sources.count},
                &store->stage, kernel_seconds);
        else
            run_in_parallel(&store->context, out->statistics ? "totalling" : STAGE_WRITING,
                            p->sources.count, deliver_closed_row, &(closed_rows){out, store});
    }
    closure_free(&closed);
    return status_of(out->context->error);
}
