#include <unistd.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/export.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "solver/sinks/file.h"

/* Copies of the labels: a result's trailer has them twice. As CSV, so have the fields; the header
 * has them once, and each thread's rows twice. */
enum { CSV_LABEL_COPIES = 5, THREAD_LABEL_COPIES = 2, THREAD_BYTES = 2 << 20 };

typedef struct {
    bool is_csv;
    file_sink rows;
    pair_spool spool;
    csv_report written;
} output;

static void write_csv(job *j, output *out, const staged_file *file)
{
    const problem *p = &j->solver.problem;
    const staged_file *matrix = out->rows.room.file;
    const double labels = (double)labels_bytes(j->graph.labels);
    const work_context context = with_threads(
        &j->context, workers_within(&j->solver.plan.task.machine, CSV_LABEL_COPIES * labels,
                                    THREAD_LABEL_COPIES * labels + THREAD_BYTES, SIZE_MAX));
    instance_forget(&j->solver);
    if (out->rows.spool) {
        write_spool_csv(&out->spool, p->graph->labels, j->solver.sources.listed,
                        j->solver.targets.listed, file, &context, &out->written);
    } else {
        result_file result;
        /* On SMB a lock is mandatory, and only the open file that holds it can read. */
        if (result_adopt(&result, dup(matrix->descriptor), matrix->partial_path, context.error) ==
            APSP_OK)
            write_result_csv(&result, csv_shape_from(j->args), file, &context, &out->written);
        result_close(&result);
    }
    progress_erase(&j->bar);
}

/* Rows come in any order and need not fit in memory, so those of CSV are gathered on the disk. */
static apsp_status solve_into(job *j, const solve_files *files, output *outputs)
{
    sink *sinks[MOST_OUTPUTS];
    for (uint32_t i = 0; i <= j->args->skim_count; i++) {
        output *out = &outputs[i];
        const staged_file *file = out->is_csv ? &files->matrices[i] : &files->named[i];
        out->rows = job_keeps_pairs(j) ? sink_into_spool(file, &j->solver.options, &out->spool)
                                       : sink_into_file(file, &j->solver.options);
        sinks[i] = &out->rows.sink;
        if (out->is_csv) /* the first sink's needs are those planned for */
            sinks[0]->needs.label_copies = CSV_LABEL_COPIES + THREAD_LABEL_COPIES;
    }
    TRY(job_read(j));
    TRY(job_solve(j, sinks));
    for (uint32_t i = 0; i <= j->args->skim_count && !failed(j->context.error); i++)
        if (outputs[i].is_csv && leads(j->solver.options.ranks))
            write_csv(j, &outputs[i], &files->named[i]);
    return status_of(j->context.error);
}

static apsp_status report(const job *j, const output *outputs, failure *error)
{
    print_summary(j);
    for (uint32_t i = 0; i <= j->args->skim_count && !j->args->values[FLAG_QUIET]; i++) {
        if (outputs[i].is_csv) {
            print_csv_summary(j->args, output_name(j->args, i), &outputs[i].written);
        } else {
            fprintf(stderr, "wrote     %s: ", escape(output_name(j->args, i)).text);
            print_matrix_size(stderr, j, i);
        }
    }
    return j->args->values[FLAG_JSON] ? print_json(summary_json(j), error) : APSP_OK;
}

apsp_status solve_command(const arguments *args, failure *error)
{
    job j;
    solve_files files = {0};
    output outputs[MOST_OUTPUTS] = {0};
    bool any_csv = false;
    TRY(job_configure(&j, args, error));
    if (args->skim_count > 0 && !args->values[FLAG_OUTPUT])
        return FAIL(error, APSP_ERR_INPUT,
                    "--skim needs -o FILE too, for the distances; for one column's totals alone, "
                    "use --along COLUMN -o FILE");
    for (uint32_t i = 0; i <= args->skim_count; i++)
        any_csv |= outputs[i].is_csv = output_name(args, i) && names_csv(output_name(args, i));
    if (args->values[FLAG_LONG] && !any_csv)
        return FAIL(error, APSP_ERR_INPUT,
                    "--long needs a CSV output: -o FILE.csv or FILE.tsv, perhaps with .gz");
    if (outputs_open(&files, args, error) == APSP_OK)
        solve_into(&j, &files, outputs);
    for (uint32_t i = 0; i <= args->skim_count; i++)
        spool_free(&outputs[i].spool);
    if (outputs_close(&files, error) == APSP_OK && leads(j.solver.options.ranks))
        report(&j, outputs, error);
    job_free(&j);
    return status_of(error);
}
