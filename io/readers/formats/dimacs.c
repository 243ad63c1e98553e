/* The shortest-path format of the 9th DIMACS Challenge: "c comment", "p sp VERTICES ARCS" and
 * "a TAIL HEAD WEIGHT". Without a p line, the vertices are those that the arcs name. */
#include <inttypes.h>

#include "io/readers/bytes/head.h"
#include "io/readers/formats/parsers.h"
#include "io/readers/tables/plain_rows.h"

typedef struct {
    uint64_t line_number; /* 0 until a p line is met */
    uint64_t vertex_count, arc_count;
} problem_line;

static bool starts_with_counts(span *rest)
{
    uint64_t count;
    const span first = next_word(rest), second = next_word(rest);
    return parse_count(first, &count) && parse_count(second, &count);
}

/* Four words, so that "a 1 2" and "p q 3" remain edges of an edge list. */
bool recognise_dimacs(span head)
{
    span line = next_head_line(&head, "c#%");
    const span kind = next_word(&line);
    if (span_is(kind, "p"))
        return !is_number(next_word(&line)) && starts_with_counts(&line);
    return span_equals(kind, span_of("a")) && starts_with_counts(&line) &&
           next_word(&line).length > 0 && line.length == 0;
}

static apsp_status read_problem(reader *r, span rest, problem_line *problem)
{
    if (problem->line_number > 0 || r->builder.edge_count > 0)
        return REFUSE(&r->in, "a p line after another or after arcs; keep one, above the arcs");
    const span kind = next_word(&rest);
    if (!span_is(kind, "sp"))
        return REFUSE(&r->in, "the DIMACS problem %s is not shortest paths; expected \"p sp\"",
                      quote_span(kind).text);
    if (!parse_count(next_word(&rest), &problem->vertex_count) ||
        !parse_count(next_word(&rest), &problem->arc_count) || rest.length > 0)
        return REFUSE(&r->in, "a malformed p line; expected \"p sp VERTICES ARCS\"");
    problem->line_number = r->in.line_number;
    return reader_declare_counts(r, problem->vertex_count, problem->arc_count);
}

static apsp_status read_arc(reader *r, span rest, const problem_line *problem)
{
    span labels[2];
    uint64_t ends[2];
    for (int i = 0; i < 2; i++) {
        labels[i] = next_word(&rest);
        if (!parse_count(labels[i], &ends[i]))
            return REFUSE(&r->in, "%s is not a vertex number; expected \"a TAIL HEAD WEIGHT\"",
                          quote_span(labels[i]).text);
        if (problem->line_number > 0 && (ends[i] == 0 || ends[i] > problem->vertex_count))
            return REFUSE(&r->in,
                          "vertex %s is outside the declared 1 to %" PRIu64 "; correct the "
                          "p line, or remove it to take the vertices from the arcs",
                          quote_span(labels[i]).text, problem->vertex_count);
    }
    listed_weight length = whole_weight(1);
    if (!r->options->unweighted)
        TRY(reader_parse_weight(r, span_trim(rest), '.', &length));
    if (problem->line_number == 0)
        return reader_add_labelled_edge(r, labels, length, false);
    return reader_add_edge(r, (uint32_t)ends[0] - 1, (uint32_t)ends[1] - 1, length, false);
}

static apsp_status read_line(reader *r, span line, problem_line *problem)
{
    span rest = line;
    const span kind = next_word(&rest);
    if (span_is(kind, "a"))
        return read_arc(r, rest, problem);
    if (span_is(kind, "p"))
        return read_problem(r, rest, problem);
    if (kind.length == 0 || span_has(span_of("cC#%"), kind.text[0]))
        return APSP_OK;
    return REFUSE(&r->in,
                  "%s is not a DIMACS c, p or a line; for an edge list pass --format "
                  "edgelist",
                  quote_span(line).text);
}

static apsp_status read_lines(reader *r, plain_rows *plain, problem_line *problem)
{
    for (span line;;) {
        if (problem->line_number > 0)
            TRY(read_plain_rows(r, plain));
        TRY(input_line(&r->in, &line));
        if (!line.text)
            return APSP_OK;
        TRY(read_line(r, line, problem));
    }
}

apsp_status read_dimacs(reader *r)
{
    input_stream(&r->in);
    problem_line problem = {0};
    const bool weighted = !r->options->unweighted;
    plain_rows plain = {
        .shape = {BLANKS,
                  4,
                  {PLAIN_ARC_MARK, PLAIN_TAIL, PLAIN_HEAD, weighted ? PLAIN_COST : PLAIN_UNUSED},
                  .costs = {weighted ? PLAIN_COST : 0}}};
    const apsp_status status = read_lines(r, &plain, &problem);
    plain_rows_free(&plain);
    TRY(status);
    if (problem.line_number > 0 && problem.arc_count != r->builder.edge_count)
        return REFUSE_AT(&r->in, problem.line_number,
                         "the p line declares %" PRIu64 " arcs but the file has %zu; if it is "
                         "whole, correct the count",
                         problem.arc_count, r->builder.edge_count);
    reader_describe_weight(r, "column 4");
    return reader_finish(r);
}
