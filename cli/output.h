/* The output file, which is left half written only by SIGKILL or for --resume;
 * and JSON on standard output. */
#ifndef APSP_CLI_OUTPUT_H
#define APSP_CLI_OUTPUT_H

#include "base/text.h"
#include "cli/arguments.h"
#include "io/staged_file.h"
#include "solver/report.h"

void handle_signals(void);

/* As staged_open and staged_close, for the file that -o names. */
apsp_status output_open(staged_file *file, const arguments *args, failure *error);
apsp_status output_close(staged_file *file, failure *error);

/* For a solve's result, at that name with a suffix. It honours --resume, and after long work a
 * signal or a failure leaves it for that. Outputs end in the reverse order of their opening. */
apsp_status output_open_result(staged_file *file, const arguments *args, const char *suffix,
                               failure *error);

/* Ends an output that was only a step on the way. */
apsp_status output_discard(staged_file *file, failure *error);

/* Takes over `object`, which is NULL if building it ran out of memory. */
apsp_status print_json(json_t *object, failure *error);
apsp_status print_json_part(json_t *value, const char *after, failure *error);

/* A length as the user counts it: an integer if it is `whole`. */
short_text format_length(long double length, bool whole);

/* A listener whose state is the arguments: on standard error, unless --quiet. */
apsp_warning_callback print_warning;

#endif
