/* Carrying out a plan. With ranks, these are collective. */
#ifndef APSP_SOLVER_SOLVE_H
#define APSP_SOLVER_SOLVE_H

#include "solver/delivery.h"
#include "solver/share.h"

typedef struct {
    double kernel_seconds;
    uint32_t rows_verified;
    uint32_t rows_resumed, pivots_resumed; /* that an earlier run had done */
} solve_report;

apsp_status solve_to_sink(const plan *chosen, row_sink sink, const work_context *context,
                          solve_report *report);

/* Into the sink, or into `totals` unless that is NULL. */
apsp_status solve_share(const share *part, row_sink sink, statistics *totals,
                        const work_context *context, solve_report *report);

/* Writes dist.bin into a staged file, which the caller then closes. With the option to resume, it
 * goes on from what the file holds. */
apsp_status solve_to_file(const plan *chosen, const staged_file *file, const work_context *context,
                          solve_report *report);

/* For a plan that wants statistics. Call statistics_free whatever the outcome. */
apsp_status solve_to_statistics(const plan *chosen, statistics *totals, const work_context *context,
                                solve_report *report);

#endif
