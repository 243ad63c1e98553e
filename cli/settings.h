/* From flags to the library's options. */
#ifndef APSP_CLI_SETTINGS_H
#define APSP_CLI_SETTINGS_H

#include "cli/arguments.h"
#include "solver/settings.h"

/* The limits that no flag sets are the machine's. */
apsp_status settings_from(const arguments *args, settings *chosen, failure *error);
apsp_status solve_options_from(const arguments *args, solve_options *options, failure *error);

/* *bins is 0 without a histogram. */
apsp_status statistics_request_from(const arguments *args, statistics_request *request,
                                    uint64_t *bins, failure *error);

#endif
