/* The commands. Each prints its own results; main prints a failure. */
#ifndef APSP_CLI_COMMANDS_H
#define APSP_CLI_COMMANDS_H

#include "cli/arguments.h"

typedef apsp_status command_function(const arguments *args, failure *error);

command_function solve_command, stats_command, route_command, plan_command, calibrate_command,
    generate_command, info_command, query_command, export_command, plot_command;

#endif
