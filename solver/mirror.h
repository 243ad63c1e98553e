#ifndef APSP_SOLVER_MIRROR_H
#define APSP_SOLVER_MIRROR_H

#include "base/context.h"
#include "base/number_type.h"

/* Copies a packed square matrix of floats from above its diagonal to below. A route's weights are
 * added in another order on the way back, so inexact sums can differ in their last bits. */
apsp_status mirror_result(void *cells, size_t size, number_type dtype, const work_context *context);

#endif
