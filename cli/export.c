#include "cli/export.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/result_job.h"
#include "io/csv_field.h"

csv_shape csv_shape_from(const arguments *args)
{
    return args->values[OPTION_LONG] ? CSV_LONG : CSV_MATRIX;
}

void print_csv_summary(const arguments *args, const char *path, const csv_report *written)
{
    if (args->values[OPTION_QUIET])
        return;
    fprintf(stderr, "wrote     %s: %s, ", escape(path).text,
            separator_for(path) == ',' ? "CSV" : "TSV");
    if (written->shape == CSV_LONG)
        fprintf(stderr, "%" PRIu64 " reachable pair%s of %u x %u", written->pairs,
                written->pairs == 1 ? "" : "s", written->rows, written->columns);
    else
        fprintf(stderr, "a labelled %u x %u matrix", written->rows, written->columns);
    fprintf(stderr, ", %s\n", format_bytes((double)written->file_bytes).text);
}

static apsp_status export_result(result_job *j)
{
    staged_file file;
    csv_report written;
    TRY(output_open(&file, &j->args, OUTPUT_TABLE, j->context.error));
    write_result_csv(&j->result, csv_shape_from(&j->args), &file, &j->context, &written);
    progress_erase(&j->bar);
    TRY(output_close(&file, j->context.error));
    print_csv_summary(&j->args, j->args.values[OPTION_OUTPUT], &written);
    return APSP_OK;
}

apsp_status export_command(const arguments *args, failure *error)
{
    return work_on_result(args, export_result, error);
}
