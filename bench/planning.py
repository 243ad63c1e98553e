"""Cases of the planner: its choice of kernel, and its forecasts."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product
from subprocess import TimeoutExpired
from time import perf_counter
from typing import Any

import numpy as np
import pandas
from distances import sampled_peers, to_file
from harness import ONE_THREAD_FLAGS, Bench
from inputs import Generated, Graph, Public, Recipe, sample
from timing import Figure, Job, Refused, report_of

KERNELS = ("sparse", "dijkstra", "bfs", "bellman-ford", "tiled", "collapsed")
NOISE_SECONDS = 0.03
LEAST_SECONDS, MOST_SECONDS, MOST_OUTPUT_BYTES = 0.2, 15, 10 * 2**30


def public_graphs(bench: Bench) -> list[Graph]:
    return [bench.graph(Public("any"))] if bench.quick else bench.listed


def title(graph: Graph) -> str:
    return " ".join([graph.path.name, *graph.flags])


def regular_graph(bench: Bench, vertices: int) -> Graph:
    """Pairs three stubs of each vertex at random, until there is no loop or repeated edge."""
    chance, stubs = random.Random(1), 3 * list(range(vertices))
    edges: set[tuple[int, int]] = set()
    while 2 * len(edges) < len(stubs):
        chance.shuffle(stubs)
        pairs = zip(stubs[::2], stubs[1::2], strict=True)
        edges = {(min(u, v), max(u, v)) for u, v in pairs if u != v}
    lines = (f"{u} {v} {chance.randint(1, 1000)}" for u, v in sorted(edges))
    return Graph(bench.listing("generated-3-regular", lines), ("--undirected",))


def race_kernels(
    bench: Bench,
    name: str,
    command: str,
    graph: Graph,
    flags: tuple[object, ...] = (),
    answer: Callable[[Any], Any] | None = None,
    peers: Mapping[str, Job] | None = None,
) -> None:
    """A named kernel is left out if it cannot run, or passes 1.3 times the best time so far."""
    jobs = {"auto": bench.job(command, graph, *flags, answer=answer)}
    started = perf_counter()
    jobs["auto"].call()
    best = perf_counter() - started
    for kernel, device in product(KERNELS, ("cpu", "cuda")):
        named, started = (*flags, "--kernel", kernel, "--device", device), perf_counter()
        try:
            bench.ask(command, graph, *named, limit=max(1.3 * best, best + NOISE_SECONDS))
        except (TimeoutExpired, Refused):
            continue
        best = min(best, perf_counter() - started)
        jobs[f"{kernel} on {device}"] = bench.job(command, graph, *named, answer=answer)
    seconds = bench.race({**jobs, **(peers or {})}, f"{name}: ")
    ratio = seconds["auto"] / min(seconds[each] for each in jobs)
    bench.figures.append(Figure(f"{name}: auto ÷ the best kernel", ratio, "×"))


def auto(bench: Bench, generated: list[Recipe]) -> None:
    regular = regular_graph(bench, bench.size(50_000))
    for graph in *public_graphs(bench), regular, *map(bench.graph, generated):
        found, peers = sampled_peers(bench, graph)
        race_kernels(bench, title(graph), "stats", graph, (), constant(found), peers)


def constant(value: Any) -> Callable[[Any], Any]:
    return lambda _: value


def edge_table(bench: Bench, name: str, *flags: str, **columns: Any) -> Graph:
    path = bench.scratch / f"generated-{name}.csv"
    pandas.DataFrame(columns).to_csv(path, index=False)
    return Graph(path, flags)


def with_hubs(bench: Bench, chance: np.random.Generator) -> Graph:
    """Nearly a tree, in which half of the weights are 0."""
    size = bench.size(200_000)
    tails = np.r_[1:size, chance.integers(1, size, size // 10)]
    heads = (tails * chance.random(len(tails)) ** 4).astype(int)
    times, tolls = chance.random((2, len(tails)))
    columns = {"weight": times * chance.integers(0, 2, len(tails)), "toll": tolls}
    flags = "--undirected", "--weight", "weight"
    return edge_table(bench, "hubs", *flags, source=tails, target=heads, **columns)


def other_questions(bench: Bench) -> None:
    """Each graph is of a kind that a forecast could easily misjudge."""
    chance, output = np.random.default_rng(0), bench.scratch / "answer.csv"

    def race(name: str, command: str, graph: Graph, *flags: object) -> None:
        def last_column(_: Any) -> Any:
            return pandas.read_csv(output).iloc[:, -1]

        race_kernels(bench, name, command, graph, (*flags, "-o", output), last_column)

    social = bench.graph(Generated("social", 20_000))
    tails, heads = np.loadtxt(social.path, int).T
    speaks = (chance.random(tails.max() + 1) < 0.3)[tails]
    silent = edge_table(bench, "silent", source=tails[speaks], target=heads[speaks])
    race("betweenness where most reach nothing", "betweenness", silent)
    ranks = chance.permutation(len(speaks))
    low, high = np.sort([ranks[tails], ranks[heads]], axis=0)
    acyclic = edge_table(bench, "acyclic", source=low, target=high)
    race("betweenness where each reaches another part", "betweenness", acyclic)

    cells = np.arange(bench.size(122, 12) ** 2).reshape(bench.size(122, 12), -1)
    tails, heads = np.r_[cells[1:], cells.T[1:]].ravel(), np.r_[cells[:-1], cells.T[:-1]].ravel()
    grid = edge_table(bench, "grid", "--undirected", source=tails, target=heads)
    race("betweenness of a grid", "betweenness", grid)

    leaves = np.arange(1, bench.size(50_000))
    lengths = chance.integers(50, 100, len(leaves))
    star = edge_table(bench, "star", "--undirected", source=0, target=leaves, weight=lengths)
    race("a cutoff on a star", "", star, "--cutoff", 99, "--long")
    race("three nearest on a star", "nearest", star, "-k", 3)

    hubs, size = with_hubs(bench, chance), bench.size(200_000)
    ends = [sample(size, bench.size(1000, 20), seed) for seed in (1, 2)]
    lists = "--sources", bench.listing("from", ends[0]), "--targets", bench.listing("to", ends[1])
    race("a skim among hubs and zeros", "", hubs, *lists, "--skim", f"toll={bench.scratch}/t.bin")
    race("all of those to a few", "stats", hubs, "--targets", bench.listing("few", ends[1][:4]))
    pairs = bench.listing("pairs", (f"{a} {b}" for a, b in zip(*ends, strict=True)))
    jobs = {"routes": bench.job("route", hubs, "--pairs", pairs)}
    jobs["the table of their ends"] = bench.job("", hubs, *lists, "-o", bench.scratch / "t.bin")
    bench.race({name: replace(job, note=constant("")) for name, job in jobs.items()}, "hubs: ")


def calibrate(bench: Bench) -> None:
    """Leaves the profile in the scratch folder."""
    flags = ("--profile", bench.scratch / "profile.json", "--folder", bench.scratch, "--json")
    only = ("--only", "tally") if bench.quick else ()
    for row in report_of(bench.program, "calibrate", *flags, *only)["rows"]:
        if "median" in row:
            name = f"{row['bench']}: {row['label']}"
            bench.figures.append(Figure(name, row["median"], row["unit"]))


def forecasts(bench: Bench) -> None:
    """Only public graphs are fair, since the forecasts were fitted on generated ones."""
    calibrate(bench)
    bench.figures.clear()
    least = 0 if bench.quick else LEAST_SECONDS
    for listed in public_graphs(bench):
        graph = replace(listed, flags=(*listed.flags, "--profile", f"{bench.scratch}/profile.json"))
        alone = replace(graph, flags=(*graph.flags, *ONE_THREAD_FLAGS))
        for name, plan, job in (
            ("stats", bench.ask("plan --stats", graph), bench.job("stats", graph)),
            ("stats, one thread", bench.ask("plan --stats", alone), bench.job("stats", alone)),
            ("to a file", bench.ask("plan", graph), to_file(bench, graph)),
        ):
            forecast, name = plan["seconds"]["total"], f"{title(listed)}, {name}"
            if least / 2 < forecast < MOST_SECONDS and plan["output_bytes"] <= MOST_OUTPUT_BYTES:
                total = replace(job, seconds=lambda report: report["seconds"]["total"])
                seconds = bench.race({name: total})[name]
                if seconds >= least:
                    bench.figures.append(
                        Figure(f"{name}: forecast ÷ time", forecast / seconds, "×")
                    )
