/* What a solve into a file may use of the disk besides its result. */
#ifndef APSP_SOLVER_WORKSPACE_H
#define APSP_SOLVER_WORKSPACE_H

#include "io/journal.h"

typedef struct workspace {
    const staged_file *file;
    uint64_t matrix_offset; /* past the result: room for the forecast's file_bytes */
    bool resumable;
    solve_identity identity; /* if so */
    uint32_t pivots_resumed; /* set by the closure */
} workspace;

#endif
