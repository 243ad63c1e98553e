/* Reads one graph for reading.py, and prints as JSON how long that took and what was read.
 *
 *     bench_load apsp GRAPH THREADS
 *     bench_load trips GRAPH TRIPS
 *     bench_load ncol GRAPH
 *     bench_load edgelist GRAPH
 *
 * Trips count as edges, and only their reading is timed. The last two are igraph's readers. */
#include <igraph.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "io/readers/read.h"
#include "io/readers/trip_file.h"

typedef struct {
    const char *version;
    double seconds;
    uint64_t vertices, edges;
    int64_t hundredths; /* the sum of the weights, which is exact in this unit */
} load_report;

static apsp_status load_with_apsp(const char *path, int threads, load_report *report,
                                  failure *error)
{
    graph g;
    const double started = clock_seconds();
    TRY(read_graph(path, &(read_options){.threads = threads}, &g, error));
    const double seconds = clock_seconds() - started;
    *report = (load_report){apsp_version(), seconds, g.arcs.vertex_count, g.arcs.arc_count, 0};
    for (uint64_t arc = 0; arc < g.arcs.arc_count; arc++)
        report->hundredths += llround(100 * weight_as_double(g.arcs.weights[arc], g.arcs.exact));
    graph_free(&g);
    return APSP_OK;
}

static apsp_status load_trips(const char *graph_path, const char *path, load_report *report,
                              failure *error)
{
    const read_options defaults = {0};
    graph g;
    trip_table trips = {0};
    TRY(read_graph(graph_path, &defaults, &g, error));
    const double started = clock_seconds();
    if (trips_begin(&trips, &g, (trip_budget){0}, error) == APSP_OK)
        read_trip_file(path, &defaults, (vertex_list){0}, (vertex_list){0}, &trips, error);
    *report = (load_report){apsp_version(), clock_seconds() - started, g.arcs.vertex_count,
                            trips.pairs.arc_count, 0};
    for (uint64_t pair = 0; pair < trips.pairs.arc_count; pair++)
        report->hundredths += llround(100 * trips.pairs.weights[pair].real);
    trips_free(&trips);
    graph_free(&g);
    return status_of(error);
}

/* igraph aborts by itself on failure. NCOL's names are dropped, which is in igraph's favour. */
static apsp_status load_with_igraph(const char *path, bool weighted, load_report *report,
                                    failure *error)
{
    if (weighted)
        igraph_set_attribute_table(&igraph_cattribute_table);
    igraph_t g;
    const double started = clock_seconds();
    FILE *file = fopen(path, "r");
    if (!file)
        return FAIL(error, APSP_ERR_INPUT, "%s: cannot open it", escape(path).text);
    if (weighted)
        igraph_read_graph_ncol(&g, file, NULL, false, IGRAPH_ADD_WEIGHTS_YES, IGRAPH_DIRECTED);
    else
        igraph_read_graph_edgelist(&g, file, 0, IGRAPH_DIRECTED);
    fclose(file);
    const double seconds = clock_seconds() - started;
    *report = (load_report){IGRAPH_VERSION, seconds, igraph_vcount(&g), igraph_ecount(&g), 0};
    for (igraph_integer_t edge = 0; edge < igraph_ecount(&g); edge++)
        report->hundredths += weighted ? llround(100 * EAN(&g, "weight", edge)) : 100;
    igraph_destroy(&g);
    return APSP_OK;
}

static apsp_status load(int count, char **words, load_report *report, failure *error)
{
    if (count == 4 && strcmp(words[1], "apsp") == 0)
        return load_with_apsp(words[2], (int)strtol(words[3], NULL, 10), report, error);
    if (count == 4 && strcmp(words[1], "trips") == 0)
        return load_trips(words[2], words[3], report, error);
    if (count == 3 && strcmp(words[1], "ncol") == 0)
        return load_with_igraph(words[2], true, report, error);
    if (count == 3 && strcmp(words[1], "edgelist") == 0)
        return load_with_igraph(words[2], false, report, error);
    return FAIL(error, APSP_ERR_INPUT,
                "pass apsp GRAPH THREADS, trips GRAPH TRIPS, ncol GRAPH or edgelist GRAPH");
}

int main(int count, char **words)
{
    failure error = {0};
    load_report report;
    if (load(count, words, &report, &error) == APSP_OK)
        printf("{\"version\": \"%s\", \"seconds\": %.6f, \"vertices\": %" PRIu64
               ", \"edges\": %" PRIu64 ", \"hundredths\": %" PRId64 "}\n",
               report.version, report.seconds, report.vertices, report.edges, report.hundredths);
    else
        fprintf(stderr, "bench_load: %s\n", error.message);
    return (int)error.status;
}
