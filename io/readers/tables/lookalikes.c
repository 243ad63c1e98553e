#include "io/readers/tables/lookalikes.h"

#include "io/readers/tables/doubts.h"

/* Shorter lists, typed by hand, show the signs of a pandas header by chance. */
enum { FEWEST_TELLING_ROWS = 4, FEWEST_ROWS_TO_MISS_ZERO = 12, FAR_ABOVE_TWO = 8 };

/* Whether the weight 2 in the first row is unlike all later ones: in having no point, or in size,
 * or in that one of them belongs to the same edge. */
static bool first_weight_is_odd(const table_sample *sample)
{
    bool points = true, far = sample->count >= FEWEST_ROWS_TO_MISS_ZERO, padded = false;
    for (size_t i = 1; i < sample->count; i++) {
        const table_row *row = &sample->rows[i];
        listed_weight length;
        if (parse_weight(row_field(row, 2), '.', &length) != NUMBER_OK)
            return false;
        if (span_is(row_field(row, 0), "0") && span_is(row_field(row, 1), "1"))
            return true;
        points &= span_has(row_field(row, 2), '.');
        padded |= length.whole;
        far &= weight_as_double(length.value, length.whole) > FAR_ABOVE_TWO;
    }
    return far || (points && (padded || sample->count >= FEWEST_TELLING_ROWS));
}

/* "0,1,2" is a common first edge too, so it takes a sign that the row is unlike the others. */
static bool may_have_pandas_header(const reader *r, const table_layout *layout)
{
    const table_row *row = &layout->sample->rows[0];
    const bool weighted = layout->width == 3;
    if (layout->sample->separator != ',' || !span_is(row_field(row, 0), "0") ||
        !span_is(row_field(row, 1), "1") || (layout->width > 2 && !span_is(row_field(row, 2), "2")))
        return false;
    const listed_edge first = r->builder.edges[0];
    if (r->builder.edge_count >= FEWEST_TELLING_ROWS &&
        count_edges_at(&r->builder, first.tail, first.head) == 1)
        return true;
    return weighted && (first_weight_is_odd(layout->sample) ||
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
