/* What the width and the order of accesses cost. Only the bytes asked for count. */
#include "bench/calibration/cuda/harness.cuh"

namespace
{

template <int Words, int Alignment>
struct alignas(Alignment) Item {
    uint32_t words[Words];
};

template <typename ItemType>
__global__ void copy_items(const ItemType *from, ItemType *to, uint32_t count)
{
    if (thread_index() < count)
        to[thread_index()] = from[thread_index()];
}

/* Both orders permute the indices below 2^bits. This one goes through them `1 << shift` apart. */
struct StridedOrder {
    int bits, shift;
    __device__ uint32_t operator()(uint32_t index) const
    {
        return (index << shift | index >> (bits - shift)) & ((1U << bits) - 1);
    }
};

struct RandomOrder {
    int bits;
    __device__ uint32_t operator()(uint32_t index) const
    {
        for (int round = 0; round < 2; round++) {
            index = index * 0x9e3779b1U & ((1U << bits) - 1);
            index ^= index >> bits / 2;
        }
        return index;
    }
};

template <typename Order>
__global__ void scatter(uint32_t *to, Order order)
{
    const uint32_t place = order(thread_index());
    to[place] = datum(place);
}

struct Buffers {
    uint32_t *from, *to;
    size_t words; /* a power of two */
};

template <int Words, int Alignment>
apsp_status measure_copy(const calibration *c, const Buffers &b, const char *name)
{
    using item = Item<Words, Alignment>;
    const size_t count = b.words / Words;
    const auto launch = [&] {
        copy_items<<<divide_up(count, BLOCK_THREADS), BLOCK_THREADS>>>(
            reinterpret_cast<const item *>(b.from), reinterpret_cast<item *>(b.to), count);
    };
    return measure(c, bandwidth_row(c, name, 2.0 * count * sizeof(item)), launch, b.to,
                   count * Words, datum);
}

template <typename Order>
apsp_status measure_scatter(const calibration *c, const Buffers &b, const char *name, Order order)
{
    const auto launch = [&] { scatter<<<b.words / BLOCK_THREADS, BLOCK_THREADS>>>(b.to, order); };
    return measure(c, bandwidth_row(c, name, b.words * sizeof(uint32_t)), launch, b.to, b.words,
                   datum);
}

} // namespace

apsp_status bench_access(const calibration *c)
{
    const size_t words = affordable_bytes(c, 512 * MIB) / sizeof(uint32_t);
    const DeviceArray<uint32_t> from(c->gpu, words, c->context->error);
    const DeviceArray<uint32_t> to(c->gpu, words, c->context->error);
    TRY(status_of(c->context->error));
    TRY(fill_with_data(c, from.data, words));
    const Buffers b = {from.data, to.data, words};
    TRY((measure_copy<1, 4>(c, b, "coalesced copy, 4 bytes")));
    TRY((measure_copy<2, 8>(c, b, "coalesced copy, 8 bytes")));
    TRY((measure_copy<4, 16>(c, b, "coalesced copy, 16 bytes")));
    TRY((measure_copy<3, 4>(c, b, "unaligned struct copy, 12 bytes")));

    const int bits = __builtin_ctzll(words), shifts[] = {0, 1, 3, 5};
    for (const int shift : shifts)
        TRY(measure_scatter(c, b, label("4-byte scatter, stride %d", 1 << shift).text,
                            StridedOrder{bits, shift}));
    return measure_scatter(c, b, "4-byte scatter, random", RandomOrder{bits});
}
