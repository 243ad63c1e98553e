#include "graphs/contraction/customise.h"

#include "graphs/contraction/triangles.h"

typedef struct {
    const chordal *order;
    link_lengths *lengths;
} customising;

static SPECIALISED void go_below(double *restrict across, const double *restrict to_top,
                                 double from_middle, double to_middle)
{
    const double up = from_middle + to_top[UPWARD], down = to_middle + to_top[DOWNWARD];
    across[UPWARD] = MIN(across[UPWARD], up);
    across[DOWNWARD] = MIN(across[DOWNWARD], down);
}

/* High in the forest, a low vertex mostly has all of the middle's links, which needs no index. */
VECTORISED static void join_above(void *state, uint32_t middle, uint32_t *link_to)
{
    const chordal *c = ((const customising *)state)->order;
    link_lengths *lengths = ((const customising *)state)->lengths;
    const uint32_t *depths = c->upper_depth, first = c->first[middle],
                   count = c->first[middle + 1] - first;
    for (uint32_t link = first; link < first + count; link++)
        link_to[depths[link]] = link;
    for (uint32_t i = c->first_lower[middle], end = c->first_lower[middle + 1]; i < end; i++) {
        const struct lower_link low = c->lower[i];
        const double from_middle = lengths[low.link][DOWNWARD],
                     to_middle = lengths[low.link][UPWARD];
        if (low.link - low.first == count) {
#pragma omp simd
            for (size_t k = 0; k < count; k++)
                go_below(lengths[first + k], lengths[low.first + k], from_middle, to_middle);
        } else {
            for (size_t link = low.first; link < low.link; link++)
                go_below(lengths[link_to[depths[link]]], lengths[link], from_middle, to_middle);
        }
    }
}

apsp_status customise(const chordal *c, link_lengths *lengths, const work_context *context)
{
    return each_middle(c, UPWARD, join_above, &(customising){c, lengths}, context);
}
