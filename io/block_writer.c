/* Blocks are deflated apart, each ending on a byte boundary, and so join into one gzip member:
 * some readers stop after the first of several. */
#include "io/block_writer.h"

#include <endian.h>
#include <limits.h>
#include <omp.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/text.h"

/* Deflate; no name or time; the fastest level; Unix. */
static const unsigned char GZIP_HEADER[] = {0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 4, 3};

enum { DEFLATE_MEMORY_LEVEL = 8, DEFLATE_STEP_BYTES = 1 << 16 };

typedef struct {
    const staged_file *file;
    const work_context *context;
    size_t count;
    block_composer *compose;
    void *state;
    bool gzipped;
    uint64_t file_bytes, text_bytes; /* of the blocks placed so far */
    uLong checksum;
} block_writer;

static apsp_status deflate_all(z_stream *stream, const text_block *text, int ending,
                               text_block *packed, failure *error)
{
    stream->next_in = (Bytef *)text->bytes;
    do {
        TRY(reserve(&packed->bytes, &packed->capacity, stream->total_out + DEFLATE_STEP_BYTES, 1,
                    error));
        const size_t unread = text->length - stream->total_in;
        stream->avail_in = (uInt)MIN(unread, UINT_MAX);
        stream->next_out = (Bytef *)packed->bytes + stream->total_out;
        stream->avail_out = DEFLATE_STEP_BYTES;
        deflate(stream, unread > UINT_MAX ? Z_NO_FLUSH : ending);
    } while (stream->avail_out == 0 || stream->total_in < text->length);
    packed->length = stream->total_out;
    return APSP_OK;
}

static apsp_status pack(const text_block *text, bool last, text_block *packed, failure *error)
{
    z_stream stream = {0};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, DEFLATE_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return FAIL(error, APSP_ERR_MACHINE, "out of memory while compressing");
    const apsp_status status =
        deflate_all(&stream, text, last ? Z_FINISH : Z_SYNC_FLUSH, packed, error);
    deflateEnd(&stream);
    return status;
}

/* Every thread runs this. Only claiming a place in the file is done in order. */
static void write_share(block_writer *w)
{
    failure *error = w->context->error;
    text_block text = {0}, packed = {0};
    const text_block *out = w->gzipped ? &packed : &text;
#pragma omp for ordered schedule(dynamic) nowait
    for (size_t index = 0; index < w->count; index++) {
        if (report_progress(w->context, "writing", (double)index / (double)w->count) != APSP_OK)
            continue;
        text.length = 0;
        w->compose(w->state, omp_get_thread_num(), index, &text);
        uLong checksum = 0;
        if (w->gzipped && pack(&text, index + 1 == w->count, &packed, error) == APSP_OK)
            checksum = crc32_z(0, (const Bytef *)text.bytes, text.length);
        uint64_t offset;
#pragma omp ordered
        {
            offset = w->file_bytes;
            w->file_bytes += out->length;
            w->text_bytes += text.length;
            w->checksum = crc32_combine(w->checksum, checksum, (z_off_t)text.length);
        }
        if (!failed(error))
            staged_write(w->file, out->bytes, out->length, offset, error);
    }
    free(text.bytes);
    free(packed.bytes);
}

static apsp_status append(block_writer *w, const void *bytes, size_t count)
{
    w->file_bytes += count;
    return staged_write(w->file, bytes, count, w->file_bytes - count, w->context->error);
}

apsp_status write_blocks(const staged_file *file, size_t count, block_composer *compose,
                         void *state, const work_context *context, uint64_t *file_bytes)
{
    block_writer w = {.file = file,
                      .context = context,
                      .count = count,
                      .compose = compose,
                      .state = state,
                      .gzipped = has_suffix(file->path, ".gz")};
    if (w.gzipped)
        TRY(append(&w, GZIP_HEADER, sizeof GZIP_HEADER));
#pragma omp parallel num_threads(context->threads) if (count > 2)
    write_share(&w);
    TRY(status_of(context->error));
    const uint32_t trailer[] = {htole32((uint32_t)w.checksum), htole32((uint32_t)w.text_bytes)};
    if (w.gzipped)
        TRY(append(&w, trailer, sizeof trailer));
    *file_bytes = w.file_bytes;
    return APSP_OK;
}
