#include "solver/engines/lanes/leaves.h"

#include "base/memory.h"

typedef struct {
    uint32_t *copies, *row_of; /* by vertex: 0 unless it is searched from; and its row */
    uint32_t *rows, *vertices; /* of those that are, by whole_row */
    uint32_t count;
} folding;

static bool is_leaf(const network *net, uint32_t vertex)
{
    return net->first[vertex + 1] - net->first[vertex] == 1;
}

static bool is_dead_end(const problem *p, uint32_t row)
{
    const uint64_t *first = p->arcs.first + departure_of_row(p, row);
    return first[0] == first[1];
}

static uint32_t neighbour_of(const network *net, uint32_t leaf)
{
    return net->heads[net->first[leaf]];
}

static void fold(folding *f, const delivery *out)
{
    const problem *p = out->task.problem;
    const network *net = &p->arcs;
    for (uint32_t row = 0; row < p->sources.count; row++) {
        f->copies[listed_vertex(p->sources, row)] = 1;
        f->row_of[listed_vertex(p->sources, row)] = whole_row(out, row);
    }
    for (uint32_t row = 0; row < p->sources.count; row++) {
        const uint32_t v = listed_vertex(p->sources, row);
        if (is_dead_end(p, row)) {
            f->copies[v] = 0;
        } else if (folds_leaves(&out->task) && is_leaf(net, v) &&
                   !is_leaf(net, neighbour_of(net, v)) && f->copies[neighbour_of(net, v)] > 0 &&
                   net->weights[net->first[v]].units <= p->bound.units) {
            f->copies[neighbour_of(net, v)]++;
            f->copies[v] = 0;
        } else {
            f->rows[f->count] = whole_row(out, row);
            f->vertices[f->count++] = v;
        }
    }
}

/* The neighbour's search has sent the leaf a trip from itself, and lacks the leaf's first step. */
static void unfold_leaf(const folding *f, delivery *out, uint32_t row)
{
    const problem *p = out->task.problem;
    const load_sums *sums = out->loads;
    const uint32_t leaf = listed_vertex(p->sources, row), neighbour = neighbour_of(&p->arcs, leaf),
                   own_column = column_of_vertex(p, leaf),
                   next_column = column_of_vertex(p, neighbour);
    const double length = (double)p->arcs.weights[p->arcs.first[leaf]].units,
                 routed = sums->routed[f->row_of[neighbour]] - (own_column != NO_VERTEX) +
                          (next_column != NO_VERTEX);
    sums->arcs[p->arcs.first[leaf]] += routed;
    if (own_column != NO_VERTEX) {
        sums->arcs[network_find_arc(&p->arcs, neighbour, leaf)] -= 1;
        sums->ending[own_column] -= 1;
    }
    if (next_column != NO_VERTEX)
        sums->ending[next_column] += 1;
    deliver_row_load(out, row, routed,
                     sums->costs[f->row_of[neighbour]] +
                         length * (routed - (own_column != NO_VERTEX)));
}

apsp_status load_with_leaves_folded(row_maker engine, delivery *out)
{
    const problem *p = out->task.problem;
    const size_t n = p->arcs.vertex_count, count = p->sources.count;
    folding f = {.copies = allocate_zeroed(2 * (n + count), sizeof *f.copies, out->context->error)};
    if (!f.copies)
        return APSP_ERR_MACHINE;
    f.row_of = f.copies + n;
    f.rows = f.row_of + n;
    f.vertices = f.rows + count;
    fold(&f, out);
    problem searched = *p;
    searched.sources = (vertex_list){f.vertices, f.count};
    load_sums sums = *out->loads;
    sums.copies = f.copies;
    delivery rest = *out;
    rest.task.problem = &searched;
    rest.rows = f.rows;
    rest.loads = &sums;
    if (f.count == 0 || engine.rows(engine.prepared, &rest) == APSP_OK) {
        out->rows_delivered = rest.rows_delivered;
        for (uint32_t i = 0; i < f.count; i++) {
            sums.routed[f.rows[i]] /= f.copies[f.vertices[i]];
            sums.costs[f.rows[i]] /= f.copies[f.vertices[i]];
        }
        for (uint32_t row = 0; row < count; row++)
            if (is_dead_end(p, row))
                deliver_row_load(out, row, 0, 0);
            else if (f.copies[listed_vertex(p->sources, row)] == 0)
                unfold_leaf(&f, out, row);
    }
    free(f.copies);
    return status_of(out->context->error);
}
