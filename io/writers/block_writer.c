/* Blocks are deflated apart, each ending on a byte boundary, and so join into one gzip member:
 * some readers stop after the first of several. */
#include "io/writers/block_writer.h"

#include <endian.h>
#include <limits.h>
#include <pthread.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/text.h"

/* Deflate; no name or time; the fastest level; Unix. */
static const unsigned char GZIP_HEADER[] = {0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 4, 3};

enum { DEFLATE_MEMORY_LEVEL = 8, DEFLATE_STEP_BYTES = 1 << 16, SAMPLE_BYTES = 1 << 13 };

typedef struct {
    text_block text, packed;
} worker_blocks;

typedef struct {
    const staged_file *file;
    const work_context *context;
    size_t count;
    block_composer *compose;
    void *state;
    bool gzipped;
    worker_blocks *workers;

    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    size_t placed; /* the number of blocks that have a place, and that the fields below cover */
    uint64_t file_bytes, text_bytes;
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

static apsp_status pack_with(int strategy, const text_block *text, bool last, text_block *packed,
                             failure *error)
{
    z_stream stream = {0};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, DEFLATE_MEMORY_LEVEL,
                     strategy) != Z_OK)
        return FAIL(error, APSP_ERR_MACHINE, "out of memory while compressing");
    const apsp_status status =
        deflate_all(&stream, text, last ? Z_FINISH : Z_SYNC_FLUSH, packed, error);
    deflateEnd(&stream);
    return status;
}

/* Looking for repeats takes most of the time, and gains nothing among unrelated digits. A sample
 * shows whether this block has any. */
static apsp_status pack(const text_block *text, bool last, text_block *packed, failure *error)
{
    const text_block sample = {.bytes = text->bytes, .length = MIN(text->length, SAMPLE_BYTES)};
    TRY(pack_with(Z_DEFAULT_STRATEGY, &sample, last, packed, error));
    const size_t with_repeats = packed->length;
    TRY(pack_with(Z_HUFFMAN_ONLY, &sample, last, packed, error));
    return pack_with(with_repeats < packed->length ? Z_DEFAULT_STRATEGY : Z_HUFFMAN_ONLY, text,
                     last, packed, error);
}

/* Returns the block's offset, once all before it have theirs. It sleeps: on a busy machine,
 * spinning starves the very thread that it waits for. */
static uint64_t claim_place(block_writer *w, size_t index, size_t file_bytes, size_t text_bytes,
                            uLong checksum)
{
    pthread_mutex_lock(&w->lock);
    while (w->placed != index)
        pthread_cond_wait(&w->turn_passed, &w->lock);
    const uint64_t offset = w->file_bytes;
    w->placed++;
    w->file_bytes += file_bytes;
    w->text_bytes += text_bytes;
    w->checksum = crc32_combine(w->checksum, checksum, (z_off_t)text_bytes);
    pthread_cond_broadcast(&w->turn_passed);
    pthread_mutex_unlock(&w->lock);
    return offset;
}

/* A block that failed still takes its turn, since later ones wait for it. */
static void write_block(void *state, int worker, size_t index)
{
    block_writer *w = state;
    failure *error = w->context->error;
    text_block *text = &w->workers[worker].text;
    text_block *out = w->gzipped ? &w->workers[worker].packed : text;
    text->length = 0;
    w->compose(w->state, worker, index, text);
    uLong checksum = 0;
    if (w->gzipped && pack(text, index + 1 == w->count, out, error) == APSP_OK)
        checksum = crc32_z(0, (const Bytef *)text->bytes, text->length);
    const uint64_t offset = claim_place(w, index, out->length, text->length, checksum);
    if (!failed(error))
        staged_write(w->file, out->bytes, out->length, offset, error);
}

static apsp_status write_all_blocks(block_writer *w)
{
    w->workers =
        allocate_zeroed((size_t)w->context->threads, sizeof *w->workers, w->context->error);
    if (!w->workers)
        return APSP_ERR_MACHINE;
    const apsp_status status = run_in_parallel(w->context, "writing", w->count, write_block, w);
    for (int i = 0; i < w->context->threads; i++) {
        free(w->workers[i].text.bytes);
        free(w->workers[i].packed.bytes);
    }
    free(w->workers);
    return status;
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
                      .gzipped = has_suffix(file->path, ".gz"),
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .turn_passed = PTHREAD_COND_INITIALIZER};
    if (w.gzipped)
        TRY(append(&w, GZIP_HEADER, sizeof GZIP_HEADER));
    TRY(write_all_blocks(&w));
    const uint32_t trailer[] = {htole32((uint32_t)w.checksum), htole32((uint32_t)w.text_bytes)};
    if (w.gzipped)
        TRY(append(&w, trailer, sizeof trailer));
    *file_bytes = w.file_bytes;
    return APSP_OK;
}
