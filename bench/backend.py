"""Cases of the NetworkX backend, beside NetworkX itself. It takes no `threads`, so it is pinned."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from harness import Bench
from inputs import Recipe
from timing import Figure, Job, duration, race

SPARE_SECONDS = 1e-4  # so little behind is not counted as slower
LARGEST_WHOLE, LARGEST_CUBIC = 300, 100


@contextmanager
def one_core() -> Iterator[Any]:
    """Gives NetworkX."""
    import networkx

    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        with networkx.config(warnings_to_ignore={"cache"}):
            yield networkx
    finally:
        networkx.config.backend_priority.algos = []
        os.sched_setaffinity(0, cores)


def rivals(nx: Any, graph: Any, call: Callable[[], Any]) -> dict[str, Job]:
    """Each of the backend's calls prepares the graph anew."""

    def before(priority: list[str]) -> None:
        nx.config.backend_priority.algos = priority
        if priority:
            graph.__networkx_cache__.clear()

    return {
        "apsp": Job(call, before=partial(before, ["apsp"])),
        "NetworkX": Job(call, before=partial(before, [])),
    }


def whole_graph(bench: Bench, recipe: Recipe, name: str) -> None:
    def call() -> Any:
        found = getattr(nx, name)(graph)
        return [row[0] for _, row in found] if isinstance(found, Iterator) else [found]

    arcs, _ = bench.arcs(bench.graph(recipe))
    with one_core() as nx:
        graph = nx.from_scipy_sparse_array(arcs.matrix)
        bench.race({key: replace(job, answer=list) for key, job in rivals(nx, graph, call).items()})


def calls_for(order: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """Those that NetworkX ends within about a second."""
    from _apsp_networkx import MEASURES, PAIRS

    yield "closeness_centrality", {"u": 1}
    yield "eccentricity", {"v": 1}
    yield "shortest_path_length", {"source": 1}
    yield "all_pairs_shortest_path_length", {"cutoff": 1}
    for few in 1, 5:
        yield "harmonic_centrality", {"nbunch": range(few)}
        yield "betweenness_centrality", {"k": few, "seed": 1}
    for name in MEASURES + PAIRS:
        if "subset" in name:
            yield name, {"sources": range(5), "targets": range(order)}
        elif order <= (LARGEST_CUBIC if "floyd" in name else LARGEST_WHOLE):
            yield name, {}


def never_slower(bench: Bench, order: int) -> None:
    """The least speed-up on each generated graph, among the calls that fall behind."""

    def call(name: str, keywords: dict[str, Any]) -> None:
        if isinstance(found := getattr(nx, name)(graph, **keywords), Iterator):
            deque(found, 0)

    order = bench.size(order, 30)
    # A large graph's calls need several runs, or one full garbage collection decides the figure.
    budget = 0 if bench.quick else max(0.1, order / 40_000)
    with one_core() as nx:
        graphs = {
            "social": nx.barabasi_albert_graph(order, 4, seed=1),
            "tree": nx.barabasi_albert_graph(order, 1, seed=1),
            "ring": nx.cycle_graph(order),
        }
        for kind, graph in graphs.items():
            speeds = []
            for name, keywords in calls_for(order):
                jobs = rivals(nx, graph, partial(call, name, keywords))
                ours, theirs = (one.value for one in race(jobs, budget))
                if ours > theirs + SPARE_SECONDS:
                    speeds.append((theirs / ours, f"{name}, {duration(ours - theirs)} behind"))
            worst, note = min(speeds, default=(1, "none is 0.1 ms behind"))
            bench.figures.append(Figure(f"{kind}: worst", worst, "×", note=note))
