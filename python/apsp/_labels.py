"""Finding vertices by label."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas


# Integer labels below this, or below a few times the number wanted, are remembered in an array.
SMALL_INTEGER = 1 << 22
MANY_LABELS = 256


class LabelIndex:
    def __init__(self, position_of: Callable[[Hashable], int | None]) -> None:
        self.position_of = position_of
        self._by_integer = np.zeros(0, np.uint32)  # each position from 1; 0 until it is known

    @classmethod
    def of(cls, labels: Sequence[Hashable]) -> "LabelIndex":
        return cls({label: position for position, label in enumerate(labels)}.get)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Pickle format 1 holds the dictionary itself."""
        LabelIndex.__init__(self, state.get("position_of") or state["_positions"].get)

    def find(self, label: Hashable) -> int:
        """Files hold labels as text, so 7 and 7.0 also find "7". Raises KeyError."""
        position = self.position_of(label)
        if position is None:
            position = self.position_of(str(label))
        if position is None and isinstance(label, float) and label.is_integer():
            position = self.position_of(str(int(label)))
        if position is None:
            raise KeyError(label)
        return position

    def _find_each(self, labels: Iterable[Hashable]) -> NDArray[np.int64]:
        return np.fromiter(map(self.find, labels), np.int64)

    def find_all(self, labels: Any) -> NDArray[np.int64]:
        """Of many integers, each distinct one is looked up once."""
        if isinstance(labels, str) or not isinstance(labels, Iterable):
            raise TypeError(f"expected a list of labels, not {type(labels).__name__}")
        integers = as_integers(labels)
        if integers is None:
            return self._find_each(labels.tolist() if hasattr(labels, "tolist") else labels)
        limit = int(integers.max()) + 1
        if integers.min() < 0 or limit > SMALL_INTEGER + 4 * len(integers):
            distinct, places = np.unique(integers, return_inverse=True)
            return self._find_each(distinct.tolist())[places]
        known = self._by_integer
        if limit > len(known):
            known = self._by_integer = np.pad(known, (0, limit - len(known)))
        found = known[integers]
        if not found.all():
            new = np.unique(integers[found == 0])
            known[new] = self._find_each(new.tolist()) + 1
            found = known[integers]
        positions: NDArray[np.int64] = np.subtract(found, 1, dtype=np.int64)
        return positions


def as_integers(labels: Any) -> NDArray[Any] | None:
    """Many labels as an array, if all are integers."""
    if not hasattr(labels, "__len__") or len(labels) < MANY_LABELS:
        return None
    if isinstance(labels, list | tuple) and set(map(type, labels)) != {int}:
        return None
    array = np.asarray(labels)
    return array if array.ndim == 1 and array.dtype.kind in "iu" else None


def check_pairing(sources: NDArray[Any], targets: NDArray[Any]) -> None:
    if len(sources) != len(targets):
        raise ValueError(
            f"pairs need a target for each source, but there are {len(sources)} sources and"
            f" {len(targets)} targets"
        )


class Places:
    """Vertices, or the zones of a table of nodes: their labels, and their numbers from `first`."""

    def __init__(self, labels: tuple[Hashable, ...], first: int = 0) -> None:
        self.labels, self.first = labels, first

    @cached_property
    def _index(self) -> LabelIndex:
        return LabelIndex.of(self.labels)

    def _refusal(self, name: str, error: KeyError) -> ValueError:
        kind = "zone" if self.first else "vertex"
        return ValueError(f"{name}: the graph has no {kind} {error.args[0]!r}")

    def position(self, name: str, wanted: Hashable) -> int:
        """`name` is the argument's, for messages."""
        index = self._index
        if (position := index.position_of(wanted)) is not None:
            return position
        try:
            return index.find(wanted)
        except KeyError as error:
            raise self._refusal(name, error) from None

    def array(self, name: str, wanted: Iterable[Hashable]) -> NDArray[np.int64]:
        if isinstance(wanted, str) or not isinstance(wanted, Iterable):
            raise TypeError(f'{name} must be a list of labels, or "zones"')
        try:
            return self._index.find_all(wanted)
        except KeyError as error:
            raise self._refusal(name, error) from None

    def positions(self, name: str, wanted: Iterable[Hashable]) -> list[int]:
        found: list[int] = self.array(name, wanted).tolist()
        return found

    def numbers(self, name: str, wanted: Iterable[Hashable]) -> list[int]:
        return [self.first + position for position in self.positions(name, wanted)]


def label_index(labels: Sequence[Hashable], name: str) -> "pandas.Index":
    """Tuples stay labels, and do not become levels."""
    import pandas

    return pandas.Index(list(labels), name=name, tupleize_cols=False)
