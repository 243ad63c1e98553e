/* libFuzzer's entry points. APSP_FUZZ_TARGET names the target; without it, they are listed. */
#include "tests/fuzz/targets.h"

#include <stdio.h>

#include "base/memory.h"

typedef struct {
    const char *name;
    void (*fuzz)(fuzz_input given); /* NULL for a graph format, which `name` is then */
} fuzz_target;

static void fuzz_detection(fuzz_input given)
{
    fuzz_graph(given, NULL);
}

static const fuzz_target targets[] = {
    {"detect", fuzz_detection},
    {"bytes", fuzz_bytes},
    {"edgelist", NULL},
    {"ways", fuzz_ways},
    {"matrix", NULL},
    {"dimacs", NULL},
    {"pace", NULL},
    {"tntp", NULL},
    {"mtx", NULL},
    {"metis", NULL},
    {"pajek", NULL},
    {"lgl", NULL},
    {"ucinet", NULL},
    {"graphdb", NULL},
    {"graphml", NULL},
    {"gml", NULL},
    {"npy", NULL},
    {"vertices", fuzz_vertex_list},
    {"pairs", fuzz_pair_list},
    {"amounts", fuzz_amount_list},
    {"trips", fuzz_trip_file},
    {"nodes", fuzz_node_file},
    {"turns", fuzz_turn_file},
    {"result", fuzz_result},
    {"compact", fuzz_compact},
};

static const fuzz_target *target;

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerInitialize(__attribute__((unused)) int *count, __attribute__((unused)) char ***words)
{
    const char *name = getenv("APSP_FUZZ_TARGET");
    if (!name) {
        for (size_t i = 0; i < COUNT_OF(targets); i++)
            puts(targets[i].name);
        exit(EXIT_SUCCESS);
    }
    for (target = targets; target < targets + COUNT_OF(targets); target++)
        if (strcmp(target->name, name) == 0)
            return 0;
    fprintf(stderr, "no target is named %s; unset APSP_FUZZ_TARGET to list them\n", name);
    exit(APSP_ERR_INPUT);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (length < CHOICE_BYTES)
        return 0;
    const fuzz_input given = {bytes, {(const char *)bytes + CHOICE_BYTES, length - CHOICE_BYTES}};
    if (target->fuzz)
        target->fuzz(given);
    else
        fuzz_graph(given, target->name);
    return 0;
}
