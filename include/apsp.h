/* apsp: exact all-pairs shortest paths.
 *
 * Make a graph, solve it into a buffer, a file or a callback, and free it. Throughout:
 *
 * - A call that can fail returns a status and, unless `error` is NULL, explains a failure there.
 *   After a failure, a handle that was being made is NULL and an output buffer holds anything.
 * - `options` may be NULL, for the defaults. Each _free and _close function accepts NULL.
 * - The library never prints, exits or aborts. Threads may call it at once, and share any handle
 *   that is passed as const. A forked child may use it, but not a GPU that its parent has used.
 * - Vertices are numbered from 0. Parallel edges count as their least, zero is a weight, +inf is no
 *   edge, and NaN and -inf are errors. A self-loop matters only if it is negative.
 * - Integers, and decimals of up to nine places, are summed exactly: 0.1 + 0.2 gives 0.3. */
#ifndef APSP_H
#define APSP_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define APSP_API __attribute__((visibility("default")))
#else
#define APSP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The values from 0 to 4 are also the program's exit statuses. */
typedef enum {
    APSP_OK = 0,
    APSP_ERR_MACHINE = 1, /* memory, disk or device */
    APSP_ERR_INPUT = 2,
    APSP_ERR_NEGATIVE_CYCLE = 3, /* the message lists the cycle's vertices */
    APSP_ERR_VERIFICATION = 4,
    APSP_ERR_CANCELLED = 5
} apsp_status;

typedef struct {
    char message[2048]; /* ends in NUL; written only on failure */
} apsp_error;

/* In a result, unreachable is +inf, or an integer type's largest value. */
typedef enum {
    APSP_AUTO = 0,
    APSP_U16 = 1,
    APSP_I32 = 2,
    APSP_F32 = 3,
    APSP_F64 = 4,
    APSP_I64 = 5
} apsp_type;

/* A caller's numbers, aligned for their type. Indices are APSP_I32 or APSP_I64; weights may also be
 * APSP_F32 or APSP_F64. A zeroed array is absent. */
typedef struct {
    const void *data;
    apsp_type type;
} apsp_array;

/* The library's version, as "major.minor.patch". The string is static. */
APSP_API const char *apsp_version(void);

/* ---- Options ---- */

typedef struct apsp_options apsp_options;

APSP_API apsp_status apsp_options_create(apsp_options **options, apsp_error *error);
APSP_API void apsp_options_free(apsp_options *options);

/* Names and values are those of the program's flags, without the dashes. The value is copied; NULL
 * restores the default. A switch (*) takes "true" or "false"; a direction (+) only "true", as
 * the default is neither. A value that is refused, or contradicts another option, changes nothing.
 *
 *     making a graph     directed+, undirected+, unweighted*, zeros, negatives, keep-edges*
 *                        (to name edges)
 *     reading a file     those, and format, columns, weight, along, direction, reverse-weight,
 *                        labels, member, encoding, nodes, turns, turn-factor;
 *                        curves*, with capacity, alpha, beta, cost
 *     solving            kernel, device, work-type, verify, cutoff, through-zones*, device-memory,
 *                        profile
 *     solving to a file  those, and compact*
 *     statistics         those of solving, and harmonic*, histogram, reverse*, decay
 *     the nearest        those of solving, and k, reverse*
 *     flows from a file  those of solving, and amount, member, encoding
 *     an equilibrium     those of flows, and capacity, alpha, beta, cost, gap, iterations
 *     everywhere         threads, memory (a cap that leaves out the caller's buffers)
 *
 * A call ignores the options that are not for it. */
APSP_API apsp_status apsp_options_set(apsp_options *options, const char *name, const char *value,
                                      apsp_error *error);

/* Copies a list of vertices for solving: "sources" (the rows, in order), "targets" (the columns) or
 * "no-through" (where a route may start or end, but not pass). An absent array restores the
 * default: all, all and none. A vertex that is listed twice has its row or column repeated, and
 * counts once in totals and loads; only apsp_predecessors refuses it. */
APSP_API apsp_status apsp_options_set_vertices(apsp_options *options, const char *name,
                                               apsp_array vertices, size_t count,
                                               apsp_error *error);

/* Copies an amount for each vertex, and then each zone of "nodes", finite and not negative, from
 * which apsp_stats then gives each source's accessibility. An absent array removes them. */
APSP_API apsp_status apsp_options_set_opportunities(apsp_options *options, apsp_array amounts,
                                                    size_t count, apsp_error *error);

/* For reading a file: one more column or attribute, named as for "weight", that apsp_skims totals.
 * The name is copied. A graph has at most 64 skims. */
APSP_API apsp_status apsp_options_add_skim(apsp_options *options, const char *column,
                                           apsp_error *error);

/* Told how far a stage has come, from 0 to 1, and only on the thread that called the library.
 * The stages' names are for display, and may change. Returns nonzero to cancel. */
typedef int apsp_progress_callback(void *state, const char *stage, double fraction);

/* A NULL callback removes it. A job that takes only microseconds may never call it. */
APSP_API void apsp_options_set_progress(apsp_options *options, apsp_progress_callback *callback,
                                        void *state);

/* Told of what is doubtful, such as a column that may give directions, on the thread that called
 * the library. A warning never changes a result. The message lasts until the callback returns. */
typedef void apsp_warning_callback(void *state, const char *message);

/* Without a callback, warnings are dropped. */
APSP_API void apsp_options_set_warnings(apsp_options *options, apsp_warning_callback *callback,
                                        void *state);

/* ---- Graphs ---- */

/* Immutable but for its labels. It has fewer than 2^31 vertices, and may have none. */
typedef struct apsp_graph apsp_graph;

/* Edge i goes from tails[i] to heads[i]. Without weights, each counts as 1. With `along`, a second
 * cost that is finite and not negative, a solve gives that cost's total along each shortest route.
 * The arrays are copied. */
APSP_API apsp_status apsp_graph_from_edges(size_t vertex_count, size_t edge_count, apsp_array tails,
                                           apsp_array heads, apsp_array weights, apsp_array along,
                                           const apsp_options *options, apsp_graph **g,
                                           apsp_error *error);

/* The same, with `skim_count` further costs like `along`, which only apsp_skims totals. */
APSP_API apsp_status apsp_graph_with_skims(size_t vertex_count, size_t edge_count, apsp_array tails,
                                           apsp_array heads, apsp_array weights, apsp_array along,
                                           const apsp_array *skims, size_t skim_count,
                                           const apsp_options *options, apsp_graph **g,
                                           apsp_error *error);

/* A square matrix whose entry [i, j] is the weight from i to j. Zero the members not in use.
 *
 * Compressed rows (CSR) have `offsets`: vertex_count + 1 ascending indices. Row i's edges are
 * heads[k] and weights[k], for k from offsets[i] to below offsets[i + 1], in any order. A stored
 * zero is an edge. Without weights, each counts as 1.
 *
 * A dense matrix has none: [i, j] lies i * row_stride + j * column_stride bytes into `weights`, and
 * two strides of 0 mean packed rows. An integer type's largest value is no edge. The option "zeros"
 * says what a zero off the diagonal means; without it, such a zero is an edge if the matrix holds
 * +inf off its diagonal, and is otherwise refused as ambiguous. */
typedef struct {
    size_t vertex_count;
    apsp_array weights;
    apsp_array offsets, heads;
    size_t row_stride, column_stride;
} apsp_matrix;

/* Compressed rows are copied. A dense matrix's cells must outlive the graph, unchanged. */
APSP_API apsp_status apsp_graph_from_matrix(const apsp_matrix *matrix, const apsp_options *options,
                                            apsp_graph **g, apsp_error *error);

/* Reads a file of any format that the program reads; "-" is standard input. LGL, DL and GraphDB go
 * through igraph, which may not be thread-safe: no other thread may call igraph meanwhile. */
APSP_API apsp_status apsp_graph_read(const char *path, const apsp_options *options, apsp_graph **g,
                                     apsp_error *error);

/* The edges of a graph made with "keep-edges", in the input's order, with new weights; a matrix's
 * edges are its cells that are not absent, row after row. An edge runs the ways that it did, and
 * back at `reverse`; +inf closes a way. Without `reverse` it runs back at `weights`, which is
 * refused if the ways back have weights of their own, from a column or an earlier `reverse`. An
 * edge that was closed runs as written, or both ways if the graph was read as undirected; that
 * reading also decides whether betweenness is halved. Labels, zones and further costs are kept.
 * If `g` is prepared, so is the result, and they share what does not depend on the weights. */
APSP_API apsp_status apsp_graph_with_weights(const apsp_graph *g, size_t edge_count,
                                             apsp_array weights, apsp_array reverse,
                                             const apsp_options *options, apsp_graph **made,
                                             apsp_error *error);

APSP_API void apsp_graph_free(apsp_graph *g);

APSP_API size_t apsp_graph_vertex_count(const apsp_graph *g);

/* The label in the file, or else the vertex's number, as UTF-8 that lasts as long as the graph.
 * NULL if there is no such vertex. */
APSP_API const char *apsp_graph_label(const apsp_graph *g, size_t vertex);

/* Names the vertices, for result files and messages: one distinct UTF-8 string for each, which is
 * copied. The former labels end here, so call it before sharing the graph. */
APSP_API apsp_status apsp_graph_set_labels(apsp_graph *g, const char *const *labels,
                                           apsp_error *error);

/* The first vertices of a TNTP file are its zones. Those of the option "nodes" are no vertices, and
 * take the numbers after the last vertex: in lists, in trips, and for apsp_graph_label. Trips and
 * opportunities then make them the default sources and targets. Other graphs have no zones. */
APSP_API size_t apsp_graph_zone_count(const apsp_graph *g);

/* From here on the graph keeps what each question learns, for those that follow: its hierarchy and
 * closed core once they pay, in memory or on the GPU. Questions take turns. Unless "verify" is set,
 * each kernel's first answer is verified as usual, and later ones for a tenth of their time.
 * Call it before sharing the graph. */
APSP_API apsp_status apsp_graph_prepare(apsp_graph *g, apsp_error *error);

/* ---- Solving ----
 *
 * A result has a row for each source and a column for each target, packed row after row. APSP_F32
 * accepts rounding. An integer type is refused for fractional weights, and for a distance that it
 * cannot hold. */

/* The type that APSP_AUTO stands for: the narrowest of APSP_F32, APSP_F64 and APSP_I64 that the
 * weights show to be exact, and APSP_F64 for fractions. */
APSP_API apsp_status apsp_auto_type(const apsp_graph *g, const apsp_options *options,
                                    apsp_type *type, apsp_error *error);

/* Fills `distances`, which has room for `capacity` entries of `type`; that is not APSP_AUTO.
 * All pairs of an undirected graph are exactly symmetric. In every call, APSP_F64 takes weights of
 * any size: sums too large to be exact are rounded, and those past the largest double are +inf. */
APSP_API apsp_status apsp_solve(const apsp_graph *g, const apsp_options *options, apsp_type type,
                                void *distances, size_t capacity, apsp_error *error);

/* Writes a result file, which appears under its name only when whole. `type` may be APSP_AUTO.
 * It needs at least one row and one column. With the option "compact" it holds hub labels, which
 * give every distance in far less room; "kernel", "device" and "work-type" are then ignored. */
APSP_API apsp_status apsp_solve_to_file(const apsp_graph *g, const apsp_options *options,
                                        apsp_type type, const char *path, apsp_error *error);

/* Given `row_count` whole rows, which last until it returns. Returns nonzero to cancel. */
typedef int apsp_block_callback(void *state, size_t first_row, size_t row_count,
                                const void *distances);

/* Hands over every row once, so the result need not fit in memory. Blocks come in any order and
 * on any thread, but one at a time. `type` is not APSP_AUTO. */
APSP_API apsp_status apsp_solve_to_blocks(const apsp_graph *g, const apsp_options *options,
                                          apsp_type type, apsp_block_callback *callback,
                                          void *state, apsp_error *error);

/* Given the `count` reachable entries of one row, by ascending column; they last until it returns.
 * A vertex reaches itself, at 0. Returns nonzero to cancel. */
typedef int apsp_pair_callback(void *state, size_t row, size_t count, const uint32_t *columns,
                               const void *distances);

/* As apsp_solve_to_blocks, but for sparse rows, empty ones too. With the option "cutoff", time and
 * memory follow the pairs that are kept. */
APSP_API apsp_status apsp_solve_to_pairs(const apsp_graph *g, const apsp_options *options,
                                         apsp_type type, apsp_pair_callback *callback, void *state,
                                         apsp_error *error);

/* Several costs along one route for each pair: that of least weight, then of least `along`, then of
 * least first skim, and so on. `count` is one more than the graph's skims. matrices[0] is filled as
 * by apsp_solve, and the others with each skim's totals; each has room for `capacity` entries.
 * A named `type` holds for all; with APSP_AUTO, each has the type that apsp_skim_types gives. */
APSP_API apsp_status apsp_skims(const apsp_graph *g, const apsp_options *options, apsp_type type,
                                void *const *matrices, size_t count, size_t capacity,
                                apsp_error *error);

/* As apsp_auto_type, for each of those `count` matrices. */
APSP_API apsp_status apsp_skim_types(const apsp_graph *g, const apsp_options *options,
                                     apsp_type *types, size_t count, apsp_error *error);

#define APSP_NO_PREDECESSOR (-9999)

/* For each row and column, the vertex before the column's on a shortest route from the row's.
 * It is APSP_NO_PREDECESSOR from a vertex to itself, and where there is no route within the
 * cutoff: after a negative weight, that may be so of a vertex on the way to another. Integers whose
 * sums could pass 2^62 are rounded to doubles. A graph with "turns" is refused. */
APSP_API apsp_status apsp_predecessors(const apsp_graph *g, const apsp_options *options,
                                       int32_t *predecessors, size_t capacity, apsp_error *error);

/* As apsp_graph_from_matrix and apsp_solve for each of `count` matrices, but in parallel across
 * them, and far quicker for small ones. distances[i] has room for all pairs of matrices[i]; lists
 * of sources or targets are refused. A failure's message starts "graph I: ", for the first
 * graph that fails. */
APSP_API apsp_status apsp_solve_batch(const apsp_matrix *matrices, size_t count,
                                      const apsp_options *options, apsp_type type,
                                      void *const *distances, apsp_error *error);

/* Likewise. edges[i] has room for `most` entries for each pair: the first edges of a shortest route
 * with the fewest, numbered as apsp_routes does, and then -1. A cutoff is refused. */
APSP_API apsp_status apsp_path_edges_batch(const apsp_matrix *matrices, size_t count,
                                           const apsp_options *options, size_t most,
                                           int32_t *const *edges, apsp_error *error);

/* ---- Statistics and routes ---- */

/* The figures of `apsp stats`; one that has no value is NaN. Members may be added at the end. */
typedef struct {
    uint64_t reachable_pairs;
    long double distance_sum, diameter;
    double mean_distance, efficiency;

    size_t row_count; /* the length of these four, which follow the sources */
    const int64_t *reach;
    apsp_array eccentricity;            /* APSP_I64 for whole distances, else APSP_F64 */
    const double *closeness, *harmonic; /* the second is NULL unless asked for */

    const char *json; /* as --json has it, with the histogram, but for the reading and warnings */

    const double *accessibility; /* row_count of them; NULL without opportunities */
} apsp_statistics;

APSP_API apsp_status apsp_stats(const apsp_graph *g, const apsp_options *options,
                                apsp_statistics **figures, apsp_error *error);
APSP_API void apsp_statistics_free(apsp_statistics *figures);

/* As apsp_solve_batch, with an answer for each matrix. Free each. */
APSP_API apsp_status apsp_stats_batch(const apsp_matrix *matrices, size_t count,
                                      const apsp_options *options, apsp_statistics **answers,
                                      apsp_error *error);

/* The diameter of apsp_stats, and a pair that lies so far apart. If no source reaches another
 * target, they are NaN and SIZE_MAX. Members may be added at the end. */
typedef struct {
    long double distance;
    size_t source, target; /* vertices */
    const char *json;
} apsp_farthest_pair;

APSP_API apsp_status apsp_diameter(const apsp_graph *g, const apsp_options *options,
                                   apsp_farthest_pair **pair, apsp_error *error);
APSP_API void apsp_farthest_pair_free(apsp_farthest_pair *pair);

/* For each source, its k nearest targets, nearest first; ties go to the earlier target. Where there
 * are fewer, the rest are unreachable and -1. Members may be added at the end. */
typedef struct {
    size_t row_count, k;    /* both arrays are packed, row after row */
    apsp_array distances;   /* APSP_F64; or APSP_I64, where a whole distance may pass 2^53 */
    const int64_t *targets; /* positions among the targets */
    const char *json;
} apsp_neighbours;

/* The option "k" says how many. `along` is refused. */
APSP_API apsp_status apsp_nearest(const apsp_graph *g, const apsp_options *options,
                                  apsp_neighbours **neighbours, apsp_error *error);
APSP_API void apsp_neighbours_free(apsp_neighbours *neighbours);

/* Without a route there are no vertices, and both lengths are +inf. Members may be added at the
 * end. */
typedef struct {
    long double distance; /* as a solve gives it: with `along`, that cost's total */
    long double weight;
    size_t vertex_count;
    const uint32_t *vertices; /* from the source to the target */
    /* One fewer: positions in the input, from 0; in a dense array or NPY file, row * size + column.
     * NULL unless the graph was made with "keep-edges". */
    const int64_t *edges;
} apsp_route;

/* The route lasts until it returns. Returns nonzero to cancel. */
typedef int apsp_route_callback(void *state, size_t index, const apsp_route *route);

/* Hands over a shortest route from each sources[i] to targets[i], in order, on the calling thread.
 */
APSP_API apsp_status apsp_routes(const apsp_graph *g, const apsp_options *options,
                                 apsp_array sources, apsp_array targets, size_t count,
                                 apsp_route_callback *callback, void *state, apsp_error *error);

/* distances[i] becomes the distance from sources[i] to targets[i]; `type` is not APSP_AUTO. For
 * this and for routes, a prepared graph builds hub labels once the calls have paid for them, and no
 * later call's time grows with the graph. */
APSP_API apsp_status apsp_pairs(const apsp_graph *g, const apsp_options *options,
                                apsp_array sources, apsp_array targets, size_t count,
                                apsp_type type, void *distances, apsp_error *error);

/* ---- Betweenness and flows ----
 *
 * Each pair of a source and a target shares its load equally among its shortest routes, as
 * `apsp betweenness` and `apsp flows` do. Negative weights, and `along`, are refused. */

/* What takes any edge of the option "select-link", which counts them from 1; else zeroed. */
typedef struct {
    const double *flow, *reverse_flow; /* on every edge */
    size_t pair_count;
    const uint32_t *origins, *destinations;
    const double *trips;
    const int64_t *classes; /* of an equilibrium's pairs */
} apsp_selection;

/* Members may be added at the end. */
typedef struct {
    const double *vertices; /* for each, the load that neither starts nor ends there */

    size_t edge_count; /* as for apsp_graph_with_weights; 0 without "keep-edges" */
    const uint32_t *tails, *heads;
    const double *edges;   /* betweenness: both ways' sum; flows: from tail to head */
    const double *reverse; /* betweenness: NULL; flows: from head to tail */

    double trips, unrouted_trips, intrazonal_trips, total_cost; /* of flows */
    const char *json;         /* as --json has it, but for the reading and warnings */
    apsp_selection selection; /* of flows */
} apsp_loads;

/* Not normalised; halved if every edge is two-way with one weight. */
APSP_API apsp_status apsp_betweenness(const apsp_graph *g, const apsp_options *options,
                                      apsp_loads **loads, apsp_error *error);

/* As apsp_stats_batch. The matrices keep their edges. */
APSP_API apsp_status apsp_betweenness_batch(const apsp_matrix *matrices, size_t count,
                                            const apsp_options *options, apsp_loads **answers,
                                            apsp_error *error);

/* Zero the members not in use. With `path`, a file that --trips takes. Otherwise `count` amounts,
 * finite and not negative, each from origins[i] to destinations[i], where repeated pairs add up;
 * or, without those, a packed matrix of the sources by the targets. */
typedef struct {
    size_t count;
    apsp_array amounts, origins, destinations;
    const char *path;
} apsp_trips;

/* The graph was made with "keep-edges". Warns of trips that are unrouted. */
APSP_API apsp_status apsp_flows(const apsp_graph *g, const apsp_options *options,
                                const apsp_trips *trips, apsp_loads **loads, apsp_error *error);

APSP_API void apsp_loads_free(apsp_loads *loads);

/* ---- Equilibrium ----
 *
 * Each way of an edge takes weight * (1 + alpha * (flow / capacity) ^ beta), and costs that plus
 * its fixed cost. */

/* Numbers for each edge, finite and not negative. One that is absent comes from the option of its
 * name, or from the columns of a file that was read with "curves"; the costs add up. */
typedef struct {
    size_t edge_count;
    apsp_array capacity, alpha, beta, cost;
    apsp_array class_costs; /* a further cost for each class in turn, where +inf closes the edge */
} apsp_curves;

/* Flows count in cars. A way that is closed has NaN for its time. Members may be added at the end.
 */
typedef struct {
    size_t edge_count;
    const uint32_t *tails, *heads;
    const double *flow, *time, *reverse_flow, *reverse_time;
    double gap, objective;
    size_t iterations;
    int converged; /* if not, it stopped at "iterations", or else warns */

    /* For each class in turn: its vehicles on every edge, and what it pays there beside the time.
     */
    size_t class_count;
    const double *class_flows, *class_reverse_flows, *class_costs;

    apsp_selection selection;
    const char *json;
} apsp_assignment;

/* The flows at which no trip gains by changing its route, as `apsp assign` finds them. The graph
 * was made with "keep-edges". The option "classes" is a file or the JSON itself; `trips` has an
 * entry for each class, unless all name their files. `curves` may be NULL, and so may `start`, an
 * earlier answer for like edges and trips, which saves time. */
APSP_API apsp_status apsp_assign(const apsp_graph *g, const apsp_options *options,
                                 const apsp_trips *trips, const apsp_curves *curves,
                                 const apsp_assignment *start, apsp_assignment **assignment,
                                 apsp_error *error);
APSP_API void apsp_assignment_free(apsp_assignment *assignment);

/* For skims and routes at the final times: a graph that weighs what one class pays. Its skims are
 * the time and then those of `g`, whose edges it lists forwards and then backwards. */
APSP_API apsp_status apsp_graph_at_equilibrium(const apsp_graph *g,
                                               const apsp_assignment *assignment, size_t of_class,
                                               const apsp_options *options, apsp_graph **made,
                                               apsp_error *error);

/* ---- Devices ---- */

typedef struct {
    char name[256];
    uint64_t free_bytes;
} apsp_gpu;

/* Starts the GPU "cuda:INDEX" and describes it, or says why it cannot be used. Either way *count is
 * the number of GPUs that the driver knows. */
APSP_API apsp_status apsp_device(size_t index, apsp_gpu *gpu, size_t *count, apsp_error *error);

/* ---- Result files ---- */

typedef struct apsp_result apsp_result;

/* Reads and checks all but a matrix's distances. A compact result is mapped, and each part of it is
 * checked when it is first used; its file must not be written over or cut until the close. */
APSP_API apsp_status apsp_result_open(const char *path, apsp_result **result, apsp_error *error);
APSP_API void apsp_result_close(apsp_result *result);

APSP_API size_t apsp_result_rows(const apsp_result *result);
APSP_API size_t apsp_result_columns(const apsp_result *result);
APSP_API apsp_type apsp_result_type(const apsp_result *result);

/* Where in the file the packed, little-endian rows start, in bytes: map or read them from there.
 * 0 for a compact result, which has none. */
APSP_API uint64_t apsp_result_offset(const apsp_result *result);

/* A row's or a column's label, as UTF-8 that lasts until the close. NULL if out of range, or
 * damaged. */
APSP_API const char *apsp_result_source(const apsp_result *result, size_t row);
APSP_API const char *apsp_result_target(const apsp_result *result, size_t column);

/* The first row and the first column with these labels; SIZE_MAX where there is none. A label may
 * be NULL, and its position is then left alone. */
APSP_API apsp_status apsp_result_find(const apsp_result *result, const char *source,
                                      const char *target, size_t *row, size_t *column,
                                      apsp_error *error);

/* Distances in the result's type: from each rows[i] to columns[i]; or from every one of the rows to
 * every one of the columns, packed row after row. What is read is checked. */
APSP_API apsp_status apsp_result_pairs(const apsp_result *result, const apsp_options *options,
                                       apsp_array rows, apsp_array columns, size_t count,
                                       void *distances, apsp_error *error);
APSP_API apsp_status apsp_result_block(const apsp_result *result, const apsp_options *options,
                                       apsp_array rows, size_t row_count, apsp_array columns,
                                       size_t column_count, void *distances, apsp_error *error);

/* Reads the whole file, and fails with APSP_ERR_INPUT if a part does not match its checksum. */
APSP_API apsp_status apsp_result_check(const apsp_result *result, const apsp_options *options,
                                       apsp_error *error);

#ifdef __cplusplus
}
#endif

#endif
