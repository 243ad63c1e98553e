"""`apsp route`, and the flags that choose among routes: --along, --cutoff and --no-through."""

import itertools
import unittest

import numpy as np
from harness import ProgramTest, inf

LINKS = "from,to,minutes,miles\na,b,1,5\nb,c,1,5\na,c,2,7\na,c,3,1\nc,d,0.5,2\n"
TIMED = ("--weight", "minutes")


class RouteTest(ProgramTest):
    def test_a_route_sums_to_the_matrix_entry(self):
        graph = self.generate("road", 400)
        with open(self.folder / graph) as lines:
            rows = [line.split() for line in lines if line[0] != "#"]
        arcs = {(tail, head): round(100 * float(weight)) for tail, head, weight in rows}
        matrix = self.solve(graph)
        pairs = np.random.default_rng(1).integers(0, 400, (300, 2))
        self.write("pairs", "".join(f"{a} {b}\n" for a, b in pairs))
        routes = self.json("route", "-i", graph, "--pairs", "pairs")["routes"]
        for (a, b), route in zip(pairs, routes, strict=True):
            self.assertEqual((route["source"], route["target"]), (str(a), str(b)))
            if matrix[a, b] == inf:
                self.assertEqual((route["distance"], route["path"]), (None, []))
                continue
            self.assertEqual((route["path"][0], route["path"][-1]), (str(a), str(b)))
            self.assertEqual(route["distance"], matrix[a, b])
            total = sum(arcs[arc] for arc in itertools.pairwise(route["path"]))
            self.assertEqual(total / 100, matrix[a, b])

    def test_negative_weights_and_a_cycle_of_weight_zero(self):
        graph = self.write("g", "a b 0\nb a 0\nb c 5\nc b -5\na d 2\nc d -4\n")
        route = self.json("route", "-i", graph, "a", "d")
        self.assertEqual((route["distance"], route["path"]), (1, ["a", "b", "c", "d"]))
        self.assertEqual(self.json("route", "-i", graph, "a", "a")["path"], ["a"])
        self.assertIn("distance  inf", self.apsp("route", "-i", graph, "d", "a").stdout)
        cycle = self.write("c", "a b 1\nb a -2\n")
        self.refused("route", "-i", cycle, "a", "b", status=3, saying="negative cycle")

    def test_a_route_through_a_dense_matrix(self):
        np.save(self.folder / "m.npy", [[0, 1, 9, 3], [inf, 0, 1, 9], [1, 9, 0, 9], [9, 9, 3, 0]])
        self.assertEqual(self.json("route", "-i", "m.npy", 0, 2)["path"], ["0", "1", "2"])
        barred = ("--no-through", self.write("barred", "1\n"))
        self.assertEqual(self.json("route", "-i", "m.npy", 0, 2, *barred)["path"], ["0", "3", "2"])
        self.assertEqual(self.solve("m.npy", *barred)[0].tolist(), [0, 1, 6, 3])

    def test_edges_are_the_rows_taken(self):
        route = ("route", "-i", self.write("g.csv", LINKS))
        self.assertEqual(self.json(*route, *TIMED, "a", "d")["edges"], [3, 5])
        self.assertEqual(self.json(*route, "--weight", "miles", "a", "d")["edges"], [4, 5])
        self.assertEqual(self.json(*route, *TIMED, "--undirected", "d", "b")["edges"], [5, 2])
        self.assertEqual(self.json(*route, *TIMED, "d", "a")["edges"], [])

    def test_a_route_says_nothing_of_profiles(self):
        graph = self.write("g", "a b 1\n")
        self.profile.parent.mkdir(parents=True)
        self.profile.write_text("damaged")
        self.assertIn("profile", self.apsp("-i", graph, "-o", "d").stderr)
        self.assertRegex(self.apsp("route", "-i", graph, "a", "b").stderr, r"\Aread .*\n\Z")

    def test_bad_requests_are_named(self):
        graph = self.write("g", "a b 1\n")
        self.refused("route", "-i", graph, "a", "z", saying='no vertex labelled "z"')
        self.refused("route", "-i", graph, "a", saying="--pairs")
        self.refused("route", "-i", graph, "--pairs", self.write("p", "a b\nb z\n"), saying="p:2")
        solve = ("-i", graph, "-o", "d")
        self.refused(*solve, "--no-through", self.write("n", "a\nz\n"), saying="n:2")
        for cutoff in "-1", "nan", "3 km", "":
            self.refused(*solve, f"--cutoff={cutoff}", saying="--cutoff")

    def test_a_second_cost_follows_the_edge_taken_and_breaks_ties(self):
        graph = self.write("g.csv", LINKS)
        self.assertEqual(self.solve(graph, *TIMED, "--along", "miles")[0].tolist(), [0, 5, 7, 9])
        self.assertIn("miles", self.json("info", "dist.bin")["graph"]["along"])
        route = self.json("route", "-i", graph, *TIMED, "--along", "miles", "a", "d")
        self.assertEqual((route["distance"], route["weight"]), (9, 2.5))
        self.assertEqual(self.json("stats", "-i", graph, *TIMED, "--along", 4)["diameter"], 9)

    def test_costs_that_do_not_pack_are_traced(self):
        graph = self.write("g.csv", LINKS.replace("0.5", "0.3333333333333333"))
        flags = ("-i", graph, *TIMED, "--along", "miles", "-o", "dist.bin")
        for kernel in "auto", "tiled", "sparse":
            self.assertFalse(self.json(*flags, "--kernel", kernel)["exact"])
            self.assertEqual(np.load(self.folder / "dist.bin")[0].tolist(), [0, 5, 7, 9])

    def test_any_kernel_takes_weights_that_lie_far_apart(self):
        graph = self.write("g.txt", "a b 1e-20 1\nb c 1.5 2\n")
        for kernel in ("auto", "sparse", "tiled", "bellman-ford"):
            matrix = self.solve(graph, "--weight", 3, "--along", 4, "--kernel", kernel)
            self.assertEqual(matrix[0].tolist(), [0, 1, 3])

    def test_a_cutoff_includes_its_own_value(self):
        graph = self.write("g", "a b 0.1\nb c 0.2\nc d 0.01\n")
        self.assertEqual(self.solve(graph, "--cutoff", "0.3")[0].tolist(), [0, 0.1, 0.3, inf])
        self.assertEqual(self.json("info", "dist.bin")["graph"]["cutoff"], 0.3)
        self.assertEqual(self.solve(graph, "--cutoff", "0.299")[0].tolist(), [0, 0.1, inf, inf])
        self.assertEqual(self.json("stats", "-i", graph, "--cutoff", "0.2")["reachable_pairs"], 3)

    def test_f64_by_name_takes_weights_and_skims_of_any_size(self):
        for large in 2**62, 1e308:
            graph = self.write("g", f"a b {large} {large}\nb c {large} {large}\n")
            words = ("--weight", "3", "--dtype", "f64", "--verify", "all")
            self.refused("-i", graph, "--weight", "3", "-o", "d", saying="--dtype f64")
            for more in (), ("--along", "4"):
                self.assertEqual(
                    self.solve(graph, *words, *more)[0].tolist(), [0, large, 2 * large]
                )
                report = self.json("stats", "-i", graph, *words, *more, "--cutoff", large)
                self.assertEqual((report["diameter"], report["mean_distance"]), (large, large))
                self.assertFalse(report["exact"])

    def test_a_cutoff_admits_weights_that_would_overflow(self):
        graph = self.write("g", f"a b 3\nb c {2**62}\nc d {2**62}\n")
        self.refused("-i", graph, "-o", "d", saying="too large")
        report = self.json("-i", graph, "-o", "dist.bin", "--cutoff", 10, "--dtype", "u16")
        self.assertEqual(report["work_type"], "u16")
        self.assertEqual(np.load(self.folder / "dist.bin")[0].tolist(), [0, 3, 65535, 65535])


if __name__ == "__main__":
    unittest.main()
