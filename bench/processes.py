"""Timing whole processes."""

import os
import shlex
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key")


class BenchmarkError(Exception):
    """A process failed or gave a wrong answer, so its time means nothing."""


@contextmanager
def workspace(parent: Path | None = None) -> Iterator[Path]:
    """A scratch folder for a whole benchmark. A failure within ends the script with one line."""
    try:
        with tempfile.TemporaryDirectory(dir=parent) as scratch:
            yield Path(scratch)
    except (BenchmarkError, OSError) as error:
        sys.exit(f"{Path(sys.argv[0]).name}: {error}")


@dataclass(frozen=True)
class Run:
    command: str
    status: int
    timed_out: bool
    seconds: float
    peak_bytes: int  # Linux counts this script's own peak too, which is why SciPy runs apart
    output: str
    errors: str

    def succeeded(self) -> "Run":
        if self.status != 0:
            raise BenchmarkError(f"{self.command}: exit {self.status}: {self.errors}")
        return self


def await_exit(pid: int, limit: float | None) -> float:
    """Returns when the process ended. It is left unreaped, so that a late kill hits no other."""
    killer = threading.Timer(limit or threading.TIMEOUT_MAX, os.kill, (pid, signal.SIGKILL))
    killer.start()
    try:
        os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        return time.perf_counter()
    finally:
        killer.cancel()
        killer.join()


def run(command: Sequence[str | Path], limit: float | None = None) -> Run:
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        streams = [(os.POSIX_SPAWN_DUP2, f.fileno(), n) for n, f in ((1, output), (2, errors))]
        started = time.perf_counter()
        pid = os.posix_spawnp(words[0], words, os.environ, file_actions=streams)
        seconds = await_exit(pid, limit) - started
        _, wait_status, usage = os.wait4(pid, 0)
        status = os.waitstatus_to_exitcode(wait_status)
        output.seek(0)
        errors.seek(0)
        return Run(
            command=shlex.join(words),
            status=status,
            timed_out=status == -signal.SIGKILL and limit is not None and seconds >= limit,
            seconds=seconds,
            peak_bytes=1024 * usage.ru_maxrss,
            output=output.read(),
            errors=errors.read().strip(),
        )


def interleave(
    contenders: Mapping[Key, Callable[[], Run]],
    budget: float,
    first_round: Mapping[Key, Run] | None = None,
    most_rounds: int = 5,
) -> dict[Key, list[Run]]:
    """Runs each in turn, so that drift hits all alike, until `budget` seconds are spent."""
    runs = {key: [first_round[key] if first_round else go()] for key, go in contenders.items()}
    for _ in range(most_rounds - 1):
        if sum(one.seconds for each in runs.values() for one in each) >= budget:
            break
        for key, go in contenders.items():
            runs[key].append(go())
    return runs


def median_seconds(runs: Sequence[Run]) -> float:
    return statistics.median(one.seconds for one in runs)
