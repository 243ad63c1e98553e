/* From a kernel's numbers to the user's: potentials and scale undone, in the stored type. */
#ifndef APSP_SOLVER_STORE_H
#define APSP_SOLVER_STORE_H

#include "solver/plan.h"

/* `cells` holds one work value for each column. Fails on a distance that the dtype cannot hold. */
apsp_status store_row(const plan *chosen, uint32_t row, const void *cells, void *stored,
                      failure *error);

#endif
