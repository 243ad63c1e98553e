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

typedef struct {
    uint32_t (*pairs)[2]; /* row and column */
    void *distances;      /* in the result's dtype */
    size_t count;
} pair_distances;

static apsp_status find_position(const result_file *result, int side, const char *label,
                                 uint32_t *position, failure *error)
{
    id_buffer buffer;
    short_text id;
    const span canonical = canonical_id(span_of(label), &buffer);
    TRY(result_find(result, side, label, position, error));
    if (*position == NO_VERTEX && canonical.length < sizeof id.text) {
        snprintf(id.text, sizeof id.text, "%.*s", (int)canonical.length, canonical.text);
        TRY(result_find(result, side, id.text, position, error));
    }
    if (*position != NO_VERTEX)
        return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT,
                "%s: no %s is labelled %s; apsp info --json lists the labels",
                escape(result->path).text, side == OUTWARD ? "row" : "column", quote(label).text);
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
    const bool as_json = args->values[OPTION_JSON] != NULL;
    uint32_t pair[1][2];
    for (int side = 0; side < 2; side++)
        TRY(find_position(result, side, args->operands[1 + side], &pair[0][side], error));
    union {
        uint16_t u16;
        int32_t i32;
        int64_t i64;
        float f32;
        double f64;
    } cell;
    TRY(result_read_pairs(result, (const uint32_t(*)[2])pair, 1, &cell, &j->context));
    printf(as_json ? "{\"distance\": %s}\n" : "%s\n",
           format_entry(&cell, 0, result->dtype, as_json).text);
    return APSP_OK;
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
    pair_distances found = {0};
    result_file *result = &j->result;
    failure *error = j->context.error;
    if (result_list_labels(result, error) == APSP_OK &&
        read_result_pairs(result, j->args.values[OPTION_PAIRS], &j->reading, &found.pairs,
                          &found.count, error) == APSP_OK)
        found.distances = allocate(found.count, type_size(result->dtype), error);
    if (found.distances)
        result_read_pairs(result, (const uint32_t(*)[2])found.pairs, found.count, found.distances,
                          &j->context);
    progress_erase(&j->bar);
    if (found.distances && !failed(error))
        (j->args.values[OPTION_JSON] ? print_pairs_json : print_pairs_csv)(result, &found, error);
    free(found.pairs);
    free(found.distances);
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
