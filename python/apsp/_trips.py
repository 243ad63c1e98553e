"""The trips that `flows` takes, as the library's: a path, a list of pairs, or a matrix."""

import contextlib
import os
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import eq
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import issparse

from ._amounts import as_reals
from ._inputs import is_frame

Find = Callable[[Iterable[Hashable]], list[int]]
NOUN = "(id|node|nodeid|vertex|name|label|zone|zoneid|taz)?"
ORIGIN = f"(o|orig|origin|source|src|from|u|start|init){NOUN}"
DESTINATION = f"(d|dest|destination|target|tgt|dst|to|sink|v|end|term){NOUN}"
AMOUNT = "trips|demand|flow|volume"


class Trips(NamedTuple):
    amounts: NDArray[np.float64] | None = None
    origins: NDArray[Any] | None = None
    destinations: NDArray[Any] | None = None
    path: bytes | None = None


def take_trips(
    given: Any, sources: NDArray[np.int64], targets: NDArray[np.int64], find: Find
) -> Trips:
    if isinstance(given, str | bytes | os.PathLike):
        with contextlib.suppress(NotADirectoryError):  # an archive's member
            os.stat(given)  # for Python's own FileNotFoundError
        return Trips(path=os.fsencode(given))
    if is_frame(given):
        return from_frame(given, find)
    if hasattr(given, "to_frame") and len(ends_among(given.index.names)) == 2:
        return from_frame(given.to_frame("trips"), find)
    if hasattr(given, "items") and not issparse(given):
        return from_mapping(given, find)
    matrix: Any = given.tocoo() if issparse(given) else as_reals(given, "trips")
    if matrix.shape != (len(sources), len(targets)):
        raise ValueError(
            f"trips has shape {matrix.shape}, but there are {len(sources)} sources and"
            f" {len(targets)} targets; say what its rows and columns are with sources and targets"
        )
    if issparse(matrix):
        return Trips(as_reals(matrix.data, "trips"), sources[matrix.row], targets[matrix.col])
    return Trips(matrix)


def from_mapping(given: Any, find: Find) -> Trips:
    """Its keys are pairs; or origins, each with a mapping by destination."""
    rows: list[tuple[Any, Any, Any]] = []
    for key, value in given.items():
        if isinstance(value, Mapping):
            rows += [(key, destination, amount) for destination, amount in value.items()]
        elif isinstance(key, tuple) and len(key) == 2:
            rows.append((key[0], key[1], value))
        else:
            raise TypeError(f"trips: the key {key!r} is not an (origin, destination) pair")
    origins, destinations = (np.array(find(row[end] for row in rows), np.int64) for end in (0, 1))
    return Trips(as_reals([row[2] for row in rows], "trips"), origins, destinations)


def places_named(names: Iterable[Hashable], pattern: str) -> list[int]:
    plain = (re.sub(r"[\W_]", "", str(name).lower()) for name in names)
    return [place for place, name in enumerate(plain) if re.fullmatch(pattern, name)]


def ends_among(names: Sequence[Hashable]) -> list[int]:
    """The places of the origin and the destination, as far as they are named."""
    return [place for end in (ORIGIN, DESTINATION) for place in places_named(names, end)[:1]]


def vertices_of(labels: Any, find: Find) -> NDArray[np.int32]:
    codes, distinct = labels.factorize()
    if (codes < 0).any():
        raise ValueError(f"trips: the label at position {(codes < 0).argmax()} is missing")
    vertices: NDArray[np.int32] = np.array(find(distinct), np.int32)[codes]
    return vertices


def from_frame(frame: Any, find: Find) -> Trips:
    """A row for each pair, or else a matrix. Names count before positions."""
    names = set(map(str, frame.columns))
    # The first test spares a long table a set of all its row numbers.
    square = all(str(label) in names for label in frame.index) and names == set(
        map(str, frame.index)
    )
    if square and not any(kind.kind == "O" for kind in frame.dtypes):  # cells are not text
        return from_labelled_matrix(frame, find)
    if len(ends_among(frame.columns)) == 2:
        return from_rows(frame, find)
    if len(ends_among([*frame.index.names, *frame.columns])) == 2:
        try:
            find(frame.columns)  # a vertex may be labelled "d"
        except ValueError:
            return from_rows(frame.reset_index(), find)
    numbered = frame.index.name is None and all(map(eq, frame.index, range(len(frame))))
    if frame.shape[1] == 3 and (numbered or places_named(frame.columns, AMOUNT)):
        return from_rows(frame, find)
    return from_labelled_matrix(frame, find)


def from_labelled_matrix(frame: Any, find: Find) -> Trips:
    if places_named(frame.index.names, DESTINATION) or places_named(frame.columns.names, ORIGIN):
        frame = frame.T
    rows, columns = vertices_of(frame.index, find), vertices_of(frame.columns, find)
    origins, destinations = rows.repeat(len(columns)), np.tile(columns, len(rows))
    amounts = as_reals(frame, "trips").ravel()
    empty_diagonal = np.isnan(amounts) & (origins == destinations)
    return Trips(np.where(empty_diagonal, 0, amounts), origins, destinations)


def from_rows(frame: Any, find: Find) -> Trips:
    """Of three columns, those that are not named take the roles that are left, in order."""
    origin, destination = (places_named(frame.columns, end)[:1] for end in (ORIGIN, DESTINATION))
    amount = places_named(frame.columns, AMOUNT)
    rest = [place for place in range(frame.shape[1]) if place not in origin + destination + amount]
    if frame.shape[1] == 3 and len(amount) < 2:
        origin, destination, amount = (
            named or [rest.pop(0)] for named in (origin, destination, amount)
        )
    if len(amount) != 1:
        raise ValueError("trips: the table does not say which column to load; name one trips")
    origins, destinations = (vertices_of(frame.iloc[:, end], find) for end in origin + destination)
    return Trips(as_reals(frame.iloc[:, amount[0]], "trips"), origins, destinations)
