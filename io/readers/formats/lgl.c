/* LGL: each vertex, above its neighbours. */
#include "io/readers/formats/igraph_file.h"
#include "io/readers/formats/parsers.h"

enum { MOST_NAME_BYTES = 4096 }; /* igraph's time is quadratic in a name's length */

/* igraph stops at a blank line among neighbours, and gives an edge without a weight 0. */
static apsp_status copy_lgl(igraph_file *f)
{
    reader *r = f->r;
    uint64_t bare_line = 0; /* of an edge without a weight */
    bool weighted = false;
    for (span line;; f->most_vertices++) {
        TRY(input_content_line(&r->in, "", &line));
        if (!line.text)
            break;
        const bool vertex = line.text[0] == '#';
        span rest = span_after(line, vertex);
        const span name = next_word(&rest), value = next_word(&rest);
        if (name.length == 0 || span_has(name, '#') || rest.length > 0 ||
            (vertex ? value.length > 0 : f->most_vertices == 0))
            return REFUSE(&r->in,
                          "%s is not LGL; expected \"# VERTEX\" above lines of \"NEIGHBOUR "
                          "[WEIGHT]\", or pass --format edgelist",
                          quote_span(line).text);
        if (name.length > MOST_NAME_BYTES)
            return REFUSE(&r->in, "a name is longer than the limit of %d bytes; use an edge list",
                          MOST_NAME_BYTES);
        fprintf(f->copy, "%s%.*s", vertex ? "# " : "", (int)name.length, name.text);
        TRY(igraph_copy_weight(f, value));
        fputc('\n', f->copy);
        f->most_edges += !vertex;
        weighted |= value.length > 0;
        if (!vertex && value.length == 0 && bare_line == 0)
            bare_line = r->in.line_number;
    }
    if (r->format_guessed && bare_line == 0)
        return REFUSE_AT(&r->in, 0,
                         "the file is ambiguous: weighted LGL, or an edge list with comments; "
                         "pass --format lgl or --format edgelist");
    r->in.line_number = bare_line;
    if (weighted && bare_line > 0 && !r->options->unweighted)
        return refuse_cost(&r->in, COST_WEIGHT, span_of(""), NUMBER_MISSING);
    return APSP_OK;
}

apsp_status read_lgl(reader *r)
{
    return read_with_igraph(r, SYNTAX_LGL, copy_lgl);
}
