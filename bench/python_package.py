"""The installed Python package beside SciPy. Needs scikit-learn; fails if a target is missed.

Each time is the least of several runs, and every result is compared with SciPy's.
"""

import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any
from unittest.mock import patch

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_matrix
from sklearn.datasets import make_swiss_roll
from sklearn.manifold import Isomap
from tables import duration, hardware, print_row, ratio, start_table

import apsp

THREADS = 2


def least_time(job: Callable[[], Any], runs: int) -> tuple[float, Any]:
    times = []
    for _ in range(runs):
        start = perf_counter()
        result = job()
        times.append(perf_counter() - start)
        if len(times) < runs:
            del result
    return min(times), result


def compare(
    title: str, theirs: Callable[[], Any], ours: Callable[[], Any], runs: int, target: int
) -> bool:
    their_seconds, expected = least_time(theirs, runs)
    our_seconds, results = least_time(ours, 3 * runs)
    for result, wanted in zip(results, expected, strict=True):
        np.testing.assert_allclose(result, wanted, rtol=1e-12)
    speedup = their_seconds / our_seconds
    print_row(title, duration(their_seconds), duration(our_seconds), ratio(speedup), f"{target}×")
    return speedup >= target


def isomap() -> bool:
    points, _ = make_swiss_roll(5000, random_state=0)

    def embed(shortest_path: Callable[..., Any]) -> tuple[NDArray[np.float64], Any]:
        with patch("sklearn.manifold._isomap.shortest_path", wraps=shortest_path) as spy:
            return Isomap(n_neighbors=10).fit_transform(points), spy.call_args

    ours = partial(apsp.shortest_path, threads=THREADS)
    expected, call = embed(csgraph.shortest_path)
    np.testing.assert_allclose(embed(ours)[0], expected, atol=1e-8)
    return compare(
        "Isomap's paths, 5,000 points",
        partial(csgraph.shortest_path, *call.args, **call.kwargs),
        partial(ours, *call.args, **call.kwargs),
        runs=2,
        target=20,
    )


def small_graph(size: int, chance: np.random.Generator) -> NDArray[np.float64]:
    """Real weights, and about four arcs from each vertex."""
    return chance.uniform(1, 10, (size, size)) * (chance.random((size, size)) < 4 / size)


def small_graphs(name: str, form: Callable[[Any], Any]) -> bool:
    chance = np.random.default_rng(0)
    one = form(small_graph(30, chance))
    many = [form(small_graph(size, chance)) for size in chance.integers(10, 41, 5000)]
    single = compare(
        f"30 vertices, {name}",
        partial(csgraph.shortest_path, one),
        partial(apsp.shortest_path, one, threads=THREADS),
        runs=500,
        target=1,
    )
    batch = compare(
        f"5,000 graphs of 10 to 40 vertices, {name}",
        lambda: [csgraph.shortest_path(graph) for graph in many],
        partial(apsp.shortest_path_batch, many, threads=THREADS),
        runs=3,
        target=20,
    )
    return single and batch


def main() -> None:
    title = f"{hardware()}; {THREADS} threads; SciPy {scipy.__version__}"
    start_table(title, "Job", "SciPy", "apsp", "Speed-up", "Target")
    met = [small_graphs("dense", np.asarray), small_graphs("CSR", csr_matrix), isomap()]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
