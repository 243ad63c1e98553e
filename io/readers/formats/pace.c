/* The graphs of the PACE challenges: "c comment", "p PROBLEM VERTICES EDGES", then one undirected
 * edge "U V" a line. */
#include <inttypes.h>

#include "io/readers/bytes/head.h"
#include "io/readers/formats/parsers.h"
#include "io/readers/tables/plain_rows.h"

/* Those whose instances are plain graphs; "hs" and "ocr" look alike but are not. */
static const char graph_problems[] = "tw td tdp ds cep tww";

bool recognise_pace(span head)
{
    span line = next_head_line(&head, "c#%");
    return span_is(next_word(&line), "p") && span_among(next_word(&line), graph_problems) &&
           is_number(next_word(&line)) && is_number(next_word(&line));
}

static apsp_status read_problem(reader *r, uint64_t *edge_count)
{
    span line;
    TRY(input_content_line(&r->in, "cC#%", &line));
    uint64_t vertex_count;
    if (!line.text || !span_is(next_word(&line), "p") ||
        !span_among(next_word(&line), graph_problems) ||
        !parse_count(next_word(&line), &vertex_count) ||
        !parse_count(next_word(&line), edge_count) || line.length > 0)
        return REFUSE(&r->in,
                      "a missing or malformed p line; expected \"p PROBLEM VERTICES EDGES\", where "
                      "the problem is one of: %s",
                      graph_problems);
    return reader_declare_counts(r, vertex_count, *edge_count);
}

static apsp_status read_edge(reader *r, span line)
{
    span rest = line;
    const span first = next_word(&rest), second = next_word(&rest);
    if (second.length == 0 || rest.length > 0)
        return REFUSE(&r->in, "%s is not a PACE edge; expected two vertex numbers and no weight",
                      quote_span(line).text);
    uint32_t tail, head;
    TRY(reader_parse_vertex(r, first, &tail));
    TRY(reader_parse_vertex(r, second, &head));
    return reader_add_edge(r, tail, head, whole_weight(1), true);
}

static apsp_status read_edges(reader *r, plain_rows *plain)
{
    for (span line;;) {
        TRY(read_plain_rows(r, plain));
        TRY(input_content_line(&r->in, "cC#%", &line));
        if (!line.text)
            return APSP_OK;
        TRY(read_edge(r, line));
    }
}

apsp_status read_pace(reader *r)
{
    input_stream(&r->in);
    uint64_t edge_count;
    TRY(read_problem(r, &edge_count));
    const uint64_t problem_line = r->in.line_number;
    plain_rows plain = {.shape = {BLANKS, 2, {PLAIN_TAIL, PLAIN_HEAD}, .both_ways = true}};
    const apsp_status status = read_edges(r, &plain);
    plain_rows_free(&plain);
    TRY(status);
    if (edge_count != r->builder.edge_count)
        return REFUSE_AT(&r->in, problem_line,
                         "the p line declares %" PRIu64 " edges but the file has %zu; if it is "
                         "whole, correct the count",
                         edge_count, r->builder.edge_count);
    return reader_finish(r);
}
