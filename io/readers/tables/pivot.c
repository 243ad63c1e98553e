#include "io/readers/tables/pivot.h"

#include "base/memory.h"
#include "io/readers/tables/names.h"
#include "io/readers/tables/side_columns.h"

static bool is_known(const side_table *t, span text)
{
    return side_find(t, SOURCE, text) != NO_VERTEX;
}

static bool holds_cells(const table_row *row, size_t first)
{
    for (size_t i = first; i < row->count; i++)
        if (!is_number(row->fields[i]) && !is_diagonal_filler(row->fields[i]))
            return false;
    return true;
}

/* At least half must be known. A word among numbers names a column of a list. */
static bool holds_labels(const side_table *t, const table_row *row, size_t first)
{
    size_t known = 0, numbers = 0, words = 0, count = 0;
    for (size_t i = first; i < row_width(row); i++) {
        const span label = row->fields[i];
        const bool found = is_known(t, label);
        if (!found && (names_margin(label) || span_is(label, "(blank)")))
            continue;
        count++;
        known += found;
        numbers += is_number(label);
        words += !found && !is_number(label);
    }
    return known > 0 && 2 * known >= count && (words == 0 || numbers == 0);
}

static bool is_corner(const side_table *t, span text)
{
    return !is_number(text) && !is_known(t, text) && !is_placeholder(text);
}

bool says_turned(span corner)
{
    const span side = span_before(span_before(corner, '/'), '\\');
    return names_end(side, TARGET) ||
           names_end(span_after(corner, MIN(side.length + 1, corner.length)), SOURCE);
}

/* R's read.csv turns the heading 3 into X3. But X1, X2... are also its names for any columns. */
static void drop_r_prefixes(const side_table *t, table_row *top)
{
    bool has_corner = false;
    for (size_t i = 0; i < top->count && !names_both_ends(top); i++) {
        const span name = top->fields[i], rest = span_after(name, span_starts(name, "X"));
        has_corner |= names_end(name, SOURCE) || names_end(name, TARGET);
        if (span_is(name, "x1") && !has_corner)
            return;
        if (i > 0 && is_number(rest) && !is_known(t, name))
            top->fields[i] = rest;
    }
}

static pivot lay_labels_over(side_table *t, size_t index)
{
    drop_r_prefixes(t, &t->sample->rows[index]);
    const table_row *top = &t->sample->rows[index], *next = top + 1;
    const bool cornered = is_corner(t, row_field(top, 0));
    const bool numbered =
        cornered && is_corner(t, row_field(top, 1)) &&
        (top->fields[0].length == 0 || meaning_of(top->fields[0]) == NAME_ROW_NUMBER) &&
        sample_column(t->sample, index + 1, 0, span_of("")).counts_rows &&
        side_count_known(t, index + 1, 1) > 0;
    const size_t corner = cornered + numbered; /* R writes none */
    if ((!cornered && top->count + 1 != next->count) || !holds_labels(t, top, corner) ||
        !holds_cells(next, 1 + numbered) ||
        (names_both_ends(top) && !is_known(t, top->fields[top->count - 1])))
        return (pivot){0};
    /* pandas may give the side's name a row of its own. */
    const bool side_named = cornered && index + 2 < t->sample->count && row_width(next) == 1 &&
                            is_corner(t, next->fields[0]);
    t->layout.first_row = index + 1 + side_named;
    return (pivot){1 + numbered, row_width(top) - corner, top->fields + corner,
                   t->sample->line_numbers[index],
                   cornered && says_turned(side_named ? next->fields[0] : top->fields[corner - 1])};
}

/* Titles are narrower than the labels below them. */
static pivot find_labels(side_table *t)
{
    const table_sample *sample = t->sample;
    for (size_t i = 0, widest = 0; i + 1 < MIN(sample->count, MAX_TITLE_ROWS); i++) {
        const table_row *row = &sample->rows[i];
        const pivot found =
            !row->fault && row_width(row) > widest ? lay_labels_over(t, i) : (pivot){0};
        if (found.count > 0 || t->options->frame ||
            (!row->fault && !is_corner(t, row_field(row, 0))))
            return found;
        /* Without values=, pandas writes the amount's name above every label. */
        if (row_field(row, 0).length > 0 ||
            !span_equals(row_field(row, 1), row_field(row, row->count - 1)))
            widest = MAX(widest, row_width(row));
    }
    return (pivot){0};
}

/* Two or three columns without names may also be origins, destinations and trips. */
static apsp_status doubt_narrow(side_table *t, pivot *p)
{
    const table_sample *sample = t->sample;
    const size_t first = t->layout.first_row, rows = sample->count - first;
    bool numbers = true, idle_diagonal = rows == p->count;
    for (size_t i = 0; i < rows; i++) {
        const table_row *row = &sample->rows[first + i];
        const span diagonal = row_field(row, p->first_cell + i);
        listed_weight cell;
        numbers &= holds_cells(row, p->first_cell);
        idle_diagonal &= parse_weight(diagonal, '.', &cell) != NUMBER_OK || is_zero(cell);
    }
    const bool lists_pairs = side_count_known(t, first, p->first_cell) == rows &&
                             side_count_known(t, first, p->first_cell + 1) == rows;
    const bool numbers_rows = p->top && rows != p->count &&
                              span_is(sample->rows[first].fields[0], "0") &&
                              sample_column(sample, first, 0, span_of("")).counts_rows;
    if (!numbers || numbers_rows || (p->top && side_count_known(t, first, 0) < rows))
        p->count = 0;
    else if (lists_pairs && !idle_diagonal)
        return REFUSE_AT(
            &t->in, 0,
            "the trips are ambiguous: a matrix, or a row for each pair; name the "
            "columns %s, or label a matrix on top and at the side, which is named origin",
            t->role->header);
    return APSP_OK;
}

apsp_status find_pivot(side_table *t, size_t rows, size_t columns, pivot *found)
{
    const table_sample *sample = t->sample;
    const table_row *first = &sample->rows[0];
    *found = find_labels(t);
    if (found->count == 0 && !t->options->frame && !first->fault && count_numbers(first) > 0 &&
        holds_cells(first, 0)) {
        const size_t width = MAX(row_width(first), MIN(first->count, columns));
        const bool fits =
            width == columns && (sample->whole ? sample->count == rows : sample->count <= rows);
        if (fits || width > 3)
            *found = (pivot){.count = width};
    }
    const table_row *top = first + (found->top ? t->layout.first_row - 1 : 0);
    if ((found->count == 2 || found->count == 3) &&
        (!found->top || (top->fields[0].length == 0 && counts_columns(top, 1))))
        TRY(doubt_narrow(t, found));
    t->layout.width = found->first_cell + found->count;
    t->columns[0] = found->first_cell - (found->first_cell > 0);
    t->columns[1] = t->layout.width - (found->count > 0); /* so that a short row is refused */
    return APSP_OK;
}
