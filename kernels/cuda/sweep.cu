/* The sweep's phases, a launch each, for a group of batches. Distances are stored as
 * [vertex][lane], so every access is coalesced; and but for the trunk's levels, a thread reads only
 * what it wrote or an earlier launch did. */
#include "kernels/cuda/sweep.h"

#include <cuda/std/utility>

#include "kernels/cuda/lane_rows.cuh"
#include "kernels/cuda/runtime.cuh"

namespace
{

constexpr int WARPS_PER_BLOCK = 4, TRUNK_WARPS = 16;

struct Ascent {
    const uint32_t *positions;
    uint32_t size;
    size_t offset; /* of its distances in `climbed` and `entries` */

    __device__ Ascent(const gpu_sweep_group &group, size_t batch)
        : positions(group.ascents + group.ascent_starts[batch]),
          size(group.ascent_starts[batch + 1] - group.ascent_starts[batch]),
          offset(group.ascent_starts[batch] * GPU_BATCH)
    {
    }

    /* The first index whose position is not below this one. */
    __device__ uint32_t index_of(uint32_t position) const
    {
        uint32_t low = 0, high = size;
        while (low < high) {
            const uint32_t middle = (low + high) / 2;
            if (positions[middle] < position)
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    __device__ uint32_t position_at(uint32_t index) const
    {
        return index < size ? positions[index] : UINT32_MAX;
    }
};

/* One thread's lane of a [vertex][lane] array. */
template <typename Item>
struct Lane {
    Item *first;
    __device__ Item &operator[](size_t index) const
    {
        return first[index * GPU_BATCH];
    }
};

/* Moves the entries that no nearer one covers to the front, and returns how many. */
template <typename Value>
__device__ uint32_t choose_entries(const square_matrix &core, const Ascent &ascent,
                                   Lane<Value> lengths, Lane<uint32_t> entries)
{
    uint32_t count = 0, kept = 0;
    for (uint32_t i = 0; ascent.position_at(i) < core.size; i++) {
        const Value length = lengths[i];
        if (length < infinity_of<Value>()) {
            entries[count] = ascent.positions[i];
            lengths[count++] = length;
        }
    }
    for (; kept < count; kept++) {
        uint32_t nearest = kept;
        for (uint32_t i = kept + 1; i < count; i++)
            nearest = lengths[i] < lengths[nearest] ? i : nearest;
        cuda::std::swap(entries[kept], entries[nearest]);
        cuda::std::swap(lengths[kept], lengths[nearest]);
        const Value *onward = static_cast<const Value *>(core.cells) + entries[kept] * core.stride;
        uint32_t uncovered = kept + 1;
        for (uint32_t i = kept + 1; i < count; i++) {
            if (lengths[i] < lengths[kept] + onward[entries[i]]) {
                entries[uncovered] = entries[i];
                lengths[uncovered++] = lengths[i];
            }
        }
        count = uncovered;
    }
    return kept;
}

/* A block for each batch, a thread for each source. */
template <typename Value>
__global__ void __launch_bounds__(GPU_BATCH) ascend(const __grid_constant__ gpu_sweep_group group)
{
    const sweep_program &program = group.program;
    const Ascent ascent(group, blockIdx.x);
    const size_t source = size_t(blockIdx.x) * GPU_BATCH + threadIdx.x;
    const Lane<Value> climbed{static_cast<Value *>(group.climbed) + ascent.offset + threadIdx.x};
    const uint32_t start = source < group.source_count ? group.sources[source] : UINT32_MAX;
    for (uint32_t i = 0; i < ascent.size; i++)
        climbed[i] = ascent.positions[i] == start ? 0 : infinity_of<Value>();
    /* Each thread finds a vertex of its own before any goes on, or far sources would take turns. */
    for (uint32_t i = start == UINT32_MAX ? 0 : ascent.index_of(start) + 1; i-- > 0;) {
        while (i > 0 && climbed[i] == infinity_of<Value>())
            i--;
        const Value from = climbed[i];
        const uint64_t *arcs = program.up_first + ascent.positions[i];
        for (uint64_t arc = arcs[0]; arc < arcs[1]; arc++) {
            Value &to = climbed[ascent.index_of(program.up_heads[arc])];
            to = relax(to, from, static_cast<const Value *>(program.up_lengths)[arc]);
        }
    }
    group.entry_counts[source] = choose_entries(
        program.core, ascent, climbed, Lane<uint32_t>{group.entries + ascent.offset + threadIdx.x});
}

template <typename Value>
__device__ Value *slots_of(const gpu_sweep_group &group, size_t batch)
{
    const size_t count =
        gpu_slots_per_batch(group.program.trunk_end, group.program.slot_count, group.segment_count);
    return static_cast<Value *>(group.slots) + batch * count * GPU_BATCH;
}

/* A block takes 32 sources and 128 core vertices. A warp reads a source's entry rows, 4 vertices a
 * thread; shared memory then turns rows into lanes. */
template <typename Value>
__global__ void __launch_bounds__(WARP *WARPS_PER_BLOCK)
    enter_core(const __grid_constant__ gpu_sweep_group group)
{
    constexpr int WIDTH = GPU_PADDING, RUN = WIDTH / WARP;
    __shared__ Value rows[WARP][WIDTH + 1];
    const square_matrix &core = group.program.core;
    const size_t batch = blockIdx.x / LANES_PER_THREAD,
                 first_lane = blockIdx.x % LANES_PER_THREAD * WARP;
    const size_t offset = Ascent(group, batch).offset + first_lane,
                 first_vertex = size_t(blockIdx.y) * WIDTH;
    const Value *cells = static_cast<const Value *>(core.cells) + first_vertex + threadIdx.x * RUN;
    for (int row = threadIdx.y; row < WARP; row += WARPS_PER_BLOCK) {
        const Lane<const Value> lengths{static_cast<const Value *>(group.climbed) + offset + row};
        const Lane<const uint32_t> entries{group.entries + offset + row};
        const uint32_t count = group.entry_counts[batch * GPU_BATCH + first_lane + row];
        Value best[RUN];
        for (Value &each : best)
            each = infinity_of<Value>();
#pragma unroll 4
        for (uint32_t i = 0; i < count; i++) {
            const auto onward =
                *reinterpret_cast<const Run<Value, RUN> *>(cells + entries[i] * core.stride);
            for (int x = 0; x < RUN; x++)
                best[x] = relax(best[x], onward.at[x], lengths[i]);
        }
        for (int x = 0; x < RUN; x++)
            rows[row][threadIdx.x * RUN + x] = best[x];
    }
    __syncthreads();
    const Lane<Value> slots{slots_of<Value>(group, batch) + first_lane + threadIdx.x};
    for (int vertex = threadIdx.y; vertex < WIDTH && first_vertex + vertex < core.size;
         vertex += WARPS_PER_BLOCK)
        slots[first_vertex + vertex] = rows[threadIdx.x][vertex];
}

/* Hides how a pointer was made, or each use would make it again with two more instructions. */
template <typename Item>
__device__ Item *settled(Item *pointer)
{
    asm("" : "+l"(pointer));
    __builtin_assume(__isGlobal(pointer));
    return pointer;
}

/* One thread's four lanes of a batch. */
template <typename Value>
struct Descent {
    const sweep_program &program;
    const Ascent ascent;
    Lanes<Value> *const slots;
    const Lanes<Value> *const climbed;

    __device__ Descent(const gpu_sweep_group &group, size_t batch)
        : program(group.program), ascent(group, batch),
          slots(settled(reinterpret_cast<Lanes<Value> *>(slots_of<Value>(group, batch)) +
                        threadIdx.x)),
          climbed(reinterpret_cast<const Lanes<Value> *>(static_cast<const Value *>(group.climbed) +
                                                         ascent.offset) +
                  threadIdx.x)
    {
    }
    __device__ sweep_step step(uint32_t index) const
    {
        const uint4 fields = __ldg(reinterpret_cast<const uint4 *>(program.steps) + index);
        return {fields.x, fields.y, fields.z, fields.w};
    }
    __device__ uint32_t first_arc(uint32_t index) const
    {
        return index ? program.steps[index - 1].arc_end : 0;
    }
    __device__ Lanes<Value> &slot(uint32_t number) const
    {
        return slots[size_t(number) * WARP];
    }
    __device__ static Lanes<Value> far()
    {
        const Value each = infinity_of<Value>();
        return {each, each, each, each};
    }

    /* Fetches so many arcs at once. Taking the last one twice does no harm. */
    template <uint32_t AtOnce>
    __device__ void relax_arcs(Lanes<Value> &best, uint32_t arc, uint32_t end) const
    {
#pragma unroll 1
        for (; arc < end; arc += AtOnce) {
            Lanes<Value> from[AtOnce];
            Value lengths[AtOnce];
            for (uint32_t i = 0; i < AtOnce; i++) {
                const uint32_t own = i ? min(arc + i, end - 1) : arc;
                from[i] = slot(__ldg(program.down_slots + own));
                lengths[i] = __ldg(static_cast<const Value *>(program.down_lengths) + own);
            }
            for (uint32_t i = 0; i < AtOnce; i++)
                for (int x = 0; x < LANES_PER_THREAD; x++)
                    best.at[x] = relax(best.at[x], from[i].at[x], lengths[i]);
        }
    }
};

/* A block for each batch, whose warps share out a level's steps. */
template <typename Value>
__global__ void __launch_bounds__(WARP *TRUNK_WARPS)
    descend_trunk(const __grid_constant__ gpu_sweep_group group)
{
    const Descent<Value> own(group, blockIdx.x);
    for (uint32_t level = 0; level < group.level_count; level++) {
        for (uint32_t i = group.level_starts[level] + threadIdx.y;
             i < group.level_starts[level + 1]; i += TRUNK_WARPS) {
            const uint32_t index = group.trunk_steps[i];
            const sweep_step step = own.step(index);
            const uint32_t climbed = own.ascent.index_of(step.position);
            Lanes<Value> best = own.ascent.position_at(climbed) == step.position
                                    ? own.climbed[size_t(climbed) * WARP]
                                    : own.far();
            own.template relax_arcs<sizeof(Value) <= 4 ? 8 : 4>(best, own.first_arc(index),
                                                                step.arc_end);
            own.slot(step.slot) = best;
        }
        __syncthreads();
    }
}

/* A block for each segment of branches. */
__global__ void part_slots(const __grid_constant__ gpu_sweep_group group)
{
    const sweep_program &program = group.program;
    const uint32_t segment = group.top_segments + blockIdx.x,
                   offset = blockIdx.x * (program.slot_count - program.trunk_end);
    for (uint32_t i = group.segment_starts[segment] + threadIdx.x;
         i < group.segment_starts[segment + 1]; i += blockDim.x) {
        const_cast<sweep_step *>(program.steps)[i].slot += offset;
        for (uint32_t arc = i ? program.steps[i - 1].arc_end : 0; arc < program.steps[i].arc_end;
             arc++)
            const_cast<uint32_t *>(program.down_slots)[arc] +=
                program.down_slots[arc] < program.trunk_end ? 0 : offset;
    }
}

/* A warp takes one batch down one segment. The warps of a block take the same segment, so they
 * share its steps in the L1 cache. A vertex is stored only if the next step lies below it. */
template <typename Value, typename Take>
__device__ void descend(const gpu_sweep_group &group, size_t batch, uint32_t segment, Take take)
{
    const Descent<Value> own(group, batch);
    const uint32_t first_step = group.segment_starts[segment],
                   step_end = group.segment_starts[segment + 1];
    if (segment < group.top_segments) {
        for (uint32_t index = first_step; index < step_end; index++)
            if (const sweep_step step = own.step(index); step.column != NO_TARGET)
                take(Lanes<Value>(own.slot(step.slot)), step.column);
        return;
    }
    sweep_step next = own.step(first_step);
    uint32_t climbed = own.ascent.index_of(next.position),
             next_climbed = own.ascent.position_at(climbed);
    uint32_t arc = own.first_arc(first_step);
#pragma unroll 1
    for (uint32_t index = first_step + 1; index <= step_end; index++) {
        const sweep_step step = next;
        next = own.step(index); /* the arcs follow the last */
        Lanes<Value> best = own.far();
#pragma unroll 1
        for (; next_climbed <= step.position; next_climbed = own.ascent.position_at(++climbed))
            if (next_climbed == step.position)
                best = own.climbed[size_t(climbed) * WARP];
        own.template relax_arcs<2>(best, arc, step.arc_end);
        arc = step.arc_end;
        if (next.slot > step.slot)
            own.slot(step.slot) = best;
        if (step.column != NO_TARGET)
            take(best, step.column);
    }
}

/* Registers are rationed so that a multiprocessor holds this many blocks. */
template <typename Value, unsigned Terms>
constexpr int RESIDENT_BLOCKS = sizeof(Value) > 4 || Terms == ANY ? 4
                                : Terms == PLAIN                  ? 8
                                                                  : 7;

template <typename Value, unsigned Terms>
__global__ void __launch_bounds__(WARP *WARPS_PER_BLOCK, RESIDENT_BLOCKS<Value, Terms>)
    descend_to_tally(const __grid_constant__ gpu_sweep_group group, uint32_t batch_count)
{
    const size_t batch = blockIdx.x * WARPS_PER_BLOCK + threadIdx.y;
    const BlockBins bins(group.totals);
    if (batch < batch_count) {
        LaneTally<Value, Terms> tally(group.totals, batch, bins);
        descend<Value>(group, batch, blockIdx.y, [&](const Lanes<Value> &cells, uint32_t column) {
            tally.add(cells, column);
        });
        tally.store(blockIdx.y);
    }
    bins.close();
}

template <typename Value>
__global__ void __launch_bounds__(WARP *WARPS_PER_BLOCK)
    descend_to_columns(const __grid_constant__ gpu_sweep_group group, uint32_t batch_count)
{
    const size_t batch = blockIdx.x * WARPS_PER_BLOCK + threadIdx.y;
    Lanes<Value> *const columns = static_cast<Lanes<Value> *>(group.columns) +
                                  batch * group.program.column_count * WARP + threadIdx.x;
    if (batch < batch_count)
        descend<Value>(group, batch, blockIdx.y, [&](const Lanes<Value> &cells, size_t column) {
            columns[column * WARP] = cells;
        });
}

template <typename Value>
auto descent_for(const gpu_sweep_group &group)
{
    if (group.rows)
        return descend_to_columns<Value>;
    switch (terms_asked(group.totals.rules)) {
    case PLAIN: return descend_to_tally<Value, PLAIN>;
    case HARMONIC: return descend_to_tally<Value, HARMONIC>;
    case ACCESSIBILITY: return descend_to_tally<Value, ACCESSIBILITY>;
    case HISTOGRAM: return descend_to_tally<Value, HISTOGRAM>;
    default: return descend_to_tally<Value, ANY>;
    }
}

template <typename Value>
struct StoredColumns {
    const Lanes<Value> *columns;
    size_t width;

    __device__ Lanes<Value> operator()(size_t batch, size_t column) const
    {
        return columns[(batch * width + column) * WARP + threadIdx.x];
    }
};

} // namespace

apsp_status gpu_part_slots(const gpu_device *gpu, const gpu_sweep_group *group, failure *error)
{
    TRY(select_device(gpu, error));
    if (group->segment_count > group->top_segments)
        part_slots<<<group->segment_count - group->top_segments, 1024>>>(*group);
    return check(cudaGetLastError(), "launching the sweep", error);
}

apsp_status gpu_sweep(const gpu_device *gpu, const gpu_sweep_group *group,
                      const work_context *context, double *seconds)
{
    TRY(select_device(gpu, context->error));
    return with_type(group->program.core.type, [&](auto zero) {
        using value = decltype(zero);
        const uint32_t batches = (group->source_count + GPU_BATCH - 1) / GPU_BATCH;
        const uint32_t core_strips = group->program.core.padded_size / GPU_PADDING;
        const dim3 warps(WARP, WARPS_PER_BLOCK);
        const uint32_t blocks = (batches + WARPS_PER_BLOCK - 1) / WARPS_PER_BLOCK;
        const auto descent = descent_for<value>(*group);
        const size_t shared = shared_bin_bytes(group->totals);
        LaunchSeries series(context);
        ascend<value><<<batches, GPU_BATCH>>>(*group);
        if (core_strips > 0)
            enter_core<value><<<dim3(batches * LANES_PER_THREAD, core_strips), warps>>>(*group);
        if (group->level_count > 0)
            descend_trunk<value><<<batches, dim3(WARP, TRUNK_WARPS)>>>(*group);
        descent<<<dim3(blocks, group->segment_count), warps, shared>>>(*group, batches);
        const uint32_t width = group->program.column_count;
        if (group->rows)
            launch_lanes_to_rows<value>(
                StoredColumns<value>{static_cast<const Lanes<value> *>(group->columns), width},
                group->rows, batches, width);
        else
            merge_parts(group->totals, group->segment_count);
        TRY(check(cudaGetLastError(), "launching the sweep", context->error));
        return series.finish(seconds);
    });
}
