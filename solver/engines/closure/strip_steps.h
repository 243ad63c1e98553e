/* The steps of kernels/strips.h on the layout's device, for strips that lie in the host's memory.
 */
#ifndef APSP_SOLVER_ENGINES_CLOSURE_STRIP_STEPS_H
#define APSP_SOLVER_ENGINES_CLOSURE_STRIP_STEPS_H

#include "solver/engines/closure/row_store.h"

typedef struct {
    const row_store *store;
    pivot_panel panel;   /* the caller sets each round's first pivot and depth */
    char *pivots;        /* the distances among the round's pivots */
    char *worker_memory; /* for each worker: its scratch and, on a GPU, its strip */
    size_t scratch_bytes, worker_bytes;
} strip_steps;

/* Call strip_steps_free whatever the outcome. */
apsp_status strip_steps_create(strip_steps *steps, const row_store *store);
void strip_steps_free(strip_steps *steps);

/* A round is: take each strip of the pivots' rows, close the pivots, and relax every strip. Workers
 * may take or relax at once. `strips` is at most strips_at_once. Failures are in the store's
 * context. */
void strip_steps_take(const strip_steps *steps, int worker, uint32_t first_row, char *rows);
apsp_status strip_steps_close_pivots(const strip_steps *steps, const work_context *context);
void strip_steps_relax(const strip_steps *steps, int worker, char *rows, size_t strips,
                       const work_context *context);

#endif
