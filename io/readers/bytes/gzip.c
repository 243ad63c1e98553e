/* gzread takes a cut stream for a whole one and skips a member with a damaged start, so this
 * drives inflate itself. */
#include <zlib.h>

#include "base/memory.h"
#include "io/readers/bytes/layer.h"

enum { GZIP_ONLY = 16 + MAX_WBITS };

static apsp_status inflate_failure(const layer *self, int code)
{
    const z_stream *stream = self->state;
    if (code == Z_MEM_ERROR)
        return FAIL(&self->source->error, APSP_ERR_MACHINE, "out of memory: could not inflate %s",
                    self->source->name.text);
    if (code == Z_BUF_ERROR)
        return REFUSE_BYTES(self, "the gzip stream is %s; copy or download the file again",
                            "truncated");
    return REFUSE_BYTES(self, "the gzip stream is damaged (%s); copy or compress the file again",
                        stream->total_in <= 2 ? "trailing bytes, or a later member's start"
                        : stream->msg         ? stream->msg
                                              : zError(code));
}

static apsp_status yield(layer *self, char *bytes, size_t capacity, size_t *count)
{
    z_stream *stream = self->state;
    span *held = &self->below->held;
    stream->next_out = (Bytef *)bytes;
    stream->avail_out = (uInt)capacity;
    while (stream->avail_out == capacity) {
        if (held->length == 0)
            TRY(layer_fill(self->below));
        if (held->length == 0 && stream->total_in == 0) /* between members */
            break;
        stream->next_in = (Bytef *)held->text;
        stream->avail_in = (uInt)held->length;
        const int code = inflate(stream, Z_NO_FLUSH);
        *held = span_after(*held, held->length - stream->avail_in);
        if (code == Z_STREAM_END)
            inflateReset(stream);
        else if (code != Z_OK)
            return inflate_failure(self, code);
    }
    *count = capacity - stream->avail_out;
    return APSP_OK;
}

static void release(void *stream)
{
    inflateEnd(stream);
}

apsp_status gzip_open(layer *self, const char *kind)
{
    (void)kind;
    self->state = allocate_zeroed(1, sizeof(z_stream), &self->source->error);
    if (!self->state)
        return APSP_ERR_MACHINE;
    self->yield = yield;
    self->release = release;
    const int code = inflateInit2((z_stream *)self->state, GZIP_ONLY);
    return code == Z_OK ? APSP_OK : inflate_failure(self, code);
}
