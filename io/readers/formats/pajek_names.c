#include "io/readers/formats/pajek_names.h"

#include <inttypes.h>

/* Writers do not agree on escapes, so a quote closes a name only before a blank or the end. */
static apsp_status parse_name(const reader *r, span rest, span *name)
{
    if (!span_starts(rest, "\"")) {
        *name = next_word(&rest);
        return APSP_OK;
    }
    for (size_t i = 1; i < rest.length; i++) {
        const bool last = i + 1 == rest.length;
        if (rest.text[i] == '"' &&
            (last || (is_blank(rest.text[i + 1]) &&
                      (rest.text[i - 1] != '\\' || !span_has(span_after(rest, i + 1), '"'))))) {
            *name = (span){rest.text + 1, i - 1};
            return APSP_OK;
        }
    }
    return REFUSE(&r->in, "the name %s is not closed; end it with a quote", quote_span(rest).text);
}

apsp_status pajek_names_read(pajek_names *names, const reader *r, span line)
{
    failure *error = r->in.error;
    pajek_vertex entry = {.line_number = r->in.line_number};
    span name;
    TRY(reader_parse_vertex(r, next_word(&line), &entry.vertex));
    TRY(parse_name(r, span_trim(line), &name));
    if (!names->distinct)
        names->distinct = labels_create(error);
    if (!names->distinct)
        return APSP_ERR_MACHINE;
    TRY(input_check_memory(&r->in, (double)(names->count * sizeof entry +
                                            2 * (labels_bytes(names->distinct) + name.length))));
    if (name.length > 0)
        TRY(labels_intern(names->distinct, name.text, name.length, &entry.name, error));
    TRY(reserve(&names->lines, &names->capacity, names->count + 1, sizeof entry, error));
    names->lines[names->count++] = entry;
    return APSP_OK;
}

static int compare_vertices(const void *left, const void *right)
{
    const pajek_vertex *a = left, *b = right;
    if (a->vertex != b->vertex)
        return a->vertex < b->vertex ? -1 : 1;
    return (a->line_number > b->line_number) - (a->line_number < b->line_number);
}

apsp_status pajek_names_apply(pajek_names *names, reader *r)
{
    if (names->count == 0)
        return APSP_OK;
    qsort(names->lines, names->count, sizeof *names->lines, compare_vertices);
    for (size_t i = 1; i < names->count; i++)
        if (names->lines[i].vertex == names->lines[i - 1].vertex)
            return REFUSE_AT(&r->in, names->lines[i].line_number,
                             "vertex %" PRIu32 " is described twice; keep one line, or put *Arcs "
                             "or *Edges above the edges",
                             names->lines[i].vertex + 1);
    if (labels_count(names->distinct) != r->vertices.numbered_count)
        return APSP_OK;
    r->vertices.numbered_count = 0;
    for (size_t i = 0; i < names->count; i++) {
        r->in.line_number = names->lines[i].line_number;
        TRY(vertices_declare(&r->vertices, &r->in,
                             span_of(labels_text(names->distinct, names->lines[i].name))));
    }
    return APSP_OK;
}

void pajek_names_free(pajek_names *names)
{
    free(names->lines);
    labels_free(names->distinct);
}
