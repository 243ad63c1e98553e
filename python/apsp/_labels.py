"""Finding vertices by label."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas


class LabelIndex:
    def __init__(self, labels: Sequence[Hashable]) -> None:
        self._positions = {label: position for position, label in enumerate(labels)}

    def find(self, label: Hashable) -> int:
        """Files hold labels as text, so 7 and 7.0 also find "7". Raises KeyError."""
        position = self._positions.get(label)
        if position is None:
            position = self._positions.get(str(label))
        if position is None and isinstance(label, float) and label.is_integer():
            position = self._positions.get(str(int(label)))
        if position is None:
            raise KeyError(label)
        return position


class Places:
    """Vertices, or the zones of a table of nodes: their labels, and their numbers from `first`."""

    def __init__(self, labels: tuple[Hashable, ...], first: int = 0) -> None:
        self.labels, self.first = labels, first

    @cached_property
    def _index(self) -> LabelIndex:
        return LabelIndex(self.labels)

    def positions(self, name: str, wanted: Iterable[Hashable]) -> list[int]:
        """`name` is the argument's, for messages."""
        if isinstance(wanted, str) or not isinstance(wanted, Iterable):
            raise TypeError(f'{name} must be a list of labels, or "zones"')
        try:
            return list(map(self._index.find, wanted))
        except KeyError as error:
            kind = "zone" if self.first else "vertex"
            raise ValueError(f"{name}: the graph has no {kind} {error.args[0]!r}") from None

    def numbers(self, name: str, wanted: Iterable[Hashable]) -> list[int]:
        return [self.first + position for position in self.positions(name, wanted)]


def label_index(labels: Sequence[Hashable], name: str) -> "pandas.Index":
    """Tuples stay labels, and do not become levels."""
    import pandas

    return pandas.Index(list(labels), name=name, tupleize_cols=False)
