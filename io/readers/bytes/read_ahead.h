/* Reads a source on a second thread, so that unpacking overlaps parsing. */
#ifndef APSP_IO_READERS_BYTES_READ_AHEAD_H
#define APSP_IO_READERS_BYTES_READ_AHEAD_H

#include "io/readers/bytes/source.h"

enum { RING_CHUNKS = 32 };

typedef struct read_ahead read_ahead;

/* The source is the thread's until it is stopped. Leaves *started NULL if no thread can start. */
apsp_status read_ahead_start(byte_source *source, read_ahead **started, failure *error);

/* As source_read of CHUNK_BYTES. Not to be called after a failure or a short chunk. */
apsp_status read_ahead_take(read_ahead *ahead, char *chunk, size_t *count, failure *error);

/* Safe on NULL. */
void read_ahead_stop(read_ahead *ahead);

#endif
