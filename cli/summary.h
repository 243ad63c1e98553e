/* What a finished job says about itself. */
#ifndef APSP_CLI_SUMMARY_H
#define APSP_CLI_SUMMARY_H

#include "cli/job.h"

/* On standard error: how the graph was read. */
void print_reading(const job *j);

/* On standard error, unless --quiet: how the graph was read, solved and checked. */
void print_summary(const job *j);

/* The keys that every command's --json has. NULL when out of memory. */
json_t *summary_json(const job *j);

#endif
