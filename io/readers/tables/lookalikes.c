#include "io/readers/tables/lookalikes.h"

#include "io/readers/tables/doubts.h"

/* Shorter lists, typed by hand, show the signs of a pandas header by chance. */
enum { FEWEST_TELLING_ROWS = 4, FEWEST_ROWS_TO_MISS_ZERO = 12 };

static bool later_weights_have_points(const table_sample *sample)
{
    for (size_t i = 1; i < sample->count; i++)
        if (!span_has(row_field(&sample->rows[i], 2), '.'))
            return false;
    return true;
}

/* "0,1,2" is a common first edge too, so it takes a sign that the row is unlike the others. */
static bool may_have_pandas_header(const reader *r, const table_layout *layout)
{
    const table_row *row = &layout->sample->rows[0];
    const bool weighted = layout->width == 3;
    if (layout->sample->separator != ',' || r->builder.edge_count < FEWEST_TELLING_ROWS ||
        !span_is(row_field(row, 0), "0") || !span_is(row_field(row, 1), "1") ||
        (layout->width > 2 && !span_is(row_field(row, 2), "2")))
        return false;
    const listed_edge first = r->builder.edges[0];
    if (count_edges_at(&r->builder, first.tail, first.head) == 1)
        return true;
    return weighted && (later_weights_have_points(layout->sample) ||
                        (r->builder.edge_count >= FEWEST_ROWS_TO_MISS_ZERO &&
                         count_edges_at(&r->builder, first.tail, first.tail) == 1));
}

apsp_status doubt_lookalikes(const reader *r, const table_layout *layout, uint64_t metis_rows)
{
    if (layout->header || r->options->format)
        return APSP_OK;
    const uint64_t line_number = layout->sample->line_numbers[0];
    if (metis_rows == r->builder.edge_count)
        return REFUSE_AT(&r->in, line_number,
                         "this line is ambiguous: an edge, or a METIS header that the lines below "
                         "bear out; pass --format metis or --format edgelist");
    if (may_have_pandas_header(r, layout))
        return REFUSE_AT(&r->in, line_number,
                         "this line is ambiguous: an edge unlike the others, or the column numbers "
                         "that pandas writes as a header; start a header with \"# \", or pass "
                         "--format edgelist");
    return APSP_OK;
}
