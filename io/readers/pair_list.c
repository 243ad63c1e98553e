/* The labels are known beforehand, so the separator is the one under which the first row is a
 * header or a pair of labels. */
#include "io/readers/pair_list.h"

#include "base/memory.h"
#include "io/csv_field.h"
#include "io/readers/tables/names.h"
#include "io/readers/tables/rows.h"

/* How well a separator explains the first row, from worst to best. */
typedef enum { FIT_NONE, FIT_TWO_FIELDS, FIT_ONE_LABEL, FIT_PAIR, FIT_HEADER } fit;

typedef struct {
    input in;
    const label_set *labels[2];
    char separator;
    size_t columns[2];
    table_row row;
    char *label;
    size_t label_capacity;
} pair_reader;

/* An apostrophe is what keeps a label such as =A1 from being a formula in CSV that apsp wrote. */
static apsp_status look_up(pair_reader *r, int end, uint32_t *vertex)
{
    const span field = row_field(&r->row, r->columns[end]);
    TRY(reserve(&r->label, &r->label_capacity, field.length + 1, 1, r->in.error));
    memcpy(r->label, field.text, field.length);
    r->label[field.length] = '\0';
    *vertex = NO_VERTEX;
    if (span_has(field, '\0'))
        return APSP_OK;
    if (r->label[0] == '\'' && needs_apostrophe(r->label + 1))
        *vertex = labels_find(r->labels[end], r->label + 1);
    if (*vertex == NO_VERTEX)
        *vertex = labels_find(r->labels[end], r->label);
    return APSP_OK;
}

static apsp_status look_up_pair(pair_reader *r, uint32_t pair[2])
{
    TRY(look_up(r, SOURCE, &pair[SOURCE]));
    return look_up(r, TARGET, &pair[TARGET]);
}

/* Skips comments, and Excel's sep= line. A line that starts with a label such as #1 is a row. */
static apsp_status next_row(pair_reader *r)
{
    for (;;) {
        TRY(row_read(&r->row, &r->in, r->separator));
        if (r->row.kind == ROW_END)
            return APSP_OK;
        if (r->row.kind == ROW_COMMENT) {
            const int first_end = r->columns[TARGET] == 0 ? TARGET : SOURCE;
            uint32_t vertex;
            TRY(row_split(&r->row, r->row.line, r->separator, r->in.error));
            TRY(look_up(r, first_end, &vertex));
            if (vertex != NO_VERTEX && r->columns[first_end] == 0)
                return APSP_OK;
        } else if (r->row.line.length != strlen("sep=,") || !span_starts(r->row.line, "sep=")) {
            return APSP_OK;
        }
    }
}

static size_t find_column(const table_row *row, int end, int family)
{
    size_t column = 0;
    while (column < row->count && end_family(row->fields[column], end) != family)
        column++;
    return column;
}

/* Whether the row names both ends; if so, stores their columns. */
static bool is_header(const table_row *row, size_t columns[2])
{
    for (int end = SOURCE; end <= TARGET; end++) {
        columns[end] = row->count;
        for (int family = 0; family < END_FAMILY_COUNT && columns[end] == row->count; family++)
            columns[end] = find_column(row, end, family);
    }
    return columns[SOURCE] < row->count && columns[TARGET] < row->count;
}

static apsp_status try_separator(pair_reader *r, char separator, fit *found)
{
    uint32_t pair[2];
    size_t columns[2];
    r->separator = separator;
    input_rewind(&r->in);
    TRY(next_row(r));
    TRY(look_up_pair(r, pair));
    const int known = (pair[SOURCE] != NO_VERTEX) + (pair[TARGET] != NO_VERTEX);
    *found = r->row.count < 2              ? FIT_NONE
             : known == 2                  ? FIT_PAIR
             : is_header(&r->row, columns) ? FIT_HEADER
             : known == 1                  ? FIT_ONE_LABEL
                                           : FIT_TWO_FIELDS;
    return APSP_OK;
}

/* Blanks come last and yield to any other separator, since labels often hold them. */
static apsp_status choose_separator(pair_reader *r)
{
    static const char separators[] = {'\t', ',', ';', '|', BLANKS};
    char best = BLANKS;
    fit best_fit = FIT_NONE;
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        fit found;
        TRY(try_separator(r, separators[i], &found));
        if (found == FIT_PAIR && best_fit == FIT_PAIR && separators[i] != BLANKS)
            return REFUSE(&r->in, "%s is a pair whether split at %s or at %s; quote the labels",
                          quote_span(r->row.line).text, quote_bytes(&best, 1).text,
                          quote_bytes(&separators[i], 1).text);
        if (found > best_fit &&
            (separators[i] != BLANKS || best_fit == FIT_NONE || found >= FIT_PAIR)) {
            best = separators[i];
            best_fit = found;
        }
    }
    r->separator = best;
    return APSP_OK;
}

/* Leaves the reader on the first row after any header. */
static apsp_status pass_header(pair_reader *r)
{
    size_t columns[2];
    uint32_t pair[2];
    TRY(next_row(r));
    if (!is_header(&r->row, columns))
        return APSP_OK;
    TRY(look_up_pair(r, pair));
    if (pair[SOURCE] != NO_VERTEX && pair[TARGET] != NO_VERTEX &&
        meaning_of(row_field(&r->row, 2)) == NAME_OTHER)
        return REFUSE(&r->in,
                      "%s may be a header or a pair of labels; start the file with a header that "
                      "is no pair, such as source_id,target_id",
                      quote_span(r->row.line).text);
    memcpy(r->columns, columns, sizeof columns);
    return next_row(r);
}

static apsp_status take_pair(pair_reader *r, bool first, uint32_t pair[2])
{
    if (r->separator == '\t' && r->row.count == 1) /* typed files mix tabs and spaces */
        TRY(row_split(&r->row, r->row.line, BLANKS, r->in.error));
    if (r->row.fault)
        return REFUSE(&r->in, "%s", r->row.fault);
    TRY(look_up_pair(r, pair));
    if (pair[SOURCE] != NO_VERTEX && pair[TARGET] != NO_VERTEX)
        return APSP_OK;
    if (row_width(&r->row) <= MAX(r->columns[SOURCE], r->columns[TARGET]))
        return REFUSE(&r->in, "expected a source and a target, but found %s; %s",
                      quote_span(r->row.line).text,
                      first ? "put # before a title" : "separate them alike on every line");
    const int end = pair[SOURCE] == NO_VERTEX ? SOURCE : TARGET;
    const char *mend = r->separator == BLANKS && r->row.count > 2
                           ? "; put quotes round a label that holds a blank"
                       : first && pair[SOURCE] == pair[TARGET]
                           ? "; if this is a header, name the columns source and target"
                           : "";
    return REFUSE(&r->in, "no %s is labelled %s%s", end == SOURCE ? "source" : "target",
                  quote_span(row_field(&r->row, r->columns[end])).text, mend);
}

static apsp_status read_pairs(pair_reader *r, uint32_t (**pairs)[2], size_t *count)
{
    TRY(choose_separator(r));
    input_stream(&r->in);
    TRY(pass_header(r));
    for (size_t capacity = 0; r->row.kind != ROW_END; ++*count) {
        TRY(reserve(pairs, &capacity, *count + 1, sizeof **pairs, r->in.error));
        TRY(take_pair(r, *count == 0, (*pairs)[*count]));
        TRY(next_row(r));
    }
    return *count > 0 ? APSP_OK : REFUSE_AT(&r->in, 0, "the list of pairs is empty");
}

apsp_status read_pair_list(const char *path, const label_set *sources, const label_set *targets,
                           uint32_t (**pairs)[2], size_t *count, failure *error)
{
    pair_reader r = {.labels = {sources, targets}, .columns = {0, 1}};
    *pairs = NULL;
    *count = 0;
    if (input_open(&r.in, path, &(read_options){0}, error) == APSP_OK)
        read_pairs(&r, pairs, count);
    input_close(&r.in);
    row_free(&r.row);
    free(r.label);
    return status_of(error);
}
