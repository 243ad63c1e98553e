#include "solver/profile.h"

machine_profile default_profile(instruction_set isa, const gpu_device *gpu)
{
    static const double cpu_bytes_relaxed[ISA_COUNT] = {25e9, 160e9, 120e9};
    const double lanes = 64.0 * gpu->multiprocessors * gpu->clock_hz * (gpu->fast_u16 ? 1 : 0.6);
    machine_profile profile = {
        .cpu_sweep = isa == ISA_PORTABLE ? 15e9 : 70e9,
        .cpu_joins = 20e6,
        .cpu_heap_steps = 250e6,
        .cpu_tally = 1e9,
        .cpu_bandwidth = 10e9,
        .write_bandwidth = 3e9,
        .gpu_start_seconds = 0.35,
        .gpu_launch_seconds = 3e-6,
        .gpu_tiled = {[TYPE_U16] = lanes * (gpu->fast_u16 ? 1.75 : 0.2),
                      [TYPE_I32] = lanes,
                      [TYPE_F32] = lanes * 0.9,
                      [TYPE_F64] = lanes * (gpu->fast_f64 ? 0.28 : 0.02),
                      [TYPE_I64] = lanes * 0.18},
        .gpu_sweep = lanes / 12,
        .gpu_bandwidth = 0.85 * gpu->peak_bandwidth,
        .transfer_bandwidth = 25e9,
    };
    for (number_type type = TYPE_U16; type < TYPE_COUNT; type++)
        profile.cpu_tiled[type] = cpu_bytes_relaxed[isa] / (double)type_size(type);
    if (isa != ISA_AVX512) /* the others have no 64-bit min */
        profile.cpu_tiled[TYPE_I64] /= 2;
    return profile;
}

gpu_device presumed_gpu(void)
{
    return (gpu_device){
        .multiprocessors = 132,
        .clock_hz = 2e9,
        .peak_bandwidth = 3.35e12,
        .fast_u16 = true,
        .fast_f64 = true,
        .free_bytes = UINT64_MAX,
    };
}
