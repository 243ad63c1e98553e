/* Text in the encoding that --encoding names, as UTF-8. */
#include <iconv.h>
#include <inttypes.h>

#include "base/memory.h"
#include "io/readers/bytes/layer.h"

typedef struct {
    iconv_t converter;
    span ready; /* of `text`, which takes whole characters however few bytes are asked for */
    char text[CHUNK_BYTES];
} decoder;

static apsp_status yield(layer *self, char *bytes, size_t capacity, size_t *count)
{
    decoder *d = self->state;
    layer *below = self->below;
    for (bool more = true; d->ready.length == 0 && more;) {
        TRY(layer_fill(below));
        char *from = (char *)below->held.text, *to = d->text;
        size_t left = below->held.length, room = sizeof d->text;
        more = left > 0; /* at the end, a letter may still be held back for its accent */
        iconv(d->converter, more ? &from : NULL, &left, &to, &room);
        if (more && left == below->held.length)
            return REFUSE_BYTES(self,
                                "byte %" PRIu64 " starts no character of that encoding; pass the "
                                "file's own to --encoding",
                                below->yielded - left + 1);
        below->held = (span){from, left};
        d->ready = span_between(d->text, to);
    }
    *count = MIN(capacity, d->ready.length);
    memcpy(bytes, d->ready.text, *count);
    d->ready = span_after(d->ready, *count);
    return APSP_OK;
}

static void release(void *state)
{
    iconv_close(((decoder *)state)->converter);
}

apsp_status encoding_open(layer *self, const char *kind)
{
    decoder *d = self->state = allocate_zeroed(1, sizeof *d, &self->source->error);
    if (!d)
        return APSP_ERR_MACHINE;
    /* To iconv, an empty name is the locale's encoding. */
    if (!*kind || (intptr_t)(d->converter = iconv_open("UTF-8", kind)) == -1)
        return REFUSE_BYTES(self, "--encoding %s is unknown; `iconv -l` lists the names",
                            quote(kind).text);
    self->yield = yield;
    self->release = release;
    return APSP_OK;
}
