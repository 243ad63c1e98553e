/* Rows into dist.bin: resuming it, sharing it among ranks, and lending it as a workspace. */
#ifndef APSP_SOLVER_SINKS_FILE_H
#define APSP_SOLVER_SINKS_FILE_H

#include "solver/machine/options.h"
#include "solver/sinks/sink.h"

typedef struct {
    sink sink;
    const solve_options *options;
    workspace room;
    result_writer writer;
    journal log;
    bool resumable;
    int lock;
} file_sink;

/* The caller closes the file afterwards. With the option to resume, a solve goes on from what the
 * file holds. */
file_sink sink_into_file(const staged_file *file, const solve_options *options);

#endif
