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

static bool is_whole(const statistics *s, long double value)
{
    return s->rules.exact && s->problem->answer.places == 0 && fabsl(value) < 0x1p63L;
}

static short_text format_length(const statistics *s, long double value)
{
    if (!is_whole(s, value))
        return format_double((double)value);
    short_text out;
    snprintf(out.text, sizeof out.text, "%" PRId64, (int64_t)value);
    return out;
}

static json_t *real_json(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *length_json(const statistics *s, long double value)
{
    return is_whole(s, value) ? json_integer((json_int_t)value) : real_json((double)value);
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
                   format_length(s, tally_length(s, tally->farthest)).text,
                   or_blank((double)(tally->reached / tally_sum(s, tally))).text));
    if (s->rules.harmonic)
        TRY(text_print(text, ",%s",
                       or_blank(tally_harmonic(s, tally) / other_targets(s, row)).text));
    return text_put(text, "\n", 1);
}

static apsp_status write_vertices(const staged_file *file, const statistics *s, failure *error)
{
    text_writer text;
    TRY(text_open(&text, file, error));
    text_print(&text, "vertex,reach,eccentricity,closeness%s\n",
               s->rules.harmonic ? ",harmonic" : "");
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
        const short_text edge = format_length(s, histogram_edge(s, shape, bin));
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
               format_length(s, histogram_edge(s, shape, bin)).text, edge_width,
               format_length(s, histogram_edge(s, shape, bin + 1)).text, count_width, count,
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
    printf("distance sum     %s\n", format_length(s, tally_sum(s, &s->total)).text);
    printf("mean distance    %s\n", format_double(mean_distance(s)).text);
    printf("diameter         %s\n", format_length(s, diameter(s)).text);
    if (s->rules.harmonic)
        printf("efficiency       %s\n", format_double(efficiency(s)).text);
    if (bins)
        print_histogram(s, shape_histogram(s, bins));
}

/* As numpy.histogram has it: one more edge than counts. */
static json_t *histogram_json(const statistics *s, histogram_shape shape)
{
    json_t *edges = json_array(), *counts = json_array();
    int failures = 0;
    for (uint32_t bin = 0; shape.count > 0 && bin <= shape.count; bin++) {
        failures |= json_array_append_new(edges, length_json(s, histogram_edge(s, shape, bin)));
        if (bin < shape.count)
            failures |= json_array_append_new(
                counts, json_integer((json_int_t)histogram_count(s, shape, bin)));
    }
    json_t *histogram = json_pack("{so so}", "edges", edges, "counts", counts);
    if (failures)
        json_decref(histogram);
    return failures ? NULL : histogram;
}

static json_t *stats_json(const job *j, const statistics *s, uint32_t bins)
{
    json_t *object = summary_json(j);
    int failures = json_object_update_new(
        object,
        json_pack("{sI so so so}", "reachable_pairs", (json_int_t)s->reachable_pairs,
                  "distance_sum", length_json(s, tally_sum(s, &s->total)), "diameter",
                  length_json(s, diameter(s)), "mean_distance", real_json(mean_distance(s))));
    if (s->rules.harmonic)
        failures |= json_object_set_new(object, "efficiency", real_json(efficiency(s)));
    if (bins)
        failures |=
            json_object_set_new(object, "histogram", histogram_json(s, shape_histogram(s, bins)));
    if (failures)
        json_decref(object);
    return failures ? NULL : object;
}

apsp_status stats_command(const arguments *args, failure *error)
{
    job j;
    staged_file file;
    uint64_t bins = 0;
    const bool writes = args->values[FLAG_OUTPUT] != NULL;
    TRY(job_configure(&j, args, error));
    TRY(statistics_request_from(args, &j.options.statistics, &bins, error));
    if (writes)
        TRY(output_open(&file, args, error));

    statistics totals = {0};
    const bool solved = job_prepare(&j) == APSP_OK &&
                        solve_to_statistics(&j.plan, &totals, &j.context, &j.report) == APSP_OK;
    job_end_solve(&j);
    if (writes && solved && leads(j.options.ranks))
        write_vertices(&file, &totals, error);
    if (writes)
        output_close(&file, error);
    if (solved && !failed(error) && leads(j.options.ranks)) {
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
