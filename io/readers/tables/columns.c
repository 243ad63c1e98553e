/* Chooses a table's source, target and cost columns, or says why it cannot. */
#include <stdio.h>

#include "base/memory.h"
#include "io/readers/tables/layout.h"
#include "io/readers/tables/names.h"

static const table_row *first_edge_row(const table_layout *layout)
{
    return &layout->sample->rows[layout->first_row];
}

/* A named column that is empty in the sample may hold numbers further down. */
static bool may_hold_numbers(const table_layout *layout, size_t column)
{
    bool empty = true;
    for (size_t i = layout->first_row; i < layout->sample->count; i++) {
        const span value = row_field(&layout->sample->rows[i], column);
        if (may_be_number(value))
            return true;
        empty &= value.length == 0;
    }
    return empty && layout->header && row_field(layout->header, column).length > 0;
}

static bool counts_the_rows(const table_layout *layout, size_t column)
{
    uint64_t number, previous = 0;
    for (size_t i = layout->first_row; i < layout->sample->count; i++, previous = number)
        if (!parse_count(row_field(&layout->sample->rows[i], column), &number) ||
            (i > layout->first_row && number != previous + 1))
            return false;
    return true;
}

/* pandas and R leave the first column, their row numbers, without a name. */
static bool is_row_number(const table_layout *layout, size_t column)
{
    if (!layout->header)
        return false;
    const span name = row_field(layout->header, column);
    if (column == 0 && name.length == 0)
        return is_number(row_field(first_edge_row(layout), 0));
    return meaning_of(name) == NAME_ROW_NUMBER;
}

static void describe_columns(const table_layout *layout, column_list *list)
{
    const table_row *names = layout->header ? layout->header : first_edge_row(layout);
    for (size_t i = 0; i < list->count; i++)
        list->columns[i] = (column_facts){
            .name = row_field(names, i),
            .numeric = may_hold_numbers(layout, i) && !is_row_number(layout, i),
        };
}

static apsp_status resolve(const input *in, const table_layout *layout, const column_list *list,
                           const char *flag, span asked, size_t *column)
{
    uint64_t number;
    asked = span_trim(asked);
    const bool by_number = parse_count(asked, &number);
    if (by_number && number >= 1 && number <= list->count) {
        *column = number - 1;
        return APSP_OK;
    }
    if (layout->header)
        return find_column(in, list, flag, asked, column);
    return REFUSE(in, "%s %s: no header has that name; give a number from 1, of the columns %s",
                  flag, quote_span(asked).text, list_columns(list).text);
}

static apsp_status take_asked_ends(const reader *r, table_layout *layout, const column_list *list)
{
    const char *asked = r->options->columns, *comma = strchr(asked, ',');
    if (!comma || strchr(comma + 1, ','))
        return REFUSE_AT(&r->in, 0,
                         "--columns %s is not two columns; write --columns SOURCE,TARGET",
                         quote(asked).text);
    TRY(resolve(&r->in, layout, list, "--columns", span_between(asked, comma),
                &layout->ends[SOURCE]));
    return resolve(&r->in, layout, list, "--columns", span_of(comma + 1), &layout->ends[TARGET]);
}

static apsp_status refuse_ambiguous_ends(const reader *r, const column_list *list)
{
    return REFUSE(&r->in,
                  "the source and target are ambiguous among the columns %s; choose them "
                  "with --columns SOURCE,TARGET, and the weight with --weight",
                  list_columns(list).text);
}

/* Returns the number of ways to pair a source with a target, in the first family that has any. */
static size_t find_named_ends(table_layout *layout, const column_list *list)
{
    for (int family = 0; family < END_FAMILY_COUNT; family++) {
        size_t matches[2] = {0, 0};
        for (size_t i = 0; i < list->count; i++) {
            for (int end = SOURCE; end <= TARGET; end++) {
                if (end_family(list->columns[i].name, end) == family) {
                    matches[end]++;
                    layout->ends[end] = i;
                }
            }
        }
        if (matches[SOURCE] > 0 && matches[TARGET] > 0)
            return matches[SOURCE] * matches[TARGET];
    }
    return 0;
}

static bool may_be_end(const table_layout *layout, const column_list *list, size_t column)
{
    if (holds_cost(layout, column) || (list->count > 2 && is_row_number(layout, column)))
        return false;
    return !layout->header || meaning_of(list->columns[column].name) != NAME_WEIGHT;
}

static bool names_fit_ends(const table_layout *layout, const column_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const span name = list->columns[i].name;
        for (int end = SOURCE; end <= TARGET; end++)
            if (i == layout->ends[end] ? name.length == 0 : end_family(name, end) != NO_FAMILY)
                return false;
    }
    return true;
}

/* The first two columns that can be ends are, unless the names or the numbers speak against it. */
static bool take_first_ends(const reader *r, table_layout *layout, const column_list *list)
{
    size_t free_count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!may_be_end(layout, list, i))
            continue;
        if (free_count < 2)
            layout->ends[free_count] = i;
        free_count++;
    }
    if (free_count < 2 || (layout->header && !names_fit_ends(layout, list)))
        return false;
    if (free_count == 2 || holds_cost(layout, layout->ends[TARGET] + 1))
        return true;
    if (layout->header && free_count < list->count && layout->ends[SOURCE] == 0 &&
        meaning_of(list->columns[layout->ends[TARGET] + 1].name) != NAME_WEIGHT)
        return false;
    const bool chosen = r->options->weight || r->options->unweighted || r->options->along;
    return list->count == 3 || !chosen || !counts_the_rows(layout, layout->ends[SOURCE]);
}

static apsp_status choose_ends(const reader *r, table_layout *layout, const column_list *list)
{
    if (r->options->columns)
        return take_asked_ends(r, layout, list);
    const size_t pairings = layout->header ? find_named_ends(layout, list) : 0;
    if (pairings == 1 || (pairings == 0 && take_first_ends(r, layout, list)))
        return APSP_OK;
    return refuse_ambiguous_ends(r, list);
}

static apsp_status choose_weight(const reader *r, table_layout *layout, column_list *list)
{
    list->columns[layout->ends[SOURCE]].taken = list->columns[layout->ends[TARGET]].taken = true;
    const size_t along = layout->costs[COST_ALONG];
    if (layout->header)
        return guess_weight(&r->in, list, along, &layout->costs[COST_WEIGHT]);
    if (list->count == 3 && along != NO_COLUMN)
        return refuse_weight_left_to_guess(&r->in);
    if (list->count == (along == 3 ? 4 : 3) && !list->columns[2].taken)
        layout->costs[COST_WEIGHT] = 2;
    else if (list->count > 2)
        return REFUSE(&r->in,
                      "the weight is ambiguous among the unnamed columns %s; choose it with "
                      "--weight NUMBER or pass --unweighted, and give --columns "
                      "SOURCE,TARGET unless they are 1,2",
                      list_columns(list).text);
    return APSP_OK;
}

static void record_sources(reader *r, const table_layout *layout, const column_list *list)
{
    for (cost_role role = 0; role < COST_COUNT; role++) {
        const size_t column = layout->costs[role];
        if (column != NO_COLUMN && layout->header)
            name_cost(&r->result->reading, role, "column", list->columns[column].name);
        else if (column != NO_COLUMN)
            number_cost(&r->result->reading, role, column);
    }
}

static apsp_status check_chosen_once(const reader *r, const table_layout *layout,
                                     const column_list *list)
{
    const size_t source = layout->ends[SOURCE], target = layout->ends[TARGET];
    for (cost_role role = 0; role < COST_COUNT; role++)
        if (source == target || source == layout->costs[role] || target == layout->costs[role])
            return REFUSE(&r->in, "one column is chosen twice among %s; correct --columns or %s",
                          list_columns(list).text, cost_wording[role].flag);
    return APSP_OK;
}

static apsp_status choose_from(reader *r, table_layout *layout, column_list *list)
{
    const read_options *options = r->options;
    for (cost_role role = 0; role < COST_COUNT; role++)
        if (asked_cost(options, role) && !layout->dictionary)
            TRY(resolve(&r->in, layout, list, cost_wording[role].flag,
                        span_of(asked_cost(options, role)), &layout->costs[role]));
    TRY(choose_ends(r, layout, list));
    TRY(check_chosen_once(r, layout, list));
    if (!options->weight && !options->unweighted && !layout->dictionary)
        TRY(choose_weight(r, layout, list));
    record_sources(r, layout, list);
    return APSP_OK;
}

apsp_status choose_columns(reader *r, table_layout *layout)
{
    column_list list = {allocate(layout->width, sizeof *list.columns, r->in.error), layout->width,
                        "columns"};
    if (!list.columns)
        return APSP_ERR_MACHINE;
    describe_columns(layout, &list);
    layout->dictionary = !layout->header && layout->width == 3 &&
                         is_dictionary(row_field(first_edge_row(layout), 2));
    r->in.line_number = layout->header ? layout->header_line : layout->sample->line_numbers[0];
    const apsp_status status = choose_from(r, layout, &list);
    free(list.columns);
    return status;
}
