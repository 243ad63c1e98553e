"""A pandas DataFrame, read as a CSV file of it would be.

The library chooses the columns and applies the rules of direction. Here they are only taken apart.
"""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._options import Options, text
from ._tables import column_of, is_plain_integer

if TYPE_CHECKING:
    import pandas

COLUMN_KEYWORDS = ("weight", "along", "direction", "reverse_weight")
SAMPLE_ROWS = 199
NUMBERED_NAME = re.compile(r'[0-9]+ "(-?[0-9]+)"')


def has_names(frame: pandas.DataFrame) -> bool:
    return not all(isinstance(name, Integral) for name in frame.columns)


def graph_from_square(
    frame: pandas.DataFrame, keywords: Mapping[str, Any], options: Options
) -> tuple[_native.Graph, tuple[Hashable, ...]] | None:
    """The graph and its labels, if the library takes the frame for a matrix."""
    rows = frame.iloc[: frame.shape[1] + 1]  # one more row than columns shows that it is none
    corner = "" if frame.index.name is None else str(frame.index.name)
    if frame.columns.name is not None:
        corner += f"\\{frame.columns.name}"
    side = corner, np.arange(len(rows)), tuple(str(label).strip() for label in rows.index)
    cells = (
        column_of(name, column.astype("Int8") if column.dtype.kind == "b" else column)
        for name, column in rows.items()
    )
    flags = {name: text(keywords.get(name)) for name in ("format", "zeros")}
    graph = _native.graph_from_square(
        (side, *cells), {**options, **column_flags(frame, keywords), **flags}
    )
    order = _native.vertex_count(graph)
    return (graph, tuple(frame.columns[-order:])) if order else None


def column_flags(frame: pandas.DataFrame, keywords: Mapping[str, Any]) -> Options:
    """A column's own name goes as its number, since it may be no text, or look like a number."""
    names = list(frame.columns)

    def flag(value: Hashable | None) -> str | None:
        is_name = value is not None and names.count(value) == 1
        return text(names.index(value) + 1 if is_name else value)

    flags: Options = {name.replace("_", "-"): flag(keywords.get(name)) for name in COLUMN_KEYWORDS}
    flags["skims"] = tuple(str(flag(column)) for column in keywords.get("skims", ()))
    ends = keywords.get("columns")
    if ends is not None:
        ends = ends.split(",") if isinstance(ends, str) else ends
        flags["columns"] = ",".join(str(flag(end)) for end in ends)
    return flags


def number_vertices(
    sources: pandas.Series, targets: pandas.Series
) -> tuple[NDArray[np.int64], list[Hashable], _native.TableColumn]:
    """Each row's two places among the distinct labels, those labels, and the library's column."""
    import pandas

    plain = is_plain_integer(sources.dtype) and is_plain_integer(targets.dtype)
    ends = np.empty(2 * len(sources), np.int64 if plain else object)
    ends[0::2], ends[1::2] = sources.to_numpy(ends.dtype), targets.to_numpy(ends.dtype)
    try:
        vertices, distinct = pandas.factorize(ends, sort=plain)
    except TypeError as error:
        raise ValueError(
            f"the DataFrame has a source or target that is no label: {error}"
        ) from None
    if plain:
        return vertices, distinct.tolist(), ("", distinct, None)

    labels = [label.strip(" \t") if isinstance(label, str) else label for label in distinct]
    position = {label: vertex for vertex, label in enumerate(dict.fromkeys(labels))}
    renumbered = np.array([position[label] if label != "" else -1 for label in labels] + [-1])
    vertices, labels = renumbered[vertices], list(position)
    for row in np.flatnonzero(vertices < 0)[:1] // 2:
        raise ValueError(
            f"the DataFrame's iloc[{row}]: the source or target is empty; fill it in, or drop it"
        )
    texts = [str(label) for label in labels]
    if len(set(texts)) < len(texts):
        last = dict(zip(texts, labels, strict=True))
        label = next(label for label in labels if last[str(label)] is not label)
        raise ValueError(
            f"the DataFrame has the labels {label!r} and {last[str(label)]!r}, which may be one"
            " vertex or two; give both end columns one type, as with astype(str)"
        )
    return vertices, labels, ("", np.arange(len(texts), dtype=np.int64), tuple(texts))


def graph_from_frame(
    frame: pandas.DataFrame, keywords: Mapping[str, Any], options: Options
) -> tuple[_native.Graph, tuple[Hashable, ...]]:
    """The library's graph, and the label of each vertex."""
    indexed = [name for name in frame.index.names if name is not None and name not in frame]
    if indexed:
        frame = frame.reset_index(indexed)
    if len(frame) == 0 or frame.shape[1] < 2:
        raise ValueError("a DataFrame of edges needs a row, and columns for the source and target")
    top = [column_of(*column) for column in frame.iloc[:SAMPLE_ROWS].items()]
    named, options = has_names(frame), {**options, **column_flags(frame, keywords)}
    ways = [name for name in ("direction", "reverse_weight") if keywords.get(name) is not None]
    directed, warn = keywords.get("directed"), options["warn"]
    if ways and directed is not None and callable(warn):
        warn(f"directed={bool(directed)} overrides {ways[0]}; pass only one")
    try:
        chosen = _native.choose_columns(tuple(top), named, options)
    except ValueError as error:
        if named:
            raise
        # An integer keyword is taken as a name first, so the columns' numbers would mislead.
        raise ValueError(NUMBERED_NAME.sub(r"\1", str(error))) from None
    source, target, *others = np.frombuffer(chosen, np.intp).tolist()
    ends, labels, spelt = number_vertices(frame.iloc[:, source], frame.iloc[:, target])
    for at in set(others) - {-1}:
        top[at] = column_of(frame.columns[at], frame.iloc[:, at])
    graph = _native.graph_from_frame(
        tuple(top), named, np.require(ends, np.int64, "C"), (spelt,), options
    )
    if spelt[2] is None:
        return graph, tuple(labels)
    # The library has ordered the labels, and may have respelt 7.0 as 7.
    given, texts = dict(zip(spelt[2], labels, strict=True)), _native.labels(graph)
    kind = str if any(isinstance(given[old], str) for old in given.keys() - texts) else int
    return graph, tuple(given[new] if new in given else kind(new) for new in texts)
