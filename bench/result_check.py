"""The totals of a result file, as NumPy sees it."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from workloads import Totals

ROWS_PER_BLOCK = 32


def block_totals(block: NDArray[np.float64]) -> Totals:
    reached = block[np.isfinite(block)]
    pairs = len(reached) - len(block)  # each row reaches its own vertex
    return Totals(pairs, float(reached.sum(dtype=np.float64)), float(reached.max()))


def file_totals(path: Path) -> Totals:
    matrix = np.load(path, mmap_mode="r")
    blocks = (matrix[i : i + ROWS_PER_BLOCK] for i in range(0, len(matrix), ROWS_PER_BLOCK))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        pairs, sums, largest = zip(*pool.map(block_totals, blocks), strict=True)
    return Totals(sum(pairs), sum(sums), max(largest))
