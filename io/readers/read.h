/* Reading a graph file of any supported format. */
#ifndef APSP_IO_READERS_READ_H
#define APSP_IO_READERS_READ_H

#include "io/readers/bytes/read_options.h"

/* Reads `path`, or standard input for "-". On failure *g is left zeroed, and the message names
 * the file, the line, the cause and the flag that mends it. */
apsp_status read_graph(const char *path, const read_options *options, graph *g, failure *error);

#endif
