/* Min-plus arithmetic for each work type, in the instructions that suit the card.
 *
 * Kernels compute in words. A word is one value, except that u16 packs two: the operands of two
 * consecutive pivots, or a cell's two running minima, which `settle` merges. */
#pragma once

#include <cuda/std/limits>
#include <type_traits>

#include "base/number_type.h"

/* Add-then-min and three-way min are single instructions on these architectures only. */
#if __CUDA_ARCH__ >= 900 && __CUDA_ARCH__ < 1100
constexpr bool HAS_FUSED_MIN = true;
#else
constexpr bool HAS_FUSED_MIN = false;
#endif

template <typename Value>
__host__ __device__ constexpr Value infinity_of()
{
    using limits = cuda::std::numeric_limits<Value>;
    return limits::has_infinity ? limits::infinity() : limits::max() / 2;
}

template <typename Value>
__device__ Value relax(Value best, Value from, Value length)
{
    const Value through = from + length;
    return through < best ? through : best;
}

/* `Count` values moved by one instruction. */
template <typename Value, int Count = 16 / sizeof(Value)>
struct alignas(Count * sizeof(Value)) Run {
    Value at[Count];
};

/* An addition on the multiplier's pipe, which the min instructions leave idle. `one` is a run-time
 * 1, so that the compiler cannot turn this back into an ordinary addition. */
__device__ inline uint32_t add_on_multiplier(uint32_t a, uint32_t b, uint32_t one)
{
    uint32_t sum;
    asm("mad.lo.u32 %0, %1, %2, %3;" : "=r"(sum) : "r"(a), "r"(one), "r"(b));
    return sum;
}

template <typename Value>
struct Algebra {
    using value = Value;
    using word = Value;
    static constexpr int PER_WORD = 1;

    __device__ static word spread(value v)
    {
        return v;
    }
    __device__ static value settle(word w)
    {
        return w;
    }
    __device__ static word join(value first, value)
    {
        return first;
    }

    __device__ static word relax(word best, word a, word b)
    {
        const word sum = a + b;
        if constexpr (sizeof(word) == 4)
            return min(sum, best);
        else
            return sum < best ? sum : best; /* fmin would spend instructions on NaN */
    }

    __device__ static word add(word a, word b, uint32_t one)
    {
        if constexpr (std::is_same_v<word, float>)
            return a + b;
        else
            return add_on_multiplier(a, b, one);
    }

    __device__ static word least(word a, word b, word c)
    {
        if constexpr (std::is_same_v<word, float>) /* non-negative floats order as integers */
            return __int_as_float(
                __vimin3_s32(__float_as_int(a), __float_as_int(b), __float_as_int(c)));
        else
            return __vimin3_s32(a, b, c);
    }
};

template <>
struct Algebra<uint16_t> {
    using value = uint16_t;
    using word = uint32_t;
    static constexpr int PER_WORD = 2;

    __device__ static word spread(value v)
    {
        return join(v, v);
    }
    __device__ static value settle(word w)
    {
        return min(w & 0xffff, w >> 16);
    }
    __device__ static word join(value first, value second)
    {
        return first | word{second} << 16;
    }

    __device__ static word relax(word best, word a, word b)
    {
        return __viaddmin_u16x2(a, b, best);
    }

    /* No half exceeds infinity, so a 32-bit addition never carries from one into the other. */
    __device__ static word add(word a, word b, uint32_t one)
    {
        return add_on_multiplier(a, b, one);
    }

    __device__ static word least(word a, word b, word c)
    {
        return __vimin3_u16x2(a, b, c);
    }
};

/* Relaxes row `i` of a thread's cells through two pivots: either as two add-then-mins, or as two
 * additions and a three-way min. Integer cells alternate between the forms like a chessboard, which
 * keeps both arithmetic pipes busy. The order of rows and operands decides how ptxas assigns banks,
 * which is worth 6%: run the benchmark gpu/dense after any change. */
template <typename Algebra, typename Word, int Cells>
__device__ __forceinline__ void relax_row(Word (&best)[Cells], int i, Word a0,
                                          const Word (&b0)[Cells], Word a1, const Word (&b1)[Cells],
                                          uint32_t one)
{
    const auto three_way = [=](int j) {
        return HAS_FUSED_MIN && sizeof(Word) == 4 && (std::is_same_v<Word, float> || (i + j) % 2);
    };
    Word sums[2][Cells];
#pragma unroll
    for (int k = 0; k < 2; k++)
#pragma unroll
        for (int j = 0; j < Cells; j++) {
            const Word a = k ? a1 : a0, b = k ? b1[j] : b0[j];
            if (three_way(j))
                sums[k][j] = Algebra::add(b, a, one);
            else
                best[j] = Algebra::relax(best[j], b, a);
        }
#pragma unroll
    for (int j = 0; j < Cells; j++)
        if (three_way(j))
            best[j] = Algebra::least(best[j], sums[0][j], sums[1][j]);
}

/* Calls `function` with a zero of the C++ type that `type` names. */
template <typename Function>
auto with_type(number_type type, Function function)
{
    switch (type) {
    case TYPE_U16: return function(uint16_t{});
    case TYPE_I32: return function(int32_t{});
    case TYPE_F32: return function(float{});
    case TYPE_F64: return function(double{});
    default: return function(int64_t{});
    }
}
