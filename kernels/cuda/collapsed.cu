/* Blocked Floyd-Warshall (see blocked.cuh) in a single launch.
 *
 * Blocks draw numbered tasks from one counter, and wait on flags in global memory for just the
 * tiles that a task needs. Tasks are numbered so that each needs only earlier ones, and a block
 * draws its next task only when it has finished the last. The earliest unfinished task therefore
 * always belongs to a running block and has nothing to wait for: the kernel cannot deadlock,
 * however many blocks are resident. Flags are written with release and read with acquire order. */
#include <cuda/atomic>
#include <unistd.h>

#include "kernels/cuda/blocked.cuh"

namespace
{

using ticket = unsigned long long;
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
    Schedule schedule;
    int *rounds_applied; /* for each tile */
    int *tasks_finished; /* for each round */

    /* Each condition has a warp of its own, so their trips to memory overlap. */
    __device__ bool await_tile(Task task, bool packs, const int *stamps, int left, int right) const
    {
        bool finite = stamps != nullptr;
        const int overwritten_round = task.round + (task.i == task.j) - PANEL_RING;
        if (threadIdx.x == 0)
            await_at_least(&rounds_applied[task.i * schedule.tiles + task.j], task.round);
        else if (threadIdx.x == 32 && packs && overwritten_round >= 0)
            await_at_least(&tasks_finished[overwritten_round],
                           schedule.panel_count() + schedule.update_count(0));
        else if ((threadIdx.x == 64 || threadIdx.x == 96) && stamps)
            finite =
                await_at_least(&stamps[threadIdx.x == 64 ? left : right], 2 * (task.round + 1)) & 1;
        return __syncthreads_and(finite);
    }

    __device__ void await_stamp(const int *stamp, int round) const
    {
        if (threadIdx.x == 0)
            await_at_least(stamp, 2 * (round + 1));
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
    __device__ void release(Task task, bool closed) const
    {
        __syncthreads();
        if (threadIdx.x == 128)
            flag(rounds_applied[task.i * schedule.tiles + task.j])
                .store(task.round + 1 + closed, cuda::memory_order_release);
        else if (threadIdx.x == 160 && task.round >= 0)
            flag(tasks_finished[task.round]).fetch_add(1, cuda::memory_order_release);
    }
};

/* Within a step the panels come after `lead` updates: late enough that their pivot is closed, and
 * early enough to be packed before the next step asks for them. */
struct Numbering {
    Schedule schedule;
    int lead;

    __host__ __device__ int step_size() const
    {
        return schedule.update_count(0) + schedule.panel_count();
    }

    /* One task for each tile in each round, less the later pivots, which ride on updates. */
    __host__ __device__ ticket count() const
    {
        return 1 + ticket(schedule.tiles) * step_size();
    }

    __device__ Task task(ticket number) const
    {
        const int panels = schedule.panel_count();
        if (number <= panels)
            return number == 0 ? schedule.update(-1, 0) : schedule.panel(0, int(number) - 1);
        number -= 1 + panels;
        const int round = int(number / step_size()),
                  index = int(number - ticket(round) * step_size());
        if (index < lead || round == schedule.tiles - 1)
            return schedule.update(round, index);
        return index < lead + panels ? schedule.panel(round + 1, index - lead)
                                     : schedule.update(round, index - panels);
    }
};

constexpr int NO_TASK = -2;

template <typename Job>
__global__ void __launch_bounds__(TILE_THREADS, 2)
    run_all_tasks(const Job job, const FlagOrder order, const Numbering numbering, ticket *next)
{
    __shared__ Task task;
    for (;;) {
        if (threadIdx.x == 0) {
            const ticket number = atomicAdd(next, 1);
            task = number < numbering.count() ? numbering.task(number) : Task{NO_TASK, 0, 0};
        }
        __syncthreads();
        if (task.round == NO_TASK)
            return;
        job.run(task, order);
    }
}

/* Follows the counter from a second stream. To cancel, it sets the counter's top byte: the tasks
 * already drawn need only earlier ones, so they finish. */
apsp_status watch(const LaunchSeries &series, ticket *next, ticket count,
                  const work_context *context)
{
    cudaStream_t stream;
    TRY(check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream",
              context->error));
    while (series.running() && !failed(context->error)) {
        ticket drawn = 0;
        check(cudaMemcpyAsync(&drawn, next, sizeof drawn, cudaMemcpyDeviceToHost, stream),
              "reading progress", context->error);
        report_progress(context, STAGE_CLOSING, fmin(1, double(drawn) / count));
        usleep(1000);
    }
    const char past_any_task = 0x7f;
    if (failed(context->error))
        cudaMemcpyAsync(reinterpret_cast<char *>(next + 1) - 1, &past_any_task, 1,
                        cudaMemcpyHostToDevice, stream);
    cudaStreamDestroy(stream);
    return APSP_OK;
}

} // namespace

apsp_status close_collapsed(const gpu_device *gpu, const square_matrix *matrix,
                            const work_context *context, double *seconds)
{
    failure *const error = context->error;
    return with_blocked(gpu, matrix, error, [&](auto job) {
        const auto kernel = run_all_tasks<decltype(job)>;
        TRY(prepare_tile_kernel(kernel, error));
        const Schedule &schedule = job.schedule;
        int blocks_each = 0;
        TRY(check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, TILE_THREADS,
                                                                TILE_SHARED_BYTES),
                  "sizing the grid", error));
        /* With few tasks the pivots set the pace, and are quickest with a multiprocessor each. */
        const int updates = schedule.update_count(0);
        const int blocks =
            (updates < 3 * gpu->multiprocessors ? 1 : blocks_each) * gpu->multiprocessors;
        const int next_panel_updates = min(updates, 2 * schedule.tiles);
        const Numbering numbering{schedule, max(next_panel_updates, min(2 * blocks, updates / 2))};

        const size_t tile_count = size_t(schedule.tiles) * schedule.tiles;
        const DeviceArray<int> flags(gpu, tile_count + schedule.tiles, error);
        const DeviceArray<ticket> next(gpu, 1, error);
        TRY(status_of(error));
        TRY(check(cudaMemsetAsync(flags.data, 0, (tile_count + schedule.tiles) * sizeof(int)),
                  "clearing flags", error));
        TRY(check(cudaMemsetAsync(next.data, 0, sizeof(ticket)), "clearing flags", error));

        LaunchSeries series(context);
        kernel<<<blocks, TILE_THREADS, TILE_SHARED_BYTES>>>(
            job, FlagOrder{schedule, flags.data, flags.data + tile_count}, numbering, next.data);
        TRY(series.launched(0, STAGE_CLOSING, 0));
        series.end();
        constexpr uint32_t SIZE_WORTH_WATCHING = 8192;
        if (context->observer && matrix->size >= SIZE_WORTH_WATCHING)
            TRY(watch(series, next.data, numbering.count(), context));
        return series.finish(seconds);
    });
}
