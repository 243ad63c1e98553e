#include "cli/summary.h"

#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "graphs/direction.h"
#include "solver/verify.h"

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
    if (*reading->along_source)
        fprintf(stderr, ", totalling %s", escape(reading->along_source).text);
    if (j->problem.barred_count > 0)
        fprintf(stderr,
                j->args->values[FLAG_NO_THROUGH]
                    ? ", no route through %u of them"
                    : ", no route through the first %u (see --through-zones)",
                j->problem.barred_count);
    if (reading->merged_count > 0)
        fprintf(stderr, ", %" PRIu64 " parallel merged", reading->merged_count);
    fprintf(stderr, "\n");
}

static void print_solving(const job *j)
{
    const plan *chosen = &j->plan;
    fprintf(stderr, "solved    in %s with %s on ",
            format_duration(j->solve_ended - j->read_ended).text, chosen->method->name);
    if (chosen->method->on_gpu)
        fprintf(stderr, "cuda:%d (%s)", chosen->gpu.index, chosen->gpu.name);
    else
        fprintf(stderr, "cpu (%d thread%s, %s)", j->options.threads,
                j->options.threads == 1 ? "" : "s", instruction_set_name(j->options.isa));
    fprintf(stderr, ", computing in %s: %s\n", type_name(chosen->work_type),
            plan_stores_exactly(chosen) ? "exact"
            : chosen->exact             ? "rounded to f32"
                                        : "rounded");
    if (chosen->method->eliminates)
        fprintf(stderr,
                "core      %u vertices, after %s of elimination; %.1f arcs swept per vertex\n",
                chosen->sparse.core_size, format_duration(chosen->elimination_seconds).text,
                chosen->sparse.downward_arcs / j->problem.arcs.vertex_count);
    if (rank_count(j->options.ranks) > 1)
        fprintf(stderr, "ranks     %d, of which that was the first\n", j->options.ranks->count);
    else if (chosen->forecast.streamed)
        fprintf(stderr, "streamed  the matrix did not fit, and was closed in strips from %s\n",
                chosen->forecast.file_bytes > 0 ? "the output file" : "host memory");
    if (j->options.resume)
        fprintf(stderr, "resumed   %u finished rows and %u pivots of an earlier run\n",
                j->report.rows_resumed, j->report.pivots_resumed);
    if (j->report.rows_verified > 0)
        fprintf(stderr, "verified  %u of %u rows against an independent solver\n",
                j->report.rows_verified, j->problem.sources.count);
    else
        fprintf(stderr, "verified  nothing%s\n",
                j->options.verify_rows ? " new" : " (--verify none)");
}

void print_summary(const job *j)
{
    if (j->args->values[FLAG_QUIET])
        return;
    print_reading(j);
    print_solving(j);
    bool suspect = false; /* and stays so if memory is short: the hint is not worth a failure */
    if (j->graph.reading.directed && !j->args->values[FLAG_DIRECTED])
        looks_undirected(&j->graph.arcs, &suspect, &(failure){0});
    if (suspect)
        fprintf(stderr, "hint      no edge goes both ways and most pairs are unreachable; if each "
                        "line is a two-way edge, add --undirected\n");
    if (reweighting_costs_digits(&j->problem))
        fprintf(
            stderr,
            "warning   removing the negative weights costs digits: a distance may be off by %.1e; "
            "fewer decimal places, or smaller weights, would be solved exactly\n",
            reweighting_tolerance(&j->problem));
}

json_t *summary_json(const job *j)
{
    const plan *chosen = &j->plan;
    const char *named = j->args->values[FLAG_DEVICE];
    const char *device = !chosen->method->on_gpu            ? "cpu"
                         : j->options.device == DEVICE_CUDA ? named
                                                            : "cuda";
    return json_pack(
        "{sI sI ss ss ss ss sb sf sI so* s{sf sf sf sf sf}}", "vertices",
        (json_int_t)j->graph.arcs.vertex_count, "edges", (json_int_t)j->graph.reading.edge_count,
        "kernel", chosen->method->name, "device", device, "work_type", type_name(chosen->work_type),
        "dtype", type_name(chosen->dtype), "exact", plan_stores_exactly(chosen),
        "reweighting_error", reweighting_tolerance(&j->problem), "verified_rows",
        (json_int_t)j->report.rows_verified, "resumed",
        j->options.resume ? json_pack("{sI sI}", "rows", (json_int_t)j->report.rows_resumed,
                                      "pivots", (json_int_t)j->report.pivots_resumed)
                          : NULL,
        "seconds", "read", j->read_ended - j->started, "solve", j->solve_ended - j->read_ended,
        "elimination", chosen->elimination_seconds, "kernels", j->report.kernel_seconds, "total",
        clock_seconds() - j->started);
}
