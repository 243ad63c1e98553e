#include "io/readers/formats/graphml_survey.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <pthread.h>

#include "base/memory.h"
#include "io/readers/tables/names.h"

enum { FEED_BYTES = 1 << 20, ATTRIBUTE_POINTERS = 5 };

#if LIBXML_VERSION >= 21200
typedef const xmlError xml_complaint;
#else
typedef xmlError xml_complaint;
#endif

typedef struct {
    reader *r;
    graphml_survey *survey;
    xmlParserCtxt *parser;
    apsp_status status;
    label_set *edge_key_ids, *edge_key_names;
    int depth, data_depth; /* data_depth: of the enclosing <data>, else 0 */
    int edge_depth;
    bool graph_seen, undirected;
} surveyor;

typedef struct {
    const char *name;
    const xmlChar **attributes;
    int attribute_count;
} element;

static span attribute_of(const element *tag, const char *name)
{
    for (int i = 0; i < tag->attribute_count; i++) {
        const char **parts = (const char **)tag->attributes + ATTRIBUTE_POINTERS * i;
        if (!parts[1] && strcmp(parts[0], name) == 0)
            return span_between(parts[3], parts[4]);
    }
    return span_of("");
}

static apsp_status intern(label_set *set, span text, uint32_t *index, bool *known, failure *error)
{
    const uint32_t count = labels_count(set);
    TRY(labels_intern(set, text.text, text.length, index, error));
    *known = *index < count;
    return APSP_OK;
}

/* The cost that a key of this name could give, or COST_COUNT. */
static cost_role possible_role(const read_options *options, span name)
{
    for (cost_role role = 0; role < COST_COUNT; role++)
        if (asked_cost(options, role) && span_is(name, asked_cost(options, role)))
            return role;
    const bool guessable = !options->unweighted && !options->weight && name.length > 0 &&
                           meaning_of(name) != NAME_REMARK && meaning_of(name) != NAME_ROW_NUMBER;
    return guessable ? COST_WEIGHT : COST_COUNT;
}

static apsp_status visit_key(surveyor *s, const element *key)
{
    const input *in = &s->r->in;
    const span scope = attribute_of(key, "for"), name = attribute_of(key, "attr.name");
    const bool for_edges = span_is(scope, "edge");
    const bool for_all = scope.length == 0 || span_is(scope, "all");
    uint32_t index;
    bool known;
    const cost_role role = possible_role(s->r->options, name);
    if (for_all && role != COST_COUNT)
        return REFUSE(in,
                      "the key %s is for all elements, which cannot be read; declare it with "
                      "for=\"edge\", or choose another with %s, or %s",
                      quote_span(name).text, cost_wording[role].flag, cost_wording[role].without);
    if (for_edges || for_all)
        TRY(intern(s->edge_key_ids, attribute_of(key, "id"), &index, &known, in->error));
    if (for_edges && known)
        return REFUSE(in, "two keys have the id %s; rename one",
                      quote_span(attribute_of(key, "id")).text);
    if (!for_edges || name.length == 0)
        return APSP_OK;
    TRY(intern(s->edge_key_names, name, &index, &known, in->error));
    if (known && role != COST_COUNT)
        return REFUSE(in,
                      "two edge keys are named %s, as when whole and fractional values are "
                      "mixed; export all as one type, or rename one key",
                      quote_span(name).text);
    return APSP_OK;
}

static apsp_status visit_graph(surveyor *s, const element *tag)
{
    if (s->graph_seen)
        return REFUSE(&s->r->in, "a second or nested graph; keep one flat graph a file");
    const span direction = attribute_of(tag, "edgedefault");
    if (!span_among(direction, "directed undirected") &&
        s->r->options->direction == DIRECTION_OF_FORMAT)
        return REFUSE(&s->r->in, "edgedefault is neither \"directed\" nor \"undirected\"; pass "
                                 "--directed or --undirected");
    s->graph_seen = true;
    s->undirected = span_is(direction, "undirected");
    return APSP_OK;
}

static apsp_status visit_node(surveyor *s, const element *tag)
{
    const span id = attribute_of(tag, "id");
    if (id.length == 0)
        return REFUSE(&s->r->in, "a node without an id; give it one");
    return vertices_declare(&s->r->vertices, &s->r->in, id);
}

static apsp_status visit_edge(surveyor *s, const element *tag)
{
    const input *in = &s->r->in;
    graphml_survey *survey = s->survey;
    const span directed = attribute_of(tag, "directed");
    if (directed.length > 0 && !span_among(directed, "true false 1 0"))
        return REFUSE(in, "directed is %s; write true or false", quote_span(directed).text);
    surveyed_edge edge = {
        .line_number = in->line_number,
        .both_ways = directed.length > 0 ? span_among(directed, "false 0") : s->undirected,
    };
    for (int end = SOURCE; end <= TARGET; end++) {
        const span id = attribute_of(tag, end == SOURCE ? "source" : "target");
        TRY(labels_intern(survey->mentioned, id.text, id.length, &edge.ends[end], in->error));
    }
    TRY(reserve(&survey->edges, &survey->edge_capacity, survey->edge_count + 1, sizeof edge,
                in->error));
    survey->edges[survey->edge_count++] = edge;
    s->edge_depth = s->depth;
    return APSP_OK;
}

static apsp_status visit_data(surveyor *s, const element *tag)
{
    s->data_depth = s->depth;
    const read_options *options = s->r->options;
    if (s->edge_depth == 0 || (options->unweighted && !options->along))
        return APSP_OK;
    const span key = attribute_of(tag, "key");
    uint32_t index;
    bool known;
    TRY(intern(s->edge_key_ids, key, &index, &known, s->r->in.error));
    if (!known)
        return REFUSE(&s->r->in, "no key %s is declared for edges; add its <key>, or %s",
                      quote_span(key).text,
                      cost_wording[options->unweighted ? COST_ALONG : COST_WEIGHT].without);
    return APSP_OK;
}

static apsp_status visit(surveyor *s, const element *tag)
{
    static const struct {
        const char *name;
        apsp_status (*visit)(surveyor *, const element *);
    } visitors[] = {{"data", visit_data},
                    {"edge", visit_edge},
                    {"node", visit_node},
                    {"key", visit_key},
                    {"graph", visit_graph}};
    if (s->depth == 1 && strcmp(tag->name, "graphml") != 0)
        return REFUSE(&s->r->in, "the file is XML with the root %s; export it as GraphML",
                      quote(tag->name).text);
    if (strcmp(tag->name, "hyperedge") == 0)
        return REFUSE(&s->r->in, "a hyperedge has no source and target; write it as edges");
    for (size_t i = 0; i < COUNT_OF(visitors); i++)
        if (strcmp(tag->name, visitors[i].name) == 0)
            return visitors[i].visit(s, tag);
    return APSP_OK;
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    surveyor *s = context;
    s->depth++;
    if (s->status != APSP_OK || s->data_depth > 0)
        return;
    s->r->in.line_number = (uint64_t)xmlSAX2GetLineNumber(s->parser);
    s->status = visit(s, &(element){(const char *)name, attributes, attribute_count});
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)name, (void)prefix, (void)uri;
    surveyor *s = context;
    if (s->data_depth == s->depth)
        s->data_depth = 0;
    if (s->edge_depth == s->depth)
        s->edge_depth = 0;
    s->depth--;
}

static apsp_status out_of_memory(const input *in)
{
    return FAIL(in->error, APSP_ERR_MACHINE, "out of memory: could not read %s", in->name.text);
}

static void on_complaint(void *context, xml_complaint *complaint)
{
    surveyor *s = context;
    if (s->status != APSP_OK || complaint->level != XML_ERR_FATAL)
        return;
    const char *cause = complaint->message ? complaint->message : "";
    s->status = complaint->code == XML_ERR_NO_MEMORY
                    ? out_of_memory(&s->r->in)
                    : REFUSE_AT(&s->r->in, (uint64_t)complaint->line,
                                "malformed or truncated XML (%s); correct it or export it again",
                                escape_bytes(cause, strcspn(cause, "\n")).text);
}

/* No handler keeps entity declarations, so only XML's own five and numbers are ever replaced. */
static apsp_status feed(surveyor *s, span text)
{
    xmlCtxtUseOptions(s->parser, XML_PARSE_NONET | XML_PARSE_NOENT);
    int code = 0;
    while (text.length > 0 && s->status == APSP_OK && code == 0) {
        const size_t length = MIN(text.length, FEED_BYTES);
        code = xmlParseChunk(s->parser, text.text, (int)length, length == text.length);
        text = span_after(text, length);
    }
    TRY(s->status);
    if (!s->parser->wellFormed || !s->graph_seen || s->depth != 0)
        return REFUSE_AT(&s->r->in, 0, "no whole <graph> is in the file; export it again");
    return APSP_OK;
}

static void drop_message(void *context, const char *format, ...)
{
    (void)context, (void)format;
}

/* Faults of encoding bypass the parser's handler for this thread's general one, which prints. */
static apsp_status feed_quietly(surveyor *s, span text)
{
    const xmlGenericErrorFunc printer = xmlGenericError;
    void *printer_context = xmlGenericErrorContext;
    xmlSetGenericErrorFunc(NULL, drop_message);
    const apsp_status status = feed(s, text);
    xmlSetGenericErrorFunc(printer_context, printer);
    return status;
}

apsp_status survey_graphml(reader *r, span text, graphml_survey *survey)
{
    static pthread_once_t libxml_ready = PTHREAD_ONCE_INIT;
    pthread_once(&libxml_ready, xmlInitParser);
    xmlSAXHandler handlers = {.initialized = XML_SAX2_MAGIC,
                              .startElementNs = on_start,
                              .endElementNs = on_end,
                              .serror = on_complaint};
    surveyor s = {.r = r,
                  .survey = survey,
                  .edge_key_ids = labels_create(r->in.error),
                  .edge_key_names = labels_create(r->in.error)};
    survey->mentioned = labels_create(r->in.error);
    s.parser = xmlCreatePushParserCtxt(&handlers, &s, NULL, 0, NULL);
    const bool ready = s.parser && s.edge_key_ids && s.edge_key_names && survey->mentioned;
    const apsp_status status = ready ? feed_quietly(&s, text) : out_of_memory(&r->in);
    if (s.parser)
        xmlFreeDoc(s.parser->myDoc);
    xmlFreeParserCtxt(s.parser);
    labels_free(s.edge_key_ids);
    labels_free(s.edge_key_names);
    return status;
}

void survey_free(graphml_survey *survey)
{
    free(survey->edges);
    labels_free(survey->mentioned);
}
