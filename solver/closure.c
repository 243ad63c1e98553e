#include "solver/closure.h"

#include "base/clock.h"
#include "base/memory.h"
#include "kernels/cpu/closure.h"
#include "solver/delivery.h"
#include "solver/types.h"

/* Pinning costs half a second a GiB, and a few workers already fill the bus. */
enum { STAGING_BYTES = 2 << 20, MOST_STAGING_WORKERS = 8 };

static square_matrix shape_for(const plan *chosen, uint32_t size)
{
    return chosen->method->on_gpu ? gpu_matrix_shape(chosen->work_type, size)
                                  : cpu_matrix_shape(chosen->work_type, size);
}

static size_t row_bytes(const square_matrix *matrix)
{
    return matrix->stride * type_size(matrix->type);
}

static char *staging_of(const closure *closed, int worker)
{
    return closed->staging + (size_t)worker * closed->staged_rows * row_bytes(&closed->matrix);
}

typedef struct {
    const closure *closed;
    failure *error;
    const network *net;
    row_visitor *visit;
    delivery *out;
} row_pass;

static apsp_status for_row_blocks(row_pass *pass, const char *stage, size_t rows,
                                  parallel_task *task, const work_context *context)
{
    work_context limited = *context;
    limited.threads = pass->closed->staging_workers;
    return run_in_parallel(&limited, stage, divide_up(rows, pass->closed->staged_rows), task, pass);
}

static void fill_row(const plan *chosen, const network *net, size_t tail, void *cells, size_t width)
{
    const number_type type = chosen->work_type;
    row_kernels_for(chosen->options.isa, type)->fill_infinity(cells, width);
    if (tail >= net->vertex_count)
        return;
    for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++)
        put_work_value(cells, net->heads[arc], type, net->weights[arc], chosen->problem);
    put_work_value(cells, tail, type, (weight){0}, chosen->problem);
}

static void load_block(void *state, int worker, size_t block)
{
    const row_pass *pass = state;
    const closure *closed = pass->closed;
    const square_matrix *matrix = &closed->matrix;
    const size_t first = block * closed->staged_rows,
                 count = MIN(closed->staged_rows, matrix->padded_size - first);
    char *rows = closed->staging ? staging_of(closed, worker) : matrix_row(matrix, first);
    for (size_t i = 0; i < count; i++)
        fill_row(closed->plan, pass->net, first + i, rows + i * row_bytes(matrix), matrix->stride);
    if (closed->staging)
        gpu_copy(&closed->plan->gpu, matrix_row(matrix, first), rows, count * row_bytes(matrix),
                 pass->error);
}

static apsp_status allocate_matrix(closure *closed, const work_context *context)
{
    square_matrix *matrix = &closed->matrix;
    const size_t bytes = row_bytes(matrix);
    closed->staged_rows = divide_up(STAGING_BYTES, MAX(bytes, 1));
    closed->staging_workers = context->threads;
    if (!closed->plan->method->on_gpu) {
        matrix->cells = allocate_aligned(matrix->padded_size, bytes, context->error);
        return status_of(context->error);
    }
    const gpu_device *gpu = &closed->plan->gpu;
    const size_t blocks = divide_up(matrix->padded_size, closed->staged_rows);
    closed->staging_workers =
        (int)MAX(1, MIN(blocks, (size_t)MIN(context->threads, MOST_STAGING_WORKERS)));
    matrix->cells = gpu_allocate(gpu, matrix->padded_size * bytes, context->error);
    closed->staging = gpu_allocate_pinned(
        gpu, (size_t)closed->staging_workers * closed->staged_rows * bytes, context->error);
    return status_of(context->error);
}

apsp_status closure_compute(closure *closed, const plan *chosen, const network *net, bool symmetric,
                            const work_context *context, double *kernel_seconds)
{
    *closed = (closure){.plan = chosen, .matrix = shape_for(chosen, net->vertex_count)};
    closed->matrix.symmetric = symmetric;
    TRY(allocate_matrix(closed, context));
    row_pass pass = {.closed = closed, .error = context->error, .net = net};
    TRY(for_row_blocks(&pass, "loading", closed->matrix.padded_size, load_block, context));
    if (chosen->method->on_gpu)
        return gpu_close(&chosen->gpu, &closed->matrix, chosen->method->closure, context,
                         kernel_seconds);
    const double started = clock_seconds();
    TRY(cpu_close(&closed->matrix, chosen->method->closure, chosen->options.isa, context));
    *kernel_seconds += clock_seconds() - started;
    return APSP_OK;
}

void closure_free(closure *closed)
{
    if (closed->plan && closed->plan->method->on_gpu)
        gpu_free(closed->matrix.cells);
    else
        free(closed->matrix.cells);
    gpu_free_pinned(closed->staging);
    *closed = (closure){0};
}

/* Rows that are consecutive in the matrix too are fetched in one copy. */
static void visit_block(void *state, int worker, size_t block)
{
    const row_pass *pass = state;
    const closure *closed = pass->closed;
    const problem *p = closed->plan->problem;
    const size_t bytes = row_bytes(&closed->matrix),
                 end = MIN((block + 1) * closed->staged_rows, p->sources.count);
    for (size_t row = block * closed->staged_rows, run; row < end; row += run) {
        const uint32_t vertex = departure_of_row(p, row);
        for (run = 1; row + run < end && departure_of_row(p, row + run) == vertex + run;)
            run++;
        const char *cells = matrix_row(&closed->matrix, vertex);
        if (closed->staging) {
            gpu_copy(&closed->plan->gpu, staging_of(closed, worker), cells, run * bytes,
                     pass->error);
            cells = staging_of(closed, worker);
        }
        for (size_t i = 0; i < run && !failed(pass->error); i++)
            pass->visit(pass->out, worker, (uint32_t)(row + i), cells + i * bytes);
    }
}

apsp_status closure_visit_rows(const closure *closed, row_visitor *visit, delivery *out,
                               const work_context *context)
{
    row_pass pass = {.closed = closed, .error = context->error, .visit = visit, .out = out};
    return for_row_blocks(&pass, STAGE_WRITING, closed->plan->problem->sources.count, visit_block,
                          context);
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
    case CLOSE_COLLAPSED: return fmax(blocked * 1.05, rounds * 5 * profile->gpu_launch_seconds);
    default: return blocked + rounds * 4 * profile->gpu_launch_seconds;
    }
}

static double cpu_kernel_seconds(const plan *c, double size, double blocked_work)
{
    const double streamed =
        size * size * size * (double)type_size(c->work_type) / c->profile.cpu_bandwidth;
    const double busy_threads = fmax(1, fmin(c->options.threads, size / 128));
    switch (c->method->closure) {
    case CLOSE_REFERENCE: return 2 * streamed;
    case CLOSE_NAIVE: return streamed / busy_threads;
    default: return blocked_work / c->profile.cpu_tiled[c->work_type] / busy_threads;
    }
}

forecast estimate_closure(const plan *candidate, uint32_t size, bool symmetric)
{
    const square_matrix shape = shape_for(candidate, size);
    const double side = shape.padded_size, bytes = side * (double)row_bytes(&shape);
    const double work = side * side * side * (symmetric ? 0.55 : 1);
    forecast f = {0};
    if (candidate->method->on_gpu) {
        f.kernel_seconds = gpu_kernel_seconds(candidate, side, work);
        f.seconds = f.kernel_seconds + bytes / candidate->profile.transfer_bandwidth;
        f.host_bytes = MIN(candidate->options.threads, MOST_STAGING_WORKERS) *
                       (double)(STAGING_BYTES + row_bytes(&shape));
        f.device_bytes = bytes + (double)gpu_close_bytes(&shape);
    } else {
        f.kernel_seconds = cpu_kernel_seconds(candidate, side, work);
        f.seconds = f.kernel_seconds + bytes / candidate->profile.cpu_bandwidth;
        f.host_bytes = bytes + (double)cpu_close_bytes(&shape);
    }
    return f;
}
