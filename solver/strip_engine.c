#include "solver/strip_engine.h"

#include <string.h>

#include "base/memory.h"
#include "kernels/cpu/closure.h"
#include "kernels/cpu/strips.h"
#include "kernels/cuda/strips.h"

static bool on_gpu(const strip_engine *engine)
{
    return engine->store->plan->method->on_gpu;
}

static square_matrix pivot_block(const strip_engine *engine)
{
    const pivot_panel *panel = &engine->panel;
    square_matrix block = on_gpu(engine) ? gpu_matrix_shape(panel->type, panel->depth)
                                         : cpu_matrix_shape(panel->type, panel->depth);
    block.cells = engine->pivots;
    return block;
}

static void *allocate_there(const strip_engine *engine, size_t bytes)
{
    failure *error = engine->store->context.error;
    return on_gpu(engine) ? gpu_allocate(&engine->store->plan->gpu, bytes, error)
                          : allocate_aligned(bytes, 1, error);
}

apsp_status strip_engine_create(strip_engine *engine, const row_store *store)
{
    const layout *l = &store->layout;
    *engine = (strip_engine){
        .store = store,
        .panel = {.type = l->shape.type, .width = l->shape.padded_size, .depth = l->depth},
        .scratch_bytes =
            strips_at_once(store->plan, l) * strip_scratch_bytes(l->shape.type, l->depth)};
    const square_matrix block = pivot_block(engine);
    engine->worker_bytes =
        engine->scratch_bytes + (on_gpu(engine) ? STRIP_ROWS * store->row_bytes : 0);
    engine->panel.packed = allocate_there(engine, l->depth * store->row_bytes);
    engine->pivots = allocate_there(engine, l->depth * matrix_row_bytes(&block));
    engine->worker_memory = allocate_there(engine, (size_t)l->workers * engine->worker_bytes);
    return status_of(store->context.error);
}

void strip_engine_free(strip_engine *engine)
{
    void (*const release)(void *) = on_gpu(engine) ? gpu_free : free;
    release(engine->panel.packed);
    release(engine->pivots);
    release(engine->worker_memory);
}

static char *scratch_of(const strip_engine *engine, int worker)
{
    return engine->worker_memory + (size_t)worker * engine->worker_bytes;
}

/* Through the worker's small pinned buffer: pinning the matrix would take longer than closing it.
 */
static void move_strip(const strip_engine *engine, int worker, char *rows, bool to_device)
{
    const row_store *store = engine->store;
    char *pinned = staging_buffer(&store->stage, worker),
         *there = scratch_of(engine, worker) + engine->scratch_bytes;
    const size_t whole = STRIP_ROWS * store->row_bytes,
                 piece = store->stage.rows_each * store->row_bytes;
    for (size_t done = 0; done < whole && !failed(store->context.error); done += piece) {
        const size_t bytes = MIN(piece, whole - done);
        if (to_device)
            memcpy(pinned, rows + done, bytes);
        gpu_copy(&store->plan->gpu, to_device ? there + done : pinned,
                 to_device ? pinned : there + done, bytes, store->context.error);
        if (!to_device)
            memcpy(rows + done, pinned, bytes);
    }
}

static strip_view bring_strip(const strip_engine *engine, int worker, char *rows)
{
    if (on_gpu(engine)) {
        move_strip(engine, worker, rows, true);
        rows = scratch_of(engine, worker) + engine->scratch_bytes;
    }
    return (strip_view){rows, engine->store->layout.shape.stride, 0, engine->panel.width};
}

static void pack(const strip_engine *engine, uint32_t first_row, strip_view rows)
{
    const plan *chosen = engine->store->plan;
    if (on_gpu(engine))
        gpu_pack_panel(&chosen->gpu, &engine->panel, first_row, rows, engine->store->context.error);
    else
        cpu_pack_panel(&engine->panel, first_row, rows, chosen->options.isa);
}

void strip_engine_take(const strip_engine *engine, int worker, uint32_t first_row, char *rows)
{
    const row_store *store = engine->store;
    const strip_view strip = bring_strip(engine, worker, rows);
    const square_matrix block = pivot_block(engine);
    const size_t size = type_size(block.type), bytes = block.size * size;
    const char *from = (const char *)strip.cells + engine->panel.first_pivot * size;
    pack(engine, first_row, strip);
    if (on_gpu(engine))
        gpu_copy_rows(&store->plan->gpu, matrix_row(&block, first_row), from, store->row_bytes,
                      bytes, STRIP_ROWS, store->context.error);
    for (size_t i = 0; !on_gpu(engine) && i < STRIP_ROWS; i++)
        memcpy(matrix_row(&block, first_row + i), from + i * store->row_bytes, bytes);
}

apsp_status strip_engine_close_pivots(const strip_engine *engine, const work_context *context)
{
    const plan *chosen = engine->store->plan;
    const square_matrix block = pivot_block(engine);
    double seconds = 0;
    TRY(on_gpu(engine) ? gpu_close(&chosen->gpu, &block, CLOSE_TILED, context, &seconds)
                       : cpu_close(&block, CLOSE_TILED, chosen->options.isa, context));
    for (uint32_t row = 0; row < block.size; row += STRIP_ROWS)
        pack(engine, row,
             (strip_view){matrix_row(&block, row), block.stride, engine->panel.first_pivot,
                          block.size});
    return status_of(context->error);
}

void strip_engine_relax(const strip_engine *engine, int worker, char *rows, size_t strips,
                        const work_context *context)
{
    const plan *chosen = engine->store->plan;
    const strip_view strip = bring_strip(engine, worker, rows);
    if (!on_gpu(engine))
        cpu_relax_strips(&engine->panel, strip, strips, scratch_of(engine, worker),
                         chosen->options.isa, context);
    else if (gpu_relax_strip(&chosen->gpu, &engine->panel, strip, scratch_of(engine, worker),
                             context->error) == APSP_OK)
        move_strip(engine, worker, rows, false);
}
