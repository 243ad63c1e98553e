"""SciPy's and igraph's times for all pairs, extrapolated from sampled sources."""

import json
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from processes import BenchmarkError, run
from workloads import Totals, Workload

SAMPLING_SECONDS = 0.25


class UnreadableFormat(BenchmarkError):
    """This version of apsp has no reader for the graph."""


@dataclass(frozen=True)
class Estimate:
    seconds: float
    sampled: int
    vertices: int
    rows: dict[int, Totals]


class Estimates(NamedTuple):
    scipy: Estimate
    igraph: Estimate


def extrapolate(report: dict[str, Any]) -> Estimate:
    """Follows the line from one source to the largest sample, so that set-up counts only once."""
    n = report["vertices"]
    (_, alone), (sampled, together) = report["trials"][0], report["trials"][-1]
    if sampled > 1 and together > alone:
        per_source = (together - alone) / (sampled - 1)
    else:
        per_source = together / sampled
    rows = {vertex: Totals(*totals) for vertex, *totals in report["rows"]}
    return Estimate(together + per_source * (n - sampled), sampled, n, rows)


def scipy_report(arrays: Path) -> dict[str, Any]:
    import scipy_peer  # only in the worker, to keep SciPy out of the measured peak memory

    return scipy_peer.report(arrays, SAMPLING_SECONDS)


def find_helper(apsp: Path) -> Path:
    for folder in (apsp.parent, apsp.parent / "bench"):
        if (folder / "bench_peer").exists():
            return folder / "bench_peer"
    raise BenchmarkError(f"no bench_peer beside {apsp} or in bench/ there; build that target")


class Peers:
    def __init__(self, apsp: Path, scratch: Path, worker: Executor) -> None:
        self.helper = find_helper(apsp)
        self.arrays = scratch / "arrays.bin"
        self.worker = worker
        self.known: dict[Workload, Estimates] = {}
        self.versions = ""

    def estimate(self, workload: Workload) -> Estimates:
        if workload not in self.known:
            self.known[workload] = self.measure(workload)
        return self.known[workload]

    def measure(self, workload: Workload) -> Estimates:
        done = run(
            [self.helper, *workload.flags, workload.path, self.arrays, str(SAMPLING_SECONDS)]
        )
        if "this version does not read" in done.errors:
            raise UnreadableFormat(done.errors)
        igraph = json.loads(done.succeeded().output)
        scipy = self.worker.submit(scipy_report, self.arrays).result()
        self.versions = f"SciPy {scipy['version']} and igraph {igraph['version']}"
        both = Estimates(extrapolate(scipy), extrapolate(igraph))
        for vertex in both.scipy.rows.keys() & both.igraph.rows.keys():
            if not both.scipy.rows[vertex].agrees(both.igraph.rows[vertex]):
                raise BenchmarkError(f"{workload.title}: SciPy and igraph differ on row {vertex}")
        return both
