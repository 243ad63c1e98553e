#include "solver/engines/closure/closure.h"

#include "base/clock.h"
#include "base/memory.h"
#include "graphs/core/blocks.h"
#include "kernels/cpu/closure.h"
#include "kernels/cpu/tiled.h"
#include "solver/engines/closure/streaming.h"
#include "solver/problem/types.h"

/* Rows of the matrix that are being filled from a network's arcs. */
typedef struct {
    const row_store *store;
    const network *net;
    const task *task;
    char *rows;
    size_t first;
} filling;

static char *cell_at(const filling *f, size_t tail, size_t head)
{
    return f->rows + (tail - f->first) * f->store->row_bytes +
           head * type_size(f->task->types.work);
}

static SPECIALISED void narrow_block(const filling *f, dense_block block,
                                     const weight *restrict lengths, number_type type)
{
    const weight bound = f->task->problem->bound;
    const bool exact = f->task->problem->arcs.exact;
    for (size_t i = 0; i < block.rows; i++, lengths += block.columns) {
        void *restrict cells = cell_at(f, block.first_tail + i, block.first_head);
        for (size_t j = 0; j < block.columns; j++)
            put_bounded(cells, j, type, lengths[j], bound, exact);
    }
}

VECTORISED static void fill_block(void *state, dense_block block, const weight *lengths)
{
    const filling *f = state;
    switch (f->task->types.work) {
    case TYPE_U16: narrow_block(f, block, lengths, TYPE_U16); break;
    case TYPE_I32: narrow_block(f, block, lengths, TYPE_I32); break;
    case TYPE_F32: narrow_block(f, block, lengths, TYPE_F32); break;
    case TYPE_F64: narrow_block(f, block, lengths, TYPE_F64); break;
    default: narrow_block(f, block, lengths, TYPE_I64);
    }
}

static void scatter_arcs(const task *t, const network *net, size_t tail, void *cells)
{
    for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++)
        put_work_value(cells, net->heads[arc], t->types.work, net->weights[arc], t->problem);
}

/* Rows and columns past the network's are padding. */
static void fill_rows(void *state, int worker, size_t own_first, size_t count)
{
    filling f = *(const filling *)state;
    const task *t = f.task;
    const network *net = f.net;
    const number_type type = t->types.work;
    const uint32_t n = net->vertex_count;
    const size_t first = f.first = whole_row_number(&f.store->layout, own_first);
    f.rows = row_store_place(f.store, worker, own_first);
    if (net->dense && first < n)
        visit_blocks(net, (dense_block){(uint32_t)first, 0, (uint32_t)MIN(count, n - first), n},
                     fill_block, &f);
    for (size_t tail = first; tail < first + count; tail++) {
        const size_t filled = net->dense && tail < n ? n : 0;
        row_kernels_for(t->machine.isa, type)
            ->fill_infinity(cell_at(&f, tail, filled), f.store->layout.shape.stride - filled);
        if (tail >= n)
            continue;
        if (!net->dense)
            scatter_arcs(t, net, tail, cell_at(&f, tail, 0));
        put_work_value(cell_at(&f, tail, 0), tail, type, (weight){0}, t->problem);
    }
    row_store_commit(f.store, worker, own_first, count);
}

apsp_status closure_fill(row_store *store, layout l, const network *net, const delivery *out,
                         checkpoints *saving)
{
    TRY(row_store_create(store, l, out->sink->room, out->context));
    TRY(checkpoints_begin(saving, store, net));
    out->report->pivots_resumed = saving->pivots_restored;
    return saving->pivots_restored > 0
               ? APSP_OK
               : row_store_visit(store, "loading", fill_rows,
                                 &(filling){store, net, .task = &out->task});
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
