/* Blocked Floyd-Warshall as tasks, which `tiled` and `collapsed` run in their own ways.
 *
 * Task (r, i, j) is  D[i][j] = min(D[i][j], D[i][r] (x) D[r][j])  on tiles, in round r:
 *
 *     phase 1, the pivot:  tile (r, r) is closed by the task that updates it in round r - 1, so
 *                          the other tiles of that round hide its latency;
 *     phase 2, the panels: i or j is r. These tasks also pack their tiles as operands;
 *     phase 3, the rest:   operands come from the packed panels alone, never from the matrix.
 *
 * Traffic:   phase 3 reads and writes each tile once a round; the panels stay in the L2 cache.
 * Invariant: after round r each cell is the shortest distance through tiles 0 to r.
 * Symmetry:  only tiles with i <= j are worked on, one panel serves as both operands, and the
 *            last round writes the mirror images. */
#pragma once

#include "kernels/cuda/closure.cuh"
#include "kernels/cuda/tile.cuh"

struct Task {
    int round, i, j;
};

/* A step is the phase 3 of round r, which closes pivot r + 1, and then the panels of round r + 1.
 * Steps run from r = -1, which only closes. Its tasks count tiles from r + 1, cyclically, so
 * those that the next step waits for come first. */
struct Schedule {
    int tiles;
    bool symmetric;

    __host__ __device__ int panel_count() const
    {
        return (symmetric ? 1 : 2) * (tiles - 1);
    }

    __host__ __device__ int update_count(int round) const
    {
        const int side = tiles - 1;
        return round < 0 ? 1 : symmetric ? side * (side + 1) / 2 : side * side;
    }

    __device__ Task place(int round, int origin, int down, int across) const
    {
        const int i = origin + down - (origin + down >= tiles ? tiles : 0);
        const int j = origin + across - (origin + across >= tiles ? tiles : 0);
        return symmetric && i > j ? Task{round, j, i} : Task{round, i, j};
    }

    __device__ Task panel(int round, int index) const
    {
        if (symmetric)
            return place(round, round, 0, index + 1);
        return index % 2 ? place(round, round, index / 2 + 1, 0)
                         : place(round, round, 0, index / 2 + 1);
    }

    /* The first row and column, then the others row by row. A triangle is folded into a rectangle
     * by pairing its longest row with its shortest. */
    __device__ Task update(int round, int index) const
    {
        const int side = tiles - 1, inner = side - 1;
        if (index == 0 || index < side)
            return place(round, round + 1, 0, index);
        index -= side;
        if (symmetric) {
            const int row = index / side, column = index % side;
            return column < inner - row ? place(round, round + 1, 1 + row, 1 + row + column)
                                        : place(round, round + 1, inner - row, column);
        }
        if (index < inner)
            return place(round, round + 1, index + 1, 0);
        index -= inner;
        return place(round, round + 1, 1 + index / inner, 1 + index % inner);
    }
};

template <typename TileType>
struct Blocked {
    using tile_type = TileType;
    using value = typename TileType::value;
    using word = typename TileType::word;

    Schedule schedule;
    value *cells;
    size_t stride;
    word *panels;
    int *stamps; /* for each packed tile: 2 (its round + 1), plus 1 if any of it is finite */
    uint32_t one;

    __host__ __device__ static int slot_count(int tiles)
    {
        return PANEL_RING * 2 * tiles;
    }

    __device__ int right_slot(int round, int j) const
    {
        return round % PANEL_RING * 2 * schedule.tiles + j;
    }

    __device__ int left_slot(int round, int i) const
    {
        return right_slot(round, i) + (schedule.symmetric ? 0 : schedule.tiles);
    }

    __device__ word *packed(int slot) const
    {
        return panels + size_t(slot) * TileType::PACKED_WORDS;
    }

    __device__ value *corner(int i, int j) const
    {
        return cells + (i * stride + j) * TileType::SIZE;
    }

    __device__ bool closes_pivot(Task task) const
    {
        return task.i == task.round + 1 && task.j == task.i;
    }

    /* `order` says how tasks wait for one another; every thread of the block calls it. */
    template <typename Order>
    __device__ void run(const Task task, const Order &order) const
    {
        const int round = task.round;
        const bool in_row = task.i == round, in_column = task.j == round;
        const bool is_panel = in_row || in_column, closes = closes_pivot(task);
        const bool mirrors = schedule.symmetric && round == schedule.tiles - 1;
        int left = left_slot(max(round, 0), task.i), right = right_slot(max(round, 0), task.j);

        /* A panel's own tile is one of its operands, and the pivot's tile the other. */
        bool relaxes = order.await_tile(task, is_panel || closes,
                                        is_panel || round < 0 ? nullptr : stamps, left, right);
        if (!relaxes && !is_panel && !closes && !mirrors)
            return order.release(task, false);
        TileType tile;
        tile.load(corner(task.i, task.j), stride);
        if (is_panel) {
            pack(tile, in_row, in_column, left, right);
            relaxes = __syncthreads_or(tile.thread_has_finite());
            order.await_stamp(&stamps[in_row ? left : right], round);
        }
        if (relaxes)
            tile.relax_through(packed(left), packed(right), one);
        if (closes) {
            tile.close();
            left = left_slot(round + 1, task.i);
            right = right_slot(round + 1, task.j);
        }
        if (is_panel || closes) {
            const bool as_right = in_row || closes;
            const bool as_left = in_column || (closes && !schedule.symmetric);
            pack(tile, as_right, as_left, left, right);
            order.publish(as_right ? &stamps[right] : nullptr, as_left ? &stamps[left] : nullptr,
                          2 * (round + closes + 1) + (relaxes || closes));
        }
        tile.template store<false>(corner(task.i, task.j), stride);
        if (mirrors && task.i != task.j)
            tile.template store<true>(corner(task.j, task.i), stride);
        order.release(task, closes);
    }

    /* Overwriting an operand is safe: all of it has reached shared memory by the last barrier of
     * the product. */
    __device__ void pack(const TileType &tile, bool as_right, bool as_left, int left,
                         int right) const
    {
        if (as_right)
            tile.template pack<false>(packed(right));
        if (as_left)
            tile.template pack<true>(packed(left));
    }
};

/* Allocates the panels and calls `launch` with a Blocked of the given tile. */
template <typename TileType, typename Launch>
apsp_status with_tile(const gpu_device *gpu, const square_matrix *matrix, failure *error,
                      Launch launch)
{
    using job = Blocked<TileType>;
    const int tiles = (matrix->size + TileType::SIZE - 1) / TileType::SIZE;
    const size_t slots = job::slot_count(tiles);
    const DeviceArray<typename job::word> panels(gpu, slots * TileType::PACKED_WORDS, error);
    const DeviceArray<int> stamps(gpu, slots, error);
    TRY(status_of(error));
    TRY(check(cudaMemsetAsync(stamps.data, 0, slots * sizeof(int)), "clearing flags", error));
    return launch(job{{tiles, matrix->symmetric},
                      static_cast<typename job::value *>(matrix->cells),
                      matrix->stride,
                      panels.data,
                      stamps.data,
                      1});
}

/* Large tiles do more arithmetic for each load, but need enough of them to fill the device while
 * a pivot is closed; 64-bit cells would not leave registers for two blocks. */
template <typename Launch>
apsp_status with_blocked(const gpu_device *gpu, const square_matrix *matrix, failure *error,
                         Launch launch)
{
    return with_type(matrix->type, [&](auto zero) {
        using value = decltype(zero);
        if constexpr (sizeof(value) <= 4) {
            const double side = matrix->padded_size / 128;
            if (side * side / (matrix->symmetric ? 2 : 1) >= 4 * gpu->multiprocessors)
                return with_tile<Tile<value, 8>>(gpu, matrix, error, launch);
        }
        return with_tile<Tile<value, 4>>(gpu, matrix, error, launch);
    });
}

/* Also loads the kernel's code, which would otherwise be timed with its first launch. */
template <typename Kernel>
apsp_status prepare_tile_kernel(Kernel kernel, failure *error)
{
    return check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                      TILE_SHARED_BYTES),
                 "loading a kernel", error);
}
