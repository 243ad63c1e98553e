#include "io/readers/vertex_list.h"

#include <string.h>

#include "base/memory.h"
#include "io/readers/bytes/input.h"

typedef struct {
    const graph *g;
    input in;
    bool *listed;
    char *label;
    size_t label_capacity;
} list_reader;

/* Looks the text up as it stands, or as a quoted CSV field, which is how a spreadsheet saves it. */
static apsp_status look_up(list_reader *r, span text, bool quoted, uint32_t *vertex)
{
    TRY(reserve(&r->label, &r->label_capacity, text.length + 1, 1, r->in.error));
    size_t length = 0;
    for (size_t i = quoted; i + quoted < text.length; i += 1 + (quoted && text.text[i] == '"'))
        r->label[length++] = text.text[i];
    r->label[length] = '\0';
    *vertex = strlen(r->label) == length ? labels_find(r->g->labels, r->label) : NO_VERTEX;
    return APSP_OK;
}

/* *vertex is NO_VERTEX for a blank line or a comment. A label that starts with # is no comment. */
static apsp_status read_line(list_reader *r, span line, uint32_t *vertex)
{
    TRY(look_up(r, line, false, vertex));
    line = span_trim(line);
    if (*vertex == NO_VERTEX)
        TRY(look_up(r, line,
                    line.length >= 2 && line.text[0] == '"' && line.text[line.length - 1] == '"',
                    vertex));
    if (*vertex == NO_VERTEX && line.length > 0 && line.text[0] != '#')
        return REFUSE(&r->in,
                      "the graph has no vertex labelled %s; list one label a line, with no header",
                      quote_span(line).text);
    if (*vertex != NO_VERTEX && r->listed[*vertex])
        return REFUSE(&r->in, "%s is listed twice", quote_span(line).text);
    return APSP_OK;
}

static apsp_status read_lines(list_reader *r, uint32_t *vertices, uint32_t *count)
{
    input_stream(&r->in);
    for (;;) {
        span line;
        uint32_t vertex;
        TRY(input_line(&r->in, &line));
        if (!line.text)
            return *count > 0 ? APSP_OK : REFUSE_AT(&r->in, 0, "the list of vertices is empty");
        TRY(read_line(r, line, &vertex));
        if (vertex != NO_VERTEX) {
            r->listed[vertex] = true;
            vertices[(*count)++] = vertex;
        }
    }
}

apsp_status read_vertex_list(const char *name, const graph *g, uint32_t **vertices, uint32_t *count,
                             failure *error)
{
    *count = 0;
    *vertices = allocate(g->arcs.vertex_count, sizeof **vertices, error);
    if (!*vertices)
        return APSP_ERR_MACHINE;
    if (strcmp(name, "zones") == 0) {
        for (; *count < g->zone_count; ++*count)
            (*vertices)[*count] = *count;
        return *count > 0 ? APSP_OK
                          : FAIL(error, APSP_ERR_INPUT,
                                 "this graph has no zones, which a TNTP file declares and numbers "
                                 "from 1; list their "
                                 "labels in a file and name that, as ./zones if it is called so");
    }
    list_reader r = {.g = g, .listed = allocate_zeroed(g->arcs.vertex_count, sizeof(bool), error)};
    if (!r.listed)
        return APSP_ERR_MACHINE;
    if (input_open(&r.in, name, &(read_options){0}, error) == APSP_OK)
        read_lines(&r, *vertices, count);
    input_close(&r.in);
    free(r.listed);
    free(r.label);
    return status_of(error);
}
