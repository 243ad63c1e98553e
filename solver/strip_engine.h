/* The steps of kernels/strips.h on the plan's device, for strips that lie in the host's memory. */
#ifndef APSP_SOLVER_STRIP_ENGINE_H
#define APSP_SOLVER_STRIP_ENGINE_H

#include "solver/row_store.h"

typedef struct {
    const row_store *store;
    pivot_panel panel;   /* the caller sets each round's first pivot and depth */
    char *pivots;        /* D[K][K] */
    char *worker_memory; /* for each: its scratch and, on a GPU, its strip */
    size_t scratch_bytes, worker_bytes;
} strip_engine;

/* Call strip_engine_free whatever the outcome. */
apsp_status strip_engine_create(strip_engine *engine, const row_store *store);
void strip_engine_free(strip_engine *engine);

/* A round is: take each strip of the pivots' rows, close the pivots, and relax every strip. Workers
 * may take or relax at once. `strips` is at most strips_at_once. Failures are in the store's
 * context. */
void strip_engine_take(const strip_engine *engine, int worker, uint32_t first_row, char *rows);
apsp_status strip_engine_close_pivots(const strip_engine *engine, const work_context *context);
void strip_engine_relax(const strip_engine *engine, int worker, char *rows, size_t strips,
                        const work_context *context);

#endif
