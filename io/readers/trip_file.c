#include "io/readers/trip_file.h"

#include <inttypes.h>

#include "base/memory.h"
#include "io/readers/formats/npy_header.h"
#include "io/readers/label_table.h"
#include "io/readers/tables/decimal_marks.h"
#include "io/readers/tables/matrix_cells.h"
#include "io/readers/tables/names.h"

typedef struct {
    label_table table; /* its input serves every format */
    trip_table *trips;
    decimal_marks marks;
    long double total;

    matrix_shape shape;
    label_set *matrix_labels;
    uint32_t *matrix_vertices; /* of those labels */
} trip_reader;

/* The input's buffer and the table grow under one cap, so each is told of the other. */
static void share_cap(input *in, trip_table *trips)
{
    trips->reader_bytes = input_buffer_bytes(in);
    in->held_bytes = trips_bytes(trips);
}

static apsp_status add_trips(trip_reader *r, uint32_t origin, uint32_t destination, span text)
{
    input *in = &r->table.in;
    listed_weight parsed;
    TRY(marks_parse_cost(&r->marks, in, COST_TRIPS, span_trim(text), &parsed));
    const double trips = weight_as_double(parsed.value, parsed.whole);
    r->total += trips;
    share_cap(in, r->trips);
    return trips_add(r->trips, (listed_trip){origin, destination, trips}, in->error);
}

static apsp_status find_vertex(const trip_reader *r, span label, uint64_t line, uint32_t *vertex)
{
    *vertex = labels_find_bytes(r->trips->graph->labels, label.text, label.length);
    if (*vertex != NO_VERTEX)
        return APSP_OK;
    return REFUSE_AT(&r->table.in, line, "the graph has no vertex labelled %s",
                     quote_span(label).text);
}

/* ---- TNTP: metadata, then "Origin 1" above entries such as "2 : 100.0;" ---- */

static const char TNTP_COMMENTS[] = "~#";

static bool starts_tntp(span line)
{
    span rest = line;
    uint64_t zone;
    return (span_starts(line, "<") && span_has(line, '>') &&
            span_has(span_before(line, '>'), ' ')) ||
           (span_is(next_word(&rest), "origin") && parse_count(next_word(&rest), &zone) &&
            (span_trim(rest).length == 0 || span_has(rest, ':')));
}

static apsp_status read_entries(trip_reader *r, uint32_t origin, span rest)
{
    const input *in = &r->table.in;
    while ((rest = span_trim(rest)).length > 0) {
        const span entry = span_before(rest, ';'), label = span_before(entry, ':');
        uint32_t destination;
        if (origin == NO_VERTEX || label.length == entry.length)
            return REFUSE(in, "expected %s, but found %s",
                          origin == NO_VERTEX ? "a line such as \"Origin 1\""
                                              : "an entry such as \"2 : 100.0;\"",
                          quote_span(entry).text);
        TRY(find_vertex(r, span_trim(label), in->line_number, &destination));
        TRY(add_trips(r, origin, destination, span_after(entry, label.length + 1)));
        rest = span_after(rest, MIN(entry.length + 1, rest.length));
    }
    return APSP_OK;
}

static apsp_status read_tntp_trips(trip_reader *r)
{
    static const char total_tag[] = "<TOTAL OD FLOW>";
    input *in = &r->table.in;
    uint32_t origin = NO_VERTEX;
    double declared = NAN;
    r->table.separator = BLANKS;
    input_stream(in);
    for (span line; input_content_line(in, TNTP_COMMENTS, &line) == APSP_OK && line.text;) {
        span rest = line = span_before(line, '~');
        listed_weight total;
        if (span_starts(line, total_tag) &&
            parse_weight(span_trim(span_after(line, strlen(total_tag))), '.', &total) == NUMBER_OK)
            declared = weight_as_double(total.value, total.whole);
        if (span_is(next_word(&rest), "origin")) {
            TRY(find_vertex(r, next_word(&rest), in->line_number, &origin));
            TRY(read_entries(r, origin, rest));
        } else if (!span_starts(line, "<")) {
            TRY(read_entries(r, origin, line));
        }
    }
    TRY(status_of(in->error));
    if (r->total < 0.99L * declared)
        return REFUSE_AT(
            in, 0,
            "the trips come to %.10Lg, but %s says %.10g, so the file seems cut short; "
            "if it is whole, correct that line or remove it",
            r->total, total_tag, declared);
    if (origin == NO_VERTEX)
        return REFUSE_AT(in, 0, "the file lists no origin");
    if (fabsl(r->total - declared) > 0.5 + 1e-4 * declared)
        input_warn(in, 0, "the trips come to %.10Lg, although %s says %.10g", r->total, total_tag,
                   declared);
    return APSP_OK;
}

/* ---- A row for each pair ---- */

/* Modellers also write o and d, as in GMNS. */
static bool names_ends(const table_row *row, size_t columns[2])
{
    static const char *const short_names[] = {"o oid ozone ozoneid otaz",
                                              "d did dzone dzoneid dtaz"};
    if (find_end_columns(row, columns))
        return true;
    for (int end = SOURCE; end <= TARGET; end++)
        for (columns[end] = 0;
             columns[end] < row->count && !name_among(row->fields[columns[end]], short_names[end]);)
            columns[end]++;
    return columns[SOURCE] < row->count && columns[TARGET] < row->count;
}

static apsp_status judge_trip(label_table *table, row_fit *fit)
{
    uint32_t origin, destination;
    size_t columns[2];
    TRY(label_table_find(table, SOURCE, &origin));
    TRY(label_table_find(table, TARGET, &destination));
    *fit = origin != NO_VERTEX && destination != NO_VERTEX ? FIT_PAIR
           : names_ends(&table->row, columns)              ? FIT_HEADER
           : origin != destination                         ? FIT_ONE_LABEL
                                                           : FIT_TWO_FIELDS;
    return APSP_OK;
}

/* The only column that is left beside the ends, or else the only one with a usual name. */
static apsp_status choose_trips_column(const label_table *table, size_t *chosen)
{
    const table_row *row = &table->row;
    for (int named = 0; named < 2; named++) {
        size_t found = 0;
        for (size_t i = 0; i < row->count; i++) {
            const span name = row->fields[i];
            if (i != table->columns[SOURCE] && i != table->columns[TARGET] && name.length > 0 &&
                (named ? name_among(name, "trips demand flow volume")
                       : meaning_of(name) != NAME_ROW_NUMBER)) {
                *chosen = i;
                found++;
            }
        }
        if (found == 1)
            return APSP_OK;
    }
    return REFUSE(&table->in, "the header %s does not say which column to load; name one trips",
                  quote_span(row->line).text);
}

static apsp_status take_row(trip_reader *r, size_t trips_column, size_t width, bool first)
{
    label_table *table = &r->table;
    const table_row *row = &table->row;
    const char *mend = first ? "; name a header's columns origin, destination and trips, put # "
                               "before a title, and label a matrix on top and at the side"
                             : "";
    uint32_t ends[2];
    TRY(label_table_check_row(table));
    if (row_width(row) > width || row_width(row) < 2)
        return REFUSE(&table->in, "expected an origin, a destination and trips, but found %s%s",
                      quote_span(row->line).text, mend);
    for (int end = SOURCE; end <= TARGET; end++) {
        TRY(label_table_find(table, end, &ends[end]));
        if (ends[end] == NO_VERTEX)
            return REFUSE(&table->in, "the graph has no vertex labelled %s%s",
                          quote_span(row_field(row, table->columns[end])).text, mend);
    }
    return add_trips(r, ends[SOURCE], ends[TARGET], row_field(row, trips_column));
}

static apsp_status read_rows(trip_reader *r)
{
    label_table *table = &r->table;
    size_t columns[2], trips_column = 2, width = 3;
    TRY(label_table_begin(table, judge_trip));
    const uint64_t top = table->in.line_number;
    if (table->row.kind != ROW_END && names_ends(&table->row, columns) &&
        !(row_width(&table->row) == width && is_number(table->row.fields[trips_column]))) {
        memcpy(table->columns, columns, sizeof columns);
        width = row_width(&table->row);
        TRY(choose_trips_column(table, &trips_column));
        TRY(label_table_next(table));
    }
    if (table->row.kind == ROW_END)
        return REFUSE_AT(&table->in, 0, "the table of trips is empty");
    while (table->row.kind != ROW_END) {
        TRY(take_row(r, trips_column, width, table->in.line_number == top));
        TRY(label_table_next(table));
    }
    return APSP_OK;
}

/* ---- Matrices ---- */

/* An empty corner counts even where the rest is amiss, so that the matrix's fault is named. */
static apsp_status probe_matrix(trip_reader *r, bool *found)
{
    table_row *row = &r->table.row;
    size_t columns[2];
    TRY(find_matrix_shape(&r->table.in, &(read_options){0}, &r->shape));
    *found = r->shape.top && r->shape.side;
    if (!*found || r->shape.verdict != MATRIX_NONE)
        return APSP_OK;
    do
        TRY(row_read(row, &r->table.in, r->shape.separator));
    while (row->kind == ROW_COMMENT);
    *found = row_field(row, 0).length == 0 && !names_ends(row, columns);
    return APSP_OK;
}

static apsp_status take_cell(void *state, uint32_t row, uint32_t column, span text)
{
    trip_reader *r = state;
    if (!r->matrix_vertices) {
        if (!(r->matrix_vertices = allocate(r->shape.order, sizeof(uint32_t), r->table.in.error)))
            return APSP_ERR_MACHINE;
        for (uint32_t i = 0; i < r->shape.order; i++)
            TRY(find_vertex(r, span_of(labels_text(r->matrix_labels, i)), r->shape.first_line,
                            &r->matrix_vertices[i]));
    }
    return row == column && is_diagonal_filler(text)
               ? APSP_OK
               : add_trips(r, r->matrix_vertices[row], r->matrix_vertices[column], text);
}

static apsp_status read_square(trip_reader *r)
{
    r->table.separator = r->shape.separator;
    r->shape.holds_trips = true;
    if (!(r->matrix_labels = labels_create(r->table.in.error)))
        return APSP_ERR_MACHINE;
    return walk_matrix(&r->table.in, &r->shape, r->matrix_labels, take_cell, r);
}

static apsp_status read_npy_trips(input *in, vertex_list sources, vertex_list targets,
                                  trip_table *trips)
{
    npy_header header;
    TRY(parse_npy_header(in, false, &header));
    if (header.size != sources.count || header.columns != targets.count)
        return REFUSE(in,
                      "the matrix is %" PRIu64 " x %" PRIu64 ", but there are %u sources and %u "
                      "targets; say what its rows and columns are with --sources and --targets",
                      header.size, header.columns, sources.count, targets.count);
    const size_t size = cell_size(header.type), count = header.size * header.columns;
    trip_cells run = {sources, targets, header.type, .column_major = header.fortran_order};
    input_stream(in);
    input_pass(in, header.data_offset);
    for (;;) {
        failure cause = {0};
        run.cells = input_unread(in);
        run.count = MIN(input_rest(in).length / size, count - run.first);
        share_cap(in, trips);
        if (trips_add_cells(trips, &run, &cause) != APSP_OK)
            return FAIL(in->error, cause.status, "%s: %s", in->name.text, cause.message);
        run.first += run.count;
        /* Reading on to the end has a gzipped file's checksum checked. */
        input_pass(in, run.first < count ? run.count * size : input_rest(in).length);
        if (in->ended)
            break;
        TRY(input_read_more(in));
    }
    if (run.first < count)
        return REFUSE(in, "the file is truncated: it holds fewer than its %zu entries", count);
    return APSP_OK;
}

static apsp_status read_text_trips(trip_reader *r)
{
    input *in = &r->table.in;
    span first;
    bool square = false;
    TRY(input_content_line(in, TNTP_COMMENTS, &first));
    const bool tntp = first.text && starts_tntp(first);
    if (!tntp)
        TRY(probe_matrix(r, &square));
    TRY(tntp ? read_tntp_trips(r) : square ? read_square(r) : read_rows(r));
    return marks_check(&r->marks, in, r->table.separator);
}

apsp_status read_trip_file(const char *path, const read_options *options, vertex_list sources,
                           vertex_list targets, trip_table *trips, failure *error)
{
    const graph *g = trips->graph;
    trip_reader r = {.table.labels = {g->labels, g->labels}, .trips = trips};
    input *in = &r.table.in;
    if (input_open(in, path, options, error) == APSP_OK) {
        share_cap(in, trips);
        if (span_starts(input_head(in), NPY_MAGIC))
            read_npy_trips(in, all_unless_listed(g, sources), all_unless_listed(g, targets), trips);
        else
            read_text_trips(&r);
    }
    label_table_close(&r.table);
    labels_free(r.matrix_labels);
    free(r.matrix_vertices);
    return failed(error) ? status_of(error) : trips_end(trips, error);
}
