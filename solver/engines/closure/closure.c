#include "solver/engines/closure/closure.h"

#include "base/clock.h"
#include "base/memory.h"
#include "kernels/cpu/closure.h"
#include "kernels/cpu/tiled.h"
#include "solver/engines/closure/fill.h"
#include "solver/engines/closure/streaming.h"

typedef struct {
    const row_store *store;
    const network *net;
    const task *task;
} filling;

static void fill_block(void *state, int worker, size_t first, size_t count)
{
    const filling *from = state;
    const row_store *store = from->store;
    fill_rows(from->task, from->net, whole_row_number(&store->layout, first), count,
              row_store_place(store, worker, first), store->layout.shape.stride);
    row_store_commit(store, worker, first, count);
}

apsp_status closure_fill(row_store *store, layout l, const network *net, const delivery *out,
                         checkpoints *saving)
{
    TRY(row_store_create(store, l, out->sink->room, out->context));
    TRY(checkpoints_begin(saving, store, net));
    out->report->pivots_resumed = saving->pivots_restored;
    return saving->pivots_restored > 0
               ? APSP_OK
               : row_store_visit(store, "loading", fill_block, &(filling){store, net, &out->task});
}

square_matrix closure_matrix(const row_store *store)
{
    square_matrix matrix = store->layout.shape;
    matrix.cells = store->cells;
    return matrix;
}

/* Short enough for a checkpoint to come about on time, and whole rounds of every kernel, so that
 * even inexact sums do not depend on it. */
static uint32_t pivots_per_stretch(const layout *l, double interval)
{
    const double share = fmin(1, interval / 8 / estimate_closure(l).kernel_seconds);
    return (uint32_t)round_up((size_t)fmax(1, share * l->shape.padded_size), MOST_PIVOTS);
}

static apsp_status close_stretch(const layout *l, const square_matrix *matrix, const delivery *out)
{
    if (l->machine.gpu)
        return gpu_close(l->machine.gpu, matrix, l->kind, out->context,
                         &out->report->kernel_seconds);
    const double started = clock_seconds();
    TRY(cpu_close(matrix, l->kind, l->machine.isa, out->context));
    out->report->kernel_seconds += clock_seconds() - started;
    return APSP_OK;
}

apsp_status closure_close(checkpoints *saving, const delivery *out)
{
    const row_store *store = saving->store;
    if (store->layout.depth > 0)
        return close_in_strips(saving, &out->report->kernel_seconds);
    square_matrix matrix = closure_matrix(store);
    const uint32_t stretch = pivots_per_stretch(&store->layout, saving->interval);
    for (matrix.first_pivot = saving->pivots_restored; matrix.first_pivot < matrix.size;
         matrix.first_pivot += stretch) {
        matrix.end_pivot = MIN(matrix.size, matrix.first_pivot + stretch);
        TRY(close_stretch(&store->layout, &matrix, out));
        TRY(checkpoint_if_due(saving, matrix.end_pivot));
    }
    return APSP_OK;
}
