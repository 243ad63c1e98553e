#include "solver/solve.h"

apsp_status solve_to_sink(const plan *chosen, row_sink sink, const work_context *context,
                          solve_report *report)
{
    *report = (solve_report){0};
    delivery out;
    if (delivery_create(&out, chosen, sink, context) == APSP_OK)
        chosen->method->run(chosen, &out, &report->kernel_seconds);
    report->rows_verified = out.rows_verified;
    delivery_free(&out);
    return status_of(context->error);
}

static apsp_status put_row_in_file(void *writer, uint32_t row, const void *stored, failure *error)
{
    return result_put_row(writer, row, stored, error);
}

/* Nothing here depends on the kernel or the machine, so exact results are the same to the byte. */
static json_t *describe_reading(const plan *chosen)
{
    const graph *g = chosen->problem->graph;
    const graph_reading *reading = &g->reading;
    return json_pack("{ss sI sI sI sb ss? sb sb}", "format", reading->format, "vertices",
                     (json_int_t)g->arcs.vertex_count, "edges", (json_int_t)reading->edge_count,
                     "merged_edges", (json_int_t)reading->merged_count, "directed",
                     reading->directed, "weight",
                     *reading->weight_source ? reading->weight_source : NULL, "zones_barred",
                     chosen->problem->first_through > 0, "exact", chosen->exact);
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
