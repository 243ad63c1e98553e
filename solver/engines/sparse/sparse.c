/* The sparse method: once the graph is eliminated, close the core; then sweep batches of sources.
 */
#include "solver/engines/sparse/sweep.h"

/* Of a climb, a crossing of the core and a descent. */
static double probe_steps(const task *t)
{
    const double degree = facts_of(t).last_degree;
    return 1000 + 20 * degree * degree;
}

/* The elimination is freed before the core is allocated. */
static forecast size(const task *t)
{
    forecast f = t->machine.gpu ? estimate_gpu_sweep(t) : estimate_cpu_sweep(t);
    if (t->needs.probe_count > 0)
        f.seconds += t->needs.probe_count * probe_steps(t) / t->machine.speeds->cpu_heap_steps /
                     parallel_gain(&t->machine, t->machine.threads);
    f.host_bytes =
        fmax(f.host_bytes, facts_of(t).peak_bytes + verifier_bytes(t->problem, t->verify_rows, 1));
    return f;
}

static apsp_status prepare(void *prepared, delivery *out)
{
    row_store *core = prepared;
    const task *t = &out->task;
    const network *net = &hierarchy_of(t)->core;
    const double sweep_bytes = t->machine.gpu ? least_gpu_sweep_bytes(t) : 0;
    checkpoints saving;
    TRY(closure_fill(core, core_layout(t, net->vertex_count, sweep_bytes), net, out, &saving));
    TRY(closure_close(&saving, out));
    gpu_free_pinned(core->stage.buffers); /* no row of the core is fetched from here on */
    core->stage.buffers = NULL;
    return APSP_OK;
}

static apsp_status rows(void *core, delivery *out)
{
    sweep_setup setup;
    if (sweep_setup_create(&setup, &out->task, core, out->context->error) == APSP_OK)
        out->task.machine.gpu ? sweep_on_gpu(&setup, core, out) : sweep_on_cpu(&setup, out);
    free(setup.memory);
    free(setup.order.rows);
    return status_of(out->context->error);
}

/* Customising sums in doubles. */
static const method *alternative(const task *t)
{
    const problem *p = t->problem;
    return p->graph->has_new_weights && !t->machine.gpu && !p->arcs.dense &&
                   (!p->arcs.exact || p->bound.units < INT64_C(1) << 53)
               ? &CUSTOMISING_METHOD
               : NULL;
}

const method SPARSE_METHOD = {alternative,           .wants = sparse_wants,
                              .learn = sparse_learn, .forget = sparse_forget,
                              .size = size,          .prepared_bytes = sizeof(row_store),
                              .prepare = prepare,    .release = row_store_free,
                              .rows = rows,          .probe = probe_hierarchy,
                              .order = order_rows};
