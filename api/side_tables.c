/* The Python package's nodes, turns, lists, pairs and amounts, from a file or from a DataFrame's
 * columns. */
#include "api/graph.h"
#include "apsp_bindings.h"
#include "graphs/edges/turns.h"
#include "io/readers/label_lists.h"
#include "io/readers/node_file.h"
#include "io/readers/tables/side_table.h"
#include "io/readers/turn_file.h"

static void take_links(const given_table *table, link_table *links, failure *error)
{
    char digits[NUMBER_TEXT_ROOM];
    for (size_t line = 1; line <= table->row_count && !failed(error); line++)
        links_add(links, text_of_cell(table->columns, line, digits), error);
}

/* The table's zones go into a graph that only borrows the vertices. */
static void read_coordinates(const char *path, const read_options *options, const graph *g,
                             node_coordinates **coordinates, failure *error)
{
    graph other = {.labels = g->labels, .arcs.vertex_count = g->arcs.vertex_count};
    read_nodes(path, options, &other, coordinates, error);
    other.labels = NULL;
    graph_free(&other);
}

apsp_status graph_copy_side_tables(const apsp_graph *from, apsp_graph *to, apsp_error *error)
{
    failure cause = {0};
    if (copy_nodes(&from->graph, &to->graph.nodes, &cause) == APSP_OK)
        copy_turns(&from->graph, NULL, &to->graph, &cause);
    return explain(&cause, error);
}

apsp_status read_given_table(apsp_graph *handle, given_role role, const given_table *table,
                             const apsp_options *options, void **items, size_t *bytes,
                             apsp_error *error)
{
    call c;
    graph *g = &handle->graph;
    const char *path = table->path;
    uint32_t(*pairs)[2] = NULL;
    double *amounts = NULL;
    node_coordinates *coordinates = NULL;
    uint32_t *listed = NULL, listed_count = 0;
    size_t count = 0;
    call_begin(&c, options);
    call_prepare_reading(&c);
    c.chosen.reading.frame = path ? NULL : table;
    if (failed(&c.error))
        return call_end(&c, error);
    if (role == GIVEN_NODES)
        read_nodes(path, &c.chosen.reading, g, &coordinates, &c.error);
    else if (role == GIVEN_COORDINATES)
        read_coordinates(path, &c.chosen.reading, g, &coordinates, &c.error);
    else if (role == GIVEN_LINKS)
        take_links(table, &g->links, &c.error);
    else if (role == GIVEN_TURNS)
        read_turns(path, &c.chosen.reading, g, &c.error);
    else if (role == GIVEN_PAIRS)
        read_pair_list(path, &c.chosen.reading, g, g->labels, g->labels, &pairs, &count, &c.error);
    else if (role == GIVEN_AMOUNTS)
        read_amount_list(path, &c.chosen.reading, g, &amounts, &c.error);
    else
        read_vertex_list(path ? path : "", &c.chosen.reading, g, role == GIVEN_PLACES, &listed,
                         &listed_count, &c.error);
    *items = amounts ? (void *)amounts : listed ? (void *)listed : pairs;
    *bytes = amounts ? place_limit(g) * sizeof *amounts
                     : count * sizeof *pairs + listed_count * sizeof *listed;
    if (coordinates) {
        *items = coordinates;
        *bytes = sizeof *coordinates + g->arcs.vertex_count * sizeof *coordinates->points;
    }
    return call_end(&c, error);
}
