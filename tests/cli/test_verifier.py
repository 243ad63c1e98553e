"""A wrong answer of any kind, put in anywhere by tests/faults.c, ends the run with status 4."""

import random
import unittest

from harness import ProgramTest

N = 150
# Far below anything that a reader would see, and far above n epsilons.
SLIGHTLY = {"f64": 1 + 1e-10, "f32": 1 + 1e-3}


class Verifier(ProgramTest):
    def ring(self, name, weight):
        draw = random.Random(1)
        return self.write(name, "".join(f"{v} {(v + 1) % N} {weight(draw)}\n" for v in range(N)))

    def setUp(self):
        super().setUp()
        self.exact = self.ring("exact.txt", lambda draw: draw.randint(1, 9))
        self.inexact = self.ring("inexact.txt", lambda draw: 1 + draw.random())

    def caught(self, *words, fault, saying):
        with self.subTest(words=words, fault=fault):
            self.refused(*words, fault=fault, status=4, saying=saying)

    def test_one_bit_anywhere_in_the_matrix(self):
        for dtype in ("u16", "i32", "i64", "f32", "f64"):
            words = ["-i", self.exact, "-o", "d.bin", "--dtype", dtype, "--verify", "all"]
            for row, column in ((0, 1), (70, 64), (3, N - 1), (N - 1, 0)):
                saying = f'from "{row}" to "{column}"'
                self.caught(*words, fault=f"bit {row} {column}", saying=saying)

    def test_the_last_row_is_always_checked(self):
        words = ["-i", self.exact, "-o", "d.bin"]
        self.caught(*words, fault=f"bit {N - 1} {N - 1}", saying=f'from "{N - 1}" to "{N - 1}"')

    def test_the_last_of_a_list_of_targets(self):
        words = ["-i", self.exact, "-o", "d.bin", "--targets", self.write("t.txt", "9\n5\n7\n")]
        self.caught(*words, fault="bit -1 2", saying='to "7"')

    def test_a_reachable_pair_that_is_lost(self):
        for graph in (self.exact, self.inexact):
            for factor in ("inf", "nan"):
                words = ["-i", graph, "-o", "d.bin", "--cutoff", 10000]
                self.caught(*words, fault=f"scale {N - 1} 5 {factor}", saying='to "5"')

    def test_an_inexact_solve(self):
        for dtype, factor in SLIGHTLY.items():
            words = ["-i", self.inexact, "-o", "d.bin", "--dtype", dtype, "--verify", "all"]
            for column in (1, N - 1):
                for wrong in (factor, 1 / factor):
                    self.caught(*words, fault=f"scale 0 {column} {wrong}", saying=f'to "{column}"')
            self.apsp(*words, fault=f"bit 0 {N - 1}")

    def test_each_statistic(self):
        names = {
            "reach": "reach",
            "eccentricity": "eccentricity",
            "sum": "distance sum",
            "harmonic": "harmonic sum",
            "accessibility": "accessibility",
        }
        extras = {
            "harmonic": ["--harmonic"],
            "accessibility": ["--opportunities", self.write("jobs", "80,3\n"), "--decay", 0.1],
        }
        for graph in (self.exact, self.inexact):
            for kind, name in names.items():
                words = ["stats", "-i", graph, "--verify", "all", "--kernel", "sparse"]
                words += extras.get(kind, [])
                fault = f"{kind} 77 0 {SLIGHTLY['f64']}"
                self.caught(*words, fault=fault, saying=f'the {name} of "77"')

    def test_the_histogram(self):
        for graph, bins in ((self.exact, 1), (self.inexact, 3)):
            words = ["stats", "-i", graph, "--histogram", 10, "--threads", 1]
            self.caught(*words, fault="extra-pair 0 0", saying="histogram")
            self.caught(*words, fault=f"shifted-bins 0 {bins}", saying="histogram")

    def test_a_skim(self):
        for unit in (1, 1 / 3):
            rows = (
                f"{v} {(v + 1) % N} {unit * (1 + v % 3)} {unit * (1 + v % 5)}\n" for v in range(N)
            )
            words = ["-i", self.write("two.txt", "".join(rows)), "--weight", 3, "--dtype", "f64"]
            for kernel in ("sparse", "dijkstra", "tiled"):
                asked = [*words, "--kernel", kernel, "-o", "d.bin", "--skim", "4=s.bin"]
                self.caught(*asked, fault=f"skim -1 70 {SLIGHTLY['f64']}", saying='to "70"')
                self.assertNotIn("d.bin", self.files())

    def test_the_nearest(self):
        for graph in (self.exact, self.inexact):
            words = ["nearest", "-i", graph, "-k", 3, "-o", "near.csv", "--kernel", "tiled"]
            for column, factor in (0, SLIGHTLY["f64"]), (1, 1000), (70, 0.001):
                fault = f"scale {N - 1} {column} {factor}"
                self.caught(*words, fault=fault, saying=f'nearest targets of "{N - 1}"')

    def test_a_diameter(self):
        words = ["diameter", "-i", self.exact]
        self.caught(*words, fault="bit 0 9", saying='to "9"')
        self.caught(*words, "--verify", 3, fault="hasty-bounds", saying="bounds ruled out")

    def test_an_equilibrium(self):
        rows = (f"{v} {(v + step) % N} {step + v % 3}\n" for v in range(N) for step in (1, 2, 5))
        trips = (f"{v},{(v + 40) % N},9\n" for v in range(0, N, 3))
        words = ["assign", "-i", self.write("roads.txt", "".join(rows)), "--capacity", 20]
        words += ["--trips", self.write("trips.csv", "".join(trips)), "-o", "links.csv"]
        self.caught(*words, fault="link-flow 0 2 1.0001", saying="do not carry the trips")
        self.assertNotIn("links.csv", self.files())
        self.caught(*words, fault="hasty-equilibrium", saying="short of 1e-06")
        self.assertIn("links.csv", self.files())
        self.apsp(*words)

    def test_a_route_that_is_longer(self):
        for longer in ("4", "3.000000031415926"):
            graph = self.write("two.txt", f"0 1 1\n1 2 2\n0 2 {longer}\n")
            self.caught("route", "-i", graph, 0, 2, fault="parent 0 2 0", saying='"0" to "2"')

    def test_a_route_with_a_greater_second_cost(self):
        graph = self.write("tied.txt", "0 1 1 1\n1 2 2 1\n0 2 3 5\n")
        words = ["route", "-i", graph, "--weight", 3, "--along", 4, 0, 2]
        self.caught(*words, fault="parent 0 2 0", saying='"0" to "2"')


if __name__ == "__main__":
    unittest.main(verbosity=2)
