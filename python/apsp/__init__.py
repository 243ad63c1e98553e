"""Exact all-pairs shortest paths, on CPUs and GPUs."""

from scipy.sparse.csgraph import NegativeCycleError

from . import _native
from ._csgraph import floyd_warshall, shortest_path, shortest_path_batch
from ._distances import Distances, load
from ._solve import solve

__version__: str = _native.VERSION
__all__ = [
    "Distances",
    "NegativeCycleError",
    "floyd_warshall",
    "load",
    "shortest_path",
    "shortest_path_batch",
    "solve",
]
