#include "io/readers/tables/rows.h"

#include "base/memory.h"
#include "io/readers/bytes/input_limits.h"

static const char open_quote[] = "a quote is never closed; close it";
static const char stray_quote[] = "text follows a closing quote; quote the whole field, and "
                                  "double each quote inside it";
static const char *const too_wide[] = {
    "more than 1024 columns; keep only those of the edges",
    "more than 262144 columns; list the edges instead",
};
enum { MAX_MATRIX_COLUMNS = 262144 };
_Static_assert(MAX_COLUMNS == 1024, "too_wide states the limit");

typedef struct {
    const char *at, *end;
    char separator;
    char *unquoted; /* where the next quoted field's text goes */
} cursor;

static void skip_padding(cursor *c)
{
    while (c->at < c->end && is_blank(*c->at) && (*c->at != '\t' || c->separator != '\t'))
        c->at++;
}

static span take_plain(cursor *c)
{
    const char *start = c->at, *at = start;
    if (c->separator == BLANKS) {
        while (at < c->end && !is_blank(*at))
            at++;
    } else {
        while (at < c->end && *at != c->separator)
            at++;
    }
    c->at = at;
    return span_trim(span_between(start, at));
}

static const char *take_quoted(cursor *c, span *field)
{
    const char *start = c->unquoted;
    for (c->at++;; *c->unquoted++ = *c->at++) {
        if (c->at == c->end)
            return open_quote;
        if (*c->at == '"' && (++c->at == c->end || *c->at != '"'))
            break;
    }
    *field = span_between(start, c->unquoted);
    if (c->separator == BLANKS)
        return c->at == c->end || is_blank(*c->at) ? NULL : stray_quote;
    skip_padding(c);
    return c->at == c->end || *c->at == c->separator ? NULL : stray_quote;
}

bool is_dictionary(span field)
{
    return span_is(field, "{}") ||
           (span_starts(field, "{'") && field.text[field.length - 1] == '}');
}

bool is_tuple(span field)
{
    return span_starts(field, "(") && field.text[field.length - 1] == ')' && span_has(field, ',');
}

/* Takes a tuple, with any inside it, if it is the whole field. */
static bool take_tuple(cursor *c, span *field)
{
    cursor past = *c;
    size_t depth = 0;
    do {
        depth += *past.at == '(';
        depth -= *past.at == ')';
    } while (++past.at < past.end && depth > 0);
    *field = span_between(c->at, past.at);
    if (c->separator != BLANKS)
        skip_padding(&past);
    const bool ended = past.at == past.end ||
                       (c->separator == BLANKS ? is_blank(*past.at) : *past.at == c->separator);
    if (depth > 0 || !ended || !is_tuple(*field))
        return false;
    c->at = past.at;
    return true;
}

/* Between blanks, a comment may follow an edge; a second label may still start with #. */
static bool ends_blank_row(const cursor *c, size_t column)
{
    return c->at == c->end ||
           (*c->at == '#' && (column >= 2 || c->at + 1 == c->end || is_blank(c->at[1])));
}

static const char *take_field(cursor *c, table_row *row)
{
    span *field = &row->fields[row->count];
    const int first = c->at < c->end ? *c->at : '\0';
    if (first == '"') {
        row->quoted_count++;
        return take_quoted(c, field);
    }
    if (first == '(' && row->count < 2 && row->table != TABLE_OF_MATRIX &&
        (c->separator == BLANKS || c->separator == ',') && take_tuple(c, field))
        return NULL;
    if (first == '{' && row->count == 2 && row->table == TABLE_OF_EDGES) {
        *field = span_trim(span_between(c->at, c->end));
        if (is_dictionary(*field)) {
            c->at = c->end;
            return NULL;
        }
    }
    *field = take_plain(c);
    return NULL;
}

apsp_status row_split(table_row *row, span line, char separator, failure *error)
{
    if (line.length >= row->unquoted_capacity)
        TRY(reserve(&row->unquoted, &row->unquoted_capacity, line.length + 1, 1, error));
    cursor c = {line.text, line.text + line.length, separator, row->unquoted};
    const size_t most = row->table == TABLE_OF_EDGES ? MAX_COLUMNS : MAX_MATRIX_COLUMNS;
    row->count = row->quoted_count = 0;
    row->fault = NULL;
    for (;; c.at++) {
        skip_padding(&c);
        if (separator == BLANKS && ends_blank_row(&c, row->count))
            return APSP_OK;
        if (row->count == row->capacity)
            TRY(reserve(&row->fields, &row->capacity, row->count + 1, sizeof *row->fields, error));
        row->fault = row->count == most ? too_wide[most > MAX_COLUMNS] : take_field(&c, row);
        row->count += !row->fault;
        if (row->fault || c.at == c.end)
            return APSP_OK;
    }
}

size_t row_width(const table_row *row)
{
    size_t width = row->count;
    while (width > 0 && row->fields[width - 1].length == 0)
        width--;
    return width;
}

/* A cell whose formula failed starts with # too. */
static bool is_comment(span line, char separator)
{
    line = span_trim(line);
    if (span_starts(line, "#") &&
        span_among(span_before(line, separator), "#n/a #ref! #div/0! #value! #name? #num! #null!"))
        return false;
    return line.length > 0 && (line.text[0] == '#' || line.text[0] == '%' ||
                               (line.length == strlen("sep=,") && span_starts(line, "sep=")));
}

static bool is_label(const table_row *row, span text)
{
    return row->labels && labels_find_bytes(row->labels, text.text, text.length) != NO_VERTEX;
}

static apsp_status take_whole_line(table_row *row, failure *error)
{
    TRY(reserve(&row->fields, &row->capacity, 1, sizeof *row->fields, error));
    row->fields[0] = row->line;
    row->count = 1;
    row->quoted_count = 0;
    return APSP_OK;
}

/* Joins lines for as long as a quoted field runs on. */
static apsp_status split_joining(table_row *row, input *in, char separator)
{
    TRY(row_split(row, row->line, separator, in->error));
    for (int lines = 1; row->fault == open_quote && lines < MAX_ROW_LINES; lines++) {
        TRY(input_extend_line(in, &row->line));
        if (!row->line.text) {
            row->line = span_of("");
            row->count = 0;
            break;
        }
        TRY(row_split(row, row->line, separator, in->error));
    }
    return APSP_OK;
}

apsp_status row_read(table_row *row, input *in, char separator)
{
    do {
        row->count = 0;
        row->fault = NULL;
        TRY(input_line(in, &row->line));
        row->kind = row->line.text ? ROW_FIELDS : ROW_END;
        if (row->kind == ROW_END)
            return APSP_OK;
        if (row->table == TABLE_OF_LABELS &&
            (is_label(row, row->line) || is_label(row, span_trim(row->line))))
            return take_whole_line(row, in->error);
        if (is_comment(row->line, separator) &&
            !is_label(row, span_trim(span_before(row->line, separator)))) {
            row->kind = ROW_COMMENT;
            return APSP_OK;
        }
        TRY(split_joining(row, in, separator));
    } while (!row->fault && row_width(row) == 0);
    return APSP_OK;
}

apsp_status row_prepend_empty(table_row *row, failure *error)
{
    TRY(reserve(&row->fields, &row->capacity, row->count + 1, sizeof *row->fields, error));
    memmove(row->fields + 1, row->fields, row->count++ * sizeof *row->fields);
    row->fields[0] = span_of("");
    return APSP_OK;
}

void row_drop_first(table_row *row)
{
    if (row->count > 0)
        memmove(row->fields, row->fields + 1, --row->count * sizeof *row->fields);
}

apsp_status row_copy(const table_row *row, table_row *copy, failure *error)
{
    size_t bytes = 1;
    for (size_t i = 0; i < row->count; i++)
        bytes += row->fields[i].length;
    TRY(reserve(&copy->unquoted, &copy->unquoted_capacity, bytes, 1, error));
    TRY(reserve(&copy->fields, &copy->capacity, row->count, sizeof *copy->fields, error));
    char *text = copy->unquoted;
    for (size_t i = 0; i < row->count; i++) {
        const span field = row->fields[i];
        copy->fields[i] = (span){memcpy(text, field.text, field.length), field.length};
        text += field.length;
    }
    copy->count = row->count;
    copy->quoted_count = row->quoted_count;
    copy->fault = row->fault;
    return APSP_OK;
}

void row_free(table_row *row)
{
    free(row->fields);
    free(row->unquoted);
    *row = (table_row){0};
}
