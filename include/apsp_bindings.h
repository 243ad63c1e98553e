/* What the Python package needs beside apsp.h. It is neither installed nor exported, and may
 * change. */
#ifndef APSP_INCLUDE_APSP_BINDINGS_H
#define APSP_INCLUDE_APSP_BINDINGS_H

#include "apsp.h"

/* Numbers of APSP_I64 or APSP_F64, where NaN is an empty cell; or, with `words`, APSP_I64 indices
 * into those, where a negative one is an empty cell. */
typedef struct {
    apsp_array values;
    const char *const *words;
} frame_column;

/* A table in memory, known by the text of its top: the columns' names, then up to FRAME_SAMPLE_ROWS
 * rows. */
typedef struct {
    const char *const *texts; /* row after row */
    size_t column_count, sample_rows;
    int named; /* if not, the names are only numbers */
} frame_top;

/* The roles are the source, the target, and then the costs and the columns of direction. */
enum { FRAME_SAMPLE_ROWS = 199, FRAME_ROLES = 77 };

/* Chooses each role's column as for a CSV file; SIZE_MAX is none. */
apsp_status frame_choose(const frame_top *top, const apsp_options *options,
                         size_t chosen[FRAME_ROLES], apsp_error *error);

/* `label` itself, or the digits of a whole number that it writes as a float, such as 7.0. */
enum { FRAME_ID_BYTES = 24 };
const char *frame_canonical_id(const char *label, char digits[FRAME_ID_BYTES]);

/* Takes a column for each role that has one. The ends hold the vertices' numbers, and `labels` has
 * integers, or else only words, for each vertex. */
apsp_status graph_from_frame(const frame_top *top, const frame_column columns[FRAME_ROLES],
                             size_t row_count, frame_column labels, size_t vertex_count,
                             const apsp_options *options, apsp_graph **g, apsp_error *error);

/* As a frame_column, but its values lie `stride` bytes apart.
 * Without values, it counts the rows from 0. */
typedef struct {
    const char *name;
    apsp_array values;
    ptrdiff_t stride;
    const char *const *words;
} table_column;

/* A table beside a graph: a file; or, without a path, the columns that a DataFrame would save. */
typedef struct given_table {
    const char *path;
    const table_column *columns;
    size_t column_count, row_count;
} given_table;

typedef enum { GIVEN_NODES, GIVEN_PAIRS, GIVEN_AMOUNTS } given_role;

/* Nodes go into a graph that has none and is not yet in use. Pairs are two uint32_t each, and
 * amounts a double for each vertex and zone. Free *items, which starts NULL, whatever the outcome.
 */
apsp_status read_given_table(apsp_graph *handle, given_role role, const given_table *table,
                             const apsp_options *options, void **items, size_t *bytes,
                             apsp_error *error);

/* As apsp_flows. */
apsp_status flows_of_table(const apsp_graph *g, const apsp_options *options,
                           const given_table *table, apsp_loads **loads, apsp_error *error);

/* Where the weights came from, as `column 3` or `attribute "length"`; empty if each is 1. */
const char *graph_weight_source(const apsp_graph *g);

typedef struct {
    const char *name, *value; /* the first of its values that has a digit */
    int partial;              /* some edge lacks it */
} edge_attribute;

/* The weight among a graph's attributes, by the rules of a table's columns; SIZE_MAX is none. */
apsp_status choose_weight_attribute(const edge_attribute *attributes, size_t count,
                                    const apsp_options *options, size_t *chosen, apsp_error *error);

/* A graph made with "keep-edges", but for its labels and skims, as words that every later release
 * can unpack. Returns their number; `words` may be NULL. */
size_t graph_pack(const apsp_graph *handle, int64_t *words);
apsp_status graph_unpack(const int64_t *words, size_t count, apsp_graph **g, apsp_error *error);

#endif
