/* Closes a matrix strip by strip (see kernels/strips.h): past the device's memory, past the host's,
 * or dealt out among ranks. */
#ifndef APSP_SOLVER_ENGINES_CLOSURE_STREAMING_H
#define APSP_SOLVER_ENGINES_CLOSURE_STREAMING_H

#include "solver/engines/closure/checkpoint.h"

/* Goes on from the pivots that a checkpoint restored. The time added includes the copies and the
 * waits. Collective. */
apsp_status close_in_strips(checkpoints *saving, double *seconds);

#endif
