/* Carries out the tasks of schedule.cuh, which `tiled` and `collapsed` order in their own ways.
 *
 * Operands:  panels and pivots are packed as they are finished, into a ring of recent rounds for
 *            each row and column of tiles. Products read the rings alone, never the matrix.
 * Traffic:   a bulk task moves its tile in and out once, and reads two operands for each round.
 * Symmetry:  one ring serves as both operands, and the last round writes the mirror images. */
#pragma once

#include "kernels/cuda/closure.cuh"
#include "kernels/cuda/schedule.cuh"
#include "kernels/cuda/tile.cuh"

/* For each place in a ring: 2 (the round that is there + 1), plus 1 if any of it is finite. */
struct Stamps {
    int *left, *right;
    int ring;

    __device__ static int of(int round, bool finite)
    {
        return 2 * (round + 1) + finite;
    }
};

template <typename TileType>
struct Blocked {
    using value = typename TileType::value;
    using word = typename TileType::word;

    Schedule schedule;
    value *cells;
    size_t stride;
    int origin; /* tasks count tiles from the first pivot's, cyclically */
    int ring;   /* how many rounds' operands the ring keeps */
    word *operands;
    int *stamps;
    uint32_t one;

    __device__ word *operand(int slot) const
    {
        return operands + size_t(slot) * TileType::PACKED_WORDS;
    }

    __device__ value *corner(int i, int j) const
    {
        const auto actual = [&](int tile) {
            return origin + tile - (origin + tile >= schedule.tiles ? schedule.tiles : 0);
        };
        return cells + (actual(i) * stride + actual(j)) * TileType::SIZE;
    }

    /* `order` says how tasks wait for one another; every thread of the block calls it. A kernel
     * that runs `BulkOnly` needs fewer registers, and cannot mirror. */
    template <bool BulkOnly, typename Order>
    __device__ void run(const Task task, const Order &order) const
    {
        const int round = task.round;
        const bool is_panel = !BulkOnly && task.is_panel();
        const bool closes = !BulkOnly && task.closes_pivot();
        const bool mirrors = !BulkOnly && schedule.symmetric && round == schedule.rounds - 1;
        const int right = task.j * ring;
        const int left = (task.i + (schedule.symmetric ? 0 : schedule.tiles)) * ring;
        const int place = task.first_round % ring;

        bool relaxes = order.await_task(task, Stamps{stamps + left, stamps + right, ring});
        if (!relaxes && !is_panel && !closes && !mirrors)
            return order.release(task);
        TileType tile;
        tile.load(corner(task.i, task.j), stride);

        /* A panel's own tile is one of its operands, and the pivot's tile the other. */
        const bool as_right = task.i == round || closes;
        const bool as_left = task.j == round || (closes && !schedule.symmetric);
        if (is_panel) {
            pack(tile, as_right, as_left, left + place, right + place);
            relaxes = __syncthreads_or(tile.thread_has_finite());
            order.await_stamp(&stamps[(as_right ? left : right) + place], round);
        }
        if (relaxes)
            tile.relax_through(operand(left), operand(right),
                               Stretch{place, round + 1 - task.first_round, ring}, one);
        if (closes)
            tile.close();
        if (is_panel || closes) {
            const int own = (round + closes) % ring;
            pack(tile, as_right, as_left, left + own, right + own);
            order.publish(as_right ? &stamps[right + own] : nullptr,
                          as_left ? &stamps[left + own] : nullptr,
                          Stamps::of(round + closes, relaxes || closes));
        }
        tile.template store<false>(corner(task.i, task.j), stride);
        if (mirrors && task.i != task.j)
            tile.template store<true>(corner(task.j, task.i), stride);
        order.release(task);
    }

    /* Overwriting an operand is safe: all of it has reached shared memory by the last barrier of
     * the product. */
    __device__ void pack(const TileType &tile, bool as_right, bool as_left, int left,
                         int right) const
    {
        if (as_right)
            tile.template pack<false>(operand(right));
        if (as_left)
            tile.template pack<true>(operand(left));
    }
};

/* Allocates the rings, and calls `launch` with a Blocked of the given tile. */
template <typename TileType, typename Launch>
apsp_status with_tile(const gpu_device *gpu, const square_matrix *matrix, const Tiling &tiling,
                      failure *error, Launch launch)
{
    using job = Blocked<TileType>;
    const size_t slots = tiling.slot_count();
    const DeviceArray<typename job::word> operands(gpu, slots * TileType::PACKED_WORDS, error);
    const DeviceArray<int> stamps(gpu, slots, error);
    TRY(status_of(error));
    TRY(check(cudaMemsetAsync(stamps.data, 0, slots * sizeof(int)), "clearing flags", error));
    return launch(job{tiling.schedule, static_cast<typename job::value *>(matrix->cells),
                      matrix->stride, int(matrix->first_pivot / TileType::SIZE), tiling.ring,
                      operands.data, stamps.data, 1});
}

template <typename Launch>
apsp_status with_blocked(const gpu_device *gpu, const square_matrix *matrix, closure_kind kind,
                         failure *error, Launch launch)
{
    const Tiling tiling = choose_tiling(gpu, matrix, kind);
    return with_type(matrix->type, [&](auto zero) {
        using value = decltype(zero);
        if constexpr (sizeof(value) <= 4)
            if (tiling.tile_size == Tile<value, 8>::SIZE)
                return with_tile<Tile<value, 8>>(gpu, matrix, tiling, error, launch);
        return with_tile<Tile<value, 4>>(gpu, matrix, tiling, error, launch);
    });
}

/* Also has CUDA read in the kernel's code, which would otherwise be timed with its first launch. */
template <typename Kernel>
apsp_status prepare_tile_kernel(Kernel kernel, failure *error)
{
    return check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                      TILE_SHARED_BYTES),
                 "loading a kernel", error);
}
