"""Questions put to libapsp.so, through ctypes. A new function joins as one @output."""

import ctypes as c
from contextlib import ExitStack, contextmanager
from functools import cache

import numpy as np
from checks import (
    DTYPES,
    Refused,
    check_matrix,
    check_path,
    expect,
    expect_answerable,
    expect_equal,
    output,
)
from harness import BUILD
from program import write_graph

LIBRARY = BUILD / "libapsp.so"
TYPE_CODES = {"auto": 0, "u16": 1, "i32": 2, "f32": 3, "f64": 4, "i64": 5}
NO_PREDECESSOR = -9999
BlockCallback = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_size_t, c.c_size_t, c.c_void_p)


class Array(c.Structure):
    _fields_ = ("data", c.c_void_p), ("type", c.c_int)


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


@contextmanager
def posed(rng, case, folder):
    """Gives the graph, from arrays or from a file, and the options."""
    graph, options = c.c_void_p(), c.c_void_p()
    with ExitStack() as cleanup:
        cleanup.callback(library().apsp_options_free, options)
        cleanup.callback(library().apsp_graph_free, graph)
        call("apsp_options_create", c.byref(options))
        set_options(options, case.options)
        for name, vertices in case.lists.items():
            count = c.c_size_t(len(vertices))
            call("apsp_options_set_vertices", options, name.encode(), array(vertices), count)
        if case.dense or rng.random() < 0.2:
            name, reading = write_graph(case, folder)
            set_options(options, reading)
            call("apsp_graph_read", bytes(folder / name), options, c.byref(graph))
        else:
            sizes = c.c_size_t(case.vertices), c.c_size_t(len(case.edges))
            columns = map(array, [*zip(*case.edges, strict=True), case.tolls])
            call("apsp_graph_from_edges", *sizes, *columns, options, c.byref(graph))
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
    if "undirected" in case.options and not {"sources", "targets"} & case.lists.keys():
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


@output(without=("ways",))
def library_file(rng, case, folder):
    code, path = TYPE_CODES[case.options.get("dtype", "auto")], folder / "dist.bin"
    with posed(rng, case, folder) as (graph, options):
        call("apsp_solve_to_file", graph, options, code, bytes(path))
    check_matrix(case, np.load(path))


@output(without=("ways", "kernel", "types"), weight=2, on_gpu=False)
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
