"""Cases of the questions whose answers are small. All run on one thread, with no reading timed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from harness import ONE_THREAD, Bench
from inputs import Arcs, Recipe, sample, swiss_roll
from points import prepared
from scipy.sparse import triu
from scipy.sparse.csgraph import dijkstra
from timing import Job, as_is

CHECKED_ROWS = 20


def first_and_later(
    name: str, make: Callable[[], Any], ask: Callable[[Any], Any], answer: Callable[[Any], Any]
) -> dict[str, Job]:
    """A network's first question poses the problem, and is verified in full."""
    nets = [make(), make()]

    def renew() -> None:
        nets[0] = make()

    return {
        f"{name}, first": Job(lambda: ask(nets[0]), answer, before=renew),
        f"{name}, later": Job(lambda: ask(nets[1]), answer),
    }


def facilities(bench: Bench, recipe: Recipe, count: int) -> None:
    roads = triu(bench.arcs(bench.graph(recipe))[0].matrix).tocsr()
    roads.data = np.random.default_rng(0).integers(1, 1000, roads.nnz).astype(float)
    size = roads.shape[0]
    targets = sample(size, min(count, size // 10))
    jobs = first_and_later(
        "apsp",
        lambda: bench.package.prepare(roads, directed=False, **ONE_THREAD),
        lambda net: net.nearest(3, targets=targets),
        lambda near: near.distances,
    )
    found = jobs["apsp, later"].call().distances
    radius = found[np.isfinite(found)].max() + 1
    wanted = np.sort(dijkstra(roads, False, range(CHECKED_ROWS))[:, targets])[:, :3]
    bench.race(jobs | bench.peers("facilities", roads, targets, 3, radius), wanted=wanted)


def neighbours(bench: Bench, count: int) -> None:
    roll = swiss_roll(bench.size(count))
    jobs = first_and_later(
        "apsp",
        lambda: bench.package.prepare(roll, directed=False, **ONE_THREAD),
        lambda net: net.nearest(50),
        lambda near: near.distances,
    )
    jobs["all pairs"] = Job(
        lambda: bench.package.shortest_path(roll, directed=False, **ONE_THREAD),
        lambda matrix: np.sort(matrix[:CHECKED_ROWS])[:, :50],
    )
    bench.race(jobs, wanted=np.sort(dijkstra(roll, False, range(CHECKED_ROWS)))[:, :50])


def diameter(bench: Bench, recipe: Recipe) -> None:
    arcs = bench.arcs(bench.graph(recipe))[0]
    links = ((arcs.matrix + arcs.matrix.T) > 0).astype(int)
    jobs = first_and_later(
        "apsp",
        lambda: bench.package.prepare(triu(links).tocsr(), directed=False, **ONE_THREAD),
        lambda net: net.diameter(),
        lambda found: [found.distance],
    )
    wanted = [bench.package.stats(links).diameter]
    bench.race(jobs | bench.peers("diameter", replace(arcs, matrix=links)), wanted=wanted)


def new_weights(bench: Bench, recipe: Recipe) -> None:
    """The first few tables pay for the order, as the peer's preparation does."""
    arcs = bench.arcs(bench.graph(recipe))[0]
    changed = arcs.matrix.copy()
    changed.data = np.random.default_rng(0).integers(1, 1000, changed.nnz).astype(float)
    sources, targets = (sample(arcs.size, 100, seed).tolist() for seed in (1, 2))
    with bench.package.prepare(arcs.matrix, **ONE_THREAD) as net:
        ours = Job(
            lambda: net.with_weights(changed.data).solve(sources=sources, targets=targets),
            np.asarray,
        )
        peers = bench.peers("new weights", Arcs(changed, arcs.size, 0), sources, targets)
        wanted = dijkstra(changed, indices=sources[:CHECKED_ROWS])[:, targets]
        bench.race({"apsp": ours} | peers, wanted=wanted)


def all_to_one(bench: Bench, recipe: Recipe) -> None:
    """The graph is undirected, so the two ways have one answer."""
    graph = bench.graph(recipe).asking("--undirected")
    labels = prepared(bench, graph).labels
    one, trips = [labels[len(labels) // 2]], np.ones((1, len(labels)))
    asks: dict[str, list[Callable[[Any], Any]]] = {
        "distances": [
            lambda net: net.solve(sources=one).matrix.ravel(),
            lambda net: net.solve(targets=one).matrix.ravel(),
        ],
        "flows": [
            lambda net: net.flows(trips, sources=one).flow,
            lambda net: net.flows(trips.T, targets=one).reverse_flow,
        ],
    }
    for question, ways in asks.items():
        jobs: dict[str, Job] = {}
        for name, ask in zip(("one to all", "all to one"), ways, strict=True):
            jobs |= first_and_later(name, lambda: prepared(bench, graph), ask, as_is)
        bench.race(jobs, f"{question}, ")


def one_source(bench: Bench, count: int) -> None:
    roll = swiss_roll(bench.size(count))
    ways: dict[str, dict[str, Any]] = {
        "plain": {},
        "predecessors": {"return_predecessors": True},
        "a small limit": {"limit": 2},
        "undirected": {"directed": False},
    }

    def job(function: Callable[..., Any], keywords: dict[str, Any]) -> Job:
        return Job(lambda: function(roll, indices=0, **keywords), np.ravel)

    for name, keywords in ways.items():
        jobs = {"apsp": job(bench.package.dijkstra, keywords), "SciPy": job(dijkstra, keywords)}
        bench.race(jobs, f"{name}: ")


def karate_club(bench: Bench) -> None:
    import igraph

    club = igraph.Graph.Famous("Zachary")
    with bench.package.prepare(club) as net:
        ours = Job(net.betweenness, lambda found: found.vertices)
        bench.race({"apsp": ours, "igraph": Job(club.betweenness, as_is)})
        bench.race({name: Job(getattr(net, name)) for name in ("stats", "diameter", "nearest")})
