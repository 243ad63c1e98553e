#include "io/readers/tables/matrix_cells.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "io/csv_field.h"

typedef struct {
    input *in;
    const matrix_shape *shape;
    label_set *labels;
    table_row row;
    char *label; /* the last one read, ending in NUL */
    size_t label_capacity;
    bool *has_row;
} matrix_walk;

static apsp_status next_row(matrix_walk *w)
{
    do
        TRY(row_read(&w->row, w->in, w->shape->separator));
    while (w->row.kind == ROW_COMMENT ||
           (w->row.kind == ROW_FIELDS && w->in->line_number < w->shape->first_line));
    if (w->shape->numbered)
        row_drop_first(&w->row);
    return w->row.fault ? REFUSE(w->in, "%s", w->row.fault) : APSP_OK;
}

/* An apostrophe is what keeps a label such as =A1 from being a formula in CSV that apsp wrote. */
static apsp_status read_label(matrix_walk *w, span field, const char **label)
{
    if (field.length == 0)
        return REFUSE(w->in, "a label of the matrix is empty; fill it in");
    TRY(reserve(&w->label, &w->label_capacity, field.length + 1, 1, w->in->error));
    memcpy(w->label, field.text, field.length);
    w->label[field.length] = '\0';
    *label = w->label + (w->label[0] == '\'' && needs_apostrophe(w->label + 1));
    return APSP_OK;
}

static apsp_status add_label(matrix_walk *w, span field)
{
    const char *label;
    TRY(read_label(w, field, &label));
    const uint32_t known = labels_count(w->labels);
    uint32_t index;
    TRY(labels_intern(w->labels, label, strlen(label), &index, w->in->error));
    if (index < known)
        return REFUSE(w->in, "the matrix has the label %s twice; rename one", quote(label).text);
    return APSP_OK;
}

/* Rows may come in another order than the columns. */
static apsp_status identify_row(matrix_walk *w, uint32_t position, uint32_t *index)
{
    *index = position;
    if (!w->shape->top) {
        char number[16];
        snprintf(number, sizeof number, "%" PRIu32, position);
        return add_label(w, w->shape->side ? w->row.fields[0] : span_of(number));
    }
    if (!w->shape->side)
        return APSP_OK;
    const char *label;
    TRY(read_label(w, w->row.fields[0], &label));
    *index = labels_find(w->labels, label);
    if (*index == NO_VERTEX || w->has_row[*index])
        return REFUSE(
            w->in, "the row %s %s; a matrix has the same labels on top and at the side, once each",
            quote(label).text, *index == NO_VERTEX ? "has no column" : "comes twice");
    w->has_row[*index] = true;
    return APSP_OK;
}

static apsp_status walk_rows(matrix_walk *w, cell_visitor *visit, void *state)
{
    const matrix_shape *shape = w->shape;
    const size_t width = shape->side + shape->order;
    if (shape->top)
        TRY(next_row(w));
    for (size_t i = 0; shape->top && i < shape->order; i++)
        TRY(add_label(w, row_field(&w->row, shape->corner + i)));
    uint32_t count = 0;
    for (uint32_t index;; count++) {
        TRY(next_row(w));
        if (w->row.kind == ROW_END || count == shape->order)
            break;
        if (w->row.count < width || row_width(&w->row) > width)
            return REFUSE(
                w->in,
                "the row has %zu fields, but those of this matrix have %zu; write inf for no edge",
                w->row.count, width);
        TRY(identify_row(w, count, &index));
        for (uint32_t column = 0; column < shape->order; column++)
            TRY(visit(state, index, column, w->row.fields[shape->side + column]));
    }
    if (w->row.kind == ROW_END && count == shape->order)
        return APSP_OK;
    return REFUSE(w->in,
                  "the matrix is not square: it has %zu columns, but %s%" PRIu32
                  " rows; give every "
                  "vertex both a row and a column, or pass --format edgelist",
                  shape->order, w->row.kind == ROW_END ? "" : "more than ", count);
}

apsp_status walk_matrix(input *in, const matrix_shape *shape, label_set *labels,
                        cell_visitor *visit, void *state)
{
    matrix_walk w = {.in = in, .shape = shape, .labels = labels, .row.table = TABLE_OF_MATRIX};
    w.has_row = allocate_zeroed(shape->order, sizeof *w.has_row, in->error);
    input_stream(in);
    const apsp_status status = w.has_row ? walk_rows(&w, visit, state) : APSP_ERR_MACHINE;
    free(w.has_row);
    free(w.label);
    row_free(&w.row);
    return status;
}
