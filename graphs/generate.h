/* Synthetic graphs. A recipe gives the same arcs, in the same order, on every machine. */
#ifndef APSP_GRAPHS_GENERATE_H
#define APSP_GRAPHS_GENERATE_H

#include <stdint.h>

#include "base/error.h"

/* `units` is the weight in units of 10^-places. A status other than APSP_OK stops the generator. */
typedef apsp_status arc_consumer(void *state, uint32_t tail, uint32_t head, uint32_t units);

typedef struct {
    const char *name;
    const char *description;
    int places;
    /* Every vertex is in some arc, given at least two of them. */
    apsp_status (*generate)(uint32_t vertex_count, uint64_t seed, arc_consumer *consume,
                            void *state);
} generator;

/* NULL if there is none of that name. */
const generator *find_generator(const char *name);

#endif
