/* METIS has no signature, so it is recognised by its lines bearing out its header. */
#include "io/readers/formats/metis_header.h"

#include "io/readers/bytes/head.h"
#include "io/readers/bytes/input_limits.h"
#include "io/readers/formats/parsers.h"

bool parse_metis_header(span line, metis_header *header)
{
    uint64_t code = 0, ncon = 0;
    if (!parse_count(next_word(&line), &header->vertex_count) ||
        !parse_count(next_word(&line), &header->edge_count) ||
        (line.length > 0 && !parse_count(next_word(&line), &code)) ||
        (line.length > 0 && !parse_count(next_word(&line), &ncon)) || line.length > 0)
        return false;
    const uint64_t sizes = code / 100, vertex_weights = code / 10 % 10, edge_weights = code % 10;
    if (sizes > 1 || vertex_weights > 1 || edge_weights > 1 || ncon > MAX_LINE_BYTES ||
        (ncon > 0 && !vertex_weights))
        return false;
    header->vertex_fields = sizes + MAX(ncon, vertex_weights);
    header->weighted = edge_weights;
    return true;
}

bool skip_metis_vertex_fields(const metis_header *header, span *line)
{
    for (uint64_t i = 0; i < header->vertex_fields; i++)
        if (!is_number(next_word(line)))
            return false;
    return true;
}

typedef struct {
    metis_header header;
    size_t header_width;
    uint64_t vertices, neighbours;
    uint64_t imbalance; /* a sum in which an edge's two listings cancel */
    bool ragged;        /* some line is not as wide as the header */
} metis_survey;

static bool survey_line(metis_survey *survey, span line)
{
    const metis_header *header = &survey->header;
    if (survey->vertices == header->vertex_count)
        return line.length == 0;
    const uint64_t vertex = ++survey->vertices;
    survey->ragged |= line.length > 0 && count_words(line) != survey->header_width;
    if (!skip_metis_vertex_fields(header, &line))
        return false;
    for (uint64_t other; line.length > 0; survey->neighbours++) {
        if (!parse_count(next_word(&line), &other) || other == 0 || other == vertex ||
            other > header->vertex_count || (header->weighted && !is_number(next_word(&line))))
            return false;
        survey->imbalance += vertex * other * (vertex - other);
    }
    return true;
}

static bool survey_head(span head, metis_survey *survey)
{
    const bool whole = head.length + strlen("\xef\xbb\xbf") < CHUNK_BYTES;
    const span first = next_head_line(&head, "%");
    *survey = (metis_survey){.header_width = count_words(first)};
    if (!parse_metis_header(first, &survey->header))
        return false;
    while (head.length > 0) {
        const span line = take_head_line(&head);
        const bool cut = !whole && head.length == 0;
        if (!cut && !span_starts(line, "%") && !survey_line(survey, line))
            return false;
    }
    return !whole || (survey->vertices == survey->header.vertex_count && survey->imbalance == 0 &&
                      survey->neighbours == 2 * survey->header.edge_count);
}

bool recognise_metis(span head)
{
    metis_survey survey;
    return survey_head(head, &survey) && survey.ragged;
}

uint64_t count_even_metis_rows(span head)
{
    metis_survey survey;
    if (!survey_head(head, &survey) || survey.ragged || survey.vertices == 0)
        return 0;
    const metis_header *header = &survey.header;
    if (survey.neighbours == 0)
        return 1 + (header->vertex_fields > 0 ? header->vertex_count : 0);
    const uint64_t degree = (survey.header_width - header->vertex_fields) / (1 + header->weighted);
    return 1 + 2 * header->edge_count / degree;
}
