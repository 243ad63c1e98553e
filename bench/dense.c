/* Times one dense kernel on a generated complete graph, for dense.py.
 *
 *     bench_dense KERNEL TYPE N THREADS [undirected]
 *
 * KERNEL is cpu, which is tiled; one of the GPU's tiled, collapsed and naive; or igraph. It checks
 * the result, and prints as JSON the median time of the kernel alone, after a run to warm up. */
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
#include "solver/problem/types.h"

enum { HEAVIEST = 1000, MOST_RUNS = 21, CHECKED_ROWS = 3 };
static const double SECONDS_PER_CASE = 0.5, SECONDS_BETWEEN_SAMPLES = 0.02;

static uint32_t arc_weight(uint32_t tail, uint32_t head, bool undirected)
{
    uint64_t pair =
        undirected && tail > head ? (uint64_t)head << 32 | tail : (uint64_t)tail << 32 | head;
    return tail == head ? 0 : 1 + random_below(&pair, HEAVIEST);
}

static void fill_row(void *state, int worker, size_t index)
{
    (void)worker;
    const square_matrix *matrix = state;
    const uint32_t i = (uint32_t)index;
    row_kernels_for(best_instruction_set(), matrix->type)
        ->fill_infinity(matrix_row(matrix, i), matrix->stride);
    for (uint32_t j = 0; i < matrix->size && j < matrix->size; j++)
        put_bounded(matrix_row(matrix, i), j, matrix->type,
                    (weight){.units = arc_weight(i, j, matrix->symmetric)},
                    (weight){.units = HEAVIEST}, true);
}

static void fill(const square_matrix *matrix)
{
    square_matrix shape = *matrix;
    run_in_parallel(&(work_context){.threads = machine_threads(), .error = &(failure){0}}, NULL,
                    matrix->padded_size, fill_row, &shape);
}

/* With positive weights, a row holds the shortest distances exactly when its source is at 0 and
 * every other entry is the least, over its arcs in, of the tail's entry plus the arc. */
static apsp_status check_row(const double *row, uint32_t source, uint32_t size, bool undirected,
                             failure *error)
{
    for (uint32_t head = 0; head < size; head++) {
        double least = head == source ? 0 : INFINITY;
        for (uint32_t tail = 0; tail < size; tail++)
            if (row[tail] < row[head])
                least = fmin(least, row[tail] + arc_weight(tail, head, undirected));
        if (least != row[head] || !isfinite(least))
            return FAIL(error, APSP_ERR_VERIFICATION, "row %u is wrong", source);
    }
    return APSP_OK;
}

static apsp_status check_rows(const square_matrix *matrix, failure *error)
{
    double *row = allocate(matrix->size, sizeof *row, error);
    for (uint32_t i = 0; row && i < CHECKED_ROWS; i++) {
        const uint32_t source = (uint32_t)((uint64_t)i * (matrix->size - 1) / (CHECKED_ROWS - 1));
        row_kernels_for(ISA_PORTABLE, matrix->type)
            ->widen(row, matrix_row(matrix, source), matrix->size, 1);
        check_row(row, source, matrix->size, matrix->symmetric, error);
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

static void print_timings(timings *t, uint32_t n)
{
    const double share = t->ceiling > 0 ? pow(n, 3) * t->count / t->spent / t->ceiling : 0;
    double *runs = t->seconds + (t->count > 1);
    const int count = t->count - (t->count > 1);
    qsort(runs, (size_t)count, sizeof *runs, ascending);
    printf("{\"seconds\": %.9f, \"runs\": %d, \"share_of_ceiling\": %.4f}\n", runs[count / 2],
           count, share);
}

static apsp_status time_on_gpu(const square_matrix *host, closure_kind kind,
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
        gpu_close(&gpu, &matrix, kind, context, &seconds);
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

static apsp_status time_on_cpu(const square_matrix *matrix, const work_context *context, timings *t)
{
    ceiling_samples samples = {.kernel = ceiling_kernel_for(best_instruction_set(), matrix->type),
                               .context = *context};
    const work_context sampled = {context->threads, sample_ceiling, &samples, context->error};
    while (wants_more(t)) {
        fill(matrix);
        const double started = clock_seconds() - samples.seconds;
        TRY(cpu_close(matrix, CLOSE_TILED, best_instruction_set(), &sampled));
        add_timing(t, clock_seconds() - samples.seconds - started);
    }
    t->ceiling = samples.relaxations / samples.seconds;
    return APSP_OK;
}

static apsp_status time_apsp(const char *kernel, square_matrix matrix, const work_context *context,
                             timings *t)
{
    const closure_kind kind = strcmp(kernel, "naive") == 0       ? CLOSE_NAIVE
                              : strcmp(kernel, "collapsed") == 0 ? CLOSE_COLLAPSED
                                                                 : CLOSE_TILED;
    failure *error = context->error;
    matrix.cells =
        allocate_aligned(matrix.padded_size, matrix.stride * type_size(matrix.type), error);
    if (!matrix.cells)
        return APSP_ERR_MACHINE;
    if (strcmp(kernel, "cpu") == 0)
        time_on_cpu(&matrix, context, t);
    else
        time_on_gpu(&matrix, kind, context, t);
    if (!failed(error))
        check_rows(&matrix, error);
    free(matrix.cells);
    return status_of(error);
}

/* igraph aborts by itself on failure. One run is enough: it takes seconds. */
static apsp_status time_igraph(uint32_t n, timings *t, failure *error)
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
    const double started = clock_seconds();
#if IGRAPH_VERSION_MAJOR == 0 && IGRAPH_VERSION_PATCH < 4
    igraph_distances_floyd_warshall(&complete, &distances, &weights, IGRAPH_OUT);
#else
    igraph_distances_floyd_warshall(&complete, &distances, igraph_vss_all(), igraph_vss_all(),
                                    &weights, IGRAPH_OUT, IGRAPH_FLOYD_WARSHALL_ORIGINAL);
#endif
    add_timing(t, clock_seconds() - started);
    igraph_matrix_get_row(&distances, &row, n - 1);
    check_row(VECTOR(row), n - 1, n, false, error);
    igraph_matrix_destroy(&distances);
    igraph_vector_destroy(&row);
    igraph_vector_destroy(&weights);
    igraph_destroy(&complete);
    return status_of(error);
}

int main(int count, char **words)
{
    number_type type = TYPE_U16;
    while (count >= 5 && type < TYPE_COUNT && strcmp(type_name(type), words[2]) != 0)
        type++;
    const long n = count >= 5 ? strtol(words[3], NULL, 10) : 0;
    const long threads = count >= 5 ? strtol(words[4], NULL, 10) : 0;
    if (type == TYPE_COUNT || n < 1 || threads < 1) {
        fprintf(stderr, "usage: bench_dense KERNEL TYPE N THREADS [undirected]\n");
        return APSP_ERR_INPUT;
    }
    square_matrix shape = strcmp(words[1], "cpu") == 0 ? cpu_matrix_shape(type, (uint32_t)n)
                                                       : gpu_matrix_shape(type, (uint32_t)n);
    shape.symmetric = count > 5;
    failure error = {0};
    timings t = {0};
    if (strcmp(words[1], "igraph") == 0)
        time_igraph(shape.size, &t, &error);
    else
        time_apsp(words[1], shape, &(work_context){.threads = (int)threads, .error = &error}, &t);
    if (failed(&error))
        fprintf(stderr, "bench_dense: %s\n", error.message);
    else
        print_timings(&t, shape.size);
    return (int)error.status;
}
