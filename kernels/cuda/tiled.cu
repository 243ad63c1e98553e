/* Blocked Floyd-Warshall (see blocked.cuh) with a block for each task and two launches a round. */
#include "kernels/cuda/blocked.cuh"

namespace
{

/* The end of a launch orders all that needs ordering. */
struct LaunchOrder {
    __device__ bool await_tile(Task, bool, const int *stamps, int left, int right) const
    {
        return stamps && (stamps[left] & stamps[right] & 1);
    }

    __device__ void await_stamp(const int *, int) const
    {
    }

    __device__ void publish(int *first, int *second, int stamp) const
    {
        int *const mine = threadIdx.x == 0 ? first : threadIdx.x == 1 ? second : nullptr;
        if (mine)
            *mine = stamp;
    }

    __device__ void release(Task, bool) const
    {
    }
};

template <typename Job>
__global__ void __launch_bounds__(TILE_THREADS, 2) run_phase(const Job job, int round, bool panels)
{
    job.run(panels ? job.schedule.panel(round, blockIdx.x) : job.schedule.update(round, blockIdx.x),
            LaunchOrder{});
}

} // namespace

apsp_status close_tiled_on_gpu(const gpu_device *gpu, const square_matrix *matrix,
                               const work_context *context, double *seconds)
{
    return with_blocked(gpu, matrix, context->error, [&](auto job) {
        const auto kernel = run_phase<decltype(job)>;
        TRY(prepare_tile_kernel(kernel, context->error));
        const Schedule &schedule = job.schedule;
        const double round_work =
            double(matrix->size) * matrix->size * matrix->size / schedule.tiles;
        LaunchSeries series(context);
        kernel<<<1, TILE_THREADS, TILE_SHARED_BYTES>>>(job, -1, false);
        TRY(series.launched(0, STAGE_CLOSING, 0));
        for (int round = 0; schedule.tiles > 1 && round < schedule.tiles; round++) {
            kernel<<<schedule.panel_count(), TILE_THREADS, TILE_SHARED_BYTES>>>(job, round, true);
            kernel<<<schedule.update_count(round), TILE_THREADS, TILE_SHARED_BYTES>>>(job, round,
                                                                                      false);
            TRY(series.launched(round_work, STAGE_CLOSING, double(round) / schedule.tiles));
        }
        return series.finish(seconds);
    });
}
