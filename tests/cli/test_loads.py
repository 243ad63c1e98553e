"""`apsp betweenness` and `apsp flows`. The differential test compares their numbers at large."""

import csv
import gzip
import unittest
from math import comb

import numpy as np
from harness import ProgramTest

SQUARE = "source,target,weight\na,b,1\na,b,1\nb,d,1\na,c,1\nc,d,1\nd,d,1\na,b,5\n"
FLOWS = [[2, 0], [2, 0], [4, 0], [4, 0], [4, 3], [0, 0], [0, 0]]


class LoadsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.square = "-i", self.write("square.csv", SQUARE), "--undirected"

    def table(self, name):
        with open(self.folder / name, newline="") as file:
            return list(csv.reader(file))

    def numbers(self, name, first):
        return [[float(cell) for cell in row[first:]] for row in self.table(name)[1:]]

    def grid(self, side):
        right = (f"{v} {v + 1}\n" for v in range(side**2) if (v + 1) % side)
        down = (f"{v} {v + side}\n" for v in range(side**2 - side))
        return "-i", self.write("grid.txt", "".join([*right, *down])), "--undirected"

    def test_the_tables_of_betweenness(self):
        done = self.apsp("betweenness", *self.square, "-o", "v.csv", "--edges", "e.csv")
        rows = [["vertex", "betweenness"], *([v, "0.5"] for v in "abdc")]
        self.assertEqual(self.table("v.csv"), rows)
        header, first = self.table("e.csv")[:2]
        self.assertEqual(header, ["edge", "source", "target", "betweenness"])
        self.assertEqual(first, ["1", "a", "b", "1"])
        self.assertEqual(self.numbers("e.csv", 3), [[1], [1], [2], [2], [2], [0], [0]])
        self.assertIn("0.5  a\n", done.stdout)

    def test_labels_stay_text(self):
        graph = self.write("g.csv", 'source,target\n=A1,"b,c"\n"b,c",d\n')
        self.apsp("betweenness", "-i", graph, "--edges", "e.csv")
        self.assertEqual(self.table("e.csv")[1], ["1", "'=A1", "b,c", "2"])

    def test_each_form_of_trips(self):
        forms = {
            "plain": "a d 5\nd c 3\na d 3\nb b 7\n",
            "named": "id;to;from;demand\n1;d;a;8,0\n2;c;d;3\n3;b;b;7\n",
            "gmns": "o_zone_id,d_zone_id,volume,mode\na,d,8,car\nd,c,3,car\nb,b,7,car\n",
            "square": ",a,b,c,d\nd,0,0,3,\na,0,0,0,8\nb,0,7,0,0\nc,0,0,0,0\n",
            "pivot": "Peak\nto,a,b,d,x,All\nb,,7,,,7\nc,,,3,0,3\nd,8,,NA,,8\nAll,8,7,3,0,18\n",
            "bare": "0 0 8 0\n0 7 0 0\n0 0 0 3\n0 0 0 0\n",
            "single": "trip_id,o,d,start_time\n"
            + "9,a,d,815\n" * 8
            + "9,d,c,9\n" * 3
            + "9,b,b,7\n" * 7,
            "tntp": "<TOTAL OD FLOW> 18\nOrigin a\nd : 8; x : 0;\nOrigin d\nc : 3;\nOrigin b\n b:7",
        }
        names = [self.write(name, text) for name, text in forms.items()]
        cells = np.zeros((4, 4))
        cells[0, 2], cells[2, 3], cells[1, 1] = 8, 3, 7
        np.save(self.folder / "doubles.npy", cells)
        with gzip.open(self.folder / "columns.npy.gz", "wb") as file:
            np.save(file, np.asfortranarray(cells, np.int16))
        for name in [*names, "doubles.npy", "columns.npy.gz"]:
            with self.subTest(name):
                report = self.json("flows", *self.square, "--trips", name, "-o", "links.csv")
                self.assertEqual(self.numbers("links.csv", 3), FLOWS)
                keys = "trips", "unrouted_trips", "intrazonal_trips", "total_cost", "warnings"
                self.assertEqual([report[key] for key in keys], [18, 0, 7, 19, []])
        self.assertEqual(self.table("links.csv")[0][3:], ["flow", "reverse_flow"])

    def test_bad_trips_name_their_line(self):
        faults = {
            "a,d,1\na,x,1\n": 't:2: the graph has no vertex labelled "x"',
            "a,d,1\na,b,-1\n": "t:2: ",
            "a,d,1\na,b\n": "t:2: ",
            "a,d,1\na,b,inf\n": "t:2: ",
            "a,d,1\na,b,1,200\n": "t:2: expected an origin",
            "from,to,cars,vans\na,b,1,2\n": "t:1: the header",
            ",a,b\na,0,1\nb,1\n": "t:3: expected a whole row",
            ",a,x\na,0,1\nx,1,0\n": 't:1: the graph has no vertex labelled "x"',
            "0,1,2,3\n": "the matrix is 1 x 4",
            "trip_id,from,to,fare\n7,a,b,2.5\n": "--amount",
            "<END OF METADATA>\nOrigin a\nb : 1; c 2;\n": "t:3: expected an entry",
            "<END OF METADATA>\nb : 1;\n": "t:2: expected a line",
            "from,to,trips\n": "empty",
        }
        words = "flows", *self.square, "-o", "links.csv", "--trips"
        for text, saying in faults.items():
            with self.subTest(text):
                self.refused(*words, self.write("t", text), saying=saying)
        for cells, saying in (np.ones((2, 4)), "2 x 4"), (-np.eye(4), 'from "a" to "a" are -1'):
            np.save(self.folder / "t.npy", cells)
            self.refused(*words, "t.npy", saying=saying)
        self.assertEqual(self.files(), ["square.csv", "t", "t.npy"])

    def test_tables_with_two_readings(self):
        words = "flows", "-i", self.write("g", "0 1\n1 2\n2 0\n"), "--json", "--trips"
        self.refused(*words, self.write("t", "0,1,2\n1,2,5\n"), saying="may be a header")
        self.refused(*words, self.write("t", "0 1 1\n1 2 1\n2 0 1\n"), saying="a matrix, or a row")
        trips = self.write("t", "from,to,cars,vans\n0,1,2,5\n")
        self.assertEqual(self.json(*words, trips, "--amount", "vans")["trips"], 5)

    def test_the_zones_of_gmns_are_no_nodes(self):
        trips = "--json", "--trips", self.write("demand.csv", "o_zone_id,d_zone_id,volume\n1,2,5\n")
        links = self.write("link.csv", "from_node_id,to_node_id\n1,2\n2,1\n")
        self.refused("flows", "-i", links, *trips, saying="--nodes")
        edges = self.write("edges", "1 2\n2 1\n")
        self.assertEqual(self.json("flows", "-i", edges, *trips)["trips"], 5)
        self.write("node.csv", "node_id,zone_id\n1,2\n2,1\n")
        self.refused("flows", "-i", edges, *trips, saying="--nodes")

    def test_a_trip_table_that_was_cut_short(self):
        for entries in "", "Origin a\nd : 989;\n":
            trips = self.write("t", f"<TOTAL OD FLOW> 1000\n{entries}")
            words = "flows", *self.square, "--json", "--trips", trips
            self.refused(*words, saying="<TOTAL OD FLOW> says 1000")
        trips = self.write("t", "<TOTAL OD FLOW> 1000\nOrigin a\nd : 990;\n")
        self.assertEqual(self.json("flows", *self.square, "--trips", trips)["trips"], 990)

    def test_warnings(self):
        trips = self.write("t", "<TOTAL OD FLOW> 5\nOrigin a\nd : 8; b : 2;\n")
        report = self.json("flows", *self.square, "--trips", trips, "--cutoff", 1)
        self.assertEqual(report["unrouted_trips"], 8)
        self.assertIn("8 of the 10 trips are unrouted", report["warnings"][0])

    def test_refusals_leave_no_file(self):
        trips = self.write("t", "a d 1\n")
        self.refused("flows", *self.square, "-o", "x", saying="--trips")
        self.refused("flows", *self.square, "--trips", trips, saying="-o FILE")
        self.refused("flows", *self.square, "--trips", trips, "-o", trips, saying="input")
        self.refused("betweenness", *self.square, "-o", "x", "--edges", "./x", saying="x")
        self.refused("betweenness", *self.square, "--kernel", "tiled", saying="not find loads")
        self.refused("plan", *self.square, "--betweenness", "--stats", saying="contradict")
        self.refused("betweenness", "-i", "-", "-o", "x", input="1 2 -1\n", saying="negative")
        self.apsp("betweenness", *self.square, "-o", "x", "--edges", "no/e", status=[1, 2])
        self.assertEqual(self.files(), ["square.csv", "t"])

    def test_plans_name_the_kernel_that_runs(self):
        trips = "--trips", self.write("t", "a d 1\n")
        for asked, run in (["--betweenness"], ["betweenness"]), (trips, ["flows", *trips]):
            plan = self.json("plan", *self.square, *asked)
            self.assertEqual(plan["kernel"], self.json(*run, *self.square)["kernel"])
            self.assertEqual(plan["output_bytes"], 0)

    def test_each_check_catches_a_fault(self):
        graph = "-i", self.generate("road", 60), "--undirected", "-o", "out.csv"
        faults = {
            "checked-load": "the independent solver",
            "lost-load": "does not conserve flow",
            "wrong-cost": "loads times weights",
        }
        for fault, saying in faults.items():
            self.refused("betweenness", *graph, fault=fault, status=4, saying=saying)
        self.assertNotIn("out.csv", self.files())

    def corner_to_corner(self, side):
        trips = self.write("t", f"0 {side**2 - 1} 1\n")
        return "flows", *self.grid(side), "--trips", trips, "-o", "links.csv"

    def check_first_row_of_grid(self, side):
        routes = comb(2 * side - 2, side - 1)
        right = [comb(2 * side - 3 - x, side - 1) / routes for x in range(50 - 1)]
        got = [row[3] for row in self.table("links.csv")[1:50]]
        np.testing.assert_allclose(np.array(got, float), right, rtol=1e-9)

    def test_counts_past_2_to_the_64(self):
        self.apsp(*self.corner_to_corner(50))
        self.check_first_row_of_grid(50)
        self.apsp("betweenness", *self.grid(50), "-o", "v.csv")
        loads = np.array(sorted(self.numbers("v.csv", 0)))[:, 1].reshape(50, 50)
        np.testing.assert_allclose(loads, loads.T[::-1], rtol=1e-9)
        hops = 50**2 * (50**3 - 50) / 3  # over all unordered pairs
        self.assertAlmostEqual(loads.sum() / (hops - comb(50**2, 2)), 1, places=9)

    def test_counts_past_the_largest_double(self):
        done = self.apsp(*self.corner_to_corner(600), status=[0, 2])
        if done.returncode:
            self.assertIn("too many to count", done.stderr)
            self.assertNotIn("links.csv", self.files())
        else:
            self.check_first_row_of_grid(600)


if __name__ == "__main__":
    unittest.main(verbosity=2)
