/* GraphML: <key>s declare attributes, and a <graph> holds <node>s and <edge>s with their <data>. */
#include "base/memory.h"
#include "io/readers/bytes/input_limits.h"
#include "io/readers/formats/elements.h"
#include "io/readers/formats/parsers.h"
#include "io/readers/formats/xml_events.h"

#define NO_ATTRIBUTE UINT32_MAX

/* Nodes and edges have one each: Cytoscape gives both the same ids. Keys of one name are one
 * attribute, whatever their types, since NetworkX declares a key for each type of value. */
typedef struct {
    label_set *ids;
    uint32_t *attributes; /* of each id; NO_ATTRIBUTE for yEd's drawings */
    size_t capacity;
} key_table;

/* A depth is that of the open element of its name, from 1; or 0 if none is open. */
typedef struct {
    element_list *list;
    key_table keys[ELEMENT_KINDS];
    int depth, key_depth, graph_depth, element_depth;
    bool graph_seen;
    element_kind kind; /* of the open element */
    bool is_group;     /* it is a group of yEd's */
    bool has_caption;  /* the text that yEd draws on it has been taken */

    int data_depth;                  /* of <data>, <default> or a foreign tag: none inside counts */
    bool is_drawing, is_undeclared;  /* of that <data>'s key */
    int value_depth;                 /* of the element whose text is being collected */
    uint32_t indices[ELEMENT_KINDS]; /* of the attribute that it, or the open key, is for */
    size_t value_length;             /* of what is collected, in the list's text */
    size_t xml_bytes;
} graphml_file;

/* Any XML, so that another kind is refused by the name of its root. */
bool recognise_graphml(span head)
{
    const span line = next_head_line(&head, "");
    return span_starts(line, "<?xml") || span_starts(line, "<graphml") || span_starts(line, "<!") ||
           span_starts(line, "<gexf") || span_starts(line, "<html") ||
           (span_starts(line, "<") &&
            span_starts(span_after(line, span_before(line, ':').length), ":graphml"));
}

static apsp_status make_room(void *state, size_t bytes)
{
    graphml_file *f = state;
    f->xml_bytes = MAX(f->xml_bytes, bytes);
    f->list->parser_bytes = f->xml_bytes + f->list->text_capacity;
    for (const key_table *keys = f->keys; keys < f->keys + ELEMENT_KINDS; keys++)
        f->list->parser_bytes += labels_bytes(keys->ids) + keys->capacity * sizeof(uint32_t);
    return elements_check_memory(f->list, 0);
}

static bool keys_find(const key_table *keys, span id, uint32_t *index)
{
    const uint32_t number = find_label(keys->ids, id);
    if (number != NO_VERTEX)
        *index = keys->attributes[number];
    return number != NO_VERTEX;
}

/* The type is otherwise ignored: writers omit it, and put numbers under "string". */
static apsp_status attribute_of_key(attribute_set *set, const reader *r, const xml_tag *key,
                                    uint32_t *index)
{
    const span name = xml_attribute(key, "attr.name");
    if (name.length == 0 && xml_attribute(key, "yfiles.type").length > 0)
        return APSP_OK;
    TRY(attributes_meet(set, r, name.length > 0 ? name : xml_attribute(key, "id"), index));
    set->all[*index].declared = true;
    set->all[*index].boolean |= span_is(xml_attribute(key, "attr.type"), "boolean");
    return APSP_OK;
}

/* Takes a <key>, if it is for this kind of element. Stores its attribute, or NO_ATTRIBUTE. */
static apsp_status keys_declare(key_table *keys, element_list *list, element_kind kind,
                                const xml_tag *key, uint32_t *index)
{
    const input *in = &list->r->in;
    const span scope = xml_attribute(key, "for"), id = xml_attribute(key, "id");
    const bool for_all = scope.length == 0 || span_is(scope, "all");
    *index = NO_ATTRIBUTE;
    if (!elements_want_values(list, kind) ||
        (!for_all && !span_is(scope, kind == NODE ? "node" : "edge")))
        return APSP_OK;
    TRY(attribute_of_key(&list->attributes[kind], list->r, key, index));
    uint32_t earlier, number;
    if (keys_find(keys, id, &earlier)) {
        if (earlier == *index || for_all)
            return APSP_OK;
        return REFUSE(in, "two keys have the id %s; rename one", quote_span(id).text);
    }
    TRY(labels_intern_in(&keys->ids, id.text, id.length, &number, in->error));
    TRY(reserve(&keys->attributes, &keys->capacity, (size_t)number + 1, sizeof *keys->attributes,
                in->error));
    keys->attributes[number] = *index;
    return APSP_OK;
}

static apsp_status visit_key(graphml_file *f, const xml_tag *tag)
{
    if (f->element_depth > 0)
        return REFUSE(&f->list->r->in, "a key inside a node or edge; move it above the <graph>");
    f->key_depth = f->depth;
    for (element_kind kind = 0; kind < ELEMENT_KINDS; kind++)
        TRY(keys_declare(&f->keys[kind], f->list, kind, tag, &f->indices[kind]));
    return APSP_OK;
}

static void collect_value(graphml_file *f)
{
    f->value_depth = f->depth;
    f->value_length = 0;
}

static apsp_status visit_graph(graphml_file *f, const xml_tag *tag)
{
    const reader *r = f->list->r;
    const span direction = xml_attribute(tag, "edgedefault");
    /* A group only gathers nodes in the drawing. */
    if (f->element_depth > 0 && f->is_group &&
        span_is(direction, "undirected") == f->list->undirected) {
        f->element_depth = 0;
        return APSP_OK;
    }
    if (f->graph_seen)
        return REFUSE(&r->in, "a second or nested graph; keep one flat graph a file");
    if (!span_among(direction, "directed undirected") &&
        r->options->direction == DIRECTION_OF_FORMAT)
        return REFUSE(&r->in, "edgedefault is neither \"directed\" nor \"undirected\"; pass "
                              "--directed or --undirected");
    f->graph_seen = true;
    f->graph_depth = f->depth;
    f->list->undirected = span_is(direction, "undirected");
    return APSP_OK;
}

static apsp_status open_element(graphml_file *f, element_kind kind, const xml_tag *tag)
{
    if (f->graph_depth == 0 || f->element_depth > 0 || f->key_depth > 0)
        return REFUSE(&f->list->r->in, "this %s is not directly in the <graph>; export it again",
                      tag->name);
    f->element_depth = f->depth;
    f->kind = kind;
    f->is_group = kind == NODE && xml_attribute(tag, "yfiles.foldertype").length > 0;
    f->has_caption = false;
    return elements_add(f->list, kind);
}

static apsp_status visit_node(graphml_file *f, const xml_tag *tag)
{
    const span id = xml_attribute(tag, "id");
    if (id.length == 0)
        return REFUSE(&f->list->r->in, "a node without an id; give it one");
    TRY(open_element(f, NODE, tag));
    element *node = last_element(f->list, NODE);
    TRY(elements_number_id(f->list, id, &node->ids[0]));
    node->ids[1] = node->ids[0];
    return APSP_OK;
}

static apsp_status visit_edge(graphml_file *f, const xml_tag *tag)
{
    element_list *list = f->list;
    const span directed = xml_attribute(tag, "directed");
    if (directed.length > 0 && !span_among(directed, "true false 1 0"))
        return REFUSE(&list->r->in, "directed is %s; write true or false",
                      quote_span(directed).text);
    TRY(open_element(f, EDGE, tag));
    element *edge = last_element(list, EDGE);
    if (directed.length > 0)
        edge->way = span_among(directed, "false 0") ? BOTH_WAYS : ONE_WAY;
    TRY(elements_number_id(list, xml_attribute(tag, "source"), &edge->ids[0]));
    return elements_number_id(list, xml_attribute(tag, "target"), &edge->ids[1]);
}

static apsp_status collect_by_name(graphml_file *f, span name)
{
    collect_value(f);
    return attributes_meet(&f->list->attributes[f->kind], f->list->r, name, &f->indices[f->kind]);
}

static apsp_status visit_data(graphml_file *f, const xml_tag *tag)
{
    f->data_depth = f->depth;
    if (f->element_depth == 0 || f->element_depth != f->depth - 1 ||
        !elements_want_values(f->list, f->kind))
        return APSP_OK;
    const span id = xml_attribute(tag, "key");
    f->is_undeclared = !keys_find(&f->keys[f->kind], id, &f->indices[f->kind]);
    if (f->is_undeclared)
        return collect_by_name(f, id);
    f->is_drawing = f->indices[f->kind] == NO_ATTRIBUTE;
    if (!f->is_drawing)
        collect_value(f);
    return APSP_OK;
}

/* The first text that yEd draws on a node or edge is its attribute "label". */
static apsp_status visit_in_data(graphml_file *f, const xml_tag *tag)
{
    if (!f->is_drawing || f->has_caption ||
        strcmp(tag->name, f->kind == NODE ? "NodeLabel" : "EdgeLabel") != 0)
        return APSP_OK;
    f->has_caption = true;
    const attribute_set *set = &f->list->attributes[f->kind];
    const uint32_t known = find_label(set->names, span_of("label"));
    return known != NO_VERTEX && set->all[known].declared ? APSP_OK
                                                          : collect_by_name(f, span_of("label"));
}

static apsp_status on_start(void *state, const xml_tag *tag)
{
    graphml_file *f = state;
    const input *in = &f->list->r->in;
    if (++f->depth > MAX_XML_DEPTH)
        return REFUSE(in, "elements are nested deeper than the limit of %d", MAX_XML_DEPTH);
    if (f->data_depth > 0)
        return visit_in_data(f, tag);
    if (f->depth == 1 && strcmp(tag->name, "graphml") != 0)
        return REFUSE(in, "the file is XML with the root %s; export it as GraphML",
                      quote(tag->name).text);
    if (tag->is_foreign || strcmp(tag->name, "default") == 0) {
        f->data_depth = f->depth;
        if (!tag->is_foreign && f->key_depth > 0)
            collect_value(f);
        return APSP_OK;
    }
    static const struct {
        const char *name;
        apsp_status (*visit)(graphml_file *, const xml_tag *);
    } visitors[] = {{"data", visit_data},
                    {"edge", visit_edge},
                    {"node", visit_node},
                    {"key", visit_key},
                    {"graph", visit_graph}};
    for (size_t i = 0; i < COUNT_OF(visitors); i++)
        if (strcmp(tag->name, visitors[i].name) == 0)
            return visitors[i].visit(f, tag);
    if (strcmp(tag->name, "hyperedge") == 0)
        return REFUSE(in, "a hyperedge has no source and target; write it as edges");
    return APSP_OK;
}

static apsp_status on_text(void *state, span piece)
{
    graphml_file *f = state;
    if (f->value_depth != f->depth || piece.length == 0)
        return APSP_OK;
    TRY(reserve(&f->list->text, &f->list->text_capacity, f->value_length + piece.length, 1,
                f->list->r->in.error));
    memcpy(f->list->text + f->value_length, piece.text, piece.length);
    f->value_length += piece.length;
    return APSP_OK;
}

static apsp_status take_value(graphml_file *f, span value)
{
    const reader *r = f->list->r;
    if (f->key_depth > 0) {
        for (element_kind kind = 0; kind < ELEMENT_KINDS; kind++)
            if (f->indices[kind] != NO_ATTRIBUTE && value.length > 0)
                TRY(attributes_add_default(&f->list->attributes[kind], f->indices[kind], value,
                                           r->in.error));
        return APSP_OK;
    }
    const uint32_t index = f->indices[f->kind];
    if (f->is_undeclared && f->kind == EDGE && !r->options->weight && !r->options->unweighted &&
        may_be_number(value))
        return REFUSE(&r->in,
                      "no key %s is declared for edges; add its <key>, choose the weight with "
                      "--weight, or pass --unweighted",
                      quote(labels_text(f->list->attributes[EDGE].names, index)).text);
    return elements_set_value(f->list, f->kind, index, value);
}

static apsp_status on_end(void *state)
{
    graphml_file *f = state;
    if (f->value_depth == f->depth && f->value_length > 0)
        TRY(take_value(f, span_trim_lines((span){f->list->text, f->value_length})));
    if (f->data_depth == f->depth)
        f->is_drawing = f->is_undeclared = false;
    int *const depths[] = {&f->value_depth, &f->data_depth, &f->element_depth, &f->graph_depth,
                           &f->key_depth};
    for (size_t i = 0; i < COUNT_OF(depths); i++)
        if (*depths[i] == f->depth)
            *depths[i] = 0;
    f->depth--;
    return APSP_OK;
}

static apsp_status gather_graphml(element_list *list)
{
    if (list->r->in.filled == 0)
        return REFUSE(&list->r->in, "the file is empty");
    graphml_file f = {.list = list};
    const apsp_status status =
        walk_xml(&list->r->in, &(xml_visitor){on_start, on_end, on_text, make_room, &f});
    for (element_kind kind = 0; kind < ELEMENT_KINDS; kind++) {
        labels_free(f.keys[kind].ids);
        free(f.keys[kind].attributes);
    }
    TRY(status);
    if (!f.graph_seen || f.depth != 0)
        return REFUSE_AT(&list->r->in, 0, "no whole <graph> is in the file; export it again");
    return APSP_OK;
}

apsp_status read_graphml(reader *r)
{
    return read_elements(r, NULL, gather_graphml);
}
