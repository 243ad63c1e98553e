#include "cli/export.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/settings.h"

csv_shape csv_shape_from(const arguments *args)
{
    return args->values[FLAG_LONG] ? CSV_LONG : CSV_MATRIX;
}

void print_csv_summary(const arguments *args, const csv_report *written)
{
    if (args->values[FLAG_QUIET])
        return;
    fprintf(stderr, "wrote     %s: CSV, ", escape(args->values[FLAG_OUTPUT]).text);
    if (written->shape == CSV_LONG)
        fprintf(stderr, "%" PRIu64 " reachable pair%s of %u x %u", written->pairs,
                written->pairs == 1 ? "" : "s", written->rows, written->columns);
    else
        fprintf(stderr, "a labelled %u x %u matrix", written->rows, written->columns);
    fprintf(stderr, ", %s\n", format_bytes((double)written->file_bytes).text);
}

static apsp_status export_result(const result_file *result, const arguments *args, failure *error)
{
    solve_options limits;
    TRY(solve_options_from(args, &limits, error));
    arguments with_input = *args; /* so that the output cannot replace the result */
    with_input.values[FLAG_INPUT] = result->path;
    staged_file file;
    TRY(output_open(&file, &with_input, error));

    work_context context = {.threads = limits.threads, .error = error};
    progress_bar bar;
    csv_report written;
    progress_attach(&bar, args, &context);
    write_result_csv(result, csv_shape_from(args), &file, &context, &written);
    progress_erase(&bar);
    TRY(output_close(&file, error));
    print_csv_summary(args, &written);
    return APSP_OK;
}

apsp_status export_command(const arguments *args, failure *error)
{
    result_file result;
    if (result_open(&result, args->operands[0], error) == APSP_OK)
        export_result(&result, args, error);
    result_close(&result);
    return status_of(error);
}
