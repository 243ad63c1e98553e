#include "io/results/result_csv.h"

#include <string.h>

#include "base/memory.h"
#include "base/number_text.h"
#include "base/text.h"
#include "io/csv_field.h"
#include "io/writers/block_writer.h"

/* A block's text stays in the L2 cache, and is long enough to compress well. */
enum { CELLS_PER_BLOCK = 1 << 15 };

/* Labels as CSV fields, each followed by the separator: label i lies from starts[i] to starts[i +
 * 1]. */
typedef struct {
    char *text;
    size_t *starts;
} field_list;

typedef struct {
    const result_file *result; /* with a spool, only its shape and labels */
    const pair_spool *spool;   /* or NULL */
    csv_shape shape;
    char separator;
    field_list sources, targets;
    uint32_t *first_rows; /* of each block past the header's, and then the number of rows */
    char *cells;          /* a row for each worker */
    uint64_t pairs;
    failure *error;
} csv_writer;

bool names_csv(const char *path)
{
    return has_suffix(path, ".csv") || has_suffix(path, ".csv.gz") || separator_for(path) == '\t';
}

static apsp_status list_fields(field_list *list, const char *const *labels, uint32_t count,
                               char separator, failure *error)
{
    size_t room = 0;
    for (uint32_t i = 0; i < count; i++)
        room += csv_field_room(labels[i]) + 1;
    list->text = allocate(room, 1, error);
    list->starts = allocate_zeroed((size_t)count + 1, sizeof *list->starts, error);
    if (!list->text || !list->starts)
        return APSP_ERR_MACHINE;
    for (uint32_t i = 0; i < count; i++) {
        char *end = put_csv_field(list->text + list->starts[i], labels[i]);
        *end++ = separator;
        list->starts[i + 1] = (size_t)(end - list->text);
    }
    return APSP_OK;
}

static size_t field_bytes(const field_list *list, size_t index)
{
    return list->starts[index + 1] - list->starts[index];
}

static char *put_field(char *to, const field_list *list, size_t index)
{
    return mempcpy(to, list->text + list->starts[index], field_bytes(list, index));
}

static apsp_status make_room(const csv_writer *w, text_block *block, size_t bytes)
{
    return reserve(&block->bytes, &block->capacity, block->length + bytes, 1, w->error);
}

/* The matrix's corner is empty, as pandas and R write it, so that it clashes with no label. */
static apsp_status compose_header(const csv_writer *w, text_block *block)
{
    const size_t target_bytes = w->targets.starts[w->result->columns];
    TRY(make_room(w, block, sizeof PAIR_HEADER + target_bytes));
    char *to = stpcpy(block->bytes, w->shape == CSV_LONG ? PAIR_HEADER : ",");
    replace_commas(block->bytes, w->separator);
    if (w->shape == CSV_MATRIX)
        to = mempcpy(to, w->targets.text, target_bytes);
    to[-1] = '\n';
    block->length = (size_t)(to - block->bytes);
    return APSP_OK;
}

static apsp_status compose_matrix_row(const csv_writer *w, size_t row, const void *cells,
                                      text_block *block)
{
    const size_t columns = w->result->columns;
    TRY(make_room(w, block, field_bytes(&w->sources, row) + columns * (NUMBER_TEXT_ROOM + 1)));
    char *to = put_field(block->bytes + block->length, &w->sources, row);
    for (size_t column = 0; column < columns; column++) {
        to = put_stored(to, cells, column, w->result->dtype);
        *to++ = w->separator;
    }
    to[-1] = '\n';
    block->length = (size_t)(to - block->bytes);
    return APSP_OK;
}

/* `columns` is NULL if the cells are a whole row. */
static apsp_status compose_pairs(csv_writer *w, size_t row, const void *cells,
                                 const uint32_t *columns, size_t count, text_block *block)
{
    TRY(make_room(w, block,
                  w->targets.starts[w->result->columns] +
                      count * (field_bytes(&w->sources, row) + NUMBER_TEXT_ROOM + 1)));
    char *to = block->bytes + block->length;
    uint64_t pairs = 0;
    for (size_t i = 0; i < count; i++) {
        if (stored_value(cells, i, w->result->dtype) == INFINITY)
            continue;
        to = put_field(put_field(to, &w->sources, row), &w->targets, columns ? columns[i] : i);
        to = put_stored(to, cells, i, w->result->dtype);
        *to++ = '\n';
        pairs++;
    }
    block->length = (size_t)(to - block->bytes);
    __atomic_fetch_add(&w->pairs, pairs, __ATOMIC_RELAXED);
    return APSP_OK;
}

static size_t cells_in_row(const csv_writer *w, uint32_t row)
{
    return w->spool ? w->spool->index[row].count : w->result->columns;
}

static apsp_status compose_row(csv_writer *w, uint32_t row, void *scratch, text_block *block)
{
    const void *cells = scratch;
    const uint32_t *columns = NULL;
    TRY(w->spool ? spool_read(w->spool, row, scratch, &cells, &columns, w->error)
                 : result_read_row(w->result, row, scratch, w->error));
    return w->shape == CSV_LONG ? compose_pairs(w, row, cells, columns, cells_in_row(w, row), block)
                                : compose_matrix_row(w, row, cells, block);
}

/* The first block is the header. */
static void compose_block(void *state, int worker, size_t index, text_block *block)
{
    csv_writer *w = state;
    if (index == 0) {
        compose_header(w, block);
        return;
    }
    for (uint32_t row = w->first_rows[index - 1]; row < w->first_rows[index] && !failed(w->error);
         row++)
        compose_row(w, row, w->cells + (size_t)worker * w->result->row_bytes, block);
}

/* Returns the number of blocks, the header's included. */
static size_t divide_rows(csv_writer *w)
{
    size_t blocks = 0, cells = CELLS_PER_BLOCK;
    for (uint32_t row = 0; row < w->result->rows; cells += MAX(cells_in_row(w, row), 1), row++) {
        if (cells >= CELLS_PER_BLOCK) {
            w->first_rows[blocks++] = row;
            cells = 0;
        }
    }
    w->first_rows[blocks++] = w->result->rows;
    return blocks;
}

static apsp_status write_csv(csv_writer w, const staged_file *file, const work_context *context,
                             csv_report *report)
{
    const result_file *result = w.result;
    failure *error = w.error = context->error;
    w.separator = separator_for(file->path);
    w.cells = allocate((size_t)context->threads, result->row_bytes, error);
    w.first_rows = allocate((size_t)result->rows + 1, sizeof *w.first_rows, error);
    *report = (csv_report){.shape = w.shape, .rows = result->rows, .columns = result->columns};
    if (w.cells && w.first_rows &&
        list_fields(&w.sources, result->sources, result->rows, w.separator, error) == APSP_OK &&
        list_fields(&w.targets, result->targets, result->columns, w.separator, error) == APSP_OK)
        write_blocks(file, divide_rows(&w), compose_block, &w, context, &report->file_bytes);
    report->pairs = w.pairs;
    free(w.cells);
    free(w.first_rows);
    free(w.sources.text);
    free(w.sources.starts);
    free(w.targets.text);
    free(w.targets.starts);
    return status_of(error);
}

apsp_status write_result_csv(const result_file *result, csv_shape shape, const staged_file *file,
                             const work_context *context, csv_report *report)
{
    return write_csv((csv_writer){result, .shape = shape}, file, context, report);
}

static const char **list_labels(const label_set *labels, vertex_list list, failure *error)
{
    const char **texts = allocate(list.count, sizeof *texts, error);
    for (uint32_t i = 0; texts && i < list.count; i++)
        texts[i] = labels_text(labels, listed_vertex(list, i));
    return texts;
}

apsp_status write_spool_csv(const pair_spool *spool, const label_set *labels, vertex_list sources,
                            vertex_list targets, const staged_file *file,
                            const work_context *context, csv_report *report)
{
    const result_file outline = {.rows = spool->rows,
                                 .columns = spool->columns,
                                 .dtype = spool->dtype,
                                 .row_bytes = spool_record_bytes(spool, spool->columns),
                                 .sources = list_labels(labels, sources, context->error),
                                 .targets = list_labels(labels, targets, context->error)};
    if (outline.sources && outline.targets)
        write_csv((csv_writer){&outline, spool, .shape = CSV_LONG}, file, context, report);
    free(outline.sources);
    free(outline.targets);
    return status_of(context->error);
}
