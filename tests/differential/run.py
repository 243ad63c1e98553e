"""Compares the program and the library with exact arithmetic, on seeded random cases.

    APSP_BUILD=build python3 tests/differential/run.py [--cases N] [--seed S] [--device cuda]

cases.py draws a case, program.py and library.py ask it, exact.py solves it, checks.py compares,
and rules.py says what may be rounded or refused. loads.py adds betweenness and flows,
traffic.py the equilibrium, small.py the nearest targets, the diameter and new weights, and
batches.py the calls for many graphs.
"""

import argparse
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))

import batches  # noqa: F401 (registers its outputs)
import loads  # noqa: F401 (registers its outputs)
import rules
import small  # noqa: F401 (registers its outputs)
import traffic  # noqa: F401 (registers its outputs)
from cases import KERNELS, KINDS, draw_case
from checks import OUTPUTS, Refused
from harness import BUILD, has_gpu
from library import LIBRARY  # registers its outputs, and those of program.py

SKIPPED = 77
LEAST_SHARE_COMPARED = 0.6
CASES_THAT_COVER_ALL = 600
CASE_SECONDS = 120


def outputs_on(device):
    return [ask for ask in OUTPUTS if ask.on_gpu or device == "cpu"]


def draw(arguments, index):
    rng = random.Random(f"{arguments.seed}/{index}")
    outputs = outputs_on(arguments.device)
    (ask,) = rng.choices(outputs, [ask.weight for ask in outputs])
    return rng, draw_case(rng, arguments.device, ask), ask


def run_case(arguments, root, index):
    """Gives what was compared, the excuse for a refusal, and a failure. That keeps its folder."""
    folder = root / str(index)
    folder.mkdir()
    signal.alarm(CASE_SECONDS)  # ends a worker that hangs in the library
    rng, case, ask = draw(arguments, index)
    if arguments.only is not None:
        print(case, flush=True)
    compared, excuse, failure = [], None, None
    try:
        ask(rng, case, folder)
        compared = ["all", ask.__name__, case.kind, *case.options, *case.lists]
        compared += [f"kernel {case.options.get('kernel')}", *["along"] * bool(case.tolls)]
        compared += ["negative"] * case.weights.negative
        compared += ["turns"] * bool(case.turns) + ["movements"] * case.as_movements
    except Refused as refusal:
        excuse = rules.excuse(case, *refusal.args)
        if not excuse:
            failure = f"no rule allows status {refusal.args[0]}: {refusal.args[1].strip()}"
    except AssertionError as error:
        failure = str(error)
    except Exception:
        failure = traceback.format_exc()
    signal.alarm(0)
    if not failure and arguments.only is None:
        shutil.rmtree(folder)
    return compared, excuse, failure and f"{ask.__name__}, {case.kind} weights: {failure}"


def replay(arguments, index):
    words = f"--seed {arguments.seed} --device {arguments.device} --only {index}"
    return f"  replay: APSP_BUILD={BUILD} {sys.executable} {Path(__file__).resolve()} {words}"


def gaps(arguments, compared):
    """A run that compares little proves little, however few of its cases fail."""
    if arguments.cases < CASES_THAT_COVER_ALL:
        return [] if compared["all"] >= arguments.cases // 3 else ["too few cases were compared"]
    wanted = [ask.__name__ for ask in outputs_on(arguments.device)] + list(KINDS)
    wanted += [f"kernel {name}" for name in KERNELS[arguments.device]]
    wanted += "sources targets no-through cutoff along negative dtype work-type memory".split()
    wanted += ["reverse", "turns", "movements", "select-link"]
    found = [f"too few cases were compared with {name}" for name in wanted if compared[name] < 3]
    enough = compared["all"] >= LEAST_SHARE_COMPARED * arguments.cases
    return found + ["too few cases were compared"] * (not enough)


def run_all(arguments, root):
    indices = range(arguments.cases) if arguments.only is None else [arguments.only]
    compared, excuses, failed = Counter(), Counter(), []
    with ProcessPoolExecutor(arguments.jobs, get_context("fork")) as pool:
        results = pool.map(partial(run_case, arguments, root), indices, chunksize=4)
        try:
            for index, (features, excuse, failure) in zip(indices, results, strict=True):
                compared.update(features)
                excuses.update([excuse] if excuse else [])
                if failure:
                    failed.append(index)
                    print(f"case {index}: {failure}\n{replay(arguments, index)}", flush=True)
        except BrokenProcessPool:
            print("the library crashed or hung, in one of these cases:")
            for folder in sorted(root.iterdir()):
                print(replay(arguments, folder.name))
            return False
    print(f"{compared['all']} compared, {excuses.total()} rightly refused, {len(failed)} failed")
    for name, count in excuses.most_common():
        print(f"  {count:6} {name.replace('_', ' ')}")
    missing = gaps(arguments, compared) if arguments.only is None else []
    for gap in missing:
        print(gap)
    return not failed and not missing


def preload_sanitizer():
    """A library built with ASan loads only into a process that started with its runtime."""
    if os.environ.pop("APSP_PRELOADED", None):
        # The program links the runtime itself, and unlike Python is checked for leaks.
        del os.environ["LD_PRELOAD"], os.environ["ASAN_OPTIONS"]
        return
    needed = subprocess.run(["ldd", LIBRARY], capture_output=True, text=True, check=True).stdout
    if runtime := re.search(r"libasan\S* => (\S+)", needed):
        preload = {"LD_PRELOAD": runtime[1], "ASAN_OPTIONS": "detect_leaks=0"}
        environment = {**os.environ, **preload, "APSP_PRELOADED": "1"}
        os.execve(sys.executable, [sys.executable, *sys.argv], environment)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--device", choices=KERNELS, default="cpu")
    parser.add_argument("--jobs", type=int, default=min(8, len(os.sched_getaffinity(0))))
    parser.add_argument("--only", type=int, help="print and run this case, and keep its files")
    arguments = parser.parse_args()
    preload_sanitizer()
    if arguments.device == "cuda" and not has_gpu():
        print("SKIPPED: no GPU")
        return SKIPPED
    root = Path(tempfile.mkdtemp(prefix="apsp-differential-"))
    os.environ["XDG_CACHE_HOME"] = str(root)  # no saved profile steers a case
    try:
        return 0 if run_all(arguments, root) else 1
    finally:
        if arguments.only is None:
            shutil.rmtree(root)
        else:
            print(f"its files are in {root / str(arguments.only)}")


if __name__ == "__main__":
    sys.exit(main())
