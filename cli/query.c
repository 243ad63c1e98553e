#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "io/result_reader.h"

static apsp_status find_label(const result_file *result, bool of_row, const char *label,
                              uint32_t *index, failure *error)
{
    const char *const *labels = of_row ? result->sources : result->targets;
    for (*index = 0; *index < (of_row ? result->rows : result->columns); ++*index)
        if (strcmp(labels[*index], label) == 0)
            return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT,
                "%s: no %s is labelled %s; apsp info --json lists the labels",
                escape(result->path).text, of_row ? "row" : "column", quote(label).text);
}

static short_text format_entry(const void *cells, size_t column, number_type dtype)
{
    const long double entry = stored_value(cells, column, dtype);
    if (dtype == TYPE_F32)
        return format_float((float)entry);
    if (dtype == TYPE_F64)
        return format_double((double)entry);
    short_text out;
    snprintf(out.text, sizeof out.text, "%.0Lf", entry);
    return out;
}

static apsp_status print_distance(const result_file *result, const arguments *args, failure *error)
{
    uint32_t row, column;
    TRY(find_label(result, true, args->operands[1], &row, error));
    TRY(find_label(result, false, args->operands[2], &column, error));
    void *cells = allocate(result->row_bytes, 1, error);
    if (cells && result_read_row(result, row, cells, error) == APSP_OK) {
        const short_text distance = format_entry(cells, column, result->dtype);
        if (args->values[FLAG_JSON])
            printf("{\"distance\": %s}\n",
                   strcmp(distance.text, "inf") == 0 ? "null" : distance.text);
        else
            puts(distance.text);
    }
    free(cells);
    return status_of(error);
}

apsp_status query_command(const arguments *args, failure *error)
{
    result_file result;
    if (result_open(&result, args->operands[0], error) == APSP_OK)
        print_distance(&result, args, error);
    result_close(&result);
    return status_of(error);
}
