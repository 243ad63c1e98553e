/* Times the dense kernels on generated complete graphs, beside igraph and the GPU's copy rate.
 *
 *     bench_dense CASE...     CASE is DEVICE:KERNEL:TYPE:N[:THREADS][:undirected], igraph:N or copy
 *
 * Times are for the kernels alone: the median of several runs after one to warm up. Each result is
 * checked, and the exit status says whether all were right. */
#include <igraph.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/random.h"
#include "kernels/cpu/closure.h"
#include "kernels/cuda/gpu.h"
#include "solver/planner/table.h"

enum { HEAVIEST = 1000, MOST_RUNS = 21, CHECKED_ROWS = 3 };
static const double SECONDS_PER_CASE = 0.5, SECONDS_BETWEEN_SAMPLES = 0.02;

typedef struct {
    const engine *engine;
    number_type type;
    uint32_t n;
    int threads;
    bool undirected;
} dense_case;

static double arc_weight(uint32_t tail, uint32_t head, bool undirected)
{
    uint64_t pair =
        undirected && tail > head ? (uint64_t)head << 32 | tail : (uint64_t)tail << 32 | head;
    return tail == head ? 0 : 1 + random_below(&pair, HEAVIEST);
}

static void put_cell(void *row, size_t column, number_type type, double value)
{
    switch (type) {
    case TYPE_U16: ((uint16_t *)row)[column] = (uint16_t)value; break;
    case TYPE_I32: ((int32_t *)row)[column] = (int32_t)value; break;
    case TYPE_F32: ((float *)row)[column] = (float)value; break;
    case TYPE_F64: ((double *)row)[column] = value; break;
    default: ((int64_t *)row)[column] = (int64_t)value;
    }
}

static void fill_row(void *state, int worker, size_t index)
{
    (void)worker;
    const square_matrix *matrix = state;
    const uint32_t i = (uint32_t)index;
    row_kernels_for(best_instruction_set(), matrix->type)
        ->fill_infinity(matrix_row(matrix, i), matrix->stride);
    for (uint32_t j = 0; i < matrix->size && j < matrix->size; j++)
        put_cell(matrix_row(matrix, i), j, matrix->type, arc_weight(i, j, matrix->symmetric));
}

static void fill(const square_matrix *matrix)
{
    square_matrix shape = *matrix;
    run_in_parallel(&(work_context){.threads = machine_threads(), .error = &(failure){0}}, NULL,
                    matrix->padded_size, fill_row, &shape);
}

typedef struct {
    const double *row;
    uint32_t source, size;
    bool undirected;
    failure *error;
} row_check;

/* With positive weights, a row holds the shortest distances exactly when its source is at 0 and
 * every other entry is the least, over its arcs in, of the tail's entry plus the arc. */
static void check_entry(void *state, int worker, size_t index)
{
    (void)worker;
    const row_check *check = state;
    const double *row = check->row;
    const uint32_t head = (uint32_t)index;
    double least = head == check->source ? 0 : INFINITY;
    for (uint32_t tail = 0; tail < check->size; tail++)
        if (tail != head && row[tail] < row[head])
            least = fmin(least, row[tail] + arc_weight(tail, head, check->undirected));
    if (least != row[head] || !isfinite(least))
        record_failure(check->error, APSP_ERR_VERIFICATION, "row %u is wrong", check->source);
}

static apsp_status check_row(row_check check)
{
    return run_in_parallel(&(work_context){.threads = machine_threads(), .error = check.error},
                           NULL, check.size, check_entry, &check);
}

static apsp_status check_rows(const square_matrix *matrix, failure *error)
{
    double *row = allocate(matrix->size, sizeof *row, error);
    for (uint32_t i = 0; row && i < CHECKED_ROWS; i++) {
        const uint32_t source = (uint32_t)((uint64_t)i * (matrix->size - 1) / (CHECKED_ROWS - 1));
        row_kernels_for(ISA_PORTABLE, matrix->type)
            ->widen(row, matrix_row(matrix, source), matrix->size, 1);
        check_row((row_check){row, source, matrix->size, matrix->symmetric, error});
    }
    free(row);
    return status_of(error);
}

typedef struct {
    double seconds[MOST_RUNS + 1]; /* the first warms up */
    int count;
    double spent;
    double ceiling; /* relaxations a second, over the same time; 0 if not measured */
} timings;

static bool wants_more(const timings *t)
{
    return t->count < 4 || (t->count <= MOST_RUNS && t->spent < SECONDS_PER_CASE);
}

static void add_timing(timings *t, double seconds)
{
    t->seconds[t->count++] = seconds;
    t->spent += seconds;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_timings(const char *name, timings *t, double work, const char *unit)
{
    double *runs = t->seconds + (t->count > 1);
    const int count = t->count - (t->count > 1);
    qsort(runs, (size_t)count, sizeof *runs, ascending);
    const double median = runs[count / 2];
    printf("%-38s %11.3f ms  %10.2f %s  (%d runs, spread %.1f%%)", name, 1e3 * median,
           work / median / 1e9, unit, count, 100 * (runs[count - 1] - runs[0]) / median);
    if (t->ceiling > 0)
        printf("  %.0f%% of the ceiling of %.1f", 100 * work * t->count / t->spent / t->ceiling,
               t->ceiling / 1e9);
    printf("\n");
    fflush(stdout);
}

static apsp_status time_on_gpu(const dense_case *c, const square_matrix *host,
                               const work_context *context, timings *t)
{
    failure *error = context->error;
    const size_t bytes = host->padded_size * host->stride * type_size(host->type);
    gpu_device gpu;
    TRY(gpu_open(0, &gpu, error));
    square_matrix matrix = *host;
    void *input = gpu_allocate(&gpu, bytes, error);
    matrix.cells = gpu_allocate(&gpu, bytes, error);
    fill(host);
    if (!failed(error))
        gpu_copy(&gpu, input, host->cells, bytes, error);
    while (!failed(error) && wants_more(t)) {
        double seconds = 0;
        gpu_copy(&gpu, matrix.cells, input, bytes, error);
        gpu_close(&gpu, &matrix, c->engine->closure, context, &seconds);
        add_timing(t, seconds);
    }
    if (!failed(error))
        gpu_copy(&gpu, host->cells, matrix.cells, bytes, error);
    gpu_free(input);
    gpu_free(matrix.cells);
    return status_of(error);
}

/* The register-only ceiling, sampled between a kernel's rounds: a shared core changes speed too
 * often for a figure taken before or after to be comparable. */
typedef struct {
    const ceiling_kernel *kernel;
    work_context context;
    double seconds, relaxations, last_ended;
} ceiling_samples;

enum { CEILING_ROUNDS = 8192 };

static void relax_registers(void *state, int worker, size_t index)
{
    (void)worker, (void)index;
    alignas(CACHE_LINE) char cells[MOST_CEILING_BYTES] = {0};
    ((const ceiling_samples *)state)->kernel->relax(cells, 1, HEAVIEST, CEILING_ROUNDS);
}

static bool sample_ceiling(void *state, const char *stage, double fraction)
{
    (void)fraction;
    ceiling_samples *samples = state;
    const size_t calls = 32 * (size_t)samples->context.threads;
    const double started = clock_seconds();
    /* Without a stage the call comes from within a round, while other threads work. */
    if (!stage || started < samples->last_ended + SECONDS_BETWEEN_SAMPLES)
        return true;
    run_in_parallel(&samples->context, NULL, calls, relax_registers, samples);
    samples->last_ended = clock_seconds();
    samples->seconds += samples->last_ended - started;
    samples->relaxations += (double)(calls * samples->kernel->cell_count * CEILING_ROUNDS);
    return true;
}

static apsp_status time_on_cpu(const dense_case *c, const square_matrix *matrix,
                               const work_context *context, timings *t)
{
    ceiling_samples samples = {ceiling_kernel_for(best_instruction_set(), c->type), *context, 0, 0,
                               0};
    const work_context sampled = {context->threads, sample_ceiling, &samples, context->error};
    while (wants_more(t)) {
        fill(matrix);
        const double started = clock_seconds() - samples.seconds;
        TRY(cpu_close(matrix, c->engine->closure, best_instruction_set(), &sampled));
        add_timing(t, clock_seconds() - samples.seconds - started);
    }
    t->ceiling = samples.relaxations / samples.seconds;
    return APSP_OK;
}

static apsp_status run_dense_case(const char *name, const dense_case *c, failure *error)
{
    const work_context context = {.threads = c->threads, .error = error};
    const bool on_gpu = c->engine->on_gpu;
    square_matrix matrix =
        on_gpu ? gpu_matrix_shape(c->type, c->n) : cpu_matrix_shape(c->type, c->n);
    matrix.symmetric = c->undirected;
    matrix.cells = allocate_aligned(matrix.padded_size, matrix.stride * type_size(c->type), error);
    timings t = {0};
    if (matrix.cells && (on_gpu ? time_on_gpu : time_on_cpu)(c, &matrix, &context, &t) == APSP_OK &&
        check_rows(&matrix, error) == APSP_OK)
        print_timings(name, &t, pow(c->n, 3), "G relaxations/s");
    free(matrix.cells);
    return status_of(error);
}

/* igraph aborts by itself on failure. One run is enough: it takes seconds. */
static apsp_status run_igraph(const char *name, uint32_t n, failure *error)
{
    igraph_t complete;
    igraph_vector_t weights, row;
    igraph_matrix_t distances;
    igraph_full(&complete, n, IGRAPH_DIRECTED, IGRAPH_NO_LOOPS);
    igraph_vector_init(&weights, igraph_ecount(&complete));
    igraph_vector_init(&row, n);
    igraph_matrix_init(&distances, n, n);
    for (igraph_integer_t e = 0; e < igraph_ecount(&complete); e++)
        igraph_vector_set(&weights, e,
                          arc_weight((uint32_t)IGRAPH_FROM(&complete, e),
                                     (uint32_t)IGRAPH_TO(&complete, e), false));
    timings t = {0};
    const double started = clock_seconds();
#if IGRAPH_VERSION_MAJOR == 0 && IGRAPH_VERSION_PATCH < 4
    igraph_distances_floyd_warshall(&complete, &distances, &weights, IGRAPH_OUT);
#else
    igraph_distances_floyd_warshall(&complete, &distances, igraph_vss_all(), igraph_vss_all(),
                                    &weights, IGRAPH_OUT, IGRAPH_FLOYD_WARSHALL_ORIGINAL);
#endif
    add_timing(&t, clock_seconds() - started);
    igraph_matrix_get_row(&distances, &row, n - 1);
    if (check_row((row_check){VECTOR(row), n - 1, n, false, error}) == APSP_OK)
        print_timings(name, &t, pow(n, 3), "G relaxations/s");
    igraph_matrix_destroy(&distances);
    igraph_vector_destroy(&row);
    igraph_vector_destroy(&weights);
    igraph_destroy(&complete);
    return status_of(error);
}

static apsp_status run_copy(const char *name, failure *error)
{
    const size_t bytes = (size_t)2 << 30;
    gpu_device gpu;
    TRY(gpu_open(0, &gpu, error));
    char *buffer = gpu_allocate(&gpu, 2 * bytes, error);
    timings t = {0};
    while (!failed(error) && wants_more(&t)) {
        const double started = clock_seconds();
        gpu_copy(&gpu, buffer + bytes, buffer, bytes, error);
        add_timing(&t, clock_seconds() - started);
    }
    if (!failed(error))
        print_timings(name, &t, 2.0 * (double)bytes, "GB/s, read and written");
    gpu_free(buffer);
    return status_of(error);
}

static apsp_status run_case(const char *name, failure *error)
{
    char device[8] = "", kernel[16] = "", type[8] = "";
    dense_case c = {.threads = machine_threads(),
                    .undirected = strstr(name, ":undirected") != NULL};
    if (strcmp(name, "copy") == 0)
        return run_copy(name, error);
    if (sscanf(name, "igraph:%u", &c.n) == 1 && c.n > 0)
        return run_igraph(name, c.n, error);
    sscanf(name, "%7[^:]:%15[^:]:%7[^:]:%u:%d", device, kernel, type, &c.n, &c.threads);
    EACH_ENGINE (m)
        if (strcmp(m->name, kernel) == 0 && strcmp(device_name(m), device) == 0 &&
            m->method == &CLOSURE_METHOD)
            c.engine = m;
    for (number_type each = TYPE_U16; each < TYPE_COUNT; each++)
        if (strcmp(type_name(each), type) == 0)
            c.type = each;
    if (!c.engine || c.type == TYPE_AUTO || c.n == 0 || c.threads < 1)
        return FAIL(error, APSP_ERR_INPUT,
                    "expected DEVICE:KERNEL:TYPE:N[:THREADS][:undirected], igraph:N or copy");
    return run_dense_case(name, &c, error);
}

int main(int argc, char **argv)
{
    int status = argc > 1 ? APSP_OK : APSP_ERR_INPUT;
    if (status != APSP_OK)
        fprintf(
            stderr,
            "usage: bench_dense cpu:tiled:i32:2048:1 igraph:2048 cuda:tiled:f32:16384 copy ...\n");
    for (int i = 1; i < argc; i++) {
        failure error = {0};
        if (run_case(argv[i], &error) != APSP_OK) {
            printf("%-38s FAILED: %s\n", argv[i], error.message);
            status = (int)error.status;
        }
    }
    return status;
}
