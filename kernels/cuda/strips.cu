/* A block for each tile of the strip. Each row or column of tiles has its operands one after
 * another, through the panel's whole depth, so a tile is read and written once however deep that
 * is. */
#include "kernels/cuda/strips.h"

#include "kernels/cuda/runtime.cuh"
#include "kernels/cuda/tile.cuh"

namespace
{

template <typename Value>
using StripTile = Tile<Value, sizeof(Value) <= 4 ? 8 : 4>;

/* Transposed, the grid's rows are the operands' lines and its columns their pivots; else the
 * reverse. */
template <typename TileType, bool Transposed>
__global__ void __launch_bounds__(TILE_THREADS)
    pack_tiles(const typename TileType::value *cells, size_t stride,
               typename TileType::word *packed, size_t depth)
{
    TileType tile;
    tile.load(cells + (blockIdx.y * stride + blockIdx.x) * TileType::SIZE, stride);
    const size_t slot =
        Transposed ? blockIdx.y * depth + blockIdx.x : blockIdx.x * depth + blockIdx.y;
    tile.template pack<Transposed>(packed + slot * TileType::PACKED_WORDS);
}

/* Columns of tiles count from `first`, cyclically. */
template <typename TileType>
__global__ void __launch_bounds__(TILE_THREADS, 2)
    relax_tiles(typename TileType::value *cells, size_t stride, const typename TileType::word *left,
                const typename TileType::word *right, int depth, int first, int width, uint32_t one)
{
    const size_t j = (first + blockIdx.x) % width, line = size_t(depth) * TileType::PACKED_WORDS;
    typename TileType::value *const corner = cells + (blockIdx.y * stride + j) * TileType::SIZE;
    TileType tile;
    tile.load(corner, stride);
    tile.relax_through(left + blockIdx.y * line, right + j * line, Stretch{0, depth, depth}, one);
    tile.template store<false>(corner, stride);
}

apsp_status finish(const char *action, failure *error)
{
    TRY(check(cudaGetLastError(), action, error));
    return check(cudaStreamSynchronize(cudaStreamPerThread), action, error);
}

} // namespace

apsp_status gpu_pack_panel(const gpu_device *gpu, const pivot_panel *panel, uint32_t first_row,
                           strip_view rows, failure *error)
{
    TRY(select_device(gpu, error));
    with_type(panel->type, [&](auto zero) {
        using tile = StripTile<decltype(zero)>;
        const size_t depth = panel->depth / tile::SIZE;
        const size_t slot = rows.first_column / tile::SIZE * depth + first_row / tile::SIZE;
        pack_tiles<tile, false>
            <<<dim3(rows.column_count / tile::SIZE, STRIP_ROWS / tile::SIZE), TILE_THREADS>>>(
                static_cast<const typename tile::value *>(rows.cells), rows.stride,
                static_cast<typename tile::word *>(panel->packed) + slot * tile::PACKED_WORDS,
                depth);
    });
    return finish("packing a panel", error);
}

apsp_status gpu_relax_strip(const gpu_device *gpu, const pivot_panel *panel, strip_view strip,
                            void *scratch, failure *error)
{
    TRY(select_device(gpu, error));
    with_type(panel->type, [&](auto zero) {
        using tile = StripTile<decltype(zero)>;
        using word = typename tile::word;
        auto *const cells = static_cast<typename tile::value *>(strip.cells);
        const int depth = panel->depth / tile::SIZE, width = panel->width / tile::SIZE,
                  first = panel->first_pivot / tile::SIZE, height = STRIP_ROWS / tile::SIZE;
        const auto relax = [&](int start, int count) {
            pack_tiles<tile, true><<<dim3(depth, height), TILE_THREADS>>>(
                cells + panel->first_pivot, strip.stride, static_cast<word *>(scratch), depth);
            relax_tiles<tile><<<dim3(count, height), TILE_THREADS, TILE_SHARED_BYTES>>>(
                cells, strip.stride, static_cast<word *>(scratch),
                static_cast<word *>(panel->packed), depth, start, width, 1);
        };
        relax(first, depth);
        if (width > depth)
            relax(first + depth, width - depth);
    });
    return finish("relaxing a strip", error);
}
