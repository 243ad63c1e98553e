#include "solver/engines/closure/strip_steps.h"

#include <string.h>

#include "base/memory.h"
#include "kernels/cpu/closure.h"
#include "kernels/cpu/strips.h"
#include "kernels/cuda/strips.h"

/* NULL for the CPU. */
static const gpu_device *gpu_of(const strip_steps *steps)
{
    return steps->store->layout.machine.gpu;
}

static square_matrix pivot_block(const strip_steps *steps)
{
    square_matrix block = shape_like(&steps->store->layout, steps->panel.depth);
    block.cells = steps->pivots;
    return block;
}

static void *allocate_there(const strip_steps *steps, size_t bytes)
{
    failure *error = steps->store->context.error;
    return gpu_of(steps) ? gpu_allocate(gpu_of(steps), bytes, error)
                         : allocate_aligned(bytes, 1, error);
}

apsp_status strip_steps_create(strip_steps *steps, const row_store *store)
{
    const layout *l = &store->layout;
    *steps = (strip_steps){
        .store = store,
        .panel = {.type = l->shape.type, .width = l->shape.padded_size, .depth = l->depth},
        .scratch_bytes = strips_at_once(l) * strip_scratch_bytes(l->shape.type, l->depth)};
    const square_matrix block = pivot_block(steps);
    steps->worker_bytes =
        steps->scratch_bytes + (gpu_of(steps) ? STRIP_ROWS * store->row_bytes : 0);
    steps->panel.packed = allocate_there(steps, l->depth * store->row_bytes);
    steps->pivots = allocate_there(steps, l->depth * matrix_row_bytes(&block));
    steps->worker_memory = allocate_there(steps, (size_t)l->workers * steps->worker_bytes);
    return status_of(store->context.error);
}

void strip_steps_free(strip_steps *steps)
{
    void (*const release)(void *) = gpu_of(steps) ? gpu_free : free;
    release(steps->panel.packed);
    release(steps->pivots);
    release(steps->worker_memory);
}

static char *scratch_of(const strip_steps *steps, int worker)
{
    return steps->worker_memory + (size_t)worker * steps->worker_bytes;
}

/* Through the worker's small pinned buffer: pinning the matrix would take longer than closing it.
 */
static void move_strip(const strip_steps *steps, int worker, char *rows, bool to_device)
{
    const row_store *store = steps->store;
    char *pinned = staging_buffer(&store->stage, worker),
         *there = scratch_of(steps, worker) + steps->scratch_bytes;
    const size_t whole = STRIP_ROWS * store->row_bytes,
                 piece = store->stage.rows_each * store->row_bytes;
    for (size_t done = 0; done < whole && !failed(store->context.error); done += piece) {
        const size_t bytes = MIN(piece, whole - done);
        if (to_device)
            memcpy(pinned, rows + done, bytes);
        gpu_copy(gpu_of(steps), to_device ? there + done : pinned,
                 to_device ? pinned : there + done, bytes, store->context.error);
        if (!to_device)
            memcpy(rows + done, pinned, bytes);
    }
}

static strip_view bring_strip(const strip_steps *steps, int worker, char *rows)
{
    if (gpu_of(steps)) {
        move_strip(steps, worker, rows, true);
        rows = scratch_of(steps, worker) + steps->scratch_bytes;
    }
    return (strip_view){rows, steps->store->layout.shape.stride, 0, steps->panel.width};
}

static void pack(const strip_steps *steps, uint32_t first_row, strip_view rows)
{
    if (gpu_of(steps))
        gpu_pack_panel(gpu_of(steps), &steps->panel, first_row, rows, steps->store->context.error);
    else
        cpu_pack_panel(&steps->panel, first_row, rows, steps->store->layout.machine.isa);
}

void strip_steps_take(const strip_steps *steps, int worker, uint32_t first_row, char *rows)
{
    const row_store *store = steps->store;
    const strip_view strip = bring_strip(steps, worker, rows);
    const square_matrix block = pivot_block(steps);
    const size_t size = type_size(block.type), bytes = block.size * size;
    const char *from = (const char *)strip.cells + steps->panel.first_pivot * size;
    pack(steps, first_row, strip);
    if (gpu_of(steps))
        gpu_copy_rows(gpu_of(steps), matrix_row(&block, first_row), from, store->row_bytes, bytes,
                      STRIP_ROWS, store->context.error);
    for (size_t i = 0; !gpu_of(steps) && i < STRIP_ROWS; i++)
        memcpy(matrix_row(&block, first_row + i), from + i * store->row_bytes, bytes);
}

apsp_status strip_steps_close_pivots(const strip_steps *steps, const work_context *context)
{
    const square_matrix block = pivot_block(steps);
    double seconds = 0;
    TRY(gpu_of(steps) ? gpu_close(gpu_of(steps), &block, CLOSE_TILED, context, &seconds)
                      : cpu_close(&block, CLOSE_TILED, steps->store->layout.machine.isa, context));
    for (uint32_t row = 0; row < block.size; row += STRIP_ROWS)
        pack(steps, row,
             (strip_view){matrix_row(&block, row), block.stride, steps->panel.first_pivot,
                          block.size});
    return status_of(context->error);
}

void strip_steps_relax(const strip_steps *steps, int worker, char *rows, size_t strips,
                       const work_context *context)
{
    const strip_view strip = bring_strip(steps, worker, rows);
    if (!gpu_of(steps))
        cpu_relax_strips(&steps->panel, strip, strips, scratch_of(steps, worker),
                         steps->store->layout.machine.isa, context);
    else if (gpu_relax_strip(gpu_of(steps), &steps->panel, strip, scratch_of(steps, worker),
                             context->error) == APSP_OK)
        move_strip(steps, worker, rows, false);
}
