/* How a distance in the problem's arcs becomes an answer, and how a cell does. */
#ifndef APSP_SOLVER_PROBLEM_DECODING_H
#define APSP_SOLVER_PROBLEM_DECODING_H

#include "kernels/tally.h"
#include "solver/problem/problem.h"

static inline tally_rules decoding_rules(const problem *p)
{
    return (tally_rules){.exact = p->arcs.exact,
                         .has_cutoff = p->has_cutoff,
                         .along_bits = p->along_bits,
                         .cutoff.whole = p->cutoff.units,
                         .column_count = p->targets.count,
                         .column_shift = p->column_heights};
}

static inline tally_rules cell_rules(const problem *p)
{
    return p->second_costs
               ? (tally_rules){.exact = p->answer.exact, .column_count = p->targets.count}
               : decoding_rules(p);
}

static inline tally_source tally_source_of(const problem *p, uint32_t row)
{
    const weight *heights = p->shift.heights;
    return (tally_source){.own_column = own_column(p, row),
                          .shift.whole =
                              heights ? heights[listed_vertex(p->sources, row)].units : 0};
}

#endif
