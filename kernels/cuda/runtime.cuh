/* Error checks, memory and timing for the host side of the kernels. Everything runs on the calling
 * thread's own stream. */
#pragma once

#include "kernels/cuda/gpu.h"

/* `action` completes the sentence "CUDA failed while ...". */
apsp_status check(cudaError_t result, const char *action, failure *error);

apsp_status select_device(const gpu_device *gpu, failure *error);

/* `data` is NULL if the allocation failed. */
template <typename Item>
struct DeviceArray {
    Item *const data;

    DeviceArray(const gpu_device *gpu, size_t count, failure *error)
        : data(static_cast<Item *>(gpu_allocate(gpu, count * sizeof(Item), error)))
    {
    }
    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray()
    {
        gpu_free(data);
    }
};

/* A second stream, whose blocks start before any others that are waiting. */
class UrgentStream
{
  public:
    explicit UrgentStream(failure *error);
    UrgentStream(const UrgentStream &) = delete;
    ~UrgentStream();

    /* Makes what `later` is given from now on wait for what `earlier` has been given so far. */
    apsp_status order(cudaStream_t earlier, cudaStream_t later) const;

    cudaStream_t stream = nullptr;

  private:
    cudaEvent_t event = nullptr;
    failure *error;
};

/* Times a series of launches, and keeps the host near enough to the device to report progress. */
class LaunchSeries
{
  public:
    explicit LaunchSeries(const work_context *context);
    LaunchSeries(const LaunchSeries &) = delete;
    ~LaunchSeries();

    /* Call after each launch, with the relaxations that it does. */
    apsp_status launched(double relaxations, const char *stage, double fraction);

    /* Marks the end of the series; `running` then says whether the device is still short of it. */
    void end();
    bool running() const;

    /* Waits for the end, and adds the time taken to *seconds. */
    apsp_status finish(double *seconds);

  private:
    const work_context *context;
    cudaEvent_t start = nullptr, mark = nullptr, stop = nullptr;
    double relaxations_since_mark = 0;
    bool ended = false;
};
