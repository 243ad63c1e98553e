#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/summary.h"

static apsp_status report(const job *j, failure *error)
{
    const uint32_t rows = j->problem.sources.count, columns = j->problem.targets.count;
    print_summary(j);
    if (!j->args->values[FLAG_QUIET])
        fprintf(stderr, "wrote     %s: %u x %u %s, %s\n", escape(j->args->values[FLAG_OUTPUT]).text,
                rows, columns, type_name(j->plan.dtype),
                format_bytes((double)rows * columns * (double)type_size(j->plan.dtype)).text);
    return j->args->values[FLAG_JSON] ? print_json(summary_json(j), error) : APSP_OK;
}

apsp_status solve_command(const arguments *args, failure *error)
{
    job j;
    staged_file file;
    TRY(job_configure(&j, args, error));
    TRY(output_open(&file, args, error));
    if (job_prepare(&j) == APSP_OK)
        solve_to_file(&j.plan, &file, &j.context, &j.report);
    job_end_solve(&j);
    if (output_close(&file, error) == APSP_OK)
        report(&j, error);
    job_free(&j);
    return status_of(error);
}
