/* What a way of solving offers the planner and the instance. All its state is its own. */
#ifndef APSP_SOLVER_ENGINES_ENGINE_H
#define APSP_SOLVER_ENGINES_ENGINE_H

#include "solver/routes/tracer.h"
#include "solver/sinks/delivery.h"

typedef enum {
    FACT_NONE,
    FACT_DETAIL,  /* needed before running, but unlikely to change the choice */
    FACT_DECISIVE /* may change the choice, so it comes before a GPU is started */
} missing_fact;

/* How the choice stands for an engine that may have something to learn. */
typedef struct {
    bool overflows;        /* as things are, it does not fit the memory */
    bool contends;         /* it leads; or it is only the memory that holds it back */
    double leader_seconds; /* if nothing more is learnt; less the start of this engine's GPU */
} contest;

enum { PROBER_BYTES = 32 };

/* Only `size` and `rows` are required. */
typedef struct {
    /* Refuses, with the reason, a problem that it cannot solve. */
    apsp_status (*accepts)(const problem *p, failure *error);

    /* Facts that take time to learn. They hold for every question of a problem, on either device,
     * and come back as the task's `knowledge`. Unless it is to forget `all`, it drops only what
     * further learning would need. */
    missing_fact (*wants)(const task *t, const contest *now);
    apsp_status (*learn)(void **knowledge, const task *t, const contest *now,
                         const work_context *context);
    void (*forget)(void *knowledge, bool all);

    /* Where it has kernels for only some: the one in place of the task's, which is exact. */
    number_type (*work_type)(const task *t);

    forecast (*size)(const task *t);

    /* What `prepare` builds does not depend on the sources, the targets or the sink. It is given
     * zeroed memory of `prepared_bytes`, and `release` follows whatever the outcome. */
    size_t prepared_bytes;
    apsp_status (*prepare)(void *prepared, delivery *out);
    void (*release)(void *prepared);

    /* Delivers every row once, and adds its arithmetic's time to the report. */
    apsp_status (*rows)(void *prepared, delivery *out);

    /* Or, on the CPU, gives one thread the means to find single distances, in up to PROBER_BYTES
     * for each vertex. Unless that is NULL it is to be freed, whatever the outcome. */
    prober *(*probe)(const void *prepared, const task *t, failure *error);

    /* Ranks take equal stretches of the rows, in this order if there is one; or else all prepare
     * together, and each takes the rows that it is the owner of. */
    apsp_status (*order)(const task *t, uint32_t *rows, failure *error);
    int (*owner)(const task *t, uint32_t row);
} method;

/* A row of the table. */
typedef struct {
    const char *name, *summary;
    const method *method;
    closure_kind closure;
    bool breadth_first;
    bool on_gpu;
    bool automatic; /* `auto` may choose it */
    bool alone;     /* ranks cannot share its work */
} engine;

extern const method CLOSURE_METHOD, SPARSE_METHOD, SEARCH_METHOD, BFS_METHOD, BELLMAN_FORD_METHOD;
extern const method CARRYING_METHOD, UNFOLDING_METHOD, BRANDES_METHOD;

static inline const char *device_name(const engine *e)
{
    return e->on_gpu ? "cuda" : "cpu";
}

#endif
