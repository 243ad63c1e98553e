/* The dense kernels behind gpu_close. */
#pragma once

#include "kernels/cuda/runtime.cuh"

using closure_kernel = apsp_status(const gpu_device *gpu, const square_matrix *matrix,
                                   const work_context *context, double *seconds);

closure_kernel close_naive, close_tiled_on_gpu, close_collapsed;

/* The rounds whose packed panels are kept: how far the fastest block may run ahead. */
constexpr int PANEL_RING = 4;
