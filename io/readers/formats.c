#include "io/readers/formats.h"

#include <stdio.h>

#include "base/memory.h"
#include "io/readers/bytes/head.h"
#include "io/readers/formats/parsers.h"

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

/* Content is tried in this order. The first row takes whatever is left. */
static const graph_format formats[] = {
    {"edgelist", "an edge list", "", TAKES_COLUMNS | TAKES_ALONG, NULL, read_edge_list},
    {"csv", "an edge list", "csv tsv", TAKES_COLUMNS | TAKES_ALONG, NULL, read_edge_list},
    {"npy", "a NumPy matrix", "npy", TAKES_ZEROS, recognise_npy, read_npy},
    {"mtx", "Matrix Market", "mtx", TAKES_ZEROS, recognise_matrix_market, read_matrix_market},
    {"pajek", "Pajek", "paj", TAKES_ZEROS, recognise_pajek, read_pajek},
    {"tntp", "TNTP", "tntp", TAKES_ALONG, recognise_tntp, read_tntp},
    {"pace", "PACE", "", 0, recognise_pace, read_pace},
    {"dimacs", "DIMACS", "gr dimacs", 0, recognise_dimacs, read_dimacs},
    {"graphml", "GraphML", "graphml", TAKES_ALONG, recognise_graphml, read_graphml},
    {"gml", "GML", "gml", TAKES_ALONG, recognise_gml, read_gml},
    {"dot", "Graphviz DOT", "dot gv", 0, recognise_dot, NULL},
    {"json", "JSON", "json", 0, recognise_json, NULL},
    {"lgl", "LGL", "lgl", 0, recognise_lgl, read_lgl},
    {"metis", "METIS", "graph metis", 0, recognise_metis, read_metis},
    {"adjlist", "an adjacency list", "adjlist", 0, NULL, NULL},
};

short_text readable_formats(void)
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
    r->format_guessed = !asked && !span_among(extension_of(path), (*format)->extensions);
    return APSP_OK;
}
