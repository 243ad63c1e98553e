#include "io/readers/tables/sample.h"

#include "base/memory.h"
#include "io/readers/bytes/input_limits.h"
#include "io/readers/bytes/number.h"
#include "io/readers/tables/names.h"

size_t count_numbers(const table_row *row)
{
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++)
        numbers += is_number(row->fields[i]);
    return numbers;
}

size_t count_filled(const table_row *row)
{
    size_t filled = 0;
    for (size_t i = 0; i < row->count; i++)
        filled += row->fields[i].length > 0;
    return filled;
}

bool names_both_ends(const table_row *row)
{
    /* "u v 3" is an edge, while "from,to,2019,2020" is a header. */
    if (row->fault || row->count < 2 || (row->count <= 3 && count_numbers(row) > 0))
        return false;
    bool named[2] = {false, false};
    for (size_t i = 0; i < row->count; i++)
        for (int end = SOURCE; end <= TARGET; end++)
            named[end] |=
                !is_number(row->fields[i]) && end_family(row->fields[i], end) != NO_FAMILY;
    return named[SOURCE] && named[TARGET] && !is_dictionary(row_field(row, 2));
}

static apsp_status note_comment(table_sample *sample, input *in, table_row *row)
{
    span text = span_trim(row->line);
    while (text.length > 0 && (text.text[0] == '#' || text.text[0] == '%'))
        text = span_after(text, 1);
    TRY(row_split(row, span_trim(text), sample->separator, in->error));
    if (row->count == 1)
        TRY(row_split(row, text, BLANKS, in->error));
    sample->is_konect |=
        span_among(row_field(row, 0), "sym asym") && !span_is(row_field(row, 1), "dynamic");
    if (!names_both_ends(row))
        return APSP_OK;
    sample->comment_header_line = in->line_number;
    return row_copy(row, &sample->comment_header, in->error);
}

static apsp_status collect_rows(table_sample *sample, input *in, table_row *row)
{
    input_rewind(in);
    for (size_t costly = 0; sample->count < SAMPLE_ROWS && costly < MAX_TITLE_ROWS;) {
        TRY(row_read(row, in, sample->separator));
        sample->whole = row->kind == ROW_END;
        if (sample->whole)
            break;
        if (row->kind == ROW_FIELDS) {
            costly += row->fault || row->count > MAX_COLUMNS;
            sample->line_numbers[sample->count] = in->line_number;
            TRY(row_copy(row, &sample->rows[sample->count++], in->error));
        } else if (sample->count == 0) {
            TRY(note_comment(sample, in, row));
        }
    }
    return APSP_OK;
}

static bool is_split(const table_row *row)
{
    return !row->fault && row_width(row) >= 2;
}

static void find_usual_width(table_sample *sample)
{
    for (size_t i = 0; i < sample->count; i++) {
        const size_t width = sample->rows[i].count;
        if (!is_split(&sample->rows[i]) || width == sample->usual_width)
            continue;
        size_t alike = 0;
        for (size_t j = 0; j < sample->count; j++)
            alike += is_split(&sample->rows[j]) && sample->rows[j].count == width;
        if (alike >= sample->usual_count) {
            sample->usual_width = width;
            sample->usual_count = alike;
        }
    }
}

static apsp_status take_sample(input *in, table_row row, char separator, table_sample **taken)
{
    table_sample *sample = *taken = allocate_zeroed(1, sizeof *sample, in->error);
    if (!sample)
        return APSP_ERR_MACHINE;
    sample->separator = separator;
    const apsp_status status = collect_rows(sample, in, &row);
    row_free(&row);
    find_usual_width(sample);
    return status;
}

static bool has_named_header(const table_sample *sample)
{
    for (size_t i = 0; i < MIN(sample->count, MAX_TITLE_ROWS); i++)
        if (sample->usual_count > 1 && names_both_ends(&sample->rows[i]))
            return true;
    return false;
}

/* Where blanks split the rows as evenly as `rival` does, they are still the separator of
 * "1 2<tab>5", "a b 1,5", "(0, 0) (0, 1)" and "a b {'weight': 1, 'lanes': 2}". */
static bool blanks_fit_better(const table_sample *blanks, const table_sample *rival)
{
    for (size_t i = blanks->count > 1 ? 1 : 0; i < blanks->count; i++) {
        const table_row *row = &blanks->rows[i];
        const span third = row_field(row, 2);
        const bool decimal_comma =
            rival->separator == ',' && row->count == 3 && is_number(third) && span_has(third, ',');
        const bool comma_ended = row->count > 0 && row->fields[0].length > 0 &&
                                 row->fields[0].text[row->fields[0].length - 1] == ',';
        if (rival->separator == ',' && !comma_ended &&
            (is_tuple(row_field(row, 0)) || is_tuple(row_field(row, 1))))
            continue;
        if (comma_ended ||
            (count_numbers(row) < row->count && !decimal_comma && !is_dictionary(third)))
            return false;
    }
    return true;
}

static bool fits_better(const table_sample *sample, const table_sample *rival)
{
    if (sample->usual_count == 0) /* one column may still end in a separator */
        return rival->usual_count == 0 && sample->rows[0].count > rival->rows[0].count;
    if (has_named_header(rival) && rival->usual_count * 2 >= sample->usual_count)
        return false;
    if (sample->usual_count != rival->usual_count)
        return sample->usual_count > rival->usual_count;
    return sample->separator == BLANKS && blanks_fit_better(sample, rival);
}

apsp_status sample_table(input *in, table_row pattern, table_sample **best)
{
    /* The less a character is used inside fields, the earlier it stands. */
    static const char separators[] = {'\t', ';', ',', '|', BLANKS};
    TRY(take_sample(in, pattern, separators[0], best));
    for (size_t i = 1; i < COUNT_OF(separators); i++) {
        table_sample *other;
        const apsp_status status = take_sample(in, pattern, separators[i], &other);
        if (status == APSP_OK && fits_better(other, *best)) {
            table_sample *beaten = *best;
            *best = other;
            other = beaten;
        }
        sample_free(other);
        TRY(status);
    }
    return APSP_OK;
}

void sample_free(table_sample *sample)
{
    if (!sample)
        return;
    for (size_t i = 0; i < sample->count; i++)
        row_free(&sample->rows[i]);
    row_free(&sample->comment_header);
    free(sample);
}

bool counts_columns(const table_row *row, size_t first)
{
    uint64_t number;
    for (size_t i = first; i < row->count; i++)
        if (!parse_count(row->fields[i], &number) || number != i - first)
            return false;
    return first < row->count;
}
