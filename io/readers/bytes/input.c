#include "io/readers/bytes/input.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/memory.h"
#include "io/readers/bytes/input_limits.h"

static void place_message(char message[MESSAGE_CAPACITY], const input *in, uint64_t line_number,
                          const char *format, va_list arguments)
{
    const int used = line_number == 0
                         ? snprintf(message, MESSAGE_CAPACITY, "%s: ", in->name.text)
                         : snprintf(message, MESSAGE_CAPACITY,
                                    in->has_rows ? "%s's iloc[%" PRIu64 "]: " : "%s:%" PRIu64 ": ",
                                    in->name.text, line_number - in->has_rows);
    vsnprintf(message + used, MESSAGE_CAPACITY - (size_t)used, format, arguments);
}

/* Messages spell a byte that is not UTF-8 as \xNN. */
static bool quotes_other_bytes(const char *message)
{
    while ((message = strstr(message, "\\x")))
        if (*(message += 2) >= '8')
            return true;
    return false;
}

void record_refusal(const input *in, uint64_t line_number, const char *format, ...)
{
    char message[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    place_message(message, in, line_number, format, arguments);
    va_end(arguments);
    const bool hint = quotes_other_bytes(message + strlen(in->name.text)) && in->file_name;
    record_failure(in->error, APSP_ERR_INPUT, "%s%s", message,
                   hint ? "; name the file's encoding, as in --encoding cp1252" : "");
}

void input_warn(const input *in, uint64_t line_number, const char *format, ...)
{
    char message[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    place_message(message, in, line_number, format, arguments);
    va_end(arguments);
    warn(in->warnings, "%s", message);
}

/* Lines that are looked at before a rewind count twice, since a table's sample copies them. */
double input_buffer_bytes(const input *in)
{
    return (double)(in->most_filled +
                    (in->rewindable ? MAX(in->looked_ahead, in->next_line) : in->looked_ahead));
}

double input_spare_bytes(const input *in)
{
    return in->memory_limit > 0 ? (double)in->memory_limit - in->held_bytes - input_buffer_bytes(in)
                                : INFINITY;
}

apsp_status input_check_memory(const input *in, double bytes)
{
    bytes += in->held_bytes + input_buffer_bytes(in);
    if (in->memory_limit == 0 || bytes <= (double)in->memory_limit)
        return APSP_OK;
    return REFUSE(in,
                  "reading this file takes at least %s of memory, and the limit is %s; "
                  "raise --memory",
                  format_bytes(bytes).text, format_bytes((double)in->memory_limit).text);
}

apsp_status input_out_of_memory(const input *in)
{
    return FAIL(in->error, APSP_ERR_MACHINE, "out of memory: could not read %s", in->name.text);
}

static apsp_status make_room(input *in, size_t bytes)
{
    if (!in->rewindable && in->line_start > 0) {
        in->filled -= in->line_start;
        in->next_line -= in->line_start;
        memmove(in->buffer, in->buffer + in->line_start, in->filled + 1);
        in->line_start = 0;
    }
    TRY(report_progress(&in->watched, "reading", 0));
    TRY(input_check_memory(in, 0));
    return reserve(&in->buffer, &in->capacity, in->filled + bytes + 1, 1, in->error);
}

typedef struct {
    apsp_status status;
    size_t count;
    char bytes[CHUNK_BYTES];
} ring_chunk;

/* A second thread reads the source, so that unpacking overlaps parsing. */
typedef struct read_ahead {
    byte_source *source;
    pthread_t thread;
    sem_t vacant, ready; /* count the ring's chunks */
    size_t taken;
    atomic_bool stopping;
    ring_chunk ring[RING_CHUNKS];
} read_ahead;

static void wait_for(sem_t *chunks)
{
    while (sem_wait(chunks) != 0) /* a signal came */
        continue;
}

static void *produce(void *argument)
{
    read_ahead *ahead = argument;
    for (size_t produced = 0;; produced++) {
        wait_for(&ahead->vacant);
        if (ahead->stopping)
            return NULL;
        ring_chunk *next = &ahead->ring[produced % RING_CHUNKS];
        next->status = layer_read(ahead->source->top, next->bytes, CHUNK_BYTES, &next->count);
        sem_post(&ahead->ready);
        if (next->status != APSP_OK || next->count < CHUNK_BYTES)
            return NULL;
    }
}

/* If no thread can start, the parser's own goes on reading. */
static apsp_status start_reading_ahead(input *in)
{
    read_ahead *ahead = allocate_zeroed(1, sizeof *ahead, in->error);
    if (!ahead)
        return APSP_ERR_MACHINE;
    ahead->source = &in->source;
    sem_init(&ahead->vacant, 0, RING_CHUNKS);
    sem_init(&ahead->ready, 0, 0);
    if (pthread_create(&ahead->thread, NULL, produce, ahead) == 0)
        in->ahead = ahead;
    else
        free(ahead);
    return APSP_OK;
}

/* Not to be called after a failure or a short chunk. */
static apsp_status next_chunk(input *in, char *chunk, size_t *count)
{
    read_ahead *ahead = in->ahead;
    if (!ahead)
        return layer_read(in->source.top, chunk, CHUNK_BYTES, count);
    wait_for(&ahead->ready);
    const ring_chunk *next = &ahead->ring[ahead->taken++ % RING_CHUNKS];
    TRY(next->status);
    *count = next->count;
    memcpy(chunk, next->bytes, next->count);
    sem_post(&ahead->vacant);
    return APSP_OK;
}

static apsp_status report_source(const input *in)
{
    return FAIL(in->error, in->source.error.status, "%s", in->source.error.message);
}

/* `bytes` is a multiple of CHUNK_BYTES. */
static void fill(input *in, size_t bytes)
{
    const size_t end = in->filled + bytes;
    if (bytes > CHUNK_BYTES && !in->ahead)
        in->filled += source_read_chunks(&in->source, in->buffer + in->filled, bytes / CHUNK_BYTES,
                                         in->workers.threads);
    while (in->filled < end && !in->ended && in->met_ahead == APSP_OK) {
        size_t count;
        if ((in->met_ahead = next_chunk(in, in->buffer + in->filled, &count)) != APSP_OK)
            break;
        in->filled += count;
        in->ended = count < CHUNK_BYTES;
    }
    in->most_filled = MAX(in->most_filled, in->filled);
    in->buffer[in->filled] = '\0';
}

apsp_status input_read_more(input *in)
{
    TRY(make_room(in, CHUNK_BYTES));
    fill(in, CHUNK_BYTES);
    return in->met_ahead == APSP_OK ? APSP_OK : report_source(in);
}

apsp_status input_gather(input *in, size_t bytes)
{
    const size_t unread = input_rest(in).length;
    if (in->ended || unread >= bytes / 2)
        return APSP_OK;
    const size_t more = round_up(bytes - unread, CHUNK_BYTES);
    in->line_start = in->next_line;
    TRY(make_room(in, more));
    fill(in, more);
    return APSP_OK;
}

apsp_status input_open(input *in, const char *path, const read_options *options, failure *error)
{
    *in = (input){
        .error = error,
        .watched = {1, options->observer, options->observer_state, error},
        .workers = {.threads = MAX(options->threads, 1), .error = error},
        .memory_limit = options->memory_limit,
        .warnings = options->warnings,
        .rewindable = true,
    };
    if (source_open(&in->source, path, options) != APSP_OK)
        return report_source(in);
    in->name = in->source.member_name;
    in->file_name = in->source.file_name.text;
    TRY(input_read_more(in));
    const source_kind kind = in->source.kind;
    in->batch_bytes = kind == SOURCE_PLAIN_FILE    ? MOST_BATCH_BYTES
                      : kind == SOURCE_PACKED_FILE ? RING_CHUNKS / 2 * CHUNK_BYTES
                                                   : CHUNK_BYTES;
    if (options->threads > 1 && !in->ended && kind == SOURCE_PACKED_FILE)
        TRY(start_reading_ahead(in));
    in->workers.threads -= in->ahead != NULL;
    return APSP_OK;
}

void input_close(input *in)
{
    if (in->ahead) {
        in->ahead->stopping = true;
        sem_post(&in->ahead->vacant);
        pthread_join(in->ahead->thread, NULL);
        free(in->ahead);
    }
    if (in->file_name && status_of(in->error) == APSP_ERR_INPUT)
        source_explain(&in->source, in->error);
    source_close(&in->source);
    free(in->buffer);
    *in = (input){0};
}

static span past_byte_order_mark(span text)
{
    const bool marked = text.length >= 3 && memcmp(text.text, "\xef\xbb\xbf", 3) == 0;
    return marked ? span_after(text, 3) : text;
}

/* Finds where the line at next_line ends, reading on until a CR's follower is known too. */
static apsp_status find_line_end(input *in, size_t *end)
{
    for (size_t length = 0;;) {
        length += strcspn(in->buffer + in->next_line + length, "\r\n");
        *end = in->next_line + length;
        if (*end < in->filled && in->buffer[*end] == '\0')
            return REFUSE_AT(
                in, in->lines_read + 1,
                "a NUL byte, so this is binary, or text that needs --encoding UTF-16LE");
        if (*end - in->line_start > MAX_LINE_BYTES)
            return REFUSE_AT(in, in->lines_read + 1,
                             "the line is longer than the limit of %d MiB; write one edge a line",
                             MAX_LINE_BYTES >> 20);
        if (*end + 1 < in->filled || in->ended)
            return APSP_OK;
        TRY(input_read_more(in));
    }
}

apsp_status input_extend_line(input *in, span *line)
{
    size_t end;
    TRY(find_line_end(in, &end));
    if (in->next_line == in->filled) {
        *line = (span){NULL, 0};
        return APSP_OK;
    }
    const bool crlf = in->buffer[end] == '\r' && in->buffer[end + 1] == '\n';
    in->next_line = MIN(end + 1 + crlf, in->filled);
    in->lines_read++;
    /* Files joined with cat have a mark at each seam, so any line may start with one. */
    *line = past_byte_order_mark((span){in->buffer + in->line_start, end - in->line_start});
    return APSP_OK;
}

apsp_status input_line(input *in, span *line)
{
    in->line_start = in->next_line;
    TRY(input_extend_line(in, line));
    in->line_number = in->lines_read;
    return APSP_OK;
}

apsp_status input_content_line(input *in, const char *comment_marks, span *line)
{
    for (;;) {
        TRY(input_line(in, line));
        if (!line->text)
            return APSP_OK;
        *line = span_trim(*line);
        if (line->length > 0 &&
            (is_digit(line->text[0]) || !span_has(span_of(comment_marks), line->text[0])))
            return APSP_OK;
    }
}

void input_rewind(input *in)
{
    in->looked_ahead = MAX(in->looked_ahead, in->next_line);
    in->line_start = in->next_line = 0;
    in->line_number = in->lines_read = 0;
}

void input_stream(input *in)
{
    input_rewind(in);
    in->rewindable = false;
}

span input_head(const input *in)
{
    return past_byte_order_mark((span){in->buffer, in->filled});
}

apsp_status input_whole(input *in, span *text)
{
    while (!in->ended)
        TRY(input_read_more(in));
    *text = input_head(in);
    return APSP_OK;
}
