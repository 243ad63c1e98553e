/* A source's ancestors have one depth each, so its climb is held by depth too. A thread reads only
 * what it wrote, and the warp meets only to add up an arc's load. */
#include "kernels/cuda/tree.h"

#include "kernels/cuda/algebra.cuh"
#include "kernels/cuda/runtime.cuh"

namespace
{

constexpr int WARP = GPU_TREE_LANES, WARPS_PER_BLOCK = 2;
constexpr uint32_t WHOLE_WARP = ~0u, NOWHERE = UINT32_MAX;

__host__ __device__ size_t sum_count(const tree_program &program)
{
    return size_t(program.arc_count) + program.column_count;
}

/* One thread's state at each depth. */
template <typename Value>
struct Chain {
    Value *distances;
    double *route_counts, *onward_trips;

    __device__ Chain(const gpu_tree_group &group, size_t batch, bool climbed)
    {
        const size_t first = (2 * batch + climbed) * group.program.height * WARP + threadIdx.x;
        distances = static_cast<Value *>(group.distances) + first;
        route_counts = group.routes + first;
        onward_trips = group.onward + first;
    }
    __device__ Value &distance(size_t depth) const
    {
        return distances[depth * WARP];
    }
    __device__ double &routes(size_t depth) const
    {
        return route_counts[depth * WARP];
    }
    __device__ double &onward(size_t depth) const
    {
        return onward_trips[depth * WARP];
    }
};

template <typename Value>
struct Lane {
    const gpu_tree_group &group;
    const size_t batch = blockIdx.x * WARPS_PER_BLOCK + threadIdx.y,
                 index = batch * WARP + threadIdx.x;
    const bool in_use = batch * WARP < group.source_count; /* for the whole warp */
    const uint32_t source = index < group.source_count ? group.sources[index] : NOWHERE;
    const Chain<Value> here{group, batch, false}, climbed{group, batch, true};
    double *const sums = group.sums + blockIdx.x % GPU_SUM_COPIES * sum_count(group.program);

    struct Arc {
        Value length;
        uint32_t position, depth;
    };
    __device__ Arc arc(size_t number) const
    {
        const uint4 fields = __ldg(reinterpret_cast<const uint4 *>(group.program.arcs) + number);
        return {Value(uint64_t(fields.y) << 32 | fields.x), fields.z, fields.w};
    }
    __device__ double ways(size_t number) const
    {
        return __ldg(static_cast<const double *>(group.program.attributes) + number);
    }
    __device__ Value horizon() const
    {
        return Value(group.program.horizon.i64);
    }
    /* Lengths in i32 are exact, and have no slack. */
    __device__ bool ties(Value length, Value least) const
    {
        return sizeof(Value) == 4 ? length == least : length <= least + group.program.slack.i64;
    }
};

__device__ void add_over_warp(double *sum, double part)
{
    for (int step = WARP / 2; step > 0; step /= 2)
        part += __shfl_down_sync(WHOLE_WARP, part, step);
    if (threadIdx.x == 0 && part != 0)
        atomicAdd(sum, part);
}

/* Calls `visit` for each upward arc that the source climbs: with its number, its head's depth, the
 * length through it, and the routes to its tail. Going by depth
 * brings the threads into step once their ancestors are the same. */
template <typename Value, typename Visit>
__device__ void each_climbed_arc(const Lane<Value> &own, Visit visit)
{
    const tree_program &program = own.group.program;
    const uint32_t own_depth = program.depth[own.source];
    for (uint32_t depth = program.height, at = own.source; depth-- > 0;) {
        if (depth > own_depth)
            continue;
        const Value from = own.climbed.distance(depth);
        const double routes = own.climbed.routes(depth);
        for (uint32_t k = program.first[at]; from <= own.horizon() && k < program.first[at + 1];
             k++) {
            const auto arc = own.arc(k);
            visit(k, arc.depth, Value(from + arc.length), routes);
        }
        at = program.parent[at];
    }
}

/* Which routes tie is known only once the distances are final. */
template <typename Value>
__global__ void climb(const __grid_constant__ gpu_tree_group group)
{
    const Lane<Value> own{group};
    const tree_program &program = group.program;
    if (own.source == NOWHERE)
        return;
    const uint32_t own_depth = program.depth[own.source];
    for (uint32_t depth = 0; depth <= own_depth; depth++) {
        own.climbed.distance(depth) = depth == own_depth ? 0 : infinity_of<Value>();
        own.climbed.routes(depth) = depth == own_depth;
        own.climbed.onward(depth) = 0;
    }
    group.totals[2 * own.index] = group.totals[2 * own.index + 1] = 0;
    each_climbed_arc(own, [&](uint32_t, uint32_t head, Value through, double) {
        if (through < own.climbed.distance(head) && through <= own.horizon())
            own.climbed.distance(head) = through;
    });
    each_climbed_arc(own, [&](uint32_t k, uint32_t head, Value through, double routes) {
        const Value least = own.climbed.distance(head);
        if (least <= own.horizon() && own.ties(through, least))
            own.climbed.routes(head) += routes * own.ways(k);
    });
}

template <typename Value>
__device__ void enter(const Lane<Value> &own, const tree_step &step, bool is_ancestor,
                      double totals[2])
{
    const Value climbed = is_ancestor ? own.climbed.distance(step.depth) : infinity_of<Value>();
    Value best = climbed, longest_counted;
    double routes;
    /* A second pass is needed only if a route was counted that no longer ties with the best. */
    do {
        const bool counts_climb = is_ancestor && own.ties(climbed, best);
        routes = counts_climb ? own.climbed.routes(step.depth) : 0;
        longest_counted = counts_climb ? climbed : best;
#pragma unroll 4
        for (uint32_t k = step.first_arc; k < step.arc_end; k++) {
            const auto arc = own.arc(k);
            const Value through = own.here.distance(arc.depth) + arc.length;
            const double offered = own.here.routes(arc.depth) * own.ways(k);
            const bool replaces = through < best && !own.ties(best, through),
                       joins = own.ties(through, best);
            routes = replaces ? offered : joins ? routes + offered : routes;
            longest_counted =
                replaces || (joins && through > longest_counted) ? through : longest_counted;
            best = through < best ? through : best;
        }
    } while (!own.ties(longest_counted, best));
    routes = best <= own.horizon() ? routes : 0;
    double onward = 0;
    if (step.column != NO_TARGET) {
        const gpu_tree_group &group = own.group;
        double ending = 0;
        if (routes != 0 && best > 0) {
            const double trips =
                group.trips
                    ? group.trips[(own.batch * group.program.column_count + step.column) * WARP +
                                  threadIdx.x]
                    : 1;
            onward = routes == 1 ? trips : trips / routes;
            ending = trips != 0 ? onward * routes : 0;
            totals[0] += trips;
            totals[1] += trips * double(best);
        }
        add_over_warp(own.sums + group.program.arc_count + step.column, ending);
    }
    own.here.distance(step.depth) = best;
    own.here.routes(step.depth) = routes;
    own.here.onward(step.depth) = onward;
}

/* The tight arcs are found first, so that their distances are all fetched at once. */
template <typename Value>
__device__ void leave(const Lane<Value> &own, const tree_step &step, bool is_ancestor)
{
    const Value best = own.here.distance(step.depth);
    const double onward = own.here.onward(step.depth);
    if (is_ancestor)
        own.climbed.onward(step.depth) =
            own.ties(own.climbed.distance(step.depth), best) ? onward : 0;
    for (uint32_t first = step.first_arc; first < step.arc_end; first += 32) {
        uint32_t tight = 0;
#pragma unroll 4
        for (uint32_t i = 0; i < min(32u, step.arc_end - first); i++) {
            const auto arc = own.arc(first + i);
            tight |= uint32_t(own.ties(own.here.distance(arc.depth) + arc.length, best)) << i;
        }
        uint32_t any = tight = onward != 0 ? tight : 0;
        for (int step_size = WARP / 2; step_size > 0; step_size /= 2)
            any |= __shfl_xor_sync(WHOLE_WARP, any, step_size);
        for (; any; any &= any - 1) {
            const uint32_t i = __ffs(any) - 1, depth = own.arc(first + i).depth;
            double load = 0;
            if (tight >> i & 1) {
                const double passed = onward * own.ways(first + i);
                load = passed * own.here.routes(depth);
                own.here.onward(depth) += passed;
            }
            add_over_warp(own.sums + first + i, load);
        }
    }
}

template <typename Value>
__global__ void __launch_bounds__(WARP *WARPS_PER_BLOCK)
    descend(const __grid_constant__ gpu_tree_group group, uint32_t first_step, uint32_t step_end)
{
    const Lane<Value> own{group};
    if (!own.in_use)
        return;
    double totals[2] = {};
    for (uint32_t i = first_step; i < step_end; i++) {
        const auto *fields = reinterpret_cast<const uint4 *>(group.program.steps + i);
        const uint4 low = __ldg(fields), high = __ldg(fields + 1);
        const tree_step step{low.x, low.y, low.z, low.w, high.x, high.y, high.z, 0};
        const bool is_ancestor = step.position <= own.source && own.source < step.subtree_end;
        step.leaves ? leave(own, step, is_ancestor) : enter(own, step, is_ancestor, totals);
    }
    for (int i = 0; i < 2 && own.source != NOWHERE; i++)
        group.totals[2 * own.index + i] += totals[i];
}

/* The descent is over, so its distances have room for each depth's position. */
template <typename Value>
__global__ void climb_down(const __grid_constant__ gpu_tree_group group)
{
    const Lane<Value> own{group};
    const tree_program &program = group.program;
    if (own.source == NOWHERE)
        return;
    for (uint32_t at = own.source; at != NOWHERE; at = program.parent[at])
        own.here.distance(program.depth[at]) = at;
    for (uint32_t depth = 0; depth <= program.depth[own.source]; depth++) {
        const uint32_t at = own.here.distance(depth);
        const Value from = own.climbed.distance(depth);
        double onward = own.climbed.onward(depth);
        for (uint32_t k = program.first[at]; from <= own.horizon() && k < program.first[at + 1];
             k++) {
            const auto arc = own.arc(k);
            if (!own.ties(from + arc.length, own.climbed.distance(arc.depth)) ||
                own.climbed.onward(arc.depth) == 0)
                continue;
            const double passed = own.climbed.onward(arc.depth) * own.ways(k);
            onward += passed;
            atomicAdd(own.sums + k, passed * own.climbed.routes(depth));
        }
        own.climbed.onward(depth) = onward;
    }
}

__global__ void fold_copies(double *sums, size_t count)
{
    const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    for (size_t copy = 1; i < count && copy < GPU_SUM_COPIES; copy++)
        sums[i] += sums[copy * count + i];
}

template <typename Value>
apsp_status sweep(const gpu_tree_group &group, LaunchSeries &series)
{
    constexpr uint32_t STEPS_PER_LAUNCH = 1 << 16;
    const uint32_t blocks = (group.source_count - 1) / (WARP * WARPS_PER_BLOCK) + 1,
                   steps = group.program.step_count;
    const dim3 warps(WARP, WARPS_PER_BLOCK);
    climb<Value><<<blocks, warps>>>(group);
    for (size_t first = 0; first < steps; first += STEPS_PER_LAUNCH) {
        descend<Value><<<blocks, warps>>>(
            group, first, first + STEPS_PER_LAUNCH < steps ? first + STEPS_PER_LAUNCH : steps);
        TRY(series.launched(INFINITY, nullptr, 0));
    }
    climb_down<Value><<<blocks, warps>>>(group);
    return APSP_OK;
}

} // namespace

apsp_status gpu_load_tree(const gpu_device *gpu, const gpu_tree_group *group, bool first, bool last,
                          const work_context *context, double *seconds)
{
    constexpr int FOLDING_THREADS = 256;
    const size_t count = sum_count(group->program);
    TRY(select_device(gpu, context->error));
    LaunchSeries series(context);
    if (first)
        TRY(check(cudaMemsetAsync(group->sums, 0, GPU_SUM_COPIES * count * sizeof(double)),
                  "clearing memory", context->error));
    TRY(group->program.type == TYPE_I32 ? sweep<int32_t>(*group, series)
                                        : sweep<int64_t>(*group, series));
    if (last)
        fold_copies<<<count / FOLDING_THREADS + 1, FOLDING_THREADS>>>(group->sums, count);
    TRY(check(cudaGetLastError(), "launching the loads", context->error));
    return series.finish(seconds);
}
