#include "solver/engines/closure/layout.h"

#include "base/memory.h"
#include "graphs/core/blocks.h"
#include "kernels/cpu/closure.h"
#include "kernels/cpu/tiled.h"

square_matrix shape_like(const layout *l, uint32_t size)
{
    return (l->machine.gpu ? gpu_matrix_shape : cpu_matrix_shape)(l->shape.type, size);
}

/* Filling rows from a dense matrix is work for every thread, and may need a strip at a time. Their
 * buffers stay a small part of the whole, since pinning them takes time too. */
staging staging_for(const layout *l)
{
    enum { BLOCKS_PER_WORKER = 32 };
    staging stage = usual_staging(&l->machine, l->shape.padded_size, matrix_row_bytes(&l->shape));
    if (!l->dense)
        return stage;
    if (!reads_by_rows(l->dense))
        stage.rows_each = round_up(stage.rows_each, STRIP_TAILS);
    const size_t useful = l->shape.padded_size / stage.rows_each / BLOCKS_PER_WORKER;
    stage.workers = MAX(stage.workers, MIN(l->machine.threads, (int)useful));
    return stage;
}

/* The memory of the closing alone, on the device that does it. */
static double closing_bytes(const layout *l, const square_matrix *matrix, closure_kind kind)
{
    return (double)(l->machine.gpu ? gpu_close_bytes(l->machine.gpu, matrix, kind)
                                   : cpu_close_bytes(matrix));
}

size_t strips_at_once(const layout *l)
{
    if (l->machine.gpu || l->home != IN_HOST_MEMORY)
        return 1;
    const size_t each = l->own_rows / STRIP_ROWS / (size_t)l->workers;
    return MAX(1, MIN(MOST_JOINED_STRIPS, l->workers == 1 ? each : each / 4));
}

/* The panel, its block of pivots and each worker's scratch; a GPU's workers copy their strips too.
 */
static double streaming_bytes(const layout *l)
{
    const square_matrix pivots = shape_like(l, l->depth);
    const double row = (double)matrix_row_bytes(&l->shape);
    const double each = (double)(strips_at_once(l) * strip_scratch_bytes(l->shape.type, l->depth)) +
                        (l->machine.gpu ? STRIP_ROWS * row : 0);
    return l->depth * (row + (double)matrix_row_bytes(&pivots)) +
           closing_bytes(l, &pivots, CLOSE_TILED) + l->workers * each;
}

static forecast memory_of(const layout *l)
{
    const double row = (double)matrix_row_bytes(&l->shape), own = (double)l->own_rows * row;
    const double working = l->depth ? streaming_bytes(l) : closing_bytes(l, &l->shape, l->kind);
    forecast f = {.host_bytes = l->home == IN_HOST_MEMORY   ? own
                                : l->home == IN_OUTPUT_FILE ? l->workers * STRIP_ROWS * row
                                                            : 0,
                  .file_bytes = l->home == IN_OUTPUT_FILE ? own : 0};
    f.host_bytes += l->ranks ? l->depth * row : 0;
    if (!l->machine.gpu) {
        f.host_bytes += working;
        return f;
    }
    f.host_bytes += (double)staging_bytes(staging_for(l));
    f.device_bytes = working + (l->home == ON_DEVICE ? own : 0);
    return f;
}

static bool fits_host(const layout *l, double part)
{
    return memory_of(l).host_bytes <= part * l->machine.memory;
}

/* Within a part of each memory. */
static bool fits(const layout *l, double part)
{
    const double beside = l->home == ON_DEVICE ? l->device_reserve : 0;
    const bool on_device =
        !l->machine.gpu || memory_of(l).device_bytes + beside <= part * l->machine.device_memory;
    return on_device &&
           (l->home == ON_DEVICE || fits_host(l, l->home == IN_OUTPUT_FILE ? part : 1));
}

/* Deep panels make for few passes over the matrix, but every rank closes the whole block of pivots,
 * which adds ranks * (depth / width)^2 to the work. A CPU gains nothing from them unless it passes
 * over a file. */
static void size_panels(layout *l)
{
    const size_t strips = MAX(1, l->own_rows / STRIP_ROWS);
    const double wanted = l->shape.padded_size / (8 * sqrt(rank_count(l->ranks)));
    const bool shallow = !l->machine.gpu && l->home == IN_HOST_MEMORY;
    const double deepest = fmin(wanted, shallow ? MOST_PIVOTS : MOST_BROADCASTS * STRIP_ROWS);
    l->workers = l->machine.gpu
                     ? usual_staging(&l->machine, l->own_rows, matrix_row_bytes(&l->shape)).workers
                     : l->machine.threads;
    l->workers = (int)MIN((size_t)l->workers, strips);
    l->depth = STRIP_ROWS;
    while (l->workers > 1 && !fits(l, 0.5))
        l->workers--;
    for (layout deeper = *l; deeper.depth <= deepest && fits(&deeper, 1);
         deeper.depth += STRIP_ROWS)
        l->depth = deeper.depth;
}

static layout in_strips(layout l, matrix_home home, const ranks *sharing)
{
    const uint32_t size = l.shape.size, padded = (uint32_t)round_up(size, STRIP_ROWS);
    l.shape = shape_like(&l, padded);
    l.shape.size = size;
    l.home = home;
    l.ranks = sharing;
    l.own_rows = own_strips_before(sharing, padded) * STRIP_ROWS;
    size_panels(&l);
    return l;
}

static layout whole_layout(const task *t, uint32_t size)
{
    layout l = {.shape.type = t->types.work,
                .kind = t->closure,
                .machine = t->machine,
                .share = NOTHING_SKIPPED,
                .home = t->machine.gpu ? ON_DEVICE : IN_HOST_MEMORY};
    l.machine.memory -= delivery_bytes(t);
    l.shape = shape_like(&l, size);
    l.shape.symmetric = t->problem->symmetric;
    l.own_rows = l.shape.padded_size;
    return l;
}

layout matrix_layout(const task *t)
{
    layout whole = whole_layout(t, t->problem->arcs.vertex_count);
    whole.dense = t->problem->arcs.dense;
    if (rank_count(t->machine.ranks) > 1)
        return in_strips(whole, IN_HOST_MEMORY, t->machine.ranks);
    if (t->closure != CLOSE_TILED || whole.shape.size <= STRIP_ROWS || fits(&whole, 1))
        return whole;
    const layout in_memory = t->machine.gpu ? in_strips(whole, IN_HOST_MEMORY, NULL) : whole;
    return !t->needs.lends_file || fits_host(&in_memory, 1)
               ? in_memory
               : in_strips(whole, IN_OUTPUT_FILE, NULL);
}

/* Elimination treats both directions alike, so a symmetric network has a symmetric core. */
layout core_layout(const task *t, uint32_t size, double sweep_bytes)
{
    layout whole = whole_layout(t, size);
    whole.is_core = true;
    whole.device_reserve = sweep_bytes;
    return !t->machine.gpu || size <= STRIP_ROWS || fits(&whole, 1)
               ? whole
               : in_strips(whole, IN_HOST_MEMORY, NULL);
}

/* A tile that is skipped has still been packed, and looked at. */
static double share_done(const layout *l)
{
    const double side = l->shape.padded_size;
    return fmin(1, l->machine.gpu ? l->share.in_large_tiles + 0.03
                                  : l->share.in_small_tiles + 100 / fmax(1, side));
}

/* A round of the blocked kernels cannot be shorter than closing its pivot and packing a panel. */
static double gpu_kernel_seconds(const layout *l, double size, double blocked_work)
{
    const machine_profile *profile = l->machine.speeds;
    const double blocked = blocked_work / profile->gpu_tiled[l->shape.type], rounds = size / 64;
    switch (l->kind) {
    case CLOSE_NAIVE:
        return size * (profile->gpu_launch_seconds +
                       size * size * (double)type_size(l->shape.type) / profile->gpu_bandwidth);
    case CLOSE_COLLAPSED: return fmax(blocked, rounds * 5 * profile->gpu_launch_seconds);
    default: return blocked + rounds * 4 * profile->gpu_launch_seconds;
    }
}

static double cpu_kernel_seconds(const layout *l, double size, double blocked_work)
{
    const double streamed =
        size * size * size * (double)type_size(l->shape.type) / l->machine.speeds->cpu_bandwidth;
    const double busy_threads = parallel_gain(&l->machine, fmin(l->machine.threads, size / 128));
    switch (l->kind) {
    case CLOSE_REFERENCE: return 2 * streamed;
    case CLOSE_NAIVE: return streamed / busy_threads;
    default: return blocked_work / l->machine.speeds->cpu_tiled[l->shape.type] / busy_threads;
    }
}

/* Each round moves the panel while the arithmetic waits, and every strip in and out beside it.
 * Strips skip by one operand only. */
static double streamed_seconds(const layout *l)
{
    const machine_profile *speeds = l->machine.speeds;
    const double side = l->shape.padded_size, row = (double)matrix_row_bytes(&l->shape);
    const double gain = parallel_gain(&l->machine, l->workers), own = (double)l->own_rows;
    const double rate =
        l->machine.gpu ? speeds->gpu_tiled[l->shape.type] : speeds->cpu_tiled[l->shape.type] * gain;
    const double relaxing =
        side * (sqrt(share_done(l)) * own * side + (double)l->depth * l->depth) / rate;
    const double copying = gain * speeds->cpu_bandwidth;
    const double moving = l->home == IN_OUTPUT_FILE ? speeds->write_bandwidth
                          : l->machine.gpu          ? copying / 2
                                                    : INFINITY;
    return fmax(relaxing, side / l->depth * own * row / moving) + side * row / copying;
}

forecast estimate_closure(const layout *l)
{
    const machine_profile *speeds = l->machine.speeds;
    const double side = l->shape.padded_size,
                 work = share_done(l) * side * side * side * (l->shape.symmetric ? 0.55 : 1);
    const double filling = l->home == ON_DEVICE        ? speeds->transfer_bandwidth
                           : l->home == IN_OUTPUT_FILE ? speeds->write_bandwidth
                                                       : speeds->cpu_bandwidth;
    forecast f = memory_of(l);
    f.streamed = l->depth > 0;
    f.symmetric = l->shape.symmetric && l->kind >= CLOSE_TILED;
    f.setup_kernel_seconds = f.kernel_seconds = f.streamed ? streamed_seconds(l)
                                                : l->machine.gpu
                                                    ? gpu_kernel_seconds(l, side, work)
                                                    : cpu_kernel_seconds(l, side, work);
    f.setup_seconds = f.seconds =
        f.kernel_seconds + (double)(l->own_rows * matrix_row_bytes(&l->shape)) / filling;
    return f;
}
