/* Copying between two buffers that are larger than a core's share of the cache. */
#include <string.h>

#include "base/clock.h"
#include "base/machine.h"
#include "base/memory.h"
#include "bench/calibration/cpu.h"

enum { CHUNK_BYTES = 1 << 20, MOST_CHUNKS = 192 };

typedef struct {
    char *from, *to;
    size_t chunks;
    unsigned char stamp; /* new for each run, so that an earlier copy does not pass the check */
    const work_context *context;
} copying;

static void stamp_chunk(void *state, int worker, size_t chunk)
{
    (void)worker;
    const copying *copy = state;
    memset(copy->from + chunk * CHUNK_BYTES, copy->stamp, CHUNK_BYTES);
}

static void copy_chunk(void *state, int worker, size_t chunk)
{
    (void)worker;
    const copying *copy = state;
    memcpy(copy->to + chunk * CHUNK_BYTES, copy->from + chunk * CHUNK_BYTES, CHUNK_BYTES);
}

static void check_chunk(void *state, int worker, size_t chunk)
{
    (void)worker;
    const copying *copy = state;
    if (memcmp(copy->to + chunk * CHUNK_BYTES, copy->from + chunk * CHUNK_BYTES, CHUNK_BYTES) != 0)
        check_failed(copy->context, "copying memory");
}

static apsp_status run_copy(void *state, const work_context *context, double *seconds)
{
    copying *copy = state;
    copy->stamp++;
    TRY(run_in_parallel(copy->context, NULL, copy->chunks, stamp_chunk, copy));
    const double started = clock_seconds();
    TRY(run_in_parallel(context, NULL, copy->chunks, copy_chunk, copy));
    *seconds = clock_seconds() - started;
    return run_in_parallel(copy->context, NULL, copy->chunks, check_chunk, copy);
}

static apsp_status measure_copies(const calibration *c, copying *copy)
{
    cpu_row row = {"copy", 1, "GB/s", 1e-9 * (double)copy->chunks * CHUNK_BYTES, 0, false};
    double rate;
    TRY(measure_rate(c, row, run_copy, copy, &rate));
    c->profile->cpu_bandwidth = 1e9 * rate;
    row.threads = c->context->threads;
    return row.threads > 1 ? measure_rate(c, row, run_copy, copy, &rate) : APSP_OK;
}

apsp_status bench_cpu_bandwidth(const calibration *c)
{
    failure *error = c->context->error;
    const size_t affordable = divide_up(machine_memory() / 4, CHUNK_BYTES);
    copying copy = {.chunks = MIN(affordable, MOST_CHUNKS), .context = c->context};
    copy.from = allocate_aligned(copy.chunks, CHUNK_BYTES, error);
    copy.to = allocate_aligned(copy.chunks, CHUNK_BYTES, error);
    if (copy.from && copy.to)
        measure_copies(c, &copy);
    free(copy.from);
    free(copy.to);
    return status_of(error);
}
