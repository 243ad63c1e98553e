#include "io/readers/formats/npy_header.h"

#include "base/memory.h"
#include "io/readers/bytes/number.h"

/* The text after `'key':` in the header's Python dictionary; empty if the key is missing. */
static span value_of(span dictionary, const char *key)
{
    const char *found = memmem(dictionary.text, dictionary.length, key, strlen(key));
    const char *end = dictionary.text + dictionary.length;
    const char *colon = found ? memchr(found, ':', (size_t)(end - found)) : NULL;
    return colon ? span_trim(span_between(colon + 1, end)) : span_of("");
}

static apsp_status parse_type(const input *in, span text, npy_header *header)
{
    static const struct {
        const char *code;
        cell_type type;
    } types[] = {{"b1", CELL_U8},  {"i1", CELL_I8},  {"u1", CELL_U8},  {"i2", CELL_I16},
                 {"u2", CELL_U16}, {"i4", CELL_I32}, {"u4", CELL_U32}, {"i8", CELL_I64},
                 {"u8", CELL_U64}, {"f4", CELL_F32}, {"f8", CELL_F64}};
    const bool quoted = text.length > 0 && (text.text[0] == '\'' || text.text[0] == '"');
    const span name =
        quoted ? span_before(span_after(text, 1), text.text[0]) : span_before(text, ',');
    for (size_t i = 0; quoted && name.length == 3 && i < COUNT_OF(types); i++) {
        if (span_has(span_of("<|="), name.text[0]) &&
            span_equals(span_after(name, 1), span_of(types[i].code))) {
            header->type = types[i].type;
            return APSP_OK;
        }
    }
    return REFUSE(in,
                  "cannot read a matrix of dtype %s; save it with .astype('<f8'), or as "
                  "little-endian integers",
                  quote_span(name).text);
}

/* Takes "N," off the front; a number too large to matter stops at 2^60. */
static bool take_dimension(span *text, uint64_t *size)
{
    const bool parsed = parse_count(span_trim(next_part(text, ',')), size);
    *size = parsed ? MIN(*size, UINT64_C(1) << 60) : 0;
    return parsed;
}

static apsp_status parse_shape(const input *in, span text, bool must_be_square, npy_header *header)
{
    const span shape = span_starts(text, "(") ? span_before(span_after(text, 1), ')') : span_of("");
    span rest = shape;
    if (take_dimension(&rest, &header->size) && take_dimension(&rest, &header->columns) &&
        span_trim(rest).length == 0 && (header->size == header->columns || !must_be_square))
        return APSP_OK;
    return REFUSE(in, "the array has shape (%s), but %s",
                  escape_bytes(shape.text, shape.length).text,
                  must_be_square ? "weights need a square matrix; save a list of edges as text"
                                 : "a matrix has two dimensions");
}

apsp_status parse_npy_header(const input *in, bool must_be_square, npy_header *header)
{
    enum { VERSION_AT = sizeof NPY_MAGIC - 1, LENGTH_AT = VERSION_AT + 2 };
    const span head = span_between(in->buffer, in->buffer + in->filled);
    if (head.length < LENGTH_AT + 4 || memcmp(head.text, NPY_MAGIC, VERSION_AT) != 0)
        return REFUSE(in, "not an NPY file, or a truncated one");
    const int version = (unsigned char)head.text[VERSION_AT];
    if (version < 1 || version > 3)
        return REFUSE(in, "cannot read NPY version %d; save it with numpy.save", version);
    const size_t length_bytes = version == 1 ? 2 : 4, start = LENGTH_AT + length_bytes;
    uint32_t length = 0;
    memcpy(&length, head.text + LENGTH_AT, length_bytes);
    header->data_offset = start + length;
    if (header->data_offset > head.length)
        return REFUSE(in, "the NPY header is truncated or damaged");
    const span dictionary = span_between(head.text + start, head.text + header->data_offset);
    const span order = value_of(dictionary, "fortran_order");
    header->fortran_order = span_starts(order, "True");
    if (!header->fortran_order && !span_starts(order, "False"))
        return REFUSE(in, "the NPY header is damaged: it does not give fortran_order");
    TRY(parse_type(in, value_of(dictionary, "descr"), header));
    return parse_shape(in, value_of(dictionary, "shape"), must_be_square, header);
}
