#include "io/readers/formats/gml_pairs.h"

/* libxml2 2.15 deprecates its table of HTML's entities, and offers nothing in its place. */
#define XML_DEPRECATED
#include <libxml/HTMLparser.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "io/readers/formats/parsers.h"

enum { MOST_PAIRS_ABOVE_GRAPH = 16 };

static bool is_space(char c)
{
    return is_blank(c) || c == '\n' || c == '\r' || c == '\v' || c == '\f';
}

static span past_space_and_comments(span text)
{
    size_t at = 0;
    for (bool comment = false; at < text.length; at++) {
        const char next = text.text[at];
        comment = next == '#' || (comment && next != '\n' && next != '\r');
        if (!comment && !is_space(next))
            break;
    }
    return span_after(text, at);
}

static bool ends_word(char c)
{
    return is_space(c) || c == '[' || c == ']' || c == '"';
}

/* Takes a bracket, a string with its quotes, or a word off *rest; it is empty at the end. */
static span next_token(span *rest)
{
    const span text = past_space_and_comments(*rest);
    size_t length = text.length > 0;
    if (length > 0 && text.text[0] == '"')
        length = MIN(span_before(span_after(text, 1), '"').length + 2, text.length);
    else if (length > 0 && !ends_word(text.text[0]))
        while (length < text.length && !ends_word(text.text[length]))
            length++;
    *rest = span_after(text, length);
    return (span){text.text, length};
}

/* The first list must be a graph. */
bool recognise_gml(span head)
{
    for (int pairs = 0; pairs < MOST_PAIRS_ABOVE_GRAPH; pairs++) {
        const span key = next_token(&head), value = next_token(&head);
        if (span_is(value, "["))
            return span_is(key, "graph");
    }
    return false;
}

/* The buffer has a byte after the text, so a CR's follower can be seen. */
static apsp_status pass_text(input *in, const char *end)
{
    const char *start = input_unread(in);
    for (const char *at = start; at < end; at++) {
        if (*at == '\0')
            return REFUSE_AT(
                in, in->lines_read + 1,
                "a NUL byte, so this is binary, or text that needs --encoding UTF-16LE");
        in->lines_read += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    input_pass(in, (size_t)(end - start));
    return APSP_OK;
}

/* A pair that touches the buffer's end may go on. Growing it by half keeps the rescans linear. */
static apsp_status find_tokens(input *in, span *key, span *value)
{
    for (;;) {
        span rest = input_rest(in);
        const size_t held = rest.length;
        *key = next_token(&rest);
        *value = span_is(*key, "]") ? (span){rest.text, 0} : next_token(&rest);
        if (rest.length > 0 || in->ended)
            return APSP_OK;
        while (!in->ended && input_rest(in).length <= held + held / 2)
            TRY(input_read_more(in));
    }
}

static bool is_key(span token)
{
    const char first = lower_case(token.text[0]);
    return (first >= 'a' && first <= 'z') || first == '_' || (unsigned char)first >= 0x80;
}

apsp_status gml_next_pair(input *in, gml_pair *pair)
{
    span key, value;
    TRY(find_tokens(in, &key, &value));
    TRY(pass_text(in, key.text));
    in->line_number = in->lines_read + 1;
    TRY(pass_text(in, value.text + value.length));
    *pair = (gml_pair){GML_WORD, key, value};
    if (key.length == 0 || span_is(key, "]")) {
        pair->kind = key.length == 0 ? GML_FILE_END : GML_LIST_END;
        return APSP_OK;
    }
    if (!is_key(key))
        return REFUSE(in, "not valid GML: %s stands where a key should; put text in double quotes",
                      quote_span(key).text);
    if (value.length == 0 || span_is(value, "]"))
        return REFUSE(in, "not valid GML: the key %s has no value; correct it or export it again",
                      quote_span(key).text);
    if (value.text[0] == '[')
        pair->kind = GML_LIST;
    if (value.text[0] != '"')
        return APSP_OK;
    if (value.length < 2 || value.text[value.length - 1] != '"')
        return REFUSE(in, "not valid GML: a string is not closed; end it with a quote");
    *pair = (gml_pair){GML_STRING, key, {value.text + 1, value.length - 2}};
    return APSP_OK;
}

apsp_status gml_next_in_list(input *in, gml_pair *pair)
{
    TRY(gml_next_pair(in, pair));
    if (pair->kind == GML_FILE_END)
        return REFUSE(in, "not valid GML: the file ends inside a list; export it again");
    return APSP_OK;
}

apsp_status gml_skip_list(input *in)
{
    for (int64_t depth = 1; depth > 0;) {
        gml_pair pair;
        TRY(gml_next_in_list(in, &pair));
        depth += (pair.kind == GML_LIST) - (pair.kind == GML_LIST_END);
    }
    return APSP_OK;
}

/* The character that the text between & and ; stands for, or 0. */
static uint32_t entity_code(const char *name)
{
    if (name[0] != '#') {
        const htmlEntityDesc *entity = htmlEntityLookup((const xmlChar *)name);
        return entity ? entity->value : 0;
    }
    const bool hex = lower_case(name[1]) == 'x';
    char *end;
    const unsigned long code = strtoul(name + 1 + hex, &end, hex ? 16 : 10);
    return *end == '\0' && code <= 0x10ffff ? (uint32_t)code : 0;
}

/* Returns the entity's length, or 0 if the text starts with none. */
static size_t decode_entity(span text, uint32_t *code)
{
    char name[16] = "";
    const span entity = span_before((span){text.text, MIN(text.length, sizeof name)}, ';');
    memcpy(name, entity.text + 1, entity.length - 1);
    *code = entity.length < MIN(text.length, sizeof name) ? entity_code(name) : 0;
    return *code > 0 ? entity.length + 1 : 0;
}

span gml_decode(span string, char *out)
{
    const char *start = out;
    while (string.length > 0) {
        uint32_t code;
        const size_t entity = string.text[0] == '&' ? decode_entity(string, &code) : 0;
        if (entity > 0)
            out += utf8proc_encode_char((utf8proc_int32_t)code, (utf8proc_uint8_t *)out);
        else
            *out++ = string.text[0];
        string = span_after(string, MAX(entity, 1));
    }
    return span_between(start, out);
}
