"""Timing jobs beside each other, and comparing their answers."""

import json
import shlex
import statistics
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np

MOST_RUNS = 500
TOLERANCE = 1e-9  # peers add doubles, and in another order


class Failed(Exception):
    """A process failed or gave a wrong answer, so its time means nothing."""


class Refused(Failed):
    """A process could not take the job, for its flags or for the machine."""


class Waived(Exception):
    """The case cannot run here."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = "s"
    runs: int = 1
    extrapolated: bool = False
    note: str = ""


@dataclass(frozen=True)
class Job:
    """`call` is timed. `before` precedes it, and the other functions take its result."""

    call: Callable[[], Any]
    answer: Callable[[Any], Any] | None = None  # an array, which must match the other jobs'
    seconds: Callable[[Any], float] | None = None  # if only a part of the call counts
    note: Callable[[Any], str] = lambda _: ""
    before: Callable[[], None] = lambda: None
    scale: float = 1  # the size of the task that is reported, over that of the one `call` does
    tolerance: float = TOLERANCE  # of its answer, relatively


def as_is(result: Any) -> Any:
    return result


def execute(*command: object, limit: float | None = None) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=limit, check=False)
    if done.returncode != 0:
        kind = Refused if done.returncode in (1, 2) else Failed
        raise kind(f"{shlex.join(words)}: exit {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def report_of(*command: object) -> Any:
    return json.loads(execute(*command))


def compare(name: str, found: Any, wanted: Any, tolerance: float = TOLERANCE) -> None:
    """A job that works on a sample answers with the first rows alone."""
    rows = min(len(found), len(wanted))
    found, wanted = np.asarray(found[:rows], float), np.asarray(wanted[:rows], float)
    if not rows or found.shape != wanted.shape or not np.allclose(found, wanted, tolerance, 0):
        raise Failed(f"the answer differs: {name}")


def race(jobs: Mapping[str, Job], budget: float, wanted: Any = None) -> list[Figure]:
    """Each job repeats until it has taken `budget` seconds, and its figure is the median.

    They take turns, so that all meet the same noise. Each one's first answer must match `wanted`,
    or without that the first job's.
    """
    times: dict[str, list[float]] = {name: [] for name in jobs}
    spent = dict.fromkeys(jobs, 0.0)
    notes: dict[str, str] = {}
    for turn in range(MOST_RUNS):
        for name, job in jobs.items():
            if turn > 0 and spent[name] >= budget:
                continue
            job.before()
            started = perf_counter()
            result = job.call()
            elapsed = perf_counter() - started
            spent[name] += elapsed
            times[name].append(job.scale * (job.seconds(result) if job.seconds else elapsed))
            notes[name] = job.note(result)
            if turn == 0 and job.answer:
                found = job.answer(result)
                wanted = found if wanted is None else wanted
                compare(name, found, wanted, job.tolerance)
            del result  # or the next job's time would include freeing it
    return [
        Figure(name, statistics.median(own), "s", len(own), jobs[name].scale > 1, notes[name])
        for name, own in times.items()
    ]


def duration(seconds: float) -> str:
    if seconds < 0.0009995:
        return f"{1e6 * seconds:.3g} µs"
    if seconds < 0.9995:
        return f"{1e3 * seconds:.3g} ms"
    return f"{seconds:.3g} s" if seconds < 100 else f"{seconds:,.0f} s"
