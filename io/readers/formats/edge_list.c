/* Edge lists and CSV. The first rows give the layout; every row is then held to it. */
#include <inttypes.h>

#include "base/memory.h"
#include "io/readers/formats/metis_header.h"
#include "io/readers/formats/parsers.h"
#include "io/readers/tables/decimal_marks.h"
#include "io/readers/tables/doubts.h"
#include "io/readers/tables/lookalikes.h"
#include "io/readers/tables/names.h"
#include "io/readers/tables/plain_rows.h"

typedef struct {
    reader *r;
    table_layout layout;
    table_row row;
    decimal_marks marks;
    const char *dictionary_keys[COST_COUNT]; /* NULL for a cost that no dictionary gives */
    bool numbered;                           /* the vertices seem to be numbers */
    uint64_t last_edge_line;
} edge_table;

static const char *separator_name(char separator)
{
    switch (separator) {
    case '\t': return "tabs";
    case ',': return "commas";
    case ';': return "semicolons";
    case '|': return "bars";
    default: return "blanks";
    }
}

static apsp_status check_width(const edge_table *table)
{
    const table_layout *layout = &table->layout;
    const table_row *row = &table->row;
    const input *in = &table->r->in;
    if (row->fault)
        return REFUSE(in, "%s", row->fault);
    if (row->count == layout->width ||
        (row->count > layout->width && row_width(row) <= layout->width))
        return APSP_OK;
    return REFUSE(in,
                  "%s has %zu field%s between %s, but line %" PRIu64 " has %zu; %s, and start "
                  "a title, count or note with \"# \"",
                  quote_span(row->line).text, row->count, row->count == 1 ? "" : "s",
                  separator_name(layout->sample->separator),
                  layout->header ? layout->header_line : layout->sample->line_numbers[0],
                  layout->width,
                  row->count < layout->width
                      ? "fill in a missing weight or label"
                      : "give every row the same columns, quote a field that holds the separator");
}

/* The text after 'key': in a dictionary; empty if it has no such key. */
static span dictionary_value(span dictionary, const char *key)
{
    const size_t length = strlen(key);
    int depth = 0;
    for (span rest = dictionary; rest.length > length + 3; rest = span_after(rest, 1)) {
        depth += (rest.text[0] == '{') - (rest.text[0] == '}');
        if (depth != 1 || rest.text[0] != '\'' || memcmp(rest.text + 1, key, length) != 0 ||
            !span_starts(span_after(rest, length + 1), "':"))
            continue;
        const span value = span_after(rest, length + 3);
        const char *comma = memchr(value.text, ',', value.length);
        return span_trim(span_between(value.text, comma ? comma : value.text + value.length - 1));
    }
    return span_of("");
}

static apsp_status read_attribute(const edge_table *table, cost_role role, listed_weight *cost)
{
    const span dictionary = table->row.fields[2];
    const span value = dictionary_value(dictionary, table->dictionary_keys[role]);
    if (value.length == 0)
        return REFUSE(&table->r->in, "%s has no %s; choose an attribute with %s, or %s",
                      quote_span(dictionary).text, quote(table->dictionary_keys[role]).text,
                      cost_wording[role].flag, cost_wording[role].without);
    return parse_cost(&table->r->in, role, value, '.', cost);
}

static apsp_status read_cost(edge_table *table, cost_role role, listed_weight *cost)
{
    const table_layout *layout = &table->layout;
    const span *fields = table->row.fields;
    if (layout->costs[role] != NO_COLUMN)
        return marks_parse_cost(&table->marks, &table->r->in, role, fields[layout->costs[role]],
                                cost);
    if (table->dictionary_keys[role])
        return read_attribute(table, role, cost);
    if (role == COST_WEIGHT && layout->dictionary && !table->r->options->unweighted &&
        !span_is(fields[2], "{}"))
        return REFUSE(&table->r->in,
                      "this edge has %s but the first has no attributes; give every "
                      "edge a weight, or pass --unweighted",
                      quote_span(fields[2]).text);
    return APSP_OK;
}

/* Files joined with cat repeat their header. Where the row could be an edge, it is not skipped. */
static apsp_status check_for_header(const edge_table *table, const span ends[2], bool *repeated)
{
    const table_layout *layout = &table->layout;
    *repeated = layout->header != NULL;
    for (size_t i = 0; *repeated && i < layout->width; i++)
        *repeated = span_equals(table->row.fields[i], layout->header->fields[i]);
    if (*repeated)
        return APSP_OK;
    const bool swapped = layout->header && layout->costs[COST_WEIGHT] == NO_COLUMN &&
                         span_equals(ends[SOURCE], layout->header->fields[layout->ends[TARGET]]) &&
                         span_equals(ends[TARGET], layout->header->fields[layout->ends[SOURCE]]);
    const bool among_numbers = table->numbered && !is_digit(ends[TARGET].text[0]);
    if (swapped || (among_numbers && names_both_ends(&table->row)))
        return REFUSE(&table->r->in,
                      "%s looks like a header among the edges; keep one header, on "
                      "top, and one order of columns",
                      quote_span(table->row.line).text);
    return APSP_OK;
}

static apsp_status read_edge(edge_table *table)
{
    const table_layout *layout = &table->layout;
    TRY(check_width(table));
    const span ends[2] = {table->row.fields[layout->ends[SOURCE]],
                          table->row.fields[layout->ends[TARGET]]};
    for (int end = SOURCE; end <= TARGET; end++)
        TRY(doubt_label(table->r, ends[end], table->numbered));
    bool repeated_header = false;
    if (!is_digit(ends[SOURCE].text[0]))
        TRY(check_for_header(table, ends, &repeated_header));
    if (repeated_header)
        return APSP_OK;
    edge_costs costs = unread_costs();
    EACH_COST (role, costs)
        TRY(read_cost(table, role, &costs.of[role]));
    table->last_edge_line = table->r->in.line_number;
    TRY(reader_add_labelled_edge(table->r, ends, costs.of[COST_WEIGHT], false));
    return reader_add_along(table->r, costs.of[COST_ALONG]);
}

static apsp_status read_rows(edge_table *table)
{
    input *in = &table->r->in;
    input_stream(in);
    for (;;) {
        if (in->line_number >= table->layout.header_line)
            TRY(read_plain_rows(table->r, &table->layout, &table->marks));
        TRY(row_read(&table->row, in, table->layout.sample->separator));
        if (table->row.kind == ROW_END)
            return APSP_OK;
        if (table->row.kind == ROW_COMMENT)
            TRY(doubt_comment(table->r, &table->layout, &table->row));
        else if (in->line_number > table->layout.header_line)
            TRY(read_edge(table));
    }
}

static apsp_status choose_dictionary_keys(edge_table *table)
{
    reader *r = table->r;
    const char **keys = table->dictionary_keys;
    for (cost_role role = 0; role < COST_COUNT; role++)
        keys[role] = asked_cost(r->options, role);
    const bool empty = span_is(table->layout.sample->rows[0].fields[2], "{}");
    if (!keys[COST_WEIGHT] && !r->options->unweighted && !empty) {
        keys[COST_WEIGHT] = "weight";
        if (keys[COST_ALONG] && strcmp(keys[COST_ALONG], keys[COST_WEIGHT]) == 0)
            return refuse_weight_left_to_guess(&r->in);
    }
    for (cost_role role = 0; role < COST_COUNT; role++)
        if (keys[role])
            name_cost(&r->result->reading, role, "attribute", span_of(keys[role]));
    return APSP_OK;
}

static apsp_status read_table(edge_table *table, const table_sample *sample)
{
    reader *r = table->r;
    TRY(find_header(r, sample, &table->layout));
    TRY(choose_columns(r, &table->layout));
    TRY(doubt_direction(r, &table->layout));
    table->numbered = has_numbered_vertices(&table->layout);
    if (table->layout.dictionary)
        TRY(choose_dictionary_keys(table));
    const uint64_t metis_rows = count_even_metis_rows(input_head(&r->in));
    TRY(read_rows(table));
    TRY(marks_check(&table->marks, &r->in, sample->separator));
    TRY(doubt_edges(r, &table->layout, table->last_edge_line));
    TRY(doubt_lookalikes(r, &table->layout, metis_rows));
    return reader_finish(r);
}

apsp_status read_edge_list(reader *r)
{
    edge_table table = {.r = r};
    table_sample *sample;
    apsp_status status = sample_table(&r->in, &sample);
    if (status == APSP_OK)
        status = read_table(&table, sample);
    row_free(&table.row);
    sample_free(sample);
    return status;
}
