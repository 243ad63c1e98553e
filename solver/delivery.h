/* Where methods hand in their rows, in any order and from any worker. For a sink, each row is
 * converted to the stored type and checked if it is among the chosen; for statistics, tallied. */
#ifndef APSP_SOLVER_DELIVERY_H
#define APSP_SOLVER_DELIVERY_H

#include "kernels/sweep.h"
#include "solver/statistics.h"

typedef struct {
    apsp_status (*put_row)(void *state, uint32_t row, const void *stored, failure *error);
    void *state;
} row_sink;

struct delivery {
    const plan *plan;
    const work_context *context;
    const uint32_t
        *rows; /* where the plan is for a share, the whole problem's row for each; else NULL */
    row_sink sink;
    statistics *statistics; /* takes the sink's place, unless NULL */
    bool *rows_to_verify;
    early_rows *early_rows; /* the plan's; or if it has none, any that the method starts */
    uint32_t rows_verified, rows_delivered;
    char *scratch; /* for each worker, a gathered row and a stored one */
};

#define STAGE_WRITING "writing"

static inline uint32_t whole_row(const delivery *out, uint32_t row)
{
    return out->rows ? out->rows[row] : row;
}

/* Call delivery_free whatever the outcome. */
apsp_status delivery_create(delivery *out, const plan *chosen, const work_context *context);
void delivery_free(delivery *out);

/* `cells` holds a work value for each column. */
apsp_status deliver_row(delivery *out, int worker, uint32_t row, const void *cells);

/* `cells` holds a work value for each vertex. */
apsp_status deliver_vertex_row(delivery *out, int worker, uint32_t row, const void *cells);

/* For statistics: a row that has been tallied already. */
void deliver_tally(delivery *out, uint32_t row, row_tally tally);

/* Whether the sweep's own totals are all that the plan needs, so that no row need be formed. */
bool lane_totals_suffice(const plan *chosen);
void deliver_lane_totals(delivery *out, uint32_t row, lane_totals totals);

/* The memory that taking in the rows needs. */
double delivery_bytes(const plan *candidate);

/* The time for `workers` to deliver every row, if they also share `thread_seconds` of making them.
 */
double seconds_with_delivery(const plan *candidate, int workers, double thread_seconds);

#endif
