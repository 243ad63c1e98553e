/* Statistics of a batch of sources, from its columns as a warp meets them: four lanes a thread. */
#pragma once

#include "kernels/cuda/algebra.cuh"
#include "kernels/cuda/tally.h"

constexpr int WARP = 32, LANES_PER_THREAD = GPU_BATCH / WARP;

template <typename Value>
using Lanes = Run<Value, LANES_PER_THREAD>;

/* Launches the kernel that adds each lane's later parts to its first, in a fixed order so that
 * inexact sums repeat. */
void merge_parts(const gpu_tallies &tallies, uint32_t part_count);

/* No more than can be hit: shared memory is taken from the L1 cache. */
TALLY_FUNCTION int shared_bin_count(const gpu_tallies &tallies)
{
    return tallies.rules.lookup ? tallies.rules.lookup_size : uint32_t(FINE_BINS);
}

inline size_t shared_bin_bytes(const gpu_tallies &tallies)
{
    return tallies.rules.histogram ? shared_bin_count(tallies) * sizeof(uint32_t) : 0;
}

/* A block's histogram, in shared_bin_bytes of dynamic shared memory. Every thread of the block
 * makes one, and later closes it. */
class BlockBins
{
  public:
    __device__ explicit BlockBins(const gpu_tallies &into_) : into(into_)
    {
        if (!into.rules.histogram)
            return;
        for (int bin = own_index(); bin < shared_bin_count(into); bin += blockDim.x * blockDim.y)
            counts()[bin] = 0;
        __syncthreads();
    }

    __device__ void count(uint32_t bin) const
    {
        atomicAdd(&counts()[bin], 1);
    }

    /* Any warp may, at any time. */
    __device__ void flush(int first, int step) const
    {
        for (int bin = first; bin < shared_bin_count(into); bin += step)
            if (const uint32_t count = atomicExch(&counts()[bin], 0))
                atomicAdd(reinterpret_cast<unsigned long long *>(into.bins) + bin, count);
    }

    __device__ void close() const
    {
        if (!into.rules.histogram)
            return;
        __syncthreads();
        flush(own_index(), blockDim.x * blockDim.y);
    }

  private:
    const gpu_tallies &into;

    __device__ static int own_index()
    {
        return threadIdx.y * blockDim.x + threadIdx.x;
    }
    __device__ static uint32_t *counts()
    {
        extern __shared__ uint32_t shared_counts[];
        return shared_counts;
    }
};

/* What a kernel can tally beyond the count, the sum and the largest. Each takes registers, and so
 * warps from the GPU, whether or not the rules ask for it. */
enum : unsigned { PLAIN, HARMONIC = 1, ACCESSIBILITY = 2, HISTOGRAM = 4, DECODING = 8, ANY = 15 };

inline unsigned terms_asked(const tally_rules &rules)
{
    return (rules.harmonic ? HARMONIC : PLAIN) | (rules.amounts ? ACCESSIBILITY : PLAIN) |
           (rules.histogram ? HISTOGRAM : PLAIN) | (tally_decodes(&rules) ? DECODING : PLAIN);
}

/* The rules are narrow or inexact. `Terms` holds all that they ask, and is PLAIN if they are. */
template <typename Value, unsigned Terms>
class LaneTally
{
    static constexpr bool MAY_DECODE = Terms & DECODING;
    using Distance = std::conditional_t<MAY_DECODE, double, Value>;

  public:
    __device__ LaneTally(const gpu_tallies &into_, size_t batch, const BlockBins &bins_)
        : into(into_), rules(into_.rules), bins(bins_),
          first_lane(batch * GPU_BATCH + threadIdx.x * LANES_PER_THREAD), past(first_past(rules))
    {
        for (int x = 0; x < LANES_PER_THREAD; x++) {
            own_column[x] = into.sources[first_lane + x].own_column;
            farthest[x] = Distance(MAY_DECODE ? -INFINITY : 0);
        }
    }

    __device__ void add(const Lanes<Value> &cells, uint32_t column)
    {
        Lanes<Distance> distances;
        for (int x = 0; x < LANES_PER_THREAD; x++)
            distances.at[x] = distance_of(cells.at[x], column, x);
        add_totals(distances);
        if (asks<HARMONIC>(rules.harmonic))
            add_reciprocals(distances);
        if (asks<ACCESSIBILITY>(rules.amounts))
            add_amount(distances, __ldg(rules.amounts + column));
        if (asks<HISTOGRAM>(rules.histogram))
            add_to_bins(distances);
    }

    /* If PLAIN, the source's own 0 has been counted, in one part or another. */
    __device__ void store(uint32_t part) const
    {
        for (int x = 0; x < LANES_PER_THREAD; x++) {
            row_tally total{};
            tally_set_totals(&total, rules.exact, reached_by_all + reached[x], double(sum[x]),
                             double(farthest[x]));
            total.whole_harmonic = rules.narrow ? harmonic[x] : 0;
            total.harmonic = rules.narrow ? 0 : __longlong_as_double(int64_t(harmonic[x]));
            total.accessibility = accessibility[x];
            into.tallies[size_t(part) * into.lane_count + first_lane + x] = total;
        }
    }

  private:
    const gpu_tallies &into;
    const tally_rules &rules;
    const BlockBins &bins;
    const size_t first_lane;
    const Value past; /* the least cell that cannot count */
    uint32_t own_column[LANES_PER_THREAD], columns_binned = 0;
    uint32_t reached[LANES_PER_THREAD] = {}, reached_by_all = 0;
    std::conditional_t<std::is_integral_v<Distance>, uint64_t, double> sum[LANES_PER_THREAD] = {};
    Distance farthest[LANES_PER_THREAD];
    double accessibility[LANES_PER_THREAD] = {};
    wide_integer harmonic[LANES_PER_THREAD] = {}; /* or a double's bits, to spare registers */

    template <unsigned Term>
    __device__ static bool asks(bool in_the_rules)
    {
        return Terms == Term || ((Terms & Term) && in_the_rules);
    }

    __device__ static Value first_past(const tally_rules &rules)
    {
        if (!rules.has_cutoff || tally_decodes(&rules))
            return infinity_of<Value>();
        if constexpr (std::is_integral_v<Value>)
            return rules.cutoff.whole < infinity_of<Value>() ? rules.cutoff.whole + 1
                                                             : infinity_of<Value>();
        else if constexpr (std::is_same_v<Value, float>)
            return nextafterf(__double2float_rd(tally_real(&rules, rules.cutoff)), INFINITY);
        else
            return nextafter(tally_real(&rules, rules.cutoff), double(INFINITY));
    }

    __device__ Distance distance_of(Value cell, uint32_t column, int x) const
    {
        if constexpr (!MAY_DECODE) {
            return Terms != PLAIN && column == own_column[x] ? past : cell;
        } else {
            if (cell >= past || column == own_column[x])
                return INFINITY;
            if (!tally_decodes(&rules))
                return double(cell);
            tally_number number;
            if (rules.exact)
                number.whole = int64_t(cell);
            else
                number.real = double(cell);
            return tally_decode(&rules, into.sources + first_lane + x, column, &number)
                       ? tally_real(&rules, number)
                       : INFINITY;
        }
    }

    __device__ bool counts(Distance distance) const
    {
        return distance < (MAY_DECODE ? Distance(infinity_of<Distance>()) : Distance(past));
    }

    __device__ static Distance larger(Distance a, Distance b)
    {
        return a > b ? a : b;
    }

    /* As a rule all four count, which takes half the instructions. */
    __device__ void add_totals(const Lanes<Distance> &d)
    {
        const auto add_one = [&](int x) {
            sum[x] += d.at[x];
            farthest[x] = larger(farthest[x], d.at[x]);
        };
        if (counts(larger(larger(d.at[0], d.at[1]), larger(d.at[2], d.at[3])))) {
            reached_by_all++;
            for (int x = 0; x < LANES_PER_THREAD; x++)
                add_one(x);
            return;
        }
        for (int x = 0; x < LANES_PER_THREAD; x++) {
            if (counts(d.at[x])) {
                reached[x]++;
                add_one(x);
            }
        }
    }

    __device__ void add_reciprocals(const Lanes<Distance> &d)
    {
        if (rules.lookup) {
            for (int x = 0; x < LANES_PER_THREAD; x++)
                harmonic[x] +=
                    rules.lookup->joined_reciprocals[counts(d.at[x]) ? uint32_t(d.at[x]) : 0];
            return;
        }
        for (int x = 0; x < LANES_PER_THREAD; x++) {
            const bool adds = counts(d.at[x]) && d.at[x] > 0;
            const double reciprocal = __drcp_rn(double(adds ? d.at[x] : 1)),
                         term = adds ? reciprocal : 0;
            if (rules.narrow)
                harmonic[x] += joined(split_exactly(term));
            else
                harmonic[x] =
                    __double_as_longlong(__longlong_as_double(int64_t(harmonic[x])) + term);
        }
    }

    __device__ void add_amount(const Lanes<Distance> &d, double amount)
    {
        const auto add_each = [&](auto term_at) {
            for (int x = 0; x < LANES_PER_THREAD; x++)
                if (counts(d.at[x]))
                    accessibility[x] += term_at(d.at[x]);
        };
        if (rules.decay_per_unit <= 0 || amount == 0)
            add_each([&](Distance) { return amount; });
        else if (rules.lookup)
            add_each(
                [&](Distance at) { return amount * __ldg(rules.lookup->decayed + uint32_t(at)); });
        else
            add_each(
                [&](Distance at) { return amount * decayed(rules.decay_per_unit * double(at)); });
    }

    __device__ void add_to_bins(const Lanes<Distance> &d)
    {
        /* So few columns, from every warp of a block, cannot overflow a bin. */
        constexpr uint32_t COLUMNS_BETWEEN_FLUSHES = 1 << 19;
        const auto count_each = [&](auto bin_of) {
            for (int x = 0; x < LANES_PER_THREAD; x++)
                if (counts(d.at[x]))
                    bins.count(bin_of(d.at[x]));
        };
        if (rules.lookup)
            count_each([](Distance at) { return uint32_t(at); });
        else
            count_each([&](Distance at) { return fine_bin(&rules, double(at)); });
        if (++columns_binned % COLUMNS_BETWEEN_FLUSHES == 0)
            bins.flush(threadIdx.x, WARP);
    }
};
