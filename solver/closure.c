#include "solver/closure.h"

#include "base/clock.h"
#include "base/memory.h"
#include "kernels/cpu/closure.h"
#include "kernels/cpu/tiled.h"
#include "solver/fill.h"
#include "solver/streaming.h"
#include "solver/workspace.h"

typedef struct {
    const row_store *store;
    const network *net;
} loading;

static void load_block(void *state, int worker, size_t first, size_t count)
{
    const loading *load = state;
    const row_store *store = load->store;
    fill_rows(store->plan, load->net, whole_row_number(&store->layout, first), count,
              row_store_place(store, worker, first), store->layout.shape.stride);
    row_store_commit(store, worker, first, count);
}

apsp_status closure_load(closure *closed, const plan *chosen, const network *net, bool symmetric,
                         const work_context *context)
{
    *closed = (closure){0};
    row_store *store = &closed->store;
    TRY(row_store_create(store, chosen, choose_layout(chosen, net->vertex_count, symmetric),
                         context));
    closed->saving = checkpoints_for(store, net);
    TRY(checkpoint_load(&closed->saving, &closed->pivots_done));
    if (chosen->workspace)
        chosen->workspace->pivots_resumed = closed->pivots_done;
    return closed->pivots_done > 0
               ? APSP_OK
               : row_store_visit(store, "loading", load_block, &(loading){store, net});
}

square_matrix closure_matrix(const closure *closed)
{
    square_matrix matrix = closed->store.layout.shape;
    matrix.cells = closed->store.cells;
    return matrix;
}

/* Short enough for a checkpoint to come about on time, and whole rounds of every kernel, so that
 * even inexact sums do not depend on it. */
static uint32_t pivots_per_stretch(const closure *closed)
{
    const square_matrix *shape = &closed->store.layout.shape;
    const double seconds =
        estimate_closure(closed->store.plan, shape->size, shape->symmetric).kernel_seconds;
    const double share = fmin(1, closed->saving.interval / 8 / seconds);
    return (uint32_t)round_up((size_t)fmax(1, share * shape->padded_size), MOST_PIVOTS);
}

static apsp_status close_stretch(const plan *chosen, const square_matrix *matrix,
                                 const work_context *context, double *kernel_seconds)
{
    if (chosen->method->on_gpu)
        return gpu_close(&chosen->gpu, matrix, chosen->method->closure, context, kernel_seconds);
    const double started = clock_seconds();
    TRY(cpu_close(matrix, chosen->method->closure, chosen->options.isa, context));
    *kernel_seconds += clock_seconds() - started;
    return APSP_OK;
}

apsp_status closure_close(closure *closed, const work_context *context, double *kernel_seconds)
{
    if (closed->store.layout.depth > 0)
        return close_in_strips(&closed->store, closed->pivots_done, &closed->saving,
                               kernel_seconds);
    square_matrix matrix = closure_matrix(closed);
    const uint32_t stretch = pivots_per_stretch(closed);
    for (; closed->pivots_done < matrix.size; closed->pivots_done += stretch) {
        matrix.first_pivot = closed->pivots_done;
        matrix.end_pivot = MIN(matrix.size, matrix.first_pivot + stretch);
        TRY(close_stretch(closed->store.plan, &matrix, context, kernel_seconds));
        TRY(checkpoint_if_due(&closed->saving, matrix.end_pivot));
    }
    return APSP_OK;
}

void closure_free(closure *closed)
{
    row_store_free(&closed->store);
}
