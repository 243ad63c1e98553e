"""Finding vertices by label."""

from collections.abc import Hashable, Sequence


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
