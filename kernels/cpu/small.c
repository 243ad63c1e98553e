#include "kernels/cpu/small.h"

#include "base/memory.h"
#include "base/vectorised.h"

/* With a constant stride, a row is straight-line vector code, and the pivot's stays in registers.
 * Skipping rows that do not reach the pivot would cost more in mispredicted branches. */
static SPECIALISED void close_at_stride(double *cells, size_t size, size_t stride)
{
    for (size_t pivot = 0; pivot < size; pivot++) {
        double onward[MOST_SMALL_VERTICES];
        for (size_t j = 0; j < stride; j++)
            onward[j] = cells[pivot * stride + j];
        for (double *row = cells; row < cells + size * stride; row += stride) {
            const double to_pivot = row[pivot];
#pragma omp simd
            for (size_t j = 0; j < stride; j++)
                row[j] = MIN(to_pivot + onward[j], row[j]);
        }
    }
}

VECTORISED static void close_at_any_stride(double *cells, size_t size, size_t stride)
{
    switch (stride) {
    case 8: close_at_stride(cells, size, 8); break;
    case 16: close_at_stride(cells, size, 16); break;
    case 24: close_at_stride(cells, size, 24); break;
    case 32: close_at_stride(cells, size, 32); break;
    case 40: close_at_stride(cells, size, 40); break;
    case 48: close_at_stride(cells, size, 48); break;
    case 56: close_at_stride(cells, size, 56); break;
    default: close_at_stride(cells, size, MOST_SMALL_VERTICES);
    }
}

void close_small(double *cells, size_t size, size_t stride)
{
    close_at_any_stride(cells, size, stride);
}
