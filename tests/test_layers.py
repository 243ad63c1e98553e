"""Shows that .ci/layers fails on each kind of fault, and passes what the layers allow."""

import subprocess
import sys
import tempfile
import unittest
from itertools import pairwise
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[1] / ".ci" / "layers"


def check(files: dict[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        subprocess.run(["git", "init", "--quiet", root], check=True)
        for name, text in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        return subprocess.run([sys.executable, SCRIPT], cwd=root, capture_output=True, text=True)


def chain(names: str) -> dict[str, str]:
    """Files that each include the next."""
    paths = names.split()
    return {paths[-1]: ""} | {path: f'#include "{header}"\n' for path, header in pairwise(paths)}


class Layers(unittest.TestCase):
    def assert_fault(self, files: dict[str, str], words: str) -> None:
        with self.subTest(files=list(files)):
            done = check(files)
            self.assertEqual(done.returncode, 1, done.stdout + done.stderr)
            self.assertIn(words, done.stdout)

    def test_allowed(self) -> None:
        for names in (
            "mpi/a.c cli/a.h bench/calibration/a.h solver/a.h io/a.h graphs/core/a.h base/a.h",
            "api/a.c questions/a.h solver/a.h",
            "io/readers/a.c io/readers/formats/a.h io/readers/tables/a.h io/readers/bytes/a.h",
            "solver/a.c solver/planner/a.h solver/engines/sparse/a.h solver/engines/closure/a.h",
            "solver/a.c solver/engines/search/a.h solver/engines/a.h solver/sinks/a.h kernels/a.h",
            "solver/sinks/a.c solver/verify/a.h solver/problem/a.h solver/machine/a.h base/a.h",
            "base/a.c base/a.h base/b.h",
        ):
            with self.subTest(names):
                done = check(chain(names))
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_against_the_layers(self) -> None:
        for names, words in {
            "base/a.c graphs/a.h": "base may not use graphs",
            "kernels/cuda/a.cu graphs/a.h": "kernels may not use graphs",
            "python/extension/a.c base/a.h": "python may not use base",
            "cli/a.c tests/a.h": "cli may not use tests",
            "cli/a.c api/a.h": "cli may not use api",
            "solver/a.c questions/a.h": "solver may not use questions",
            "graphs/core/a.c graphs/search/a.h": "lies above",
            "io/readers/bytes/a.c io/readers/tables/a.h": "lies above",
            "io/readers/formats/a.c io/readers/read.h": "lies above",
            "solver/sinks/a.c solver/engines/a.h": "lies above",
            "solver/planner/a.c solver/instance.h": "lies above",
            "solver/engines/closure/a.c solver/engines/sparse/a.h": "sparse is private",
            "solver/engines/search/a.c solver/engines/closure/a.h": "closure is private",
            "solver/engines/a.c solver/engines/search/a.h": "search is private",
            "cli/a.c solver/engines/search/a.h": "search is private",
            "solver/verify/a.c solver/problem/a.h kernels/a.h": "the verifier reaches a kernel",
            "solver/extras/a.c": "has no layer",
            "extras/a.c": "has no layer",
        }.items():
            self.assert_fault(chain(names), words)

    def test_other_spellings(self) -> None:
        for line in '#include "../io/a.h"', "#  include <io/a.h>":
            self.assert_fault({"base/a.c": line, "io/a.h": ""}, "base may not use io")

    def test_circle_through_sources(self) -> None:
        files = chain("io/a.c io/b.h") | chain("io/b.c io/c.h") | chain("io/c.c io/a.h")
        self.assert_fault(files, "io/a -> io/b -> io/c -> io/a")

    def test_linux_stays_in_one_file(self) -> None:
        for line in "#include <linux/magic.h>", 'fopen("/proc/stat")', "fallocate(file)", "O_PATH":
            self.assert_fault({"io/a.c": line}, "only Linux has")
            done = check({"base/linux.c": line, "io/a.c": "posix_fallocate(file); O_DIRECTORY"})
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_nothing_to_check(self) -> None:
        self.assert_fault({}, "in 0 files")


if __name__ == "__main__":
    unittest.main()
