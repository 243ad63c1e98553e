#ifndef APSP_API_SMALL_INPUT_H
#define APSP_API_SMALL_INPUT_H

#include "io/readers/read.h"
#include "solver/small.h"

/* A caller's matrix as a small one, with no graph made. Returns false to decline: if it is not
 * small, or if graph_of_matrix might refuse it. */
bool load_small_matrix(small_matrix *m, const apsp_matrix *matrix, const read_options *meaning);

#endif
