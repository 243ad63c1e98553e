/* Compares rows, as they are about to be stored, with the oracle's. */
#ifndef APSP_SOLVER_VERIFY_H
#define APSP_SOLVER_VERIFY_H

#include "solver/plan.h"

/* Flags the rows to check, spread over the matrix. The caller frees it. NULL on failure. */
bool *choose_rows_to_verify(uint32_t row_count, uint32_t wanted, failure *error);

/* Exact plans must agree exactly, others to n times their work type's epsilon. */
apsp_status verify_row(const plan *chosen, early_rows *early, uint32_t row, const void *stored,
                       failure *error);

apsp_status verify_tally(const plan *chosen, early_rows *early, uint32_t row,
                         const row_tally *tally, failure *error);

/* What undoing the potentials may add to an inexact distance's error; else 0. */
double reweighting_tolerance(const problem *p);

/* Whether that may pass the usual relative tolerance. */
bool reweighting_costs_digits(const problem *p);

#endif
