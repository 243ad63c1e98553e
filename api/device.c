/* The public view of the GPUs. */
#include "questions/call.h"

apsp_status apsp_device(size_t index, apsp_gpu *gpu, size_t *count, apsp_error *error)
{
    call c;
    gpu_device device = {0};
    call_begin(&c, NULL);
    if (REQUIRE(gpu, &c.error) == APSP_OK && REQUIRE(count, &c.error) == APSP_OK) {
        gpu_open(index < INT_MAX ? (int)index : INT_MAX, &device, &c.error);
        memcpy(gpu->name, device.name, sizeof gpu->name);
        gpu->free_bytes = device.free_bytes;
        *count = (size_t)device.siblings;
    }
    return call_end(&c, error);
}
