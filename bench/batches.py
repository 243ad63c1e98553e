"""Cases of many small graphs in one call."""

from typing import Any

import numpy as np
from harness import Bench
from timing import Job

MOST_EDGES = 5  # of a path, as Graphormer keeps


def molecules(count: int) -> list[Any]:
    """Each one's bonds, as an array of ends: a tree of 10 to 40 atoms, and up to three rings."""
    chance, made = np.random.default_rng(0), []
    for size in chance.integers(10, 41, count):
        atoms = np.arange(1, size)
        tree = np.c_[atoms, np.maximum(atoms - chance.geometric(0.6, size - 1), 0)]
        rings = chance.choice(np.arange(5, size), chance.integers(4), replace=False)
        made.append(np.unique(np.r_[tree, np.c_[rings, rings - 5]], axis=0))
    return made


def molecule_paths(bench: Bench) -> None:
    """apsp's times include preparing the batch."""
    bonds = molecules(bench.size(5000, 20))
    ptr = np.cumsum([0, *(own.max() + 1 for own in bonds)])
    ends = np.concatenate([own + first for own, first in zip(bonds, ptr, strict=False)])
    edge_index = np.c_[ends, ends[:, ::-1]].reshape(-1, 2).T.copy()

    def prepared() -> Any:
        return bench.package.prepare_batch(edge_index=edge_index, ptr=ptr, threads=1)

    ours = Job(lambda: prepared().distances(), lambda found: np.concatenate(found, axis=None))
    bench.race({"apsp": ours} | bench.peers("small distances", bonds), "distances: ")
    ours = Job(
        lambda: prepared().path_edges(MOST_EDGES),
        lambda found: np.concatenate([(own >= 0).sum(axis=2) for own in found], axis=None),
    )
    bench.race({"apsp": ours} | bench.peers("small paths", bonds, MOST_EDGES), "path edges: ")


def connectomes(bench: Bench, density: float) -> None:
    chance, size = np.random.default_rng(0), bench.size(100, 12)
    shape = bench.size(1000, 5), size, size
    upper = np.triu(chance.uniform(1, 10, shape) * (chance.random(shape) < density), 1)
    matrices = upper + upper.transpose(0, 2, 1)
    ours = Job(
        lambda: bench.package.prepare_batch(matrices, directed=False, threads=1).betweenness(),
        lambda found: [own.vertices for own in found],
    )
    bench.race({"apsp": ours} | bench.peers("small betweenness", matrices))
