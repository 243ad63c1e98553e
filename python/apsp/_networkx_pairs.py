"""NetworkX's lengths and paths of all pairs. A source's dictionary has the nearest nodes first."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import chain, pairwise
from numbers import Real
from typing import Any, NamedTuple

import networkx
import numpy as np
from numpy.typing import NDArray

from . import _native
from ._keywords import Blocking
from ._networkx_cache import Prepared, adjacency_of, decline_if, prepared

# A block aims at so many pairs in reach, and could hold no more than the last if all were.
FIRST_PAIRS, USUAL_PAIRS, MOST_PAIRS = 1 << 14, 1 << 17, 1 << 23
BySource = Iterator[tuple[Hashable, Any]]


class Row(NamedTuple):
    source: Hashable
    nodes: list[Hashable]  # those in reach
    distances: NDArray[Any]
    predecessors: list[Hashable]  # if asked for; the source's is itself

    def lengths(self) -> dict[Hashable, Any]:
        lengths = dict(zip(self.nodes, self.distances.tolist(), strict=True))
        lengths[self.source] = 0
        return lengths

    def paths(self) -> dict[Hashable, Any]:
        paths: dict[Hashable, Any] = dict.fromkeys(self.nodes)
        paths[self.source] = [self.source]
        waiting: Any = zip(self.nodes, self.predecessors, strict=True)
        while waiting:  # only a weight of 0 or less puts a node before its predecessor
            steps, waiting = waiting, []
            for node, before in steps:
                if (path := paths[before]) is None:
                    waiting.append((node, before))
                elif node is not before:
                    paths[node] = path + [node]  # noqa: RUF005 (unpacking is slower)
        return paths


def solve_rows(ready: Prepared, cutoff: float, routed: bool) -> Iterator[Row]:
    """The blocks grow, so that a caller who stops early has paid for few rows."""
    network, first = ready.network, 0
    labels, count = network._label_array, len(network.labels)
    size = 1 + FIRST_PAIRS // count
    while first < count:
        sources = network.labels[first : first + size]
        found = network.within(cutoff, sources=sources, dtype=np.dtype(ready.dtype))
        rows = np.arange(len(sources), dtype=np.uint16).repeat(np.diff(found.indptr))
        is_short = ready.dtype is int and 0 <= found.data.min() <= found.data.max() < 1 << 16
        # NumPy sorts 16-bit keys by radix, which is several times quicker.
        order = np.lexsort((found.data.astype(np.uint16) if is_short else found.data, rows))
        columns, distances = found.indices[order], found.data[order]
        nodes, before = labels.take(columns), labels[:0]
        if routed:
            keywords = {"sources": sources, "cutoff": None if cutoff == math.inf else cutoff}
            question, trees = network._ask(keywords, Blocking), np.empty(found.shape, np.int32)
            with question.running() as options:
                _native.predecessors(question.graph, options, trees)
            np.fill_diagonal(trees[:, first:], np.arange(first, first + len(sources)))
            before = labels.take(trees[rows, columns])
        for source, (a, b) in zip(sources, pairwise(found.indptr.tolist()), strict=True):
            yield Row(source, nodes[a:b].tolist(), distances[a:b], before[a:b].tolist())
        first += size
        size = 1 + min(16 * size, size * USUAL_PAIRS // found.nnz, MOST_PAIRS // count)


def rows_of(
    G: Any, weight: Any, cutoff: Any = None, negative: bool = False, routed: bool = False
) -> Iterator[Row]:
    """The first block is solved at once, since only the call itself can be declined."""
    cutoff = math.inf if cutoff is None else cutoff
    decline_if(not isinstance(cutoff, Real) or not float(cutoff) >= 0, "such a cutoff")
    with prepared(G, weight, negative) as ready:
        decline_if(not ready.is_plain, "weights of other types")
        rows = solve_rows(ready, float(cutoff), routed)
        return chain([next(rows)], rows)


def hops_within(cutoff: Any) -> Any:
    """NetworkX takes another hop while it is short of the cutoff."""
    return np.ceil(float(cutoff)) if isinstance(cutoff, Real) else cutoff


def all_pairs_shortest_path_length(G: Any, cutoff: Any = None) -> BySource:
    return all_pairs_dijkstra_path_length(G, hops_within(cutoff), None)


def all_pairs_shortest_path(G: Any, cutoff: Any = None) -> BySource:
    return all_pairs_dijkstra_path(G, hops_within(cutoff), None)


def all_pairs_dijkstra_path_length(G: Any, cutoff: Any = None, weight: Any = "weight") -> BySource:
    return ((row.source, row.lengths()) for row in rows_of(G, weight, cutoff))


def all_pairs_dijkstra_path(G: Any, cutoff: Any = None, weight: Any = "weight") -> BySource:
    return ((row.source, row.paths()) for row in rows_of(G, weight, cutoff, routed=True))


def all_pairs_dijkstra(G: Any, cutoff: Any = None, weight: Any = "weight") -> BySource:
    rows = rows_of(G, weight, cutoff, routed=True)
    return ((row.source, (row.lengths(), row.paths())) for row in rows)


def all_pairs_bellman_ford_path_length(G: Any, weight: Any = "weight") -> BySource:
    return ((row.source, row.lengths()) for row in rows_of(G, weight, negative=True))


def all_pairs_bellman_ford_path(G: Any, weight: Any = "weight") -> BySource:
    return ((row.source, row.paths()) for row in rows_of(G, weight, negative=True, routed=True))


def johnson(G: Any, weight: Any = "weight") -> dict[Hashable, Any]:
    return dict(all_pairs_bellman_ford_path(G, weight))


def shortest_path_length(
    G: Any, source: Any = None, target: Any = None, weight: Any = None, method: str = "dijkstra"
) -> BySource:
    decline_if(source is not None or target is not None, "a source or a target")
    decline_if(method not in ("dijkstra", "bellman-ford"), f"method={method!r}")
    rows = rows_of(G, weight, negative=method == "bellman-ford")
    return ((row.source, row.lengths()) for row in rows)


def floyd_tables(G: Any, weight: Any, routed: bool) -> tuple[dict[Any, Any], dict[Any, Any]]:
    """Here NetworkX gives inf for a pair without a route, and takes a missing weight for 1.0."""
    rows = rows_of(G, weight, negative=True, routed=routed)
    is_float = any(weight not in held for held in adjacency_of(G).attributes)
    unreached = dict.fromkeys(G, math.inf)
    predecessors, distances = {}, {}
    for row in rows:
        lengths = distances[row.source] = defaultdict(partial(float, "inf"), unreached)
        in_kind = row._replace(distances=row.distances.astype(float)) if is_float else row
        lengths.update(in_kind.lengths())
        if len(row.predecessors) > 1:
            predecessors[row.source] = dict(zip(row.nodes, row.predecessors, strict=True))
            del predecessors[row.source][row.source]
    return predecessors, distances


def floyd_warshall_predecessor_and_distance(G: Any, weight: Any = "weight") -> tuple[Any, Any]:
    return floyd_tables(G, weight, routed=True)


def floyd_warshall(G: Any, weight: Any = "weight") -> dict[Hashable, Any]:
    return floyd_tables(G, weight, routed=False)[1]


def floyd_warshall_numpy(G: Any, nodelist: Any = None, weight: Any = "weight") -> NDArray[Any]:
    if nodelist is not None and not (len(nodelist) == len(G) and set(nodelist) == set(G)):
        raise networkx.NetworkXError("nodelist must contain every node in G with no repeats.")
    with prepared(G, weight, negative=True) as ready:
        return ready.network.solve(sources=nodelist, targets=nodelist, dtype=np.float64).matrix
