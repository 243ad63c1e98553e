#include "cli/export.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/result_job.h"
#include "io/csv_field.h"
#include "io/results/result_pairs.h"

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

/* A compact result may stand for more text than any disk holds. A cell takes two bytes or more. */
static apsp_status check_room(const result_job *j, const result_file *part, const staged_file *file)
{
    if (csv_shape_from(&j->args) == CSV_LONG || has_suffix(file->path, ".gz"))
        return APSP_OK;
    return staged_check_room(file, 2 * (uint64_t)part->rows * part->columns,
                             "; choose some of it with --sources and --targets", j->context.error);
}

static apsp_status export_part(result_job *j, const result_file *part)
{
    staged_file file;
    csv_report written = {0};
    TRY(output_open(&file, &j->args, OUTPUT_TABLE, j->context.error));
    if (check_room(j, part, &file) == APSP_OK)
        write_result_csv(part, csv_shape_from(&j->args), &file, &j->context, &written);
    progress_erase(&j->bar);
    TRY(output_close(&file, j->context.error));
    print_csv_summary(&j->args, j->args.values[OPTION_OUTPUT], &written);
    return APSP_OK;
}

static apsp_status export_result(result_job *j)
{
    failure *error = j->context.error;
    vertex_list lists[] = {{NULL, j->result.rows}, {NULL, j->result.columns}};
    result_file part = {.descriptor = -1};
    for (int side = 0; side < 2 && !failed(error); side++)
        if (j->args.values[LIST_OPTIONS[side]])
            read_result_list(&j->result, side, j->args.values[LIST_OPTIONS[side]], &j->reading,
                             &lists[side], error);
    if (!failed(error) &&
        result_part(&part, &j->result, lists[OUTWARD], lists[INWARD], error) == APSP_OK)
        export_part(j, &part);
    result_close(&part);
    free((void *)lists[OUTWARD].vertices);
    free((void *)lists[INWARD].vertices);
    return status_of(error);
}

apsp_status export_command(const arguments *args, failure *error)
{
    return work_on_result(args, export_result, error);
}
