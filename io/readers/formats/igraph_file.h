/* Loading a graph with igraph 0.10 or 1.0, which is kept from aborting, printing or being entered
 * by two threads. It is handed a skeleton of the file: the nodes and edges alone, with numbers for
 * ids. So its time and memory depend on neither attributes nor labels. */
#ifndef APSP_IO_READERS_FORMATS_IGRAPH_FILE_H
#define APSP_IO_READERS_FORMATS_IGRAPH_FILE_H

#include "io/readers/bytes/input.h"

typedef enum { SYNTAX_GRAPHML, SYNTAX_GML, SYNTAX_LGL } igraph_syntax;

typedef struct {
    igraph_syntax syntax;
    const uint32_t *node_ids; /* distinct, and below 2^31 */
    size_t node_count;
    uint32_t (*ends)[2]; /* of each edge: ids of nodes */
    size_t edge_count;
} skeleton;

/* The most memory that loading takes. */
double igraph_bytes(igraph_syntax syntax, size_t node_count, size_t edge_count);

/* Replaces each end's id by its node's position. Fails only for want of memory or of a parser. */
apsp_status load_through_igraph(const input *in, const skeleton *bones);

/* Around any call that takes a lock of igraph's or libxml2's. A fork waits for the release, so that
 * no child inherits such a lock; hence no callback of the caller's may run in between. */
void hold_foreign_parsers(void);
void release_foreign_parsers(void);

#endif
