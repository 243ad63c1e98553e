/* GML: a list "graph" of lists "node" and "edge", whose other keys are attributes. */
#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "io/readers/formats/elements.h"
#include "io/readers/formats/gml_pairs.h"
#include "io/readers/formats/parsers.h"

typedef struct {
    element_list *list;
    input *in;
    char *decoded;
    size_t decoded_capacity;
} gml_file;

static bool has_key(const gml_pair *pair, const char *key)
{
    return span_equals(pair->key, span_of(key));
}

/* Valid until the next call. */
static apsp_status text_of(gml_file *f, const gml_pair *pair, span *text)
{
    *text = pair->value;
    if (pair->kind != GML_STRING || !span_has(*text, '&'))
        return APSP_OK;
    f->list->parser_bytes = MAX(f->list->parser_bytes, text->length);
    TRY(elements_check_memory(f->list, 0));
    TRY(reserve(&f->decoded, &f->decoded_capacity, text->length, 1, f->in->error));
    *text = gml_decode(*text, f->decoded);
    return APSP_OK;
}

/* A bare whole number is the same id however it is spelled: 7, 007 or 7.0. */
static apsp_status read_id(gml_file *f, const gml_pair *pair, uint32_t *id)
{
    if (*id != NO_VERTEX)
        return REFUSE(f->in, "%s is given twice; keep one", quote_span(pair->key).text);
    span text;
    TRY(text_of(f, pair, &text));
    if (text.length == 0)
        return REFUSE(f->in, "%s is empty; give a number or a name", quote_span(pair->key).text);
    char digits[24];
    uint64_t count;
    listed_weight number;
    const bool plain = text.text[0] != '0' && parse_count(text, &count);
    if (pair->kind == GML_WORD && !plain && parse_weight(text, '.', &number) == NUMBER_OK &&
        number.whole)
        text = (span){digits, (size_t)sprintf(digits, "%" PRId64, number.value.units)};
    return elements_number_id(f->list, text, id);
}

static apsp_status read_attribute(gml_file *f, element_kind kind, const gml_pair *pair)
{
    if (!elements_want_values(f->list, kind))
        return APSP_OK;
    uint32_t index;
    span text;
    TRY(attributes_meet(&f->list->attributes[kind], f->list->r, pair->key, &index));
    TRY(text_of(f, pair, &text));
    return elements_set_value(f->list, kind, index, kind == EDGE ? span_trim_lines(text) : text);
}

static apsp_status read_node_pair(gml_file *f, const gml_pair *pair)
{
    if (!has_key(pair, "id"))
        return read_attribute(f, NODE, pair);
    element *node = last_element(f->list, NODE);
    TRY(read_id(f, pair, &node->ids[0]));
    span written;
    TRY(text_of(f, pair, &written));
    return elements_number_id(f->list, written, &node->ids[1]);
}

static apsp_status read_direction(const gml_file *f, const gml_pair *pair, bool *directed)
{
    *directed = span_among(pair->value, "1 1.0 true yes");
    if (*directed || span_among(pair->value, "0 0.0 false no") ||
        f->list->r->options->direction != DIRECTION_OF_FORMAT)
        return APSP_OK;
    return REFUSE(f->in, "directed is %s; write 0 or 1, or pass --directed or --undirected",
                  quote_span(pair->value).text);
}

static apsp_status read_edge_pair(gml_file *f, const gml_pair *pair)
{
    element *edge = last_element(f->list, EDGE);
    if (has_key(pair, "source") || has_key(pair, "target"))
        return read_id(f, pair, &edge->ids[has_key(pair, "target")]);
    if (!has_key(pair, "directed"))
        return read_attribute(f, EDGE, pair);
    bool directed;
    TRY(read_direction(f, pair, &directed));
    edge->way = directed ? ONE_WAY : BOTH_WAYS;
    return APSP_OK;
}

static apsp_status read_element(gml_file *f, element_kind kind)
{
    TRY(elements_add(f->list, kind));
    for (gml_pair pair;;) {
        TRY(gml_next_in_list(f->in, &pair));
        if (pair.kind == GML_LIST_END)
            return APSP_OK;
        if (pair.kind == GML_LIST)
            TRY(gml_skip_list(f->in));
        else
            TRY(kind == NODE ? read_node_pair(f, &pair) : read_edge_pair(f, &pair));
    }
}

static apsp_status read_graph_list(gml_file *f)
{
    bool directed = false, direction_given = false;
    for (gml_pair pair;;) {
        TRY(gml_next_in_list(f->in, &pair));
        if (pair.kind == GML_LIST_END)
            break;
        if (has_key(&pair, "node") || has_key(&pair, "edge")) {
            if (pair.kind != GML_LIST)
                return REFUSE(f->in, "not valid GML: %s is not followed by a list in [ ]",
                              quote_span(pair.key).text);
            TRY(read_element(f, has_key(&pair, "node") ? NODE : EDGE));
        } else if (pair.kind == GML_LIST) {
            TRY(gml_skip_list(f->in));
        } else if (has_key(&pair, "directed") && !direction_given) {
            TRY(read_direction(f, &pair, &directed));
            direction_given = true;
        }
    }
    f->list->undirected = !directed;
    return APSP_OK;
}

static apsp_status read_file(gml_file *f)
{
    for (bool graph_seen = false;;) {
        gml_pair pair;
        TRY(gml_next_pair(f->in, &pair));
        if (pair.kind == GML_FILE_END)
            return graph_seen ? APSP_OK
                              : REFUSE_AT(f->in, 0, "not valid GML: it has no \"graph [ ... ]\"");
        if (pair.kind == GML_LIST_END)
            return REFUSE(f->in, "not valid GML: this ] closes no list; remove it");
        if (pair.kind != GML_LIST)
            continue;
        const bool is_graph = has_key(&pair, "graph");
        if (is_graph && graph_seen)
            return REFUSE(f->in, "a second graph; keep one graph a file");
        if (has_key(&pair, "node") || has_key(&pair, "edge"))
            return REFUSE(f->in, "this %s is outside the graph; look for a stray ] above it",
                          escape_bytes(pair.key.text, pair.key.length).text);
        graph_seen |= is_graph;
        TRY(is_graph ? read_graph_list(f) : gml_skip_list(f->in));
    }
}

static apsp_status gather_gml(element_list *list)
{
    gml_file f = {.list = list, .in = &list->r->in};
    const apsp_status status = read_file(&f);
    free(f.decoded);
    return status;
}

apsp_status read_gml(reader *r)
{
    return read_elements(r, "label", gather_gml);
}
