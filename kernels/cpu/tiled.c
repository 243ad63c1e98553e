/* Blocked Floyd-Warshall (Venkataraman, Sahni and Mukhopadhyaya, 2003). A round takes a block K
 * of pivots:
 *
 *     1. close D[K][K], by the same method if it is wide
 *     2. D[K][j] = D[K][K] (x) D[K][j], packed as the right operand; pack D[i][K] as the left
 *     3. D[i][j] = min(D[i][j], D[i][K] (x) D[K][j]), for i outside K and every j
 *
 * The pivots' column needs no phase of its own: a path leaves i by an old entry of D[i][K], and
 * the new D[K][j] covers the rest of it. A symmetric matrix is kept up to date only from the
 * diagonal's blocks rightward, and mirrored at the end. */
#include "kernels/cpu/tiled.h"

#include <math.h>

#include "base/machine.h"
#include "base/memory.h"

/* Packed tiles along one side of the matrix. */
typedef struct {
    char *tiles;
    bool *finite;
} operand;

typedef struct {
    const square_matrix *matrix;
    const tile_kernels *kernels;
    const work_context *context;
    operand left, right;
    size_t first, depth; /* this round's pivots */
    size_t chunk_columns;
} tiled_round;

static void *cell(const tiled_round *round, size_t row, size_t column)
{
    return (char *)matrix_row(round->matrix, row) + column * type_size(round->matrix->type);
}

static bool is_pivot(const tiled_round *round, size_t index)
{
    return index >= round->first && index < round->first + round->depth;
}

static void *left_tile(const tiled_round *round, size_t row)
{
    return round->left.tiles + row * round->depth * round->kernels->left_word_size;
}

static void *right_tile(const tiled_round *round, size_t column)
{
    return round->right.tiles + column * round->depth * type_size(round->matrix->type);
}

static void pack_left_band(const tiled_round *round, size_t band)
{
    const size_t stride = round->matrix->stride, height = round->kernels->tile_rows;
    const bool mirrored = round->matrix->symmetric;
    for (size_t i = band; i < band + CPU_PADDING; i += height)
        round->left.finite[i] = round->kernels->pack_left(
            left_tile(round, i),
            mirrored ? cell(round, round->first, i) : cell(round, i, round->first),
            mirrored ? 1 : stride, mirrored ? stride : 1, round->depth);
}

static void pack_right_band(const tiled_round *round, size_t band)
{
    for (size_t j = band; j < band + CPU_PADDING; j += round->kernels->tile_columns)
        round->right.finite[j] =
            round->kernels->pack_right(right_tile(round, j), cell(round, round->first, j),
                                       round->matrix->stride, round->depth);
}

/* Relaxes rows [top, bottom) and columns [start, end) through the packed operands. */
static void relax_block(const tiled_round *round, size_t top, size_t bottom, size_t start,
                        size_t end)
{
    const tile_kernels *kernels = round->kernels;
    for (size_t i = top; i < bottom; i += kernels->tile_rows) {
        if (!round->left.finite[i])
            continue;
        for (size_t j = start; j < end; j += kernels->tile_columns)
            if (round->right.finite[j])
                kernels->relax_tile(cell(round, i, j), round->matrix->stride, left_tile(round, i),
                                    right_tile(round, j), round->depth);
    }
}

/* Fills rows [top, top + height) of the band of columns at `band` from its mirror image. */
static void mirror_block(const tiled_round *round, size_t top, size_t height, size_t band)
{
    const size_t stride = round->matrix->stride;
    round->kernels->transpose(cell(round, top, band), stride, cell(round, band, top), stride,
                              CPU_PADDING, height);
}

static apsp_status run_rounds(tiled_round *round, size_t pivots);

/* A wide block borrows the operands' memory, which is idle now. */
// NOLINTNEXTLINE(misc-no-recursion): one level deep
static apsp_status close_pivot_block(const tiled_round *round)
{
    const size_t first = round->first, depth = round->depth;
    square_matrix block = *round->matrix;
    block.cells = cell(round, first, first);
    block.first_pivot = 0;
    block.size = block.padded_size = block.end_pivot = (uint32_t)depth;
    if (depth > CPU_PADDING) {
        const work_context unobserved = {.threads = round->context->threads,
                                         .error = round->context->error};
        tiled_round inner = *round;
        inner.matrix = &block;
        inner.context = &unobserved;
        inner.chunk_columns = CPU_PADDING;
        TRY(run_rounds(&inner, CPU_PADDING));
    } else {
        for (size_t k = 0; k < depth; k++)
            round->kernels->relax_rows(block.cells, block.stride, depth, matrix_row(&block, k), k,
                                       depth);
    }
    for (size_t band = first; band < first + depth; band += CPU_PADDING) {
        pack_left_band(round, band);
        pack_right_band(round, band);
    }
    return APSP_OK;
}

static void finish_panel_band(void *state, int worker, size_t index)
{
    (void)worker;
    const tiled_round *round = state;
    const size_t band = index * CPU_PADDING;
    if (is_pivot(round, band))
        return;
    if (round->matrix->symmetric && band < round->first)
        mirror_block(round, round->first, round->depth, band);
    pack_right_band(round, band);
    relax_block(round, round->first, round->first + round->depth, band, band + CPU_PADDING);
    pack_right_band(round, band);
    pack_left_band(round, band);
}

/* Consecutive tasks go down one chunk of columns, whose operand thus stays in each core's cache. */
static void relax_band_of_chunk(void *state, int worker, size_t index)
{
    (void)worker;
    const tiled_round *round = state;
    const size_t size = round->matrix->padded_size, bands = size / CPU_PADDING;
    const size_t top = index % bands * CPU_PADDING, start = index / bands * round->chunk_columns;
    if (!is_pivot(round, top))
        relax_block(round, top, top + CPU_PADDING,
                    round->matrix->symmetric ? MAX(start, top) : start,
                    MIN(start + round->chunk_columns, size));
}

static void mirror_band(void *state, int worker, size_t index)
{
    (void)worker;
    const tiled_round *round = state;
    for (size_t band = 0; band < index * CPU_PADDING; band += CPU_PADDING)
        mirror_block(round, index * CPU_PADDING, CPU_PADDING, band);
}

/* Wider blocks pass over the matrix less often, but phase 1, which keeps few threads busy, takes
 * (pivots / size)^2 of the work. */
static size_t pivots_per_round(size_t size, int threads)
{
    size_t pivots = MOST_PIVOTS;
    while (pivots > CPU_PADDING && 4 * (double)pivots * sqrt(threads) > (double)size)
        pivots /= 2;
    return pivots;
}

/* Phase 3 streams a chunk of the right operand past each tile of the left, from the L2 cache. There
 * must also be enough tasks to share out evenly. */
static size_t columns_per_chunk(size_t size, size_t column_bytes, int threads)
{
    enum { SMALLEST_L2_BYTES = 256 << 10, TASKS_PER_THREAD = 16 };
    const size_t cache = MAX(machine_l2_bytes(), SMALLEST_L2_BYTES);
    const size_t shared_evenly = size * (size / CPU_PADDING) / TASKS_PER_THREAD / (size_t)threads;
    return round_up(MAX(1, MIN(cache / 3 / column_bytes, shared_evenly)), CPU_PADDING);
}

// NOLINTNEXTLINE(misc-no-recursion)
static apsp_status run_rounds(tiled_round *round, size_t pivots)
{
    const work_context *context = round->context;
    const size_t size = round->matrix->padded_size, bands = size / CPU_PADDING;
    const size_t chunks = divide_up(size, round->chunk_columns);
    const size_t end = round_up(round->matrix->end_pivot, CPU_PADDING);
    for (round->first = round->matrix->first_pivot; round->first < end; round->first += pivots) {
        TRY(report_progress(context, STAGE_CLOSING, (double)round->first / (double)size));
        round->depth = MIN(pivots, end - round->first);
        TRY(close_pivot_block(round));
        TRY(run_in_parallel(context, NULL, bands, finish_panel_band, round));
        TRY(run_in_parallel(context, NULL, bands * chunks, relax_band_of_chunk, round));
    }
    return run_in_parallel(context, NULL, round->matrix->symmetric ? bands : 0, mirror_band, round);
}

apsp_status close_tiled(const square_matrix *matrix, const tile_kernels *kernels,
                        const work_context *context)
{
    const size_t size = matrix->padded_size, cell_size = type_size(matrix->type);
    const size_t pivots = pivots_per_round(size, context->threads);
    failure *error = context->error;
    tiled_round round = {
        .matrix = matrix,
        .kernels = kernels,
        .context = context,
        .left = {allocate_aligned(size * pivots, kernels->left_word_size, error),
                 allocate(size, sizeof(bool), error)},
        .right = {allocate_aligned(size * pivots, cell_size, error),
                  allocate(size, sizeof(bool), error)},
        .chunk_columns = columns_per_chunk(size, pivots * cell_size, context->threads),
    };
    const apsp_status status = failed(error) ? status_of(error) : run_rounds(&round, pivots);
    free(round.left.tiles);
    free(round.left.finite);
    free(round.right.tiles);
    free(round.right.finite);
    return status;
}
