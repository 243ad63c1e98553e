/* What a sweep needs on either device: the closed core, the program, and the order of the rows. */
#ifndef APSP_SOLVER_SWEEP_SETUP_H
#define APSP_SOLVER_SWEEP_SETUP_H

#include "kernels/sweep.h"
#include "solver/closure.h"

typedef struct {
    closure core;
    sweep_program program; /* on the host, but for the core's cells */
    size_t down_arc_count;

    /* The problem's rows by the positions of their sources, so that a batch's are neighbours. */
    uint32_t *rows, *sources;
} sweep_setup;

/* Call sweep_setup_free whatever the outcome. */
apsp_status sweep_setup_create(sweep_setup *setup, const plan *chosen, const work_context *context,
                               double *kernel_seconds);
void sweep_setup_free(sweep_setup *setup);

/* Lists the rows in that order. */
apsp_status order_rows(const plan *chosen, uint32_t *rows, failure *error);

/* The most vertices that `batch_size` consecutive sources can climb to. */
size_t largest_ascent(const plan *chosen, size_t batch_size);

/* The relaxations that sweeping one source takes, with each column's store or sum as a few more. */
double relaxations_per_source(const plan *candidate);

/* Of those, the ones that read the core's rows. */
double core_reads_per_source(const plan *candidate);

double sweep_program_bytes(const plan *candidate);

/* For elimination, the core and the program. */
forecast estimate_sweep_setup(const plan *candidate);

#endif
