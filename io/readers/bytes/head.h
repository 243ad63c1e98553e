/* Walking the start of a file, to recognise its format. */
#ifndef APSP_IO_READERS_BYTES_HEAD_H
#define APSP_IO_READERS_BYTES_HEAD_H

#include "io/readers/bytes/span.h"

/* Takes one line off *head, and returns it trimmed. */
static inline span take_head_line(span *head)
{
    size_t length = 0;
    while (length < head->length && head->text[length] != '\n' && head->text[length] != '\r')
        length++;
    const span line = span_trim((span){head->text, length});
    *head = span_after(*head, length);
    *head = span_after(*head, span_starts(*head, "\r\n") ? 2 : head->length > 0);
    return line;
}

/* Takes lines off *head up to the first that is not blank and starts with none of the characters
 * in `comment_marks`, and returns it trimmed; it is empty at the end. */
static inline span next_head_line(span *head, const char *comment_marks)
{
    while (head->length > 0) {
        const span line = take_head_line(head);
        if (line.length > 0 && !span_has(span_of(comment_marks), line.text[0]))
            return line;
    }
    return *head;
}

#endif
