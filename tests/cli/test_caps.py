"""A run stays under its cap on memory, and is not refused under one that it fits."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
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
    def measure(self, mebibytes, *words):
        """Gives the exit status, the peak and the messages of a run under that cap."""
        command = [sys.executable, "-S", "-c", MEASURE, "out", APSP, *words]
        done = subprocess.run(
            [*map(str, command), "--memory", f"{mebibytes}M"],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=True,
        )
        return *map(int, done.stdout.split()), done.stderr

    def within(self, mebibytes, *words):
        """Gives what the run printed."""
        status, peak, said = self.measure(mebibytes, *words)
        self.assertEqual(status, 0, said)
        self.assertLessEqual(peak, mebibytes * MIB)
        return (self.folder / "out").read_text()

    def stopped_within(self, mebibytes, *words):
        status, peak, said = self.measure(mebibytes, *words)
        self.assertNotEqual(status, 0)
        self.assertIn("--memory", said)
        self.assertLessEqual(peak, mebibytes * MIB)

    def ring(self, n):
        edges = "".join(f"{v} {(v + 1) % n} 1\n" for v in range(n))
        return "-i", self.write("ring", edges), "--device", "cpu", "--json"

    def test_each_form_of_trips(self):
        """Their 1.44 million pairs take 17 MiB in order of origin, and else 22."""
        n = 1200
        graph, labels = (*self.ring(n), "--threads", 2), [str(v) for v in range(n)]
        entries = "".join(f"{v}:1;" for v in labels)
        forms = {
            "rows": "".join(f"{a} {b} 1\n" for a in labels for b in labels),
            "rows-by-destination": "".join(f"{a} {b} 1\n" for b in labels for a in labels),
            "tntp": "".join(f"Origin {v}\n{entries}\n" for v in labels),
            "square": f",{','.join(labels)}\n" + "".join(f"{v}{',1' * n}\n" for v in labels),
        }
        np.save(self.folder / "doubles.npy", np.ones((n, n)))
        np.save(self.folder / "columns.npy", np.ones((n, n), np.int16, order="F"))
        for name in *(self.write(*form) for form in forms.items()), "doubles.npy", "columns.npy":
            with self.subTest(name):
                report = json.loads(self.within(44, "flows", *graph, "--trips", name))
                self.assertEqual(report["total_cost"], n * n * (n - 1) / 2)
                self.within(44, "plan", *graph, "--trips", name)
                self.stopped_within(24, "flows", *graph, "--trips", name)

    def test_repeated_trips_are_added_up_to_make_room(self):
        draw = random.Random(1)
        pairs = (divmod(draw.randrange(200 * 200), 200) for _ in range(300_000))
        rows = "".join(f"{a} {b} {draw.random()}\n" for a, b in pairs)
        words = ["flows", *self.ring(200), "--trips", self.write("trips", rows * 6)]
        words += ["--kernel", "dijkstra", "--threads", 1]
        self.within(20, *words, "-o", "capped.csv")
        self.apsp(*words, "-o", "free.csv")
        self.assertEqual(*((self.folder / name).read_text() for name in ("capped.csv", "free.csv")))

    def test_trips_and_a_large_graph_share_the_cap(self):
        rows = "".join(f"{a} {b} 1\n" for b in range(1400) for a in range(1400))
        words = "plan", *self.ring(400_000), "--trips", self.write("trips", rows)
        self.stopped_within(64, *words)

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
