#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/bars.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/settings.h"
#include "cli/summary.h"
#include "io/text_writer.h"
#include "solver/sinks/statistics.h"

static short_text length_text(const statistics *s, long double value)
{
    return format_length(value, answer_is_whole(s->problem));
}

/* NaN where no pair is reachable. */
static long double diameter(const statistics *s)
{
    return s->reachable_pairs ? tally_length(s, s->total.farthest) : NAN;
}

static double mean_distance(const statistics *s)
{
    return (double)(tally_sum(s, &s->total) / (long double)s->reachable_pairs);
}

static uint64_t pair_count(const statistics *s)
{
    uint64_t pairs = 0;
    for (uint32_t row = 0; row < s->problem->sources.count; row++)
        pairs += other_targets(s, row);
    return pairs;
}

static double efficiency(const statistics *s)
{
    return tally_harmonic(s, &s->total) / (double)pair_count(s);
}

static short_text or_blank(double value)
{
    return isfinite(value) ? format_double(value) : (short_text){""};
}

static apsp_status write_vertex(const text_writer *text, const statistics *s, uint32_t row)
{
    const row_tally *tally = &s->rows[row];
    TRY(text_put_csv_field(
        text, labels_text(s->problem->graph->labels, listed_vertex(s->problem->sources, row))));
    TRY(text_print(text, ",%u,%s,%s", tally->reached,
                   length_text(s, tally_length(s, tally->farthest)).text,
                   or_blank((double)(tally->reached / tally_sum(s, tally))).text));
    if (s->sink.rules.harmonic)
        TRY(text_print(text, ",%s",
                       or_blank(tally_harmonic(s, tally) / other_targets(s, row)).text));
    return text_put(text, "\n", 1);
}

static apsp_status write_vertices(const staged_file *file, const statistics *s, listener warnings,
                                  failure *error)
{
    text_writer text;
    staged_check_name(file, "CSV", warnings);
    TRY(text_open(&text, file, error));
    text_print(&text, "vertex,reach,eccentricity,closeness%s\n",
               s->sink.rules.harmonic ? ",harmonic" : "");
    for (uint32_t row = 0; row < s->problem->sources.count && !failed(error); row++)
        write_vertex(&text, s, row);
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
    printf("reachable pairs  %" PRIu64 " of %" PRIu64 "\n", s->reachable_pairs, pair_count(s));
    if (s->reachable_pairs == 0)
        return;
    printf("distance sum     %s\n", length_text(s, tally_sum(s, &s->total)).text);
    printf("mean distance    %s\n", format_double(mean_distance(s)).text);
    printf("diameter         %s\n", length_text(s, diameter(s)).text);
    if (s->sink.rules.harmonic)
        printf("efficiency       %s\n", format_double(efficiency(s)).text);
    if (bins)
        print_histogram(s, shape_histogram(s, bins));
}

/* As numpy.histogram has it: one more edge than counts. */
static json_t *histogram_json(const statistics *s, histogram_shape shape)
{
    json_t *edges = json_array(), *counts = json_array();
    for (uint32_t bin = 0; shape.count > 0 && bin <= shape.count; bin++)
        edges = json_appended(
            edges, length_json(histogram_edge(s, shape, bin), answer_is_whole(s->problem)));
    for (uint32_t bin = 0; bin < shape.count; bin++)
        counts = json_appended(counts, json_integer((json_int_t)histogram_count(s, shape, bin)));
    return json_pack("{s{so so}}", "histogram", "edges", edges, "counts", counts);
}

static json_t *stats_json(const job *j, const statistics *s, uint32_t bins)
{
    const bool whole = answer_is_whole(s->problem);
    json_t *object =
        json_merged(summary_json(j),
                    json_pack("{sI so so so}", "reachable_pairs", (json_int_t)s->reachable_pairs,
                              "distance_sum", length_json(tally_sum(s, &s->total), whole),
                              "diameter", length_json(diameter(s), whole), "mean_distance",
                              length_json(mean_distance(s), false)));
    if (s->sink.rules.harmonic)
        object =
            json_merged(object, json_pack("{so}", "efficiency", length_json(efficiency(s), false)));
    return bins ? json_merged(object, histogram_json(s, shape_histogram(s, bins))) : object;
}

apsp_status stats_command(const arguments *args, failure *error)
{
    job j;
    staged_file file;
    uint64_t bins = 0;
    const bool writes = args->values[FLAG_OUTPUT] != NULL;
    TRY(job_configure(&j, args, error));
    TRY(histogram_bins_from(args, &bins, error));
    if (writes)
        TRY(output_open(&file, args, error));

    statistics totals = statistics_sink(args->values[FLAG_HARMONIC], bins > 0);
    const bool solved = job_solve(&j, &totals.sink) == APSP_OK;
    if (writes && solved && leads(j.solver.options.ranks))
        write_vertices(&file, &totals, j.solver.options.warnings, error);
    if (writes)
        output_close(&file, error);
    if (solved && !failed(error) && leads(j.solver.options.ranks)) {
        print_summary(&j);
        if (args->values[FLAG_JSON])
            print_json(stats_json(&j, &totals, (uint32_t)bins), error);
        else
            print_text(&totals, (uint32_t)bins);
    }
    statistics_free(&totals);
    job_free(&j);
    return status_of(error);
}
