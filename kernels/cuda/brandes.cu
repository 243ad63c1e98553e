/* A warp takes an item, with a thread for each lane. A round is two launches: one logs the lanes
 * whose tails have all been counted, and the other counts them. So no launch reads a lane that it
 * writes, and a round's steps may be replayed side by side. */
#include "kernels/cuda/brandes.h"

extern "C" {
#include "base/memory.h"
}
#include "kernels/cuda/runtime.cuh"
#include "kernels/cuda/search.cuh"

namespace
{

static_assert(SLICE == WARP);
constexpr uint32_t WARPS_PER_BLOCK = 4;

__device__ size_t warp_number()
{
    return size_t(blockIdx.x) * WARPS_PER_BLOCK + threadIdx.y;
}

template <typename Kernel, typename... Arguments>
void launch(Kernel kernel, size_t warps, Arguments... arguments)
{
    kernel<<<divide_up(warps, WARPS_PER_BLOCK), dim3(WARP, WARPS_PER_BLOCK)>>>(arguments...);
}

__device__ size_t own_cell(size_t item)
{
    return item * SLICE + threadIdx.x;
}

__device__ bool has_own_lane(lane_mask lanes)
{
    return lanes >> threadIdx.x & 1;
}

__device__ double warp_total(double part)
{
    for (int half = WARP / 2; half > 0; half /= 2)
        part += __shfl_xor_sync(WHOLE_WARP, part, half);
    return part;
}

template <typename Value>
__device__ Value value_of(const work_value &any)
{
    Value typed;
    memcpy(&typed, &any, sizeof typed);
    return typed;
}

/* Whether the lane gets there from elsewhere, within the bound. */
template <typename Value>
__device__ bool arrives(const search_graph &graph, Value distance)
{
    return distance != 0 && distance <= value_of<Value>(graph.bound);
}

struct Item {
    uint32_t slice, vertex, base; /* the last is the item of the slice's vertex 0 */
    uint64_t first, end;          /* its arcs in */
    lane_mask *tight;

    __device__ Item(const gpu_slices &s, uint32_t item)
        : slice(item / s.graph.vertex_count), vertex(item % s.graph.vertex_count),
          base(item - vertex), first(s.graph.in_first[vertex]), end(s.graph.in_first[vertex + 1]),
          tight(s.tight + slice * s.arc_count)
    {
    }
};

template <typename Value>
__global__ void begin_items(const __grid_constant__ gpu_slices s, size_t item_count)
{
    const size_t item = warp_number(), n = s.graph.vertex_count;
    if (item >= item_count)
        return;
    const size_t source = own_cell(uint32_t(item) / s.graph.vertex_count),
                 vertex = uint32_t(item) % s.graph.vertex_count;
    const Value distance = source < s.source_count
                               ? static_cast<const Value *>(s.rows)[source * n + vertex]
                               : infinity_of<Value>();
    static_cast<Value *>(s.distances)[own_cell(item)] = distance;
    s.routes[own_cell(item)] = distance == 0;
    s.onward[own_cell(item)] = 0;
    const lane_mask open = __ballot_sync(WHOLE_WARP, arrives(s.graph, distance));
    if (threadIdx.x == 0) {
        s.uncounted[item] = open;
        s.wanted[item] = true;
    }
}

template <typename Value>
__global__ void find_tight_arcs(const __grid_constant__ gpu_slices s, size_t item_count)
{
    constexpr int AT_ONCE = 4;
    const size_t item = warp_number();
    const lane_mask open = item < item_count ? s.uncounted[item] : 0;
    if (!open)
        return;
    const Item head(s, item);
    const Value *distances = static_cast<const Value *>(s.distances),
                *lengths = static_cast<const Value *>(s.graph.lengths),
                longest_tied = distances[own_cell(item)] + value_of<Value>(s.graph.slack);
    for (uint64_t first = head.first; first < head.end; first += WARP) {
        const uint64_t arc = min(first + threadIdx.x, head.end - 1);
        const uint32_t tail = head.base + s.graph.tails[arc];
        const Value length = lengths ? lengths[arc] : value_of<Value>(s.graph.step);
        lane_mask tight = 0;
        for (uint32_t done = 0; done < WARP && first + done < head.end; done += AT_ONCE) {
            Value through[AT_ONCE];
            for (int i = 0; i < AT_ONCE; i++)
                through[i] = distances[own_cell(__shfl_sync(WHOLE_WARP, tail, done + i))] +
                             __shfl_sync(WHOLE_WARP, length, done + i);
            for (int i = 0; i < AT_ONCE; i++) {
                const lane_mask lanes = __ballot_sync(WHOLE_WARP, through[i] <= longest_tied);
                tight = threadIdx.x == done + i ? lanes : tight;
            }
        }
        if (first + threadIdx.x < head.end)
            head.tight[arc] = tight & open;
    }
}

/* The lanes in which one of the item's tight arcs has a tail that is not yet counted. */
__device__ lane_mask waiting_lanes(const gpu_slices &s, uint32_t item)
{
    const Item head(s, item);
    lane_mask waiting = 0;
    for (uint64_t arc = head.first + threadIdx.x; arc < head.end; arc += WARP)
        if (const lane_mask tight = head.tight[arc])
            waiting |= tight & s.uncounted[head.base + s.graph.tails[arc]];
    for (int half = WARP / 2; half > 0; half /= 2)
        waiting |= __shfl_xor_sync(WHOLE_WARP, waiting, half);
    return waiting;
}

/* Each thread looks up one item, and then all go through those that are wanted. */
__global__ void log_ready_lanes(const __grid_constant__ gpu_slices s, size_t item_count)
{
    const size_t item = own_cell(warp_number());
    lane_mask ready = 0;
    if (item < item_count && s.wanted[item]) {
        s.wanted[item] = false;
        ready = s.uncounted[item];
    }
    for (uint32_t live = __ballot_sync(WHOLE_WARP, ready != 0); live; live &= live - 1) {
        const uint32_t holder = __ffs(live) - 1;
        const lane_mask waiting = waiting_lanes(s, item - threadIdx.x + holder);
        ready &= threadIdx.x == holder ? ~waiting : ~0u;
    }
    const uint32_t loggers = __ballot_sync(WHOLE_WARP, ready != 0);
    unsigned long long place = 0;
    if (loggers && threadIdx.x == 0)
        place = atomicAdd(s.step_count, static_cast<unsigned long long>(__popc(loggers)));
    place = __shfl_sync(WHOLE_WARP, place, 0) + __popc(loggers & ((1u << threadIdx.x) - 1));
    if (ready)
        s.steps[place] = {uint32_t(item), ready};
}

/* The whole warp calls `visit` for each arc that is tight in any of the step's lanes, with the
 * thread's cell of the tail, and whether the thread's lane is among those. */
template <typename Visit>
__device__ void each_tight_arc(const gpu_slices &s, const Item &head, lane_mask lanes, Visit visit)
{
    for (uint64_t first = head.first; first < head.end; first += WARP) {
        const uint64_t arc = first + threadIdx.x;
        const lane_mask tight = arc < head.end ? head.tight[arc] & lanes : 0;
        const uint32_t tail = tight ? head.base + s.graph.tails[arc] : 0;
        for (uint32_t live = __ballot_sync(WHOLE_WARP, tight != 0); live; live &= live - 1) {
            const int holder = __ffs(live) - 1;
            const size_t cell = own_cell(__shfl_sync(WHOLE_WARP, tail, holder));
            visit(first + holder, cell, has_own_lane(__shfl_sync(WHOLE_WARP, tight, holder)));
        }
    }
}

__global__ void count_routes(const __grid_constant__ gpu_slices s, size_t first, size_t end)
{
    if (first + warp_number() >= end)
        return;
    const counting_step step = s.steps[first + warp_number()];
    const Item head(s, step.item);
    double routes = 0;
    each_tight_arc(s, head, step.lanes, [&](uint64_t, size_t tail, bool tight) {
        routes += tight ? s.routes[tail] : 0;
    });
    if (has_own_lane(step.lanes))
        s.routes[own_cell(step.item)] = routes;
    if (threadIdx.x == 0)
        s.uncounted[step.item] &= ~step.lanes;
    const uint64_t *out = s.graph.out_first + head.vertex, out_end = out[1];
    for (uint64_t arc = out[0] + threadIdx.x; arc < out_end; arc += WARP)
        s.wanted[head.base + s.graph.heads[arc]] = true;
}

/* A warp for each source. */
__global__ void place_trips(const __grid_constant__ gpu_slices s)
{
    const size_t source = warp_number();
    if (source >= s.source_count)
        return;
    const gpu_trip_table &table = s.table;
    const uint64_t *range = table.first + table.rows[source];
    for (uint64_t i = range[0] + threadIdx.x; i < range[1]; i += WARP) {
        const uint32_t target = table.targets ? table.targets[table.columns[i]] : table.columns[i];
        const size_t item = source / SLICE * s.graph.vertex_count + target;
        atomicAdd(s.onward + item * SLICE + source % SLICE, table.trips[i]);
    }
}

/* A warp takes every so many vertices of one slice. */
template <typename Value>
__global__ void end_trips(const __grid_constant__ gpu_slices s, size_t slices, size_t parts)
{
    const size_t slice = warp_number() / parts, n = s.graph.vertex_count;
    if (slice >= slices)
        return;
    double routed = 0, cost = 0;
    for (size_t vertex = warp_number() % parts; vertex < n; vertex += parts) {
        const uint32_t column = s.columns[vertex];
        if (column == NO_TARGET)
            continue;
        const size_t cell = own_cell(slice * n + vertex);
        const Value distance = static_cast<const Value *>(s.distances)[cell];
        double onward = 0, ending = 0;
        if (arrives(s.graph, distance)) {
            const double trips = s.table.first ? s.onward[cell] : 1, routes = s.routes[cell];
            onward = trips / routes;
            ending = trips != 0 ? onward * routes : 0;
            routed += trips;
            cost += trips * double(distance);
        }
        s.onward[cell] = onward;
        ending = warp_total(ending);
        if (threadIdx.x == 0 && ending != 0)
            atomicAdd(s.sums.ending + column, ending);
    }
    if (own_cell(slice) < s.source_count) {
        atomicAdd(s.sums.routed + own_cell(slice), routed);
        atomicAdd(s.sums.costs + own_cell(slice), cost);
    }
}

__global__ void pass_back(const __grid_constant__ gpu_slices s, size_t first, size_t end)
{
    if (first + warp_number() >= end)
        return;
    const counting_step step = s.steps[first + warp_number()];
    const double onward = has_own_lane(step.lanes) ? s.onward[own_cell(step.item)] : 0;
    each_tight_arc(s, Item(s, step.item), step.lanes, [&](uint64_t arc, size_t tail, bool tight) {
        if (tight)
            atomicAdd(s.onward + tail, onward);
        const double load = warp_total(tight && onward != 0 ? s.routes[tail] * onward : 0);
        if (threadIdx.x == 0)
            atomicAdd(s.sums.arcs + arc, load);
    });
}

/* `ends` is zeroed, and will say where in the log each round ends. */
template <typename Value>
apsp_status load(const gpu_device *gpu, const gpu_slices &s, unsigned long long *ends,
                 const work_context *context)
{
    constexpr size_t VERTICES_PER_WARP = 64;
    const size_t slices = divide_up(s.source_count, SLICE), items = slices * s.graph.vertex_count,
                 parts = divide_up(s.graph.vertex_count, VERTICES_PER_WARP);
    TRY(gpu_copy(gpu, s.step_count, ends, sizeof *ends, context->error));
    launch(begin_items<Value>, items, s, items);
    launch(find_tight_arcs<Value>, items, s, items);
    size_t rounds = 0;
    for (;; rounds++) {
        launch(log_ready_lanes, divide_up(items, WARP), s, items);
        TRY(gpu_copy(gpu, &ends[rounds + 1], s.step_count, sizeof *ends, context->error));
        TRY(report_progress(context, nullptr, 0));
        if (ends[rounds + 1] == ends[rounds])
            break;
        launch(count_routes, ends[rounds + 1] - ends[rounds], s, ends[rounds], ends[rounds + 1]);
    }
    if (s.table.first)
        launch(place_trips, s.source_count, s);
    launch(end_trips<Value>, slices * parts, s, slices, parts);
    while (rounds-- > 0)
        launch(pass_back, ends[rounds + 1] - ends[rounds], s, ends[rounds], ends[rounds + 1]);
    return check(cudaGetLastError(), "loading routes", context->error);
}

} // namespace

apsp_status gpu_load_slices(const gpu_device *gpu, const gpu_slices *slices,
                            const work_context *context, double *seconds)
{
    TRY(select_device(gpu, context->error));
    LaunchSeries series(context);
    auto *ends = static_cast<unsigned long long *>(allocate_zeroed(
        size_t(slices->graph.vertex_count) + 2, sizeof(unsigned long long), context->error));
    if (!ends)
        return APSP_ERR_MACHINE;
    const apsp_status status = with_type(slices->graph.type, [&](auto zero) {
        return load<decltype(zero)>(gpu, *slices, ends, context);
    });
    free(ends);
    TRY(status);
    return series.finish(seconds);
}
