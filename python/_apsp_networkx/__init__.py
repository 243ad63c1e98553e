"""NetworkX's backend "apsp". It imports apsp, which is slow, only for a call that it serves."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from .sizes import should_run as should_run

MEASURES = (
    "average_shortest_path_length",
    "barycenter",
    "betweenness_centrality",
    "betweenness_centrality_subset",
    "center",
    "closeness_centrality",
    "diameter",
    "eccentricity",
    "edge_betweenness_centrality",
    "edge_betweenness_centrality_subset",
    "global_efficiency",
    "harmonic_centrality",
    "local_efficiency",
    "periphery",
    "radius",
    "wiener_index",
)
PAIRS = (
    "all_pairs_bellman_ford_path",
    "all_pairs_bellman_ford_path_length",
    "all_pairs_dijkstra",
    "all_pairs_dijkstra_path",
    "all_pairs_dijkstra_path_length",
    "all_pairs_shortest_path",
    "all_pairs_shortest_path_length",
    "floyd_warshall",
    "floyd_warshall_numpy",
    "floyd_warshall_predecessor_and_distance",
    "johnson",
    "shortest_path_length",
)
TIES = (
    "Routes tie by apsp's rule, not by their sums in doubles. Integers and decimals of up to nine\n"
    "places tie exactly; other lengths tie when they agree to about a part in 10^10, as in igraph."
)


def describe() -> dict[str, object]:
    return {
        "backend_name": "apsp",
        "project": "apsp",
        "package": "apsp",
        "short_summary": "Exact all-pairs shortest paths on CPUs and GPUs.",
        "functions": {
            name: {"additional_docs": TIES} if "betweenness" in name else {}
            for name in MEASURES + PAIRS
        },
    }


def convert_from_nx(graph: Any, *arguments: Any, **keywords: Any) -> Any:
    """Each function prepares what it needs, and can then check that it is still current."""
    return graph


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    return result


def served(module: str, name: str) -> Callable[..., Any]:
    return lambda *given, **keywords: getattr(import_module(module), name)(*given, **keywords)


globals().update({name: served("apsp._networkx", name) for name in MEASURES})
globals().update({name: served("apsp._networkx_pairs", name) for name in PAIRS})
