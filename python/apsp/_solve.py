"""Solving a graph whose vertices have labels."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._distances import Distances, load
from ._graph_objects import graph_from_object
from ._labels import LabelIndex
from ._options import DTYPES, TYPE_CODES, Options, machine_options, result_dtype, switch, text


def solve(
    graph: object,
    *,
    output: str | os.PathLike[str] | None = None,
    directed: bool | None = None,
    weight: Hashable | None = None,
    unweighted: bool = False,
    along: Hashable | None = None,
    sources: Iterable[Hashable] | None = None,
    targets: Iterable[Hashable] | None = None,
    no_through: Iterable[Hashable] | None = None,
    cutoff: float | None = None,
    dtype: DTypeLike | None = None,
    kernel: str = "auto",
    device: str = "auto",
    threads: int | None = None,
    memory: int | str | None = None,
    format: str | None = None,
    columns: str | None = None,
    zeros: str | None = None,
    through_zones: bool = False,
    direction: Hashable | None = None,
    reverse_weight: Hashable | None = None,
    labels: str | None = None,
) -> Distances:
    """The distances in a graph file, or in a graph of NetworkX or python-igraph.

    The keywords are the flags of the apsp command; `sources`, `targets` and `no_through` list
    labels, or are "zones". With `output`, the result is written there and mapped, so it need not
    fit in memory.
    """
    options = machine_options(kernel, device, threads)
    options.update(memory=text(memory), cutoff=text(cutoff))
    file_options: Options = {
        "format": text(format),
        "columns": text(columns),
        "zeros": text(zeros),
        "direction": text(direction),
        "reverse-weight": text(reverse_weight),
        "labels": text(labels),
        "through-zones": switch(through_zones),
    }
    named_dtype = None if dtype is None else result_dtype(dtype)
    if output is not None and os.fsdecode(output).lower().endswith((".csv", ".csv.gz")):
        raise ValueError("output names a result file, not a table; use to_pandas().to_csv()")

    names: tuple[Hashable, ...]
    if isinstance(graph, str | bytes | os.PathLike):
        os.stat(graph)  # for Python's own FileNotFoundError
        options.update(file_options, weight=text(weight), along=text(along))
        options["unweighted"] = switch(unweighted)
        if directed is not None:
            options["directed" if directed else "undirected"] = switch(True)
        made = _native.read_graph(os.fsencode(graph), options)
        names = _native.labels(made)
    elif any(value is not None for value in file_options.values()):
        raise ValueError(f"{', '.join(file_options)} apply only to a file".replace("-", "_"))
    else:
        made, names = graph_from_object(graph, directed, weight, unweighted, along, options)
        name_vertices(made, names, required=output is not None)

    rows = select("sources", sources, made, names, options)
    chosen_columns = select("targets", targets, made, names, options)
    select("no-through", no_through, made, names, options)
    type_code = _native.auto_type(made, options) if named_dtype is None else TYPE_CODES[named_dtype]
    if output is None:
        matrix = np.empty((len(rows), len(chosen_columns)), DTYPES[type_code])
        _native.solve(made, options, matrix)
    else:
        _native.solve_to_file(made, options, type_code, os.fsencode(output))
        matrix = load(output).matrix
    return Distances(matrix, rows, chosen_columns)


def name_vertices(graph: _native.Graph, labels: tuple[Hashable, ...], required: bool) -> None:
    """Labels that cannot be told apart as text bar a file; messages can do with numbers."""
    try:
        _native.set_labels(graph, tuple(map(str, labels)))
    except ValueError as error:
        if required:
            raise ValueError(f"a result file holds labels as text: {error}") from None


def select(
    name: str,
    wanted: Iterable[Hashable] | None,
    graph: _native.Graph,
    labels: tuple[Hashable, ...],
    options: Options,
) -> tuple[Hashable, ...]:
    """Sets the option `name` to the wanted vertices, and gives their labels."""
    if wanted is None:
        return labels
    if isinstance(wanted, str):
        if wanted != "zones":
            raise TypeError(f'{name} must be a list of labels, or "zones"')
        wanted = labels[: _native.zone_count(graph)]
        if not wanted:
            raise ValueError(f"{name}: only a TNTP file has zones")
    index = LabelIndex(labels)
    try:
        vertices = [index.find(label) for label in wanted]
    except KeyError as error:
        raise ValueError(f"{name}: the graph has no vertex {error.args[0]!r}") from None
    options[name] = np.array(vertices, np.int64)
    return tuple(labels[vertex] for vertex in vertices)
