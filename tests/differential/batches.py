"""The batch calls, which have solvers of their own for small graphs."""

import ctypes as c
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from checks import check_edges, check_matrix, check_path, expect, expect_answerable, output
from library import (
    TYPE_CODES,
    Array,
    Statistics,
    array,
    call,
    check_figures,
    empty_result,
    library,
    set_options,
)
from loads import Loads, check_betweenness

WITHOUT = ("dense_input", "ways", "second_cost", "skims", "turns", "subsets", "barred")
PLAIN = (*WITHOUT, "kernel", "types", "machine")


class Matrix(c.Structure):
    _fields_ = (
        ("vertex_count", c.c_size_t),
        *((name, Array) for name in ("weights", "offsets", "heads")),
        ("strides", c.c_size_t * 2),
    )


def by_tail(case):
    return replace(case, edges=sorted(case.edges, key=lambda edge: edge[0]))


@contextmanager
def twice(case):
    """The first arguments for a batch of two copies. The edges ascend by tail."""
    tails, heads, weights = map(list, zip(*case.edges, strict=True)) if case.edges else ([], [], [])
    offsets = np.searchsorted(tails, range(case.vertices + 1)).tolist()
    columns = array(weights), array(offsets), array(heads)
    options = c.c_void_p()
    call("apsp_options_create", c.byref(options))
    try:
        set_options(options, case.options)
        yield (Matrix * 2)(*[Matrix(case.vertices, *columns)] * 2), c.c_size_t(2), options
    finally:
        library().apsp_options_free(options)


def addresses(arrays):
    return (c.c_void_p * len(arrays))(*(own.ctypes.data for own in arrays))


@output(without=PLAIN, on_gpu=False)
def batch_distances(rng, case, folder):
    case.options["dtype"] = "f64"
    case, found = by_tail(case), [empty_result(case, "f64") for _ in range(2)]
    with twice(case) as given:
        call("apsp_solve_batch", *given, TYPE_CODES["f64"], addresses(found))
    check_matrix(case, rng.choice(found))


@output(without=(*PLAIN, "cutoff"), on_gpu=False)
def batch_paths(rng, case, folder):
    case.options["dtype"] = "f64"
    case, n = by_tail(case), case.vertices
    most = n if n <= 40 else 8
    found = np.full((2, n, n, most), 12345, np.int32)
    with twice(case) as given:
        call("apsp_path_edges_batch", *given, c.c_size_t(most), addresses(found))
    expect_answerable(case)
    for _ in range(20):
        source, target = rng.randrange(n), rng.randrange(n)
        listed = rng.choice(found)[source, target].tolist()
        edges = [edge for edge in listed if edge != -1]
        expect(listed[: len(edges)] == edges, f"the edges {listed} have a gap")
        path = [source] if edges or source == target else []
        for edge in edges:
            path.append(sum(case.edges[edge][:2]) - path[-1])
        if len(edges) < most:
            check_path(case, source, target, path)
            check_edges(case, path, edges)


@output(without=(*WITHOUT, "types", "opportunities"), on_gpu=False)
def batch_stats(rng, case, folder):
    case.options |= {"harmonic": True, "histogram": 7} if rng.random() < 0.5 else {}
    case, made = by_tail(case), (c.POINTER(Statistics) * 2)()
    try:
        with twice(case) as given:
            call("apsp_stats_batch", *given, made)
        check_figures(case, rng.choice(made).contents)
    finally:
        for own in made:
            library().apsp_statistics_free(own)


@output(without=PLAIN, weight=2, on_gpu=False)
def batch_betweenness(rng, case, folder):
    case, made = by_tail(case), (c.POINTER(Loads) * 2)()
    try:
        with twice(case) as given:
            call("apsp_betweenness_batch", *given, made)
        loads = rng.choice(made).contents
        edges = [(loads.tails[i], loads.heads[i], loads.edges[i]) for i in range(loads.edge_count)]
        check_betweenness(case, loads.vertices[: case.vertices], edges)
    finally:
        for own in made:
            library().apsp_loads_free(own)
