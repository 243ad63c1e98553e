/* Weights that stay in the square matrix they came in, in its own number type. */
#ifndef APSP_GRAPHS_DENSE_H
#define APSP_GRAPHS_DENSE_H

#include "graphs/weight.h"

typedef enum {
    CELL_I8,
    CELL_U8,
    CELL_I16,
    CELL_U16,
    CELL_I32,
    CELL_U32,
    CELL_I64,
    CELL_U64,
    CELL_F32,
    CELL_F64
} cell_type;

typedef struct {
    const char *cells;
    cell_type type;
    size_t tail_step, head_step; /* in bytes */
    bool zero_is_absent, unweighted;
    bool both_ways; /* an arc is the lesser of its cell and that cell's mirror image */
    bool symmetric, has_negative;

    void *storage;       /* what holds the cells */
    size_t mapped_bytes; /* 0 if it was allocated */
} dense_weights;

/* Frees the struct too. Safe on NULL. */
void dense_free(dense_weights *dense);

/* Reads `count` cells, `step` bytes apart, as integers if `exact` and else as doubles. A cell that
 * means no edge gives DENSE_ABSENT: inf, or the largest value of an integer of 16 bits or more.
 * A u64 past the integers' range gives INT64_MIN. */
#define DENSE_ABSENT INT64_MAX
void dense_read(const char *cells, cell_type type, size_t step, size_t count, bool exact,
                weight *values);

#endif
