"""Which calls are large enough for apsp to pay.

Costs are in steps. A step is one arc of NetworkX's breadth-first search, about 25 ns.
"""

from __future__ import annotations

import sys
from collections.abc import Hashable, Mapping, Sized
from functools import cache
from inspect import signature
from itertools import islice
from typing import Any

# NetworkX's costs. HEAP is how many times dearer its searches are with weights, or for betweenness.
VERTEX, HEAP = 9, 3
SEARCH, OWN_SEARCH = 280, 100  # to start one through its dispatcher, or directly
# apsp's costs: of any call, and of preparing a graph.
CALL, READ_VERTEX, READ_ARC = 12_000, 28, 7
# Its further costs by the kind of answer: for the call, each source, each pair, and each in reach.
STATISTICS, LOADS = (0, 10, 0, 0), (6_000, 10, 0, 0)
LENGTHS, PATHS = (8_000, 110, 0.001, 3), (12_000, 300, 0.025, 10)
SAMPLE = 8_000  # each further question that a sample needs
MOST_PROBES, SOURCES_PER_PROBE = 4, 32
# The fewest vertices for the functions whose cost does not follow the pairs in reach.
LEAST_VERTICES = {
    "floyd_warshall": 17,
    "floyd_warshall_predecessor_and_distance": 19,
    "floyd_warshall_numpy": 45,
    "local_efficiency": 9,
}


class Cache(dict[Any, Any]):
    """A graph's pickles and deep copies leave it behind, and so need no apsp."""

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, ()


def cache_of(graph: Any) -> Cache:
    """A view, which is frozen, keeps nothing: a change to its graph would not clear its cache."""
    networkx, caches = sys.modules["networkx"], getattr(graph, "__networkx_cache__", None)
    if caches is None or networkx.is_frozen(graph) or not networkx.config.cache_converted_graphs:
        return Cache()
    if not isinstance(caches.get("apsp"), Cache):
        caches["apsp"] = Cache()
    kept: Cache = caches["apsp"]
    return kept


def reaches_all(adjacent: Mapping[Hashable, Any]) -> bool:
    """From the first node."""
    count, queue = len(adjacent), [next(iter(adjacent))]
    seen = set(queue)
    for node in queue:
        for other in adjacent[node]:
            if other not in seen:
                seen.add(other)
                queue.append(other)
        if len(seen) == count:
            return True
    return False


def saving(
    graph: Any, source: Hashable, wanted: float, given: Mapping[str, Any], rate: int, own: float
) -> float:
    """The steps saved on one search, counted only as far as those `wanted`.

    NetworkX's steps are `rate` times dearer than usual, and apsp takes its `own` for a vertex.
    """
    cutoff, weight = given.get("cutoff"), given.get("weight")
    saved, queue, distances, adjacent = 0.0, [source], {source: 0}, graph._adj
    last = len(adjacent) if rate == 1 else 0  # NetworkX's count of hops ends with the last node
    for node in queue:
        if saved >= wanted or len(queue) == last:
            break
        for other, attributes in adjacent[node].items():
            if other not in distances:
                length = 1 if cutoff is None or weight is None else attributes.get(weight, 1)
                if length is None:
                    return 0  # a hidden edge, which apsp declines
                distances[other] = distances[node] + length
                if cutoff is None or distances[other] < cutoff:
                    queue.append(other)
                    saved += rate * VERTEX - own
        saved += rate * len(adjacent[node])
    return saved


@cache
def defaults_of(name: str) -> dict[str, Any]:
    parameters = signature(getattr(sys.modules["networkx"], name)).parameters
    return {key: None if p.default is p.empty else p.default for key, p in parameters.items()}


def sources_of(graph: Any, given: Mapping[str, Any]) -> tuple[Any, int]:
    """The nodes that NetworkX may search from, and from how many. An iterator must stay unread."""
    lists: list[Any] = [given.get(key) for key in ("u", "v", "nbunch", "sources")]
    lists = [[nodes] if nodes in graph else nodes for nodes in lists if nodes is not None]
    if not all(isinstance(nodes, Sized) for nodes in lists):
        return (), 0
    nodes = min(lists, key=len, default=graph)
    return nodes, len(nodes) if given.get("k") is None else given["k"]


def costs_of(name: str) -> tuple[float, float, float, float]:
    if name.startswith(("all_pairs", "johnson")):
        return LENGTHS if "length" in name else PATHS
    return LOADS if "betweenness" in name else STATISTICS


def should_run(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> bool:
    """A few searches, cut short, show whether NetworkX would take longer than apsp."""
    if name == "shortest_path_length":
        return False  # NetworkX's own loops call it, and it hands all pairs to another function
    defaults = defaults_of(name)
    given = {**defaults, **dict(zip(defaults, arguments, strict=False)), **keywords}
    graph, weight = given["G"], given.get("weight", given.get("distance"))
    if given.get("usebounds") or given.get("e") or given.get("sp") or callable(weight):
        return False
    count = len(graph)
    if name in LEAST_VERTICES:
        return count >= LEAST_VERTICES[name]
    nodes, searches = sources_of(graph, given)
    by_hops = weight is None and not any(word in name for word in ("betw", "dijk", "bell", "john"))
    rate = 1 if by_hops else HEAP
    if searches * (SEARCH + rate * count * (VERTEX + 4)) < CALL:
        return False
    kept = cache_of(graph)
    if searches < 4 and ("network", weight) not in kept:
        return False
    arcs = kept["arcs"] = kept.get("arcs") or sum(map(len, graph._adj.values()))
    if by_hops and name in ("center", "barycenter") and arcs == 2 * (count - 1):
        return False  # NetworkX has a linear method for trees
    call, row, pair, reached = costs_of(name)
    cost = CALL + call + (0 if weight is None else arcs)
    cost += 0 if ("network", weight) in kept else READ_VERTEX * count + READ_ARC * arcs
    cost += 0 if given.get("k") is None else SAMPLE * (3 if given.get("endpoints") else 1)
    start = OWN_SEARCH if "betweenness" in name or name == "johnson" else SEARCH * (2 - by_hops)
    each = cost / searches + row + pair * count - start  # what each search must save
    longest = rate * (arcs + VERTEX * count)
    if each <= 0 or each > longest * min(1, searches / 8):  # a probe must cost little of the job
        return each <= 0
    probes = min(MOST_PROBES, searches // SOURCES_PER_PROBE + 1)
    wanted = probes * each
    for source in islice(nodes, 0, None, -(-len(nodes) // probes)):
        if wanted > 0 and source in graph:
            wanted -= saving(graph, source, wanted, given, rate, reached)
    return wanted <= 0
