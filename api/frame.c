/* A table in memory, read by the rules of a CSV file's columns and rows. */
#include <inttypes.h>
#include <stdio.h>

#include "api/graph.h"
#include "apsp_bindings.h"
#include "base/memory.h"
#include "io/readers/tables/facts.h"
#include "io/readers/tables/integer_order.h"
#include "io/readers/tables/twin_labels.h"
#include "io/readers/tables/vertices.h"
#include "io/readers/tables/ways.h"

enum { FIRST_COST = 2, FIRST_WAY = FIRST_COST + COST_COUNT };

_Static_assert(sizeof(column_choice) == FRAME_ROLES * sizeof(size_t) &&
                   FIRST_WAY + WAYS_COUNT == FRAME_ROLES && (int)FRAME_SAMPLE_ROWS < SAMPLE_ROWS,
               "a frame's roles are those of a column_choice, in its order");

typedef struct {
    input in; /* only names the place in messages */
    const read_options *options;
    const frame_top *top;
    const frame_column *columns; /* by role */
    size_t chosen[FRAME_ROLES];
    way_history history;
    graph_builder builder;
} frame_reader;

static frame_reader reader_for(call *c, const frame_top *top)
{
    return (frame_reader){
        {{"the DataFrame"}, &c->error, .warnings = c->chosen.reading.warnings, .has_rows = true},
        &c->chosen.reading,
        .top = top};
}

static apsp_status choose(frame_reader *r, graph *g)
{
    const frame_top *top = r->top;
    const size_t width = top->column_count, rows = MIN(top->sample_rows, FRAME_SAMPLE_ROWS);
    table_sample *sample = allocate_zeroed(1, sizeof *sample, r->in.error);
    span *fields = allocate((rows + 1) * width, sizeof *fields, r->in.error);
    column_facts *facts = allocate(width, sizeof *facts, r->in.error);
    if (sample && fields && facts) {
        for (size_t i = 0; i < (rows + 1) * width; i++)
            fields[i] = span_trim(span_of(top->texts[i]));
        for (; sample->count <= rows; sample->count++)
            sample->rows[sample->count] =
                (table_row){.fields = fields + sample->count * width, .count = width};
        for (size_t i = 0; i < width; i++)
            facts[i] = sample_column(sample, 1, i, span_trim(span_of(top->texts[i])));
        table_facts table = {{facts, width, .noun = "columns"}, rows, .named = top->named};
        column_choice choice;
        if (choose_columns(&r->in, r->options, &table, &choice, g) == APSP_OK)
            memcpy(r->chosen, &choice, sizeof choice);
    }
    free(sample);
    free(fields);
    free(facts);
    return status_of(r->in.error);
}

apsp_status frame_choose(const frame_top *top, const apsp_options *options,
                         size_t chosen[FRAME_ROLES], apsp_error *error)
{
    call c;
    call_begin(&c, options);
    frame_reader r = reader_for(&c, top);
    choose(&r, NULL);
    memcpy(chosen, r.chosen, sizeof r.chosen);
    return call_end(&c, error);
}

const char *frame_canonical_id(const char *label, char digits[FRAME_ID_BYTES])
{
    id_buffer buffer;
    const bool same = canonical_id(span_of(label), &buffer).text == label;
    _Static_assert(sizeof buffer.text == FRAME_ID_BYTES, "the digits are copied whole");
    return same ? label : memcpy(digits, buffer.text, FRAME_ID_BYTES);
}

static span word_at(const frame_column *column, size_t row)
{
    const int64_t index = integer_at(column->values, row);
    return span_trim(span_of(index < 0 ? "" : column->words[index]));
}

/* For messages. */
static short_text text_at(const frame_column *column, size_t row)
{
    if (column->words)
        return escape_bytes(word_at(column, row).text, word_at(column, row).length);
    return isnan(real_at(column->values, row)) ? (short_text){""}
                                               : format_double(real_at(column->values, row));
}

static number_cell number_at(const frame_reader *r, int role, size_t row)
{
    const frame_column *column = &r->columns[role];
    number_cell cell = {.exists = r->chosen[role] != NO_COLUMN};
    if (cell.exists && column->words) {
        cell.status = parse_weight(word_at(column, row), '.', &cell.value);
    } else if (cell.exists) {
        const listed_weight n = cell.value = listed_at(column->values, row);
        cell.status = n.whole ? (n.value.units == INT64_MIN ? NUMBER_INTEGER_TOO_LARGE : NUMBER_OK)
                      : isnan(n.value.real)       ? NUMBER_MISSING
                      : n.value.real == -INFINITY ? NUMBER_MINUS_INFINITY
                                                  : NUMBER_OK;
    }
    return cell;
}

static apsp_status refuse_cell(const frame_reader *r, int role, size_t row, cost_role cost,
                               number_status status)
{
    const short_text text = text_at(&r->columns[role], row);
    return refuse_cost(&r->in, cost, span_of(text.text), status);
}

static span name_of(const frame_reader *r, int role)
{
    return span_of(r->top->texts[r->chosen[role]]);
}

static apsp_status read_way(frame_reader *r, size_t row, way_word *way)
{
    for (ways_role role = 0; role < WAYS_IN_WORDS && r->options->direction == DIRECTION_OF_FORMAT;
         role++) {
        const int place = FIRST_WAY + (int)role;
        const frame_column *column = &r->columns[place];
        if (r->chosen[place] == NO_COLUMN)
            continue;
        const double number = real_at(column->values, row);
        const way_word word = column->words   ? way_of_word(role, word_at(column, row))
                              : isnan(number) ? SAYS_NOTHING
                                              : way_of_number(role, number);
        const bool may_be_shown = r->history.first_lines[role][word] == 0 || *way != SAYS_NOTHING;
        const short_text text = may_be_shown ? text_at(column, row) : (short_text){""};
        TRY(heed_way_word(&r->history, &r->in, role, name_of(r, place), span_of(text.text), word,
                          way));
    }
    return APSP_OK;
}

static apsp_status read_row(frame_reader *r, size_t row)
{
    enum {
        WEIGHT = FIRST_COST + COST_WEIGHT,
        REVERSE = FIRST_WAY + WAYS_REVERSE,
        COST = FIRST_WAY + WAYS_COST,
        REVERSE_COST = FIRST_WAY + WAYS_REVERSE_COST
    };
    const size_t weight_column = r->chosen[WEIGHT];
    row_values values = {SAYS_NOTHING,
                         number_at(r, WEIGHT, row),
                         number_at(r, REVERSE, row),
                         number_at(r, COST, row),
                         number_at(r, REVERSE_COST, row),
                         weight_column != NO_COLUMN && (weight_column == r->chosen[COST] ||
                                                        weight_column == r->chosen[REVERSE_COST])};
    r->in.line_number = row + 1;
    TRY(read_way(r, row, &values.way));
    edge_ways ways;
    const number_cell *unusable = ways_of_row(r->options, &values, &ways);
    if (unusable == &values.weight || unusable == &values.cost)
        return refuse_cell(r, unusable == &values.weight ? WEIGHT : COST, row, COST_WEIGHT,
                           unusable->status);
    if (unusable)
        return refuse_cell(r, unusable == &values.reverse ? REVERSE : REVERSE_COST, row,
                           COST_REVERSE, unusable->status);
    TRY(builder_add_ways(&r->builder, (uint32_t)integer_at(r->columns[0].values, row),
                         (uint32_t)integer_at(r->columns[1].values, row), ways, r->in.error));
    const bool closed = is_no_edge(ways.forward) && is_no_edge(ways.reverse);
    EACH_FURTHER_COST (role, r->options) {
        const number_cell cost = number_at(r, FIRST_COST + (int)role, row);
        if (!closed && (cost.status != NUMBER_OK || !suits_role(cost.value, role)))
            return refuse_cell(r, FIRST_COST + (int)role, row, role, cost.status);
        TRY(builder_add_cost(&r->builder, role - first_further_cost(r->options), cost.value,
                             r->in.error));
    }
    return APSP_OK;
}

static apsp_status read_rows(call *c, frame_reader *r, size_t row_count, graph *g)
{
    enum { ROWS_BETWEEN_REPORTS = 1 << 16 };
    TRY(builder_expect_costs(&r->builder, g, r->options->along, r->options->skim_count, &c->error));
    TRY(choose(r, g));
    TRY(reserve(&r->builder.edges, &r->builder.edge_capacity, row_count, sizeof *r->builder.edges,
                &c->error));
    for (size_t row = 0; row < row_count; row++) {
        if (row % ROWS_BETWEEN_REPORTS == 0)
            TRY(report_progress(&c->context, NULL, 0));
        TRY(read_row(r, row));
    }
    for (ways_role role = 0; role < WAYS_IN_WORDS; role++)
        if (r->chosen[FIRST_WAY + role] != NO_COLUMN)
            TRY(settle_way_words(&r->history, role, name_of(r, FIRST_WAY + (int)role), &r->builder,
                                 &g->reading, &c->error));
    r->in.line_number = 0;
    return APSP_OK;
}

static label_set *make_labels(const frame_reader *r, frame_column labels, size_t count)
{
    label_set *set = labels.words ? labels_of_texts(labels.words, count, r->in.error)
                                  : labels_create(r->in.error);
    if (set && labels.words && doubt_spellings(set, &r->in) == APSP_OK)
        warn_of_twin_labels(&r->in, set, INFINITY);
    for (size_t v = 0; set && !labels.words && v < count && !failed(r->in.error); v++) {
        char text[24];
        const int length = snprintf(text, sizeof text, "%" PRId64, integer_at(labels.values, v));
        labels_intern(set, text, (size_t)length, &(uint32_t){0}, r->in.error);
    }
    return set;
}

apsp_status graph_from_frame(const frame_top *top, const frame_column columns[FRAME_ROLES],
                             size_t row_count, frame_column labels, size_t vertex_count,
                             const apsp_options *options, apsp_graph **g, apsp_error *error)
{
    call c;
    if (begin_handle(&c, options, g) == APSP_OK) {
        graph *made = &(*g)->graph;
        frame_reader r = reader_for(&c, top);
        r.columns = columns;
        made->reading.format = "edgelist";
        const bool read = read_rows(&c, &r, row_count, made) == APSP_OK;
        label_set *set = read ? make_labels(&r, labels, vertex_count) : NULL;
        if (finish_graph(&c, &r.builder, set, made) == APSP_OK)
            doubt_negatives(&r.in, r.options, made);
        hint_at_direction(&c, made);
    }
    return end_handle(&c, g, error);
}
