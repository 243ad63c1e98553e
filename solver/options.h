#ifndef APSP_SOLVER_OPTIONS_H
#define APSP_SOLVER_OPTIONS_H

#include "base/ranks.h"
#include "solver/profile_file.h"

typedef enum { DEVICE_AUTO, DEVICE_CPU, DEVICE_CUDA } device_choice;

#define VERIFY_ALL UINT32_MAX

typedef struct {
    bool wanted; /* statistics in place of the matrix */
    bool harmonic, histogram;
} statistics_request;

typedef struct {
    statistics_request statistics;
    const char *kernel; /* NULL for auto */
    device_choice device;
    int gpu_index;
    number_type dtype, work_type;
    uint32_t verify_rows;
    int threads;
    uint64_t memory;
    uint64_t device_memory; /* 0 for all that is free */
    const ranks *ranks;

    /* For a solve into a file. */
    bool has_output_file; /* in which a matrix too large for memory can be closed */
    bool resume;
    double checkpoint_seconds; /* infinity if nothing is to be kept for resuming */
    bool checkpoints_demanded; /* by the user, so that failing to write one fails the solve */

    instruction_set isa;
    const machine_profile *profile; /* NULL for the defaults, which also stand in for its zeros */
    const char *profile_gpu; /* the one GPU, by name, that its speeds hold for; NULL for any */
} solve_options;

/* Automatic choices, with the threads and the memory left at 0. */
solve_options automatic_solve_options(void);

/* The same, with all that this process may use of the machine. */
solve_options default_solve_options(void);

/* `saved` must outlive the options. */
void use_saved_profile(solve_options *options, const saved_profile *saved);

/* Whether the profile was measured on another GPU. That is unknown, so false, until it has started.
 */
bool profile_is_of_another_gpu(const solve_options *options, const gpu_device *gpu);

/* The profile's speeds where it has them and they hold, and the defaults elsewhere. */
machine_profile speeds_for(const solve_options *options, const gpu_device *gpu);

#endif
