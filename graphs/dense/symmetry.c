#include "graphs/dense/symmetry.h"

#include <string.h>

#include "base/memory.h"
#include "graphs/core/blocks.h"

typedef struct {
    dense_weights views[2]; /* the matrix and its transpose */
    bool differ;
} comparison;

/* From the diagonal rightwards, so that the longest strips are taken first. */
static void compare_strip(void *state, int worker, dense_block strip)
{
    (void)worker;
    comparison *c = state;
    _Alignas(CACHE_LINE) char cells[2][sizeof(double) * STRIP_TAILS * STRIP_TAILS];
    for (uint32_t left = strip.first_tail;
         left < strip.columns && !__atomic_load_n(&c->differ, __ATOMIC_RELAXED);
         left += STRIP_TAILS) {
        const dense_block block = {strip.first_tail, left, strip.rows,
                                   MIN(STRIP_TAILS, strip.columns - left)};
        for (int view = 0; view < 2; view++)
            dense_gather(&c->views[view], block, cells[view]);
        if (memcmp(cells[0], cells[1], cell_size(c->views->type) * block.rows * block.columns) != 0)
            __atomic_store_n(&c->differ, true, __ATOMIC_RELAXED);
    }
}

bool cells_are_symmetric(const dense_weights *dense, uint32_t size, const work_context *context)
{
    comparison c = {.views = {*dense, dense_transposed(dense)}};
    return run_on_strips(size, context, compare_strip, &c) == APSP_OK && !c.differ;
}
