#include "io/readers/formats/xml_events.h"

#include <errno.h>
#include <libxml/SAX2.h>
#include <libxml/entities.h>
#include <libxml/parser.h>

#include "base/memory.h"
#include "io/readers/formats/parser_lock.h"

enum {
    ATTRIBUTE_POINTERS = 5,
    MOST_FEED_BYTES = 1 << 20, /* libxml2 refuses to hold 10 MB unparsed */
    PARSER_COPIES = 3,         /* of unparsed text: as read, as UTF-8, and as a value */
    /* Entities may expand to this much, and to so many times the file. Only libxml2 2.11 and later
     * bound that in a stream, with these figures. */
    FREE_EXPANSION = 1000000,
    MOST_AMPLIFICATION = 5,
    REFERENCE_COST = 20,
};

#if LIBXML_VERSION >= 21200
typedef const xmlError xml_complaint;
#else
typedef xmlError xml_complaint;
#endif

#if LIBXML_VERSION < 21500
#define xmlCtxtIsStopped(parser) ((parser)->disableSAX)
#endif

typedef struct {
    input *in;
    const xml_visitor *visitor;
    xmlParserCtxt *parser;
    apsp_status status;
    size_t unparsed;      /* bytes fed since the last event */
    size_t fed, expanded; /* bytes of the file, and of entities */
    bool root_seen;
    const xmlChar *root_namespace;
} walker;

span xml_attribute(const xml_tag *tag, const char *name)
{
    for (int i = 0; i < tag->attribute_count; i++) {
        const char *const *parts = tag->attributes + (size_t)ATTRIBUTE_POINTERS * (size_t)i;
        if (!parts[1] && strcmp(parts[0], name) == 0)
            return span_between(parts[3], parts[4]);
    }
    return span_of("");
}

static bool is_listening(walker *w)
{
    w->unparsed = 0;
    return w->status == APSP_OK;
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes)
{
    (void)namespace_count, (void)namespaces, (void)defaulted_count;
    walker *w = context;
    if (!is_listening(w))
        return;
    w->in->line_number = (uint64_t)xmlSAX2GetLineNumber(w->parser);
    if (!w->root_seen)
        w->root_namespace = uri;
    w->root_seen = true;
    const bool is_foreign = uri ? !xmlStrEqual(uri, w->root_namespace) : prefix != NULL;
    const xml_tag tag = {(const char *)name, is_foreign, (const char *const *)attributes,
                         attribute_count};
    w->status = w->visitor->start(w->visitor->state, &tag);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    (void)name, (void)prefix, (void)uri;
    walker *w = context;
    if (is_listening(w))
        w->status = w->visitor->end(w->visitor->state);
}

static void on_text(void *context, const xmlChar *text, int length)
{
    walker *w = context;
    if (is_listening(w))
        w->status = w->visitor->text(w->visitor->state, (span){(const char *)text, (size_t)length});
}

static apsp_status admit_entity(walker *w, const xmlChar *name, const xmlEntity *entity)
{
    const uint64_t line_number = (uint64_t)xmlSAX2GetLineNumber(w->parser);
    if (!entity && errno == ENOMEM)
        return input_out_of_memory(w->in);
    if (!entity || entity->SystemID)
        return REFUSE_AT(w->in, line_number,
                         "the entity %s is external or undefined, and no other file is loaded; "
                         "write its text in its place",
                         quote((const char *)name).text);
    w->expanded += (size_t)entity->length + REFERENCE_COST;
    if (w->expanded > FREE_EXPANSION && w->expanded / MOST_AMPLIFICATION > w->fed)
        return REFUSE_AT(w->in, line_number,
                         "entities expand past the limit of %d times the file's size; write their "
                         "text in their place",
                         MOST_AMPLIFICATION);
    return w->visitor->make_room(w->visitor->state, w->expanded);
}

/* Without handlers for a DTD, libxml2 keeps the general entities in a document of its own. */
static xmlEntity *on_entity(void *context, const xmlChar *name)
{
    walker *w = context;
    xmlEntity *entity = xmlGetDocEntity(w->parser->myDoc, name);
    if (w->status == APSP_OK)
        w->status = admit_entity(w, name, entity);
    return w->status == APSP_OK ? entity : NULL;
}

/* libxml2 reports some failed allocations as the syntax errors that follow from them. */
static apsp_status refuse_xml(const input *in, int line_number, const char *cause)
{
    if (errno == ENOMEM)
        return input_out_of_memory(in);
    return REFUSE_AT(in, (uint64_t)line_number,
                     "malformed or truncated XML (%s); correct it or export it again",
                     escape_bytes(cause, strcspn(cause, "\n")).text);
}

static void on_complaint(void *context, xml_complaint *complaint)
{
    walker *w = context;
    if (w->status != APSP_OK)
        return;
    if (complaint->code == XML_ERR_NO_MEMORY)
        w->status = input_out_of_memory(w->in);
    else if (complaint->level == XML_ERR_FATAL)
        w->status =
            refuse_xml(w->in, complaint->line, complaint->message ? complaint->message : "");
}

static void drop_message(void *context, const char *format, ...)
{
    (void)context, (void)format;
}

/* Faults of encoding bypass the parser's handler for this thread's general one, which prints. */
static apsp_status feed_quietly(walker *w, span text, bool last)
{
    const xmlGenericErrorFunc printer = xmlGenericError;
    void *printer_context = xmlGenericErrorContext;
    xmlSetGenericErrorFunc(NULL, drop_message);
    w->unparsed += text.length;
    w->fed += text.length;
    errno = 0;
    xmlParseChunk(w->parser, text.text, (int)text.length, last);
    if (w->status == APSP_OK && (!w->parser->wellFormed || xmlCtxtIsStopped(w->parser)))
        w->status = refuse_xml(w->in, 0, "its bytes are not in its encoding");
    xmlSetGenericErrorFunc(printer_context, printer);
    return w->status;
}

/* libxml2 scans an unfinished tag again at each feed, so the feeds grow with it. */
static apsp_status feed_all(walker *w)
{
    input *in = w->in;
    for (bool last = false; !last;) {
        while (!in->ended && input_rest(in).length <= MIN(w->unparsed, MOST_FEED_BYTES))
            TRY(input_read_more(in));
        const span text = input_rest(in);
        last = in->ended;
        TRY(w->visitor->make_room(w->visitor->state, PARSER_COPIES * (w->unparsed + text.length)));
        TRY(feed_quietly(w, text, last));
        input_pass(in, text.length);
    }
    return APSP_OK;
}

/* No handler gives a parameter entity or an external DTD, so neither is ever read. */
apsp_status walk_xml(input *in, const xml_visitor *visitor)
{
    xmlSAXHandler handlers = {.initialized = XML_SAX2_MAGIC,
                              .startElementNs = on_start,
                              .endElementNs = on_end,
                              .characters = on_text,
                              .ignorableWhitespace = on_text,
                              .getEntity = on_entity,
                              .serror = on_complaint};
    walker w = {.in = in, .visitor = visitor};
    hold_foreign_parsers();
    xmlInitParser();
    w.parser = xmlCreatePushParserCtxt(&handlers, &w, NULL, 0, NULL);
    release_foreign_parsers();
    if (!w.parser)
        return w.status != APSP_OK ? w.status : input_out_of_memory(in);
    xmlCtxtUseOptions(w.parser, XML_PARSE_NONET | XML_PARSE_NOENT |
                                    (in->source.is_decoded ? XML_PARSE_IGNORE_ENC : 0));
    const apsp_status status = feed_all(&w);
    hold_foreign_parsers();
    xmlFreeDoc(w.parser->myDoc);
    xmlFreeParserCtxt(w.parser);
    release_foreign_parsers();
    return status;
}
