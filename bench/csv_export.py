"""Times a TNTP network's zone-to-zone matrix to CSV, beside pandas' to_csv.

apsp is timed as a whole process; pandas for to_csv alone, with the table already in memory. Every
file is read back, and must equal the result.
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from processes import BenchmarkError, run, workspace
from tables import duration, hardware, print_row, ratio, start_table

Words = Sequence[str | Path]


def load_result(apsp: Path, result: Path) -> pd.DataFrame:
    labels = json.loads(run([apsp, "info", result, "--json"]).succeeded().output)
    return pd.DataFrame(np.load(result), index=labels["sources"], columns=labels["targets"])


def check(path: Path, right: pd.DataFrame) -> None:
    found = pd.read_csv(path, index_col=0, dtype=str)
    found.index = found.index.astype(str)
    if not found.astype(object).astype(right.dtypes.iloc[0]).equals(right):
        raise BenchmarkError(f"{path.name} does not read back as the result")


def time_pandas(frame: pd.DataFrame, path: Path) -> float:
    """At apsp's level of compression; pandas' own default is far slower."""
    compression = {"method": "gzip", "compresslevel": 1} if path.suffix == ".gz" else None
    started = time.perf_counter()
    frame.to_csv(path, compression=compression)
    return time.perf_counter() - started


def time_apsp(command: Words, path: Path) -> float:
    return run([*command, "-o", path]).succeeded().seconds


def compare(
    writers: dict[str, Callable[[Path], float]], path: Path, right: pd.DataFrame, rounds: int
) -> None:
    seconds: dict[str, list[float]] = {name: [] for name in writers}
    for _ in range(rounds):
        for name, write in writers.items():
            seconds[name].append(write(path))
            check(path, right)
            path.unlink()
    peer = statistics.median(seconds["pandas"])
    for name, times in seconds.items():
        median = statistics.median(times)
        spread = f"{duration(min(times))} to {duration(max(times))}"
        print_row(path.name, name, duration(median), spread, ratio(peer / median))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--apsp", type=Path, required=True)
    parser.add_argument("--graph", type=Path, required=True, help="a TNTP network")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scratch", type=Path, help="where to write")
    arguments = parser.parse_args()
    apsp = arguments.apsp.resolve()
    solve = [apsp, "-i", arguments.graph, "--sources", "zones", "--targets", "zones"]
    with workspace(arguments.scratch) as scratch:
        result = scratch / "dist.bin"
        run([*solve, "-o", result]).succeeded()
        frame = load_result(apsp, result)
        export = [apsp, "export", result]
        writers: dict[str, Callable[[Path], float]] = {
            "pandas": partial(time_pandas, frame),
            "export, one thread": partial(time_apsp, [*export, "--threads", "1"]),
            "export": partial(time_apsp, export),
            "read, solve and write, one thread": partial(time_apsp, [*solve, "--threads", "1"]),
        }
        print(f"Measured on {hardware()}, with pandas {pd.__version__}.")
        start_table(
            f"{frame.shape[0]} × {frame.shape[1]} matrix",
            *("File", "writer", "median", "range", "against pandas"),
        )
        for name in "matrix.csv", "matrix.csv.gz":
            compare(writers, result.with_name(name), frame, arguments.rounds)


if __name__ == "__main__":
    main()
