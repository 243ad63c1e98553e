/* Gives the peers of sparse.py a graph exactly as apsp reads it.
 *
 *     bench_peer [apsp's reading flags] GRAPH ARRAYS SECONDS
 *
 * Writes the file ARRAYS for SciPy, times igraph's Dijkstra (BFS if every weight is 1) from more
 * and more sampled sources until one call takes about SECONDS, and prints the trials as JSON. */
#include <getopt.h>
#include <igraph.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "graphs/transforms/zones.h"
#include "io/readers/read.h"

enum { LEAST_SAMPLE = 4, MOST_GROWTH = 8, REPORTED_ROWS = 16 };

typedef struct {
    read_options reading;
    bool through_zones;
    const char *graph_path, *arrays_path;
    double seconds;
} request;

typedef struct {
    uint32_t n;       /* the graph's own vertices; `arcs` adds a departure vertex for each zone */
    network arcs;     /* with real weights */
    uint32_t *starts; /* where each vertex's routes start, shuffled; the vertex is start % n */
} peer_graph;

static bool parse_request(int count, char **words, request *asked)
{
    static const struct option flags[] = {
        {"format", required_argument, NULL, 'f'},  {"weight", required_argument, NULL, 'w'},
        {"columns", required_argument, NULL, 'c'}, {"unweighted", no_argument, NULL, '1'},
        {"directed", no_argument, NULL, 'd'},      {"undirected", no_argument, NULL, 'u'},
        {"through-zones", no_argument, NULL, 'z'}, {0},
    };
    for (int flag; (flag = getopt_long(count, words, "", flags, NULL)) != -1;) {
        switch (flag) {
        case 'f': asked->reading.format = optarg; break;
        case 'w': asked->reading.weight = optarg; break;
        case 'c': asked->reading.columns = optarg; break;
        case '1': asked->reading.unweighted = true; break;
        case 'd': asked->reading.direction = DIRECTION_DIRECTED; break;
        case 'u': asked->reading.direction = DIRECTION_UNDIRECTED; break;
        case 'z': asked->through_zones = true; break;
        default: return false;
        }
    }
    if (count - optind != 3)
        return false;
    asked->graph_path = words[optind];
    asked->arrays_path = words[optind + 1];
    asked->seconds = strtod(words[optind + 2], NULL);
    return asked->seconds > 0;
}

static apsp_status split_first(const network *net, uint32_t count, network *split, failure *error)
{
    uint32_t *departures = number_departures(net->vertex_count, count, NULL, 0, &count, error);
    if (departures)
        split_zones(net, departures, count, split, error);
    free(departures);
    return status_of(error);
}

static apsp_status shuffle_starts(peer_graph *peer, uint32_t first_through, failure *error)
{
    peer->starts = allocate_zeroed(peer->n, sizeof *peer->starts, error);
    if (!peer->starts)
        return APSP_ERR_MACHINE;
    uint64_t seed = 1;
    for (uint32_t v = 0; v < peer->n; v++) {
        const uint32_t place = random_below(&seed, v + 1);
        peer->starts[v] = peer->starts[place];
        peer->starts[place] = v < first_through ? peer->n + v : v;
    }
    return APSP_OK;
}

static apsp_status load(const request *asked, peer_graph *peer, failure *error)
{
    graph g;
    TRY(read_graph(asked->graph_path, &asked->reading, &g, error));
    const uint32_t first_through = asked->through_zones ? 0 : g.first_through;
    peer->n = g.arcs.vertex_count;
    const apsp_status status = g.dense
                                   ? FAIL(error, APSP_ERR_INPUT, "the peers take no dense matrix")
                                   : split_first(&g.arcs, first_through, &peer->arcs, error);
    graph_free(&g);
    TRY(status);
    for (uint64_t arc = 0; peer->arcs.exact && arc < peer->arcs.arc_count; arc++)
        peer->arcs.weights[arc].real = (double)peer->arcs.weights[arc].units;
    peer->arcs.exact = false;
    return shuffle_starts(peer, first_through, error);
}

/* In the order that scipy_peer.py reads them. */
static apsp_status write_arrays(const peer_graph *peer, const char *path, failure *error)
{
    const network *net = &peer->arcs;
    const uint64_t counts[] = {peer->n, net->vertex_count, net->arc_count};
    FILE *file = fopen(path, "wb");
    if (!file)
        return FAIL(error, APSP_ERR_MACHINE, "%s: cannot create it", escape(path).text);
    fwrite(counts, sizeof counts, 1, file);
    fwrite(net->first, sizeof *net->first, net->vertex_count + 1, file);
    fwrite(net->heads, sizeof *net->heads, net->arc_count, file);
    fwrite(net->weights, sizeof *net->weights, net->arc_count, file);
    fwrite(peer->starts, sizeof *peer->starts, peer->n, file);
    const bool damaged = ferror(file);
    if (fclose(file) != 0 || damaged)
        return FAIL(error, APSP_ERR_MACHINE, "%s: cannot write it", escape(path).text);
    return APSP_OK;
}

/* igraph aborts by itself on failure. */
typedef struct {
    igraph_t graph;
    igraph_vector_t weights;
    bool weighted;
    igraph_matrix_t distances; /* of the last trial */
} igraph_solver;

static void solver_create(igraph_solver *solver, const network *net)
{
    igraph_vector_int_t ends;
    igraph_vector_int_init(&ends, 2 * (igraph_integer_t)net->arc_count);
    igraph_vector_init(&solver->weights, (igraph_integer_t)net->arc_count);
    solver->weighted = false;
    for (uint32_t tail = 0; tail < net->vertex_count; tail++) {
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++) {
            VECTOR(ends)[2 * arc] = tail;
            VECTOR(ends)[2 * arc + 1] = net->heads[arc];
            VECTOR(solver->weights)[arc] = net->weights[arc].real;
            solver->weighted |= net->weights[arc].real != 1;
        }
    }
    igraph_create(&solver->graph, &ends, net->vertex_count, IGRAPH_DIRECTED);
    igraph_vector_int_destroy(&ends);
    igraph_matrix_init(&solver->distances, 0, 0);
}

static void solver_free(igraph_solver *solver)
{
    igraph_matrix_destroy(&solver->distances);
    igraph_vector_destroy(&solver->weights);
    igraph_destroy(&solver->graph);
}

static double time_sources(igraph_solver *solver, const uint32_t *starts, uint32_t count)
{
    igraph_vector_int_t sources;
    igraph_vector_int_init(&sources, count);
    for (uint32_t i = 0; i < count; i++)
        VECTOR(sources)[i] = starts[i];
    const double started = clock_seconds();
    igraph_distances_dijkstra(&solver->graph, &solver->distances, igraph_vss_vector(&sources),
                              igraph_vss_all(), solver->weighted ? &solver->weights : NULL,
                              IGRAPH_OUT);
    const double seconds = clock_seconds() - started;
    igraph_vector_int_destroy(&sources);
    return seconds;
}

/* [sources, seconds] for each call. */
static json_t *run_trials(igraph_solver *solver, const peer_graph *peer, double budget)
{
    json_t *trials = json_array();
    for (uint32_t count = 1;;) {
        const double seconds = time_sources(solver, peer->starts, count);
        json_array_append_new(trials, json_pack("[If]", (json_int_t)count, seconds));
        if (count == peer->n || (count >= LEAST_SAMPLE && seconds >= budget / 2))
            return trials;
        const double wanted = count * fmin(MOST_GROWTH, budget / seconds);
        count = (uint32_t)fmin(peer->n, fmax(LEAST_SAMPLE, wanted));
    }
}

/* [vertex, reach, distance sum, eccentricity] */
static json_t *summarise_row(const igraph_matrix_t *distances, const peer_graph *peer,
                             igraph_integer_t row)
{
    const uint32_t source = peer->starts[row] % peer->n;
    json_int_t reach = 0;
    double sum = 0, farthest = 0;
    for (uint32_t v = 0; v < peer->n; v++) {
        const double distance = MATRIX(*distances, row, v);
        if (v != source && isfinite(distance)) {
            reach++;
            sum += distance;
            farthest = fmax(farthest, distance);
        }
    }
    return json_pack("[IIff]", (json_int_t)source, reach, sum, farthest);
}

static void report_igraph(const peer_graph *peer, double budget)
{
    igraph_solver solver;
    solver_create(&solver, &peer->arcs);
    json_t *trials = run_trials(&solver, peer, budget), *rows = json_array();
    for (igraph_integer_t i = 0; i < MIN(REPORTED_ROWS, igraph_matrix_nrow(&solver.distances)); i++)
        json_array_append_new(rows, summarise_row(&solver.distances, peer, i));
    json_t *report = json_pack("{ss sI so so}", "version", IGRAPH_VERSION, "vertices",
                               (json_int_t)peer->n, "trials", trials, "rows", rows);
    json_dumpf(report, stdout, 0);
    putchar('\n');
    json_decref(report);
    solver_free(&solver);
}

int main(int count, char **words)
{
    request asked = {0};
    if (!parse_request(count, words, &asked)) {
        fprintf(stderr, "usage: bench_peer [apsp's reading flags] GRAPH ARRAYS SECONDS\n");
        return APSP_ERR_INPUT;
    }
    failure error = {0};
    peer_graph peer = {0};
    if (load(&asked, &peer, &error) == APSP_OK &&
        write_arrays(&peer, asked.arrays_path, &error) == APSP_OK)
        report_igraph(&peer, asked.seconds);
    else
        fprintf(stderr, "bench_peer: %s\n", error.message);
    network_free(&peer.arcs);
    free(peer.starts);
    return (int)error.status;
}
