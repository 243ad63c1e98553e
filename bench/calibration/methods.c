/* The solver's own methods on generated graphs, checked by its verifier. Each speed is the one
 * at which the forecast would have been right, so it keeps the meaning that its estimate gives it.
 */
#include <stdio.h>

#include "base/memory.h"
#include "bench/calibration/cpu.h"
#include "graphs/builder.h"
#include "graphs/generate.h"
#include "kernels/cuda/sweep.h"
#include "solver/solve.h"
#include "solver/sweep_setup.h"

enum { CPU_VERTICES = 65536, GPU_VERTICES = 131072, SWEPT_PER_THREAD = 2048, SEARCHED = 4 };

typedef struct {
    graph_builder builder;
    failure *error;
} arc_collector;

static apsp_status collect_arc(void *state, uint32_t tail, uint32_t head, uint32_t units)
{
    arc_collector *arcs = state;
    return builder_add(&arcs->builder, tail, head, whole_weight(units), false, arcs->error);
}

static apsp_status generate_graph(graph *g, const char *kind, uint32_t vertex_count, failure *error)
{
    arc_collector arcs = {.error = error};
    g->labels = labels_numbered(vertex_count, error);
    if (!failed(error) &&
        find_generator(kind)->generate(vertex_count, 1, collect_arc, &arcs) == APSP_OK)
        builder_finish(&arcs.builder, g->labels, g, error);
    builder_free(&arcs.builder);
    return status_of(error);
}

typedef struct {
    const char *graph_kind, *kernel;
    uint32_t source_count;
    int threads;
    const gpu_device *gpu; /* NULL for the CPU */
    number_type work_type;
} recipe;

static uint32_t vertices_of(recipe r)
{
    return r.gpu ? GPU_VERTICES : CPU_VERTICES;
}

/* Statistics from the first sources of a generated graph, planned at the default speeds. */
typedef struct {
    graph graph;
    uint32_t *sources;
    problem problem;
    solve_options options;
    plan plan;
} workload;

static apsp_status workload_create(workload *w, recipe r, const work_context *context)
{
    *w = (workload){.options = default_solve_options(),
                    .sources = allocate(r.source_count, sizeof *w->sources, context->error)};
    if (!w->sources)
        return APSP_ERR_MACHINE;
    for (uint32_t i = 0; i < r.source_count; i++)
        w->sources[i] = i;
    w->options.statistics.wanted = true;
    w->options.kernel = r.kernel;
    w->options.device = r.gpu ? DEVICE_CUDA : DEVICE_CPU;
    w->options.gpu_index = r.gpu ? r.gpu->index : 0;
    w->options.work_type = r.work_type;
    w->options.threads = r.threads;
    w->options.verify_rows = 1;
    TRY(generate_graph(&w->graph, r.graph_kind, vertices_of(r), context->error));
    TRY(problem_create(&w->problem, &w->graph,
                       &(problem_scope){.sources = {w->sources, r.source_count}}, context));
    return plan_create(&w->plan, &w->problem, &w->options, context);
}

static void workload_free(workload *w)
{
    plan_free(&w->plan);
    problem_free(&w->problem);
    free(w->sources);
    graph_free(&w->graph);
}

static apsp_status run_kernels(void *state, const work_context *context, double *seconds)
{
    const workload *w = state;
    statistics totals = {0};
    solve_report report = {0};
    const apsp_status status = solve_to_statistics(&w->plan, &totals, context, &report);
    statistics_free(&totals);
    *seconds = report.kernel_seconds;
    return status;
}

/* The kernels' time includes closing the core, which is timed alone and taken off. */
static apsp_status run_sweep(void *state, const work_context *context, double *seconds)
{
    const workload *w = state;
    sweep_setup setup;
    double closing = 0, kernels;
    const apsp_status status = sweep_setup_create(&setup, &w->plan, context, &closing);
    sweep_setup_free(&setup);
    TRY(status);
    TRY(run_kernels(state, context, &kernels));
    /* A stall while closing must not leave the sweep with no time at all. */
    *seconds = fmax(kernels - closing, kernels / 2);
    return APSP_OK;
}

/* Solving with the new hierarchy is what checks it. */
static apsp_status run_elimination(void *state, const work_context *context, double *seconds)
{
    workload *w = state;
    double kernels;
    plan_free(&w->plan);
    TRY(plan_create(&w->plan, &w->problem, &w->options, context));
    *seconds = w->plan.elimination_seconds;
    return run_kernels(w, context, &kernels);
}

/* `speed` points into the calibration's profile, or to a value on the way there. */
typedef apsp_status workload_measure(const calibration *c, workload *w, const char *name,
                                     double *speed);

static double million_pairs(const workload *w)
{
    return 1e-6 * w->problem.sources.count * w->problem.targets.count;
}

static double forecast_of_sweep(const plan *p)
{
    return p->method->estimate(p).kernel_seconds - estimate_sweep_setup(p).kernel_seconds;
}

/* Gives one of the profile's speeds the value at which the forecast is the time measured. The
 * forecast is linear in its reciprocal; the other terms are not let explain over three quarters of
 * the time. */
static apsp_status fit_sweep(const calibration *c, workload *w, const char *name, double *speed)
{
    const cpu_row row = {name, w->options.threads, "M/s", million_pairs(w), 0, false};
    double rate;
    TRY(measure_rate(c, row, run_sweep, w, &rate));
    plan trial = w->plan;
    *speed = INFINITY;
    trial.profile = *c->profile;
    const double seconds = row.amount / rate, others = forecast_of_sweep(&trial);
    *speed = 1;
    trial.profile = *c->profile;
    *speed = (forecast_of_sweep(&trial) - others) / fmax(seconds - others, seconds / 4);
    return APSP_OK;
}

static apsp_status measure_searches(const calibration *c, workload *w, const char *name,
                                    double *speed)
{
    const cpu_row row = {name, w->options.threads, "M/s", million_pairs(w), 0, false};
    double rate;
    TRY(measure_rate(c, row, run_kernels, w, &rate));
    *speed = w->plan.profile.cpu_heap_steps * w->plan.forecast.kernel_seconds / (row.amount / rate);
    return APSP_OK;
}

/* Elimination counts its own joins, so their rate needs no forecast. */
static apsp_status measure_joins(const calibration *c, workload *w, const char *name, double *speed)
{
    const cpu_row row = {name, w->options.threads, "M/s", 1e-6 * w->plan.sparse.joins, 0, false};
    double rate;
    TRY(measure_rate(c, row, run_elimination, w, &rate));
    *speed = 1e6 * rate;
    return APSP_OK;
}

static apsp_status measure_on(const calibration *c, recipe r, const char *counted,
                              workload_measure *measure, double *speed)
{
    work_context context = *c->context;
    context.threads = r.threads;
    char name[64];
    snprintf(name, sizeof name, "%s, %s graph of %u vertices", counted, r.graph_kind,
             vertices_of(r));
    workload w;
    apsp_status status = workload_create(&w, r, &context);
    if (status == APSP_OK)
        status = measure(c, &w, name, speed);
    workload_free(&w);
    return status;
}

static apsp_status sweep_on(const calibration *c, int threads, number_type type, double *speed)
{
    const recipe r = {"road",  "sparse", MIN((uint32_t)threads * SWEPT_PER_THREAD, CPU_VERTICES),
                      threads, NULL,     type};
    return measure_on(c, r, type == TYPE_U16 ? "u16 pairs" : "i32 pairs", fit_sweep, speed);
}

/* One thread's rate is the one that is kept. */
apsp_status bench_cpu_sweep(const calibration *c)
{
    if (c->context->threads > 1)
        TRY(sweep_on(c, c->context->threads, TYPE_I32, &c->profile->cpu_sweep));
    TRY(sweep_on(c, 1, TYPE_I32, &c->profile->cpu_sweep));
    return sweep_on(c, 1, TYPE_U16, &c->profile->cpu_sweep_u16);
}

/* A few sources time the latency, and all of them the throughput. */
apsp_status bench_gpu_sweep(const calibration *c)
{
    recipe r = {"road", "sparse", GPU_BATCH, c->context->threads, c->gpu, TYPE_I32};
    TRY(measure_on(c, r, "one batch", fit_sweep, &c->profile->gpu_walk));
    r.source_count = GPU_VERTICES;
    return measure_on(c, r, "pairs", fit_sweep, &c->profile->gpu_sweep);
}

apsp_status bench_elimination(const calibration *c)
{
    return measure_on(c, (recipe){"road", "sparse", 1, 1, NULL, TYPE_I32}, "joins", measure_joins,
                      &c->profile->cpu_joins);
}

/* A road's heap stays small and a random graph's does not; the profile lies between them. */
apsp_status bench_dijkstra(const calibration *c)
{
    double on_road, on_random;
    TRY(measure_on(c, (recipe){"road", "dijkstra", SEARCHED, 1, NULL, TYPE_I32}, "pairs",
                   measure_searches, &on_road));
    TRY(measure_on(c, (recipe){"random", "dijkstra", SEARCHED, 1, NULL, TYPE_I32}, "pairs",
                   measure_searches, &on_random));
    c->profile->cpu_heap_steps = sqrt(on_road * on_random);
    return APSP_OK;
}
