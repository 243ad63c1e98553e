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
from ._tables import column_of, decimals_of, distinct_words, is_plain_integer

if TYPE_CHECKING:
    import pandas

COLUMN_KEYWORDS = ("weight", "along", "direction", "reverse_weight")
SAMPLE_ROWS = 199
EMPTY_DIAGONAL = ("-", "x", "na")
SOURCE_AXIS = re.compile(r"(source|src|from|origin|orig)(\b|_)", re.IGNORECASE)
TARGET_AXIS = re.compile(r"(target|tgt|to|destination|dest|dst|sink)(\b|_)", re.IGNORECASE)
NUMBERED_NAME = re.compile(r'[0-9]+ "(-?[0-9]+)"')


def has_names(frame: pandas.DataFrame) -> bool:
    return not all(isinstance(name, Integral) for name in frame.columns)


def with_side_as_index(frame: pandas.DataFrame) -> pandas.DataFrame:
    """A matrix that was read without `index_col` has the labels of its rows in its first column."""
    fits = 1 < len(frame) == frame.shape[1] - 1 and isinstance(frame.columns[0], str)
    if fits and sorted(map(str, frame.iloc[:, 0])) == sorted(map(str, frame.columns[1:])):
        return frame.iloc[:, 1:].set_axis(frame.iloc[:, 0])
    return frame


def matrix_of_frame(frame: pandas.DataFrame, keywords: Mapping[str, Any]) -> NDArray[Any] | None:
    """The masked cells of a square table with the same labels on top and at the side; else None."""
    form, zeros, size = keywords.get("format"), keywords.get("zeros"), frame.shape[1]
    if form not in (None, "edgelist", "matrix"):
        raise ValueError(f'a DataFrame\'s format is "edgelist" or "matrix", not {form!r}')
    if zeros not in (None, "edge", "absent"):
        raise ValueError(f'zeros is "edge" or "absent", not {zeros!r}')
    asks_matrix = form == "matrix" or zeros is not None
    names_columns = any(
        keywords.get(name) is not None for name in (*COLUMN_KEYWORDS, "columns", "skims")
    )
    top = [str(label) for label in frame.columns]
    side = [str(label) for label in frame.index] if 0 < size == len(frame) else []
    if form == "edgelist" or names_columns or not (side and sorted(top) == sorted(side)):
        if asks_matrix:
            raise ValueError(
                "a DataFrame is a matrix only if its index and its columns hold the same labels,"
                " and no keyword names a column"
            )
        return None
    if len(set(top)) < size:
        raise ValueError("the matrix has two columns with one label")
    row_of = {label: row for row, label in enumerate(side)}
    rows = frame.iloc[[row_of[label] for label in top]]
    whole = all(is_plain_integer(getattr(dtype, "numpy_dtype", dtype)) for dtype in frame.dtypes)
    if whole and not rows.isna().to_numpy().any():
        cells = rows.to_numpy(np.int64)
    else:
        cells = np.column_stack([reals_of(rows.iloc[:, at], at) for at in range(size)])
    if TARGET_AXIS.match(str(frame.index.name)) or SOURCE_AXIS.match(str(frame.columns.name)):
        cells = np.ascontiguousarray(cells.T)
    if size in (2, 3) and not (asks_matrix or has_names(frame) or np.isinf(cells).any()):
        raise ValueError(
            'so small a DataFrame may be edges or a matrix; pass format="edgelist" or "matrix"'
        )
    return mask_absent_cells(cells, zeros, keywords.get("directed"))


def reals_of(column: pandas.Series, diagonal: int) -> NDArray[np.float64]:
    """A column of a matrix, with NaN for its gaps."""
    if column.dtype.kind in "biu":
        return np.asarray(column.to_numpy(np.float64, na_value=np.nan))
    if column.dtype.kind == "f":
        return decimals_of(column)
    codes, words = distinct_words(column)
    if codes[diagonal] >= 0 and words[codes[diagonal]].strip().lower() in EMPTY_DIAGONAL:
        codes[diagonal] = -1
    reals = np.full(len(words) + 1, np.nan)
    for code in np.unique(codes[codes >= 0]).tolist():
        try:
            reals[code] = float(words[code].strip() or "nan")
        except ValueError:
            raise ValueError(
                f"the DataFrame's column {column.name!r} holds {words[code]!r}, which is no weight;"
                " write a number, or inf for no edge"
            ) from None
    return reals[codes]


def mask_absent_cells(
    cells: NDArray[Any], zeros: str | None, directed: bool | None
) -> NDArray[Any]:
    off_diagonal = ~np.eye(len(cells), dtype=bool)
    filled = ~np.isnan(cells)
    if np.triu(filled, 1).any() != np.tril(filled, -1).any() and directed is None:
        raise ValueError(
            "only one triangle of the matrix is filled in; pass directed=False if it stands for"
            " both ways, or else directed=True"
        )
    if (
        zeros is None
        and (cells[off_diagonal] == 0).any()
        and not np.isinf(cells[off_diagonal]).any()
    ):
        raise ValueError(
            "the matrix has zeros off its diagonal and no inf, so a zero is ambiguous; pass"
            ' zeros="absent" if it means no edge, or zeros="edge" if it is a weight'
        )
    absent = np.isnan(cells) | ((cells == 0) & (zeros == "absent"))
    masked = cells.view(np.ma.MaskedArray)
    masked.mask = absent
    return masked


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
