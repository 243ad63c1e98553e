/* One launch for each pivot k:  D[i][j] = min(D[i][j], D[i][k] + D[k][j])
 *
 * Shape:     a thread takes 16 bytes of each of 8 rows; a warp, 512 contiguous bytes of each.
 * Traffic:   every cell is read, and written only if it improves.
 * Invariant: row k and column k never improve, so no thread writes what another reads. */
#include "kernels/cuda/algebra.cuh"
#include "kernels/cuda/closure.cuh"

namespace
{

constexpr int THREADS = 128, ROWS = 8;
static_assert(GPU_PADDING % ROWS == 0);

template <typename Value>
__global__ void __launch_bounds__(THREADS)
    relax_through_pivot(Value *cells, size_t stride, uint32_t width, uint32_t pivot)
{
    constexpr int RUN = 16 / sizeof(Value);
    const uint32_t column = (blockIdx.y * THREADS + threadIdx.x) * RUN;
    if (column >= width)
        return;
    Value *const rows = cells + blockIdx.x * ROWS * stride;
    const auto from_pivot = *reinterpret_cast<const Run<Value> *>(cells + pivot * stride + column);
    Run<Value> old[ROWS];
    Value to_pivot[ROWS];
#pragma unroll
    for (int i = 0; i < ROWS; i++) {
        old[i] = *reinterpret_cast<const Run<Value> *>(rows + i * stride + column);
        to_pivot[i] = rows[i * stride + pivot];
    }
#pragma unroll
    for (int i = 0; i < ROWS; i++)
#pragma unroll
        for (int j = 0; j < RUN; j++) {
            const Value through = to_pivot[i] + from_pivot.at[j];
            if (through < old[i].at[j])
                rows[i * stride + column + j] = through;
        }
}

} // namespace

apsp_status close_naive(const gpu_device *, const square_matrix *matrix,
                        const work_context *context, double *seconds)
{
    return with_type(matrix->type, [&](auto zero) {
        using value = decltype(zero);
        const uint32_t n = matrix->size, width = matrix->padded_size;
        const uint32_t block_width = THREADS * 16 / sizeof(value);
        const dim3 grid((n + ROWS - 1) / ROWS, (width + block_width - 1) / block_width);
        LaunchSeries series(context);
        for (uint32_t pivot = matrix->first_pivot; pivot < matrix->end_pivot; pivot++) {
            relax_through_pivot<<<grid, THREADS>>>(static_cast<value *>(matrix->cells),
                                                   matrix->stride, width, pivot);
            TRY(series.launched(double(n) * n, STAGE_CLOSING, double(pivot) / n));
        }
        return series.finish(seconds);
    });
}
