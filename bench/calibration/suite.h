/* The one table of benches, and the running of them into a profile. */
#ifndef APSP_BENCH_CALIBRATION_SUITE_H
#define APSP_BENCH_CALIBRATION_SUITE_H

#include "bench/calibration/bench.h"
#include "bench/calibration/log.h"
#include "solver/machine/options.h"
#include "solver/machine/profile_file.h"

typedef struct {
    const char *name, *summary;
    bool on_gpu;
    bench_function *run; /* NULL for the GPU's in a build without CUDA */
} bench;

extern const bench BENCHES[];
extern const size_t BENCH_COUNT;

/* NULL if there is none of that name. */
const bench *find_bench(const char *name);

/* The caller sets the first four; the rest starts zeroed. */
typedef struct {
    solve_options options; /* for the device and the instruction set */
    work_context context;
    const char *folder;
    saved_profile *saved; /* takes each speed that is measured, and keeps the others */

    measurement_log log;
    bool profile_changed;
    gpu_device gpu; /* nameless until it has started */
    failure gpu_absence;
    double gpu_start_seconds;
} suite;

/* Fails unless the GPU starts. */
apsp_status suite_require_gpu(suite *s);

/* A bench whose device is missing is logged as skipped, which is no failure. */
apsp_status suite_run(suite *s, const bench *b);

void suite_free(suite *s);

#endif
