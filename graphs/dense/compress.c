/* One pass counts each tail's arcs, and a second copies them. Another process may write to a mapped
 * file between the two, so neither trusts an earlier count. */
#include "graphs/dense/compress.h"

#include <string.h>

#include "base/memory.h"
#include "graphs/core/blocks.h"

typedef struct {
    const network *dense;
    network *compressed;
    failure *error;
} compression;

typedef struct {
    network *compressed;
    uint32_t first_tail;
    uint64_t next[STRIP_TAILS]; /* where each tail's next arc goes */
} strip_copy;

static apsp_status refuse_change(failure *error)
{
    return FAIL(error, APSP_ERR_INPUT, "the matrix changed while it was being read");
}

VECTORISED static void count_block(void *state, dense_block block, const weight *lengths)
{
    uint64_t *counts = state;
    for (size_t i = 0; i < block.rows; i++, lengths += block.columns) {
        uint64_t count = 0;
        for (size_t j = 0; j < block.columns; j++)
            count += lengths[j].units != DENSE_ABSENT;
        counts[block.first_tail + i] += count;
    }
}

static void count_strip(void *state, int worker, dense_block strip)
{
    (void)worker;
    const compression *c = state;
    visit_blocks(c->dense, strip, count_block, c->compressed->first + 1);
}

VECTORISED static void copy_block(void *state, dense_block block, const weight *lengths)
{
    strip_copy *copy = state;
    const network *to = copy->compressed;
    for (uint32_t i = 0; i < block.rows; i++, lengths += block.columns) {
        const uint32_t tail = block.first_tail + i;
        uint64_t *next = &copy->next[tail - copy->first_tail];
        for (uint32_t left = 0; left < block.columns; left += MASK_ARCS) {
            uint64_t marks =
                mark_below(lengths + left, MIN(MASK_ARCS, block.columns - left), DENSE_ABSENT);
            while (marks) {
                const uint32_t j = left + take_mark(&marks);
                const uint64_t arc = (*next)++;
                if (arc < to->first[tail + 1]) {
                    to->heads[arc] = block.first_head + j;
                    to->weights[arc] = lengths[j];
                }
            }
        }
    }
}

static void copy_strip(void *state, int worker, dense_block strip)
{
    (void)worker;
    const compression *c = state;
    const uint64_t *first = c->compressed->first + strip.first_tail;
    strip_copy copy = {.compressed = c->compressed, .first_tail = strip.first_tail};
    memcpy(copy.next, first, strip.rows * sizeof *first);
    visit_blocks(c->dense, strip, copy_block, &copy);
    if (memcmp(copy.next, first + 1, strip.rows * sizeof *first) != 0)
        refuse_change(c->error);
}

apsp_status compress_network(const network *dense, network *compressed, const work_context *context)
{
    const uint32_t n = dense->vertex_count;
    compression c = {dense, compressed, context->error};
    TRY(network_create(compressed, n, dense->arc_count, dense->exact, context->error));
    TRY(run_on_strips(n, context, count_strip, &c));
    for (uint32_t v = 0; v < n; v++)
        compressed->first[v + 1] += compressed->first[v];
    if (compressed->first[n] != dense->arc_count)
        return refuse_change(context->error);
    return run_on_strips(n, context, copy_strip, &c);
}
