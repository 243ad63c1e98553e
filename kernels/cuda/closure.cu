#include "kernels/cuda/closure.cuh"

uint64_t gpu_close_bytes(const square_matrix *matrix)
{
    const uint64_t size = matrix->padded_size, smallest_tiles = size / 64;
    return PANEL_RING * 2 * size * GPU_PADDING * type_size(matrix->type) +
           8 * smallest_tiles * (smallest_tiles + 16);
}

apsp_status gpu_close(const gpu_device *gpu, const square_matrix *matrix, closure_kind kind,
                      const work_context *context, double *seconds)
{
    if (matrix->size == 0)
        return APSP_OK;
    TRY(select_device(gpu, context->error));
    closure_kernel *const close = kind == CLOSE_NAIVE       ? close_naive
                                  : kind == CLOSE_COLLAPSED ? close_collapsed
                                                            : close_tiled_on_gpu;
    return close(gpu, matrix, context, seconds);
}
