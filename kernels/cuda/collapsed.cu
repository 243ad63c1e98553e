/* Blocked Floyd-Warshall (see schedule.cuh) in a single launch.
 *
 * Blocks draw numbered tasks from one counter, and wait on flags in global memory for just the
 * tiles that a task needs. Tasks are numbered so that each needs only earlier ones, and a block
 * draws its next task only when it has finished the last. The earliest unfinished task therefore
 * always belongs to a running block and has nothing to wait for: the kernel cannot deadlock,
 * however many blocks are resident. Flags are written with release and read with acquire order. */
#include <cuda/atomic>
#include <unistd.h>

#include "kernels/cuda/blocked.cuh"
#include "kernels/cuda/numbering.cuh"

namespace
{

using flag = cuda::atomic_ref<int, cuda::thread_scope_device>;

__device__ int await_at_least(const int *address, int least)
{
    int seen;
    do
        seen = flag(*const_cast<int *>(address)).load(cuda::memory_order_acquire);
    while (seen < least);
    return seen;
}

struct FlagOrder {
    Numbering numbering;
    int *rounds_applied; /* for each tile */
    int *tasks_finished; /* for each period */

    /* Each condition has a warp of its own, so their trips to memory overlap. A group's operands
     * are read in its own period and the next, and only then may they be overwritten. */
    __device__ bool await_task(Task task, Stamps stamps) const
    {
        const int last_reading = numbering.period_of(task) - (COLLAPSED_GROUPS_KEPT - 1);
        const int round = task.first_round + int(threadIdx.x) - 64;
        bool finite = false;
        if (threadIdx.x == 0) {
            await_at_least(applied(task), task.first_round);
        } else if (threadIdx.x == 32) {
            if ((task.is_panel() || task.closes_pivot()) && last_reading >= 0)
                await_at_least(&tasks_finished[last_reading], numbering.task_count(last_reading));
        } else if (round >= task.first_round && round <= task.round && !task.is_panel()) {
            const int place = round % stamps.ring, least = Stamps::of(round, false);
            finite = await_at_least(&stamps.left[place], least) &
                     await_at_least(&stamps.right[place], least) & 1;
        }
        return __syncthreads_or(finite);
    }

    __device__ int *applied(Task task) const
    {
        return &rounds_applied[task.i * numbering.schedule.tiles + task.j];
    }

    __device__ void await_stamp(const int *stamp, int round) const
    {
        if (threadIdx.x == 0)
            await_at_least(stamp, Stamps::of(round, false));
        __syncthreads();
    }

    __device__ void publish(int *first, int *second, int stamp) const
    {
        __syncthreads();
        int *const mine = threadIdx.x == 0 ? first : threadIdx.x == 1 ? second : nullptr;
        if (mine)
            flag(*mine).store(stamp, cuda::memory_order_release);
    }

    /* Not on thread 0, which meanwhile draws the next task. */
    __device__ void release(Task task) const
    {
        __syncthreads();
        if (threadIdx.x == 128)
            flag(*applied(task))
                .store(task.round + 1 + task.closes_pivot(), cuda::memory_order_release);
        else if (threadIdx.x == 160)
            flag(tasks_finished[numbering.period_of(task)])
                .fetch_add(1, cuda::memory_order_release);
    }
};

template <typename Job>
__global__ void __launch_bounds__(TILE_THREADS, 2)
    run_all_tasks(const Job job, const FlagOrder order, ticket *next)
{
    __shared__ Task task;
    __shared__ bool drawn;
    for (;;) {
        if (threadIdx.x == 0) {
            const ticket number = atomicAdd(next, 1);
            drawn = number < order.numbering.count();
            if (drawn)
                task = order.numbering.task(number);
        }
        __syncthreads();
        if (!drawn)
            return;
        job.template run<false>(task, order);
    }
}

/* Follows the counter from a second stream. To cancel, it sets the counter's top byte: the tasks
 * already drawn need only earlier ones, so they finish. */
apsp_status watch(const LaunchSeries &series, ticket *next, ticket count,
                  const square_matrix *matrix, const work_context *context)
{
    const UrgentStream second(context->error);
    while (series.running() && !failed(context->error)) {
        ticket drawn = 0;
        check(cudaMemcpyAsync(&drawn, next, sizeof drawn, cudaMemcpyDeviceToHost, second.stream),
              "reading progress", context->error);
        report_progress(context, STAGE_CLOSING,
                        closing_progress(matrix, fmin(1, double(drawn) / count)));
        usleep(1000);
    }
    const char past_any_task = 0x7f;
    if (failed(context->error))
        cudaMemcpyAsync(reinterpret_cast<char *>(next + 1) - 1, &past_any_task, 1,
                        cudaMemcpyHostToDevice, second.stream);
    return APSP_OK;
}

} // namespace

apsp_status close_collapsed(const gpu_device *gpu, const square_matrix *matrix,
                            const work_context *context, double *seconds)
{
    failure *const error = context->error;
    return with_blocked(gpu, matrix, CLOSE_COLLAPSED, error, [&](auto job) {
        const auto kernel = run_all_tasks<decltype(job)>;
        TRY(prepare_tile_kernel(kernel, error));
        const Schedule &schedule = job.schedule;
        int blocks_each = 0;
        TRY(check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, TILE_THREADS,
                                                                TILE_SHARED_BYTES),
                  "sizing the grid", error));
        /* With few tasks the pivots set the pace, and are quickest with a multiprocessor each. */
        const int updates = schedule.front_count(1) + schedule.bulk_count(0);
        const int blocks =
            (updates < 3 * gpu->multiprocessors ? 1 : blocks_each) * gpu->multiprocessors;
        const Numbering numbering = Numbering::of(schedule, blocks);

        const size_t tile_count = size_t(schedule.tiles) * schedule.tiles;
        const size_t flag_count = tile_count + schedule.group_count() + 1;
        const DeviceArray<int> flags(gpu, flag_count, error);
        const DeviceArray<ticket> next(gpu, 1, error);
        TRY(status_of(error));
        TRY(check(cudaMemsetAsync(flags.data, 0, flag_count * sizeof(int)), "clearing flags",
                  error));
        TRY(check(cudaMemsetAsync(next.data, 0, sizeof(ticket)), "clearing flags", error));

        LaunchSeries series(context);
        kernel<<<blocks, TILE_THREADS, TILE_SHARED_BYTES>>>(
            job, FlagOrder{numbering, flags.data, flags.data + tile_count}, next.data);
        TRY(series.launched(0, nullptr, 0));
        series.end();
        constexpr uint32_t SIZE_WORTH_WATCHING = 8192;
        if (context->observer && matrix->size >= SIZE_WORTH_WATCHING)
            TRY(watch(series, next.data, numbering.count(), matrix, context));
        return series.finish(seconds);
    });
}
