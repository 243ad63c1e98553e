#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/bars.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "io/writers/text_writer.h"
#include "solver/sinks/statistics.h"

static short_text length_text(const statistics *s, long double value)
{
    return format_length(value, answer_is_whole(s->problem));
}

static short_text or_blank(double value)
{
    return isfinite(value) ? format_double(value) : (short_text){""};
}

static char *put_field(char *to, short_text field)
{
    *to = ',';
    return stpcpy(to + 1, field.text);
}

static apsp_status write_vertex(const text_writer *text, const statistics *s, uint32_t row)
{
    const vertex_figures own = figures_of_row(s, row);
    TRY(text_put_csv_field(
        text, labels_text(s->problem->graph->labels, listed_vertex(s->problem->sources, row))));
    char line[5 * (sizeof(short_text) + 1)], *end = line;
    end = put_field(end, format_double(own.reach));
    end = put_field(end, length_text(s, own.eccentricity));
    end = put_field(end, or_blank(own.closeness));
    if (s->sink.rules.harmonic)
        end = put_field(end, or_blank(own.harmonic));
    if (s->asked.opportunities)
        end = put_field(end, or_blank(own.accessibility));
    return text_print_fields(text, "%s\n", line);
}

static apsp_status write_vertices(const staged_file *file, const statistics *s,
                                  const selection *sources, failure *error)
{
    text_writer text;
    TRY(text_open(&text, file, error));
    text_print_fields(&text, "vertex,reach,eccentricity,closeness%s%s\n",
                      s->sink.rules.harmonic ? ",harmonic" : "",
                      s->asked.opportunities ? ",accessibility" : "");
    for (uint32_t row = 0; row < sources->listed.count && !failed(error); row++)
        write_vertex(&text, s, distinct_index(sources, row));
    return text_close(&text);
}

static void print_histogram(const statistics *s, histogram_shape shape)
{
    uint64_t largest = 1;
    int edge_width = (int)strlen("to below");
    for (uint32_t bin = 0; bin < shape.count; bin++)
        largest = MAX(largest, histogram_count(s, shape, bin));
    for (uint32_t bin = 0; bin <= shape.count; bin++) {
        const short_text edge = length_text(s, histogram_edge(s, shape, bin));
        edge_width = MAX(edge_width, (int)strlen(edge.text));
    }
    const int count_width = MAX(snprintf(NULL, 0, "%" PRIu64, largest), (int)strlen("pairs"));
    putchar('\n');
    const bar_style style =
        choose_bar_style(printf("%*s  %*s  %*s  %6s\n", edge_width, "from", edge_width, "to below",
                                count_width, "pairs", "share"));
    for (uint32_t bin = 0; bin < shape.count; bin++) {
        const uint64_t count = histogram_count(s, shape, bin);
        printf("%*s  %*s  %*" PRIu64 "  %5.1f%%%s", edge_width,
               length_text(s, histogram_edge(s, shape, bin)).text, edge_width,
               length_text(s, histogram_edge(s, shape, bin + 1)).text, count_width, count,
               100 * (double)count / (double)s->reachable_pairs, count ? " " : "");
        print_bar(style, (double)count / (double)largest);
        putchar('\n');
    }
}

static void print_text(const statistics *s, uint32_t bins)
{
    const total_figures all = figures_of_all(s);
    printf("reachable pairs  %" PRIu64 " of %" PRIu64 "\n", s->reachable_pairs, all.pairs);
    if (s->reachable_pairs == 0)
        return;
    printf("distance sum     %s\n", length_text(s, all.distance_sum).text);
    printf("mean distance    %s\n", format_double(all.mean_distance).text);
    printf("diameter         %s\n", length_text(s, all.diameter).text);
    if (s->sink.rules.harmonic)
        printf("efficiency       %s\n", format_double(all.efficiency).text);
    if (bins)
        print_histogram(s, shape_histogram(s, bins));
}

apsp_status stats_command(const arguments *args, failure *error)
{
    job j;
    staged_file file;
    const bool writes = args->values[FLAG_OUTPUT] != NULL;
    TRY(job_configure(&j, args, error));
    const uint32_t bins = j.chosen.figures.bins;
    if (writes)
        TRY(output_open(&file, args, OUTPUT_TABLE, error));

    const bool read = job_read(&j) == APSP_OK;
    if (read && !writes && j.chosen.figures.opportunities && leads(j.solver.options.ranks))
        warn(j.solver.options.warnings,
             "accessibility is a column of the vertices' table; -o FILE writes it");
    statistics totals = statistics_sink(j.chosen.figures);
    const bool solved = read && job_solve(&j, (sink *[]){&totals.sink}) == APSP_OK;
    if (writes && solved && leads(j.solver.options.ranks))
        write_vertices(&file, &totals, &j.solver.sources, error);
    if (writes)
        output_close(&file, error);
    if (solved && !failed(error) && leads(j.solver.options.ranks)) {
        print_summary(&j);
        if (args->values[FLAG_JSON])
            print_json(json_merged(summary_json(&j), statistics_json(&totals, bins)), error);
        else
            print_text(&totals, bins);
    }
    statistics_free(&totals);
    job_free(&j);
    return status_of(error);
}
