#include "io/readers/tables/plain_scan.h"

#include "io/readers/tables/rows.h"

/* Each scan returns what follows, or NULL. None passes a line's ending. */

typedef struct {
    span text;
    listed_weight value;
    char mark; /* or NUL */
} plain_number;

typedef struct {
    uint32_t ends[2];
    span labels[2];
    plain_number numbers[COST_COUNT];
    bool both_ways;
} plain_row;

static inline const char *scan_digits(const char *at, uint64_t *value)
{
    uint64_t sum = *value;
    for (; is_digit(*at); at++)
        sum = 10 * sum + (uint64_t)(*at - '0');
    *value = sum;
    return at;
}

static inline const char *scan_integer_label(const char *at, uint32_t *label)
{
    uint64_t value = 0;
    const char *end = scan_digits(at, &value);
    *label = (uint32_t)value;
    const bool plain = end > at && end - at <= 9 && (*at != '0' || end - at == 1);
    return plain && value < MAX_VERTICES ? end : NULL;
}

/* A blank, a comment, a tuple, a dictionary or a byte order mark. */
static bool may_start_more_than_text(char c)
{
    return is_blank(c) || c == '#' || c == '%' || c == '(' || c == '{' || c == '\xef';
}

/* Up to `closer` or a control character. */
static const char *scan_text(const char *at, const char *end, char closer, span *text)
{
    const char *start = at;
    while (*at != closer && (unsigned char)*at >= ' ') {
        const size_t size =
            (unsigned char)*at < 0x80 ? 1 : utf8_character_length(at, (size_t)(end - at));
        if (size == 0)
            return NULL;
        at += size;
    }
    *text = span_between(start, at);
    return at > start && may_start_more_than_text(*start) ? NULL : at;
}

static bool is_plain_label(const plain_shape *shape, span label, int end)
{
    if (label.length == 0 || label.text[label.length - 1] == ' ')
        return false;
    if (shape->numbered)
        return is_digit(label.text[0]) && !span_has(label, ' ');
    return end == PLAIN_HEAD ||
           !(span_equals(label, shape->end_names[0]) || span_equals(label, shape->end_names[1]));
}

static const char *scan_any_number(const char *at, const char *end, char closer, bool in_table,
                                   plain_number *number)
{
    at = scan_text(at, end, closer, &number->text);
    if (!at)
        return NULL;
    const bool comma = in_table && span_has(number->text, ',');
    number->mark = (char)(comma ? ',' : span_has(number->text, '.') ? '.' : '\0');
    const number_status status = parse_weight(number->text, comma ? ',' : '.', &number->value);
    return status == NUMBER_OK && !is_no_edge(number->value) ? at : NULL;
}

static inline const char *scan_short_number(const char *at, char closer, plain_number *number)
{
    uint64_t digits = 0;
    const char *point = scan_digits(at, &digits);
    const bool has_point = *point == '.';
    const char *end = has_point ? scan_digits(point + 1, &digits) : point;
    if (point == at || end - at > SHORT_DECIMAL_DIGITS || (*end > ' ' && *end != closer))
        return NULL;
    number->text = span_between(at, end);
    number->mark = has_point ? '.' : '\0';
    number->value = has_point ? short_decimal(digits, (size_t)(end - point - 1))
                              : whole_weight((int64_t)digits);
    return end;
}

static inline const char *scan_field(const char *at, const char *end, const plain_shape *shape,
                                     int column, bool spelt, plain_row *row)
{
    const bool quoted = *at == '"' && shape->marks;
    const char closer = (char)(quoted ? '"' : shape->separator), *start = at + quoted;
    span text;
    if (column <= PLAIN_HEAD && !spelt) {
        at = scan_integer_label(start, &row->ends[column]);
    } else if (column >= PLAIN_COST) {
        plain_number *number = &row->numbers[column - PLAIN_COST];
        if (!(at = scan_short_number(start, closer, number)))
            at = scan_any_number(start, end, closer, shape->marks, number);
    } else if (column <= PLAIN_HEAD) {
        at = scan_text(start, end, closer, &row->labels[column]);
        at = at && is_plain_label(shape, row->labels[column], column) ? at : NULL;
    } else if (column == PLAIN_ARC_MARK) {
        at = *start == 'a' ? start + 1 : NULL;
    } else {
        at = scan_text(start, end, closer, &text);
        at = at == start && closer == BLANKS ? NULL : at;
        if (at && column == PLAIN_WAY) {
            const known_way *way = find_known_way(shape, text);
            row->both_ways = way && way->both_ways;
            at = way ? at : NULL;
        }
    }
    return !at || !quoted ? at : *at == '"' ? at + 1 : NULL;
}

static inline bool is_padding(char c, char separator)
{
    return c == ' ' || (c == '\t' && separator == BLANKS);
}

static inline const char *scan_row(const char *at, const char *end, const plain_shape *shape,
                                   bool spelt, plain_row *row)
{
    const char separator = shape->separator;
    if (shape->row_numbers && !is_digit(at[*at == '"']))
        return NULL;
    for (size_t column = 0;;) {
        if (!(at = scan_field(at, end, shape, shape->columns[column], spelt, row)))
            return NULL;
        if (++column == shape->width)
            break;
        if (*at != separator && (*at != '\t' || separator != BLANKS))
            return NULL;
        while (is_padding(*++at, separator))
            continue;
    }
    while (is_padding(*at, separator))
        at++;
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

static inline const plain_number *cost_in(const plain_shape *shape, const plain_row *row,
                                          cost_role role)
{
    return shape->costs[role] ? &row->numbers[shape->costs[role] - PLAIN_COST] : NULL;
}

/* A mark's first use and a capacity of 0 are left to the general path, which knows the line. */
static inline bool admit_cost(const reader *r, const plain_shape *shape, decimal_marks *marks,
                              const plain_row *row, cost_role role)
{
    const plain_number *number = cost_in(shape, row, role);
    if (number && (role == COST_CAPACITY || role == COST_LANES) && number->value.value.units == 0)
        return false;
    if (!number || !shape->marks)
        return true;
    const mark_use *use = number->mark == ',' ? &marks->comma : &marks->point;
    if (!suits_role(number->value, role) || (number->mark && use->first_line == 0))
        return false;
    if (number->mark && !use->surely_decimal)
        marks_note(marks, &r->in, role, number->text);
    marks->unmarked |= !number->mark;
    return true;
}

static inline bool admit_row(const reader *r, const plain_shape *shape, decimal_marks *marks,
                             plain_row *row)
{
    if (r->vertices.declared && (--row->ends[0] >= r->vertices.numbered_count ||
                                 --row->ends[1] >= r->vertices.numbered_count))
        return false;
    if (r->options->negatives == NEGATIVES_ABSENT && shape->costs[COST_WEIGHT] &&
        is_negative(cost_in(shape, row, COST_WEIGHT)->value))
        return false;
    bool admitted = admit_cost(r, shape, marks, row, COST_WEIGHT);
    EACH_FURTHER_COST (role, r->options)
        admitted = admitted && admit_cost(r, shape, marks, row, role);
    return admitted;
}

static apsp_status request_labels(label_list *list, const span labels[2], failure *error)
{
    if (list->count + 2 > list->capacity)
        TRY(reserve(&list->requests, &list->capacity, list->count + 2, sizeof *list->requests,
                    error));
    for (int end = 0; end < 2; end++)
        list->requests[list->count++] =
            (label_request){labels[end].text, .length = (uint32_t)labels[end].length};
    return APSP_OK;
}

static apsp_status scan_rows(const reader *r, const plain_shape *shape, plain_piece *piece,
                             label_list *labels)
{
    failure *error = r->in.error;
    const bool spelt = r->vertices.labels;
    const char *end = piece->text.text + piece->text.length;
    plain_row row = {.both_ways = reader_both_ways(r, shape->both_ways)};
    for (const char *next; piece->stop < end; piece->stop = next) {
        next = scan_row(piece->stop, end, shape, spelt, &row);
        if (!next || !admit_row(r, shape, &piece->marks, &row))
            break;
        if (spelt)
            TRY(request_labels(labels, row.labels, error));
        piece->integer_limit = MAX(piece->integer_limit, MAX(row.ends[0], row.ends[1]) + 1);
        const plain_number *length = cost_in(shape, &row, COST_WEIGHT);
        TRY(builder_add(&piece->edges, row.ends[0], row.ends[1],
                        length ? length->value : whole_weight(1), row.both_ways, error));
        EACH_FURTHER_COST (role, r->options) {
            const plain_number *cost = cost_in(shape, &row, role);
            TRY(builder_add_cost(&piece->edges, role - first_further_cost(r->options),
                                 cost ? cost->value : whole_weight(0), error));
        }
    }
    return APSP_OK;
}

/* Works on copies, since neighbouring pieces share cache lines. */
apsp_status scan_plain_piece(const reader *r, const plain_shape *shape, plain_piece *piece,
                             label_list *labels)
{
    TRY(builder_start_part(&piece->edges, &r->builder, r->in.error));
    plain_piece own = {piece->text, piece->text.text, .edges = piece->edges};
    label_list own_labels = {labels->requests, .capacity = labels->capacity};
    if (shape->marks)
        own.marks = *shape->marks;
    const apsp_status status = scan_rows(r, shape, &own, &own_labels);
    *piece = own;
    *labels = own_labels;
    return status;
}
