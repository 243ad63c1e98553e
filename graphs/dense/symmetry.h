#ifndef APSP_GRAPHS_DENSE_SYMMETRY_H
#define APSP_GRAPHS_DENSE_SYMMETRY_H

#include "base/context.h"
#include "graphs/core/dense.h"

/* Whether every cell has the same bits as its mirror image. Stops at the first that has not. */
bool cells_are_symmetric(const dense_weights *dense, uint32_t size, const work_context *context);

#endif
