#ifndef APSP_IO_READERS_NODE_FILE_H
#define APSP_IO_READERS_NODE_FILE_H

#include "io/readers/bytes/read_options.h"

/* Fills in g->nodes from a table such as GMNS's node.csv. Without a column of zones, each centroid
 * is a zone of its own; without any zone, g->nodes stays zeroed. A node that the graph lacks is
 * passed over, but its zone is kept, so a zone may have no vertex. Free the graph on failure. */
apsp_status read_nodes(const char *path, const read_options *options, graph *g, failure *error);

#endif
