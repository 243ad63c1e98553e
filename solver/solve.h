/* Carrying out a plan. */
#ifndef APSP_SOLVER_SOLVE_H
#define APSP_SOLVER_SOLVE_H

#include "solver/delivery.h"

typedef struct {
    double kernel_seconds;
    uint32_t rows_verified;
} solve_report;

apsp_status solve_to_sink(const plan *chosen, row_sink sink, const work_context *context,
                          solve_report *report);

/* Writes dist.bin into a staged file, which the caller then closes. */
apsp_status solve_to_file(const plan *chosen, const staged_file *file, const work_context *context,
                          solve_report *report);

/* For a plan that wants statistics. Call statistics_free whatever the outcome. */
apsp_status solve_to_statistics(const plan *chosen, statistics *totals, const work_context *context,
                                solve_report *report);

#endif
