#include "io/readers/bytes/input.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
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

/* `bytes` is a multiple of CHUNK_BYTES. */
static void fill(input *in, size_t bytes)
{
    const size_t end = in->filled + bytes;
    if (bytes > CHUNK_BYTES && !in->ahead)
        in->filled += source_read_chunks(in->source, in->buffer + in->filled, bytes / CHUNK_BYTES,
                                         in->workers.threads);
    while (in->filled < end && !in->ended && !failed(&in->met_ahead)) {
        size_t count;
        char *chunk = in->buffer + in->filled;
        if ((in->ahead
                 ? read_ahead_take(in->ahead, chunk, &count, &in->met_ahead)
                 : source_read(in->source, chunk, CHUNK_BYTES, &count, &in->met_ahead)) != APSP_OK)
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
    if (failed(&in->met_ahead))
        return FAIL(in->error, in->met_ahead.status, "%s", in->met_ahead.message);
    return APSP_OK;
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
    TRY(source_open(path, options, &in->source, error));
    in->name = in->source->stack.member_name;
    in->file_name = in->source->stack.file_name.text;
    TRY(input_read_more(in));
    const source_kind kind = in->source->kind;
    in->batch_bytes = kind == SOURCE_PLAIN_FILE    ? MOST_BATCH_BYTES
                      : kind == SOURCE_PACKED_FILE ? RING_CHUNKS / 2 * CHUNK_BYTES
                                                   : CHUNK_BYTES;
    if (options->threads > 1 && !in->ended && kind == SOURCE_PACKED_FILE)
        TRY(read_ahead_start(in->source, &in->ahead, error));
    in->workers.threads -= in->ahead != NULL;
    return APSP_OK;
}

void input_close(input *in)
{
    read_ahead_stop(in->ahead);
    if (in->file_name && status_of(in->error) == APSP_ERR_INPUT)
        source_explain(in->source, in->error);
    source_close(in->source);
    free(in->buffer);
    *in = (input){0};
}

static span past_byte_order_mark(span text)
{
    const bool marked = text.length >= 3 && memcmp(text.text, "\xef\xbb\xbf", 3) == 0;
    return marked ? span_after(text, 3) : text;
}

void input_pass_byte_order_mark(input *in)
{
    const span rest = input_rest(in);
    input_pass(in, rest.length - past_byte_order_mark(rest).length);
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
