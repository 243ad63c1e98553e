#include "kernels/cpu/small.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"
#include "base/vectorised.h"

/* With a constant stride, a row is straight-line vector code, and the pivot's stays in registers.
 * Skipping rows that do not reach the pivot would cost more in mispredicted branches. */
static SPECIALISED void close_at_stride(double *cells, size_t size, size_t stride)
{
    for (size_t pivot = 0; pivot < size; pivot++) {
        double onward[MOST_CLOSED_VERTICES];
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
    case 64: close_at_stride(cells, size, 64); break;
    default: close_at_stride(cells, size, stride);
    }
}

void close_small(double *cells, size_t size, size_t stride)
{
    close_at_any_stride(cells, size, stride);
}

static SPECIALISED void close_bytes(uint8_t *bytes, size_t size, size_t width)
{
    for (size_t pivot = 0; pivot < size; pivot++) {
        uint8_t onward[MOST_SMALL_VERTICES];
#pragma omp simd
        for (size_t j = 0; j < width; j++)
            onward[j] = bytes[pivot * width + j];
        for (uint8_t *row = bytes; row < bytes + size * width; row += width) {
            const uint8_t to_pivot = row[pivot];
#pragma omp simd
            for (size_t j = 0; j < width; j++)
                row[j] = MIN((uint8_t)(to_pivot + onward[j]), row[j]);
        }
    }
}

VECTORISED static void close_as_bytes(double *cells, size_t size, size_t stride)
{
    _Alignas(CACHE_LINE) uint8_t bytes[MOST_SMALL_VERTICES * MOST_SMALL_VERTICES];
    const size_t width = size <= 32 ? 32 : 64;
    memset(bytes, BYTE_INFINITY, size * width);
    for (size_t row = 0; row < size; row++) {
        for (size_t first = 0; first < stride; first += SMALL_PADDING) {
#pragma omp simd
            for (size_t j = 0; j < SMALL_PADDING; j++)
                bytes[row * width + first + j] =
                    (uint8_t)(int32_t)MIN(cells[row * stride + first + j], (double)BYTE_INFINITY);
        }
    }
    if (width == 32)
        close_bytes(bytes, size, 32);
    else
        close_bytes(bytes, size, 64);
    for (size_t row = 0; row < size; row++) {
        for (size_t first = 0; first < stride; first += SMALL_PADDING) {
#pragma omp simd
            for (size_t j = 0; j < SMALL_PADDING; j++) {
                const double length = (int32_t)bytes[row * width + first + j];
                cells[row * stride + first + j] = length < BYTE_INFINITY ? length : INFINITY;
            }
        }
    }
}

void close_small_in_bytes(double *cells, size_t size, size_t stride)
{
    close_as_bytes(cells, size, stride);
}
