#include "io/readers/formats.h"

#include <stdio.h>

#include "base/memory.h"
#include "io/readers/formats/parsers.h"

enum { EDGE_LIST_FLAGS = TAKES_COLUMNS | TAKES_COSTS | TAKES_WAYS };
enum { MARKUP_FLAGS = TAKES_COSTS | TAKES_LABELS };

#ifdef APSP_WITH_IGRAPH
#define WITH_IGRAPH(read) read
#else
#define WITH_IGRAPH(read) NULL
#endif

/* Content is tried in this order. The first row takes whatever is left. */
static const graph_format formats[] = {
    {"edgelist", "an edge list", "", EDGE_LIST_FLAGS, NULL, read_edge_list},
    {"csv", "an edge list", "csv tsv", EDGE_LIST_FLAGS, NULL, read_edge_list},
    {"matrix", "a square matrix", "", TAKES_ZEROS, NULL, read_text_matrix},
    {"npy", "a NumPy matrix", "npy", TAKES_ZEROS, recognise_npy, read_npy},
    {"mtx", "Matrix Market", "mtx", TAKES_ZEROS, recognise_matrix_market, read_matrix_market},
    {"pajek", "Pajek", "paj", TAKES_ZEROS, recognise_pajek, read_pajek},
    {"tntp", "TNTP", "tntp", TAKES_COSTS, recognise_tntp, read_tntp},
    {"pace", "PACE", "", 0, recognise_pace, read_pace},
    {"dimacs", "DIMACS", "gr dimacs", 0, recognise_dimacs, read_dimacs},
    {"graphml", "GraphML", "graphml", MARKUP_FLAGS, recognise_graphml, read_graphml},
    {"gml", "GML", "gml", MARKUP_FLAGS, recognise_gml, read_gml},
    {"dot", "Graphviz DOT", "dot gv", 0, recognise_dot, NULL},
    {"json", "JSON", "json", 0, recognise_json, NULL},
    {"sif", "Cytoscape's SIF", "sif", 0, recognise_sif, NULL},
    {"tsplib", "TSPLIB", "", 0, recognise_tsplib, NULL},
    {"ucinet", "UCINET's DL", "dl", NEEDS_IGRAPH, recognise_ucinet, WITH_IGRAPH(read_ucinet)},
    {"lgl", "LGL", "lgl", NEEDS_IGRAPH, recognise_lgl, WITH_IGRAPH(read_lgl)},
    {"graphdb", "GraphDB", "graphdb", NEEDS_IGRAPH, NULL, WITH_IGRAPH(read_graphdb)},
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
    for (const char *dot; (dot = memrchr(name.text, '.', name.length));) {
        const span extension = span_between(dot + 1, name.text + name.length);
        if (!span_among(extension, "gz xz bz2 zst lz4"))
            return extension;
        name = span_between(name.text, dot);
    }
    return span_of("");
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

bool igraph_support_built(void)
{
    return format_named("lgl")->read != NULL;
}

/* Only its rows tell a matrix from an edge list, and no flag may have said that it has columns. */
static bool may_be_matrix(const graph_format *format, const read_options *options)
{
    return format->read == read_edge_list && !(options->format && format == &formats[0]) &&
           !names_a_column(options);
}

apsp_status choose_format(reader *r, const char *path, const graph_format **format)
{
    const char *asked = r->options->format;
    *format = asked ? format_named(asked) : detect_format(input_head(&r->in), path);
    if (*format && (*format)->flags & NEEDS_IGRAPH && !(*format)->read)
        return REFUSE(&r->in,
                      "%s needs igraph, and this apsp was built without it; convert the file, or "
                      "build with -DAPSP_IGRAPH=ON. --format takes %s",
                      (*format)->title, readable_formats().text);
    if (asked && (!*format || !(*format)->read))
        return REFUSE(&r->in, "cannot read the format %s; --format takes %s", quote(asked).text,
                      readable_formats().text);
    if (!(*format)->read)
        return REFUSE(&r->in,
                      "the file looks like %s, which this version does not read; convert "
                      "it, or name its true format with --format (%s)",
                      (*format)->title, readable_formats().text);
    bool matrix = false;
    if (may_be_matrix(*format, r->options))
        TRY(probe_text_matrix(r, &matrix));
    if (matrix)
        *format = format_named("matrix");
    r->format_guessed = !asked && !span_among(extension_of(path), (*format)->extensions);
    return APSP_OK;
}
