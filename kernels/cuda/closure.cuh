/* The dense kernels behind gpu_close. */
#pragma once

#include "kernels/cuda/runtime.cuh"
#include "kernels/cuda/schedule.cuh"

using closure_kernel = apsp_status(const gpu_device *gpu, const square_matrix *matrix,
                                   const work_context *context, double *seconds);

closure_kernel close_naive, close_tiled_on_gpu, close_collapsed;

/* How many groups' operands are kept: how far the fastest block may run ahead. */
constexpr int TILED_GROUPS_KEPT = 2, COLLAPSED_GROUPS_KEPT = 3;

struct Tiling {
    Schedule schedule;
    int tile_size;
    int ring; /* the rounds whose operands are kept */

    size_t slot_count() const
    {
        return size_t(schedule.symmetric ? 1 : 2) * schedule.tiles * ring;
    }
};

Tiling choose_tiling(const gpu_device *gpu, const square_matrix *matrix, closure_kind kind);
