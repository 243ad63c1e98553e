"""KNOWN FAULTS of the program, which the cases steer round. Delete each with its fault.

Each function says whether a case might meet one; such a case is drawn again. `--known-faults`
runs them all the same.
"""

import rules


def f32_drops_a_distance_equal_to_the_cutoff(case):
    if "cutoff" not in case.options or not rules.may_compute_in_f32(case):
        return False
    cutoff = rules.value_of(case.options["cutoff"])
    return any(route.weight == cutoff for route in case.truth.routes())


def predecessors_round_integers_past_2_to_the_53(case):
    """They may then follow a route that is a few units too long."""
    return (
        case.output == "predecessors" and case.weights.places == 0 and not case.weights.fit(2**53)
    )


def predecessors_stop_at_a_vertex_past_the_cutoff(case):
    """A negative edge leads back within the cutoff, but the route there cannot be followed."""
    return case.output == "predecessors" and case.weights.negative and "cutoff" in case.options


def a_buffer_of_doubles_refuses_large_totals_of_a_second_cost(case):
    """apsp.h says that APSP_F64 rounds sums too large to be exact."""
    large = case.tolls and case.answers.places == 0 and not case.answers.fit(2**53)
    return case.rounds_large_sums and large


FAULTS = [
    f32_drops_a_distance_equal_to_the_cutoff,
    predecessors_round_integers_past_2_to_the_53,
    predecessors_stop_at_a_vertex_past_the_cutoff,
    a_buffer_of_doubles_refuses_large_totals_of_a_second_cost,
]
