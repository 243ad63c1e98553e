/* From flags to the library's options. */
#ifndef APSP_CLI_SETTINGS_H
#define APSP_CLI_SETTINGS_H

#include "cli/arguments.h"
#include "io/readers/read.h"
#include "solver/options.h"
#include "solver/problem.h"

apsp_status solve_options_from(const arguments *args, solve_options *options, failure *error);
apsp_status read_options_from(const arguments *args, const solve_options *limits,
                              read_options *options, failure *error);

/* All but the lists of vertices, which need the graph. */
apsp_status scope_from(const arguments *args, const solve_options *limits, problem_scope *scope,
                       failure *error);

/* *bins is 0 without a histogram. */
apsp_status statistics_request_from(const arguments *args, statistics_request *request,
                                    uint64_t *bins, failure *error);

#endif
