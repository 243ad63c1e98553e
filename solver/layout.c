#include "solver/layout.h"

#include "base/memory.h"
#include "graphs/blocks.h"
#include "kernels/cpu/closure.h"
#include "kernels/cpu/tiled.h"
#include "solver/delivery.h"
#include "solver/sparse.h"

static square_matrix shape_for(const plan *c, uint32_t size)
{
    return c->method->on_gpu ? gpu_matrix_shape(c->work_type, size)
                             : cpu_matrix_shape(c->work_type, size);
}

/* Filling rows from a dense matrix is work for every thread, and may need a strip at a time. Their
 * buffers stay a small part of the whole, since pinning them takes time too. */
staging_shape staging_for(const plan *candidate, const square_matrix *matrix)
{
    enum { BLOCKS_PER_WORKER = 32 };
    const dense_weights *dense =
        candidate->method->eliminates ? NULL : candidate->problem->arcs.dense;
    staging_shape shape = usual_staging(candidate, matrix->padded_size, matrix_row_bytes(matrix));
    if (!dense)
        return shape;
    if (!reads_by_rows(dense))
        shape.rows_each = round_up(shape.rows_each, STRIP_TAILS);
    const size_t useful = matrix->padded_size / shape.rows_each / BLOCKS_PER_WORKER;
    shape.workers = MAX(shape.workers, MIN(candidate->options.threads, (int)useful));
    return shape;
}

/* The memory of the closing alone, on the device that does it. */
static double closing_bytes(const plan *c, const square_matrix *matrix, closure_kind kind)
{
    return (double)(c->method->on_gpu ? gpu_close_bytes(&c->gpu, matrix, kind)
                                      : cpu_close_bytes(matrix));
}

size_t strips_at_once(const plan *candidate, const layout *l)
{
    if (candidate->method->on_gpu || l->home != IN_HOST_MEMORY)
        return 1;
    const size_t each = l->own_rows / STRIP_ROWS / (size_t)l->workers;
    return MAX(1, MIN(MOST_JOINED_STRIPS, l->workers == 1 ? each : each / 4));
}

/* The panel, its block of pivots and each worker's scratch; a GPU's workers copy their strips too.
 */
static double streaming_bytes(const plan *c, const layout *l)
{
    const square_matrix pivots = shape_for(c, l->depth);
    const double row = (double)matrix_row_bytes(&l->shape);
    const double each =
        (double)(strips_at_once(c, l) * strip_scratch_bytes(c->work_type, l->depth)) +
        (c->method->on_gpu ? STRIP_ROWS * row : 0);
    return l->depth * (row + (double)matrix_row_bytes(&pivots)) +
           closing_bytes(c, &pivots, CLOSE_TILED) + l->workers * each;
}

static forecast memory_of(const plan *c, const layout *l)
{
    const double row = (double)matrix_row_bytes(&l->shape), own = (double)l->own_rows * row;
    const double working =
        l->depth ? streaming_bytes(c, l) : closing_bytes(c, &l->shape, c->method->closure);
    forecast f = {.host_bytes = l->home == IN_HOST_MEMORY   ? own
                                : l->home == IN_OUTPUT_FILE ? l->workers * STRIP_ROWS * row
                                                            : 0,
                  .file_bytes = l->home == IN_OUTPUT_FILE ? own : 0};
    f.host_bytes += l->ranks ? l->depth * row : 0;
    if (!c->method->on_gpu) {
        f.host_bytes += working;
        return f;
    }
    f.host_bytes += staging_bytes(staging_for(c, &l->shape));
    f.device_bytes = working + (l->home == ON_DEVICE ? own : 0);
    return f;
}

static bool fits_host(const plan *c, const layout *l, double part)
{
    return memory_of(c, l).host_bytes <=
           part * ((double)c->options.memory - problem_bytes(c->problem) - delivery_bytes(c));
}

/* Within a part of each memory. A sweep needs the device too, while a core that is there stays. */
static bool fits(const plan *c, const layout *l, double part)
{
    const double sweep =
        l->home == ON_DEVICE && c->method->eliminates ? least_gpu_sweep_bytes(c) : 0;
    const bool on_device =
        !c->method->on_gpu || memory_of(c, l).device_bytes + sweep <= part * plan_device_budget(c);
    return on_device &&
           (l->home == ON_DEVICE || fits_host(c, l, l->home == IN_OUTPUT_FILE ? part : 1));
}

/* Deep panels make for few passes over the matrix, but every rank closes the whole block of pivots,
 * which adds ranks * (depth / width)^2 to the work. A CPU gains nothing from them unless it passes
 * over a file. */
static void size_panels(const plan *c, layout *l)
{
    const size_t strips = MAX(1, l->own_rows / STRIP_ROWS);
    const double wanted = l->shape.padded_size / (8 * sqrt(rank_count(l->ranks)));
    const bool shallow = !c->method->on_gpu && l->home == IN_HOST_MEMORY;
    const double deepest = fmin(wanted, shallow ? MOST_PIVOTS : MOST_BROADCASTS * STRIP_ROWS);
    l->workers = c->method->on_gpu
                     ? usual_staging(c, l->own_rows, matrix_row_bytes(&l->shape)).workers
                     : c->options.threads;
    l->workers = (int)MIN((size_t)l->workers, strips);
    l->depth = STRIP_ROWS;
    while (l->workers > 1 && !fits(c, l, 0.5))
        l->workers--;
    for (layout deeper = *l; deeper.depth <= deepest && fits(c, &deeper, 1);
         deeper.depth += STRIP_ROWS)
        l->depth = deeper.depth;
}

static layout in_strips(const plan *c, uint32_t size, matrix_home home, const ranks *sharing)
{
    const size_t strips = divide_up(size, STRIP_ROWS), rank = (size_t)own_rank(sharing);
    layout l = {.shape = shape_for(c, (uint32_t)(strips * STRIP_ROWS)),
                .home = home,
                .ranks = sharing,
                .own_rows = divide_up(strips - MIN(rank, strips), (size_t)rank_count(sharing)) *
                            STRIP_ROWS};
    l.shape.size = size;
    size_panels(c, &l);
    return l;
}

layout choose_layout(const plan *candidate, uint32_t size, bool symmetric)
{
    const method *m = candidate->method;
    layout whole = {.shape = shape_for(candidate, size),
                    .home = m->on_gpu ? ON_DEVICE : IN_HOST_MEMORY};
    whole.shape.symmetric = symmetric;
    whole.own_rows = whole.shape.padded_size;
    if (!m->eliminates && rank_count(candidate->options.ranks) > 1)
        return in_strips(candidate, size, IN_HOST_MEMORY, candidate->options.ranks);
    const bool streams = m->eliminates ? m->on_gpu : m->closure == CLOSE_TILED;
    if (!streams || size <= STRIP_ROWS || fits(candidate, &whole, 1))
        return whole;
    const layout in_memory = m->on_gpu ? in_strips(candidate, size, IN_HOST_MEMORY, NULL) : whole;
    if (m->eliminates || !candidate->options.has_output_file || fits_host(candidate, &in_memory, 1))
        return in_memory;
    return in_strips(candidate, size, IN_OUTPUT_FILE, NULL);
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

/* Each round moves the panel while the arithmetic waits, and every strip in and out beside it. */
static double streamed_seconds(const plan *c, const layout *l)
{
    const machine_profile *speeds = &c->profile;
    const double side = l->shape.padded_size, row = (double)matrix_row_bytes(&l->shape);
    const double gain = parallel_gain(c, l->workers), own = (double)l->own_rows;
    const double rate = c->method->on_gpu ? speeds->gpu_tiled[c->work_type]
                                          : speeds->cpu_tiled[c->work_type] * gain;
    const double arithmetic = side * (own * side + (double)l->depth * l->depth) / rate;
    const double copying = gain * speeds->cpu_bandwidth;
    const double moving = l->home == IN_OUTPUT_FILE ? speeds->write_bandwidth
                          : c->method->on_gpu       ? copying / 2
                                                    : INFINITY;
    return fmax(arithmetic, side / l->depth * own * row / moving) + side * row / copying;
}

forecast estimate_closure(const plan *candidate, uint32_t size, bool symmetric)
{
    const layout l = choose_layout(candidate, size, symmetric);
    const machine_profile *speeds = &candidate->profile;
    const double side = l.shape.padded_size, work = side * side * side * (symmetric ? 0.55 : 1);
    const double loading = l.home == ON_DEVICE        ? speeds->transfer_bandwidth
                           : l.home == IN_OUTPUT_FILE ? speeds->write_bandwidth
                                                      : speeds->cpu_bandwidth;
    forecast f = memory_of(candidate, &l);
    f.streamed = l.depth > 0;
    f.kernel_seconds = f.streamed                  ? streamed_seconds(candidate, &l)
                       : candidate->method->on_gpu ? gpu_kernel_seconds(candidate, side, work)
                                                   : cpu_kernel_seconds(candidate, side, work);
    f.seconds = f.kernel_seconds + (double)(l.own_rows * matrix_row_bytes(&l.shape)) / loading;
    return f;
}
