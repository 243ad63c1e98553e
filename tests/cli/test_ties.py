"""Inexact lengths tie when they agree but for rounding, whatever the kernel and the device."""

import itertools
import math
import random
import unittest

import numpy as np
from harness import ProgramTest, has_gpu

SIDE = 12
# Enough light edges in a cycle that no one slack suits the whole graph.
FAR_APART = [(900, 901, 1e-200, 0, 0), (901, 902, 2e-200, 0, 0), (902, 900, 1e-100, 0, 0)]


def streets(side=SIDE):
    cells = list(itertools.product(range(side), repeat=2))
    return [((x, y), to) for x, y in cells for to in ((x + 1, y), (x, y + 1)) if max(to) < side]


def kernels(*names):
    found = [["--kernel", name, "--device", "cpu"] for name in (*names, "dijkstra")]
    return found + [["--kernel", name, "--device", "cuda"] for name in names if has_gpu()]


class Ties(ProgramTest):
    def graph(self, edges):
        rows = [",".join(map(str, edge)) for edge in edges]
        name = self.write("g.csv", "\n".join(["source,target,time,miles,toll", *rows]))
        return ["-i", name, "--weight", "time", "--undirected", "--verify", "all"]

    def town(self, unit=1, extra=(), blur=0):
        """Small whole times, miles and tolls, some of them 0, in any unit."""
        draw, noise = random.Random(1), random.Random(2)

        def cost(*choices):
            return draw.choice(choices) * unit * (1 + blur * noise.random())

        edges = [
            (
                a[0] * SIDE + a[1],
                b[0] * SIDE + b[1],
                cost(0, *[1, 2, 3] * 5),
                cost(1, 2),
                cost(0, 1),
            )
            for a, b in streets()
        ]
        return self.graph([*edges, *extra])

    def edge_loads(self, *words):
        self.apsp("betweenness", *words, "--edges", "e.csv")
        return np.loadtxt(self.folder / "e.csv", delimiter=",", skiprows=1, usecols=3)

    def skims(self, *words):
        self.apsp(*words, "-o", "time.bin", "--skim", "miles=miles.bin", "--skim", "toll=toll.bin")
        files = [np.load(self.folder / f"{name}.bin") for name in ("time", "miles", "toll")]
        return np.array(files)[:, : SIDE**2, : SIDE**2]

    def routes(self, *words):
        pairs = self.write("p.csv", "".join(f"{v},{v * 7 % SIDE**2}\n" for v in range(SIDE**2)))
        return [route["path"] for route in self.json("route", *words, "--pairs", pairs)["routes"]]

    def test_a_change_of_unit_changes_nothing(self):
        for cutoff in (math.inf, 9):
            words = [*self.town(), "--cutoff", cutoff]
            loads, skims, routes = self.edge_loads(*words), self.skims(*words), self.routes(*words)
            for unit, extra in itertools.product((1 / 60, 1e7 / 7), ([], FAR_APART)):
                words = [*self.town(unit, extra), "--cutoff", cutoff * unit]
                self.assertEqual(self.routes(*words), routes)
                for kernel in kernels("sparse", "bellman-ford"):
                    with self.subTest(unit=unit, extra=extra, kernel=kernel, cutoff=cutoff):
                        found = self.edge_loads(*words, *kernel)[: len(loads)]
                        np.testing.assert_allclose(found, loads, rtol=1e-9)
                        found = self.skims(*words, *kernel) / unit
                        np.testing.assert_allclose(found, skims, rtol=1e-12)

    def test_a_rotated_street_grid_has_the_loads_of_a_straight_one(self):
        def place(x, y):
            turned = 80 * complex(x, y) * complex(math.cos(0.5), math.sin(0.5))
            return complex(5e5, 5e6) + turned

        words = self.graph(
            (f"{a[0]}/{a[1]}", f"{b[0]}/{b[1]}", abs(place(*a) - place(*b)), 0, 0)
            for a, b in streets()
        )
        straight = self.edge_loads("-i", "g.csv", "--undirected", "--unweighted")
        for kernel in kernels("sparse", "bellman-ford"):
            np.testing.assert_allclose(self.edge_loads(*words, *kernel), straight, rtol=1e-9)

    def test_lengths_that_differ_in_the_eighth_digit_do_not_tie(self):
        for heavy in ([], [("c", "d", 1e9 / 7, 0, 0)]):
            longer = 2 / 3 * (1 + 1e-8)
            edges = [("a", "b", 1 / 3, 0, 5), ("b", "c", 1 / 3, 0, 5), ("a", "c", longer, 0, 1)]
            words = [*self.graph(edges + heavy), "--sources", self.write("s.txt", "a\n")]
            self.assertEqual(self.edge_loads(*words)[2], 0)
            self.assertEqual(self.solve(*words[1:], "--along", "toll")[0, 2], 10)

    def test_parallel_edges_tie(self):
        words = self.graph([("a", "b", 0.3, 0, 9), ("a", "b", 0.1 + 0.2, 0, 4)])
        self.assertEqual(self.edge_loads(*words).tolist(), [0.5, 0.5])
        self.assertEqual(self.solve(*words[1:], "--along", "toll")[0, 1], 4)

    def test_near_ties_of_any_size_pass_verification(self):
        for blur, kernel in itertools.product(range(-13, -6), kernels("sparse", "bellman-ford")):
            with self.subTest(blur=blur, kernel=kernel):
                words = self.town(1 / 3, blur=3 * 10.0**blur)
                self.assertEqual(len(self.edge_loads(*words, *kernel)), len(streets()))
                self.assertTrue(np.isfinite(self.skims(*words, *kernel)).all())
                self.assertTrue(all(self.routes(*words, "--along", "miles")))

    def test_one_tiny_weight_leaves_every_kernel_at_work(self):
        words = self.town(1 / 3, [(0, 900, 0.1 + 0.2 - 0.3, 0, 0)])
        for kernel in kernels("sparse", "bellman-ford"):
            self.assertEqual(self.json("betweenness", *words, *kernel)["kernel"], kernel[1])

    def test_weights_far_apart_are_left_to_dijkstra(self):
        report = self.json("betweenness", *self.town(1 / 3, FAR_APART), "--kernel", "sparse")
        self.assertEqual(report["kernel"], "dijkstra")
        self.assertIn("only dijkstra", " ".join(report["warnings"]))

    def test_many_zeros_beside_large_exact_weights(self):
        chain = [(v, v + 1, 0, 0, 0) for v in range(40)]
        words = self.graph([*chain, (40, 41, 2**59, 0, 0), (0, 41, 2**59, 0, 0)])
        words += ["--sources", self.write("s.txt", "19\n")]
        self.assertEqual(self.edge_loads(*words)[-2:].tolist(), [0, 0.5])

    def test_a_cutoff_keeps_a_pair_that_ties_with_it(self):
        thirds = self.graph([(v, v + 1, 0.1 / 3, 1, 1) for v in range(40)])
        for hops in range(1, 40, 3):
            words, pairs = [*thirds, "--cutoff", hops * 0.1 / 3], hops * (81 - hops)
            self.assertEqual(self.json("stats", *words)["reachable_pairs"], pairs)
            self.assertEqual(np.isfinite(self.skims(*words)).sum(), 3 * (pairs + 41))
            self.assertEqual(self.edge_loads(*words)[0], hops)

    def test_exact_weights_tie_with_a_cutoff_that_was_worked_out(self):
        words = self.graph([(0, 1, 0.8, 0, 0)])
        self.assertEqual(self.json("stats", *words, "--cutoff", 0.7 + 0.1)["reachable_pairs"], 2)


if __name__ == "__main__":
    unittest.main(verbosity=2)
