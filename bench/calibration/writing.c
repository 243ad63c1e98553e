/* Writing rows as a solve does: into reserved space, with no wait for the disk.
 */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/random.h"
#include "bench/calibration/cpu.h"
#include "io/writers/staged_file.h"

/* Rows as long as those of a result that takes seconds to write. */
enum { ROW_WORDS = 25000, ROW_BYTES = ROW_WORDS * sizeof(uint64_t), CHECK_EVERY = 41 };
enum { FEWEST_ROWS = 256, MOST_ROWS = 5120 };
static const double SECONDS_PER_FILE = 0.4;

typedef struct {
    char path[PATH_MAX];
    staged_file file;
    failure *error;
    size_t rows;
    uint64_t words[ROW_WORDS + MOST_ROWS]; /* row i starts at word i, so no two are alike */
    uint64_t read_back[ROW_WORDS];
} writing;

static void write_row(void *state, int worker, size_t row)
{
    (void)worker;
    const writing *w = state;
    staged_write(&w->file, w->words + row, ROW_BYTES, row * ROW_BYTES, w->error);
}

static apsp_status write_and_check(writing *w, const work_context *context, double *seconds)
{
    const double started = clock_seconds();
    TRY(staged_reserve(&w->file, w->rows * ROW_BYTES, "", w->error));
    TRY(run_in_parallel(context, NULL, w->rows, write_row, w));
    *seconds = clock_seconds() - started;
    for (size_t row = 0; row < w->rows; row += CHECK_EVERY)
        if (pread(w->file.descriptor, w->read_back, ROW_BYTES, (off_t)(row * ROW_BYTES)) !=
                ROW_BYTES ||
            memcmp(w->read_back, w->words + row, ROW_BYTES) != 0)
            return check_failed(context, "reading a file back");
    return APSP_OK;
}

static apsp_status run_write(void *state, const work_context *context, double *seconds)
{
    writing *w = state;
    TRY(staged_open(&w->file, w->path, w->error));
    unlink(w->file.partial_path); /* so that no way of stopping the program leaves it behind */
    const apsp_status status = write_and_check(w, context, seconds);
    staged_discard(&w->file);
    return status;
}

/* A small file mostly times its own creation, so a first one shows how large a file the time
 * allows.
 */
static apsp_status measure_files(const calibration *c, writing *w, const char *name)
{
    double seconds, alone, together;
    struct statvfs disk;
    w->rows = FEWEST_ROWS;
    TRY(run_write(w, c->context, &seconds));
    double rows = fmin(MOST_ROWS, FEWEST_ROWS * SECONDS_PER_FILE / seconds);
    if (statvfs(c->folder, &disk) == 0)
        rows = fmin(rows, (double)disk.f_bavail * (double)disk.f_frsize / 4 / ROW_BYTES);
    w->rows = (size_t)fmax(FEWEST_ROWS, rows);
    cpu_row row = {name, 1, "GB/s", 1e-9 * (double)w->rows * ROW_BYTES, 0, false};
    TRY(measure_rate(c, row, run_write, w, &alone));
    c->profile->write_bandwidth = 1e9 * alone;
    row.threads = c->context->threads;
    if (row.threads == 1)
        return APSP_OK;
    TRY(measure_rate(c, row, run_write, w, &together));
    c->profile->write_turn_seconds = fmax(1e-9, 1e-9 * ROW_BYTES * (1 / together - 1 / alone));
    return APSP_OK;
}

/* A folder that is full or closed to us costs this row, not the whole calibration. */
static void measure_writing(const calibration *c, writing *w)
{
    failure trouble = {0};
    work_context context = *c->context;
    calibration attempt = *c;
    context.error = w->error = &trouble;
    attempt.context = &context;
    const char *name = "rows into a new file";
    if (access(c->folder, W_OK | X_OK) != 0)
        record_failure(&trouble, APSP_ERR_INPUT, "%s; choose another --folder", strerror(errno));
    else
        measure_files(&attempt, w, name);
    if (trouble.status == APSP_ERR_VERIFICATION)
        record_failure(c->context->error, trouble.status, "%s", trouble.message);
    else if (failed(&trouble))
        log_skipped(c, name, trouble.message);
    w->error = NULL;
}

apsp_status bench_write(const calibration *c)
{
    writing *w = allocate_zeroed(1, sizeof *w, c->context->error);
    if (!w)
        return APSP_ERR_MACHINE;
    snprintf(w->path, sizeof w->path, "%s/apsp-calibrate-%d", c->folder, (int)getpid());
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(w->words); i++)
        w->words[i] = random_next(&seed);
    measure_writing(c, w);
    free(w);
    return status_of(c->context->error);
}
