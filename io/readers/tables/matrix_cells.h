/* Walks the cells of a graph's square text table. */
#ifndef APSP_IO_READERS_TABLES_MATRIX_CELLS_H
#define APSP_IO_READERS_TABLES_MATRIX_CELLS_H

#include "graphs/labels.h"
#include "io/readers/tables/matrix_shape.h"

/* `row` and `column` are numbers of labels. */
typedef apsp_status cell_visitor(void *state, uint32_t row, uint32_t column, span text);

/* Visits every cell, row after row, and refuses a table that is not square. Fills the empty
 * `labels`: from the top, before any visit; else from the side; else with the numbers from 0. */
apsp_status walk_matrix(input *in, const matrix_shape *shape, label_set *labels,
                        cell_visitor *visit, void *state);

#endif
