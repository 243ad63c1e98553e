/* Between the graph's numbers, the problem's and the user's. */
#include "graphs/scale.h"
#include "solver/problem.h"

weight problem_weight(const problem *p, weight listed)
{
    return p->arcs.exact ? (weight){.units = scaled_units(listed, p->graph->arcs.exact, p->places)}
                         : listed;
}

double problem_length(const problem *p, weight length)
{
    return weight_as_double(length, p->arcs.exact) / power_of_ten(p->places);
}

double answer_length(const problem *p, weight length)
{
    return weight_as_double(length, p->answer.exact) / power_of_ten(p->answer.places);
}

tally_rules decoding_rules(const problem *p)
{
    return (tally_rules){.exact = p->arcs.exact,
                         .has_cutoff = p->has_cutoff,
                         .along_bits = p->along_bits,
                         .cutoff.whole = p->cutoff.units,
                         .column_count = p->targets.count,
                         .column_shift = p->column_heights};
}

tally_rules cell_rules(const problem *p)
{
    return p->second_costs
               ? (tally_rules){.exact = p->answer.exact, .column_count = p->targets.count}
               : decoding_rules(p);
}

tally_source tally_source_of(const problem *p, uint32_t row)
{
    const weight *heights = p->shift.heights;
    return (tally_source){.own_column = own_column(p, row),
                          .shift.whole =
                              heights ? heights[listed_vertex(p->sources, row)].units : 0};
}
