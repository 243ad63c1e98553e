/* A DataFrame of edges or of a matrix, whose columns and rows go to the readers of a CSV file's. */
#include "api/graph.h"
#include "apsp_bindings.h"
#include "io/readers/formats/parsers.h"
#include "io/readers/tables/row_costs.h"

_Static_assert(sizeof(column_choice) == FRAME_ROLES * sizeof(size_t) &&
                   (int)FRAME_SAMPLE_ROWS == SAMPLE_ROWS - 1,
               "a frame's roles are those of a column_choice, and its header is sampled too");

static const table_role EDGES = {"edges", .kind = TABLE_OF_EDGES},
                        MATRIX = {"cells", .kind = TABLE_OF_MATRIX};

typedef struct {
    side_table table;
    reader reader;
    row_costs costs;
    const int64_t (*ends)[2];
} frame_reader;

static apsp_status take_sample(call *c, frame_reader *r, const given_table *frame)
{
    c->chosen.reading.frame = frame;
    TRY(side_open(&r->table, NULL, &c->chosen.reading, &c->error));
    r->reader.in = r->table.in;
    r->reader.options = r->table.options;
    return side_sample(&r->table);
}

static apsp_status choose(call *c, frame_reader *r, const given_table *frame, bool named)
{
    side_table *t = &r->table;
    TRY(take_sample(c, r, frame));
    t->layout = (table_layout){t->sample, named ? t->sample->rows : NULL, .first_row = 1,
                               .width = frame->column_count};
    return choose_from_sample(&r->reader, &t->layout);
}

apsp_status frame_choose(const given_table *frame, int named, const apsp_options *options,
                         size_t chosen[FRAME_ROLES], apsp_error *error)
{
    call c;
    frame_reader r = {.table.role = &EDGES};
    call_begin(&c, options);
    choose(&c, &r, frame, named);
    memcpy(chosen, &r.table.layout.chosen, sizeof(column_choice));
    side_close(&r.table);
    return call_end(&c, error);
}

static apsp_status take_edge(side_table *t, void *state)
{
    frame_reader *r = state;
    const int64_t *ends = r->ends[t->in.line_number - 1];
    r->reader.in.line_number = t->in.line_number;
    return row_costs_add_edge(&r->costs, (uint32_t[]){(uint32_t)ends[0], (uint32_t)ends[1]});
}

/* Integers come in order, and have one spelling. */
static apsp_status take_labels(reader *r, const table_column *labels, size_t count)
{
    label_set **set = &r->vertices.labels;
    if (labels->words)
        return (*set = labels_of_texts(labels->words, count, r->in.error))
                   ? vertices_settle(&r->vertices, &r->in, &r->builder)
                   : status_of(r->in.error);
    for (size_t v = 0; v < count; v++) {
        char digits[NUMBER_TEXT_ROOM];
        const span text = text_of_cell(labels, v + 1, digits);
        TRY(labels_intern_in(set, text.text, text.length, &(uint32_t){0}, r->in.error));
    }
    return APSP_OK;
}

static apsp_status read_edges(frame_reader *r, const table_column *labels, size_t vertex_count)
{
    reader *to = &r->reader;
    graph_builder *builder = &to->builder;
    TRY(reserve(&builder->edges, &builder->edge_capacity, to->options->frame->row_count,
                sizeof *builder->edges, to->in.error));
    TRY(row_costs_start(&r->costs, to, &r->table.layout, &r->table.row));
    r->costs.frame = &r->table;
    TRY(side_read_rows(&r->table, take_edge, r));
    TRY(row_costs_finish(&r->costs));
    to->in.line_number = 0;
    return take_labels(to, labels, vertex_count);
}

apsp_status graph_from_frame(const given_table *frame, int named, const int64_t (*ends)[2],
                             const given_table *labels, const apsp_options *options, apsp_graph **g,
                             apsp_error *error)
{
    call c;
    if (begin_handle(&c, options, g) == APSP_OK) {
        graph *made = &(*g)->graph;
        frame_reader r = {.table.role = &EDGES, .reader.result = made, .ends = ends};
        made->reading.format = "edgelist";
        call_prepare_reading(&c);
        r.reader.builder.threads = c.context.threads;
        if (expect_asked_costs(&r.reader.builder, made, &c.chosen.reading, &c.error) == APSP_OK &&
            choose(&c, &r, frame, named) == APSP_OK)
            read_edges(&r, labels->columns, labels->row_count);
        if (finish_graph(&c, &r.reader.builder, r.reader.vertices.labels, made) == APSP_OK)
            doubt_negatives(&r.reader.in, r.reader.options, made, made->reading.weight_source);
        hint_at_direction(&c, made);
        side_close(&r.table);
    }
    return end_handle(&c, g, error);
}

static apsp_status read_square(call *c, frame_reader *r, const given_table *frame)
{
    const read_options *options = &c->chosen.reading;
    const bool as_edges = options->format && strcmp(options->format, "edgelist") == 0;
    const bool asked = options->zeros != ZEROS_OF_FILE || (options->format && !as_edges);
    if (options->format && !as_edges && strcmp(options->format, "matrix") != 0)
        return FAIL(&c->error, APSP_ERR_INPUT,
                    "a DataFrame takes --format edgelist or --format matrix, not %s",
                    quote(options->format).text);
    if (as_edges || names_a_column(options))
        return asked ? FAIL(&c->error, APSP_ERR_INPUT,
                            "a DataFrame is no matrix under --format edgelist, or if a keyword "
                            "names a column; drop that, or else --zeros and --format matrix")
                     : APSP_OK;
    call_prepare_reading(c);
    r->reader.builder.threads = c->context.threads;
    TRY(take_sample(c, r, frame));
    return read_frame_if_matrix(&r->reader, &r->table, asked);
}

apsp_status graph_from_square(const given_table *frame, const apsp_options *options, apsp_graph **g,
                              apsp_error *error)
{
    call c;
    if (begin_handle(&c, options, g) == APSP_OK) {
        frame_reader r = {.table.role = &MATRIX, .reader.result = &(*g)->graph};
        (*g)->graph.reading.format = "matrix";
        read_square(&c, &r, frame);
        labels_free(r.reader.vertices.labels);
        builder_free(&r.reader.builder);
        side_close(&r.table);
    }
    return end_handle(&c, g, error);
}
