"""A matrix of distances with its labels."""

import os
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._labels import LabelIndex, label_index
from ._options import DTYPES

if TYPE_CHECKING:
    import pandas


class Distances:
    """`matrix[i, j]` is the distance from `sources[i]` to `targets[j]`.

    Unreachable is infinity, or an integer type's largest value.

    >>> distances = apsp.solve(roads)
    >>> distances["Leeds", "Hull"], distances["Hull", "Leeds"]
    (95.0, inf)
    """

    __iter__ = None  # or Python would iterate by __getitem__(0), (1)...

    def __init__(
        self, matrix: NDArray[Any], sources: tuple[Hashable, ...], targets: tuple[Hashable, ...]
    ) -> None:
        self.matrix = matrix
        self.sources = sources
        self.targets = targets

    @cached_property
    def _rows(self) -> LabelIndex:
        return LabelIndex(self.sources)

    @cached_property
    def _columns(self) -> LabelIndex:
        return LabelIndex(self.targets)

    @property
    def _unreachable(self) -> float:
        return np.inf if self.matrix.dtype.kind == "f" else np.iinfo(self.matrix.dtype).max

    def __getitem__(self, pair: tuple[Hashable, Hashable]) -> float:
        """The distance between two labels; unreachable is inf in any dtype. Raises KeyError."""
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError("look a distance up by two labels: distances[source, target]")
        distance: float = self.matrix.item(self._rows.find(pair[0]), self._columns.find(pair[1]))
        return np.inf if distance == self._unreachable else distance

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.matrix, dtype) if copy else np.asarray(self.matrix, dtype)

    def __repr__(self) -> str:
        return f"<apsp.Distances: {len(self.sources)} by {len(self.targets)}, {self.matrix.dtype}>"

    def to_pandas(self, long: bool = False) -> "pandas.DataFrame":
        """A labelled view of the matrix; or, if `long`, a row for each reachable pair.

        >>> apsp.solve(roads, sources=["York"]).to_pandas(long=True)
          source target  distance
        0   York  Leeds      40.0
        1   York   York       0.0
        2   York   Hull      60.0
        """
        import pandas

        sources, targets = label_index(self.sources, "source"), label_index(self.targets, "target")
        if not long:
            return pandas.DataFrame(self.matrix, index=sources, columns=targets, copy=False)
        rows, columns = np.nonzero(self.matrix != self._unreachable)
        pairs = {"source": sources[rows], "target": targets[columns]}
        return pandas.DataFrame({**pairs, "distance": self.matrix[rows, columns]})


def load(path: str | os.PathLike[str], *, check: bool = False) -> Distances:
    """Maps a result file, read-only. Its labels are strings.

    With `check`, every row is first read, and one that fails its checksum raises ValueError.

    >>> _ = apsp.solve(roads, output="minutes.bin")
    >>> apsp.load("minutes.bin", check=True)
    <apsp.Distances: 3 by 3, float32>
    """
    with open(path, "rb") as file:
        sources, targets, type_code, offset = _native.describe_result(os.fsencode(path), check)
        dtype = DTYPES[type_code].newbyteorder("<")
        matrix = np.memmap(file, dtype, "r", offset, (len(sources), len(targets)))
    return Distances(matrix, sources, targets)
