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
    const square_matrix *matrix;
} closed_rows;

static void deliver_closed_row(void *state, int worker, size_t row)
{
    const closed_rows *rows = state;
    deliver_vertex_row(rows->out, worker, (uint32_t)row,
                       matrix_row(rows->matrix, departure_of_row(rows->out->plan->problem, row)));
}

apsp_status run_dense(const plan *chosen, delivery *out, double *kernel_seconds)
{
    const problem *p = chosen->problem;
    closure closed;
    const square_matrix *matrix = &closed.matrix;
    if (closure_compute(&closed, chosen, &p->arcs, p->symmetric, out->context, kernel_seconds) ==
        APSP_OK) {
        if (chosen->method->on_gpu)
            deliver_gpu_rows(out,
                             &(gpu_rows){matrix->cells, matrix->stride, NULL, p->sources.count},
                             &closed.stage, kernel_seconds);
        else
            run_in_parallel(out->context, out->statistics ? "totalling" : STAGE_WRITING,
                            p->sources.count, deliver_closed_row, &(closed_rows){out, matrix});
    }
    closure_free(&closed);
    return status_of(out->context->error);
}
