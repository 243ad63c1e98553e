"""Finding vertices by label."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas


class LabelIndex:
    def __init__(self, labels: Sequence[Hashable]) -> None:
        self._positions = {label: position for position, label in enumerate(labels)}

    def find(self, label: Hashable) -> int:
        """Files hold labels as text, so 7 also finds "7". Raises KeyError."""
        position = self._positions.get(label)
        if position is None:
            position = self._positions.get(str(label))
        if position is None:
            raise KeyError(label)
        return position


def label_index(labels: Sequence[Hashable], name: str) -> "pandas.Index":
    """Tuples stay labels, and do not become levels."""
    import pandas

    return pandas.Index(list(labels), name=name, tupleize_cols=False)
