/* A square matrix as CSV or between blanks. Entry (i, j) is the arc from i to j. */
#include "io/readers/formats/parsers.h"
#include "io/readers/tables/decimal_marks.h"
#include "io/readers/tables/matrix_cells.h"

typedef struct {
    reader *r;
    matrix_shape shape;
    label_set *labels;
    decimal_marks marks;
    uint64_t zero_line; /* of the first zero off the diagonal */
    bool filled[2];     /* a cell above the diagonal is not empty; one below it */
    bool has_infinity;
} text_matrix;

apsp_status probe_text_matrix(reader *r, bool *found)
{
    matrix_shape shape;
    TRY(find_matrix_shape(&r->in, r->options, &shape));
    /* --format csv says little against a matrix, but settles a doubt. */
    if (shape.verdict == MATRIX_DOUBTFUL && !r->options->format)
        return REFUSE_AT(&r->in, shape.first_line,
                         "the table is ambiguous: edges, or a square matrix; pass --format matrix, "
                         "or --format edgelist and perhaps --weight");
    *found = shape.verdict == MATRIX_SURE && (!r->options->format || (shape.top && shape.side));
    return APSP_OK;
}

/* A pivot table's margins cross in its grand total. */
static apsp_status doubt_diagonal(const text_matrix *m, uint32_t vertex)
{
    const span label = span_of(labels_text(m->labels, vertex));
    if (vertex + 1 < m->shape.order ||
        !(span_among(label, "total totals sum all") || span_is(label, "grand total")))
        return APSP_OK;
    return REFUSE(&m->r->in,
                  "the last row and column, %s, look like totals; remove them, or put 0 where they "
                  "cross",
                  quote_span(label).text);
}

static apsp_status read_cell(void *state, uint32_t row, uint32_t column, span text)
{
    text_matrix *m = state;
    reader *r = m->r;
    const bool diagonal = row == column;
    if (text.length == 0 || (diagonal && is_diagonal_filler(text)))
        return APSP_OK;
    m->filled[row > column] |= !diagonal;
    listed_weight value;
    TRY(marks_parse_cost(&m->marks, &r->in, COST_WEIGHT, text, &value));
    value = heed_negatives(r->options, value);
    m->has_infinity |= is_no_edge(value) && !diagonal;
    if (is_no_edge(value) || (is_zero(value) && (diagonal || r->options->zeros == ZEROS_ABSENT)))
        return APSP_OK;
    if (diagonal)
        TRY(doubt_diagonal(m, row));
    if (is_zero(value) && m->zero_line == 0)
        m->zero_line = r->in.line_number;
    return reader_add_edge(r, row, column, r->options->unweighted ? whole_weight(1) : value, false);
}

static apsp_status read_cells(text_matrix *m)
{
    reader *r = m->r;
    TRY(walk_matrix(&r->in, &m->shape, m->labels, read_cell, m));
    TRY(marks_check(&m->marks, &r->in, m->shape.separator));
    if (m->zero_line > 0 && !m->has_infinity && r->options->zeros == ZEROS_OF_FILE)
        return REFUSE_AT(
            &r->in, m->zero_line,
            "a zero off the matrix's diagonal is ambiguous: an edge of length 0, or no "
            "edge; pass --zeros edge or --zeros absent");
    if (m->filled[0] != m->filled[1] && r->options->direction == DIRECTION_OF_FORMAT)
        return REFUSE_AT(&r->in, 0,
                         "only one triangle of the matrix is filled in; pass --undirected if it "
                         "stands for both ways, or else --directed");
    r->in.line_number = m->shape.top ? m->shape.first_line : 0;
    for (uint32_t vertex = 0; vertex < labels_count(m->labels); vertex++)
        TRY(vertices_declare(&r->vertices, &r->in, span_of(labels_text(m->labels, vertex))));
    reader_describe_weight(r, "matrix entries");
    return reader_finish(r);
}

apsp_status read_text_matrix(reader *r)
{
    text_matrix m = {.r = r};
    TRY(find_matrix_shape(&r->in, r->options, &m.shape));
    if (m.shape.order == 0)
        return REFUSE(&r->in, "the matrix is empty: it has no vertices");
    m.labels = labels_create(r->in.error);
    const apsp_status status = m.labels ? read_cells(&m) : APSP_ERR_MACHINE;
    labels_free(m.labels);
    return status;
}
