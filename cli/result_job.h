/* What the commands that take a result share. */
#ifndef APSP_CLI_RESULT_JOB_H
#define APSP_CLI_RESULT_JOB_H

#include "cli/progress.h"
#include "io/readers/bytes/read_options.h"
#include "io/results/result_reader.h"

typedef struct {
    arguments args; /* with the result as their input */
    result_file result;
    read_options reading; /* of a list of pairs */
    work_context context;
    progress_bar bar;
} result_job;

/* Runs the work on the result that the first operand names. */
apsp_status work_on_result(const arguments *args, apsp_status (*work)(result_job *j),
                           failure *error);

#endif
