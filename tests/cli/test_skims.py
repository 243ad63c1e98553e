"""--skim writes several costs along one set of routes, all or nothing."""

import random
import resource
import signal
import unittest

import numpy as np
from harness import ProgramTest

# Three routes from a to d tie in time; two of those in length.
TIED = """from,to,time,length,toll
a,b,1,2,5
b,d,1,2,0
a,c,1,3,1
c,d,1,1,0.5
a,d,2,9,0
"""
SKIMS = ("-o", "time.bin", "--skim", "length=miles.bin", "--skim", "toll=toll.csv")
NAMES = ("time.bin", "miles.bin", "toll.csv")


def write_costs(test, vertices, places=17):
    """A generated road network, with times of so many decimal places and two more columns."""
    chance = random.Random(1)
    lines = (test.folder / test.generate("road", vertices)).read_text().splitlines()
    edges = (line.split() for line in lines if not line.startswith("#"))
    rows = [
        (
            tail,
            head,
            round(float(time) * chance.uniform(1, 2), places),
            chance.randrange(9),
            chance.random(),
        )
        for tail, head, time in edges
    ]
    text = "".join(" ".join(map(str, row)) + "\n" for row in rows)
    return test.write("costs.txt", "from to time length toll\n" + text)


class SkimsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.graph = ("-i", self.write("g.csv", TIED))

    def totals(self, *names):
        return [self.json("query", name, "a", "d")["distance"] for name in names]

    def contents(self):
        return [(self.folder / name).read_bytes() for name in NAMES]

    def test_ties_are_broken_in_the_order_of_the_flags(self):
        length, toll = ("--skim", "length=l"), ("--skim", "toll=t")
        self.apsp(*self.graph, "-o", "d", *length, *toll)
        self.assertEqual(self.totals("d", "l", "t"), [2, 4, 1.5])
        self.apsp(*self.graph, "-o", "d", *toll, *length)
        self.assertEqual(self.totals("d", "l", "t"), [2, 9, 0])
        self.apsp(*self.graph, "-o", "d", *length, "--along", "toll")
        self.assertEqual(self.totals("d", "l"), [0, 9])

    def test_one_skim_is_what_along_gives(self):
        graph = ("-i", write_costs(self, 300), "--weight", "time")
        self.apsp(*graph, "-o", "time.bin", "--skim", "toll=toll.bin")
        along = self.solve(graph[1], *graph[2:], "--along", "toll")
        np.testing.assert_array_equal(np.load(self.folder / "toll.bin"), along)
        self.assertEqual(
            self.json("info", "toll.bin")["graph"], self.json("info", "dist.bin")["graph"]
        )

    def test_the_summary_and_the_plan_name_each_output(self):
        summary = self.apsp(*self.graph, *SKIMS).stderr
        self.assertIn('totalling column "length" and column "toll"', summary)
        for line in "time.bin: 4 x 4 f32", "miles.bin: 4 x 4 f32", "toll.csv: CSV":
            self.assertIn(f"wrote     {line}", summary)
        skims = [
            {"column": "length", "file": "miles.bin", "dtype": "f32", "exact": True},
            {"column": "toll", "file": "toll.csv", "dtype": "f64", "exact": True},
        ]
        self.assertEqual(self.json(*self.graph, *SKIMS)["skims"], skims)
        plan = self.json("plan", *self.graph, *SKIMS[2:])
        self.assertEqual((plan["skims"], plan["output_bytes"]), (skims, 16 * (4 + 4 + 8)))
        self.assertIn("skim      toll: 4 x 4 f64", self.apsp("plan", *self.graph, *SKIMS).stdout)

    def test_a_column_may_repeat_or_be_the_weight_and_a_name_may_hold_an_equals_sign(self):
        skims = ("--skim=length=year=2030", "--skim", "4=again", "--skim", "time=own")
        self.apsp(*self.graph, "--weight", "time", "-o", "d", *skims)
        self.assertEqual(self.totals("d", "year=2030", "again", "own"), [2, 4, 4, 2])

    def test_refusals_leave_older_files_alone(self):
        self.apsp(*self.graph, *SKIMS)
        (self.folder / "link").symlink_to("time.bin")
        before = self.files(), self.contents()
        for words, saying in [
            (["--skim", "length"], "COLUMN=FILE"),
            (["--skim", "length="], "COLUMN=FILE"),
            (["--skim", "km=x"], '--skim "km" names none of the columns'),
            (["--skim", "length=./time.bin"], "would overwrite each other"),
            (["--skim", "length=link"], "would overwrite each other"),
            (["--skim", "length=miles.bin.partial"], "would overwrite each other"),
            (["--skim", "length=toll.csv.matrix"], "would overwrite each other"),
            (["--skim", "length=g.csv"], "would replace the input"),
            (["--skim", "length=nowhere/x"], "cannot create the output"),
            (["--dtype", "i32"], "cannot hold fractional"),
            ([f"--skim=length=x{i}" for i in range(63)], "at most 64"),
        ]:
            with self.subTest(words=words):
                self.refused(*self.graph, *SKIMS, *words, saying=saying)
                self.assertEqual((self.files(), self.contents()), before)
        self.refused(*self.graph, *SKIMS[2:], saying="--skim needs -o FILE")
        self.refused("plan", "--stats", *self.graph, *SKIMS[2:], saying="contradict")

    def test_none_appears_if_the_last_cannot_be_written(self):
        graph = ("-i", write_costs(self, 100))
        self.write("time.bin", "older")
        before = self.files()

        def limit():  # room for each matrix, but not for the text
            resource.setrlimit(resource.RLIMIT_FSIZE, (120_000, 120_000))

        self.refused(*graph, *SKIMS, status=1, saying="toll.csv: cannot write", preexec_fn=limit)
        self.assertEqual(self.files(), before)
        self.assertEqual((self.folder / "time.bin").read_text(), "older")

    def test_no_output_depends_on_the_threads(self):
        graph = ("-i", write_costs(self, 30_000), "--kernel", "sparse", "--device", "cpu")
        sources = self.write("sources", "".join(f"{v}\n" for v in range(0, 30_000, 3000)))
        results = set()
        for threads in 1, 2, 16:
            self.apsp(*graph, *SKIMS, "--sources", sources, "--dtype", "f64", "--threads", threads)
            results.add(tuple(self.contents()))
        self.assertEqual(len(results), 1)

    def test_a_cap_takes_threads_away_before_it_refuses(self):
        graph = ("-i", write_costs(self, 20_000), "--weight", "time", "--threads", 64)
        sources = self.write("sources", "".join(f"{v}\n" for v in range(0, 20_000, 4000)))
        pairs = self.write("pairs", "".join(f"{v} {v + 7}\n" for v in range(0, 20_000, 50)))
        for cap in "48M", "64M", "100M", "200M":
            self.apsp(*graph, *SKIMS, "--sources", sources, "--device", "cpu", "--memory", cap)
            self.apsp("route", *graph, "--pairs", pairs, "--memory", cap)

    def test_a_killed_solve_is_resumed_in_every_output(self):
        graph = ("-i", write_costs(self, 200), "--kernel", "sparse", "--threads", 1)
        self.apsp(*graph, *SKIMS)
        right, before = self.contents(), self.files()
        for write in 700, 703:
            fault = f"kill-at-write={write}"
            self.apsp(*graph, *SKIMS, "--checkpoint", 0, fault=fault, status=-signal.SIGKILL)
            self.assertGreater(self.json(*graph, *SKIMS, "--resume")["resumed"]["rows"], 0)
            self.assertTrue(self.contents() == right)
            self.assertEqual(self.files(), before)


if __name__ == "__main__":
    unittest.main()
