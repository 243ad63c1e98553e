/* Closes a matrix strip by strip (see kernels/strips.h): past the device's memory, past the host's,
 * or dealt out among ranks. */
#ifndef APSP_SOLVER_STREAMING_H
#define APSP_SOLVER_STREAMING_H

#include "solver/checkpoint.h"

/* Goes on from `pivots_done`. The time added includes the copies and the waits. Collective. */
apsp_status close_in_strips(const row_store *store, uint32_t pivots_done, checkpoints *saving,
                            double *seconds);

#endif
