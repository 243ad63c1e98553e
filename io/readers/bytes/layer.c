#include "io/readers/bytes/layer.h"

#include "base/memory.h"
#include "io/readers/bytes/input_limits.h"

apsp_status layer_count(layer *self, size_t bytes)
{
    self->yielded += bytes;
    if (self->yielded <= MAX(self->source->allowance, MAX_EXPANSION * self->source->stored))
        return APSP_OK;
    return REFUSE_BYTES(self,
                        "the file expands to over %d times its size, and past the limit of "
                        "%s; unpack it, or raise --memory",
                        MAX_EXPANSION, format_bytes((double)self->source->allowance).text);
}

apsp_status layer_read(layer *self, char *bytes, size_t capacity, size_t *count)
{
    *count = MIN(capacity, self->held.length);
    memmove(bytes, self->held.text, *count);
    self->held = span_after(self->held, *count);
    for (size_t got = 0; *count < capacity && !self->ended; *count += got) {
        TRY(status_of(&self->source->error));
        TRY(self->yield(self, bytes + *count, capacity - *count, &got));
        self->ended = got == 0;
        TRY(layer_count(self, got));
    }
    return APSP_OK;
}

apsp_status layer_fill(layer *self)
{
    size_t count;
    TRY(layer_read(self, self->buffer, CHUNK_BYTES, &count));
    self->held = (span){self->buffer, count};
    return APSP_OK;
}
