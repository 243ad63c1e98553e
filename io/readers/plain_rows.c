#include "io/readers/plain_rows.h"

#include "io/readers/input_limits.h"
#include "io/readers/names.h"

/* Each scan returns what follows, or NULL. The buffer's final NUL matches nothing, so a row that
 * is not all there is left alone. */

typedef struct {
    uint32_t ends[2];
    span weight_text;
    listed_weight length;
    bool has_point;
} plain_row;

static const char *scan_digits(const char *at, uint64_t *value)
{
    uint64_t sum = *value;
    for (; is_digit(*at); at++)
        sum = 10 * sum + (uint64_t)(*at - '0');
    *value = sum;
    return at;
}

static const char *scan_label(const char *at, uint32_t *label)
{
    uint64_t value = 0;
    const char *end = scan_digits(at, &value);
    *label = (uint32_t)value;
    const bool plain = end > at && end - at <= 9 && (*at != '0' || end - at == 1);
    return plain && value < MAX_VERTICES ? end : NULL;
}

static const char *scan_weight(const char *at, plain_row *row)
{
    uint64_t digits = 0;
    const char *point = scan_digits(at, &digits);
    row->has_point = *point == '.';
    const char *end = row->has_point ? scan_digits(point + 1, &digits) : point;
    if (point == at || end - at > SHORT_DECIMAL_DIGITS)
        return NULL;
    row->weight_text = span_between(at, end);
    row->length = short_decimal(digits, (size_t)(end - point - row->has_point));
    return end;
}

static bool is_separator(char c, char separator)
{
    return c == separator || (c == '\t' && separator == BLANKS);
}

static const char *scan_row(const char *at, char separator, bool weighted, plain_row *row)
{
    at = scan_label(at, &row->ends[SOURCE]);
    at = at && is_separator(*at, separator) ? scan_label(at + 1, &row->ends[TARGET]) : NULL;
    if (at && weighted)
        at = is_separator(*at, separator) ? scan_weight(at + 1, row) : NULL;
    if (!at)
        return NULL;
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

apsp_status read_plain_rows(reader *r, const table_layout *layout, decimal_marks *marks)
{
    const bool weighted = layout->weight != NO_COLUMN;
    if (r->vertices.labels || layout->ends[SOURCE] != 0 || layout->ends[TARGET] != 1 ||
        layout->width != (weighted ? 3 : 2))
        return APSP_OK;
    const char separator = layout->sample->separator;
    plain_row row = {.length = whole_weight(1)};
    for (const char *at = input_unread(&r->in); (at = scan_row(at, separator, weighted, &row));) {
        input_pass_line(&r->in, at);
        if (row.has_point && !marks->point.surely_decimal)
            marks_note(marks, &r->in, row.weight_text);
        marks->unmarked |= !row.has_point;
        vertices_meet_integers(&r->vertices, row.ends);
        TRY(reader_add_edge(r, row.ends[SOURCE], row.ends[TARGET], row.length, false));
    }
    return APSP_OK;
}
