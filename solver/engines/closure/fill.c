#include "solver/engines/closure/fill.h"

#include "base/memory.h"
#include "graphs/core/blocks.h"
#include "solver/problem/types.h"

typedef struct {
    const task *task;
    char *rows;
    size_t first, row_bytes;
} filling;

static char *cell_at(const filling *f, size_t tail, size_t head)
{
    return f->rows + (tail - f->first) * f->row_bytes + head * type_size(f->task->types.work);
}

static SPECIALISED void narrow_block(const filling *f, dense_block block,
                                     const weight *restrict lengths, number_type type)
{
    const weight bound = f->task->problem->bound;
    const bool exact = f->task->problem->arcs.exact;
    for (size_t i = 0; i < block.rows; i++, lengths += block.columns) {
        void *restrict cells = cell_at(f, block.first_tail + i, block.first_head);
        for (size_t j = 0; j < block.columns; j++)
            put_bounded(cells, j, type, lengths[j], bound, exact);
    }
}

VECTORISED static void fill_block(void *state, dense_block block, const weight *lengths)
{
    const filling *f = state;
    switch (f->task->types.work) {
    case TYPE_U16: narrow_block(f, block, lengths, TYPE_U16); break;
    case TYPE_I32: narrow_block(f, block, lengths, TYPE_I32); break;
    case TYPE_F32: narrow_block(f, block, lengths, TYPE_F32); break;
    case TYPE_F64: narrow_block(f, block, lengths, TYPE_F64); break;
    default: narrow_block(f, block, lengths, TYPE_I64);
    }
}

static void scatter_arcs(const task *t, const network *net, size_t tail, void *cells)
{
    for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++)
        put_work_value(cells, net->heads[arc], t->types.work, net->weights[arc], t->problem);
}

void fill_rows(const task *t, const network *net, size_t first, size_t count, void *rows,
               size_t width)
{
    const number_type type = t->types.work;
    const uint32_t n = net->vertex_count;
    filling f = {t, rows, first, width * type_size(type)};
    if (net->dense && first < n)
        visit_blocks(net, (dense_block){(uint32_t)first, 0, (uint32_t)MIN(count, n - first), n},
                     fill_block, &f);
    for (size_t tail = first; tail < first + count; tail++) {
        const size_t filled = net->dense && tail < n ? n : 0;
        row_kernels_for(t->machine.isa, type)
            ->fill_infinity(cell_at(&f, tail, filled), width - filled);
        if (tail >= n)
            continue;
        if (!net->dense)
            scatter_arcs(t, net, tail, cell_at(&f, tail, 0));
        put_work_value(cell_at(&f, tail, 0), tail, type, (weight){0}, t->problem);
    }
}
