#include "solver/sinks/memory.h"

#include <string.h>

#include "base/memory.h"
#include "base/vectorised.h"
#include "solver/problem/costs.h"
#include "solver/sinks/delivery.h"

enum { SQUARE = 64 };

/* Through a copy of each square, so that the matrix is read and written only along its rows. */
static SPECIALISED void mirror_band(char *cells, size_t size, size_t cell_size, size_t top)
{
    const size_t rows = MIN(SQUARE, size - top);
    for (size_t left = 0; left <= top; left += SQUARE) {
        char square[SQUARE][SQUARE * sizeof(double)];
        for (size_t j = 0; j < MIN(SQUARE, size - left); j++)
            memcpy(square[j], cells + ((left + j) * size + top) * cell_size, rows * cell_size);
        for (size_t i = 0; i < rows; i++) {
            char *row = cells + ((top + i) * size + left) * cell_size;
            for (size_t j = 0; j < (left == top ? i : SQUARE); j++)
                memcpy(row + j * cell_size, &square[j][i * cell_size], cell_size);
        }
    }
}

/* The longest bands go first, so that the threads end together. */
static void mirror_one_band(void *state, int worker, size_t index)
{
    (void)worker;
    const buffer_sink *m = state;
    const size_t top = (divide_up(m->columns, SQUARE) - 1 - index) * SQUARE;
    if (m->cell_size == sizeof(double))
        mirror_band(m->cells, m->columns, sizeof(double), top);
    else
        mirror_band(m->cells, m->columns, sizeof(float), top);
}

/* A route's weights are added in another order on the way back, so inexact sums can differ in their
 * last bits. */
static bool rounding_breaks_symmetry(const task *t)
{
    const problem *p = t->problem;
    bool breaks =
        !t->types.exact && output_count(p) == 1 && p->sources.count == p->targets.count &&
        (!p->graph->reading.directed || (p->symmetric && !p->shift.heights && !p->answer_cost));
    for (size_t i = 0; breaks && i < p->sources.count; i++)
        breaks = listed_vertex(p->sources, i) == listed_vertex(p->targets, i);
    return breaks;
}

static apsp_status restore_symmetry(sink *self, const delivery *out)
{
    if (failed(out->context->error) || !rounding_breaks_symmetry(&out->task))
        return status_of(out->context->error);
    return run_in_parallel(out->context, "mirroring",
                           divide_up(((buffer_sink *)self)->columns, SQUARE), mirror_one_band,
                           self);
}

static apsp_status put_in_buffer(sink *self, uint32_t row, const void *stored, failure *error)
{
    const buffer_sink *buffer = (buffer_sink *)self;
    const size_t row_bytes = buffer->columns * buffer->cell_size;
    memcpy(buffer->cells + row * row_bytes, stored, row_bytes);
    return status_of(error);
}

buffer_sink sink_into_buffer(void *cells, size_t columns, number_type dtype)
{
    return (buffer_sink){
        {.put = put_in_buffer, .finish = restore_symmetry}, cells, columns, type_size(dtype)};
}

static int call_back(const callback_sink *receiver, uint32_t row, const void *answer)
{
    const row_cells *some = answer;
    return receiver->take_pairs
               ? receiver->take_pairs(receiver->state, row, some->count, some->columns, some->cells)
               : receiver->take_block(receiver->state, row, 1, answer);
}

/* The failure is read and recorded within the turn, so that no block follows a cancellation. */
static apsp_status hand_over(sink *self, uint32_t row, const void *answer, failure *error)
{
    callback_sink *receiver = (callback_sink *)self;
    pthread_mutex_lock(&receiver->turn);
    if (!failed(error) && call_back(receiver, row, answer) != 0)
        record_failure(error, APSP_ERR_CANCELLED, "cancelled");
    pthread_mutex_unlock(&receiver->turn);
    return status_of(error);
}

callback_sink sink_into_callback(apsp_block_callback *callback, void *state)
{
    return (callback_sink){{.put = hand_over}, callback, NULL, state, PTHREAD_MUTEX_INITIALIZER};
}

callback_sink sink_into_pair_callback(apsp_pair_callback *callback, void *state)
{
    return (callback_sink){{.needs.form = NEEDS_PAIRS, .put = hand_over},
                           NULL,
                           callback,
                           state,
                           PTHREAD_MUTEX_INITIALIZER};
}

static apsp_status discard(sink *self, uint32_t row, const void *answer, failure *error)
{
    (void)self, (void)row, (void)answer;
    return status_of(error);
}

sink sink_into_nothing(void)
{
    return (sink){.put = discard};
}
