/* GraphML. igraph gives the edges' attributes, with their keys' types and defaults; the survey
 * gives each edge's ends as written, its direction and its line. */
#include "io/readers/bytes/head.h"
#include "io/readers/formats/graphml_survey.h"
#include "io/readers/formats/igraph_file.h"
#include "io/readers/formats/parsers.h"

/* Any XML, so that another kind is refused by the name of its root. */
bool recognise_graphml(span head)
{
    const span line = next_head_line(&head, "");
    return span_starts(line, "<?xml") || span_starts(line, "<graphml") || span_starts(line, "<!") ||
           span_starts(line, "<gexf") || span_starts(line, "<html");
}

static igraph_error_t parse_graphml(igraph_t *parsed, FILE *file)
{
    return igraph_read_graph_graphml(parsed, file, 0);
}

static apsp_status read_cost(const reader *r, const igraph_t *parsed, cost_role role,
                             const cost_attribute *attribute, igraph_integer_t edge,
                             listed_weight *length)
{
    const cost_words *words = &cost_wording[role];
    if (attribute->textual) {
        span text = span_of(igraph_cattribute_EAS(parsed, attribute->name, edge));
        const span line = next_head_line(&text, "");
        if (next_head_line(&text, "").length > 0)
            return REFUSE(&r->in, "the %s runs over several lines; give one number", words->noun);
        return parse_cost(&r->in, role, line, '.', length);
    }
    const double value = igraph_cattribute_EAN(parsed, attribute->name, edge);
    if (isnan(value) || value == -INFINITY || !suits_role(real_weight(value), role))
        return REFUSE(&r->in, "the edge's %s is %s; give %s, or %s", quote(attribute->name).text,
                      isnan(value) ? "missing or NaN" : format_double(value).text, words->valid,
                      words->without);
    if (isfinite(value) && fabs(value) >= 0x1p53)
        return REFUSE(&r->in,
                      "the edge's %s is 2^53 or more, too large to be read exactly; "
                      "declare its key with attr.type=\"string\"",
                      quote(attribute->name).text);
    const bool whole = isfinite(value) && value == trunc(value);
    *length = whole ? whole_weight((int64_t)value) : real_weight(value);
    return APSP_OK;
}

static apsp_status find_end(const reader *r, const graphml_survey *survey, uint32_t mention,
                            uint32_t *vertex)
{
    const char *id = labels_text(survey->mentioned, mention);
    *vertex = r->vertices.labels ? labels_find(r->vertices.labels, id) : NO_VERTEX;
    if (*vertex == NO_VERTEX)
        return REFUSE(&r->in, "no node has the id %s; add the node, or correct the edge",
                      quote(id).text);
    return APSP_OK;
}

static apsp_status convert_graphml(reader *r, const igraph_t *parsed, span text, void *context)
{
    (void)text;
    const graphml_survey *survey = context;
    if ((size_t)igraph_ecount(parsed) != survey->edge_count)
        return REFUSE_AT(&r->in, 0,
                         "some edges lie outside the <graph> or its namespace; export "
                         "the file again");
    cost_attribute attributes[COST_COUNT];
    TRY(choose_cost_attributes(r, parsed, "", attributes));
    for (size_t i = 0; i < survey->edge_count; i++) {
        const surveyed_edge *edge = &survey->edges[i];
        r->in.line_number = edge->line_number;
        uint32_t tail, head;
        TRY(find_end(r, survey, edge->ends[0], &tail));
        TRY(find_end(r, survey, edge->ends[1], &head));
        edge_costs costs = unread_costs();
        EACH_COST (role, costs)
            if (attributes[role].name[0])
                TRY(read_cost(r, parsed, role, &attributes[role], (igraph_integer_t)i,
                              &costs.of[role]));
        TRY(reader_add_edge(r, tail, head, costs.of[COST_WEIGHT], edge->both_ways));
        TRY(reader_add_along(r, costs.of[COST_ALONG]));
    }
    return APSP_OK;
}

apsp_status read_graphml(reader *r)
{
    span text;
    TRY(input_whole(&r->in, &text));
    graphml_survey survey = {0};
    apsp_status status = survey_graphml(r, text, &survey);
    if (status == APSP_OK)
        status = read_through_igraph(
            r, text, &(igraph_format){"GraphML", parse_graphml, convert_graphml, &survey});
    survey_free(&survey);
    return status;
}
