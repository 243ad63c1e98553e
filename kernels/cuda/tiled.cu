/* Blocked Floyd-Warshall (see schedule.cuh) with a block for each task. The fronts and panels are
 * launched on an urgent stream, and run beside the bulk of the group before. */
#include "kernels/cuda/blocked.cuh"

namespace
{

/* Launches and events order all that needs ordering. */
struct LaunchOrder {
    __device__ bool await_task(Task task, Stamps stamps) const
    {
        const int round = task.first_round + threadIdx.x % 32, place = round % stamps.ring;
        return __any_sync(~0U, round <= task.round && !task.is_panel() &&
                                   (stamps.left[place] & stamps.right[place] & 1));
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

    __device__ void release(Task) const
    {
    }
};

/* `step` is a round, or for the bulk a group. */
template <typename Job>
__global__ void __launch_bounds__(TILE_THREADS, 2) run_part(const Job job, Part part, int step)
{
    job.template run<false>(part == FRONT    ? job.schedule.front(step, blockIdx.x)
                            : part == PANELS ? job.schedule.panel(step, blockIdx.x)
                                             : job.schedule.bulk(step, blockIdx.x),
                            LaunchOrder{});
}

template <typename Job>
__global__ void __launch_bounds__(TILE_THREADS, 2) run_bulk(const Job job, int group)
{
    job.template run<true>(job.schedule.bulk(group, blockIdx.x), LaunchOrder{});
}

template <typename Job>
void launch_crosses(const Job &job, int group, cudaStream_t stream)
{
    const Schedule &schedule = job.schedule;
    for (int round = group * schedule.group_size; round <= schedule.last_round(group); round++) {
        run_part<<<schedule.front_count(round), TILE_THREADS, TILE_SHARED_BYTES, stream>>>(
            job, FRONT, round);
        if (schedule.panel_count() > 0)
            run_part<<<schedule.panel_count(), TILE_THREADS, TILE_SHARED_BYTES, stream>>>(
                job, PANELS, round);
    }
}

template <typename Job>
void launch_bulk(const Job &job, int group)
{
    const int count = job.schedule.bulk_count(group);
    if (count > 0 && job.schedule.symmetric && group == job.schedule.group_count() - 1)
        run_part<<<count, TILE_THREADS, TILE_SHARED_BYTES>>>(job, BULK, group);
    else if (count > 0)
        run_bulk<<<count, TILE_THREADS, TILE_SHARED_BYTES>>>(job, group);
}

} // namespace

apsp_status close_tiled_on_gpu(const gpu_device *gpu, const square_matrix *matrix,
                               const work_context *context, double *seconds)
{

    failure *const error = context->error;
    return with_blocked(gpu, matrix, CLOSE_TILED, error, [&](auto job) {
        TRY(prepare_tile_kernel(run_part<decltype(job)>, error));
        TRY(prepare_tile_kernel(run_bulk<decltype(job)>, error));
        const Schedule &schedule = job.schedule;
        const int groups = schedule.group_count();
        const double group_work = double(matrix->size) * matrix->size *
                                  (matrix->end_pivot - matrix->first_pivot) / groups;
        const UrgentStream crosses(error);
        LaunchSeries series(context);
        TRY(crosses.order(cudaStreamPerThread, crosses.stream));
        for (int group = 0; group < groups; group++) {
            launch_crosses(job, group, crosses.stream);
            /* This bulk waits for these crosses, and the next crosses for the bulk before it. */
            TRY(crosses.order(crosses.stream, cudaStreamPerThread));
            TRY(crosses.order(cudaStreamPerThread, crosses.stream));
            launch_bulk(job, group);
            TRY(series.launched(group_work, STAGE_CLOSING,
                                closing_progress(matrix, double(group) / groups)));
        }
        return series.finish(seconds);
    });
}
