"""Running apsp, and checking every answer that it gives."""

import csv
import json
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from processes import BenchmarkError, Run, run
from workloads import Totals, Workload


def totals_of(done: Run) -> Totals:
    report = json.loads(done.output)
    return Totals(report["reachable_pairs"], report["distance_sum"], report["diameter"])


def choice_of(done: Run) -> str:
    report = json.loads(done.output)
    return f"{report['kernel']}, {report['device']}"


def stage_seconds(done: Run, stage: str) -> float:
    return float(json.loads(done.output)["seconds"][stage])


def median_stage(runs: Sequence[Run], stage: str) -> float:
    return statistics.median(stage_seconds(one, stage) for one in runs)


def read_vertex_totals(path: Path, vertices: Mapping[int, Totals]) -> dict[int, Totals]:
    """Closeness is the reach divided by the sum of distances."""
    with open(path, newline="") as table:
        return {
            vertex: Totals(
                int(row["reach"]),
                int(row["reach"]) / float(row["closeness"]),
                float(row["eccentricity"]),
            )
            for vertex, row in enumerate(csv.DictReader(table))
            if vertex in vertices
        }


@dataclass(frozen=True)
class Product:
    apsp: Path
    scratch: Path

    def try_stats(self, workload: Workload, *flags: str, limit: float | None = None) -> Run:
        """May fail or time out, but never answers wrongly."""
        words = ["stats", "-i", str(workload.path), *workload.flags, *flags, "--json", "--quiet"]
        done = run([self.apsp, *words], limit)
        if done.status == 0 and workload.totals and not totals_of(done).agrees(workload.totals):
            raise BenchmarkError(f"{done.command}: {totals_of(done)}, not {workload.totals}")
        return done

    def stats(self, workload: Workload, *flags: str) -> Run:
        return self.try_stats(workload, *flags).succeeded()

    def with_totals(self, workload: Workload, right_rows: Mapping[int, Totals]) -> Workload:
        """Adopts the totals of a run that has these rows right; all later runs must agree."""
        table = self.scratch / "vertices.csv"
        done = self.stats(workload, "-o", str(table))
        found = read_vertex_totals(table, right_rows)
        for vertex, right in right_rows.items():
            if not found[vertex].agrees(right):
                raise BenchmarkError(f"{done.command}: row {vertex}: {found[vertex]}, not {right}")
        return replace(workload, totals=totals_of(done))

    def solve(self, workload: Workload, result: Path) -> Run:
        words = ["-i", str(workload.path), *workload.flags, "-o", str(result), "--json", "--quiet"]
        return run([self.apsp, *words]).succeeded()
