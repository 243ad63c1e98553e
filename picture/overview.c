#include "picture/overview.h"

#include "base/memory.h"

typedef struct {
    long double sum; /* a double could overflow */
    uint64_t reachable;
} patch_total;

typedef struct {
    const result_file *result;
    const overview *view;
    char *cells;         /* a row of the result for each worker */
    patch_total *totals; /* a row of the grid for each worker */
    failure *error;
} reduction;

static uint32_t start_of_part(size_t part, uint32_t parts, uint32_t count)
{
    return (uint32_t)((uint64_t)part * count / parts);
}

static void add_row(const reduction *r, const void *cells, patch_total *totals)
{
    const number_type dtype = r->result->dtype;
    uint32_t column = 0;
    for (uint32_t x = 0; x < r->view->columns; x++) {
        const uint32_t end = start_of_part(x + 1, r->view->columns, r->result->columns);
        patch_total total = totals[x];
        for (; column < end; column++) {
            const long double distance = stored_value(cells, column, dtype);
            if (isfinite(distance)) {
                total.sum += distance;
                total.reachable++;
            }
        }
        totals[x] = total;
    }
}

/* One thread sums a whole band in order, so the picture does not depend on the thread count. */
static void reduce_band(void *state, int worker, size_t y)
{
    const reduction *r = state;
    const overview *view = r->view;
    char *cells = r->cells + (size_t)worker * r->result->row_bytes;
    patch_total *totals = r->totals + (size_t)worker * view->columns;
    for (uint32_t x = 0; x < view->columns; x++)
        totals[x] = (patch_total){0};

    const uint32_t first = start_of_part(y, view->rows, r->result->rows);
    const uint32_t end = start_of_part(y + 1, view->rows, r->result->rows);
    for (uint32_t row = first; row < end; row++) {
        if (result_read_row(r->result, row, cells, r->error) != APSP_OK)
            return;
        add_row(r, cells, totals);
    }
    for (uint32_t x = 0; x < view->columns; x++) {
        const uint64_t width = start_of_part(x + 1, view->columns, r->result->columns) -
                               start_of_part(x, view->columns, r->result->columns);
        const uint64_t pairs = width * (end - first), reachable = totals[x].reachable;
        view->patches[y * view->columns + x] =
            (patch){reachable ? (double)(totals[x].sum / reachable) : NAN,
                    (double)(pairs - reachable) / (double)pairs};
    }
}

static void survey_patches(overview *view)
{
    view->least = view->most = NAN;
    for (size_t i = 0; i < (size_t)view->rows * view->columns; i++) {
        const patch p = view->patches[i];
        view->least = fmin(view->least, p.mean);
        view->most = fmax(view->most, p.mean);
        view->has_unreachable |= p.unreachable > 0;
        view->has_mixture |= p.unreachable > 0 && p.unreachable < 1;
    }
    /* Means of equal distances differ by rounding, which must not be stretched into a pattern. */
    if (view->averaged && view->most - view->least < 1e-13 * fabs(view->most))
        view->least = view->most;
}

static apsp_status reduce(overview *view, const result_file *result, uint32_t most_rows,
                          uint32_t most_columns, const work_context *context)
{
    failure *error = context->error;
    *view = (overview){.rows = MIN(result->rows, most_rows),
                       .columns = MIN(result->columns, most_columns),
                       .averaged = result->rows > most_rows || result->columns > most_columns};
    view->patches = allocate((size_t)view->rows * view->columns, sizeof(patch), error);
    const size_t workers = (size_t)context->threads;
    reduction r = {result, view, allocate(workers, result->row_bytes, error),
                   allocate(workers * view->columns, sizeof(patch_total), error), error};
    if (run_in_parallel(context, "reading", view->rows, reduce_band, &r) == APSP_OK)
        survey_patches(view);
    free(r.cells);
    free(r.totals);
    return status_of(error);
}

/* The middle of each of `wanted` stretches. */
static vertex_list spread_evenly(uint32_t count, uint32_t wanted, failure *error)
{
    uint32_t *positions = allocate(wanted, sizeof *positions, error);
    for (uint32_t i = 0; positions && i < wanted; i++)
        positions[i] = start_of_part(2 * (size_t)i + 1, 2 * wanted, count);
    return (vertex_list){positions, wanted};
}

apsp_status overview_read(overview *view, const result_file *result, uint32_t most_rows,
                          uint32_t most_columns, const work_context *context)
{
    enum { VISITED_SIDE = 4000 };
    const uint32_t height = MIN(result->rows, MAX(most_rows, VISITED_SIDE)),
                   width = MIN(result->columns, MAX(most_columns, VISITED_SIDE));
    if (!is_compact(result) ||
        (uint64_t)result->rows * result->columns <=
            MAX((uint64_t)height * width, (uint64_t)VISITED_SIDE * VISITED_SIDE))
        return reduce(view, result, most_rows, most_columns, context);
    const vertex_list rows = spread_evenly(result->rows, height, context->error),
                      columns = spread_evenly(result->columns, width, context->error);
    result_file sample = {.descriptor = -1};
    *view = (overview){0};
    if (!failed(context->error) &&
        result_part(&sample, result, rows, columns, context->error) == APSP_OK)
        reduce(view, &sample, most_rows, most_columns, context);
    view->sampled = true;
    result_close(&sample);
    free((void *)rows.vertices);
    free((void *)columns.vertices);
    return status_of(context->error);
}
