"""What `betweenness`, `flows` and `assign` give."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._answers import Summary
from ._labels import label_index

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Loads(Summary):
    source: NDArray[Any]  # each edge's labels, in the input's order
    target: NDArray[Any]

    def _edge_table(self, **columns: NDArray[np.float64]) -> pandas.DataFrame:
        import pandas

        ends = {"source": self.source.tolist(), "target": self.target.tolist()}
        return pandas.DataFrame({**ends, **columns}).rename_axis("edge")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Betweenness(Loads):
    """The shortest routes over each of the `vertices`, and each of the `edges` as listed.

    >>> apsp.betweenness(roads).to_pandas(edges=True)["betweenness"].tolist()
    [2.0, 2.0, 0.0, 1.0]
    """

    vertex: tuple[Hashable, ...]
    vertices: NDArray[np.float64]
    edges: NDArray[np.float64]

    def __repr__(self) -> str:
        return f"<apsp.Betweenness: {len(self.vertices)} vertices, {len(self.edges)} edges>"

    def to_pandas(self, edges: bool = False) -> pandas.DataFrame:
        """The vertices' table, by label; or the edges', by position in the input."""
        import pandas

        if edges:
            return self._edge_table(betweenness=self.edges)
        return pandas.DataFrame({"betweenness": self.vertices}, label_index(self.vertex, "vertex"))


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Flows(Loads):
    """The trips on each edge as listed, and the JSON keys of `apsp flows`.

    >>> apsp.flows(roads, {("Leeds", "Hull"): 10}).total_cost
    950.0
    """

    flow: NDArray[np.float64]
    reverse_flow: NDArray[np.float64]  # from target to source
    trips: float
    unrouted_trips: float
    intrazonal_trips: float
    total_cost: float
    vertices: int
    edges: int

    def __repr__(self) -> str:
        return f"<apsp.Flows: {len(self.flow)} edges, {self.trips:g} trips>"

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each edge, by position in the input."""
        return self._edge_table(flow=self.flow, reverse_flow=self.reverse_flow)


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Assignment(Flows):
    """The flows at equilibrium, each way's time (NaN if closed), and the keys of `apsp assign`.

    >>> apsp.assign(roads, {("Leeds", "York"): 10}, capacity=10, alpha=1).time[0].item()
    70.0
    """

    time: NDArray[np.float64]
    reverse_time: NDArray[np.float64]
    gap: float
    converged: bool
    iterations: int
    objective: float

    def __repr__(self) -> str:
        return (
            f"<apsp.Assignment: {len(self.flow)} edges, {self.trips:g} trips, gap {self.gap:.2g}>"
        )

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each edge, by position in the input."""
        back = {"reverse_flow": self.reverse_flow, "reverse_time": self.reverse_time}
        return self._edge_table(flow=self.flow, time=self.time, **back)
