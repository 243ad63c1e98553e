"""The package's public names and signatures, as released. Add to them; never change them."""

import numpy as np

__all__ = [
    "Distances", "NegativeCycleError", "floyd_warshall", "load", "shortest_path",
    "shortest_path_batch", "solve",
]  # fmt: skip

NegativeCycleError = Exception


def shortest_path(
    csgraph,
    method="auto",
    directed=True,
    return_predecessors=False,
    unweighted=False,
    overwrite=False,
    indices=None,
    *,
    dtype=np.float64,
    kernel="auto",
    device="auto",
    threads=None,
): ...  # fmt: skip


def floyd_warshall(
    csgraph,
    directed=True,
    return_predecessors=False,
    unweighted=False,
    overwrite=False,
    *,
    dtype=np.float64,
    kernel="auto",
    device="auto",
    threads=None,
): ...  # fmt: skip


def shortest_path_batch(
    csgraphs,
    *,
    directed=True,
    unweighted=False,
    dtype=np.float64,
    kernel="auto",
    device="auto",
    threads=None,
): ...  # fmt: skip


def solve(
    graph,
    *,
    output=None,
    directed=None,
    weight=None,
    unweighted=False,
    along=None,
    sources=None,
    targets=None,
    no_through=None,
    cutoff=None,
    dtype=None,
    kernel="auto",
    device="auto",
    threads=None,
    memory=None,
    format=None,
    columns=None,
    zeros=None,
    through_zones=False,
): ...  # fmt: skip


def load(path): ...


class Distances:
    def __init__(self, matrix, sources, targets): ...
    def __getitem__(self, pair): ...
    def __array__(self, dtype=None, copy=None): ...
    def to_pandas(self): ...
