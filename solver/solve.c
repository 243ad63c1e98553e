#include "solver/solve.h"

#include "solver/verify.h"

static void verify_if_chosen(void *state, int worker, size_t index)
{
    (void)worker;
    delivery *out = state;
    const uint32_t row = (uint32_t)index;
    if (out->rows_to_verify[row] &&
        verify_tally(out->plan, out->early_rows, row, &out->statistics->rows[row],
                     out->context->error) == APSP_OK)
        __atomic_fetch_add(&out->rows_verified, 1, __ATOMIC_RELAXED);
}

static apsp_status run_method(delivery *out, solve_report *report)
{
    const plan *chosen = out->plan;
    const uint32_t rows = chosen->problem->sources.count;
    TRY(chosen->method->run(chosen, out, &report->kernel_seconds));
    if (out->rows_delivered != rows)
        return FAIL(out->context->error, APSP_ERR_VERIFICATION,
                    "verification failed: the %s kernel gave %u rows of %u", chosen->method->name,
                    out->rows_delivered, rows);
    return run_in_parallel(out->context, "verifying", out->statistics ? rows : 0, verify_if_chosen,
                           out);
}

static apsp_status solve_to(const plan *chosen, row_sink sink, statistics *totals,
                            const work_context *context, solve_report *report)
{
    *report = (solve_report){0};
    delivery out;
    if (delivery_create(&out, chosen, context) == APSP_OK) {
        out.sink = sink;
        out.statistics = totals;
        run_method(&out, report);
    }
    report->rows_verified = out.rows_verified;
    delivery_free(&out);
    return status_of(context->error);
}

apsp_status solve_to_sink(const plan *chosen, row_sink sink, const work_context *context,
                          solve_report *report)
{
    return solve_to(chosen, sink, NULL, context, report);
}

apsp_status solve_to_statistics(const plan *chosen, statistics *totals, const work_context *context,
                                solve_report *report)
{
    TRY(statistics_create(totals, chosen, context));
    TRY(solve_to(chosen, (row_sink){0}, totals, context, report));
    statistics_finish(totals);
    return APSP_OK;
}

static apsp_status put_row_in_file(void *writer, uint32_t row, const void *stored, failure *error)
{
    return result_put_row(writer, row, stored, error);
}

/* Nothing here depends on the kernel or the machine, so exact results are the same to the byte. */
static json_t *describe_reading(const plan *chosen)
{
    const problem *p = chosen->problem;
    const graph *g = p->graph;
    const graph_reading *reading = &g->reading;
    return json_pack("{ss sI sI sI sb ss? ss* so* sb sb}", "format", reading->format, "vertices",
                     (json_int_t)g->arcs.vertex_count, "edges", (json_int_t)reading->edge_count,
                     "merged_edges", (json_int_t)reading->merged_count, "directed",
                     reading->directed, "weight",
                     *reading->weight_source ? reading->weight_source : NULL, "along",
                     *reading->along_source ? reading->along_source : NULL, "cutoff",
                     p->has_cutoff ? json_real(problem_length(p, p->cutoff)) : NULL, "zones_barred",
                     p->barred_count > 0, "exact", plan_stores_exactly(chosen));
}

apsp_status solve_to_file(const plan *chosen, const staged_file *file, const work_context *context,
                          solve_report *report)
{
    const problem *p = chosen->problem;
    json_t *provenance = describe_reading(chosen);
    if (!provenance)
        return FAIL(context->error, APSP_ERR_MACHINE, "out of memory while describing the result");
    const result_description description = {p->graph->labels, p->sources, p->targets, chosen->dtype,
                                            provenance};
    result_writer writer;
    if (result_begin(&writer, file, &description, context->error) == APSP_OK &&
        solve_to_sink(chosen, (row_sink){put_row_in_file, &writer}, context, report) == APSP_OK)
        result_finish(&writer, context->error);
    result_writer_free(&writer);
    json_decref(provenance);
    return status_of(context->error);
}
