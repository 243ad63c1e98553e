/* Where methods hand in their rows, in any order and from any worker. Each row is converted to the
 * stored type, checked if it is among the chosen, and passed to the sink. */
#ifndef APSP_SOLVER_DELIVERY_H
#define APSP_SOLVER_DELIVERY_H

#include "solver/plan.h"

typedef struct {
    apsp_status (*put_row)(void *state, uint32_t row, const void *stored, failure *error);
    void *state;
} row_sink;

struct delivery {
    const plan *plan;
    const work_context *context;
    row_sink sink;
    bool *rows_to_verify;
    uint32_t rows_verified;
    char *scratch; /* for each worker, a gathered row and a stored one */
};

#define STAGE_WRITING "writing"

/* Call delivery_free whatever the outcome. */
apsp_status delivery_create(delivery *out, const plan *chosen, row_sink sink,
                            const work_context *context);
void delivery_free(delivery *out);

/* `cells` holds a work value for each column. */
apsp_status deliver_row(delivery *out, int worker, uint32_t row, const void *cells);

/* `cells` holds a work value for each vertex. */
apsp_status deliver_vertex_row(delivery *out, int worker, uint32_t row, const void *cells);

/* The time and memory that taking in all the rows will need. */
forecast estimate_delivery(const plan *candidate);

#endif
