/* A round is two launches: one queues the items that a changed neighbour has marked, and in the
 * other a warp takes each and merges in those neighbours. A thread reads only lanes that changed.
 */
#include "kernels/cuda/search.h"

#include "kernels/cuda/lane_rows.cuh"
#include "kernels/cuda/runtime.cuh"
#include "kernels/cuda/search.cuh"

namespace
{

constexpr int WARPS_PER_BLOCK = 8, THREADS = WARP * WARPS_PER_BLOCK, MARKS_PER_THREAD = 16;
constexpr uint32_t NO_LANE = UINT32_MAX;

template <typename Kind>
__device__ void commit(const gpu_search_group &group, uint32_t item, History h, uint32_t round,
                       const typename Kind::State &before, const typename Kind::State &after)
{
    bool differs = false;
    for (int x = 0; x < 4; x++)
        differs |= before.at[x] != after.at[x];
    const uint32_t changed = __ballot_sync(WHOLE_WARP, differs);
    if (!changed)
        return;
    const search_graph &graph = group.graph;
    const uint32_t vertex = item % graph.vertex_count;
    const uint64_t first = graph.out_first[vertex], end = graph.out_first[vertex + 1];
    Kind::as_of(group, item, round) = after;
    Kind::note_level(group, item, h, round, before, after);
    if (threadIdx.x == 0) {
        group.first_rounds[item] = h.first ? h.first : round;
        change_of(group, item, round) = uint64_t(round) << 32 | changed;
    }
    for (uint64_t arc = first + threadIdx.x; arc < end; arc += WARP)
        group.wanted[item - vertex + __ldg(graph.heads + arc)] = true;
}

/* A warp for each source. */
template <typename Kind>
__global__ void start(const __grid_constant__ gpu_search_group group)
{
    const uint32_t source = blockIdx.x * WARPS_PER_BLOCK + threadIdx.y;
    if (source >= group.sources.count)
        return;
    for (const uint32_t vertex : {group.sources.vertices[source], group.sources.starts[source]})
        commit<Kind>(group, source / Kind::WIDTH * group.graph.vertex_count + vertex, {}, 1,
                     Kind::only(NO_LANE), Kind::only(source % Kind::WIDTH));
}

__global__ void queue_wanted(const __grid_constant__ gpu_search_group group, uint32_t round)
{
    const size_t index = (size_t(blockIdx.x) * WARPS_PER_BLOCK + threadIdx.y) * WARP + threadIdx.x;
    auto *const own = reinterpret_cast<Run<uint32_t> *>(group.wanted) + index;
    const Run<uint32_t> marks =
        index * MARKS_PER_THREAD < group.item_count ? *own : Run<uint32_t>{};
    const uint32_t count =
        __popc(marks.at[0] | marks.at[1] << 1 | marks.at[2] << 2 | marks.at[3] << 3);
    if (!__any_sync(WHOLE_WARP, count))
        return;
    uint32_t through = count, place;
    for (uint32_t step = 1; step < WARP; step *= 2) {
        const uint32_t earlier = __shfl_up_sync(WHOLE_WARP, through, step);
        through += threadIdx.x >= step ? earlier : 0;
    }
    if (threadIdx.x == WARP - 1)
        place = atomicAdd(group.queue_lengths + round % 2, through);
    place = __shfl_sync(WHOLE_WARP, place, WARP - 1) + through - count;
    for (uint32_t i = 0; i < MARKS_PER_THREAD; i++)
        if (marks.at[i / 4] >> 8 * (i % 4) & 1)
            group.queue[place++] = index * MARKS_PER_THREAD + i;
    if (count)
        *own = {};
}

/* Each thread looks up one arc, and then all go through those whose tail has changed. */
template <typename Kind>
__device__ void merge_arcs(const gpu_search_group &group, uint32_t first_item, uint64_t arc,
                           uint64_t end, uint32_t round, bool idle, typename Kind::State &best)
{
    constexpr int AT_ONCE = 4;
    const uint32_t tail = arc < end ? first_item + __ldg(group.graph.tails + arc) : 0;
    const typename Kind::Length length = arc < end ? Kind::length(group.graph, arc) : 0;
    const uint64_t change = arc < end ? change_of(group, tail, round - 1) : 0;
    const uint32_t threads = change >> 32 == round - 1 ? uint32_t(change) : 0;
    for (uint32_t live = __ballot_sync(WHOLE_WARP, threads); live;) {
        typename Kind::State from[AT_ONCE];
        typename Kind::Length lengths[AT_ONCE];
        for (int i = 0; i < AT_ONCE; i++, live &= live - 1) {
            const int holder = __ffs(live) - 1;
            const uint32_t item = __shfl_sync(WHOLE_WARP, tail, holder),
                           changed = __shfl_sync(WHOLE_WARP, threads, holder);
            lengths[i] = __shfl_sync(WHOLE_WARP, length, holder);
            from[i] = live && !idle && changed >> threadIdx.x & 1
                          ? Kind::as_of(group, item, round - 1)
                          : Kind::only(NO_LANE);
        }
        for (int i = 0; i < AT_ONCE; i++)
            Kind::merge(best, from[i], lengths[i]);
    }
}

template <typename Kind>
__global__ void __launch_bounds__(THREADS)
    visit_queued(const __grid_constant__ gpu_search_group group, uint32_t round)
{
    const search_graph &graph = group.graph;
    const size_t count = group.queue_lengths[round % 2],
                 warp = blockIdx.x * WARPS_PER_BLOCK + threadIdx.y;
    if (warp == 0)
        group.queue_lengths[(round + 1) % 2] = 0;
    for (size_t i = warp; i < count; i += gridDim.x * WARPS_PER_BLOCK) {
        const uint32_t item = group.queue[i], batch = item / graph.vertex_count,
                       vertex = item - batch * graph.vertex_count;
        const uint64_t first = graph.in_first[vertex], end = graph.in_first[vertex + 1];
        const bool unused =
            size_t(batch) * Kind::WIDTH + threadIdx.x * Kind::PER_THREAD >= group.sources.count;
        const History h = History::of(group, item);
        const auto before = h.first ? Kind::as_of(group, item, h.last) : Kind::only(NO_LANE);
        auto best = before;
        for (uint64_t arc = first; arc < end; arc += WARP) {
            const bool idle = unused || Kind::is_final(best);
            if (__all_sync(WHOLE_WARP, idle))
                break;
            merge_arcs<Kind>(group, item - vertex, arc + threadIdx.x, end, round, idle, best);
        }
        Kind::drop_past_bound(graph, best);
        commit<Kind>(group, item, h, round, before, best);
    }
}

template <typename Kind>
apsp_status search(const gpu_device *gpu, const gpu_search_group &group,
                   const work_context *context)
{
    constexpr uint32_t ROUNDS_BETWEEN_LOOKS = 4;
    const dim3 warps(WARP, WARPS_PER_BLOCK);
    int resident;
    TRY(check(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, visit_queued<Kind>, THREADS, 0),
        "sizing a launch", context->error));
    const size_t zeroed = reinterpret_cast<char *>(group.changes + 2 * size_t(group.item_count)) -
                          reinterpret_cast<char *>(group.queue_lengths);
    TRY(check(cudaMemsetAsync(group.queue_lengths, 0, zeroed), "clearing memory", context->error));
    start<Kind><<<(group.sources.count - 1) / WARPS_PER_BLOCK + 1, warps>>>(group);
    for (uint32_t level = 1, queued = 1; queued > 0 && level <= group.graph.most_levels; level++) {
        const uint32_t round = level + 1;
        queue_wanted<<<(group.item_count - 1) / (THREADS * MARKS_PER_THREAD) + 1, warps>>>(group,
                                                                                           round);
        visit_queued<Kind><<<resident * gpu->multiprocessors, warps>>>(group, round);
        if (level % ROUNDS_BETWEEN_LOOKS != 0)
            continue;
        TRY(gpu_copy(gpu, &queued, group.queue_lengths + round % 2, sizeof queued, context->error));
        TRY(report_progress(context, nullptr, 0));
    }
    return check(cudaGetLastError(), "launching a search", context->error);
}

/* A batch here is GPU_BATCH of the output's sources, whatever the search's width. */
template <typename Kind, typename Value>
struct Reader {
    gpu_search_group group;
    gpu_search_output output;

    __device__ uint32_t item_of(uint32_t batch, uint32_t column) const
    {
        return (output.first_source + batch * GPU_BATCH) / Kind::WIDTH * group.graph.vertex_count +
               (output.vertices ? output.vertices[column] : column);
    }
    __device__ Lanes<Value> read(uint32_t batch, uint32_t item, History h) const
    {
        return Kind::template read<Value>(
            group, item, h, (output.first_source / GPU_BATCH + batch) % (Kind::WIDTH / GPU_BATCH));
    }
    __device__ Lanes<Value> operator()(uint32_t batch, uint32_t column) const
    {
        const uint32_t item = item_of(batch, column);
        const History h = History::of(group, item);
        return h.first ? read(batch, item, h) : DistanceLanes<Value>::only(NO_LANE);
    }
};

/* A warp takes one batch through one part of the columns. */
template <typename Kind, typename Value, unsigned Terms>
__global__ void __launch_bounds__(THREADS)
    tally_searches(const __grid_constant__ Reader<Kind, Value> reader)
{
    const gpu_search_output &output = reader.output;
    const uint32_t batches = output.totals.lane_count / GPU_BATCH,
                   warp = blockIdx.x * WARPS_PER_BLOCK + threadIdx.y, batch = warp % batches,
                   part = warp / batches;
    const BlockBins bins(output.totals);
    if (part < output.part_count) {
        LaneTally<Value, Terms> tally(output.totals, batch, bins);
        for (size_t first = part * WARP; first < output.vertex_count;
             first += output.part_count * WARP) {
            const bool listed = first + threadIdx.x < output.vertex_count;
            const uint32_t item = listed ? reader.item_of(batch, first + threadIdx.x) : 0;
            const History h = listed ? History::of(reader.group, item) : History{};
            for (uint32_t live = __ballot_sync(WHOLE_WARP, h.first); live; live &= live - 1) {
                const int holder = __ffs(live) - 1;
                tally.add(reader.read(batch, __shfl_sync(WHOLE_WARP, item, holder),
                                      {__shfl_sync(WHOLE_WARP, h.first, holder),
                                       __shfl_sync(WHOLE_WARP, h.last, holder)}),
                          first + holder);
            }
        }
        tally.store(part);
    }
    bins.close();
}

template <typename Kind, typename Value>
void launch_reading(const gpu_search_group &group, const gpu_search_output &output)
{
    const Reader<Kind, Value> reader{group, output};
    const uint32_t batches = (output.source_count - 1) / GPU_BATCH + 1;
    if (output.rows)
        return launch_lanes_to_rows<Value>(reader, output.rows, batches, output.vertex_count);
    const auto tally = tally_is_plain(&output.totals.rules) ? tally_searches<Kind, Value, PLAIN>
                                                            : tally_searches<Kind, Value, ANY>;
    tally<<<(batches * output.part_count - 1) / WARPS_PER_BLOCK + 1, dim3(WARP, WARPS_PER_BLOCK),
            shared_bin_bytes(output.totals)>>>(reader);
    merge_parts(output.totals, output.part_count);
}

} // namespace

apsp_status gpu_search(const gpu_device *gpu, const gpu_search_group *group,
                       const work_context *context, double *seconds)
{
    TRY(select_device(gpu, context->error));
    LaunchSeries series(context);
    TRY(with_type(group->graph.type, [&](auto zero) {
        return group->graph.planes ? search<BitLanes>(gpu, *group, context)
                                   : search<DistanceLanes<decltype(zero)>>(gpu, *group, context);
    }));
    return series.finish(seconds);
}

apsp_status gpu_read_search(const gpu_device *gpu, const gpu_search_group *group,
                            const gpu_search_output *output, const work_context *context,
                            double *seconds)
{
    TRY(select_device(gpu, context->error));
    LaunchSeries series(context);
    with_type(group->graph.type, [&](auto zero) {
        using value = decltype(zero);
        group->graph.planes ? launch_reading<BitLanes, value>(*group, *output)
                            : launch_reading<DistanceLanes<value>, value>(*group, *output);
    });
    TRY(check(cudaGetLastError(), "reading a search", context->error));
    return series.finish(seconds);
}
