/* LGL. igraph gives the vertices and edges, but holds weights as doubles and makes up the missing
 * ones; so the weights come from the same text, line by line. */
#include "io/readers/bytes/head.h"
#include "io/readers/formats/igraph_file.h"
#include "io/readers/formats/parsers.h"

typedef struct {
    size_t edge_count, weight_count;
} lgl_survey;

/* "# vertex" lines, each above "neighbour [weight]" lines. One such line alone is more likely an
 * edge list's comment, unless names stand before numbers. */
bool recognise_lgl(span head)
{
    size_t groups = 0;
    bool after_vertex = false, named = false;
    for (span line; (line = next_head_line(&head, "")).length > 0;) {
        const span first = next_word(&line), second = next_word(&line);
        const bool vertex = span_is(first, "#");
        if (line.length > 0 || (!vertex && groups == 0 && !after_vertex))
            return false;
        if (!vertex && (second.length > 0
                            ? !is_number(second)
                            : span_has(first, ',') || span_has(first, ';') || span_has(first, '|')))
            return false;
        groups += !vertex && after_vertex;
        named |= !vertex && !is_number(first);
        after_vertex = vertex;
    }
    return groups > 1 || named;
}

static apsp_status survey_lines(reader *r, lgl_survey *survey)
{
    for (bool started = false;; started = true) {
        span line;
        TRY(input_content_line(&r->in, "", &line));
        if (!line.text)
            return started ? APSP_OK : REFUSE(&r->in, "the file is empty");
        const bool vertex = line.text[0] == '#';
        span rest = span_after(line, vertex);
        const span name = next_word(&rest), value = next_word(&rest);
        if (name.length == 0 || span_has(name, '#') || rest.length > 0 ||
            (vertex ? value.length > 0 : !started))
            return REFUSE(&r->in,
                          "%s is not LGL; expected \"# VERTEX\" above lines of \"NEIGHBOUR "
                          "[WEIGHT]\", or pass --format edgelist",
                          quote_span(line).text);
        if (value.length > 0 && !r->options->unweighted)
            TRY(reader_parse_weight(r, value, '.', &(listed_weight){0}));
        survey->edge_count += !vertex;
        survey->weight_count += value.length > 0;
    }
}

/* Writes the names alone, with no blank lines: what igraph takes beyond that varies by version. */
static apsp_status write_names(reader *r, char *out, span *written)
{
    input_rewind(&r->in);
    *written = (span){out, 0};
    for (span line;;) {
        TRY(input_content_line(&r->in, "", &line));
        if (!line.text)
            return APSP_OK;
        const span kept = line.text[0] == '#' ? line : next_word(&line);
        memcpy(out + written->length, kept.text, kept.length);
        written->length += kept.length;
        out[written->length++] = '\n';
    }
}

/* As directed, so that each edge's ends stay in the order written. */
static igraph_error_t parse_lgl(igraph_t *parsed, FILE *file)
{
    return igraph_read_graph_lgl(parsed, file, true, IGRAPH_ADD_WEIGHTS_NO, IGRAPH_DIRECTED);
}

static apsp_status next_weight(reader *r, listed_weight *length)
{
    span line;
    TRY(input_content_line(&r->in, "#", &line));
    next_word(&line);
    return reader_parse_weight(r, span_trim(line), '.', length);
}

static apsp_status convert_lgl(reader *r, const igraph_t *parsed, span text, void *context)
{
    (void)text;
    const lgl_survey *survey = context;
    input_rewind(&r->in);
    if ((size_t)igraph_ecount(parsed) != survey->edge_count)
        return REFUSE(&r->in, "the edges are not one a line; remove any control characters");
    for (igraph_integer_t vertex = 0; vertex < igraph_vcount(parsed); vertex++)
        TRY(vertices_declare(&r->vertices, &r->in,
                             span_of(igraph_cattribute_VAS(parsed, "name", vertex))));
    const bool weighted = survey->weight_count > 0 && !r->options->unweighted;
    if (weighted)
        reader_describe_weight(r, "column 2");
    for (igraph_integer_t edge = 0; edge < igraph_ecount(parsed); edge++) {
        listed_weight length = whole_weight(1);
        if (weighted)
            TRY(next_weight(r, &length));
        TRY(reader_add_edge(r, (uint32_t)IGRAPH_FROM(parsed, edge),
                            (uint32_t)IGRAPH_TO(parsed, edge), length, true));
    }
    return APSP_OK;
}

static apsp_status read_surveyed(reader *r, size_t text_length, lgl_survey *survey)
{
    TRY(input_check_memory(&r->in, 2 * (double)text_length));
    TRY(reader_check_counts(r, 0, survey->edge_count));
    char *buffer = allocate(text_length + 1, 1, r->in.error);
    if (!buffer)
        return APSP_ERR_MACHINE;
    span names;
    apsp_status status = write_names(r, buffer, &names);
    if (status == APSP_OK)
        status =
            read_through_igraph(r, names, &(igraph_format){"LGL", parse_lgl, convert_lgl, survey});
    free(buffer);
    return status;
}

apsp_status read_lgl(reader *r)
{
    if (r->options->weight)
        return REFUSE(&r->in, "LGL has at most one weight an edge; drop --weight");
    span text;
    TRY(input_whole(&r->in, &text));
    lgl_survey survey = {0};
    TRY(survey_lines(r, &survey));
    if (r->format_guessed && survey.weight_count == survey.edge_count)
        return REFUSE_AT(&r->in, 0,
                         "the file is ambiguous: weighted LGL, or an edge list with comments; "
                         "pass --format lgl or --format edgelist");
    return read_surveyed(r, text.length, &survey);
}
