/* Compiled once for each work type and instruction set: see vector.h. */
#include "kernels/cpu/tiles.h"

#include "kernels/cpu/transpose.h"

/* The tile takes half of the vector registers; the operands and sums need the rest. */
enum { TILE_ROWS = VECTOR_BYTES == 64 ? 8 : 4, TILE_VECTORS = 2 };
enum { TILE_COLUMNS = TILE_VECTORS * LANES };

/* A 32-bit broadcast is a plain read, while a 16-bit one also takes an arithmetic port. */
#ifdef WORK_U16
typedef uint32_t left_word;
#define LEFT_COPIES 0x10001U
#else
typedef value left_word;
#define LEFT_COPIES 1
#endif
typedef left_word left_vector __attribute__((vector_size(VECTOR_BYTES)));

static bool pack_left(void *packed, const void *cells, size_t row_step, size_t pivot_step,
                      size_t depth)
{
    left_word *restrict to = packed;
    const value *restrict from = cells;
    bool finite = false;
    for (size_t k = 0; k < depth; k++) {
        UNROLLED
        for (size_t i = 0; i < TILE_ROWS; i++) {
            const value cell = from[i * row_step + k * pivot_step];
            to[k * TILE_ROWS + i] = cell * LEFT_COPIES;
            finite |= cell < VALUE_INFINITY;
        }
    }
    return finite;
}

static bool pack_right(void *packed, const void *cells, size_t stride, size_t depth)
{
    vector *to = packed;
    vector least = vector_of(VALUE_INFINITY);
    for (size_t k = 0; k < depth; k++) {
        const vector *from = (const vector *)((const value *)cells + k * stride);
        for (size_t j = 0; j < TILE_VECTORS; j++) {
            *to++ = from[j];
            least = vector_min(least, from[j]);
        }
    }
    bool finite = false;
    for (size_t lane = 0; lane < LANES; lane++)
        finite |= least[lane] < VALUE_INFINITY;
    return finite;
}

/* The tile is merged at the end, so that it arrives from memory while the loop runs. */
static void relax_tile(void *tile, size_t stride, const void *left, const void *right, size_t depth)
{
    vector best[TILE_ROWS][TILE_VECTORS];
    UNROLLED
    for (size_t i = 0; i < TILE_ROWS; i++) {
        UNROLLED
        for (size_t j = 0; j < TILE_VECTORS; j++) {
            __builtin_prefetch((value *)tile + i * stride + j * LANES, 1);
            best[i][j] = vector_of(VALUE_INFINITY);
        }
    }
    const left_word *a = left;
    const vector *b = right;
#pragma GCC unroll 4
    for (size_t k = 0; k < depth; k++, a += TILE_ROWS, b += TILE_VECTORS) {
        UNROLLED
        for (size_t i = 0; i < TILE_ROWS; i++) {
            const vector to_pivot = (vector)(a[i] - (left_vector){0});
            UNROLLED
            for (size_t j = 0; j < TILE_VECTORS; j++)
                best[i][j] = vector_min(best[i][j], to_pivot + b[j]);
        }
    }
    UNROLLED
    for (size_t i = 0; i < TILE_ROWS; i++) {
        vector *row = (vector *)((value *)tile + i * stride);
        UNROLLED
        for (size_t j = 0; j < TILE_VECTORS; j++)
            row[j] = vector_min(row[j], best[i][j]);
    }
}

static void relax_rows(void *rows, size_t stride, size_t row_count, const void *pivot_row,
                       size_t pivot, size_t width)
{
    const vector *from_pivot = pivot_row;
    for (size_t i = 0; i < row_count; i++) {
        value *cells = (value *)rows + i * stride;
        if (cells == pivot_row || cells[pivot] == VALUE_INFINITY)
            continue;
        const vector to_pivot = vector_of(cells[pivot]);
        vector *row = (vector *)cells;
#pragma GCC unroll 4
        for (size_t j = 0; j < width / LANES; j++)
            row[j] = vector_min(row[j], to_pivot + from_pivot[j]);
    }
}

static void reference_round(void *cells, size_t stride, size_t size, size_t pivot)
{
    value *d = cells;
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j < size; j++) {
            const value through = d[i * stride + pivot] + d[pivot * stride + j];
            if (through < d[i * stride + j])
                d[i * stride + j] = through;
        }
    }
}

const tile_kernels TABLE_NAME(tile_kernels_) = {
    .tile_rows = TILE_ROWS,
    .tile_columns = TILE_COLUMNS,
    .left_word_size = sizeof(left_word),
    .pack_left = pack_left,
    .pack_right = pack_right,
    .relax_tile = relax_tile,
    .relax_rows = relax_rows,
    .reference_round = reference_round,
    .transpose = transpose,
};
