/* The ARG graph database's format, in little-endian 16-bit words: the number of vertices, and then
 * for each, from 0, its number of arcs and their heads. */
#include "io/readers/formats/igraph_file.h"
#include "io/readers/formats/parsers.h"

static apsp_status copy_graphdb(igraph_file *f)
{
    reader *r = f->r;
    const span bytes = input_rest(&r->in);
    if (bytes.length % 2 != 0)
        return REFUSE(&r->in, "the file is truncated or not GraphDB, whose words have two bytes");
    fwrite(bytes.text, 1, bytes.length, f->copy);
    const uint32_t count = (uint8_t)bytes.text[0] | (uint32_t)(uint8_t)bytes.text[1] << 8;
    f->most_vertices = count;
    f->most_edges = (double)bytes.length / 2;
    r->vertices.declared = true;
    r->vertices.labels = labels_numbered(count, r->in.error);
    return status_of(r->in.error);
}

apsp_status read_graphdb(reader *r)
{
    return read_with_igraph(r, SYNTAX_GRAPHDB, copy_graphdb);
}
