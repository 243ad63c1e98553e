"""The package's public names and signatures, as released. Add to them; never change them."""

import numpy as np

__all__ = [
    "Distances", "NegativeCycleError", "floyd_warshall", "load", "shortest_path",
    "shortest_path_batch", "solve",
    # Since 0.2.0
    "Betweenness", "Flows", "Network", "Route", "Routes", "Statistics", "betweenness", "blocks",
    "devices", "dijkstra", "flows", "prepare", "route", "routes", "skims", "stats", "within",
    "write_omx",
]  # fmt: skip

NegativeCycleError = Exception


def shortest_path(
    csgraph,
    method="auto",
    directed=True,
    return_predecessors=False,
    unweighted=False,
    overwrite=False,
    indices=None,
    *,
    dtype=np.float64,
    kernel="auto",
    device="auto",
    threads=None,
): ...  # fmt: skip


def floyd_warshall(
    csgraph,
    directed=True,
    return_predecessors=False,
    unweighted=False,
    overwrite=False,
    *,
    dtype=np.float64,
    kernel="auto",
    device="auto",
    threads=None,
): ...  # fmt: skip


def shortest_path_batch(
    csgraphs,
    *,
    directed=True,
    unweighted=False,
    dtype=np.float64,
    kernel="auto",
    device="auto",
    threads=None,
): ...  # fmt: skip


def solve(
    graph,
    *,
    output=None,
    directed=None,
    weight=None,
    unweighted=False,
    along=None,
    sources=None,
    targets=None,
    no_through=None,
    cutoff=None,
    dtype=None,
    kernel="auto",
    device="auto",
    threads=None,
    memory=None,
    format=None,
    columns=None,
    zeros=None,
    through_zones=False,
    direction=None,
    reverse_weight=None,
    labels=None,
    work_type=None,
    device_memory=None,
    profile=None,
    verify=None,
    progress=None,
): ...  # fmt: skip


def load(path, *, check=False): ...


class Distances:
    def __init__(self, matrix, sources, targets): ...
    def __getitem__(self, pair): ...
    def __array__(self, dtype=None, copy=None): ...
    def to_pandas(self, long=False): ...


# Since 0.2.0. What these functions take as **keywords is in KEYWORDS.


def dijkstra(
    csgraph,
    directed=True,
    indices=None,
    return_predecessors=False,
    unweighted=False,
    limit=np.inf,
    min_only=False,
    *,
    dtype=np.float64,
    kernel="auto",
    device="auto",
    threads=None,
): ...  # fmt: skip


def betweenness(graph): ...
def blocks(graph, *, rows=None): ...
def devices(): ...
def flows(graph, trips): ...
def prepare(graph): ...
def route(graph, source, target): ...
def routes(graph, pairs): ...
def skims(graph, costs, /): ...
def stats(
    graph, *, harmonic=False, histogram=None, reverse=False, opportunities=None, decay=None
): ...
def within(graph, cutoff): ...
def write_omx(path, skims): ...


class Network:
    def __enter__(self): ...
    def betweenness(self): ...
    def blocks(self, *, rows=None): ...
    def close(self): ...
    def flows(self, trips): ...
    def route(self, source, target): ...
    def routes(self, pairs): ...
    def skims(self, costs, /): ...
    def solve(self): ...
    def stats(
        self, *, harmonic=False, histogram=None, reverse=False, opportunities=None, decay=None
    ): ...
    def with_weights(self, array, reverse=None): ...
    def within(self, cutoff): ...


class Betweenness:
    def to_pandas(self, edges=False): ...


class Flows:
    def to_pandas(self): ...


class Route:
    def to_pandas(self): ...


class Routes:
    def to_pandas(self): ...


class Statistics:
    def to_pandas(self): ...


# Each keyword, with a value that changes nothing. A Network's methods take none of READING.
READING = {"unweighted": False} | dict.fromkeys(
    "directed weight along format columns zeros direction reverse_weight labels".split()
)
RUNNING = {"through_zones": False} | dict.fromkeys(
    "no_through verify threads memory progress".split()
)
CHOOSING = {**RUNNING, "kernel": "auto", "device": "auto"} | dict.fromkeys(
    "sources targets work_type device_memory profile".split()
)
KEYWORDS = {
    "betweenness": {**CHOOSING, "cutoff": None},
    "blocks": {**CHOOSING, "cutoff": None, "dtype": None},
    "flows": {**CHOOSING, "cutoff": None},
    "route": {**RUNNING, "cutoff": None},
    "routes": {**RUNNING, "cutoff": None},
    "skims": {**CHOOSING, "cutoff": None, "dtype": None},
    "solve": {**CHOOSING, "cutoff": None, "dtype": None, "output": None},  # and `prepare`
    "stats": {**CHOOSING, "cutoff": None},
    "within": {**CHOOSING, "dtype": None},
}

# These describe one run, where the others are answers.
SUMMARY = """kernel device gpu_unused work_type dtype exact symmetric core reweighting_error
    verified_rows warnings seconds""".split()
ATTRIBUTES = {
    "Betweenness": "source target vertex vertices edges".split(),
    "Distances": "matrix sources targets".split(),
    "Flows": """source target flow reverse_flow trips unrouted_trips intrazonal_trips total_cost
        vertices edges""".split(),
    "Network": ["labels"],
    "Route": "source target distance weight path edges".split(),
    "Statistics": """reachable_pairs distance_sum diameter mean_distance efficiency histogram vertex
        reach eccentricity closeness harmonic accessibility vertices edges""".split(),
}
