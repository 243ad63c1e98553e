"""SciPy's Dijkstra on the arrays that peer.c writes: the same trials, and the same report."""

import time
from pathlib import Path
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

LEAST_SAMPLE, MOST_GROWTH, REPORTED_ROWS = 4, 8, 16


def read_arrays(path: Path) -> tuple[csr_matrix, NDArray[np.int32]]:
    with open(path, "rb") as file:
        n, size, arcs = map(int, np.fromfile(file, np.int64, 3))
        first = np.fromfile(file, np.int64, size + 1)
        heads = np.fromfile(file, np.int32, arcs)
        weights = np.fromfile(file, np.float64, arcs)
        starts = np.fromfile(file, np.int32, n)
    return csr_matrix((weights, heads, first), shape=(size, size)), starts


def summarise_row(row: NDArray[np.float64], source: int) -> tuple[int, int, float, float]:
    others = np.delete(row, source)
    reached = others[np.isfinite(others)]
    return source, len(reached), float(reached.sum()), float(reached.max(initial=0))


def report(arrays: Path, budget: float) -> dict[str, Any]:
    matrix, starts = read_arrays(arrays)
    n, count, trials = len(starts), 1, []
    while True:
        started = time.perf_counter()
        distances = dijkstra(matrix, indices=starts[:count])
        seconds = time.perf_counter() - started
        trials.append((count, seconds))
        if count == n or (count >= LEAST_SAMPLE and seconds >= budget / 2):
            break
        count = min(n, max(LEAST_SAMPLE, int(count * min(MOST_GROWTH, budget / seconds))))
    rows = [
        summarise_row(distances[i, :n], int(starts[i]) % n)
        for i in range(min(REPORTED_ROWS, count))
    ]
    return {"version": scipy.__version__, "vertices": n, "trials": trials, "rows": rows}
