#include "graphs/dense.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void dense_free(dense_weights *dense)
{
    if (dense && dense->mapped_bytes)
        munmap(dense->storage, dense->mapped_bytes);
    else if (dense)
        free(dense->storage);
    free(dense);
}

/* An exact matrix may still hold a huge cell on its diagonal, where it is no arc. */
static int64_t real_as_units(double cell)
{
    return cell < 0x1p63 ? (int64_t)cell : DENSE_ABSENT;
}

/* Adding 0 turns -0 into +0. */
#define READ_CELLS(c_type, is_absent, as_units)                                                    \
    for (size_t i = 0; i < count; i++) {                                                           \
        c_type cell;                                                                               \
        memcpy(&cell, cells + i * step, sizeof cell);                                              \
        values[i] = (is_absent) ? (weight){.units = DENSE_ABSENT}                                  \
                    : exact     ? (weight){.units = (as_units)}                                    \
                                : (weight){.real = (double)cell + 0};                                  \
    }                                                                                              \
    break

void dense_read(const char *cells, cell_type type, size_t step, size_t count, bool exact,
                weight *values)
{
    switch (type) {
    case CELL_I8: READ_CELLS(int8_t, false, (int64_t)cell);
    case CELL_U8: READ_CELLS(uint8_t, false, cell);
    case CELL_I16: READ_CELLS(int16_t, cell == INT16_MAX, cell);
    case CELL_U16: READ_CELLS(uint16_t, cell == UINT16_MAX, cell);
    case CELL_I32: READ_CELLS(int32_t, cell == INT32_MAX, cell);
    case CELL_U32: READ_CELLS(uint32_t, cell == UINT32_MAX, cell);
    case CELL_I64: READ_CELLS(int64_t, cell == INT64_MAX, cell);
    case CELL_U64:
        READ_CELLS(uint64_t, cell == UINT64_MAX, cell < INT64_MAX ? (int64_t)cell : INT64_MIN);
    case CELL_F32: READ_CELLS(float, cell == INFINITY, real_as_units(cell));
    case CELL_F64: READ_CELLS(double, cell == (double)INFINITY, real_as_units(cell));
    }
}
