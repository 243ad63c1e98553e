"""Cases of compact results, and of the distances and routes between single pairs."""

from typing import Any

import numpy as np
from harness import CORES, ONE_THREAD, Bench
from inputs import Arcs, Graph, Recipe, reading_keywords
from scipy.sparse.csgraph import dijkstra
from timing import Figure, Job, as_is, execute

CHECKED_PAIRS = 20


def random_pairs(bench: Bench, arcs: Arcs, count: int) -> Any:
    return np.random.default_rng(0).integers(0, arcs.size, (bench.size(count), 2))


def by_scipy(arcs: Arcs, pairs: Any) -> Any:
    sources, targets = pairs[:CHECKED_PAIRS].T
    return dijkstra(arcs.matrix, indices=arcs.starts(sources))[np.arange(len(targets)), targets]


def write_compact(bench: Bench, graph: Graph) -> Any:
    bench.ask("", graph, "-o", bench.scratch / "hubs.bin", "--compact")
    return bench.scratch / "hubs.bin"


def build(bench: Bench, recipe: Recipe, with_peers: bool = False) -> None:
    graph, result = bench.graph(recipe), bench.scratch / "hubs.bin"
    arcs, labels = bench.arcs(graph)
    pairs = random_pairs(bench, arcs, CHECKED_PAIRS // 4)

    def looked_up(_: Any) -> Any:
        return [bench.package.load(result)[labels[a], labels[b]] for a, b in pairs]

    flags = ("-o", result, "--compact", "--threads")
    peak = bench.has("program:time")
    jobs = {
        f"apsp on {threads}": bench.job("", graph, *flags, threads, answer=looked_up, peak=peak)
        for threads in sorted({1, CORES})
    }
    peers = bench.peers("labels", arcs, pairs) if with_peers and not bench.quick else {}
    bench.race(jobs | peers, wanted=by_scipy(arcs, pairs))
    size, forecast = result.stat().st_size, bench.ask("plan --compact", graph)["compact_bytes"]
    bench.figures += [Figure("size", size / 1e6, "MB"), Figure("forecast", forecast / 1e6, "MB")]


def query(bench: Bench, recipe: Recipe) -> None:
    graph = bench.graph(recipe)
    (arcs, labels), result = bench.arcs(graph), write_compact(bench, graph)
    pairs = random_pairs(bench, arcs, 1)
    words = ("query", result, *(labels[end] for end in pairs[0]))
    ours = Job(lambda: execute(bench.program, *words), lambda printed: [float(printed)])
    bench.race({"apsp query": ours}, wanted=by_scipy(arcs, pairs))


def prepared(bench: Bench, graph: Graph) -> Any:
    return bench.package.prepare(graph.path, **reading_keywords(graph.flags), **ONE_THREAD)


def distances(bench: Bench, recipe: Recipe) -> None:
    """Times are for each pair. The prepared network has its labels after the first call."""
    graph = bench.graph(recipe)
    arcs, labels = bench.arcs(graph)
    pairs = random_pairs(bench, arcs, 1_000_000)
    few = pairs[:20_000]
    ids, named = np.array(labels, int)[pairs].T.copy(), [(labels[a], labels[b]) for a, b in few]
    stored = bench.package.load(write_compact(bench, graph), threads=1)
    with prepared(bench, graph) as net:
        net.pairs(*ids)
        jobs = {
            "pairs of the file": Job(lambda: stored.pairs(*ids), as_is, scale=1 / len(pairs)),
            "net.pairs": Job(lambda: net.pairs(*ids), as_is, scale=1 / len(pairs)),
            "[a, b] of the file": Job(
                lambda: [stored[p] for p in named], as_is, scale=1 / len(few)
            ),
            "net.distance": Job(
                lambda: [net.distance(a, b) for a, b in named], as_is, scale=1 / len(few)
            ),
        }
        bench.race(jobs | bench.peers("pairs", arcs, few, scale=1 / len(few)))


def routes(bench: Bench, recipe: Recipe) -> None:
    """Times are for each route, and every job keeps its paths."""
    graph = bench.graph(recipe)
    arcs, labels = bench.arcs(graph)
    pairs = random_pairs(bench, arcs, 100_000)
    named, few = [(labels[a], labels[b]) for a, b in pairs], pairs[:10_000]

    def lengths(found: list[Any]) -> Any:
        return [route.distance for route in found]

    with prepared(bench, graph) as net:
        net.routes(named)
        jobs = {
            "net.routes": Job(lambda: net.routes(named), lengths, scale=1 / len(named)),
            "net.route": Job(
                lambda: [net.route(a, b) for a, b in named[: len(few)]], lengths, scale=1 / len(few)
            ),
        }
        social = arcs.matrix.nnz > 8 * arcs.size
        peers = bench.peers("social paths" if social else "paths", arcs, few, scale=1 / len(few))
        bench.race(jobs | peers)


def block(bench: Bench, recipe: Recipe) -> None:
    graph = bench.graph(recipe)
    stored = bench.package.load(write_compact(bench, graph), threads=1)
    with prepared(bench, graph) as net:
        chosen = np.random.default_rng(0).choice(net.labels, (2, bench.size(1000))).tolist()
        table = Job(lambda: net.solve(sources=chosen[0], targets=chosen[1]), np.asarray)
        table.call()
        bench.race({"block of the file": Job(lambda: stored.block(*chosen), as_is), "solve": table})
