#include "graphs/core/dense.h"

#include <string.h>
#include <sys/mman.h>

#include "base/memory.h"
#include "base/vectorised.h"

dense_weights dense_transposed(const dense_weights *dense)
{
    dense_weights transposed = *dense;
    transposed.tail_step = dense->head_step;
    transposed.head_step = dense->tail_step;
    return transposed;
}

void dense_release(const dense_weights *dense)
{
    if (dense->mapped_bytes)
        munmap(dense->storage, dense->mapped_bytes);
    else
        free(dense->storage);
}

static const char *first_cell(const dense_weights *dense, dense_block block)
{
    return dense->cells + block.first_tail * dense->tail_step + block.first_head * dense->head_step;
}

/* A block's lines are short and a page or more apart, which the processor does not foresee. */
enum { LINES_AHEAD = 8 };

static SPECIALISED void prefetch_line(const char *line, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += CACHE_LINE)
        __builtin_prefetch(line + at);
}

static void gather_rows(const dense_weights *dense, dense_block block, char *to)
{
    const char *from = first_cell(dense, block);
    const size_t bytes = block.columns * dense->head_step;
    for (size_t i = 0; i < block.rows; i++) {
        if (i + LINES_AHEAD < block.rows)
            prefetch_line(from + (i + LINES_AHEAD) * dense->tail_step, bytes);
        memcpy(to + i * bytes, from + i * dense->tail_step, bytes);
    }
}

static SPECIALISED void gather_columns(const dense_weights *dense, dense_block block, size_t size,
                                       char *restrict to)
{
    const char *from = first_cell(dense, block);
    const size_t tail_step = dense->tail_step, head_step = dense->head_step;
    for (size_t j = 0; j < block.columns; j++) {
        if (j + LINES_AHEAD < block.columns)
            prefetch_line(from + (j + LINES_AHEAD) * head_step, block.rows * size);
#pragma GCC unroll 8
        for (size_t i = 0; i < block.rows; i++)
            memcpy(to + (i * block.columns + j) * size, from + j * head_step + i * tail_step, size);
    }
}

void dense_gather(const dense_weights *dense, dense_block block, void *cells)
{
    if (dense_is_row_major(dense)) {
        gather_rows(dense, block, cells);
        return;
    }
    switch (cell_size(dense->type)) {
    case 1: gather_columns(dense, block, 1, cells); break;
    case 2: gather_columns(dense, block, 2, cells); break;
    case 4: gather_columns(dense, block, 4, cells); break;
    default: gather_columns(dense, block, 8, cells);
    }
}

/* Adding 0 turns -0 into +0. */
static SPECIALISED int64_t real_cell(double cell)
{
    const weight value = {.real = cell + 0};
    return cell == (double)INFINITY   ? DENSE_ABSENT
           : cell > -(double)INFINITY ? value.units
                                      : DENSE_INVALID;
}

#define WIDEN_CELLS(c_type, widened)                                                               \
    for (size_t i = 0; i < count; i++) {                                                           \
        c_type cell;                                                                               \
        memcpy(&cell, cells + i * sizeof cell, sizeof cell);                                       \
        values[i].units = (widened);                                                               \
    }                                                                                              \
    break

VECTORISED static void widen_cells(const char *restrict cells, cell_type type, size_t count,
                                   weight *restrict values)
{
    switch (type) {
    case CELL_I8: WIDEN_CELLS(int8_t, (int64_t)cell);
    case CELL_U8: WIDEN_CELLS(uint8_t, cell);
    case CELL_I16: WIDEN_CELLS(int16_t, cell == INT16_MAX ? DENSE_ABSENT : cell);
    case CELL_U16: WIDEN_CELLS(uint16_t, cell == UINT16_MAX ? DENSE_ABSENT : cell);
    case CELL_I32: WIDEN_CELLS(int32_t, cell == INT32_MAX ? DENSE_ABSENT : cell);
    case CELL_U32: WIDEN_CELLS(uint32_t, cell == UINT32_MAX ? DENSE_ABSENT : cell);
    case CELL_I64: WIDEN_CELLS(int64_t, cell);
    case CELL_U64:
        WIDEN_CELLS(uint64_t, cell == UINT64_MAX ? DENSE_ABSENT
                              : cell < INT64_MAX ? (int64_t)cell
                                                 : DENSE_INVALID);
    case CELL_F32: WIDEN_CELLS(float, real_cell(cell));
    case CELL_F64: WIDEN_CELLS(double, real_cell(cell));
    }
}

void dense_read(const dense_weights *dense, dense_block block, weight *values)
{
    _Alignas(CACHE_LINE) char gathered[MOST_BLOCK_CELLS * sizeof(double)];
    const bool in_one_piece = block.rows == 1 && dense_is_row_major(dense);
    if (!in_one_piece)
        dense_gather(dense, block, gathered);
    widen_cells(in_one_piece ? first_cell(dense, block) : gathered, dense->type,
                (size_t)block.rows * block.columns, values);
}
