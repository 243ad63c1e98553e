"""Zones from a table of nodes, and lists that repeat a vertex."""

import itertools
import random
import unittest

import numpy as np
from harness import ProgramTest

N = 14
KERNELS = "sparse", "dijkstra", "bellman-ford"


class Town:
    """Zones 1 and 2 have centroids, 3 and 4 have none, and the zones' ids are nodes' ids too."""

    def __init__(self, seed):
        draw = random.Random(seed)
        ends = {(v, (v + 1) % N) for v in range(N)} | {
            tuple(draw.sample(range(N), 2)) for _ in range(3 * N)
        }
        self.edges = [(a, b, draw.randint(1, 3), draw.randint(0, 9)) for a, b in sorted(ends)]
        nodes = draw.sample(range(N), 9)
        self.zone_of = dict(zip(nodes, [1, 1, 1, 2, 2, 3, 3, 3, 4], strict=True))
        self.centroids = {nodes[0], nodes[1], nodes[3]}
        self.members = {1: nodes[:2], 2: nodes[3:4], 3: nodes[5:8], 4: nodes[8:]}

    def routes(self, starts, ends):
        """Every shortest route, as its edges' positions; by trying them all."""
        found, best = [], [np.inf]

        def extend(at, visited, taken, length):
            if length > best[0]:
                return
            if at in ends:
                best[0] = length
                found.append((length, taken))
            elif not taken or at not in self.centroids:
                for i, (a, b, time, _) in enumerate(self.edges):
                    if a == at and b not in visited:
                        extend(b, visited | {b}, [*taken, i], length + time)

        for start in starts:
            extend(start, {start}, [], 0)
        return best[0], [taken for length, taken in found if length == best[0]]


class Zones(ProgramTest):
    def town(self, seed):
        town = Town(seed)
        rows = ["from_node_id,to_node_id,time,toll", *(",".join(map(str, e)) for e in town.edges)]
        nodes = ["node_id,zone_id,node_type"] + [
            f"{v},{town.zone_of.get(v, '')},{'centroid' * (v in town.centroids)}" for v in range(N)
        ]
        links, table = (
            self.write("link.csv", "\n".join(rows)),
            self.write("node.csv", "\n".join(nodes)),
        )
        return town, ["-i", links, "--weight", "time", "--nodes", table, "--verify", "all"]

    def table(self, name, **options):
        return np.loadtxt(self.folder / name, delimiter=",", skiprows=1, **options)

    def test_skims_between_zones(self):
        for seed, kernel in itertools.product(range(4), KERNELS):
            town, words = self.town(seed)
            words += ["--sources", "zones", "--targets", "zones", "--kernel", kernel]
            self.apsp(*words, "-o", "time.csv", "--skim", "toll=toll.csv")
            times, tolls = self.table("time.csv"), self.table("toll.csv")
            self.assertEqual(times[:, 0].tolist(), [1, 2, 3, 4])
            for a, b in itertools.permutations(town.members, 2):
                time, routes = town.routes(town.members[a], town.members[b])
                self.assertEqual(times[a - 1, b], time)
                least = min((sum(town.edges[i][3] for i in r) for r in routes), default=np.inf)
                self.assertEqual(tolls[a - 1, b], least)

    def test_trips_start_and_end_at_any_member(self):
        pairs = list(itertools.product([1, 2, 3, 4], repeat=2))
        trips = "o_zone_id,d_zone_id,volume\n" + "".join(f"{a},{b},{a + 5 * b}\n" for a, b in pairs)
        for seed, kernel in itertools.product(range(4), KERNELS):
            town, words = self.town(seed)
            flows = np.zeros(len(town.edges))
            for a, b in pairs:
                for route in (routes := town.routes(town.members[a], town.members[b])[1]):
                    flows[route] += (a + 5 * b) / len(routes)
            words += ["--trips", self.write("demand.csv", trips), "--kernel", kernel]
            report = self.json("flows", *words, "-o", "links.csv")
            np.testing.assert_allclose(self.table("links.csv", usecols=3), flows)
            self.assertEqual((report["vertices"], report["intrazonal_trips"]), (N, 60))

    def test_betweenness_leaves_out_the_ends_of_a_route(self):
        for seed, targets in itertools.product(range(4), ("zones", None)):
            town, words = self.town(seed)
            ends = town.members.values() if targets else [[v] for v in range(N)]
            passing = np.zeros(N)
            for starts, stops in itertools.product(town.members.values(), ends):
                for route in (routes := town.routes(starts, stops)[1]):
                    passing[[town.edges[i][1] for i in route[:-1]]] += 1 / len(routes)
            words += ["--sources", "zones", *(["--targets", targets] if targets else [])]
            self.apsp("betweenness", *words, "-o", "v.csv")
            np.testing.assert_allclose(self.table("v.csv", usecols=1), passing, atol=1e-9)

    def test_no_route_between_nodes_passes_a_centroid(self):
        town, words = self.town(1)
        times = [[town.routes([a], [b])[0] for b in range(N)] for a in range(N)]
        self.assertEqual(self.solve(*words[1:]).tolist(), times)
        pairs = self.write("p.csv", "".join(f"0,{b}\n" for b in range(N)))
        found = self.json("route", *words, "--pairs", pairs)["routes"]
        self.assertEqual([r["distance"] if r["path"] else np.inf for r in found], times[0])
        self.assertNotEqual(self.solve(*words[1:], "--through-zones").tolist(), times)

    def test_opportunities_lie_in_zones(self):
        town, words = self.town(2)
        jobs = self.write("jobs.csv", "zone,jobs\n1,1\n2,10\n3,100\n4,1000\n")
        self.apsp("stats", *words, "--opportunities", jobs, "--cutoff", 1, "-o", "v.csv")
        within = [
            sum(
                10 ** (b - 1)
                for b, ends in town.members.items()
                if town.routes(starts, ends)[0] <= 1
            )
            for starts in town.members.values()
        ]
        self.assertEqual(self.table("v.csv", usecols=4).tolist(), within)


class Repeats(ProgramTest):
    def setUp(self):
        super().setUp()
        self.graph = self.write("g.txt", "a b 1\nb c 2\nc a 4\n")
        sources, targets = self.write("s", "b\na\nb\n"), self.write("t", "c\nb\nc\n")
        self.words = "-i", self.graph, "--sources", sources, "--targets", targets

    def test_rows_and_columns_are_repeated(self):
        self.assertEqual(self.solve(*self.words[1:]).tolist(), [[2, 0, 2], [3, 1, 3], [2, 0, 2]])
        self.assertEqual(self.apsp("query", "dist.bin", "a", "c").stdout, "3\n")
        self.apsp("info", "dist.bin")
        for cutoff in (), ("--cutoff", 9):
            self.apsp(*self.words, "--long", *cutoff, "-o", "d.csv", "--resume")
            rows = (self.folder / "d.csv").read_text().split()[1:]
            self.assertEqual(rows[:6], ["b,c,2", "b,b,0", "b,c,2", "a,c,3", "a,b,1", "a,c,3"])
            self.assertEqual(rows[6:], rows[:3])

    def test_totals_count_a_pair_once(self):
        self.assertEqual(self.json("stats", *self.words, "-o", "v.csv")["distance_sum"], 6)
        rows = (self.folder / "v.csv").read_text().split()[1:]
        self.assertEqual([row[:5] for row in rows], ["b,1,2", "a,2,3", "b,1,2"])
        self.apsp("betweenness", *self.words, "-o", "v.csv")
        self.assertIn("b,1\n", (self.folder / "v.csv").read_text())


if __name__ == "__main__":
    unittest.main(verbosity=2)
