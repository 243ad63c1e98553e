#include "solver/engines/closure/row_store.h"

#include "kernels/cpu/tiled.h"

apsp_status row_store_create(row_store *store, layout l, const workspace *room,
                             const work_context *context)
{
    failure *error = context->error;
    *store = (row_store){l, matrix_row_bytes(&l.shape),
                         .rows_each = l.depth ? STRIP_ROWS : CPU_PADDING, .room = room};
    if (l.machine.gpu) {
        store->stage = staging_for(&l);
        store->stage.buffers =
            gpu_allocate_pinned(l.machine.gpu, staging_bytes(store->stage), error);
        TRY(status_of(error));
    }
    row_store_enter(store, context);
    if (l.home == ON_DEVICE) {
        store->cells = gpu_allocate(l.machine.gpu, l.own_rows * store->row_bytes, error);
        store->rows_each = store->stage.rows_each;
    } else if (l.home == IN_HOST_MEMORY) {
        store->cells = allocate_aligned(l.own_rows, store->row_bytes, error);
    } else {
        store->buffers = allocate_aligned((size_t)l.workers * STRIP_ROWS, store->row_bytes, error);
    }
    return status_of(error);
}

void row_store_enter(row_store *store, const work_context *context)
{
    store->context =
        with_threads(context, store->layout.home == ON_DEVICE        ? store->stage.workers
                              : store->layout.home == IN_OUTPUT_FILE ? store->layout.workers
                                                                     : context->threads);
}

void row_store_free(void *made)
{
    const row_store *store = made;
    if (store->layout.machine.gpu)
        gpu_select(store->layout.machine.gpu);
    if (store->layout.home == ON_DEVICE)
        gpu_free(store->cells);
    else
        free(store->cells);
    free(store->buffers);
    gpu_free_pinned(store->stage.buffers);
}

char *row_store_place(const row_store *store, int worker, size_t first)
{
    switch (store->layout.home) {
    case IN_HOST_MEMORY: return store->cells + first * store->row_bytes;
    case ON_DEVICE: return staging_buffer(&store->stage, worker);
    default: return store->buffers + (size_t)worker * STRIP_ROWS * store->row_bytes;
    }
}

char *row_store_fetch(const row_store *store, int worker, size_t first, size_t count)
{
    char *rows = row_store_place(store, worker, first);
    const size_t offset = first * store->row_bytes, bytes = count * store->row_bytes;
    if (store->layout.home == ON_DEVICE)
        gpu_copy(store->layout.machine.gpu, rows, store->cells + offset, bytes,
                 store->context.error);
    else if (store->layout.home == IN_OUTPUT_FILE)
        staged_read(store->room->file, rows, bytes, store->room->matrix_offset + offset,
                    store->context.error);
    return rows;
}

void row_store_commit(const row_store *store, int worker, size_t first, size_t count)
{
    const char *rows = row_store_place(store, worker, first);
    const size_t offset = first * store->row_bytes, bytes = count * store->row_bytes;
    if (store->layout.home == ON_DEVICE)
        gpu_copy(store->layout.machine.gpu, store->cells + offset, rows, bytes,
                 store->context.error);
    else if (store->layout.home == IN_OUTPUT_FILE)
        staged_write(store->room->file, rows, bytes, store->room->matrix_offset + offset,
                     store->context.error);
}

typedef struct {
    const row_store *store;
    block_task *each;
    void *state;
} visit;

static void visit_block(void *state, int worker, size_t block)
{
    const visit *v = state;
    const size_t first = block * v->store->rows_each;
    v->each(v->state, worker, first, MIN(v->store->rows_each, v->store->layout.own_rows - first));
}

apsp_status row_store_visit(const row_store *store, const char *stage, block_task *each,
                            void *state)
{
    return run_in_parallel(&store->context, stage,
                           divide_up(store->layout.own_rows, store->rows_each), visit_block,
                           &(visit){store, each, state});
}
