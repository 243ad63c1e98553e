#include "kernels/cuda/closure.cuh"

/* Large tiles do more arithmetic for each read, and so do large groups of rounds; but there must be
 * enough tasks to fill the device while a pivot is closed. Large tiles of 64-bit cells would not
 * leave registers for two blocks. */
Tiling choose_tiling(const gpu_device *gpu, const square_matrix *matrix, closure_kind kind)
{
    const auto tasks_each = [&](int tile_size) {
        const double side = matrix->padded_size / tile_size;
        return side * side / (matrix->symmetric ? 2 : 1) / gpu->multiprocessors;
    };
    const int tile_size = type_size(matrix->type) <= 4 && tasks_each(128) >= 4 ? 128 : 64;
    const int tiles = (matrix->size + tile_size - 1) / tile_size;
    const double tasks = tasks_each(tile_size);
    const int group_size = tasks >= 96 ? 8 : tasks >= 30 ? 4 : tasks >= 12 ? 2 : 1;
    const int kept = kind == CLOSE_COLLAPSED ? COLLAPSED_GROUPS_KEPT : TILED_GROUPS_KEPT;
    const int rounds = (matrix->end_pivot - matrix->first_pivot + tile_size - 1) / tile_size;
    return {
        {tiles, rounds, group_size, matrix->symmetric}, tile_size, min(kept * group_size, rounds)};
}

uint64_t gpu_close_bytes(const gpu_device *gpu, const square_matrix *matrix, closure_kind kind)
{
    const Tiling tiling = choose_tiling(gpu, matrix, kind);
    const uint64_t tiles = tiling.schedule.tiles;
    const uint64_t slot_bytes =
        tiling.tile_size * tiling.tile_size * type_size(matrix->type) + sizeof(int);
    return kind == CLOSE_NAIVE
               ? 0
               : tiling.slot_count() * slot_bytes + sizeof(int) * (tiles + 2) * (tiles + 2);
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
