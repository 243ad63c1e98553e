/* Data, timing and checking for the GPU benches. The data are a function of their index, so the
 * CPU can work out any part of a result without holding the input. */
#pragma once

#include <cstdarg>
#include <cstdio>

#include "bench/calibration/bench.h"
#include "kernels/cuda/runtime.cuh"

extern "C" {
#include "base/memory.h"
#include "base/random.h"
}

constexpr int BLOCK_THREADS = 256, WARP = 32;
constexpr size_t MIB = 1 << 20;

struct Label {
    char text[96];
};

__attribute__((format(printf, 1, 2))) inline Label label(const char *format, ...)
{
    Label result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

inline measured_row bandwidth_row(const calibration *c, const char *name, double bytes)
{
    return {name, "GB/s", bytes / 1e9, 0, c->gpu->peak_bandwidth / 1e9, "stated peak"};
}

/* Halves `wanted`, a power of two, until three such buffers leave room to spare. */
inline size_t affordable_bytes(const calibration *c, size_t wanted)
{
    while (wanted > 16 * MIB && wanted > c->gpu->free_bytes / 4)
        wanted /= 2;
    return wanted;
}

/* From 1 to 16, so that sums of thousands of products are exact even as floats. */
__host__ __device__ inline uint32_t datum(size_t index)
{
    const uint32_t bits = uint32_t(index) * 0x9e3779b1U;
    return 1 + ((bits ^ bits >> 15) * 0x85ebca6bU >> 28);
}

__device__ inline uint32_t thread_index()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

/* The total is in the first lane. */
__device__ inline uint32_t warp_sum(uint32_t value)
{
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(~0U, value, distance);
    return value;
}

template <typename Value>
static __global__ void write_data(Value *values, size_t count)
{
    if (thread_index() < count)
        values[thread_index()] = Value(datum(thread_index()));
}

template <typename Value>
apsp_status fill_with_data(const calibration *c, Value *values, size_t count)
{
    write_data<<<divide_up(count, BLOCK_THREADS), BLOCK_THREADS>>>(values, count);
    return check(cudaGetLastError(), "making a bench's data", c->context->error);
}

struct Timings {
    static constexpr int RUNS = 7;
    double seconds[RUNS];
};

/* `launch` queues work, and records in the context any failure but that of a kernel's launch. */
template <typename Launch>
apsp_status time_batch(const calibration *c, Launch launch, int launches, double *seconds_each)
{
    LaunchSeries series(c->context);
    for (int i = 0; i < launches; i++)
        launch();
    TRY(check(cudaGetLastError(), "launching a kernel", c->context->error));
    double seconds = 0;
    TRY(series.finish(&seconds));
    *seconds_each = seconds / launches;
    return APSP_OK;
}

/* Short launches are timed in batches, which hides the cost of the events. */
template <typename Launch>
apsp_status time_launches(const calibration *c, Launch launch, Timings *timings)
{
    constexpr double BATCH_SECONDS = 3e-3, SHORTEST_LAUNCH = 2e-5;
    double once = 0;
    for (int warm_up = 0; warm_up < 2; warm_up++) /* the first also loads the code */
        TRY(time_batch(c, launch, 1, &once));
    const int launches = 1 + int(BATCH_SECONDS / fmax(once, SHORTEST_LAUNCH));
    for (double &seconds : timings->seconds)
        TRY(time_batch(c, launch, launches, &seconds));
    return APSP_OK;
}

inline apsp_status expect_near(const calibration *c, const char *name, size_t index, double found,
                               double expected, double tolerance = 0)
{
    if (fabs(found - expected) <= tolerance * expected)
        return APSP_OK;
    return FAIL(c->context->error, APSP_ERR_VERIFICATION,
                "%s: the GPU gave %.17g for item %zu, and the CPU %.17g", name, found, index,
                expected);
}

/* Compares the first, the last and a random sample of device values with `expected(index)`. */
template <typename Value, typename Expected>
apsp_status expect_samples(const calibration *c, const char *name, const Value *values,
                           size_t count, Expected expected)
{
    constexpr size_t SAMPLES = 256;
    uint64_t seed = count;
    for (size_t sample = 0; sample < MIN(count, SAMPLES); sample++) {
        const size_t index = sample == 0 ? count - 1 : sample == 1 ? 0 : random_next(&seed) % count;
        Value found;
        TRY(gpu_copy(c->gpu, &found, values + index, sizeof found, c->context->error));
        TRY(expect_near(c, name, index, double(found), double(expected(index))));
    }
    return APSP_OK;
}

/* Times `launch`, checks the `count` results that it writes, and logs the row. The results are
 * spoilt first, or an earlier row's could pass for them. */
template <typename Launch, typename Value, typename Expected>
apsp_status measure(const calibration *c, measured_row row, Launch launch, Value *results,
                    size_t count, Expected expected, double *median = nullptr)
{
    TRY(check(cudaMemsetAsync(results, 0xff, count * sizeof(Value)), "clearing a bench's results",
              c->context->error));
    Timings timings;
    TRY(time_launches(c, launch, &timings));
    TRY(expect_samples(c, row.label, results, count, expected));
    const double figure = log_timings(c, row, timings.seconds, Timings::RUNS);
    if (median)
        *median = figure;
    return APSP_OK;
}
