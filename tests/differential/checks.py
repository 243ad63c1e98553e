"""Compares answers with the exact ones, however they were obtained."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
import rules

DTYPES = {"u16": "<u2", "i32": "<i4", "i64": "<i8", "f32": "<f4", "f64": "<f8"}
OUTPUTS = []


def output(*, without=(), weight=1, on_gpu=True):
    """Registers function(rng, case, folder), which asks a question and checks the answer.

    `without` names the features that do not apply to it.
    """

    def register(ask):
        ask.without, ask.weight, ask.on_gpu = without, weight, on_gpu
        OUTPUTS.append(ask)
        return ask

    return register


class Refused(Exception):
    """Its arguments are the status and the message."""


def expect(holds, message):
    if not holds:
        raise AssertionError(message)


def expect_equal(what, got, wanted):
    expect(got == wanted, f"{what} is {got}, not {wanted}")


def expect_answerable(case):
    expect(not case.truth.has_negative_cycle, "a negative cycle went unnoticed")


def expect_number(what, got, wanted, tolerance=0, dtype="f64"):
    """With no tolerance, `got` is the type's nearest value. Unreachable is None or inf."""
    if wanted is None or got in (None, math.inf):
        right = wanted is None and got in (None, math.inf)
    elif got == wanted:
        right = True
    elif tolerance:
        right = abs(Fraction(got) - wanted) <= tolerance + abs(wanted) * rules.EPSILON[dtype]
    elif dtype == "f32":  # a double's rounding may come first
        half_step = Fraction(float(np.spacing(np.float32(abs(got))))) / 2
        right = abs(Fraction(got) - wanted) <= half_step + abs(wanted) * rules.EPSILON["f64"]
    else:
        right = wanted.denominator > 1 and got == float(wanted)
    if not right:
        shown = wanted if wanted is None or wanted.denominator == 1 else float(wanted)
        raise AssertionError(f"{what} is {got}, not {shown}")


def check_rows(case, rows, dtype):
    expect_answerable(case)
    allowed = rules.stored_types(case)
    expect(dtype in allowed, f"the stored type is {dtype}, not one of {allowed}")
    for s, row in zip(case.sources, rows, strict=True):
        for t, got in zip(case.targets, row, strict=True):
            wanted = case.truth.distance(s, t)
            tolerance = wanted is not None and rules.tolerance(case, case.answers, wanted)
            if case.options.get("dtype") == "f64" and wanted and abs(wanted) > 2**53:
                tolerance += 1  # and so a double's own rounding
            real = dtype if dtype == "f32" else "f64"
            expect_number(f"the distance from {s} to {t}", got, wanted, tolerance, real)


def check_matrix(case, matrix):
    (dtype,) = (name for name, code in DTYPES.items() if matrix.dtype == code)
    unreachable = np.iinfo(matrix.dtype).max if dtype in rules.RANGES else math.inf
    rows = [[None if d == unreachable else d for d in row] for row in matrix.tolist()]
    check_rows(case, rows, dtype)


def check_path(case, source, target, path):
    """It is a shortest route; and of those that clearly tie, one with the fewest edges."""
    best, what = case.truth.route(source, target), f"the route {path} from {source} to {target}"
    expect_equal(f"the ends of {what}", path[:1] + path[-1:], [source, target] if best else [])
    if not best:
        return
    expect(not set(path[1:-1]) & set(case.lists.get("no-through", ())), f"{what} is barred")
    taken = case.truth.along(path)
    tolerances = [
        rules.tolerance(case, costs, total) + rules.tie_tolerance(case, costs, total)
        for costs, total in ((case.weights, best.weight), (case.answers, best.toll))
    ]
    expect(taken.weight - best.weight <= 2 * tolerances[0], f"{what} is not a shortest one")
    expect(taken.toll - best.toll <= 2 * tolerances[1], f"{what} has too large a second cost")
    tied = (taken.weight, taken.toll) == (best.weight, best.toll)
    expect(taken.hops <= best.hops or not tied, f"{what} has too many edges")


def check_edges(case, path, edges):
    """Each is the position, from 0, of an edge that makes its step at the least costs."""
    steps = list(pairwise(path))
    expect_equal(f"the number of edges along {path}", len(edges), len(steps))
    for step, edge in zip(steps, edges, strict=True):
        what = f"edge {edge}, from {step[0]} to {step[1]},"
        if case.dense:
            cells = [step, step[::-1]] if "undirected" in case.options else [step]
            listed = case.matrix_as_text
            cell = sorted(case.edges)[edge][:2] if listed else divmod(edge, case.vertices)
            expect(cell in cells, f"{what} is another cell")
            continue
        weights = [w for *ends, w, i in case.arcs if (*ends, i) == (*step, edge)]
        expect(weights, f"{what} does not join them")
        weight = 1 if "unweighted" in case.options else rules.value_of(min(weights))
        least = case.truth.along(step)
        excess = weight - least.weight
        expect(excess <= rules.tolerance(case, case.weights, weight), f"{what} is not the least")
        if case.tolls:
            toll = case.answers.values[edge]
            excess = toll - least.toll
            expect(excess <= rules.tolerance(case, case.answers, toll), f"{what} costs too much")


def check_route(case, source, target, got):
    """`got` has the keys of `route --json`, but its vertices are numbers and its edges from 0."""
    check_path(case, source, target, got["path"])
    check_edges(case, got["path"], got["edges"])
    best = case.truth.route(source, target)
    totals = [("distance", case.answers, best and best.toll)]
    totals += [("weight", case.weights, best and best.weight)] * bool(case.tolls)
    for key, costs, wanted in totals:
        tolerance = best and rules.tolerance(case, costs, wanted)
        tolerance = best and tolerance + rules.tie_tolerance(case, costs, wanted)
        expect_number(f"the {key} from {source} to {target}", got[key], wanted, tolerance)
