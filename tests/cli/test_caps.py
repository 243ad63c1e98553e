"""A run stays under its cap on memory, and is not refused under one that it fits."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import APSP, BUILD, ProgramTest

MIB = 1 << 20
CPU = ("--device", "cpu", "--threads", 2)
# A child's peak starts at its parent's size, so the parent is a bare interpreter.
MEASURE = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[2:], stdout=open(sys.argv[1], "w")).pid, 0)
print(status, usage.ru_maxrss * 1024)
"""


class Caps(ProgramTest):
    def within(self, mebibytes, *words):
        """Gives what the run printed."""
        command = [
            sys.executable,
            "-S",
            "-c",
            MEASURE,
            "out",
            APSP,
            *words,
            "--memory",
            f"{mebibytes}M",
        ]
        done = subprocess.run(
            [*map(str, command)], cwd=self.folder, capture_output=True, text=True, check=True
        )
        status, peak = map(int, done.stdout.split())
        self.assertEqual(status, 0, done.stderr)
        self.assertLessEqual(peak, mebibytes * MIB)
        return (self.folder / "out").read_text()

    def test_many_long_routes(self):
        n, draw = 2000, random.Random(1)
        graph = self.write("path", "".join(f"{v} {v + 1} 1\n" for v in range(n - 1)))
        pairs = [(draw.randrange(20), draw.randrange(n)) for _ in range(2500)]
        listed = self.write("pairs", "".join(f"{a} {b}\n" for a, b in pairs))
        printed = self.within(16, "route", "-i", graph, "--pairs", listed, "--json", "--threads", 2)
        ends = [
            (each["path"][:1] + each["path"][-1:], each["distance"])
            for each in json.loads(printed)["routes"]
        ]
        self.assertEqual(
            ends, [([str(a), str(b)], b - a) if a <= b else ([], None) for a, b in pairs]
        )

    def test_very_many_short_routes(self):
        graph = self.write("g", "a b 1\nb c 2\n")
        listed = self.write("pairs", "a c\nc a\nb c\n" * 60000)
        printed = self.within(18, "route", "-i", graph, "--pairs", listed, "--threads", 2)
        self.assertEqual(printed.count("a -> b -> c\ndistance  3\n\nno route"), 60000)

    def test_long_labels(self):
        labels = [f"{v}{'x' * 10000}" for v in range(1000)]
        graph = self.write(
            "g", "".join(f"{a} {b} 1\n" for a, b in zip(labels[::2], labels[1::2], strict=True))
        )
        for name, mebibytes in (("d.bin", 52), ("d.csv", 100)):
            self.within(mebibytes, "-i", graph, "-o", name, *CPU)
            self.refused("-i", graph, "-o", name, "--memory", "36M", status=1, saying="--memory")

    def test_hubs(self):
        draw = random.Random(1)
        edges = (f"{v} {draw.randrange(8)} 1\n" for v in range(8, 60000) for _ in range(3))
        words = ["stats", "-i", self.write("hubs", "".join(edges)), "--undirected", "--json"]
        words += ["--kernel", "sparse", "--sources", self.write("s", "0\n9\n"), *CPU]
        self.assertLess(json.loads(self.within(58, *words))["core"], 1000)

    def test_the_default_heeds_a_limit_on_data(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_DATA, (150 * MIB, 150 * MIB))

        graph = self.write("g", "p sp 12000 1\na 1 2 1\n")
        words = ["stats", "-i", graph, "--kernel", "tiled", *CPU]
        self.refused(*words, status=1, saying="is available", preexec_fn=limit)

    @unittest.skipUnless(Path("/dev/shm").is_mount(), "no tmpfs")
    def test_the_default_counts_an_output_on_tmpfs(self):
        graph = self.write("g", "p sp 1000000 1\na 1 2 1\n")
        with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
            words = ["-i", graph, "-o", f"{folder}/d", "--kernel", "dijkstra"]
            self.refused(*words, status=1, saying="tmpfs is memory")
            self.refused(*words, "--memory", "4G", status=1, saying="disk space")


if __name__ == "__main__":
    if "APSP_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text():
        print("SKIPPED: the sanitizers' own memory hides the program's")
        sys.exit(77)
    unittest.main(verbosity=2)
