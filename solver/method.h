/* The ways to solve a problem: one table, which the plan, the CLI, tests and benchmarks all walk.
 */
#ifndef APSP_SOLVER_METHOD_H
#define APSP_SOLVER_METHOD_H

#include "base/error.h"
#include "kernels/matrix.h"

typedef struct plan plan;
typedef struct delivery delivery;

typedef struct {
    double seconds;        /* to the last row delivered, without starting CUDA */
    double kernel_seconds; /* the arithmetic alone */
    double host_bytes, device_bytes;
    double file_bytes; /* of the output file, while the matrix is closed there */
    bool streamed;     /* the matrix is closed strip by strip */
} forecast;

typedef struct {
    const char *name;
    const char *summary;
    bool on_gpu;
    bool automatic;  /* `auto` may choose it */
    bool eliminates; /* needs the plan's hierarchy */
    closure_kind closure;
    forecast (*estimate)(const plan *candidate);
    /* Delivers every row once, and adds its arithmetic's time to *kernel_seconds. */
    apsp_status (*run)(const plan *chosen, delivery *out, double *kernel_seconds);
} method;

extern const method METHODS[];
extern const size_t METHOD_COUNT;

#endif
