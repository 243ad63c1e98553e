"""Cases of the planner: its choice of kernel, and its forecasts."""

import random
from contextlib import suppress
from dataclasses import replace
from subprocess import TimeoutExpired
from time import perf_counter

from distances import sampled_peers, to_file
from harness import ONE_THREAD_FLAGS, Bench
from inputs import Graph, Public, Recipe
from timing import Figure, report_of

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


def race_auto(bench: Bench, graph: Graph) -> None:
    """A named kernel is left out if it cannot run, or passes 1.3 times the best time so far."""
    found, peers = sampled_peers(bench, graph)
    jobs = {"auto": bench.job("stats", graph, answer=lambda _: found)}
    started = perf_counter()
    jobs["auto"].call()
    best = perf_counter() - started
    usable = {
        (one["kernel"], one["device"])
        for one in bench.ask("plan --stats", graph)["candidates"]
        if one["kernel"] in KERNELS and not one["cannot_run"]
    }
    for kernel, device in sorted(usable):
        flags, started = ("--kernel", kernel, "--device", device), perf_counter()
        with suppress(TimeoutExpired):
            bench.ask("stats", graph, *flags, limit=max(1.3 * best, best + NOISE_SECONDS))
            best = min(best, perf_counter() - started)
            jobs[f"{kernel} on {device}"] = bench.job("stats", graph, *flags)
    seconds = bench.race(jobs | peers, f"{title(graph)}: ")
    ratio = seconds["auto"] / min(seconds[name] for name in jobs)
    bench.figures.append(Figure(f"{title(graph)}: auto ÷ the best kernel", ratio, "×"))


def auto(bench: Bench, generated: list[Recipe]) -> None:
    regular = regular_graph(bench, bench.size(50_000))
    for graph in *public_graphs(bench), regular, *map(bench.graph, generated):
        race_auto(bench, graph)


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
