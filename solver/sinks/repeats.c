#include "solver/sinks/repeats.h"

#include <string.h>

#include "base/memory.h"

/* `ordinals` has each listed vertex's index among the distinct ones, from 1. */
static apsp_status link_copies(selection *s, const uint32_t *ordinals, uint32_t distinct_count,
                               failure *error)
{
    const uint32_t count = s->listed.count;
    if (!(s->index = allocate(count, 4 * sizeof *s->index, error)))
        return APSP_ERR_MACHINE;
    s->first_copy = s->index + count;
    s->next_copy = s->first_copy + count;
    uint32_t *distinct = s->next_copy + count;
    memset(s->first_copy, 0xff, count * sizeof *s->first_copy);
    for (uint32_t entry = count; entry-- > 0;) {
        const uint32_t index = s->index[entry] = ordinals[s->listed.vertices[entry]] - 1;
        distinct[index] = s->listed.vertices[entry];
        s->next_copy[entry] = s->first_copy[index];
        s->first_copy[index] = entry;
    }
    s->distinct = (vertex_list){distinct, distinct_count};
    return APSP_OK;
}

apsp_status selection_create(selection *s, vertex_list listed, uint32_t vertex_count,
                             failure *error)
{
    *s = (selection){listed, .distinct = listed};
    if (!listed.vertices || listed.count < 2)
        return APSP_OK;
    uint32_t *ordinals = allocate_zeroed(vertex_count, sizeof *ordinals, error), count = 0;
    for (uint32_t entry = 0; ordinals && entry < listed.count; entry++)
        if (ordinals[listed.vertices[entry]] == 0)
            ordinals[listed.vertices[entry]] = ++count;
    if (ordinals && count < listed.count)
        link_copies(s, ordinals, count, error);
    free(ordinals);
    return status_of(error);
}

void selection_free(selection *s)
{
    free(s->index);
    *s = (selection){0};
}

static uint32_t first_copy(const selection *s, uint32_t index)
{
    return s->index ? s->first_copy[index] : index;
}

static uint32_t next_copy(const selection *s, uint32_t entry)
{
    return s->index ? s->next_copy[entry] : NO_VERTEX;
}

static apsp_status put_copies(const repeating_sink *r, uint32_t row, const void *answer,
                              failure *error)
{
    for (uint32_t entry = first_copy(r->sources, row); entry != NO_VERTEX;
         entry = next_copy(r->sources, entry))
        TRY(r->inner->put(r->inner, entry, answer, error));
    return APSP_OK;
}

/* An entry of the targets, above the place of its cell; so these sort by entry. */
static int by_entry(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static apsp_status put_pairs(const repeating_sink *r, uint32_t row, const row_cells *some,
                             failure *error)
{
    const size_t most = r->targets->listed.count, size = r->cell_size;
    uint64_t *order = allocate(most, 2 * sizeof *order + sizeof(uint32_t), error);
    if (!order)
        return APSP_ERR_MACHINE;
    char *cells = (char *)(order + most);
    uint32_t *columns = (uint32_t *)(order + 2 * most), count = 0;
    for (uint32_t i = 0; i < some->count; i++)
        for (uint32_t entry = first_copy(r->targets, column_at(*some, i)); entry != NO_VERTEX;
             entry = next_copy(r->targets, entry))
            order[count++] = (uint64_t)entry << 32 | i;
    qsort(order, count, sizeof *order, by_entry);
    for (uint32_t i = 0; i < count; i++) {
        columns[i] = (uint32_t)(order[i] >> 32);
        memcpy(cells + i * size, (const char *)some->cells + (uint32_t)order[i] * size, size);
    }
    put_copies(r, row, &(row_cells){cells, columns, count}, error);
    free(order);
    return status_of(error);
}

static apsp_status put(sink *self, uint32_t row, const void *answer, failure *error)
{
    const repeating_sink *r = (repeating_sink *)self;
    if (!r->targets->index)
        return put_copies(r, row, answer, error);
    if (self->needs.form == NEEDS_PAIRS)
        return put_pairs(r, row, answer, error);
    const size_t size = r->cell_size;
    char *cells = allocate(r->targets->listed.count, size, error);
    if (!cells)
        return APSP_ERR_MACHINE;
    for (size_t entry = 0; entry < r->targets->listed.count; entry++)
        memcpy(cells + entry * size, (const char *)answer + r->targets->index[entry] * size, size);
    put_copies(r, row, cells, error);
    free(cells);
    return status_of(error);
}

static delivery as_listed(const repeating_sink *r, const delivery *out)
{
    delivery listed = *out;
    listed.task.problem = &r->as_listed;
    listed.sink = r->inner;
    return listed;
}

/* A journal has one place for each row that is solved, so repeated sources cannot be resumed. */
static apsp_status begin(sink *self, const delivery *out)
{
    repeating_sink *r = (repeating_sink *)self;
    r->cell_size = type_size(out->task.types.stored);
    r->as_listed = *out->task.problem;
    r->as_listed.sources = r->sources->listed;
    r->as_listed.targets = r->targets->listed;
    const delivery listed = as_listed(r, out);
    r->inner->needs.repeats_rows = r->sources->index != NULL;
    if (r->inner->begin)
        TRY(r->inner->begin(r->inner, &listed));
    self->room = r->inner->room;
    self->finished = r->sources->index ? NULL : r->inner->finished;
    return APSP_OK;
}

static void seek(sink *self, uint32_t rows_before)
{
    sink *inner = ((repeating_sink *)self)->inner;
    inner->seek(inner, rows_before);
}

static apsp_status finish(sink *self, const delivery *out)
{
    const repeating_sink *r = (repeating_sink *)self;
    const delivery listed = as_listed(r, out);
    return r->inner->finish ? r->inner->finish(r->inner, &listed) : APSP_OK;
}

repeating_sink sink_with_repeats(sink *inner, const selection *sources, const selection *targets)
{
    return (repeating_sink){{inner->needs, put, begin, finish, .seek = inner->seek ? seek : NULL},
                            inner,
                            sources,
                            .targets = targets};
}
