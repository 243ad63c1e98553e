"""`apsp stats`, against igraph's own functions; and subsets of rows and columns."""

import csv
import random
import unittest

import numpy as np
from harness import ProgramTest, has_gpu, inf

ZONED = """<NUMBER OF ZONES> 2
<NUMBER OF NODES> 4
<FIRST THRU NODE> 3
<NUMBER OF LINKS> 5
<END OF METADATA>
~ init_node term_node capacity length free_flow_time ;
1 3 9 9 1 ;
3 2 9 9 1 ;
2 4 9 9 1 ;
3 4 9 9 7 ;
4 1 9 9 2 ;
"""


class Stats(ProgramTest):
    def vertex_table(self):
        with open(self.folder / "v.csv", newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def column(self, name):
        return [float(row[name] or "nan") for row in self.vertex_table()]

    def random_graph(self, directed, weighted):
        chance = random.Random(7)
        edges = [(v, chance.randrange(120)) for v in range(120) if v % 11] + [(0, 119)]
        edges += [(chance.randrange(120), chance.randrange(120)) for _ in range(40)]
        weights = [chance.randrange(1, 999) / 100 if weighted else 1 for _ in edges]
        arcs = "".join(f"a {u + 1} {v + 1} {w}\n" for (u, v), w in zip(edges, weights, strict=True))
        self.write("g.gr", f"p sp 121 {len(edges)}\n{arcs}")
        import igraph  # only here, so that the GPU tests run on a host without it

        return igraph.Graph(121, edges, directed=directed), weights

    def test_weighted_statistics_match_igraph(self):
        for kernel, directed in (
            ("sparse", True),
            ("sparse", False),
            ("tiled", True),
            ("dijkstra", True),
        ):
            graph, weights = self.random_graph(directed, weighted=True)
            direction = "--directed" if directed else "--undirected"
            got = self.json(
                "stats", "-i", "g.gr", direction, "--kernel", kernel, "--harmonic", "-o", "v.csv"
            )
            self.assertAlmostEqual(got["diameter"], graph.diameter(weights=weights))
            self.assertAlmostEqual(got["mean_distance"], graph.average_path_length(weights=weights))
            harmonic = graph.harmonic_centrality(mode="out", weights=weights)
            self.assertAlmostEqual(got["efficiency"], np.mean(harmonic))
            np.testing.assert_allclose(self.column("harmonic"), harmonic)
            np.testing.assert_allclose(
                self.column("closeness"), graph.closeness(mode="out", weights=weights)
            )

    def test_reverse_takes_the_distances_to_each_source(self):
        graph = ("-i", self.write("g", "a b 1\nb c 3\na c 9\n"))
        got = self.json(
            "stats", *graph, "--reverse", "--sources", self.write("s", "c\na\n"), "-o", "v.csv"
        )
        self.assertEqual((got["distance_sum"], self.column("eccentricity")), (7, [4, 0]))
        self.apsp("plan", *graph, "--stats", "--reverse")
        self.refused("plan", *graph, "--reverse", saying="need --stats")

    def test_hop_statistics_match_igraph(self):
        graph, _ = self.random_graph(directed=True, weighted=False)
        got = self.json("stats", "-i", "g.gr", "--histogram", 100, "-o", "v.csv")
        counts = [count for _, _, count in graph.path_length_hist().bins()]
        self.assertEqual(
            got["histogram"], {"edges": list(range(1, len(counts) + 2)), "counts": counts}
        )
        self.assertEqual(got["reachable_pairs"], sum(counts))
        self.assertEqual(self.column("eccentricity"), graph.eccentricity(mode="out"))
        self.assertEqual(
            self.column("reach"), graph.neighborhood_size(order=121, mode="out", mindist=1)
        )

    def test_thousands_of_targets_at_the_same_distances(self):
        leaves = 5000
        self.write("star", "".join(f"0 {v}\n" for v in range(1, leaves + 1)))
        self.write("jobs", "".join(f"{v},2\n" for v in range(leaves + 1)))
        words = ("stats", "-i", "star", "--undirected", "--harmonic", "--histogram", 2)
        words += ("--opportunities", "jobs", "--decay", np.log(2), "-o", "v.csv")
        for kernel in "sparse", "bfs":
            got = self.json(*words, "--kernel", kernel)
            self.assertEqual(got["histogram"]["counts"], [2 * leaves, leaves * (leaves - 1)])
            np.testing.assert_allclose(
                self.column("harmonic"), [1] + leaves * [(leaves + 1) / 2 / leaves]
            )
            np.testing.assert_allclose(
                self.column("accessibility"), [2 + leaves] + leaves * [3 + (leaves - 1) / 2]
            )

    def test_text_with_negative_distances(self):
        shown = self.apsp(
            "stats", "-i", "-", "--histogram", 3, input="a b -0.5\nb c -0.25\n"
        ).stdout
        self.assertRegex(
            shown, r"reachable pairs +3 of 6\ndistance sum +-1.5\n.*-0.5\ndiameter +-0.25\n"
        )
        self.assertRegex(shown, r"-0.8 +-0.6 +1 +33.3% #+\n +-0.6 +-0.4 +1 .*\n +-0.4 +-0.2 +1 ")

    def test_the_histogram_spans_what_potentials_add(self):
        got = self.json(
            "stats", "-i", self.write("g.txt", "a b -7000\nb a 7001\n"), "--histogram", 2
        )
        self.assertEqual(got["histogram"], {"edges": [-10000, 0, 10000], "counts": [1, 1]})

    def test_no_reachable_pair_gives_nulls(self):
        got = self.json("stats", "-i", self.write("g.txt", "1 2 inf\n"), "--histogram", 5)
        keys = ("reachable_pairs", "distance_sum", "diameter", "mean_distance", "histogram")
        self.assertEqual(
            [got[key] for key in keys], [0, 0, None, None, {"edges": [], "counts": []}]
        )

    def test_labels_stay_text_in_the_table(self):
        self.write("g.csv", 'from,to\n=1+1,"a ""b"", c"\n-7,@x\n')
        self.apsp("stats", "-i", "g.csv", "-o", "v.csv")
        self.assertEqual(
            [row["vertex"] for row in self.vertex_table()], ["'=1+1", 'a "b", c', "-7", "'@x"]
        )


class Accessibility(ProgramTest):
    def setUp(self):
        super().setUp()
        graph = self.write("g.csv", 'from,to,cost\na,b c,1\nb c,"d,e",2\n')
        self.words = ("stats", "-i", graph, "--opportunities", "jobs")

    def accessibility(self, amounts, *flags):
        self.write("jobs", amounts)
        self.apsp(*self.words, *flags, "-o", "v.csv")
        with open(self.folder / "v.csv", newline="", encoding="utf-8") as file:
            return [float(row["accessibility"]) for row in csv.DictReader(file)]

    def test_the_amounts_in_reach_add_up(self):
        jobs = 'a,1\nb c,10\n"d,e",100\n'
        self.assertEqual(self.accessibility(jobs), [111, 110, 100])
        self.assertEqual(self.accessibility(jobs, "--reverse"), [1, 11, 111])
        self.assertEqual(self.accessibility(jobs, "--cutoff", 2), [11, 110, 100])
        self.assertEqual(self.accessibility(jobs, "--targets", self.write("t", "b c")), [10, 10, 0])
        np.testing.assert_allclose(self.accessibility(jobs, "--decay", np.log(2)), [18.5, 35, 100])

    @unittest.skipUnless(has_gpu(), "no GPU")
    def test_both_devices_decay_alike(self):
        """One opportunity leaves no sum to reorder, and these distances are too long to look up."""
        draw, n = random.Random(1), 300
        self.write(
            "g.csv", "".join(f"{v} {(v + 1) % n} {draw.randrange(9999)}\n" for v in range(n))
        )
        for kernel in "sparse", "tiled", "bellman-ford":
            words = "7,3.7\n", "--decay", 1.3e-5, "--kernel", kernel, "--device"
            self.assertEqual(self.accessibility(*words, "cuda"), self.accessibility(*words, "cpu"))

    def test_amounts_that_overflow_only_before_they_decay(self):
        self.write("star", "".join(f"0 {v}\n" for v in range(1, 300)))
        self.write("jobs", "".join(f"{v},1e308\n" for v in range(1, 300)))
        words = ("stats", "-i", "star", "--opportunities", "jobs", "--decay", 10, "--kernel", "bfs")
        self.apsp(*words, "-o", "v.csv")
        found = np.loadtxt(self.folder / "v.csv", str, delimiter=",", skiprows=1, usecols=4)
        np.testing.assert_allclose(found.astype(float), [np.exp(-10) * 1e308 * 299] + 299 * [1e308])

    def test_the_ways_to_write_a_table(self):
        for jobs in (
            "b c,2.5\na,1\n",
            "\ufeffplace;jobs\r\nb c;2,5\r\n\r\na;1\r\n;\r\n",
            '# census\n"b c" 2.5\na 1e0\n',
            "amount\tplace\n2.5\tb c\n1\ta\n",
            "jobs,zone\n2.5,b c\n1,a\n",
            "jobs,zone\n2,b c\n1,a\n0.5,b c\n",
            "id,label,people,amount\n0,b c,7,2.5\n1,a,8,1\n",
        ):
            with self.subTest(jobs):
                self.assertEqual(self.accessibility(jobs), [3.5, 2.5, 0])

    def test_a_bad_table_names_the_line(self):
        for jobs, saying in {
            "a,1\nz,2\n": 'jobs:2: the graph has no vertex labelled "z"',
            "a,1e308\n\na,1e308\n": 'jobs:3: the amounts of "a" overflow',
            "a,-1\n": 'jobs:1: the amount "-1" is negative',
            "a,inf\n": 'jobs:1: the amount "inf" is infinite',
            "a,nan\n": 'jobs:1: the amount "nan" is not a number',
            "a,ten\nb c,1\n": 'jobs:1: the amount "ten" is not a number',
            "b c,1\na,\n": "jobs:2: the amount is missing",
            "a,1,250\n": "jobs:1: expected a label and an amount",
            'a,"1,250"\n': 'jobs:1: the amount "1,250" is ambiguous',
            "zone,jobs,people\na,1,2\n": "choose it with --amount",
            "label,amount\n": "empty",
        }.items():
            with self.subTest(jobs):
                self.write("jobs", jobs)
                self.refused(*self.words, saying=saying)

    def test_flags_that_would_lose_something(self):
        self.write("jobs", "a,1\n")
        self.assertIn("-o FILE", self.json(*self.words)["warnings"][0])
        self.refused(*self.words, "-o", "jobs", saying="would replace the input")
        self.refused(*self.words[:3], "--decay", 1, saying="--opportunities")
        for decay in "-1", "inf", "nan", "1x":
            self.refused(*self.words, "--decay", decay, saying="a rate of 0 or more")
        self.refused("plan", *self.words[1:], saying="need --stats")
        self.assertTrue(self.json("plan", *self.words[1:], "--stats")["fits"])


class Subsets(ProgramTest):
    def test_zones_are_not_passed_through(self):
        graph = self.write("g.tntp", ZONED)
        self.assertEqual(
            self.solve(graph).tolist(),
            [[0, 2, 1, 8], [3, 0, inf, 1], [9, 1, 0, 7], [2, inf, inf, 0]],
        )
        self.assertEqual(self.solve(graph, "--through-zones")[0].tolist(), [0, 2, 1, 3])
        self.assertEqual(
            self.solve(graph, "--sources", "zones", "--targets", "zones").tolist(), [[0, 2], [3, 0]]
        )

    def test_lists_keep_their_order(self):
        graph = self.write("g.csv", 'from,to,cost\n#1,"b, c",1\n"b, c",d,2\n'.replace("#1", '"#1"'))
        self.write("rows", '\ufeff# depots\r\n"b, c"\r\n\r\n#1\r\n')
        matrix = self.solve(
            graph, "--sources", "rows", "--targets", self.write("columns", " d \nb, c")
        )
        self.assertEqual(matrix.tolist(), [[2, 0], [3, 1]])
        info = self.json("info", "dist.bin")
        self.assertEqual([info["sources"], info["targets"]], [["b, c", "#1"], ["d", "b, c"]])

    def test_bad_lists_name_the_line(self):
        command = ["stats", "-i", self.write("g.txt", "1 2\n"), "--sources"]
        self.refused(
            *command,
            self.write("list", "1\n\n9\n"),
            saying='list:3: the graph has no vertex labelled "9"',
        )
        self.refused(*command, self.write("list", "\n"), saying="empty")
        self.refused(*command, "zones", saying="no zones")


if __name__ == "__main__":
    unittest.main()
