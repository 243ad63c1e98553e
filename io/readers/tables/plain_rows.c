#include "io/readers/tables/plain_rows.h"

#include "io/readers/tables/doubts.h"
#include "io/readers/tables/names.h"

enum {
    PIECE_BYTES = CHUNK_BYTES,
    MOST_PIECES = MOST_BATCH_BYTES / PIECE_BYTES,
    MEMORY_PER_TEXT_BYTE = 64, /* at worst, in rows like "a b" */
    ROWS_WORTH_A_BATCH = 8,
    LONGEST_PAUSE = 256,
};

static bool assign_columns(const reader *r, const column_choice *chosen, plain_shape *shape)
{
    shape->columns[chosen->ends[SOURCE]] = PLAIN_TAIL;
    shape->columns[chosen->ends[TARGET]] = PLAIN_HEAD;
    for (cost_role role = 0; role < past_costs(r->options); role++) {
        if (chosen->costs[role] == NO_COLUMN)
            continue;
        uint8_t *column = &shape->columns[chosen->costs[role]];
        if (*column <= PLAIN_HEAD)
            return false;
        if (*column == PLAIN_UNUSED)
            *column = (uint8_t)(PLAIN_COST + role);
        shape->costs[role] = *column;
    }
    size_t count = 0;
    for (ways_role role = 0; role < WAYS_COUNT; role++) {
        if (chosen->ways[role] == NO_COLUMN)
            continue;
        shape->way_column = chosen->ways[role];
        if (role >= WAYS_IN_WORDS || count++ > 0 ||
            shape->columns[shape->way_column] != PLAIN_UNUSED)
            return false;
        shape->columns[shape->way_column] = PLAIN_WAY;
    }
    return chosen->ends[SOURCE] != chosen->ends[TARGET];
}

void shape_of_table(const reader *r, const table_layout *layout, decimal_marks *marks,
                    plain_shape *shape)
{
    const column_choice *chosen = &layout->chosen;
    *shape = (plain_shape){layout->sample->separator, .marks = marks,
                           .numbered = has_numbered_vertices(layout),
                           .row_numbers = chosen->ends[SOURCE] > 0 && chosen->ends[TARGET] > 0};
    for (int end = SOURCE; end <= TARGET; end++)
        shape->end_names[end] =
            layout->header ? row_field(layout->header, chosen->ends[end]) : span_of("");
    memset(shape->columns, PLAIN_UNUSED, sizeof shape->columns);
    if (!layout->dictionary && layout->width <= MAX_COLUMNS && assign_columns(r, chosen, shape))
        shape->width = layout->width;
}

void learn_plain_way(plain_shape *shape, const table_row *row, bool both_ways)
{
    const span word = row->fields[shape->way_column];
    if (shape->columns[shape->way_column] != PLAIN_WAY || word.length > sizeof shape->ways->text ||
        shape->way_count == COUNT_OF(shape->ways) || find_known_way(shape, word))
        return;
    known_way *way = &shape->ways[shape->way_count++];
    *way = (known_way){.length = word.length, .both_ways = both_ways};
    memcpy(way->text, word.text, word.length);
}

typedef struct {
    reader *r;
    plain_rows *rows;
    size_t count; /* of the pieces; then of those up to the first that stopped short */
} batch;

/* Near a limit there is no batch, so that the general path refuses at the very line. */
static size_t affordable_bytes(const reader *r)
{
    const label_set *labels = r->vertices.labels;
    if (labels && labels_count(labels) > MAX_VERTICES - MOST_BATCH_BYTES)
        return 0;
    const double growing_labels = 3 * (double)labels_bytes(labels);
    const double spare =
        input_spare_bytes(&r->in) - builder_bytes_so_far(&r->builder) - growing_labels;
    return (size_t)fmax(0, fmin(spare / MEMORY_PER_TEXT_BYTE, (double)r->in.batch_bytes));
}

static size_t cut_pieces(span text, size_t most, plain_piece *pieces)
{
    size_t count = 0;
    for (; count < most; count++) {
        const char *last = memrchr(text.text, '\n', MIN(text.length, PIECE_BYTES));
        if (!last)
            break;
        pieces[count].text = span_between(text.text, last + 1);
        text = span_after(text, pieces[count].text.length);
    }
    return count;
}

static bool stopped_short(const plain_piece *piece)
{
    return piece->stop < piece->text.text + piece->text.length;
}

static void scan_piece(void *state, int worker, size_t index)
{
    (void)worker;
    batch *b = state;
    size_t count = __atomic_load_n(&b->count, __ATOMIC_RELAXED);
    if (index >= count)
        return;
    plain_piece *piece = &b->rows->pieces[index];
    if (scan_plain_piece(b->r, &b->rows->shape, piece, &b->rows->labels[index]) != APSP_OK)
        return;
    while (stopped_short(piece) && index + 1 < count &&
           !__atomic_compare_exchange_n(&b->count, &count, index + 1, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
        continue;
}

static void number_ends(void *state, int worker, size_t index)
{
    (void)worker;
    const plain_rows *rows = state;
    const graph_builder *part = &rows->pieces[index].edges;
    const label_request *requests = rows->labels[index].requests;
    for (size_t i = 0; i < part->edge_count; i++) {
        part->edges[i].tail = requests[2 * i].index;
        part->edges[i].head = requests[2 * i + 1].index;
    }
}

static apsp_status join_pieces(reader *r, plain_rows *rows, size_t count)
{
    const work_context *workers = &r->in.workers;
    if (r->vertices.labels) {
        TRY(labels_intern_lists(r->vertices.labels, rows->labels, count, workers));
        TRY(run_in_parallel(workers, NULL, count, number_ends, rows));
    }
    graph_builder *parts[MOST_PIECES];
    decimal_marks *marks = rows->shape.marks;
    for (size_t i = 0; i < count; i++) {
        plain_piece *piece = &rows->pieces[i];
        parts[i] = &piece->edges;
        if (piece->edges.edge_count > 0)
            input_pass_lines(&r->in, piece->edges.edge_count, piece->stop);
        r->vertices.integer_limit = MAX(r->vertices.integer_limit, piece->integer_limit);
        if (marks)
            marks_join(marks, &piece->marks);
    }
    return builder_join(&r->builder, parts, count, workers);
}

/* A batch is no longer than the run before it, which bounds what a stop can waste. */
static apsp_status read_run(reader *r, plain_rows *rows)
{
    for (size_t run = 0;;) {
        const size_t most = MIN(MAX(run, 1), affordable_bytes(r) / PIECE_BYTES);
        if (most == 0)
            return APSP_OK;
        TRY(input_gather(&r->in, most * PIECE_BYTES));
        batch b = {r, rows, cut_pieces(input_rest(&r->in), most, rows->pieces)};
        if (b.count == 0)
            return APSP_OK;
        TRY(run_in_parallel(&r->in.workers, NULL, b.count, scan_piece, &b));
        TRY(join_pieces(r, rows, b.count));
        if (stopped_short(&rows->pieces[b.count - 1]))
            return APSP_OK;
        run += b.count;
    }
}

apsp_status read_plain_rows(reader *r, plain_rows *rows)
{
    if (rows->shape.width == 0 || rows->calls_paused++ < rows->pause)
        return APSP_OK;
    if (!rows->pieces &&
        (!(rows->labels = allocate_zeroed(MOST_PIECES, sizeof *rows->labels, r->in.error)) ||
         !(rows->pieces = allocate_zeroed(MOST_PIECES, sizeof *rows->pieces, r->in.error))))
        return APSP_ERR_MACHINE;
    const size_t before = r->builder.edge_count;
    TRY(read_run(r, rows));
    const bool repaid = r->builder.edge_count - before >= ROWS_WORTH_A_BATCH;
    rows->pause = repaid ? 0 : MIN(2 * rows->pause + 1, LONGEST_PAUSE);
    rows->calls_paused = 0;
    return APSP_OK;
}

void plain_rows_free(plain_rows *rows)
{
    for (size_t i = 0; rows->pieces && i < MOST_PIECES; i++) {
        builder_free(&rows->pieces[i].edges);
        free(rows->labels[i].requests);
    }
    free(rows->pieces);
    free(rows->labels);
    *rows = (plain_rows){0};
}
