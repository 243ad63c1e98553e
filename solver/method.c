#include "solver/method.h"

#include "base/memory.h"
#include "solver/dense.h"

const method METHODS[] = {
    {.name = "tiled",
     .summary = "blocked Floyd-Warshall with vector instructions and threads",
     .automatic = true,
     .closure = CLOSE_TILED,
     .estimate = estimate_dense,
     .run = run_dense},
    {.name = "naive",
     .summary = "one vectorised pass over the matrix for each pivot",
     .closure = CLOSE_NAIVE,
     .estimate = estimate_dense,
     .run = run_dense},
    {.name = "reference",
     .summary = "the plain triple loop",
     .closure = CLOSE_REFERENCE,
     .estimate = estimate_dense,
     .run = run_dense},
    {.name = "tiled",
     .summary = "blocked Floyd-Warshall through shared memory and registers",
     .on_gpu = true,
     .automatic = true,
     .closure = CLOSE_TILED,
     .estimate = estimate_dense,
     .run = run_dense},
    {.name = "collapsed",
     .summary = "the same in a single launch",
     .on_gpu = true,
     .automatic = true,
     .closure = CLOSE_COLLAPSED,
     .estimate = estimate_dense,
     .run = run_dense},
    {.name = "naive",
     .summary = "one launch for each pivot",
     .on_gpu = true,
     .closure = CLOSE_NAIVE,
     .estimate = estimate_dense,
     .run = run_dense},
};

const size_t METHOD_COUNT = COUNT_OF(METHODS);
