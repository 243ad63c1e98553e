"""Describes the backend to NetworkX, which asks on every import: so this must not import apsp."""

FUNCTIONS = (
    "average_shortest_path_length",
    "betweenness_centrality",
    "closeness_centrality",
    "diameter",
    "eccentricity",
    "edge_betweenness_centrality",
    "floyd_warshall_numpy",
    "harmonic_centrality",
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
            name: {"additional_docs": TIES} if "betweenness" in name else {} for name in FUNCTIONS
        },
    }
