/* Has the oracle solve its few rows on spare threads: while elimination keeps just one busy, or
 * while a GPU closes a dense matrix. */
#ifndef APSP_SOLVER_EARLY_ROWS_H
#define APSP_SOLVER_EARLY_ROWS_H

#include "solver/problem.h"

typedef struct early_rows early_rows;

/* NULL, which the others accept, if there are too many rows to keep or no thread is to be had. */
early_rows *early_rows_start(const problem *p, uint32_t verify_rows, int threads);
void early_rows_await(early_rows *early);
void early_rows_free(early_rows *early);

/* The memory that this takes beyond the oracle's usual needs. */
double early_rows_bytes(const problem *p, uint32_t verify_rows, int threads);

/* As oracle_distances. Any thread may ask, once for each row. */
weight *take_oracle_row(early_rows *early, const problem *p, uint32_t row, failure *error);

#endif
