#include "io/readers/read.h"

#include "graphs/edges/direction.h"
#include "io/readers/formats.h"
#include "io/readers/node_file.h"
#include "io/readers/turn_file.h"

static apsp_status check_flags(const reader *r, const graph_format *format)
{
    const read_options *options = r->options;
    if (options->columns && !(format->flags & TAKES_COLUMNS))
        return REFUSE(&r->in,
                      "%s has no columns to choose; drop --columns, or pass --format "
                      "edgelist",
                      format->title);
    if (options->zeros != ZEROS_OF_FILE && !(format->flags & TAKES_ZEROS))
        return REFUSE(&r->in, "%s is not a matrix, and a zero in it is a weight; drop --zeros",
                      format->title);
    if (options->weight && !(format->flags & TAKES_COSTS))
        return REFUSE(&r->in, "%s holds at most one number for each edge; drop --weight",
                      format->title);
    if (cost_flag(options) && !(format->flags & TAKES_COSTS))
        return REFUSE(&r->in,
                      "%s holds at most one number for each edge, so it has no second cost; drop "
                      "%s, or give both costs in an edge list",
                      format->title, cost_flag(options));
    if (options->labels && !(format->flags & TAKES_LABELS))
        return REFUSE(&r->in,
                      "%s has no node attributes; drop --labels, which is for GraphML and GML",
                      format->title);
    if (!options->direction_column && !options->reverse_weight)
        return APSP_OK;
    const char *flag = options->direction_column ? "--direction" : "--reverse-weight";
    if (!(format->flags & TAKES_WAYS))
        return REFUSE(&r->in, "%s takes no %s, which is for the columns of an edge list; drop it",
                      format->title, flag);
    if (options->direction != DIRECTION_OF_FORMAT)
        input_warn(&r->in, 0, "%s overrides %s; pass only one",
                   options->direction == DIRECTION_DIRECTED ? "--directed" : "--undirected", flag);
    return APSP_OK;
}

static apsp_status read_path(reader *r, read_options *options, const char *path, failure *error)
{
    if (options->weight && options->unweighted)
        return FAIL(error, APSP_ERR_INPUT, "--weight and --unweighted contradict; pass only one");
    if (options->has_turn_factor && !options->turns)
        return FAIL(error, APSP_ERR_INPUT,
                    "--turn-factor converts the penalties of --turns; give that too");
    options->awaits_turns |= options->turns != NULL;
    options->keeps_edges |= options->awaits_turns;
    TRY(input_open(&r->in, path, options, error));
    const graph_format *format;
    TRY(choose_format(r, r->in.file_name, &format));
    TRY(check_flags(r, format));
    options->curves.wanted &= (format->flags & TAKES_COSTS) != 0;
    TRY(expect_asked_costs(&r->builder, r->result, options, error));
    r->result->reading.format = format->name;
    return format->read(r);
}

apsp_status read_graph_first(const char *path, read_options *options, graph *g, failure *error)
{
    *g = (graph){0};
    reader r = {.options = options, .builder.threads = options->threads, .result = g};
    apsp_status status = read_path(&r, options, path, error);
    if (r.in.source.top && !r.in.source.member)
        options->member = NULL;
    input_close(&r.in);
    labels_free(r.vertices.labels);
    builder_free(&r.builder);
    if (status == APSP_OK && options->nodes)
        status = read_nodes(options->nodes, options, g, NULL, error);
    if (status == APSP_OK && options->turns)
        status = read_turns(options->turns, options, g, error);
    if (status != APSP_OK)
        graph_free(g);
    return status;
}

apsp_status read_graph(const char *path, const read_options *options, graph *g, failure *error)
{
    read_options own = *options;
    return read_graph_first(path, &own, g, error);
}

/* Other formats, like a column or a comment, say themselves which way their edges run. */
static bool direction_is_assumed(const graph_reading *reading, const read_options *options)
{
    return reading->directed && options->direction == DIRECTION_OF_FORMAT &&
           !*reading->direction_source && !*reading->reverse_source &&
           span_among(span_of(reading->format), "edgelist csv matrix mtx npy");
}

const char *reading_hint(const graph *g, const read_options *options)
{
    bool suspect = false; /* and stays so if memory is short: a hint is not worth a failure */
    if (direction_is_assumed(&g->reading, options))
        looks_undirected(&g->arcs, &suspect, &(failure){0});
    return suspect ? "over a third of the connected pairs are unreachable; if each edge runs both "
                     "ways, add --undirected, or else --directed"
                   : NULL;
}
