#include "solver/closure.h"

#include "base/clock.h"
#include "base/memory.h"
#include "graphs/blocks.h"
#include "kernels/cpu/closure.h"
#include "solver/fill.h"

static square_matrix shape_for(const plan *chosen, uint32_t size)
{
    return chosen->method->on_gpu ? gpu_matrix_shape(chosen->work_type, size)
                                  : cpu_matrix_shape(chosen->work_type, size);
}

static size_t row_bytes(const square_matrix *matrix)
{
    return matrix->stride * type_size(matrix->type);
}

typedef struct {
    const closure *closed;
    const network *net;
    size_t rows_each;
} loading;

static void load_block(void *state, int worker, size_t block)
{
    const loading *load = state;
    const closure *closed = load->closed;
    const square_matrix *matrix = &closed->matrix;
    const bool staged = closed->plan->method->on_gpu;
    const size_t first = block * load->rows_each,
                 count = MIN(load->rows_each, matrix->padded_size - first);
    char *rows = staged ? staging_buffer(&closed->stage, worker) : matrix_row(matrix, first);
    fill_rows(closed->plan, load->net, first, count, rows, matrix->stride);
    if (staged)
        gpu_copy(&closed->plan->gpu, matrix_row(matrix, first), rows, count * row_bytes(matrix),
                 closed->stage.context.error);
}

static apsp_status load_matrix(const closure *closed, const network *net, size_t rows_each,
                               const work_context *context)
{
    loading load = {closed, net, rows_each};
    return run_in_parallel(context, "loading", divide_up(closed->matrix.padded_size, rows_each),
                           load_block, &load);
}

/* Filling rows from a dense matrix is work for every thread, and may need a strip at a time. Their
 * buffers stay a small part of the whole, since pinning them takes time too. */
static staging_shape staging_for(const plan *chosen, const square_matrix *matrix)
{
    enum { BLOCKS_PER_WORKER = 32 };
    const dense_weights *dense = chosen->method->eliminates ? NULL : chosen->problem->arcs.dense;
    staging_shape shape = usual_staging(chosen, matrix->padded_size, row_bytes(matrix));
    if (!dense)
        return shape;
    if (!reads_by_rows(dense))
        shape.rows_each = round_up(shape.rows_each, STRIP_TAILS);
    const size_t useful = matrix->padded_size / shape.rows_each / BLOCKS_PER_WORKER;
    shape.workers = MAX(shape.workers, MIN(chosen->options.threads, (int)useful));
    return shape;
}

apsp_status closure_load(closure *closed, const plan *chosen, const network *net, bool symmetric,
                         const work_context *context)
{
    *closed = (closure){.plan = chosen, .matrix = shape_for(chosen, net->vertex_count)};
    square_matrix *matrix = &closed->matrix;
    matrix->symmetric = symmetric;
    if (!chosen->method->on_gpu) {
        matrix->cells = allocate_aligned(matrix->padded_size, row_bytes(matrix), context->error);
        return load_matrix(closed, net, CPU_PADDING, context);
    }
    matrix->cells =
        gpu_allocate(&chosen->gpu, matrix->padded_size * row_bytes(matrix), context->error);
    TRY(staging_create(&closed->stage, chosen, staging_for(chosen, matrix), context));
    return load_matrix(closed, net, closed->stage.rows_each, &closed->stage.context);
}

apsp_status closure_close(closure *closed, const work_context *context, double *kernel_seconds)
{
    const plan *chosen = closed->plan;
    square_matrix *matrix = &closed->matrix;
    if (chosen->method->on_gpu)
        return gpu_close(&chosen->gpu, matrix, chosen->method->closure, context, kernel_seconds);
    const double started = clock_seconds();
    TRY(cpu_close(matrix, chosen->method->closure, chosen->options.isa, context));
    *kernel_seconds += clock_seconds() - started;
    return APSP_OK;
}

void closure_free(closure *closed)
{
    if (closed->plan && closed->plan->method->on_gpu)
        gpu_free(closed->matrix.cells);
    else
        free(closed->matrix.cells);
    staging_free(&closed->stage);
    *closed = (closure){0};
}

/* A round of the blocked kernels cannot be shorter than closing its pivot and packing a panel. */
static double gpu_kernel_seconds(const plan *c, double size, double blocked_work)
{
    const machine_profile *profile = &c->profile;
    const double blocked = blocked_work / profile->gpu_tiled[c->work_type], rounds = size / 64;
    switch (c->method->closure) {
    case CLOSE_NAIVE:
        return size * (profile->gpu_launch_seconds +
                       size * size * (double)type_size(c->work_type) / profile->gpu_bandwidth);
    case CLOSE_COLLAPSED: return fmax(blocked, rounds * 5 * profile->gpu_launch_seconds);
    default: return blocked + rounds * 4 * profile->gpu_launch_seconds;
    }
}

static double cpu_kernel_seconds(const plan *c, double size, double blocked_work)
{
    const double streamed =
        size * size * size * (double)type_size(c->work_type) / c->profile.cpu_bandwidth;
    const double busy_threads = parallel_gain(c, fmin(c->options.threads, size / 128));
    switch (c->method->closure) {
    case CLOSE_REFERENCE: return 2 * streamed;
    case CLOSE_NAIVE: return streamed / busy_threads;
    default: return blocked_work / c->profile.cpu_tiled[c->work_type] / busy_threads;
    }
}

forecast estimate_closure(const plan *candidate, uint32_t size, bool symmetric)
{
    square_matrix shape = shape_for(candidate, size);
    shape.symmetric = symmetric;
    const double side = shape.padded_size, bytes = side * (double)row_bytes(&shape);
    const double work = side * side * side * (symmetric ? 0.55 : 1);
    forecast f = {0};
    if (candidate->method->on_gpu) {
        f.kernel_seconds = gpu_kernel_seconds(candidate, side, work);
        f.seconds = f.kernel_seconds + bytes / candidate->profile.transfer_bandwidth;
        f.host_bytes = staging_bytes(staging_for(candidate, &shape));
        f.device_bytes =
            bytes + (double)gpu_close_bytes(&candidate->gpu, &shape, candidate->method->closure);
    } else {
        f.kernel_seconds = cpu_kernel_seconds(candidate, side, work);
        f.seconds = f.kernel_seconds + bytes / candidate->profile.cpu_bandwidth;
        f.host_bytes = bytes + (double)cpu_close_bytes(&shape);
    }
    return f;
}
