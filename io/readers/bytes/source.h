/* The bytes of a file or of standard input: unpacked, and in UTF-8 if --encoding is given. */
#ifndef APSP_IO_READERS_BYTES_SOURCE_H
#define APSP_IO_READERS_BYTES_SOURCE_H

#include "io/readers/bytes/layer.h"

/* A regular file never waits for a writer. */
typedef enum { SOURCE_PLAIN_FILE, SOURCE_PACKED_FILE, SOURCE_STREAM } source_kind;

typedef struct {
    layer_stack stack; /* first, so that the file's layer finds the source */
    layer *top;
    source_kind kind;
    bool is_decoded; /* the text is being converted from --encoding */
    int descriptor;
    bool owns_descriptor;
} byte_source;

/* `path` may go on past an archive, to a member. Formats that are not read are refused by name.
 * Close *opened even on failure. */
apsp_status source_open(const char *path, const read_options *options, byte_source **opened,
                        failure *error);

/* Stores up to `capacity` bytes (below 2^32), and fewer only at the end. A stream that is cut,
 * damaged or followed by anything else fails, as does an archive with a rival member. */
apsp_status source_read(byte_source *source, char *bytes, size_t capacity, size_t *count,
                        failure *error);

/* Reads up to `count` whole chunks at once, if the source is a plain, regular file. Returns the
 * bytes read, and leaves the file's end and any failure for source_read to meet. */
size_t source_read_chunks(byte_source *source, char *bytes, size_t count, int threads);

/* Text that was refused may be garbled, or of the wrong member, which shows only further on. This
 * reads up to the first 64 MiB, and puts any such cause in the refusal's place. */
void source_explain(byte_source *source, failure *refusal);

/* Safe on NULL. Standard input stays open. */
void source_close(byte_source *source);

/* Whether any member that was asked for has met its archive. */
bool source_took_member(const byte_source *source);

#endif
