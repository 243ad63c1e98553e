"""Times a TNTP network's zone-to-zone matrix on one thread, beside SciPy's Dijkstra.

apsp is timed as a whole process, with and without --along length; SciPy for its search alone, from
the same sources. The network is parsed here, independently, and both matrices are checked.
"""

import argparse
import gzip
import re
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy
from numpy.typing import NDArray
from processes import BenchmarkError, run, workspace
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra
from tables import duration, hardware, print_row, ratio, start_table

Matrix = NDArray[np.float64]
SCALE, TIE_BREAK = 1000, 2.0**24


@dataclass(frozen=True)
class Network:
    """Routes from a zone start at a copy of it, so that none passes through one."""

    zones: int
    nodes: int
    links: Matrix  # tail, head, capacity, length, time

    def search(self, weights: Matrix) -> tuple[Matrix, float]:
        tails, heads = (self.links[:, end].astype(int) - 1 for end in (0, 1))
        tails[tails < self.zones] += self.nodes
        size = self.nodes + self.zones
        arcs = csr_matrix((weights, (tails, heads)), shape=(size, size))
        if arcs.nnz != len(weights):
            raise BenchmarkError("the network has parallel links, which SciPy would add up")
        started = time.perf_counter()
        distances = dijkstra(arcs, indices=np.arange(self.nodes, size))
        seconds = time.perf_counter() - started
        np.fill_diagonal(distances, 0)
        return distances[:, : self.zones], seconds


def read_network(path: Path) -> Network:
    text = gzip.decompress(path.read_bytes()).decode()
    counts = dict(re.findall(r"<NUMBER OF (\w+)>\s*(\d+)", text))
    rows = [line.split()[:5] for line in text.splitlines() if re.match(r"\s*\d", line)]
    return Network(int(counts["ZONES"]), int(counts["NODES"]), np.array(rows, dtype=float))


def time_apsp(command: list[str | Path], result: Path, right: Matrix) -> float:
    seconds = run([*command, "-o", result]).succeeded().seconds
    if not np.allclose(np.load(result), right, rtol=1e-12, atol=0):
        raise BenchmarkError(f"{command} disagrees with SciPy")
    result.unlink()
    return seconds


def compare(apsp: Path, graph: Path, result: Path, rounds: int) -> None:
    network = read_network(graph)
    lengths, times = network.links[:, 3], network.links[:, 4]
    packed, _ = network.search(np.rint(times * SCALE) * TIE_BREAK + np.rint(lengths * SCALE))
    with np.errstate(invalid="ignore"):
        miles = np.where(np.isfinite(packed), packed % TIE_BREAK / SCALE, np.inf)
    solve: list[str | Path] = [apsp, "-i", graph, "--threads", "1", "--device", "cpu"]
    solve += ["--sources", "zones", "--targets", "zones"]
    seconds: dict[str, list[float]] = {"SciPy": [], "apsp": [], "apsp --along length": []}
    for _ in range(rounds):
        minutes, searching = network.search(times)
        seconds["SciPy"].append(searching)
        seconds["apsp"].append(time_apsp(solve, result, minutes))
        seconds["apsp --along length"].append(
            time_apsp([*solve, "--along", "length"], result, miles)
        )
    print(f"Measured on {hardware()}, with SciPy {scipy.__version__}.")
    start_table(f"{network.zones} zones", "Program", "median", "range", "against SciPy")
    for name, each in seconds.items():
        median = statistics.median(each)
        spread = f"{duration(min(each))} to {duration(max(each))}"
        print_row(
            name, duration(median), spread, ratio(statistics.median(seconds["SciPy"]) / median)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--apsp", type=Path, required=True)
    parser.add_argument("--graph", type=Path, required=True, help="gzipped; up to three decimals")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with workspace() as scratch:
        result = scratch / "dist.bin"
        compare(arguments.apsp.resolve(), arguments.graph, result, arguments.rounds)


if __name__ == "__main__":
    main()
