/* Many graphs in one call: the smaller side by side, then the larger in turn on all threads. */
#include <pthread.h>

#include "api/graph.h"
#include "questions/distances.h"

enum { MOST_VERTICES_SIDE_BY_SIDE = 512, MOST_GRAPHS_IN_A_TASK = 16, TASKS_PER_THREAD = 16 };

typedef struct {
    call *call;
    const apsp_matrix *matrices;
    void *const *distances;
    size_t count, graphs_per_task;
    apsp_type type;

    pthread_mutex_t lock;
    size_t first_failed; /* `count` if none has; later graphs are skipped */
    failure cause;
} batch;

static bool goes_side_by_side(const batch *b, size_t index)
{
    return b->count > 1 && b->matrices[index].vertex_count <= MOST_VERTICES_SIDE_BY_SIDE &&
           b->call->chosen.solving.device != DEVICE_CUDA;
}

static bool solve_if_small(const batch *b, size_t index)
{
    small_matrix m;
    return allows_small_solver(b->call) && b->distances[index] &&
           load_small_matrix(&m, &b->matrices[index], &b->call->chosen.reading) &&
           solve_small(&m, (number_type)b->type, b->distances[index]);
}

static void solve_as_graph(batch *b, size_t index, call *c)
{
    apsp_graph g = {0};
    job j = {.call = c};
    if (graph_of_matrix(c, &b->matrices[index], &g.graph) == APSP_OK &&
        job_take_graph(&j, &g) == APSP_OK)
        solve_into_buffer(&j, b->type, b->distances[index], SIZE_MAX);
    job_free(&j);
    graph_free(&g.graph);
    if (!failed(&c->error))
        return;
    pthread_mutex_lock(&b->lock);
    if (index < b->first_failed) {
        __atomic_store_n(&b->first_failed, index, __ATOMIC_RELAXED);
        b->cause = c->error;
    }
    pthread_mutex_unlock(&b->lock);
}

static void solve_some(void *state, int worker, size_t part)
{
    (void)worker;
    batch *b = state;
    for (size_t i = part * b->graphs_per_task;
         i < (part + 1) * b->graphs_per_task &&
         i < __atomic_load_n(&b->first_failed, __ATOMIC_RELAXED);
         i++) {
        if (!goes_side_by_side(b, i) || solve_if_small(b, i))
            continue;
        call own;
        call_begin_within(&own, b->call);
        solve_as_graph(b, i, &own);
        if (report_progress(&b->call->context, NULL, 0) != APSP_OK)
            return;
    }
}

/* Learns of the machine only if the graphs together are more work than a tiny one. */
static apsp_status size_up(batch *b)
{
    const double tiny = MOST_TINY_VERTICES;
    double relaxations = 0, largest = 0;
    for (size_t i = 0; i < b->count; i++) {
        const double n = (double)b->matrices[i].vertex_count;
        relaxations += n * n * n;
        largest = MAX(largest, n);
    }
    if (relaxations > tiny * tiny * tiny)
        call_use_machine(b->call);
    const size_t tasks = (size_t)b->call->context.threads * TASKS_PER_THREAD;
    b->graphs_per_task = MAX(1, MIN(b->count / tasks, MOST_GRAPHS_IN_A_TASK));
    return call_read_profile(b->call, largest <= tiny);
}

static apsp_status solve_all(batch *b)
{
    call *c = b->call;
    TRY(size_up(b));
    TRY(run_in_parallel(&c->context, "solving", divide_up(b->count, b->graphs_per_task), solve_some,
                        b));
    for (size_t i = 0; i < b->first_failed; i++)
        if (!goes_side_by_side(b, i) && !solve_if_small(b, i))
            solve_as_graph(b, i, c);
    if (!failed(&b->cause) || b->cause.status == APSP_ERR_CANCELLED)
        return status_of(&c->error);
    c->error = (failure){0};
    return FAIL(&c->error, b->cause.status, "graph %zu: %s", b->first_failed, b->cause.message);
}

apsp_status apsp_solve_batch(const apsp_matrix *matrices, size_t count, const apsp_options *options,
                             apsp_type type, void *const *distances, apsp_error *error)
{
    call c;
    call_begin(&c, options);
    if (c.options->lists[LIST_SOURCES].vertices || c.options->lists[LIST_TARGETS].vertices)
        record_failure(&c.error, APSP_ERR_INPUT,
                       "a batch gives all pairs, so it takes no sources or targets");
    else if (check_type(type, false, &c.error) == APSP_OK && count > 0 &&
             REQUIRE(matrices, &c.error) == APSP_OK && REQUIRE(distances, &c.error) == APSP_OK)
        solve_all(&(batch){.call = &c,
                           .matrices = matrices,
                           .distances = distances,
                           .count = count,
                           .type = type,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .first_failed = count});
    return call_end(&c, error);
}
