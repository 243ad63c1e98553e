/* GML. igraph gives the vertices and edges, but holds numbers as doubles, knows no lines and reads
 * only a file's first graph; so a walk over the same text supplies those. */
#include "base/memory.h"
#include "io/readers/formats/igraph_file.h"
#include "io/readers/formats/parsers.h"

typedef struct {
    span rest;
    uint64_t line_number;
} gml_cursor;

static bool is_space(char c)
{
    return is_blank(c) || c == '\n' || c == '\r' || c == '\v' || c == '\f';
}

static void advance(gml_cursor *c)
{
    const bool crlf = span_starts(c->rest, "\r\n");
    c->line_number += c->rest.text[0] == '\n' || (c->rest.text[0] == '\r' && !crlf);
    c->rest = span_after(c->rest, 1);
}

static void skip_space_and_comments(gml_cursor *c)
{
    for (bool comment = false; c->rest.length > 0; advance(c)) {
        const char next = c->rest.text[0];
        comment = next == '#' || (comment && next != '\n' && next != '\r');
        if (!comment && !is_space(next))
            return;
    }
}

/* A bracket, a string with its quotes, or a word; empty at the end. */
static span next_token(gml_cursor *c)
{
    skip_space_and_comments(c);
    const char *start = c->rest.text;
    if (c->rest.length == 0)
        return c->rest;
    advance(c);
    if (*start == '"') {
        for (bool closed = false; !closed && c->rest.length > 0; advance(c))
            closed = c->rest.text[0] == '"';
    } else if (*start != '[' && *start != ']') {
        while (c->rest.length > 0 && !is_space(c->rest.text[0]) &&
               !span_has(span_of("[]\""), c->rest.text[0]))
            advance(c);
    }
    return span_between(start, c->rest.text);
}

static void leave_list(gml_cursor *c)
{
    for (size_t depth = 1; depth > 0 && c->rest.length > 0;) {
        const span token = next_token(c);
        depth += (size_t)(span_is(token, "[") - span_is(token, "]"));
    }
}

/* Moves past the next `key` of the current list and its value's first token, which it returns.
 * Without such a key, leaves the list and returns an empty span. */
static span find_key(gml_cursor *c, const char *key)
{
    for (span name; (name = next_token(c)).length > 0 && !span_is(name, "]");) {
        const span value = next_token(c);
        if (span_equals(name, span_of(key)))
            return value;
        if (span_is(value, "["))
            leave_list(c);
    }
    return span_of("");
}

bool recognise_gml(span head)
{
    gml_cursor c = {head, 1};
    for (int pairs = 0; pairs < 16; pairs++) {
        const span key = next_token(&c), value = next_token(&c);
        if (span_is(value, "["))
            return span_is(key, "graph");
    }
    return false;
}

static span unquoted(span token)
{
    return token.length >= 2 && token.text[0] == '"' ? (span){token.text + 1, token.length - 2}
                                                     : token;
}

/* The value of `key` in the next `element` list of the graph; empty if it has none. */
static apsp_status next_value(reader *r, gml_cursor *c, const char *element, const char *key,
                              span *value)
{
    find_key(c, element);
    r->in.line_number = c->line_number;
    *value = find_key(c, key);
    if (span_is(*value, "["))
        leave_list(c);
    if (value->length > 0 && find_key(c, key).length > 0)
        return REFUSE(&r->in, "this %s has %s twice; keep one", element, quote(key).text);
    *value = unquoted(*value);
    return APSP_OK;
}

/* GML is ASCII, and spells other characters as &#252; or &#xfc;. Returns the entity's length. */
static size_t decode_entity(span text, uint32_t *code)
{
    static const char *const names[] = {"&quot;", "&amp;", "&apos;", "&lt;", "&gt;"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *code = (uint32_t) "\"&'<>"[i];
        if (span_starts(text, names[i]))
            return strlen(names[i]);
    }
    const bool hex = span_starts(text, "&#x");
    if (!span_starts(text, "&#") || text.length < 4 || (!hex && !is_digit(text.text[2])))
        return 0;
    char *end; /* the label's closing quote stops the scan */
    const unsigned long number = strtoul(text.text + 2 + hex, &end, hex ? 16 : 10);
    *code = (uint32_t)number;
    return *end == ';' && number > 0 && number <= 0x10ffff ? (size_t)(end + 1 - text.text) : 0;
}

static char *append_utf8(char *out, uint32_t code)
{
    static const unsigned leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[tail] | code >> 6 * tail);
    for (int i = tail - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    return out;
}

static apsp_status declare_decoded(reader *r, span label, bool *distinct)
{
    char *decoded = allocate(label.length + 1, 1, r->in.error), *out = decoded;
    if (!decoded)
        return APSP_ERR_MACHINE;
    while (label.length > 0) {
        uint32_t code;
        const size_t entity = label.text[0] == '&' ? decode_entity(label, &code) : 0;
        if (entity > 0)
            out = append_utf8(out, code);
        else
            *out++ = label.text[0];
        label = span_after(label, MAX(entity, 1));
    }
    *out = '\0';
    const label_set *labels = r->vertices.labels;
    *distinct = out > decoded && (!labels || labels_find(labels, decoded) == NO_VERTEX);
    const apsp_status status =
        *distinct ? vertices_declare(&r->vertices, &r->in, span_between(decoded, out)) : APSP_OK;
    free(decoded);
    return status;
}

/* Declares the vertices by `key`, or none if some node lacks it or shares its value. */
static apsp_status declare_by(reader *r, gml_cursor c, igraph_integer_t count, const char *key,
                              bool *distinct)
{
    *distinct = true;
    for (igraph_integer_t vertex = 0; vertex < count && *distinct; vertex++) {
        span label;
        TRY(next_value(r, &c, "node", key, &label));
        *distinct = !span_is(label, "[");
        if (*distinct)
            TRY(declare_decoded(r, label, distinct));
    }
    if (!*distinct) {
        labels_free(r->vertices.labels);
        r->vertices.labels = NULL;
    }
    return APSP_OK;
}

static apsp_status declare_vertices(reader *r, gml_cursor c, igraph_integer_t count)
{
    bool distinct;
    TRY(declare_by(r, c, count, "label", &distinct));
    if (!distinct)
        TRY(declare_by(r, c, count, "id", &distinct));
    return distinct ? APSP_OK : REFUSE(&r->in, "this node has no id of its own; give it one");
}

/* igraph orders an undirected edge's ends by number, but --directed needs them as written. */
static bool is_turned(gml_cursor c, const igraph_t *parsed, igraph_integer_t tail)
{
    listed_weight source;
    find_key(&c, "edge");
    return parse_weight(find_key(&c, "source"), '.', &source) == NUMBER_OK &&
           weight_as_double(source.value, source.whole) !=
               igraph_cattribute_VAN(parsed, "id", tail);
}

/* Moves past the next edge. */
static apsp_status read_costs(reader *r, gml_cursor *c, const cost_attribute attributes[COST_COUNT],
                              edge_costs *costs)
{
    const gml_cursor before = *c;
    *costs = unread_costs();
    EACH_COST (role, *costs) {
        const char *name = attributes[role].name;
        if (role == COST_ALONG && !name[0])
            break;
        *c = before;
        span text;
        TRY(next_value(r, c, "edge", name, &text));
        if (name[0])
            TRY(parse_cost(&r->in, role, span_trim(text), '.', &costs->of[role]));
    }
    return APSP_OK;
}

static apsp_status add_edges(reader *r, gml_cursor c, const igraph_t *parsed)
{
    cost_attribute attributes[COST_COUNT];
    TRY(choose_cost_attributes(r, parsed, "source target", attributes));
    const bool undirected = !igraph_is_directed(parsed);
    for (igraph_integer_t edge = 0; edge < igraph_ecount(parsed); edge++) {
        const igraph_integer_t ends[2] = {IGRAPH_FROM(parsed, edge), IGRAPH_TO(parsed, edge)};
        const bool turned = undirected && is_turned(c, parsed, ends[0]);
        edge_costs costs;
        TRY(read_costs(r, &c, attributes, &costs));
        TRY(reader_add_edge(r, (uint32_t)ends[turned], (uint32_t)ends[!turned],
                            costs.of[COST_WEIGHT], undirected));
        TRY(reader_add_along(r, costs.of[COST_ALONG]));
    }
    return APSP_OK;
}

static apsp_status check_graph(const reader *r, gml_cursor start)
{
    gml_cursor c = start;
    const span directed = find_key(&c, "directed");
    if (directed.length > 0 && !span_among(directed, "0 1"))
        return REFUSE_AT(&r->in, c.line_number, "directed is %s; write 0 or 1, without quotes",
                         quote_span(directed).text);
    c = start;
    leave_list(&c);
    if (find_key(&c, "graph").length > 0)
        return REFUSE_AT(&r->in, c.line_number, "a second graph; keep one graph a file");
    return APSP_OK;
}

static apsp_status convert_gml(reader *r, const igraph_t *parsed, span text, void *context)
{
    (void)context;
    gml_cursor c = {text, 1};
    find_key(&c, "graph");
    TRY(check_graph(r, c));
    TRY(declare_vertices(r, c, igraph_vcount(parsed)));
    return add_edges(r, c, parsed);
}

apsp_status read_gml(reader *r)
{
    span text;
    TRY(input_whole(&r->in, &text));
    if (span_has(text, '\0') || text.length == 0)
        return REFUSE(&r->in, "the file is empty or has NUL bytes; save it as UTF-8 text");
    return read_through_igraph(r, text,
                               &(igraph_format){"GML", igraph_read_graph_gml, convert_gml, NULL});
}
