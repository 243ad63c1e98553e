/* Finds the machine's profile for a command, and says when it is passed over. */
#ifndef APSP_CLI_PROFILE_H
#define APSP_CLI_PROFILE_H

#include <limits.h>

#include "cli/arguments.h"
#include "solver/options.h"
#include "solver/profile_file.h"

typedef struct {
    char path[PATH_MAX]; /* empty if none is named and there is no cache folder */
    saved_profile saved;
} profile_source;

/* Points the options into `source`, if there is a usable profile. One that is unusable gets a note,
 * as does a missing one that --profile names, if it is `expected`. */
void profile_adopt(profile_source *source, const arguments *args, bool expected,
                   solve_options *options);

void note_if_of_another_gpu(const arguments *args, const solve_options *options,
                            const gpu_device *gpu);

#endif
