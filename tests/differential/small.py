"""The questions whose answers are small: the nearest targets, the diameter, and new weights."""

import ctypes as c
import json
import math
from itertools import pairwise

import numpy as np
import rules
from checks import (
    DTYPES,
    check_matrix,
    expect,
    expect_answerable,
    expect_equal,
    expect_number,
    output,
)
from library import TYPE_CODES, Array, array, call, empty_result, library, named_type, posed, whole
from program import Tally, number, read_csv, run


def check_nearest(case, source, k, found):
    """`found` has a target and a distance for each rank."""
    distances = {t: d for t in case.targets if (d := case.truth.distance(source, t)) is not None}
    wanted = sorted(distances, key=distances.get)[:k]  # a stable sort
    errors = {t: rules.tolerance(case, case.weights, d) for t, d in distances.items()}
    what = f"the nearest of {source}"
    expect_equal(f"the number of {what}", len({t for t, _ in found}), len(wanted))
    for (target, got), best in zip(found, wanted, strict=True):
        expect_number(f"{source} to {target}", got, distances.get(target), errors.get(target, 0))
        gap = abs(distances[target] - distances[best])
        doubt = errors[best] and 4 * (
            errors[best] + rules.TIE * (abs(distances[best]) + case.truth.depth)
        )
        expect(target == best or (doubt and gap <= doubt), f"{what} are {found}, not {wanted}")
    places = list(distances)
    for (first, _), (second, _) in pairwise(found):
        clear = errors[first] <= rules.TIE * abs(distances[first]) / 4
        if clear and distances[first] == distances[second]:
            expect(places.index(first) < places.index(second), f"{what} tie out of order")


def draw_k(rng, case):
    case.options.pop("dtype", None)
    case.options["k"] = rng.choice([1, 2, 3, 7, case.vertices + 1])
    return case.options["k"]


@output(without=("second_cost",), weight=4)
def nearest_file(rng, case, folder):
    k = draw_k(rng, case)
    dtype = run(case, folder, "nearest", "-o", "near.csv")["dtype"]
    header, *rows = read_csv(folder / "near.csv")
    expect_equal("the header", header, ["source", "rank", "target", "distance"])
    for source in case.sources:
        own = [row for row in rows if int(row[0]) == source]
        expect_equal("the ranks", [int(row[1]) for row in own], list(range(1, len(own) + 1)))
        check_nearest(case, source, k, [(int(t), number(d, dtype)) for *_, t, d in own])


class Neighbours(c.Structure):
    _fields_ = (
        ("row_count", c.c_size_t),
        ("k", c.c_size_t),
        ("distances", Array),
        ("targets", c.POINTER(c.c_int64)),
    )


@output(without=("ways", "second_cost"), weight=3)
def library_nearest(rng, case, folder):
    k, made = draw_k(rng, case), c.POINTER(Neighbours)()
    with posed(rng, case, folder) as (graph, options):
        call("apsp_nearest", graph, options, c.byref(made))
    expect_answerable(case)
    near, count = made.contents, len(case.sources) * k
    expect_equal("the shape", (near.row_count, near.k), (len(case.sources), k))
    dtype = DTYPES[list(TYPE_CODES)[near.distances.type]]
    distances = np.frombuffer(c.string_at(near.distances.data, 8 * count), dtype).tolist()
    cells = list(zip(near.targets[:count], distances, strict=True))
    library().apsp_neighbours_free(made)
    for row, source in enumerate(case.sources):
        own = cells[row * k : (row + 1) * k]
        expect(all(d in (math.inf, 2**63 - 1) for t, d in own if t < 0), "a gap has a distance")
        check_nearest(case, source, k, [(case.targets[t], d) for t, d in own if t >= 0])


def check_diameter(case, report):
    expect_answerable(case)
    total = Tally(case, case.sources)
    total.check_largest("the diameter", report["diameter"], None)
    if not total.reached:
        return expect_equal("the pair", (report["source"], report["target"]), (None, None))
    source, target = int(report["source"]), int(report["target"])
    expect(source in case.sources and target in case.targets and source != target, "a wrong pair")
    distance = case.truth.distance(source, target)
    expect_number("the pair's distance", report["diameter"], distance, max(total.errors))


@output(weight=4)
def diameter(rng, case, folder):
    case.options.pop("dtype", None)
    check_diameter(case, run(case, folder, "diameter"))


class FarthestPair(c.Structure):
    _fields_ = (
        ("distance", c.c_longdouble),
        ("source", c.c_size_t),
        ("target", c.c_size_t),
        ("json", c.c_char_p),
    )


@output(without=("ways", "types"), weight=2)
def library_diameter(rng, case, folder):
    made = c.POINTER(FarthestPair)()
    with posed(rng, case, folder) as (graph, options):
        call("apsp_diameter", graph, options, c.byref(made))
    pair = made.contents
    report, ends = json.loads(pair.json), [pair.source, pair.target]
    library().apsp_farthest_pair_free(made)
    check_diameter(case, report)
    expect_equal("the ends", ends, [int(report[end] or 2**64 - 1) for end in ("source", "target")])


@output(without=("ways", "second_cost"), weight=4, on_gpu=False)
def new_weights(rng, case, folder):
    """The graph has other weights in between, and perhaps a closed edge."""
    case.options["keep-edges"] = True
    met = {v for edge in case.edges for v in edge[:2]}
    plain = len(met) == case.vertices and not case.dense and "unweighted" not in case.options
    others = [rng.randint(0, 9) for _ in case.edges]
    others[0] = rng.choice([1, math.inf])
    made = [c.c_void_p(), c.c_void_p()]
    try:
        with posed(rng, case, folder) as (first, options):
            call("apsp_graph_prepare", first)
            graph = first
            for each, weights in zip(made, (others, [w for *_, w in case.edges]), strict=True):
                if plain:
                    given = c.c_size_t(len(weights)), array(weights), Array()
                    call("apsp_graph_with_weights", first, *given, options, c.byref(each))
                    graph = each
                if weights is others and plain:
                    scratch = empty_result(case, "f64")
                    library().apsp_solve(graph, options, TYPE_CODES["f64"], *whole(scratch), None)
            dtype = named_type(case, graph, options)
            matrix = empty_result(case, dtype)
            call("apsp_solve", graph, options, TYPE_CODES[dtype], *whole(matrix))
    finally:
        for each in made:
            library().apsp_graph_free(each)
    check_matrix(case, matrix)
