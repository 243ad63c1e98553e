"""A matrix of distances with its labels."""

import os
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._labels import LabelIndex
from ._options import DTYPES

if TYPE_CHECKING:
    import pandas


class Distances:
    """`matrix[i, j]` is the distance from `sources[i]` to `targets[j]`.

    Unreachable is infinity, or an integer type's largest value.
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

    def __getitem__(self, pair: tuple[Hashable, Hashable]) -> float:
        """The distance between two labels; unreachable is inf in any dtype. Raises KeyError."""
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError("look a distance up by two labels: distances[source, target]")
        distance: float = self.matrix.item(self._rows.find(pair[0]), self._columns.find(pair[1]))
        unreachable = self.matrix.dtype.kind != "f" and distance == np.iinfo(self.matrix.dtype).max
        return np.inf if unreachable else distance

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.matrix, dtype) if copy else np.asarray(self.matrix, dtype)

    def __repr__(self) -> str:
        return f"<apsp.Distances: {len(self.sources)} by {len(self.targets)}, {self.matrix.dtype}>"

    def to_pandas(self) -> "pandas.DataFrame":
        """A labelled view of the matrix; nothing is copied."""
        import pandas

        return pandas.DataFrame(
            self.matrix,
            index=pandas.Index(list(self.sources), name="source", tupleize_cols=False),
            columns=pandas.Index(list(self.targets), name="target", tupleize_cols=False),
            copy=False,
        )


def load(path: str | os.PathLike[str]) -> Distances:
    """Maps a result file, read-only. Its labels are strings."""
    with open(path, "rb") as file:
        sources, targets, type_code, offset = _native.describe_result(os.fsencode(path))
        dtype = DTYPES[type_code].newbyteorder("<")
        matrix = np.memmap(file, dtype, "r", offset, (len(sources), len(targets)))
    return Distances(matrix, sources, targets)
