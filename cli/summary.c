#include "cli/summary.h"

#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "solver/report.h"

void print_reading(const job *j)
{
    const graph_reading *reading = &j->graph.reading;
    fprintf(stderr, "read      %u vertices, %" PRIu64 " edges in %s: %s, %s, ",
            j->graph.arcs.vertex_count, reading->edge_count,
            format_duration(j->read_ended - j->started).text, reading->format,
            reading->directed ? "directed" : "undirected");
    if (*reading->weight_source)
        fprintf(stderr, "weights from %s", escape(reading->weight_source).text);
    else
        fprintf(stderr, "every weight 1");
    for (uint32_t i = 0; i < cost_count(&j->graph); i++)
        fprintf(stderr, "%s %s", i ? " and" : ", totalling",
                escape(cost_source(&j->graph, i)).text);
    if (*reading->end_sources[0])
        fprintf(stderr, ", edges from %s to %s", escape(reading->end_sources[0]).text,
                escape(reading->end_sources[1]).text);
    if (*reading->direction_source)
        fprintf(stderr, ", direction from %s", escape(reading->direction_source).text);
    if (*reading->reverse_source)
        fprintf(stderr, ", the way back from %s", escape(reading->reverse_source).text);
    if (j->graph.nodes.labels)
        fprintf(stderr, ", %u zones", labels_count(j->graph.nodes.labels));
    else if (j->solver.problem.barred_count > 0)
        fprintf(stderr,
                j->args->values[FLAG_NO_THROUGH]
                    ? ", no route through %u of them"
                    : ", no route through the first %u (see --through-zones)",
                j->solver.problem.barred_count);
    if (reading->merged_count > 0)
        fprintf(stderr, ", %" PRIu64 " parallel merged", reading->merged_count);
    fprintf(stderr, "\n");
}

static void print_solving(const job *j)
{
    const plan *chosen = &j->solver.plan;
    const arithmetic types = instance_types(&j->solver, 0);
    fprintf(stderr, "solved    in %s with %s on ",
            format_duration(j->solve_ended - j->read_ended).text, chosen->engine->name);
    if (chosen->engine->on_gpu)
        fprintf(stderr, "cuda:%d (%s)", chosen->task.machine.gpu->index,
                chosen->task.machine.gpu->name);
    else
        fprintf(stderr, "cpu (%d thread%s, %s)", j->solver.options.threads,
                j->solver.options.threads == 1 ? "" : "s",
                instruction_set_name(j->solver.options.isa));
    fprintf(stderr, ", computing in %s: %s\n", type_name(types.work),
            j->solver.problem.loads ? j->solver.inexact_loads ? "ties to ten digits" : "exact ties"
            : types.stores_exactly  ? "exact"
            : !types.exact          ? "rounded"
            : !j->solver.problem.arcs.exact ? "exact totals, along routes that tie to ten digits"
                                            : "exact, but for what f32 cannot hold");
    if (*j->solver.planner.gpu_unused.text)
        fprintf(stderr, "gpu       unused, though forecast to be quicker: %s\n",
                j->solver.planner.gpu_unused.text);
    if (chosen->forecast.eliminates)
        fprintf(
            stderr, "core      %u vertices, after %s of elimination; %.1f arcs swept per vertex\n",
            chosen->forecast.core_size, format_duration(j->solver.planner.learning_seconds).text,
            chosen->forecast.swept_arcs / j->solver.problem.arcs.vertex_count);
    if (rank_count(j->solver.options.ranks) > 1)
        fprintf(stderr, "ranks     %d, of which that was the first\n",
                j->solver.options.ranks->count);
    if (chosen->engine->on_gpu && chosen->task.machine.gpu->sharers > 1)
        fprintf(stderr, "shared    %d ranks are on that GPU, with %s each\n",
                chosen->task.machine.gpu->sharers,
                format_bytes(chosen->task.machine.device_memory).text);
    if (chosen->forecast.streamed && rank_count(j->solver.options.ranks) == 1)
        fprintf(stderr, "streamed  the matrix did not fit, and was closed in strips from %s\n",
                chosen->forecast.file_bytes > 0 ? "the output file" : "host memory");
    if (j->solver.options.resume)
        fprintf(stderr, "resumed   %u finished rows and %u pivots of an earlier run\n",
                j->solver.report.rows_resumed, j->solver.report.pivots_resumed);
    if (j->solver.report.rows_verified > 0)
        fprintf(stderr, "verified  %u of %u %s against an independent solver\n",
                j->solver.report.rows_verified, j->solver.problem.sources.count,
                j->solver.problem.loads ? "sources" : "rows");
    else
        fprintf(stderr, "verified  nothing%s\n",
                j->solver.options.verify_rows ? " new" : " (--verify none)");
}

void print_summary(const job *j)
{
    if (j->args->values[FLAG_QUIET])
        return;
    print_reading(j);
    print_solving(j);
    const char *hint = reading_hint(&j->graph, &j->chosen.reading);
    if (hint)
        fprintf(stderr, "hint      %s\n", hint);
}

/* An argument need not be UTF-8. */
static json_t *text_json(const char *text)
{
    json_t *as_given = json_string(text);
    return as_given ? as_given : json_string(escape(text).text);
}

static json_t *skims_json(const job *j)
{
    json_t *skims = json_array();
    for (uint32_t i = 1; i <= j->args->skim_count; i++) {
        const arithmetic types = instance_types(&j->solver, i);
        skims = json_appended(
            skims, json_pack("{so so ss sb}", "column", text_json(j->skim_columns[i - 1]), "file",
                             text_json(output_name(j->args, i)), "dtype", type_name(types.stored),
                             "exact", types.stores_exactly));
    }
    return skims;
}

double output_bytes(const job *j, uint32_t output)
{
    return (double)j->solver.sources.listed.count * j->solver.targets.listed.count *
           (double)type_size(instance_types(&j->solver, output).stored);
}

void print_matrix_size(FILE *stream, const job *j, uint32_t output)
{
    fprintf(stream, "%u x %u %s, %s\n", j->solver.sources.listed.count,
            j->solver.targets.listed.count, type_name(instance_types(&j->solver, output).stored),
            format_bytes(output_bytes(j, output)).text);
}

json_t *summary_json(const job *j)
{
    const solve_report *report = &j->solver.report;
    return json_merged(
        answer_json(&j->solver, j->args->values[FLAG_DEVICE]),
        json_pack("{so* so* sO s{sf sf sf}}", "skims",
                  j->args->skim_count > 0 ? skims_json(j) : NULL, "resumed",
                  j->solver.options.resume
                      ? json_pack("{sI sI}", "rows", (json_int_t)report->rows_resumed, "pivots",
                                  (json_int_t)report->pivots_resumed)
                      : NULL,
                  "warnings", j->warnings, "seconds", "read", j->read_ended - j->started, "solve",
                  j->solve_ended - j->read_ended, "total", clock_seconds() - j->started));
}
