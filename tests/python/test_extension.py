"""The extension as a guest in the interpreter: signals, threads, references and symbols."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

import apsp

LONG_JOBS = {
    "one": "apsp.shortest_path(np.ones((6000, 6000), np.float32), kernel='reference')",
    "batch": "apsp.shortest_path_batch([np.ones((6000, 6000), np.float32)], kernel='reference')",
}


@pytest.mark.parametrize("job", LONG_JOBS)
def test_ctrl_c_ends_a_long_solve(job):
    """The signal comes from a Python thread, which runs only if the GIL is released."""
    script = f"""
import signal, threading, apsp, numpy as np
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
{LONG_JOBS[job]}
"""
    # Left alone, the job takes minutes.
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=30)
    assert run.returncode == -signal.SIGINT and b"KeyboardInterrupt" in run.stderr


@pytest.mark.parametrize("job", ["betweenness", "stats"])
@pytest.mark.parametrize("sleeps", [False, True])
def test_python_exits_while_a_daemon_thread_solves(job, sleeps):
    """The thread next takes the GIL for a report, or within one. `Lingering` lets it get there."""
    script = f"""
import threading, time, apsp, numpy as np, scipy.sparse
class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
def progress(stage, fraction):
    if 0 < fraction < 0.2:
        solving.set()
        if {sleeps}:
            time.sleep(0.1)
keywords = dict(kernel="dijkstra", threads=4, progress=progress)
rng, n, solving = np.random.default_rng(0), 30_000, threading.Event()
graph = scipy.sparse.csr_array((rng.random(4 * n), rng.integers(n, size=(2, 4 * n))), (n, n))
np.lingering = Lingering()
threading.Thread(target=apsp.{job}, args=[graph], kwargs=keywords, daemon=True).start()
solving.wait()
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert run.returncode == 0, run.stderr


def test_threads_solve_at_once():
    graphs = [sparse.random(300, 300, 0.02, "csr", random_state=seed) for seed in range(4)]
    together = threading.Barrier(len(graphs))

    def solve(graph):
        together.wait()
        return apsp.shortest_path(graph, kernel="sparse")

    with ThreadPoolExecutor(len(graphs)) as pool:
        results = list(pool.map(solve, graphs))
    assert_array_equal(results, [apsp.shortest_path(graph, kernel="sparse") for graph in graphs])


@pytest.mark.parametrize("weight", [1.0, -1.0, np.nan])
def test_inputs_are_let_go(weight):
    dense = np.full((3, 3), weight)
    rows = sparse.csr_array(dense)
    held = (dense, rows, rows.data, rows.indices, rows.indptr)
    before = list(map(sys.getrefcount, held))
    for index in range(2):
        with suppress(apsp.NegativeCycleError):
            apsp.shortest_path(held[index])
        with suppress(apsp.NegativeCycleError):
            apsp.shortest_path_batch([held[index]])
    assert list(map(sys.getrefcount, held)) == before


def test_only_the_init_function_is_exported():
    command = ["nm", "--dynamic", "--defined-only", "-j", apsp._native.__file__]
    assert subprocess.check_output(command, text=True).split() == ["PyInit__native"]
