/* From a network's arcs to rows of the matrix that the dense kernels close. */
#ifndef APSP_SOLVER_ENGINES_CLOSURE_FILL_H
#define APSP_SOLVER_ENGINES_CLOSURE_FILL_H

#include "solver/sinks/delivery.h"

/* Fills `count` rows of `width` work values, from row `first` on. Rows and columns past the
 * network's are padding. */
void fill_rows(const task *t, const network *net, size_t first, size_t count, void *rows,
               size_t width);

#endif
