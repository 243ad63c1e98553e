#include <string.h>

#include "base/memory.h"
#include "base/number_text.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/result_job.h"
#include "io/csv_field.h"
#include "io/readers/tables/integer_order.h"
#include "io/results/result_csv.h"
#include "io/results/result_pairs.h"

static apsp_status find_label(const result_file *result, bool of_row, const char *label,
                              uint32_t *index, failure *error)
{
    const char *const *labels = of_row ? result->sources : result->targets;
    id_buffer buffer;
    const span spellings[] = {span_of(label), canonical_id(span_of(label), &buffer)};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        for (*index = 0; *index < (of_row ? result->rows : result->columns); ++*index)
            if (span_equals(span_of(labels[*index]), spellings[i]))
                return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT,
                "%s: no %s is labelled %s; apsp info --json lists the labels",
                escape(result->path).text, of_row ? "row" : "column", quote(label).text);
}

static short_text format_entry(const void *cells, size_t index, number_type dtype, bool as_json)
{
    if (as_json && stored_value(cells, index, dtype) == INFINITY)
        return (short_text){"null"};
    short_text out;
    *put_stored(out.text, cells, index, dtype) = '\0';
    return out;
}

static apsp_status print_distance(result_job *j)
{
    const result_file *result = &j->result;
    const arguments *args = &j->args;
    failure *error = j->context.error;
    uint32_t row, column;
    TRY(find_label(result, true, args->operands[1], &row, error));
    TRY(find_label(result, false, args->operands[2], &column, error));
    void *cells = allocate(result->row_bytes, 1, error);
    if (cells && result_read_row(result, row, cells, error) == APSP_OK) {
        const bool as_json = args->values[OPTION_JSON] != NULL;
        printf(as_json ? "{\"distance\": %s}\n" : "%s\n",
               format_entry(cells, column, result->dtype, as_json).text);
    }
    free(cells);
    return status_of(error);
}

static apsp_status print_pairs_csv(const result_file *result, const pair_distances *found,
                                   failure *error)
{
    fputs(PAIR_HEADER, stdout);
    for (size_t i = 0; i < found->count; i++) {
        TRY(print_csv_field(stdout, result->sources[found->pairs[i][0]], error));
        putchar(',');
        TRY(print_csv_field(stdout, result->targets[found->pairs[i][1]], error));
        printf(",%s\n", format_entry(found->distances, i, result->dtype, false).text);
    }
    return APSP_OK;
}

/* Piece by piece, since Jansson would hold every pair and print 0.1 with 17 digits. */
static apsp_status print_pairs_json(const result_file *result, const pair_distances *found,
                                    failure *error)
{
    fputs("{\"pairs\": [", stdout);
    for (size_t i = 0; i < found->count; i++) {
        printf("%s{\"source\": ", i > 0 ? ", " : "");
        TRY(print_json_part(json_string(result->sources[found->pairs[i][0]]),
                            ", \"target\": ", error));
        TRY(print_json_part(json_string(result->targets[found->pairs[i][1]]), "", error));
        printf(", \"distance\": %s}", format_entry(found->distances, i, result->dtype, true).text);
    }
    puts("]}");
    return APSP_OK;
}

static apsp_status print_pairs(result_job *j)
{
    pair_distances found;
    failure *error = j->context.error;
    if (result_look_up_pairs(&j->result, j->args.values[OPTION_PAIRS], &j->reading, &found,
                             error) == APSP_OK)
        (j->args.values[OPTION_JSON] ? print_pairs_json : print_pairs_csv)(&j->result, &found,
                                                                           error);
    pair_distances_free(&found);
    return status_of(error);
}

apsp_status query_command(const arguments *args, failure *error)
{
    const bool listed = args->values[OPTION_PAIRS] != NULL;
    if (args->operand_count != (listed ? 1 : 3))
        return FAIL(error, APSP_ERR_INPUT,
                    "usage: apsp query dist.bin A B, or apsp query dist.bin --pairs FILE");
    return work_on_result(args, listed ? print_pairs : print_distance, error);
}
