"""Times apsp reading edge lists on one, two and all threads, and beside igraph; and reading trips.

It prints Markdown tables. A wrong count or sum of weights ends the benchmark with exit 1.
"""

import argparse
import json
import os
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path

from processes import BenchmarkError, Run, interleave, median_seconds, run, workspace
from tables import duration, hardware, print_row, ratio, start_table

DEGREE = 10
ZONES = 1000
BUDGET_SECONDS = 1.5
IGRAPH_READERS = {"ncol": "Weighted", "edgelist": "Unweighted"}


@dataclass(frozen=True)
class EdgeList:
    plain: Path
    gzipped: Path
    contents: dict[str, int]  # as bench_load reports them


def generate(folder: Path, millions: float, weighted: bool) -> EdgeList:
    import edge_lists  # only in the worker, to keep the edges out of the measured peak memory

    vertices = max(DEGREE + 1, round(millions * 1e6 / DEGREE))
    plain, gzipped = folder / "edges", folder / "edges.gz"
    hundredths = edge_lists.write(plain, gzipped, vertices, DEGREE, weighted)
    contents = {"vertices": vertices, "edges": vertices * DEGREE, "hundredths": hundredths}
    return EdgeList(plain, gzipped, contents)


def load(program: Path, edges: EdgeList, *arguments: str | Path) -> Run:
    """The run's seconds are those of reading alone."""
    done = run([program, *arguments]).succeeded()
    report = json.loads(done.output)
    found = {name: report[name] for name in edges.contents}
    if found != edges.contents:
        raise BenchmarkError(f"{done.command}: {found}, not {edges.contents}")
    return replace(done, seconds=report["seconds"])


def cost(runs: list[Run]) -> tuple[str, str]:
    peak = max(one.peak_bytes for one in runs)
    return f"{duration(median_seconds(runs))} ({len(runs)})", f"{peak / 2**20:,.0f} MiB"


def print_race(program: Path, edges: EdgeList, igraph_reader: str, cores: int) -> str:
    """Returns igraph's version."""
    read = partial(load, program, edges)
    # igraph runs apart, or its one run would use up the budget of apsp's.
    theirs = interleave({0: partial(read, igraph_reader, edges.plain)}, BUDGET_SECONDS / 2)[0]
    ours = interleave(
        {threads: partial(read, "apsp", edges.gzipped, str(threads)) for threads in (1, cores)},
        BUDGET_SECONDS,
    )
    cells = [f"{edges.contents['edges']:,}", *cost(theirs)]
    for runs in ours[1], ours[cores]:
        cells += [*cost(runs), ratio(median_seconds(theirs) / median_seconds(runs))]
    print_row(*cells)
    return str(json.loads(theirs[0].output)["version"])


def print_scaling(program: Path, edges: EdgeList, counts: list[int]) -> None:
    read = partial(load, program, edges, "apsp", edges.plain)
    runs = interleave({count: partial(read, str(count)) for count in counts}, BUDGET_SECONDS)
    cells = [f"{edges.contents['edges']:,}"]
    for count in counts:
        cells += [*cost(runs[count]), ratio(median_seconds(runs[1]) / median_seconds(runs[count]))]
    print_row(*cells)


def write_trips(folder: Path) -> dict[str, int]:
    """Trips between all zones, in two forms, and a ring of the zones. Gives their contents."""
    zones = range(1, ZONES + 1)
    (folder / "ring").write_text("".join(f"{zone} {zone % ZONES + 1}\n" for zone in zones))
    hundredths = 0
    with (folder / "CSV").open("w") as rows, (folder / "TNTP").open("w") as tntp:
        rows.write("origin,destination,trips\n")
        for origin in zones:
            trips = {zone: origin * zone % 9973 + 1 for zone in zones}
            hundredths += sum(trips.values())
            rows.writelines(f"{origin},{zone},{n / 100}\n" for zone, n in trips.items())
            tntp.write(f"\nOrigin {origin}\n")
            tntp.writelines(
                f"{zone:7} : {n / 100:10};" + "\n" * (zone % 5 == 0) for zone, n in trips.items()
            )
    return {"vertices": ZONES, "edges": ZONES**2, "hundredths": hundredths}


def print_trips(program: Path, edges: EdgeList, folder: Path) -> None:
    trips = replace(edges, contents=write_trips(folder))
    reads = {edges.plain: partial(load, program, edges, "apsp", edges.plain, "1")}
    for path in folder / "CSV", folder / "TNTP":
        reads[path] = partial(load, program, trips, "trips", folder / "ring", path)
    start_table("Trips beside edges, on one thread", "File", "Time", "peak", "MB/s")
    for path, runs in interleave(reads, BUDGET_SECONDS).items():
        print_row(path.name, *cost(runs), f"{path.stat().st_size / 1e6 / median_seconds(runs):.0f}")


def print_tables(arguments: argparse.Namespace, scratch: Path, worker: Executor) -> None:
    cores = len(os.sched_getaffinity(0))
    print(f"Measured on {hardware()}.")
    counts = sorted({1, 2, cores})
    titles = [(f"{count} thread{'s' * (count > 1)}", "peak", "speed-up") for count in counts]
    start_table("Weighted, not gzipped", "Edges", *chain(*titles))
    for millions in arguments.millions:
        edges = worker.submit(generate, scratch, millions, True).result()
        print_scaling(arguments.load.absolute(), edges, counts)
    print_trips(arguments.load.absolute(), edges, scratch)
    for reader in arguments.beside:
        start_table(
            f"{IGRAPH_READERS[reader]}, beside `igraph_read_graph_{reader}`",
            *("Edges", "igraph", "peak", "apsp, 1 thread", "peak", "speed-up"),
            *(f"apsp, {cores} threads", "peak", "speed-up"),
        )
        for millions in arguments.millions:
            edges = worker.submit(generate, scratch, millions, reader == "ncol").result()
            version = print_race(arguments.load.absolute(), edges, reader, cores)
        print(f"\napsp reads each list gzipped, and igraph {version} unzipped.")
    print(
        f"\nA vertex has {DEGREE} random edges, the lines are shuffled, and weights have two "
        "decimals. Times are of reading alone, and medians of the number of runs in brackets. "
        "Peaks are of the whole process."
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--load", type=Path, required=True, help="the program bench_load")
    parser.add_argument(
        "--millions", type=float, nargs="+", default=[1, 2, 5, 10], help="of edges in each list"
    )
    parser.add_argument(
        "--beside",
        nargs="*",
        choices=IGRAPH_READERS,
        default=IGRAPH_READERS,
        help="igraph's readers, if any",
    )
    parser.add_argument("--scratch", type=Path, help="where to write 30 MB a million edges")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    with workspace(arguments.scratch) as scratch, ProcessPoolExecutor(1) as worker:
        print_tables(arguments, scratch, worker)


if __name__ == "__main__":
    main()
