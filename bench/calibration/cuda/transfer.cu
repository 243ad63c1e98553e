/* What it costs to reach the GPU: starting CUDA, and copies to and from host memory. */
#include <cstring>

#include "bench/calibration/cuda/harness.cuh"

namespace
{

constexpr size_t BYTES = 64 * MIB, WORDS = BYTES / sizeof(uint32_t);

measured_row transfer_row(const Label &name)
{
    return {name.text, "GB/s", BYTES / 1e9, 0, 0, nullptr};
}

apsp_status measure_download(const calibration *c, const Label &name, uint32_t *host,
                             uint32_t *device, double *median)
{
    memset(host, 0, BYTES);
    TRY(fill_with_data(c, device, WORDS));
    const auto launch = [&] {
        check(cudaMemcpyAsync(host, device, BYTES, cudaMemcpyDeviceToHost), "copying",
              c->context->error);
    };
    Timings timings;
    TRY(time_launches(c, launch, &timings));
    for (size_t i = 0; i < WORDS; i++)
        TRY(expect_near(c, name.text, i, host[i], datum(i)));
    *median = log_timings(c, transfer_row(name), timings.seconds, Timings::RUNS);
    return APSP_OK;
}

/* The upload sends back what the download brought. `host` is NULL if its allocation failed. */
apsp_status measure_both_ways(const calibration *c, const char *memory, uint32_t *host,
                              double *download_rate)
{
    const DeviceArray<uint32_t> device(c->gpu, WORDS, c->context->error);
    TRY(status_of(c->context->error));
    TRY(measure_download(c, label("GPU to host, %s", memory), host, device.data, download_rate));
    const auto upload = [&] {
        check(cudaMemcpyAsync(device.data, host, BYTES, cudaMemcpyHostToDevice), "copying",
              c->context->error);
    };
    return measure(c, transfer_row(label("host to GPU, %s", memory)), upload, device.data, WORDS,
                   datum);
}

} // namespace

apsp_status bench_gpu_transfer(const calibration *c)
{
    /* CUDA starts once in a process, so there is one timing. */
    log_timings(c, {"CUDA start", "ms", 0, 1e3, 0, nullptr}, &c->gpu_start_seconds, 1);
    c->profile->gpu_start_seconds = c->gpu_start_seconds;

    /* A solve's results leave the GPU through pinned buffers, so the profile takes their rate. */
    double rate = 0;
    void *pinned = gpu_allocate_pinned(c->gpu, BYTES, c->context->error);
    apsp_status status = measure_both_ways(c, "pinned", static_cast<uint32_t *>(pinned), &rate);
    gpu_free_pinned(pinned);
    TRY(status);
    c->profile->transfer_bandwidth = 1e9 * rate;

    void *pageable = allocate(WORDS, sizeof(uint32_t), c->context->error);
    status = measure_both_ways(c, "pageable", static_cast<uint32_t *>(pageable), &rate);
    free(pageable);
    return status;
}
