/* UCINET's DL: a header of settings and labels, and after "data:" a matrix, edges or neighbours.
 * igraph takes the header in one spelling only, and few labels, so its copy has that spelling and
 * numbers for labels. */
#include <inttypes.h>

#include "io/readers/formats/igraph_file.h"
#include "io/readers/formats/parsers.h"
#include "io/readers/tables/names.h"

typedef enum { FULL_MATRIX, EDGE_LIST, NODE_LIST, LAYOUT_COUNT } dl_layout;

static const char *const layout_names[LAYOUT_COUNT] = {"fullmatrix fm", "edgelist1 el1",
                                                       "nodelist1 nl1"};

static const char section_names[] =
    "data labelsembedded rowlabels columnlabels collabels levellabels matrixlabels";

typedef struct {
    igraph_file *f;
    reader *r;
    uint64_t vertex_count;
    dl_layout layout;
    bool embedded;     /* the data has labels in place of numbers */
    span last_setting; /* which says what follows it */
    uint32_t listed;   /* how many labels the current list has had */
} dl_file;

static span next_datum(span *rest)
{
    return next_item(rest, " \t,");
}

/* Rows and columns may each list the labels, and must agree. */
static apsp_status take_label(dl_file *d, span label)
{
    const label_set *known = d->r->vertices.labels;
    const uint32_t position = d->listed++;
    if (!known || position == labels_count(known))
        return vertices_declare(&d->r->vertices, &d->r->in, label);
    if (span_equals(label, span_of(labels_text(known, position))))
        return APSP_OK;
    return REFUSE(&d->r->in, "%s stands where the first list of labels has %s; list them alike",
                  quote_span(label).text, quote(labels_text(known, position)).text);
}

static apsp_status take_labels(dl_file *d, span line)
{
    for (span label; (label = next_datum(&line)).length > 0;)
        TRY(take_label(d, label));
    return APSP_OK;
}

static apsp_status take_settings(dl_file *d, span text)
{
    for (span word; (word = next_item(&text, " \t,=")).length > 0;) {
        bool known = span_among(
            word, "dl format diagonal present labels embedded data row column col level matrix");
        if (span_among(word, "n nm")) {
            const span value = next_item(&text, " \t,=");
            known = span_is(word, "n") ? parse_count(value, &d->vertex_count) : span_is(value, "1");
        }
        for (dl_layout layout = 0; layout < LAYOUT_COUNT; layout++) {
            if (span_among(word, layout_names[layout])) {
                d->layout = layout;
                known = true;
            }
        }
        d->last_setting = word;
        d->embedded |= span_is(word, "embedded");
        if (!known)
            return REFUSE(&d->r->in,
                          "cannot read UCINET's DL with this %s; export one network with n= "
                          "vertices, as edgelist1, nodelist1 or a fullmatrix with its diagonal",
                          quote_span(word).text);
    }
    return APSP_OK;
}

/* Leaves *line at what follows "data:". */
static apsp_status read_header(dl_file *d, span *line)
{
    *line = span_of("");
    for (bool names_vertices = false; !span_is(d->last_setting, "data");) {
        if (span_trim(*line).length == 0)
            TRY(input_content_line(&d->r->in, "", line));
        if (!line->text)
            return REFUSE(&d->r->in, "not UCINET's DL, which has \"data:\" after its header");
        const span settings = span_before(*line, ':');
        if (span_is(d->last_setting, "labels") && !name_among(settings, section_names)) {
            if (names_vertices)
                TRY(take_labels(d, *line));
            line->length = 0;
        } else {
            TRY(take_settings(d, settings));
            *line = span_after(*line, MIN(settings.length + 1, line->length));
            names_vertices = !name_among(settings, "levellabels matrixlabels");
            d->listed = 0;
        }
    }
    return APSP_OK;
}

/* igraph does not count a row's cells. */
static apsp_status copy_matrix_row(dl_file *d, span line)
{
    if (d->embedded)
        TRY(take_label(d, next_datum(&line)));
    size_t cells = 0;
    span cell;
    for (; span_among(cell = next_datum(&line), "0 1"); cells++) {
        d->f->most_edges += cell.text[0] == '1';
        fputs(cell.text[0] == '1' ? "1 " : "0 ", d->f->copy);
    }
    if (cell.length == 0 && cells == d->vertex_count)
        return APSP_OK;
    return REFUSE(
        &d->r->in,
        "igraph reads a DL matrix only as lines of %" PRIu64
        " zeros and ones; export it as edgelist1, or remove the header and pass --format matrix",
        d->vertex_count);
}

/* igraph would make as many vertices as any number asks for. */
static apsp_status copy_vertex(dl_file *d, span item)
{
    reader *r = d->r;
    uint32_t vertex = find_label(r->vertices.labels, item);
    if (!d->embedded) {
        TRY(reader_parse_vertex(r, item, &vertex));
    } else if (vertex == NO_VERTEX) {
        TRY(vertices_declare(&r->vertices, &r->in, item));
        vertex = labels_count(r->vertices.labels) - 1;
    }
    fprintf(d->f->copy, "%" PRIu32 " ", vertex + 1);
    return APSP_OK;
}

static apsp_status copy_list_row(dl_file *d, span line)
{
    size_t column = 0;
    for (span item; (item = next_datum(&line)).length > 0; column++)
        TRY(d->layout == EDGE_LIST && column == 2 ? igraph_copy_weight(d->f, item)
                                                  : copy_vertex(d, item));
    if (d->layout == EDGE_LIST && (column < 2 || column > 3))
        return REFUSE(&d->r->in, "expected \"FROM TO [WEIGHT]\"; correct the line");
    d->f->most_edges += d->layout == EDGE_LIST ? 1 : (double)column;
    return APSP_OK;
}

static apsp_status copy_ucinet(igraph_file *f)
{
    reader *r = f->r;
    dl_file d = {.f = f, .r = r};
    span line;
    TRY(read_header(&d, &line));
    TRY(reader_declare_counts(r, d.vertex_count, 0));
    f->most_vertices = (double)d.vertex_count;
    const span layout = span_before(span_of(layout_names[d.layout]), ' ');
    fprintf(f->copy, "dl n=%" PRIu64 "\nformat=%.*s\ndata:", d.vertex_count, (int)layout.length,
            layout.text);
    uint64_t rows = 0;
    for (bool heads_columns = d.embedded && d.layout == FULL_MATRIX; line.text;) {
        if (span_trim(line).length > 0 && heads_columns) {
            TRY(take_labels(&d, line));
            heads_columns = false;
            d.listed = 0;
        } else if (span_trim(line).length > 0) {
            TRY(d.layout == FULL_MATRIX ? copy_matrix_row(&d, line) : copy_list_row(&d, line));
            fputc('\n', f->copy);
            rows++;
        }
        TRY(input_content_line(&r->in, "", &line));
    }
    const uint64_t named = r->vertices.labels ? labels_count(r->vertices.labels) : d.vertex_count;
    if (named != d.vertex_count || (d.layout == FULL_MATRIX && rows != named))
        return REFUSE_AT(&r->in, 0,
                         "the file declares n=%" PRIu64 " but has %" PRIu64 " %s; correct one",
                         d.vertex_count, named != d.vertex_count ? named : rows,
                         named != d.vertex_count ? "labels" : "rows");
    return APSP_OK;
}

apsp_status read_ucinet(reader *r)
{
    return read_with_igraph(r, SYNTAX_UCINET, copy_ucinet);
}
