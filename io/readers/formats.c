#include "io/readers/formats.h"

#include <stdio.h>

#include "base/memory.h"
#include "io/readers/head.h"

static bool recognise_matrix_market(span head)
{
    const span line = next_head_line(&head, "");
    return span_starts(line, "%%MatrixMarket") || span_starts(line, "%MatrixMarket");
}

static bool recognise_pajek(span head)
{
    span line = next_head_line(&head, "%#");
    return span_among(next_word(&line), "*vertices *network *arcs *edges");
}

static bool recognise_dot(span head)
{
    span line = next_head_line(&head, "#/");
    return span_has(line, '{') && !span_has(line, '\'') &&
           span_among(next_word(&line), "digraph graph strict digraph{ graph{");
}

static bool recognise_json(span head)
{
    const span line = next_head_line(&head, "");
    return span_among(line, "{ [") || span_starts(line, "{\"") || span_starts(line, "[{") ||
           span_starts(line, "[[");
}

/* "# vertex" lines, each above "neighbour [weight]" lines. One such line alone is more likely an
 * edge list's comment, unless names stand before numbers. */
static bool recognise_lgl(span head)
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

/* Content is tried in this order. The first row takes whatever is left. */
static const graph_format formats[] = {
    {"edgelist", "an edge list", "", true, NULL, read_edge_list},
    {"csv", "an edge list", "csv tsv", true, NULL, read_edge_list},
    {"npy", "a NumPy matrix", "npy", false, recognise_npy, read_npy},
    {"mtx", "Matrix Market", "mtx", false, recognise_matrix_market, NULL},
    {"pajek", "Pajek", "paj", false, recognise_pajek, NULL},
    {"tntp", "TNTP", "tntp", false, recognise_tntp, read_tntp},
    {"pace", "PACE", "", false, recognise_pace, read_pace},
    {"dimacs", "DIMACS", "gr dimacs", false, recognise_dimacs, read_dimacs},
    {"graphml", "GraphML", "graphml", false, recognise_graphml, read_graphml},
    {"gml", "GML", "gml", false, recognise_gml, read_gml},
    {"dot", "Graphviz DOT", "dot gv", false, recognise_dot, NULL},
    {"json", "JSON", "json", false, recognise_json, NULL},
    {"lgl", "LGL", "lgl", false, recognise_lgl, NULL},
    {"metis", "METIS", "graph metis", false, NULL, NULL},
    {"adjlist", "an adjacency list", "adjlist", false, NULL, NULL},
};

static short_text readable_formats(void)
{
    short_text list = {""};
    for (size_t i = 0, used = 0; i < COUNT_OF(formats); i++)
        if (formats[i].read)
            used += (size_t)snprintf(list.text + used, sizeof list.text - used, "%s%s",
                                     used ? ", " : "", formats[i].name);
    return list;
}

static span extension_of(const char *path)
{
    span name = span_of(path);
    if (name.length > 3 && span_is(span_after(name, name.length - 3), ".gz"))
        name.length -= 3;
    const char *dot = memrchr(name.text, '.', name.length);
    return dot ? span_between(dot + 1, name.text + name.length) : span_of("");
}

static const graph_format *detect_format(span head, const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].recognise && formats[i].recognise(head))
            return &formats[i];
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (span_among(extension_of(path), formats[i].extensions))
            return &formats[i];
    return &formats[0];
}

static const graph_format *format_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (span_is(span_of(name), formats[i].name))
            return &formats[i];
    return NULL;
}

apsp_status choose_format(reader *r, const char *path, const graph_format **format)
{
    const char *asked = r->options->format;
    *format = asked ? format_named(asked) : detect_format(input_head(&r->in), path);
    if (asked && (!*format || !(*format)->read))
        return REFUSE(&r->in, "cannot read the format %s; --format takes %s", quote(asked).text,
                      readable_formats().text);
    if (!(*format)->read)
        return REFUSE(&r->in,
                      "the file looks like %s, which this version does not read; convert "
                      "it, or name its true format with --format (%s)",
                      (*format)->title, readable_formats().text);
    return APSP_OK;
}
