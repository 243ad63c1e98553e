#include "io/readers/bytes/source.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/context.h"
#include "base/memory.h"
#include "io/other_formats.h"
#include "io/read_at.h"
#include "io/readers/bytes/input_limits.h"

enum { ALLOWANCE_WITHOUT_LIMIT = 1 << 30, BYTES_TO_EXPLAIN = 64 << 20 };

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

typedef struct {
    const char *kind;
    size_t offset;
    const char *magic;
    size_t length;
} wrapper;

static const wrapper wrappers[] = {
    {"gzip", 0, MAGIC("\x1f\x8b")},         {"xz", 0, MAGIC("\xfd\x37zXZ")},
    {"bzip2", 4, MAGIC("1AY&SY")},          {"zstd", 0, MAGIC("\x28\xb5\x2f\xfd")},
    {"zstd", 0, MAGIC("\x50\x2a\x4d\x18")}, /* a skippable frame, which pzstd puts first */
    {"lz4", 0, MAGIC("\x04\x22\x4d\x18")},  {"zip", 0, MAGIC("PK\x03\x04")},
    {"tar", 257, MAGIC("ustar\0")},         {"tar", 257, MAGIC("ustar  \0")},
};

static const wrapper *wrapper_of(span head)
{
    for (const wrapper *w = wrappers; w < wrappers + COUNT_OF(wrappers); w++)
        if (head.length >= w->offset + w->length &&
            memcmp(head.text + w->offset, w->magic, w->length) == 0)
            return w;
    return NULL;
}

static apsp_status system_failure(byte_source *source, const char *action)
{
    const int code = errno;
    return FAIL(&source->error, code == EIO || code == ENOMEM ? APSP_ERR_MACHINE : APSP_ERR_INPUT,
                "%s: cannot %s: %s", source->name.text, action, strerror(code));
}

static apsp_status yield_file(layer *self, char *bytes, size_t capacity, size_t *count)
{
    ssize_t got;
    while ((got = read(self->source->descriptor, bytes, capacity)) < 0)
        if (errno != EINTR)
            return system_failure(self->source, "read");
    self->source->stored += *count = (size_t)got;
    return APSP_OK;
}

/* A path that goes on past a file, as in net.zip/link.csv, names a member. */
static apsp_status open_file(layer *self, const char *path)
{
    byte_source *source = self->source;
    const char *end = path + strlen(path);
    char file[PATH_MAX];
    self->yield = yield_file;
    source->owns_descriptor = strcmp(path, "-") != 0;
    source->descriptor = source->owns_descriptor ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    while (source->descriptor < 0 && errno == ENOTDIR &&
           (end = memrchr(path, '/', (size_t)(end - path)))) {
        snprintf(file, sizeof file, "%.*s", (int)(end - path), path);
        self->source->name = escape(file);
        self->source->member = end + 1;
        source->descriptor = open(file, O_RDONLY | O_CLOEXEC);
    }
    struct stat facts;
    if (source->descriptor < 0 || fstat(source->descriptor, &facts) != 0)
        return system_failure(self->source, "open");
    source->kind = S_ISREG(facts.st_mode) ? SOURCE_PLAIN_FILE : SOURCE_STREAM;
    return APSP_OK;
}

static apsp_status add_layer(byte_source *source, apsp_status (*set_up)(layer *, const char *),
                             const char *argument)
{
    layer *added = allocate_zeroed(1, sizeof *added, &source->error);
    if (!added)
        return APSP_ERR_MACHINE;
    added->source = source;
    added->below = source->top;
    added->held.text = added->buffer;
    source->top = added;
    if (source->kind == SOURCE_PLAIN_FILE)
        source->kind = SOURCE_PACKED_FILE;
    TRY(set_up(added, argument));
    return layer_fill(added);
}

static apsp_status unwrap(byte_source *source)
{
    for (int depth = 0; depth <= MAX_WRAPPERS; depth++) {
        const span head = source->top->held;
        const wrapper *found = wrapper_of(head);
        const bool may_be_other = /* workbooks and NPZ are zip archives too */
            found ? strcmp(found->kind, "zip") == 0 : !span_starts(head, "\x93NUMPY");
        const other_format *other =
            may_be_other ? other_format_of_file(head.text, head.length, source->file_name.text)
                         : NULL;
        if (other) {
            source_explain(source, &source->error); /* another member may be meant */
            return FAIL(&source->error, APSP_ERR_INPUT,
                        "%s: the file is %s, which is not read directly; %s",
                        source->member_name.text, other->title, other->way_in);
        }
        if (!found)
            return APSP_OK;
        TRY(add_layer(source, found == wrappers ? gzip_open : archive_open, found->kind));
    }
    return REFUSE_BYTES(source->top, "the file is packed over %d times; unpack it", MAX_WRAPPERS);
}

apsp_status source_open(byte_source *source, const char *path, const read_options *options)
{
    const char *slash = strrchr(path, '/');
    source->name = escape(strcmp(path, "-") == 0 ? "standard input" : path);
    source->file_name = escape(slash ? slash + 1 : path);
    source->member = options->member;
    source->allowance = options->memory_limit ? options->memory_limit : ALLOWANCE_WITHOUT_LIMIT;
    source->kind = SOURCE_STREAM;
    TRY(add_layer(source, open_file, path));
    source->member_name = source->name;
    TRY(unwrap(source));
    if (source->member && source->member != options->member)
        return REFUSE_BYTES(source->top, "the file is no folder or archive, so it holds no %s",
                            quote(source->member).text);
    const span head = source->top->held;
    /* One --encoding serves every input, of which some may be binary or say that they are UTF-8. */
    if (span_starts(head, "\x93NUMPY") || span_starts(head, "\xef\xbb\xbf"))
        return APSP_OK;
    source->is_decoded = options->encoding != NULL;
    if (source->is_decoded)
        TRY(add_layer(source, encoding_open, options->encoding));
    else if (span_starts(head, "\xff\xfe") || span_starts(head, "\xfe\xff"))
        return REFUSE_BYTES(source->top, "the file is UTF-16 text; pass --encoding %s", "UTF-16");
    return APSP_OK;
}

typedef struct {
    int descriptor;
    char *bytes;
    uint64_t offset;
    failure error;
} chunk_reading;

static void read_chunk(void *state, int worker, size_t chunk)
{
    (void)worker;
    chunk_reading *job = state;
    const size_t start = chunk * CHUNK_BYTES;
    if (read_at(job->descriptor, job->bytes + start, CHUNK_BYTES, job->offset + start) !=
        READ_WHOLE)
        record_failure(&job->error, APSP_ERR_MACHINE, "a chunk is not all there");
}

size_t source_read_chunks(byte_source *source, char *bytes, size_t count, int threads)
{
    struct stat facts;
    if (source->kind != SOURCE_PLAIN_FILE || source->top->held.length > 0 ||
        fstat(source->descriptor, &facts) != 0)
        return 0;
    const off_t offset = lseek(source->descriptor, 0, SEEK_CUR);
    if (offset < 0 || offset >= facts.st_size)
        return 0;
    count = MIN(count, (size_t)(facts.st_size - offset) / CHUNK_BYTES);
    chunk_reading job = {source->descriptor, .offset = (uint64_t)offset};
    job.bytes = bytes;
    const work_context context = {.threads = threads, .error = &job.error};
    if (run_in_parallel(&context, NULL, count, read_chunk, &job) != APSP_OK ||
        lseek(source->descriptor, (off_t)(count * CHUNK_BYTES), SEEK_CUR) < 0)
        return 0;
    return count * CHUNK_BYTES;
}

void source_explain(byte_source *source, failure *refusal)
{
    layer *top = source->top;
    while (top->below && !top->ended && top->yielded < BYTES_TO_EXPLAIN) {
        top->held.length = 0;
        if (layer_fill(top) != APSP_OK) {
            *refusal = source->error;
            return;
        }
    }
}

void source_close(byte_source *source)
{
    for (layer *top = source->top, *below; top; top = below) {
        below = top->below;
        if (top->release)
            top->release(top->state);
        free(top->state);
        free(top);
    }
    if (source->owns_descriptor && source->descriptor >= 0)
        close(source->descriptor);
}
