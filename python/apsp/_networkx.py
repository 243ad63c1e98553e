"""NetworkX's backend "apsp": its functions, with its signatures and meanings, but apsp's ties.

NotImplementedError declines a call, which NetworkX then answers itself unless a backend was named.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import NegativeCycleError

from ._amounts import as_decimals
from ._graph_objects import NUMBER_TYPES, networkx_edges
from ._loads import Betweenness
from ._network import Network
from ._questions import prepare


def convert_from_nx(graph: Any, *arguments: Any, **keywords: Any) -> Any:
    """Each call reads the graph afresh, so NetworkX's cache never holds stale weights."""
    return graph


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    return result


def decline_if(condition: object, reason: str) -> None:
    if condition:
        raise NotImplementedError(f"apsp cannot match NetworkX with {reason}")


def networkx_error(message: str) -> Exception:
    import networkx

    error: Exception = networkx.NetworkXError(message)
    return error


@contextmanager
def prepared(
    graph: Any, weight: Any, negative: bool = False
) -> Iterator[tuple[Network, NDArray[np.float64]]]:
    """The network and its weights. Whatever the library refuses is declined."""
    decline_if(len(graph) == 0, "a graph without nodes")
    decline_if(callable(weight), "a function for the weights")
    values = [1 if weight is None else data.get(weight, 1) for *_, data in graph.edges(data=True)]
    kinds = set(map(type, values))
    decline_if(not all(issubclass(kind, NUMBER_TYPES) for kind in kinds), "weights of other types")
    decline_if(np.timedelta64 in kinds, "durations for weights")
    try:
        weights = as_decimals(values, "weights")
        decline_if(not np.isfinite(weights).all(), "weights that are not finite")
        decline_if(not negative and (weights < 0).any(), "negative weights")
        edges = networkx_edges(graph)._replace(attribute=lambda _: values, attribute_names=tuple)
        with prepare(edges, weight="weight") as network:
            yield network, weights
    except (ValueError, OverflowError, NegativeCycleError) as error:
        raise NotImplementedError(f"apsp cannot answer this: {error}") from error


def count_routes(network: Network, weights: NDArray[np.float64]) -> Betweenness:
    """Routes tie by apsp's rule, whether or not NetworkX's sums in doubles would be equal."""
    decline_if((weights == 0).any(), "weights of 0")
    return network.betweenness()


def normalised(loads: NDArray[np.float64], graph: Any, ends: int) -> NDArray[np.float64]:
    """As shares of the pairs among so many `ends`."""
    pairs = ends * (ends - 1) / (1 if graph.is_directed() else 2)
    return loads / pairs if ends > 1 else loads


def betweenness_centrality(
    G: Any,
    k: int | None = None,
    normalized: bool = True,
    weight: Any = None,
    endpoints: bool = False,
    seed: Any = None,
) -> dict[Hashable, float]:
    decline_if(k is not None, "a sample of k sources")
    with prepared(G, weight) as (network, weights):
        loads = count_routes(network, weights).vertices
        if endpoints:
            loads = loads + network.stats().reach
        if endpoints and G.is_directed():
            loads = loads + network.stats(reverse=True).reach
    if normalized:
        loads = normalised(loads, G, len(G) - (not endpoints))
    return dict(zip(G, loads.tolist(), strict=True))


def edge_betweenness_centrality(
    G: Any, k: int | None = None, normalized: bool = True, weight: Any = None, seed: Any = None
) -> dict[Hashable, float]:
    decline_if(k is not None, "a sample of k sources")
    with prepared(G, weight) as (network, weights):
        loads = count_routes(network, weights).edges
    if normalized:
        loads = normalised(loads, G, len(G))
    return dict(zip(G.edges, loads.tolist(), strict=True))


def closeness_centrality(
    G: Any, u: Any = None, distance: Any = None, wf_improved: bool = True, *, sp: Any = None
) -> Any:
    decline_if(sp is not None, "distances that are given")
    decline_if(u is not None and u not in G, "a node that the graph lacks")
    with prepared(G, distance) as (network, _):
        stats = network.stats(reverse=True, sources=None if u is None else [u])
    closeness = np.nan_to_num(stats.closeness)
    if wf_improved and len(G) > 1:
        closeness *= stats.reach / (len(G) - 1)
    by_node = dict(zip(stats.vertex, closeness.tolist(), strict=True))
    return by_node if u is None else by_node[u]


def nodes_among(graph: Any, nbunch: Any, network: Network, reverse: bool = False) -> list[Hashable]:
    """NetworkX needs an iterator unread if the call is declined. The library refuses weights at a
    network's first question, whatever the sources, so a small one comes first."""
    if isinstance(nbunch, Iterator):
        network.stats(reverse=reverse, sources=network.labels[:1])
    return list(dict.fromkeys(graph.nbunch_iter(nbunch)))


def harmonic_centrality(
    G: Any, nbunch: Any = None, distance: Any = None, sources: Any = None
) -> dict[Hashable, float]:
    with prepared(G, distance) as (network, _):
        nodes = nodes_among(G, nbunch, network, reverse=True)
        starts = set(nodes_among(G, sources, network, reverse=True))
        if not nodes or not starts:
            return dict.fromkeys(nodes, 0)
        means = network.stats(harmonic=True, reverse=True, sources=nodes, targets=starts).harmonic
    assert means is not None
    others = np.array([len(starts) - (node in starts) for node in nodes])
    return dict(zip(nodes, (np.nan_to_num(means) * others).tolist(), strict=True))


def extremes_in_doubles(
    network: Network, weights: NDArray[np.float64], by_node: dict[Hashable, float]
) -> Iterator[tuple[Hashable, float]]:
    """NetworkX's `center` and `periphery` compare eccentricities to the bit, so the least and the
    greatest are summed as it sums them. A power of two keeps decimals from being exact."""
    least, most, scale = min(by_node.values()), max(by_node.values()), 2.0**-100
    nodes = [v for v, far in by_node.items() if min(far - least, most - far) <= 1e-9 * far]
    stats = network.with_weights(weights * scale).stats(sources=nodes, kernel="dijkstra")
    return zip(nodes, (stats.eccentricity / scale).tolist(), strict=True)


def eccentricity(G: Any, v: Any = None, sp: Any = None, weight: Any = None) -> Any:
    decline_if(sp is not None, "distances that are given")
    with prepared(G, weight) as (network, weights):
        if not (nodes := nodes_among(G, v, network)):
            return {}
        stats = network.stats(sources=nodes)
        if (stats.reach < len(G) - 1).any():
            kind = "digraph is not strongly" if G.is_directed() else "graph is not"
            raise networkx_error(f"Found infinite path length because the {kind} connected")
        by_node = dict(zip(nodes, stats.eccentricity.tolist(), strict=True))
        if (weights % 1).any():
            by_node.update(extremes_in_doubles(network, weights, by_node))
    return by_node[v] if v in G else by_node


def diameter(G: Any, e: Any = None, usebounds: bool = False, weight: Any = None) -> Any:
    return max((eccentricity(G, weight=weight) if e is None else e).values())


def average_shortest_path_length(G: Any, weight: Any = None, method: str | None = None) -> float:
    signed = method in ("bellman-ford", "floyd-warshall", "floyd-warshall-numpy")
    decline_if(not signed and method not in (None, "unweighted", "dijkstra"), f"method={method!r}")
    with prepared(G, None if method == "unweighted" else weight, signed) as (network, _):
        stats = network.stats()
    if stats.reachable_pairs < len(G) * (len(G) - 1):
        raise networkx_error(f"Graph is not {'strongly ' * G.is_directed()}connected.")
    return stats.mean_distance or 0


def floyd_warshall_numpy(G: Any, nodelist: Any = None, weight: Any = "weight") -> NDArray[Any]:
    if nodelist is not None and not (len(nodelist) == len(G) and set(nodelist) == set(G)):
        raise networkx_error("nodelist must contain every node in G with no repeats.")
    with prepared(G, weight, negative=True) as (network, _):
        return network.solve(sources=nodelist, targets=nodelist, dtype=np.float64).matrix
