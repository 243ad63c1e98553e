/* igraph's and libxml2's parsers are not ours to fuzz, so the linker puts these in their way. */
#include "io/readers/formats/igraph_file.h"
#include "io/readers/formats/parsers.h"

/* The linker's --wrap fixes these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(read_through_igraph) __wrap_read_through_igraph;
__typeof__(read_graphml) __wrap_read_graphml;

apsp_status __wrap_read_through_igraph(reader *r, span text, const igraph_format *format)
{
    (void)text;
    return REFUSE(&r->in, "igraph parses %s", format->title);
}

apsp_status __wrap_read_graphml(reader *r)
{
    return REFUSE(&r->in, "libxml2 parses GraphML");
}
// NOLINTEND(bugprone-reserved-identifier)
