/* Reading, writing and copying device memory in 16-byte quads. Every launch moves the same number
 * of bytes, going round a smaller buffer as often as that takes, so that the caches are measured
 * and not the launch. */
#include "bench/calibration/cuda/cublas.cuh"
#include "bench/calibration/cuda/harness.cuh"
#include "bench/calibration/cuda/texture.cuh"

namespace
{

/* Quads for each thread: enough loads in flight to cover the memory's latency. */
constexpr int READ_QUADS = 8, COPY_QUADS = 2;
constexpr int SURFACE_WIDTH = 4096;

struct GlobalSource {
    const uint4 *quads;
    __device__ uint4 operator[](uint32_t index) const
    {
        return quads[index];
    }
};

struct TextureSource {
    cudaTextureObject_t texture;
    __device__ uint4 operator[](uint32_t index) const
    {
        return tex1Dfetch<uint4>(texture, int(index));
    }
};

/* Makes up the data, so that copying from it only writes. */
struct ComputedSource {
    __device__ uint4 operator[](uint32_t index) const
    {
        const uint32_t word = 4 * index;
        return make_uint4(word + 1, word + 2, word + 3, word + 4);
    }
};

size_t computed_word(size_t index)
{
    return index + 1;
}

/* Where the thread's share begins; its other quads follow a block's width apart. */
__host__ __device__ uint32_t first_quad(uint32_t thread, int quads_each, uint32_t mask)
{
    return (thread / BLOCK_THREADS * BLOCK_THREADS * quads_each + thread % BLOCK_THREADS) & mask;
}

template <typename Source>
__global__ void sum_quads(Source from, uint32_t *warp_sums, uint32_t mask)
{
    const uint32_t first = first_quad(thread_index(), READ_QUADS, mask);
    uint32_t sum = 0;
#pragma unroll
    for (int i = 0; i < READ_QUADS; i++) {
        const uint4 quad = from[first + i * BLOCK_THREADS];
        sum += quad.x + quad.y + quad.z + quad.w;
    }
    sum = warp_sum(sum);
    if (threadIdx.x % WARP == 0)
        warp_sums[thread_index() / WARP] = sum;
}

uint32_t expected_warp_sum(size_t warp, uint32_t mask)
{
    const size_t first = first_quad(warp * WARP, READ_QUADS, mask);
    uint32_t sum = 0;
    for (int i = 0; i < READ_QUADS; i++)
        for (int word = 0; word < 4 * WARP; word++)
            sum += datum(4 * (first + i * BLOCK_THREADS) + word);
    return sum;
}

template <typename Source>
__global__ void copy_quads(Source from, uint4 *to, uint32_t mask)
{
    const uint32_t first = first_quad(thread_index(), COPY_QUADS, mask);
    uint4 quads[COPY_QUADS];
#pragma unroll
    for (int i = 0; i < COPY_QUADS; i++)
        quads[i] = from[first + i * BLOCK_THREADS];
#pragma unroll
    for (int i = 0; i < COPY_QUADS; i++)
        to[first + i * BLOCK_THREADS] = quads[i];
}

__global__ void write_surface(cudaSurfaceObject_t surface, uint32_t mask)
{
    const uint32_t index = thread_index() & mask;
    surf2Dwrite(ComputedSource{}[index], surface, index % SURFACE_WIDTH * sizeof(uint4),
                index / SURFACE_WIDTH);
}

/* The first `bytes` of two buffers of `traffic` bytes; both are powers of two. */
struct Buffers {
    uint32_t *from, *to;
    size_t traffic, bytes;

    uint32_t mask() const
    {
        return bytes / sizeof(uint4) - 1;
    }
    size_t words() const
    {
        return bytes / sizeof(uint32_t);
    }
    uint32_t blocks(int quads_each) const
    {
        return traffic / sizeof(uint4) / quads_each / BLOCK_THREADS;
    }
    Label name(const char *what) const
    {
        return label("%s, %zu MiB", what, bytes / MIB);
    }
};

/* The memory's peak says nothing about a buffer that may stay in a cache. */
measured_row row_for(const calibration *c, const Buffers &b, const Label &name, int directions)
{
    measured_row row = bandwidth_row(c, name.text, double(directions) * b.traffic);
    if (b.bytes < b.traffic)
        row.peak = 0;
    return row;
}

template <typename Source>
apsp_status measure_read(const calibration *c, const Buffers &b, const char *what, Source from)
{
    const uint32_t blocks = b.blocks(READ_QUADS);
    const auto launch = [&] { sum_quads<<<blocks, BLOCK_THREADS>>>(from, b.to, b.mask()); };
    const auto expected = [&](size_t warp) { return expected_warp_sum(warp, b.mask()); };
    return measure(c, row_for(c, b, b.name(what), 1), launch, b.to, blocks * (BLOCK_THREADS / WARP),
                   expected);
}

template <typename Source, typename Expected>
apsp_status measure_copy(const calibration *c, const Buffers &b, measured_row row, Source from,
                         Expected expected, double *median = nullptr)
{
    uint4 *const to = reinterpret_cast<uint4 *>(b.to);
    const uint32_t blocks = b.blocks(COPY_QUADS);
    const auto launch = [&] { copy_quads<<<blocks, BLOCK_THREADS>>>(from, to, b.mask()); };
    return measure(c, row, launch, b.to, b.words(), expected, median);
}

apsp_status measure_memcpy(const calibration *c, const Buffers &b, double *median)
{
    const auto launch = [&] {
        check(cudaMemcpyAsync(b.to, b.from, b.bytes, cudaMemcpyDeviceToDevice), "copying",
              c->context->error);
    };
    return measure(c, row_for(c, b, b.name("cudaMemcpy"), 2), launch, b.to, b.words(), datum,
                   median);
}

apsp_status measure_global(const calibration *c, const Buffers &b)
{
    const GlobalSource from = {reinterpret_cast<const uint4 *>(b.from)};
    TRY(measure_read(c, b, "global read", from));
    TRY(measure_copy(c, b, row_for(c, b, b.name("global write"), 1), ComputedSource{},
                     computed_word));
    const Label name = b.name("global copy");
    measured_row row = row_for(c, b, name, 2);
    if (b.bytes < b.traffic)
        return measure_copy(c, b, row, from, datum);

    row.peak_name = "cudaMemcpy";
    TRY(measure_memcpy(c, b, &row.peak));
    double median = 0;
    TRY(measure_copy(c, b, row, from, datum, &median));
    c->profile->gpu_bandwidth = 1e9 * median;
    return APSP_OK;
}

/* Texture memory can be written only as a surface. */
apsp_status measure_surface_write(const calibration *c, const Buffers &b)
{
    failure *const error = c->context->error;
    const Surface<uint4> surface(SURFACE_WIDTH, b.bytes / sizeof(uint4) / SURFACE_WIDTH, error);
    TRY(status_of(error));
    TRY(surface.copy_from(b.from, error)); /* not what the kernel is to leave there */
    const auto launch = [&] {
        write_surface<<<b.blocks(1), BLOCK_THREADS>>>(surface.object, b.mask());
    };
    Timings timings;
    TRY(time_launches(c, launch, &timings));
    TRY(surface.copy_to(b.to, error));
    const Label name = b.name("surface write");
    TRY(expect_samples(c, name.text, b.to, b.words(), computed_word));
    log_timings(c, row_for(c, b, name, 1), timings.seconds, Timings::RUNS);
    return APSP_OK;
}

apsp_status measure_texture(const calibration *c, const Buffers &b)
{
    const Texture<uint4> texture(b.from, b.bytes, c->context->error);
    TRY(status_of(c->context->error));
    const TextureSource from = {texture.object};
    TRY(measure_read(c, b, "texture read", from));
    TRY(measure_copy(c, b, row_for(c, b, b.name("texture copy"), 2), from, datum));
    return measure_surface_write(c, b);
}

double expected_dot(size_t length)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += datum(i) * datum(length + i);
    return double(sum);
}

/* The product of the source's two halves, which it refills with floats. */
apsp_status measure_dot(const calibration *c, const Buffers &b)
{
    constexpr double ROUNDING = 1e-4;
    const Label name = b.name("cuBLAS SDOT");
    const Cublas cublas(c->context->error);
    if (cublas.unavailable) {
        log_skipped(c, name.text, cublas.unavailable);
        return APSP_OK;
    }
    float *const x = reinterpret_cast<float *>(b.from);
    float *const result = reinterpret_cast<float *>(b.to);
    const size_t length = b.words() / 2;
    TRY(fill_with_data(c, x, 2 * length));
    const auto launch = [&] { cublas.dot(int(length), x, x + length, result); };
    Timings timings;
    TRY(time_launches(c, launch, &timings));
    float found = 0;
    TRY(gpu_copy(c->gpu, &found, result, sizeof found, c->context->error));
    TRY(expect_near(c, name.text, 0, found, expected_dot(length), ROUNDING));
    log_timings(c, row_for(c, b, name, 1), timings.seconds, Timings::RUNS);
    return APSP_OK;
}

} // namespace

apsp_status bench_bandwidth(const calibration *c)
{
    const size_t largest = affordable_bytes(c, 1024 * MIB), words = largest / sizeof(uint32_t);
    const DeviceArray<uint32_t> from(c->gpu, words, c->context->error);
    const DeviceArray<uint32_t> to(c->gpu, words, c->context->error);
    TRY(status_of(c->context->error));
    TRY(fill_with_data(c, from.data, words));
    const size_t sizes[] = {MIB, 8 * MIB, largest};
    for (const size_t bytes : sizes) {
        const Buffers buffers = {from.data, to.data, largest, bytes};
        TRY(measure_global(c, buffers));
        TRY(measure_texture(c, buffers));
    }
    return measure_dot(c, {from.data, to.data, largest, largest});
}
