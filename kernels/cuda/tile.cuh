/* A square tile of the matrix, held in the registers of one block of 16x16 threads.
 *
 * Each thread keeps Cells x Cells distances, in runs of 16 bytes that lie 16 runs apart, so that
 * a warp's accesses are contiguous. The operands of a product are packed tiles: [pivot][position]
 * words, whether they came from the pivot's row or its column.
 *
 * Neighbouring positions of an operand are swapped. A run fills consecutive registers, which
 * alternate between two banks, so a cell and its column's operand are then read in one cycle. */
#pragma once

#include <cuda_pipeline.h>

#include "kernels/cuda/algebra.cuh"

constexpr int TILE_THREADS = 256;

/* Operands cross shared memory in slices, this many of them in flight. */
constexpr int STAGES = 3;
constexpr int STAGE_BYTES = 16 << 10;
constexpr int TILE_SHARED_BYTES = STAGES * STAGE_BYTES;

extern __shared__ __align__(16) unsigned char tile_shared[];

/* `count` packed tiles from place `first` of a ring. */
struct Stretch {
    int first, count, ring;
};

template <typename Value, int Cells>
struct Tile {
    using algebra = Algebra<Value>;
    using value = Value;
    using word = typename algebra::word;

    static constexpr int SIZE = 16 * Cells;
    static constexpr int DEPTH = SIZE / algebra::PER_WORD;
    static constexpr int PACKED_WORDS = DEPTH * SIZE;
    static constexpr int RUN = 16 / sizeof(word);
    static constexpr int SLICE = STAGE_BYTES / (2 * SIZE * sizeof(word));
    static constexpr int SLICE_WORDS = SLICE * SIZE;

    word best[Cells][Cells];

    __device__ static int thread_row()
    {
        return threadIdx.x / 16;
    }
    __device__ static int thread_column()
    {
        return threadIdx.x % 16;
    }

    /* Where a thread's cell lies along one side of the tile. */
    __device__ static int position(int thread, int cell)
    {
        return (cell / RUN * 16 + thread) * RUN + cell % RUN;
    }

    __device__ void load(const value *corner, size_t stride)
    {
#pragma unroll
        for (int i = 0; i < Cells; i++)
#pragma unroll
            for (int j = 0; j < Cells; j += RUN) {
                const auto run = *reinterpret_cast<const Run<value, RUN> *>(
                    corner + position(thread_row(), i) * stride + position(thread_column(), j));
#pragma unroll
                for (int x = 0; x < RUN; x++)
                    best[i][j + x] = algebra::spread(run.at[x]);
            }
    }

    template <bool Transposed>
    __device__ value cell(int i, int j) const
    {
        return algebra::settle(Transposed ? best[j][i] : best[i][j]);
    }

    template <bool Transposed>
    __device__ void store(value *corner, size_t stride) const
    {
        const int down = Transposed ? thread_column() : thread_row();
        const int across = Transposed ? thread_row() : thread_column();
#pragma unroll
        for (int i = 0; i < Cells; i++)
#pragma unroll
            for (int j = 0; j < Cells; j += RUN) {
                Run<value, RUN> run;
#pragma unroll
                for (int x = 0; x < RUN; x++)
                    run.at[x] = cell<Transposed>(i, j + x);
                *reinterpret_cast<Run<value, RUN> *>(corner + position(down, i) * stride +
                                                     position(across, j)) = run;
            }
    }

    /* Writes the tile as an operand whose pivots are its rows or, transposed, its columns. */
    template <bool Transposed>
    __device__ void pack(word *packed) const
    {
        constexpr int STEP = algebra::PER_WORD;
        const int down = Transposed ? thread_column() : thread_row();
        const int across = Transposed ? thread_row() : thread_column();
#pragma unroll
        for (int i = 0; i < Cells; i += STEP)
#pragma unroll
            for (int j = 0; j < Cells; j += RUN) {
                Run<word> run;
#pragma unroll
                for (int x = 0; x < RUN; x++)
                    run.at[x ^ 1] = algebra::join(cell<Transposed>(i, j + x),
                                                  cell<Transposed>(i + STEP - 1, j + x));
                *reinterpret_cast<Run<word> *>(packed + position(down, i) / STEP * SIZE +
                                               position(across, j)) = run;
            }
    }

    __device__ bool thread_has_finite() const
    {
        bool found = false;
#pragma unroll
        for (int i = 0; i < Cells; i++)
#pragma unroll
            for (int j = 0; j < Cells; j++)
                found |= cell<false>(i, j) < infinity_of<value>();
        return found;
    }

    __device__ static void read_line(word (&into)[Cells], const word *line, int thread)
    {
#pragma unroll
        for (int i = 0; i < Cells; i += RUN) {
            const auto run = *reinterpret_cast<const Run<word> *>(line + position(thread, i));
#pragma unroll
            for (int x = 0; x < RUN; x++)
                into[i + x] = run.at[x ^ 1];
        }
    }

    /* The addresses are the thread's own. */
    __device__ static void fetch_slice(word *into, const word *left, const word *right)
    {
#pragma unroll
        for (int at = 0; at < SLICE_WORDS; at += TILE_THREADS * RUN) {
            __pipeline_memcpy_async(into + at, left + at, 16);
            __pipeline_memcpy_async(into + SLICE_WORDS + at, right + at, 16);
        }
    }

    /* Two pivots for every cell, a row at a time, so that the row's operand stays latched. */
    __device__ void relax_twice(const word *left, const word *right, uint32_t one)
    {
        word a0[Cells], a1[Cells], b0[Cells], b1[Cells];
        read_line(a0, left, thread_row());
        read_line(b0, right, thread_column());
        read_line(a1, left + SIZE, thread_row());
        read_line(b1, right + SIZE, thread_column());
#pragma unroll
        for (int turn = 0; turn < Cells; turn++) {
            const int i = turn ^ 1;
            relax_row<algebra>(best[i], i, a0[i], b0, a1[i], b1, one);
        }
    }

    /* best = min(best, left (x) right), along a stretch of two rings in global memory. */
    __device__ void relax_through(const word *left, const word *right, Stretch stretch,
                                  uint32_t one)
    {
        word *const stages = reinterpret_cast<word *>(tile_shared);
        const uint32_t own = threadIdx.x * RUN, ring_words = stretch.ring * PACKED_WORDS;
        uint32_t offset = stretch.first * PACKED_WORDS + own;
        int unfetched = stretch.count * (DEPTH / SLICE);
        const auto fetch_next = [&](int stage) {
            if (unfetched-- > 0)
                fetch_slice(stages + stage * 2 * SLICE_WORDS + own, left + offset, right + offset);
            __pipeline_commit();
            offset += SLICE_WORDS;
            offset = min(offset, offset - ring_words); /* unsigned: wraps it into the ring */
        };
#pragma unroll
        for (int stage = 0; stage < STAGES - 1; stage++)
            fetch_next(stage);
#pragma unroll 1
        for (int current = 0, idle = STAGES - 1; unfetched > 1 - STAGES;
             idle = current, current = current == STAGES - 1 ? 0 : current + 1) {
            __pipeline_wait_prior(STAGES - 2);
            __syncthreads();
            fetch_next(idle);
            const word *lines = stages + current * 2 * SLICE_WORDS;
#pragma unroll 8
            for (int k = 0; k < SLICE; k += 2)
                relax_twice(lines + k * SIZE, lines + (SLICE + k) * SIZE, one);
        }
    }

    /* Floyd-Warshall within the tile. For each pivot its owners publish its row and column;
     * alternating between two buffers makes one barrier a pivot enough. */
    __device__ void close()
    {
        __syncthreads();
#pragma unroll
        for (int i = 0; i < Cells; i++)
#pragma unroll
            for (int j = 0; j < Cells; j++)
                best[i][j] = algebra::spread(cell<false>(i, j));
#pragma unroll
        for (int first = 0; first < Cells; first += RUN)
#pragma unroll 1
            for (int owner = 0; owner < 16; owner++)
#pragma unroll
                for (int k = first; k < first + RUN; k++)
                    close_over(owner, k);
    }

    __device__ __forceinline__ void close_over(int owner, int k)
    {
        word *column = reinterpret_cast<word *>(tile_shared) + k % 2 * 2 * SIZE;
        word *row = column + SIZE;
#pragma unroll
        for (int i = 0; i < Cells; i++) {
            if (thread_column() == owner)
                column[position(thread_row(), i ^ 1)] = best[i][k];
            if (thread_row() == owner)
                row[position(thread_column(), i ^ 1)] = best[k][i];
        }
        __syncthreads();
        word a[Cells], b[Cells];
        read_line(a, column, thread_row());
        read_line(b, row, thread_column());
#pragma unroll
        for (int i = 0; i < Cells; i++)
#pragma unroll
            for (int j = 0; j < Cells; j++)
                best[i][j] = algebra::relax(best[i][j], a[i], b[j]);
    }
};
