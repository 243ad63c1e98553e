/* The bytes of a file or of standard input, inflated if they are gzip. Never seeks. */
#ifndef APSP_IO_READERS_BYTES_SOURCE_H
#define APSP_IO_READERS_BYTES_SOURCE_H

#include "base/error.h"

typedef struct byte_source byte_source;

/* `name` is how messages call the file, and outlives the source. Close *opened even on failure. */
apsp_status source_open(const char *path, const char *name, byte_source **opened, failure *error);

/* Stores up to `capacity` bytes (below 2^32), and fewer only at the end. A gzip stream that is
 * cut, damaged or followed by anything else fails. */
apsp_status source_read(byte_source *source, char *bytes, size_t capacity, size_t *count,
                        failure *error);

/* Whether the source is gzip in a regular file: slow to read, but never waiting for a writer. */
bool source_is_gzip_file(const byte_source *source);

/* Safe on NULL. Standard input stays open. */
void source_close(byte_source *source);

#endif
