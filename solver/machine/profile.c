#include "solver/machine/profile.h"

#include "base/memory.h"

const profile_field PROFILE_FIELDS[] = {
    {"cpu_tiled_u16", offsetof(machine_profile, cpu_tiled[TYPE_U16]), false},
    {"cpu_tiled_i32", offsetof(machine_profile, cpu_tiled[TYPE_I32]), false},
    {"cpu_tiled_f32", offsetof(machine_profile, cpu_tiled[TYPE_F32]), false},
    {"cpu_tiled_f64", offsetof(machine_profile, cpu_tiled[TYPE_F64]), false},
    {"cpu_tiled_i64", offsetof(machine_profile, cpu_tiled[TYPE_I64]), false},
    {"cpu_scaling", offsetof(machine_profile, cpu_scaling), false},
    {"cpu_sweep", offsetof(machine_profile, cpu_sweep), false},
    {"cpu_sweep_u16", offsetof(machine_profile, cpu_sweep_u16), false},
    {"cpu_joins", offsetof(machine_profile, cpu_joins), false},
    {"cpu_heap_steps", offsetof(machine_profile, cpu_heap_steps), false},
    {"cpu_bfs", offsetof(machine_profile, cpu_bfs), false},
    {"cpu_bellman_ford", offsetof(machine_profile, cpu_bellman_ford), false},
    {"cpu_sums", offsetof(machine_profile, cpu_sums), false},
    {"cpu_tally", offsetof(machine_profile, cpu_tally), false},
    {"cpu_lane_terms", offsetof(machine_profile, cpu_lane_terms), false},
    {"cpu_bandwidth", offsetof(machine_profile, cpu_bandwidth), false},
    {"write_bandwidth", offsetof(machine_profile, write_bandwidth), false},
    {"write_turn_seconds", offsetof(machine_profile, write_turn_seconds), false},
    {"gpu_start_seconds", offsetof(machine_profile, gpu_start_seconds), true},
    {"gpu_launch_seconds", offsetof(machine_profile, gpu_launch_seconds), true},
    {"gpu_tiled_u16", offsetof(machine_profile, gpu_tiled[TYPE_U16]), true},
    {"gpu_tiled_i32", offsetof(machine_profile, gpu_tiled[TYPE_I32]), true},
    {"gpu_tiled_f32", offsetof(machine_profile, gpu_tiled[TYPE_F32]), true},
    {"gpu_tiled_f64", offsetof(machine_profile, gpu_tiled[TYPE_F64]), true},
    {"gpu_tiled_i64", offsetof(machine_profile, gpu_tiled[TYPE_I64]), true},
    {"gpu_sweep", offsetof(machine_profile, gpu_sweep), true},
    {"gpu_walk", offsetof(machine_profile, gpu_walk), true},
    {"gpu_bfs", offsetof(machine_profile, gpu_bfs), true},
    {"gpu_bellman_ford", offsetof(machine_profile, gpu_bellman_ford), true},
    {"gpu_bandwidth", offsetof(machine_profile, gpu_bandwidth), true},
    {"transfer_bandwidth", offsetof(machine_profile, transfer_bandwidth), true},
};

const size_t PROFILE_FIELD_COUNT = COUNT_OF(PROFILE_FIELDS);

_Static_assert(sizeof(machine_profile) == (COUNT_OF(PROFILE_FIELDS) + 2) * sizeof(double),
               "every speed has a field, but for the two of TYPE_AUTO");

double profile_value(const machine_profile *profile, const profile_field *field)
{
    return *(const double *)((const char *)profile + field->offset);
}

void set_profile_value(machine_profile *profile, const profile_field *field, double value)
{
    *(double *)((char *)profile + field->offset) = value;
}

void overlay_profile(machine_profile *profile, const machine_profile *measured, bool with_gpu)
{
    for (const profile_field *f = PROFILE_FIELDS; f < PROFILE_FIELDS + PROFILE_FIELD_COUNT; f++)
        if (profile_value(measured, f) > 0 && (with_gpu || !f->of_gpu))
            set_profile_value(profile, f, profile_value(measured, f));
}

machine_profile default_profile(instruction_set isa, const gpu_device *gpu)
{
    static const double cpu_bytes_relaxed[ISA_COUNT] = {25e9, 160e9, 120e9};
    const double lanes = 64.0 * gpu->multiprocessors * gpu->clock_hz * (gpu->fast_u16 ? 1 : 0.6);
    machine_profile profile = {
        .cpu_scaling = 1,
        .cpu_sweep = isa == ISA_PORTABLE ? 15e9 : 70e9,
        .cpu_sweep_u16 = isa == ISA_PORTABLE ? 15e9 : 60e9,
        .cpu_joins = 20e6,
        .cpu_heap_steps = 250e6,
        .cpu_bfs = isa == ISA_AVX512 ? 650e6 : 450e6,
        .cpu_bellman_ford = isa == ISA_PORTABLE ? 100e6 : 200e6,
        .cpu_sums = 9e8,
        .cpu_tally = 1.5e8,
        .cpu_lane_terms = 2.5e9,
        .cpu_bandwidth = 10e9,
        .write_bandwidth = 3.5e9,
        .write_turn_seconds = 15e-6,
        .gpu_start_seconds = 0.35,
        .gpu_launch_seconds = 3e-6,
        .gpu_tiled = {[TYPE_U16] = lanes * (gpu->fast_u16 ? 1.75 : 0.2),
                      [TYPE_I32] = lanes,
                      [TYPE_F32] = lanes * 0.9,
                      [TYPE_F64] = lanes * (gpu->fast_f64 ? 0.28 : 0.02),
                      [TYPE_I64] = lanes * 0.18},
        .gpu_sweep = lanes / 3,
        .gpu_walk = 3.5e6,
        .gpu_bfs = gpu->peak_bandwidth / 330,
        .gpu_bellman_ford = gpu->peak_bandwidth / 310,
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
