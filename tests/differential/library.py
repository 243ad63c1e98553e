"""Questions put to libapsp.so, through ctypes. A new function joins as one @output."""

import ctypes as c
import json
import math
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

import numpy as np
from checks import (
    DTYPES,
    Refused,
    check_matrix,
    check_path,
    check_route,
    check_rows,
    expect,
    expect_answerable,
    expect_equal,
    output,
)
from harness import BUILD
from program import Tally, check_accessibility, check_totals, skim_names, write_graph

LIBRARY = BUILD / "libapsp.so"
TYPE_CODES = {"auto": 0, "u16": 1, "i32": 2, "f32": 3, "f64": 4, "i64": 5}
NO_PREDECESSOR = -9999
BlockCallback = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_size_t, c.c_size_t, c.c_void_p)
PairCallback = c.CFUNCTYPE(
    c.c_int, c.c_void_p, c.c_size_t, c.c_size_t, c.POINTER(c.c_uint32), c.c_void_p
)


class Array(c.Structure):
    _fields_ = ("data", c.c_void_p), ("type", c.c_int)


class Statistics(c.Structure):
    _fields_ = (
        ("reachable_pairs", c.c_uint64),
        ("distance_sum", c.c_longdouble),
        ("diameter", c.c_longdouble),
        ("mean_distance", c.c_double),
        ("efficiency", c.c_double),
        ("row_count", c.c_size_t),
        ("reach", c.POINTER(c.c_int64)),
        ("eccentricity", Array),
        ("closeness", c.POINTER(c.c_double)),
        ("harmonic", c.POINTER(c.c_double)),
        ("json", c.c_char_p),
        ("accessibility", c.POINTER(c.c_double)),
    )


class Route(c.Structure):
    _fields_ = (
        ("distance", c.c_longdouble),
        ("weight", c.c_longdouble),
        ("vertex_count", c.c_size_t),
        ("vertices", c.POINTER(c.c_uint32)),
        ("edges", c.POINTER(c.c_int64)),
    )


RouteCallback = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_size_t, c.POINTER(Route))


def array(numbers):
    if not numbers:
        return Array()
    dtype = "i64" if all(isinstance(number, int) for number in numbers) else "f64"
    cells = np.array(numbers, DTYPES[dtype])
    view = Array(cells.ctypes.data, TYPE_CODES[dtype])
    view.cells = cells  # keeps them alive
    return view


@cache
def library():
    return c.CDLL(str(LIBRARY))


def call(name, *arguments):
    error = c.create_string_buffer(2048)
    status = getattr(library(), name)(*arguments, error)
    if status:
        raise Refused(status, error.value.decode())


def set_options(options, values):
    for name, value in values.items():
        if name != "dtype":
            text = "true" if value is True else str(value)
            call("apsp_options_set", options, name.encode(), text.encode())


def set_vertices(options, name, vertices):
    count = c.c_size_t(len(vertices))
    call("apsp_options_set_vertices", options, name.encode(), array(vertices), count)


def prepare(rng, case, graph, options):
    """Leaves the graph with what a question about other vertices has taught it."""
    call("apsp_graph_prepare", graph)
    count = rng.randint(1, min(case.vertices, 20))
    for name in "sources", "targets":
        set_vertices(options, name, rng.sample(range(case.vertices), count))
    with suppress(Refused):
        if rng.random() < (0.8 if "reverse" in case.options else 0.3):
            figures = c.c_void_p()
            call("apsp_stats", graph, options, c.byref(figures))
            library().apsp_statistics_free(figures)
        else:
            dtype = rng.choice([case.options.get("dtype", "f64"), "f32", "f64", "i64"])
            matrix = np.empty((count, count), DTYPES[dtype])
            call("apsp_solve", graph, options, TYPE_CODES[dtype], *whole(matrix))
    for name in "sources", "targets":
        set_vertices(options, name, case.lists.get(name, []))


@contextmanager
def posed(rng, case, folder):
    """Gives the graph, from arrays or from a file and perhaps prepared, and the options."""
    graph, options = c.c_void_p(), c.c_void_p()
    with ExitStack() as cleanup:
        cleanup.callback(library().apsp_options_free, options)
        cleanup.callback(library().apsp_graph_free, graph)
        call("apsp_options_create", c.byref(options))
        set_options(options, case.options)
        for name, vertices in case.lists.items():
            set_vertices(options, name, vertices)
        if case.amounts:
            amounts = array([case.amounts.get(v, 0) for v in range(case.vertices)])
            call("apsp_options_set_opportunities", options, amounts, c.c_size_t(case.vertices))
        if case.dense or case.turns or rng.random() < 0.2:
            name, reading = write_graph(case, folder)
            set_options(options, reading)
            for column in skim_names(case):
                call("apsp_options_add_skim", options, column.encode())
            call("apsp_graph_read", bytes(folder / name), options, c.byref(graph))
        else:
            sizes = c.c_size_t(case.vertices), c.c_size_t(len(case.edges))
            columns = map(array, [*zip(*case.edges, strict=True), case.tolls])
            arrays = [array(skim) for skim in case.skims]
            skims = [(Array * len(arrays))(*arrays), c.c_size_t(len(arrays))] if arrays else []
            make = "apsp_graph_with_skims" if skims else "apsp_graph_from_edges"
            call(make, *sizes, *columns, *skims, options, c.byref(graph))
        if rng.random() < 0.5:
            prepare(rng, case, graph, options)
        yield graph, options


def empty_result(case, dtype):
    """Filled with what is rarely an answer, so that a cell left unwritten shows."""
    return np.full((len(case.sources), len(case.targets)), 12345, DTYPES[dtype])


def named_type(case, graph, options):
    if "dtype" in case.options:
        return case.options["dtype"]
    code = c.c_int()
    call("apsp_auto_type", graph, options, c.byref(code))
    return list(TYPE_CODES)[code.value]


def whole(matrix):
    return c.c_void_p(matrix.ctypes.data), c.c_size_t(matrix.size)


@output(without=("ways",), weight=3)
def buffer(rng, case, folder):
    with posed(rng, case, folder) as (graph, options):
        dtype = named_type(case, graph, options)
        matrix = empty_result(case, dtype)
        call("apsp_solve", graph, options, TYPE_CODES[dtype], *whole(matrix))
    check_matrix(case, matrix)
    is_part = {"sources", "targets"} & case.lists.keys()
    if "undirected" in case.options and not (is_part or case.turns):
        expect((matrix == matrix.T).all(), "the buffer of an undirected graph is not symmetric")


@output(without=("ways", "subsets", "barred", "kernel", "types", "machine", "cutoff"), on_gpu=False)
def plain_buffer(rng, case, folder):
    """With no options, small graphs have a solver of their own."""
    if case.vertices > 64:
        case.lists["sources"] = [0, case.vertices - 1]
    buffer(rng, case, folder)


@output(without=("ways",), weight=2)
def blocks(rng, case, folder):
    rows = []

    def take(state, first, count, cells):
        rows.extend(range(first, first + count))
        block = matrix[first : first + count]
        c.memmove(block.ctypes.data, cells, block.nbytes)
        return 0

    with posed(rng, case, folder) as (graph, options):
        dtype = named_type(case, graph, options)
        matrix = empty_result(case, dtype)
        call("apsp_solve_to_blocks", graph, options, TYPE_CODES[dtype], BlockCallback(take), None)
    expect_equal("the rows handed over", sorted(rows), list(range(len(case.sources))))
    check_matrix(case, matrix)


@output(without=("ways",), weight=2)
def sparse_rows(rng, case, folder):
    given = []

    def take(state, row, count, columns, cells):
        distances = np.empty(count, DTYPES[dtype])
        c.memmove(distances.ctypes.data, cells, distances.nbytes)
        given.append((row, columns[:count], distances.tolist()))
        return 0

    with posed(rng, case, folder) as (graph, options):
        dtype = named_type(case, graph, options)
        call("apsp_solve_to_pairs", graph, options, TYPE_CODES[dtype], PairCallback(take), None)
    given.sort()
    expect_equal("the rows handed over", [row for row, *_ in given], list(range(len(case.sources))))
    for row, columns, _ in given:
        expect_equal(f"the order of row {row}", columns, sorted(set(columns)))
    rows = [dict(zip(columns, distances, strict=True)) for _, columns, distances in given]
    check_rows(case, [[row.get(j) for j in range(len(case.targets))] for row in rows], dtype)
    expect_equal("the number of pairs", sum(map(len, rows)), len(case.truth.distances()))


@output(without=("ways",), weight=2)
def library_file(rng, case, folder):
    code, path = TYPE_CODES[case.options.get("dtype", "auto")], folder / "dist.bin"
    with posed(rng, case, folder) as (graph, options):
        call("apsp_solve_to_file", graph, options, code, bytes(path))
    check_matrix(case, np.load(path))


def every_pair(rows, columns):
    return array([row for row in rows for _ in columns]), array([*columns] * len(rows))


@output(without=("ways", "second_cost"), weight=3, on_gpu=False)
def library_compact(rng, case, folder):
    case.options["compact"] = True
    code, path = TYPE_CODES[case.options.get("dtype", "auto")], bytes(folder / "dist.bin")
    with posed(rng, case, folder) as (graph, options):
        call("apsp_solve_to_file", graph, options, code, path)
    result, rows, columns = c.c_void_p(), range(len(case.sources)), range(len(case.targets))
    call("apsp_result_open", path, c.byref(result))
    block = empty_result(case, list(TYPE_CODES)[library().apsp_result_type(result)])
    pairs = block.copy()
    lists = array(rows), c.c_size_t(len(rows)), array(columns), c.c_size_t(len(columns))
    call("apsp_result_block", result, None, *lists, whole(block)[0])
    call("apsp_result_pairs", result, None, *every_pair(rows, columns), *whole(pairs)[::-1])
    library().apsp_result_close(result)
    check_matrix(case, block)
    expect((block == pairs).all(), "pairs and a block differ")


def pay_for_labels(case, graph, options):
    """Asks a prepared graph for so many distances that it builds hub labels."""
    ends = np.arange(100_000, dtype=np.int64) % case.vertices
    listed, found = Array(ends.ctypes.data, TYPE_CODES["i64"]), np.empty(len(ends))
    call("apsp_graph_prepare", graph)
    cells, count = whole(found)
    call("apsp_pairs", graph, options, listed, listed, count, TYPE_CODES["f64"], cells)


@output(without=("ways", "kernel", "types"), weight=3, on_gpu=False)
def library_pairs(rng, case, folder):
    with posed(rng, case, folder) as (graph, options):
        if rng.random() < 0.5:
            pay_for_labels(case, graph, options)
        dtype = named_type(case, graph, options)
        cells, count = whole(matrix := empty_result(case, dtype))
        ends = every_pair(case.sources, case.targets)
        call("apsp_pairs", graph, options, *ends, count, TYPE_CODES[dtype], cells)
    check_matrix(case, matrix)


@output(without=("ways",), weight=3)
def library_skims(rng, case, folder):
    count, code = 1 + len(case.skims), TYPE_CODES[case.options.get("dtype", "auto")]
    codes = (c.c_int * count)(*[code] * count)
    with posed(rng, case, folder) as (graph, options):
        if not code:
            call("apsp_skim_types", graph, options, codes, c.c_size_t(count))
        matrices = [empty_result(case, list(TYPE_CODES)[each]) for each in codes]
        buffers = (c.c_void_p * count)(*(matrix.ctypes.data for matrix in matrices))
        sizes = c.c_size_t(count), c.c_size_t(matrices[0].size)
        call("apsp_skims", graph, options, code, buffers, *sizes)
    for view, matrix in zip(case.outputs, matrices, strict=True):
        check_matrix(view, matrix)


@output(without=("ways", "types"), weight=3)
def predecessors(rng, case, folder):
    case.lists.pop("targets", None)  # a route is followed back through every column
    if case.weights.negative:  # which may then lie past the cutoff
        case.options.pop("cutoff", None)
    before = empty_result(case, "i32")
    with posed(rng, case, folder) as (graph, options):
        call("apsp_predecessors", graph, options, *whole(before))
    expect_answerable(case)
    for source, row in zip(case.sources, before.tolist(), strict=True):
        expect_equal(f"the predecessor of the source {source}", row[source], NO_PREDECESSOR)
        for target in rng.sample(case.targets, min(case.vertices, 12)):
            path = [target]
            while row[path[0]] != NO_PREDECESSOR and len(path) <= case.vertices:
                path.insert(0, row[path[0]])
            check_path(case, source, target, path if path != [target] or target == source else [])


@output(without=("ways",), weight=2)
def library_stats(rng, case, folder):
    case.options.pop("dtype", None)
    case.options |= {"harmonic": True, "histogram": 7} if rng.random() < 0.5 else {}
    made = c.POINTER(Statistics)()
    with posed(rng, case, folder) as (graph, options):
        call("apsp_stats", graph, options, c.byref(made))
    try:
        check_figures(case, made.contents)
    finally:
        library().apsp_statistics_free(made)


def check_figures(case, figures):
    expect_answerable(case)
    total, report = Tally(case, case.sources), json.loads(figures.json)
    check_totals(total, report)
    expect_equal("reachable_pairs", figures.reachable_pairs, len(total.reached))
    if "harmonic" in case.options:
        total.check_harmonic("the efficiency", unless_nan(figures.efficiency))
        total.check_histogram(report["histogram"], case.options["histogram"])
    expect_equal("the number of rows", figures.row_count, len(case.sources))
    cell = c.c_int64 if figures.eccentricity.type == TYPE_CODES["i64"] else c.c_double
    eccentricity = c.cast(figures.eccentricity.data, c.POINTER(cell))
    for row, source in enumerate(case.sources):
        own = Tally(case, [source])
        expect_equal(f"the reach of {source}", figures.reach[row], len(own.reached))
        own.check_largest(f"the eccentricity of {source}", eccentricity[row], 0)
        own.check_closeness(f"the closeness of {source}", unless_nan(figures.closeness[row]))
        if "harmonic" in case.options:
            own.check_harmonic(f"the harmonic of {source}", unless_nan(figures.harmonic[row]))
        if case.amounts:
            check_accessibility(case, source, figures.accessibility[row])


def unless_nan(figure):
    return None if math.isnan(figure) else figure


@output(without=("ways", "kernel", "types"), weight=2, on_gpu=False)
def library_routes(rng, case, folder):
    case.options["keep-edges"] = True
    pairs = [(rng.choice(case.sources), rng.choice(case.targets)) for _ in range(20)]
    found = []

    def take(state, index, pointer):
        route = pointer.contents
        count = route.vertex_count
        # ctypes would round these to doubles.
        lengths = np.frombuffer(route, np.longdouble, 2)
        distance, weight = (int(x) if np.isfinite(x) and x % 1 == 0 else float(x) for x in lengths)
        path, edges = route.vertices[:count], route.edges[: max(count - 1, 0)]
        found.append({"distance": distance, "weight": weight, "path": path, "edges": edges})
        return 0

    with posed(rng, case, folder) as (graph, options):
        if rng.random() < 0.4:
            pay_for_labels(case, graph, options)
        ends = map(array, zip(*pairs, strict=True))
        count = c.c_size_t(len(pairs))
        call("apsp_routes", graph, options, *ends, count, RouteCallback(take), None)
    expect_answerable(case)
    for pair, got in zip(pairs, found, strict=True):
        check_route(case, *pair, got)
