#include "solver/planner/table.h"

#include <string.h>

#include "base/text.h"

const engine ENGINES[] = {
    {"sparse", "eliminate, close the core, sweep many sources at once", .distances = &SPARSE_METHOD,
     .carrying = &CARRYING_METHOD, .probes = &SPARSE_METHOD, .loads = &UNFOLDING_METHOD,
     .loads_summary = "eliminate all, load the shortcuts, and unfold them", .closure = CLOSE_TILED,
     .automatic = true},
    {"dijkstra", "one search for each source, on all threads", .distances = &SEARCH_METHOD,
     .probes = &SEARCH_METHOD, .loads = &BRANDES_METHOD,
     .loads_summary = "Brandes' method, with one search for each source", .automatic = true},
    {"tiled", "blocked Floyd-Warshall with vector instructions and threads",
     .distances = &CLOSURE_METHOD, .closure = CLOSE_TILED, .automatic = true},
    {"naive", "one vectorised pass over the matrix for each pivot", .distances = &CLOSURE_METHOD,
     .closure = CLOSE_NAIVE, .alone = true},
    {"reference", "the plain triple loop", .distances = &CLOSURE_METHOD, .closure = CLOSE_REFERENCE,
     .alone = true},
    {"bfs", "512 breadth-first searches at once, a bit each; for equal weights",
     .distances = &BFS_METHOD, .loads = &BFS_METHOD,
     .loads_summary = "Brandes' method in lanes, for equal weights", .breadth_first = true,
     .automatic = true},
    {"bellman-ford", "many weighted searches at once, one in each vector lane",
     .distances = &BELLMAN_FORD_METHOD, .loads = &BELLMAN_FORD_METHOD,
     .loads_summary = "Brandes' method in lanes", .automatic = true},
    {"sparse", "the same as on the CPU, with the core and the sweep on the GPU",
     .distances = &SPARSE_METHOD, .loads = &UNFOLDING_METHOD,
     .loads_summary = "the same, with the sweeps on the GPU", .closure = CLOSE_COLLAPSED,
     .on_gpu = true, .automatic = true},
    {"tiled", "blocked Floyd-Warshall through shared memory and registers",
     .distances = &CLOSURE_METHOD, .closure = CLOSE_TILED, .on_gpu = true, .automatic = true},
    {"collapsed", "the same in a single launch", .distances = &CLOSURE_METHOD,
     .closure = CLOSE_COLLAPSED, .on_gpu = true, .automatic = true, .alone = true},
    {"naive", "one launch for each pivot", .distances = &CLOSURE_METHOD, .closure = CLOSE_NAIVE,
     .on_gpu = true, .alone = true},
    {"bfs", "4,096 breadth-first searches at once, with a warp to a vertex",
     .distances = &BFS_METHOD, .loads = &BFS_METHOD,
     .loads_summary = "the same as on the CPU, with a warp to a vertex", .breadth_first = true,
     .on_gpu = true, .automatic = true},
    {"bellman-ford", "weighted searches in batches of 128, with a warp to a vertex",
     .distances = &BELLMAN_FORD_METHOD, .loads = &BELLMAN_FORD_METHOD,
     .loads_summary = "the same as on the CPU, with a warp to a vertex", .on_gpu = true,
     .automatic = true},
    {"labels", "hub labels", .probes = &HUB_METHOD, .hubs = &HUB_METHOD, .automatic = true},
    {0},
};

const method *method_for(const engine *e, purpose wanted)
{
    switch (wanted) {
    case FOR_LOADS: return e->loads;
    case FOR_PROBES: return e->probes;
    case FOR_HUBS: return e->hubs;
    case FOR_CARRYING: return e->carrying ? e->carrying : e->distances;
    default: return e->distances;
    }
}

const engine *next_engine(const engine *from, purpose wanted)
{
    while (from->name && !method_for(from, wanted))
        from++;
    return from->name ? from : NULL;
}

bool engine_allowed(const engine *e, const solve_options *options)
{
    const bool device_allowed =
        options->device == DEVICE_AUTO || e->on_gpu == (options->device == DEVICE_CUDA);
    return device_allowed && (rank_count(options->ranks) == 1 || !e->alone) &&
           (options->kernel ? strcmp(options->kernel, e->name) == 0 : e->automatic);
}

apsp_status check_kernel_choice(const solve_options *options, purpose wanted, failure *error)
{
    const engine *namesake = NULL;
    EACH_ENGINE_FOR (e, wanted) {
        if (engine_allowed(e, options))
            return APSP_OK;
        if (options->kernel && strcmp(options->kernel, e->name) == 0)
            namesake = e;
    }
    if (namesake && rank_count(options->ranks) > 1 && namesake->alone)
        return FAIL(error, APSP_ERR_INPUT,
                    "--kernel %s needs the whole matrix in one process; use --kernel tiled",
                    namesake->name);
    if (namesake)
        return FAIL(error, APSP_ERR_INPUT, "--kernel %s runs only with --device %s", namesake->name,
                    device_name(namesake));
    if (wanted == FOR_LOADS)
        return FAIL(error, APSP_ERR_INPUT,
                    "--kernel %s does not find loads; use sparse, bfs, bellman-ford or dijkstra",
                    quote(options->kernel ? options->kernel : "auto").text);
    return FAIL(error, APSP_ERR_INPUT,
                "--kernel %s: there is no such kernel; apsp --help lists them",
                quote(options->kernel).text);
}
