/* Formats that are only recognised, so that they are refused by name and not misread as edges. DL
 * and LGL are such in a build without igraph. */
#include "io/readers/formats/parsers.h"

enum { TELLING_LINES = 50 };

bool recognise_dot(span head)
{
    span line = next_head_line(&head, "#/");
    return span_has(line, '{') && !span_has(line, '\'') &&
           span_among(next_word(&line), "digraph graph strict digraph{ graph{");
}

bool recognise_json(span head)
{
    const span line = next_head_line(&head, "");
    return span_among(line, "{ [") || span_starts(line, "{\"") || span_starts(line, "[{") ||
           span_starts(line, "[[");
}

/* "a pp b": one of Cytoscape's usual interactions on every line, and not always a weight after it.
 */
bool recognise_sif(span head)
{
    size_t words = 0, numbers_between = 0;
    for (int i = 0; i < TELLING_LINES && head.length > 0; i++) {
        span line = next_head_line(&head, "#");
        const span source = span_has(line, '\t') ? span_before(line, '\t') : span_before(line, ' ');
        line = span_after(line, source.length);
        const span kind = next_word(&line), target = next_word(&line);
        if (kind.length > 0 && (target.length == 0 || !span_among(kind, "pp pd pr rc cr gl pm mp")))
            return false;
        words += target.length > 0 && !is_number(target);
        numbers_between += is_number(source) && is_number(target);
    }
    return words > 0 || numbers_between > 1;
}

/* "KEYWORD: value" lines, one of which gives the size. */
bool recognise_tsplib(span head)
{
    for (int i = 0; i < TELLING_LINES; i++) {
        const span line = next_head_line(&head, "");
        const span keyword = span_trim(span_before(line, ':'));
        if (!span_has(line, ':') ||
            !span_among(keyword, "name type comment dimension capacity edge_weight_type "
                                 "edge_weight_format edge_data_format display_data_type"))
            return false;
        if (span_is(keyword, "dimension"))
            return true;
    }
    return false;
}

/* "DL" and then a setting such as "n=4", on that line or the next. */
bool recognise_ucinet(span head)
{
    span line = next_head_line(&head, "");
    if (!span_starts(line, "dl") || (line.length > 2 && !span_has(span_of(" \t,"), line.text[2])))
        return false;
    line = line.length > 3 ? span_after(line, 3) : next_head_line(&head, "");
    span setting = span_trim(span_before(line, '='));
    if (span_has(line, '='))
        return span_among(setting, "n nr nc nm format");
    return span_is(next_word(&setting), "n") && is_number(next_word(&setting)) &&
           (span_has(line, ':') || span_has(head, ':'));
}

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
