#include "io/readers/formats/igraph_file.h"

#include <igraph.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>

#include "base/memory.h"

enum { PARSER_BYTES = 256 << 10, ID_DIGITS = 10 };

static igraph_error_t parse_graphml(igraph_t *parsed, FILE *file)
{
    return igraph_read_graph_graphml(parsed, file, 0);
}

static igraph_error_t parse_lgl(igraph_t *parsed, FILE *file)
{
    return igraph_read_graph_lgl(parsed, file, false, IGRAPH_ADD_WEIGHTS_NO, IGRAPH_DIRECTED);
}

/* Every skeleton is directed, since igraph would reorder the ends of an undirected edge. */
static const struct spelling {
    igraph_error_t (*parse)(igraph_t *parsed, FILE *file);
    const char *opening, *node[2], *edge[3], *closing; /* ids go between the parts */
    double node_bytes, edge_bytes; /* igraph 0.10's peak, measured and rounded up */
} spellings[] = {
    [SYNTAX_GRAPHML] = {parse_graphml,
                        "<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>"
                        "<graph edgedefault='directed'>",
                        {"<node id='", "'/>"},
                        {"<edge source='", "' target='", "'/>"},
                        "</graph></graphml>",
                        240,
                        100},
    [SYNTAX_GML] = {igraph_read_graph_gml,
                    "graph [ directed 1\n",
                    {"node [ id ", " ]\n"},
                    {"edge [ source ", " target ", " ]\n"},
                    "]\n",
                    600,
                    600},
    [SYNTAX_LGL] = {parse_lgl, "", {"# ", "\n"}, {"# ", "\n", "\n"}, "", 240, 100},
};

/* igraph's handlers are process-wide and take no context, so this state has to be too. */
static pthread_mutex_t parsers_lock = PTHREAD_MUTEX_INITIALIZER;

static void lock_parsers(void)
{
    pthread_mutex_lock(&parsers_lock);
}

void release_foreign_parsers(void)
{
    pthread_mutex_unlock(&parsers_lock);
}

/* At load time: a fork already under way would miss handlers that a first reading registered. */
__attribute__((constructor)) static void make_forks_wait(void)
{
    pthread_atfork(lock_parsers, release_foreign_parsers, release_foreign_parsers);
}

void hold_foreign_parsers(void)
{
    lock_parsers();
}

static size_t text_bound(const struct spelling *as, size_t node_count, size_t edge_count)
{
    return strlen(as->opening) + strlen(as->closing) + 1 +
           node_count * (strlen(as->node[0]) + strlen(as->node[1]) + ID_DIGITS) +
           edge_count * (strlen(as->edge[0]) + strlen(as->edge[1]) + strlen(as->edge[2]) +
                         2 * (size_t)ID_DIGITS);
}

double igraph_bytes(igraph_syntax syntax, size_t node_count, size_t edge_count)
{
    const struct spelling *as = &spellings[syntax];
    return PARSER_BYTES + (double)text_bound(as, node_count, edge_count) +
           (double)node_count * as->node_bytes + (double)edge_count * as->edge_bytes;
}

static size_t write_skeleton(const skeleton *bones, char *text)
{
    const struct spelling *as = &spellings[bones->syntax];
    char *out = stpcpy(text, as->opening);
    for (size_t i = 0; i < bones->node_count; i++)
        out += sprintf(out, "%s%" PRIu32 "%s", as->node[0], bones->node_ids[i], as->node[1]);
    for (size_t i = 0; i < bones->edge_count; i++)
        out += sprintf(out, "%s%" PRIu32 "%s%" PRIu32 "%s", as->edge[0], bones->ends[i][0],
                       as->edge[1], bones->ends[i][1], as->edge[2]);
    return (size_t)(stpcpy(out, as->closing) - text);
}

static igraph_error_t parse_ends(const skeleton *bones, FILE *file)
{
    igraph_t parsed;
    const igraph_error_t code = spellings[bones->syntax].parse(&parsed, file);
    if (code != IGRAPH_SUCCESS)
        return code;
    const bool whole = (size_t)igraph_vcount(&parsed) == bones->node_count &&
                       (size_t)igraph_ecount(&parsed) == bones->edge_count;
    for (size_t i = 0; whole && i < bones->edge_count; i++) {
        bones->ends[i][0] = (uint32_t)IGRAPH_FROM(&parsed, i);
        bones->ends[i][1] = (uint32_t)IGRAPH_TO(&parsed, i);
    }
    igraph_destroy(&parsed);
    return whole ? IGRAPH_SUCCESS : IGRAPH_ENOMEM;
}

static igraph_error_t parse_alone(const skeleton *bones, FILE *file)
{
    hold_foreign_parsers();
    igraph_error_handler_t *on_error = igraph_set_error_handler(igraph_error_handler_ignore);
    igraph_warning_handler_t *on_warning =
        igraph_set_warning_handler(igraph_warning_handler_ignore);
    igraph_attribute_table_t *attributes = igraph_set_attribute_table(NULL);
    const igraph_error_t code = parse_ends(bones, file);
    igraph_set_attribute_table(attributes);
    igraph_set_warning_handler(on_warning);
    igraph_set_error_handler(on_error);
    release_foreign_parsers();
    return code;
}

/* After some failed allocations igraph aborts, so the room is tried first. malloc would not do:
 * freeing a large block changes how it places later ones. */
static bool has_room(const skeleton *bones)
{
    const size_t bytes = (size_t)igraph_bytes(bones->syntax, bones->node_count, bones->edge_count);
    void *room = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return room != MAP_FAILED && munmap(room, bytes) == 0;
}

apsp_status load_through_igraph(const input *in, const skeleton *bones)
{
    if (!has_room(bones))
        return input_out_of_memory(in);
    const size_t bound =
        text_bound(&spellings[bones->syntax], bones->node_count, bones->edge_count);
    char *text = allocate(bound, 1, in->error);
    if (!text)
        return APSP_ERR_MACHINE;
    FILE *file = fmemopen(text, write_skeleton(bones, text), "r");
    const igraph_error_t code = file ? parse_alone(bones, file) : IGRAPH_ENOMEM;
    if (file)
        fclose(file);
    free(text);
    if (code == IGRAPH_UNIMPLEMENTED)
        return FAIL(in->error, APSP_ERR_MACHINE,
                    "could not read %s: igraph was built without its format", in->name.text);
    /* A skeleton is always valid, but igraph calls most failed allocations parse errors. */
    return code == IGRAPH_SUCCESS ? APSP_OK : input_out_of_memory(in);
}
