"""A compact result, and opening a result of either kind."""

from __future__ import annotations

import os
from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._distances import Distances
from ._labels import LabelIndex
from ._options import DTYPES, Options, text

Labels = tuple[Hashable, ...]


class StoredIndex(LabelIndex):
    """The hash table in a compact result: of its sources if `end` is 0, or else of its targets."""

    def __init__(self, result: _native.Result, end: int) -> None:
        self._result, self._end = result, end

    def position_of(self, label: Hashable) -> int | None:
        return _native.result_find(self._result, self._end, label)

    def _find_integers(self, labels: NDArray[Any]) -> NDArray[np.int64]:
        if not np.can_cast(labels.dtype, np.int64):
            return super()._find_integers(labels)
        positions = labels.astype(np.int64)
        _native.result_find_integers(self._result, self._end, positions)
        for missing in labels[positions < 0][:1].tolist():
            raise KeyError(missing)
        return positions


class CompactDistances(Distances):
    """Distances that are held as hub labels. `matrix` is worked out when it is first asked for."""

    def __init__(
        self,
        opened: _native.OpenResult,
        sources: Labels | None = None,
        targets: Labels | None = None,
        threads: int | None = None,
    ) -> None:
        """Without sources and targets, the labels are the result's own text, read when needed."""
        self._result, self._dtype, self._threads = opened[0], DTYPES[opened[1]], threads
        self._given = sources, targets
        if sources is not None and targets is not None:
            self.sources, self.targets = sources, targets
        else:
            self._rows, self._columns = StoredIndex(self._result, 0), StoredIndex(self._result, 1)

    @cached_property
    def sources(self) -> Labels:  # type: ignore[override]
        return _native.result_labels(self._result, 0)

    @cached_property
    def targets(self) -> Labels:  # type: ignore[override]
        return _native.result_labels(self._result, 1)

    @cached_property
    def matrix(self) -> NDArray[Any]:  # type: ignore[override]
        return self._block_at(np.arange(len(self.sources)), np.arange(len(self.targets)))

    def _distance_at(self, row: int, column: int) -> float:
        return _native.result_distance(self._result, row, column)

    def _read(self, rows: NDArray[Any], columns: NDArray[Any], *shape: int) -> NDArray[Any]:
        cells = np.empty(shape, self._dtype)
        options: Options = {"threads": text(self._threads)}
        _native.result_cells(self._result, len(shape) == 2, rows, columns, cells, options)
        return cells

    def _pairs_at(self, rows: NDArray[Any], columns: NDArray[Any]) -> NDArray[Any]:
        return self._read(rows, columns, len(rows))

    def _block_at(self, rows: NDArray[Any], columns: NDArray[Any]) -> NDArray[Any]:
        return self._read(rows, columns, len(rows), len(columns))

    def __repr__(self) -> str:
        shape = f"{len(self.sources)} by {len(self.targets)}"
        return f"<apsp.Distances: {shape}, {self._dtype}, compact>"

    def __reduce__(self) -> tuple[Any, ...]:
        return from_bytes, (_native.result_bytes(self._result), *self._given, self._threads)


def from_bytes(
    stored: bytes, sources: Labels | None, targets: Labels | None, threads: int | None
) -> Distances:
    """Pickles name this function."""
    return CompactDistances(_native.result_from_bytes(stored), sources, targets, threads)


def load(
    path: str | os.PathLike[str], *, check: bool = False, threads: int | None = None
) -> Distances:
    """Maps a result file, read-only. Its labels are strings.

    With `check`, the whole file is first read, and a part that fails its checksum raises
    ValueError. A compact result is also checked as it is used, and works on so many `threads`.

    >>> _ = apsp.solve(roads, output="minutes.bin")
    >>> apsp.load("minutes.bin", check=True)
    <apsp.Distances: 3 by 3, float32>
    """
    with open(path, "rb") as file:
        opened = result, type_code, offset = _native.open_result(os.fsencode(path), check)
        if not offset:
            return CompactDistances(opened, threads=threads)
        sources, targets = (_native.result_labels(result, end) for end in (0, 1))
        dtype = DTYPES[type_code].newbyteorder("<")
        matrix = np.memmap(file, dtype, "r", offset, (len(sources), len(targets)))
    return Distances(matrix, sources, targets)
