/* The order's arcs under a problem's weights, and the sweep that they make. */
#ifndef APSP_SOLVER_ENGINES_CHORDAL_SHORTCUTS_H
#define APSP_SOLVER_ENGINES_CHORDAL_SHORTCUTS_H

#include "graphs/contraction/triangles.h"
#include "kernels/cpu/tree.h"
#include "solver/engines/chordal/order.h"

typedef struct {
    /* For each arc of the order, the best route through lower vertices: its length, and `width`
     * words of cargo. */
    weight *lengths;
    weight *attributes;
    size_t width;

    /* Of those, the ones that are shortest routes too; with no steps. */
    tree_program program;
    uint32_t *origins; /* each one's arc in the order */
    char *memory;
} shortcuts;

/* Starts with every arc infinite. Call shortcuts_free whatever the outcome. */
apsp_status shortcuts_create(shortcuts *s, const task *t, size_t width, failure *error);
void shortcuts_free(shortcuts *s);

/* Once the lengths and the cargo are final, makes the program. */
apsp_status keep_shortest(shortcuts *s, const task *t, const work_context *context);

/* One question's sweep. */
typedef struct {
    tree_program program;
    uint32_t *rows, *sources; /* by position; and those positions */
} descent;

/* To the targets of `asked`, and back if it `leaves`. Free the steps whatever the outcome. */
apsp_status plan_descent(descent *d, const shortcuts *s, const task *t, const problem *asked,
                         bool leaves, failure *error);

/* One worker's batch. */
void carve_batch(carving *from, const task *t, size_t planes, tree_batch *batch);
void begin_batch(tree_batch *batch, const descent *d, const task *t, size_t index);

/* The arcs and the steps that a source's descent takes, roughly; and the arcs of its climb. */
double descent_arcs(const task *t, const problem *asked);
double descent_steps(const task *t, const problem *asked);
double climb_arcs(const task *t);

/* For the order, and the shortcuts with so many passes over their triangles. */
forecast estimate_shortcuts(const task *t, size_t width, double passes);

#endif
