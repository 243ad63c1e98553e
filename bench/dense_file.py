"""Times a dense NPY to dist.bin, beside the sum of a plain read, the kernels and a plain write.

The matrix is generated. Flags that are not listed here go to apsp; of those that change the graph,
the check of the result understands only --undirected.
"""

import argparse
import json
import os
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from processes import BenchmarkError, Run, workspace
from product import Product, choice_of, median_stage
from tables import duration, hardware, print_row, ratio, start_table
from workloads import TOLERANCE, Workload

TARGET_RATIO = 1.25
OWN_STAGES = ("read", "solve", "total")
LINES_PER_BLOCK, CHUNK_BYTES = 32, 2**20

Result = TypeVar("Result")
Matrix = NDArray[Any]


class Kind(NamedTuple):
    """Weights are drawn from 1 to `heaviest`, and divided."""

    dtype: str
    heaviest: int
    divisor: int = 1


KINDS = {
    "f32": Kind("f4", 1000),
    "f64": Kind("f8", 1000),
    "i32": Kind("i4", 1000),
    "heavy": Kind("f4", 10**6),
    "decimal": Kind("f8", 10**5, 100),
    "real": Kind("f4", 10**6, 997),
}


def no_edge(dtype: np.dtype[Any]) -> float:
    return np.iinfo(dtype).max if dtype.kind in "iu" else np.inf


def over_blocks(lines: int, task: Callable[[slice], Result]) -> list[Result]:
    blocks = (slice(i, min(i + LINES_PER_BLOCK, lines)) for i in range(0, lines, LINES_PER_BLOCK))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(task, blocks))


def generate(path: Path, vertices: int, kind: Kind, absent: float, fortran: bool) -> None:
    dtype = np.dtype(kind.dtype)
    header = {"descr": dtype.str, "fortran_order": fortran, "shape": (vertices, vertices)}
    with open(path, "wb", buffering=0) as file:
        np.lib.format.write_array_header_1_0(file, header)  # type: ignore[no-untyped-call]
        start = file.tell()

        def write_block(lines: slice) -> None:
            chance = np.random.default_rng(lines.start)
            count = (lines.stop - lines.start) * vertices
            drawn = chance.integers(1, kind.heaviest + 1, count, dtype=np.int32)
            cells = (drawn if kind.divisor == 1 else drawn / kind.divisor).astype(dtype)
            if absent > 0:
                np.putmask(cells, chance.random(count, dtype=np.float32) < absent, no_edge(dtype))
            offset = start + lines.start * vertices * dtype.itemsize
            if os.pwrite(file.fileno(), cells.data, offset) != cells.nbytes:
                raise BenchmarkError(f"{path}: the disk is full")

        over_blocks(vertices, write_block)


def time_reading(path: Path) -> float:
    chunk = bytearray(CHUNK_BYTES)
    started = time.perf_counter()
    with open(path, "rb", buffering=0) as file:
        while file.readinto(chunk):
            pass
    return time.perf_counter() - started


def time_writing(path: Path, size: int) -> float:
    """As apsp writes: into reserved space, and no further than the file cache."""
    chunk = memoryview(os.urandom(CHUNK_BYTES))
    started = time.perf_counter()
    with open(path, "wb", buffering=0) as file:
        os.posix_fallocate(file.fileno(), 0, size)
        while size > 0:
            size -= file.write(chunk[:size])
    seconds = time.perf_counter() - started
    path.unlink()
    return seconds


def as_lengths(cells: Matrix) -> Matrix:
    lengths = cells.astype(np.float64)
    if cells.dtype.kind != "f":
        np.putmask(lengths, cells == no_edge(cells.dtype), np.inf)
    return lengths


def shortest_arrivals(weights: Matrix, distances: Matrix) -> Matrix:
    """For each head, the least over all tails of the tail's distance plus the arc."""

    def from_tails(tails: slice) -> Any:
        block = as_lengths(weights[tails])
        return np.add(block, distances[tails, None], out=block).min(axis=0)

    def into_heads(heads: slice) -> Any:
        block = as_lengths(weights.T[heads])
        return np.add(block, distances, out=block).min(axis=1)

    if weights.flags.f_contiguous:
        return np.concatenate(over_blocks(len(weights), into_heads))
    return np.asarray(np.min(over_blocks(len(weights), from_tails), axis=0))


def check_row(graph: Path, result: Path, row: int, undirected: bool) -> None:
    """Where every weight is positive, only the true distances satisfy Bellman's equations."""
    weights = np.load(graph, mmap_mode="r")
    stored = np.load(result, mmap_mode="r")[row]
    distances = as_lengths(stored)
    right = shortest_arrivals(weights, distances)
    if undirected:
        right = np.minimum(right, shortest_arrivals(weights.T, distances))
    right[row] = 0
    tolerance = 1e-5 if stored.dtype == np.float32 else TOLERANCE
    if not np.allclose(distances, right, rtol=tolerance, atol=0):
        raise BenchmarkError(f"row {row} of the result is wrong")


@dataclass(frozen=True)
class Round:
    reading: float
    writing: float
    solve: Run


def measure(product: Product, workload: Workload, check: bool) -> Round:
    result = product.scratch / "dist.bin"
    reading = time_reading(workload.path)
    solve = product.solve(workload, result)
    if check:
        middle = json.loads(solve.output)["vertices"] // 2
        check_row(workload.path, result, middle, "--undirected" in workload.flags)
    size = result.stat().st_size
    result.unlink()
    return Round(reading, time_writing(result, size), solve)


def print_rounds(title: str, rounds: Sequence[Round]) -> float:
    """Prints the medians, and returns the ratio of the whole to the sum."""
    solves = [one.solve for one in rounds]
    parts = (
        statistics.median(one.reading for one in rounds),
        median_stage(solves, "kernels"),
        statistics.median(one.writing for one in rounds),
    )
    whole = statistics.median(one.seconds for one in solves)
    own = (median_stage(solves, stage) for stage in OWN_STAGES)
    print_row(
        title,
        *map(duration, (*parts, sum(parts), whole)),
        ratio(whole / sum(parts)),
        *map(duration, own),
    )
    return whole / sum(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--apsp", type=Path, required=True)
    parser.add_argument("--vertices", type=int, default=32768)
    parser.add_argument("--cells", choices=KINDS, default="f32", help="the kind of weight")
    parser.add_argument("--absent", type=float, default=0, help="the share of cells with no edge")
    parser.add_argument("--fortran", action="store_true", help="column-major order")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--scratch", type=Path, help="where to write up to 16 bytes a cell")
    arguments, flags = parser.parse_known_args()
    if min(arguments.vertices, arguments.repeats) < 1:
        parser.error("--vertices and --repeats must be at least 1")
    with workspace(arguments.scratch) as scratch:
        product = Product(arguments.apsp.resolve(), scratch)
        workload = Workload(product.scratch / "weights.npy", tuple(flags))
        kind = KINDS[arguments.cells]
        generate(workload.path, arguments.vertices, kind, arguments.absent, arguments.fortran)
        print(f"Measured on {hardware()}.")
        start_table(
            f"{arguments.vertices:,} vertices, {arguments.cells}, "
            f"{arguments.absent:.0%} absent, {'Fortran' if arguments.fortran else 'C'} order",
            *("Run", "reading", "kernels", "writing", "sum", "whole", "ratio"),
            *(f"apsp's {stage}" for stage in OWN_STAGES),
        )
        rounds = []
        for number in range(1, arguments.repeats + 1):
            rounds.append(measure(product, workload, check=number == 1))
            print_rounds(str(number), rounds[-1:])
        held = print_rounds("median", rounds) <= TARGET_RATIO
    report = json.loads(rounds[0].solve.output)
    print(
        f"\n{choice_of(rounds[0].solve)}, in {report['work_type']}, stored as {report['dtype']}: "
        f"{'within' if held else '**not** within'} {ratio(TARGET_RATIO)}."
    )


if __name__ == "__main__":
    main()
