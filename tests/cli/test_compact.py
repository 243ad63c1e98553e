"""`--compact`, and the commands that open what it writes."""

import csv
import re
import struct
import unittest

import numpy as np
from harness import FIXTURES, ProgramTest, inf

VERSION_2 = FIXTURES / "version2.bin"
LABELS = ["Mill, upper", "Brücke", "-7", "Dock"]
STORED = [[0, 0.1, -0.1, inf], [1.8, 0, -0.2, inf], [2, 2.1, 0, inf], [0.5, 0.6, 0.4, 0]]


class Compact(ProgramTest):
    def compact(self, graph, *flags, name="hubs.bin"):
        self.apsp("-i", graph, "-o", name, "--compact", *flags)
        return self.folder / name

    def exported(self, result, *flags):
        self.apsp("export", result, "-o", "out.csv", *flags)
        return (self.folder / "out.csv").read_text(encoding="utf-8")

    def test_version_2_opens_whole(self):
        info = self.json("info", VERSION_2)
        self.assertEqual(
            [info[key] for key in ("rows", "columns", "dtype", "version", "sources", "targets")],
            [4, 4, "f64", 2, LABELS, LABELS],
        )
        self.assertEqual([info["graph"][key] for key in ("cutoff", "exact")], [2.2, True])
        _, *rows = csv.reader(self.exported(VERSION_2).splitlines())
        self.assertEqual([list(map(float, row[1:])) for row in rows], STORED)
        self.assertEqual(self.apsp("query", VERSION_2, "Mill, upper", "-7").stdout, "-0.1\n")
        self.refused("query", VERSION_2, "Mill", "-7", saying='no row is labelled "Mill"')

    def test_it_stands_in_for_the_matrix(self):
        self.write("some", "7\n300\n7\n")
        self.write("pairs", "0 399\n399 0\n5 5\n")
        for kind, flags in [
            ("road", []),
            ("road", ["--undirected", "--cutoff", 3]),
            ("social", []),
            ("random", ["--no-through", "some"]),
            ("neighbours", []),
        ]:
            with self.subTest(kind=kind, flags=flags):
                graph = self.generate(kind, 400)
                self.solve(graph, *flags)
                self.compact(graph, *flags, "--verify", "all")
                for asked in [], ["--long"], ["--sources", "some"], ["--targets", "some"]:
                    self.assertEqual(*(self.exported(r, *asked) for r in ("hubs.bin", "dist.bin")))
                answers = []
                for result in "hubs.bin", "dist.bin":
                    self.apsp("plot", result, "-o", "map.png")
                    listed = self.apsp("query", result, "--pairs", "pairs").stdout
                    answers.append((listed, (self.folder / "map.png").read_bytes()))
                self.assertEqual(*answers)

    def test_export_takes_rows_and_columns_as_listed(self):
        self.compact(self.write("g.txt", "a b 1\nb c 2\n"))
        lists = "--sources", self.write("s", "b\na\n"), "--targets", self.write("t", "c\nc\na\n")
        self.assertEqual(self.exported("hubs.bin", *lists), ",c,c,a\nb,2,2,inf\na,3,3,0\n")

    def test_the_file_is_the_same_on_any_threads(self):
        roads = np.loadtxt(self.folder / self.generate("road", 20000))
        np.savetxt(self.folder / "inexact.txt", roads / [1, 1, 7], "%d %d %.17g")
        for graph in "inexact.txt", self.generate("social", 2000):
            files = [self.compact(graph, "--threads", n).read_bytes() for n in (1, 2, 5)]
            self.assertEqual(len(set(files)), 1)

    def test_hubs_past_two_bytes(self):
        """The core of a grid is most of it, so searches find such hubs as well as merging."""
        cells = np.arange(420 * 420).reshape(420, 420)
        ends = [(cells[1:], cells[:-1]), (cells[:, 1:], cells[:, :-1])]
        edges = np.concatenate([np.c_[tails.ravel(), heads.ravel()] for tails, heads in ends])
        np.savetxt(self.folder / "grid.txt", edges, "%d")
        self.compact("grid.txt", "--undirected", "--cutoff", 5, "--verify", 40)
        self.assertEqual(self.apsp("query", "hubs.bin", 176399, 175557).stdout, "4\n")

    def test_a_large_picture_is_sampled_and_says_so(self):
        graph = self.write("pairs.txt", "".join(f"{v} {v + 1}\n" for v in range(0, 4100, 2)))
        self.solve(graph, "--dtype", "u16")
        widths = []
        for result in "dist.bin", self.compact(graph):
            self.apsp("plot", result, "-o", "map.png")
            widths += struct.unpack_from(">I", (self.folder / "map.png").read_bytes(), 16)
        self.assertGreater(widths[1], widths[0])  # by the legend's longer title

    def test_damage_gives_an_error_or_the_right_distance(self):
        whole = self.compact(self.generate("road", 300)).read_bytes()
        right, refusals = self.apsp("query", "hubs.bin", 3, 290).stdout, 0
        for offset in [*range(0, len(whole), len(whole) // 40), *range(-400, 0, 9)]:
            changed = bytearray(whole)
            changed[offset] ^= 0x10
            (self.folder / "d").write_bytes(changed)
            self.apsp("info", "d", status=2)
            done = self.apsp("query", "d", 3, 290, status=[0, 2])
            self.assertEqual(done.stdout, "" if done.returncode else right)
            refusals += done.returncode > 0
        self.assertGreater(refusals, 20)
        for cut in whole[:-1], whole[4096:], whole[-176:], whole[-60:]:
            (self.folder / "d").write_bytes(cut)
            self.apsp("query", "d", 3, 290, status=2)

    def test_huge_labels_are_refused_with_the_estimate(self):
        graph = self.generate("random", 30000)
        done = self.apsp("-i", graph, "-o", "hubs.bin", "--compact", status=2)
        self.assertGreater(int(re.search(r"about (\d+) hubs each", done.stderr)[1]), 1000)
        self.assertEqual(self.files(), [graph])
        self.assertIsNone(self.json("plan", "-i", graph)["compact_bytes"])

    def test_plan_gives_both_sizes(self):
        graph = self.generate("road", 8000)
        size = self.compact(graph).stat().st_size
        for flags in [], ["--compact"]:
            plan = self.json("plan", "-i", graph, *flags)
            self.assertEqual(plan["output_bytes"], 8 * 8000**2)
            self.assertAlmostEqual(plan["compact_bytes"] / size, 1, delta=0.4)
            self.assertEqual(plan["kernel"] == "labels", bool(flags))
            self.assertRegex(self.apsp("plan", "-i", graph, *flags).stdout, r"about [\d.]+ MiB")

    def test_a_matrix_past_the_disk_is_told_of_it(self):
        graph = self.write("g.txt", "".join(f"{v} {v + 1}\n" for v in range(0, 2_000_000, 2)))
        self.refused("-i", graph, "-o", "d.bin", "--dtype", "f64", status=1, saying="--compact")
        self.refused("export", self.compact(graph), "-o", "d.csv", status=1, saying="--sources")

    def test_refusals(self):
        graph = self.write("g.csv", "source,target,weight,toll\n1,2,70000,1\n")
        words = "-i", graph, "--weight", "weight", "--compact", "-o"
        for more, saying in [
            (["d.bin", "--along", "toll"], "--along is for a matrix"),
            (["d.bin", "--skim", "toll=t.bin"], "--skim is for a matrix"),
            (["d.bin", "--kernel", "tiled"], "--kernel is for a matrix"),
            (["d.bin", "--resume"], "--resume is for a matrix"),
            (["d.bin", "--device", "cuda"], "runs on the CPU"),
            (["d.bin", "--dtype", "u16"], "may not hold every distance"),
            (["d.npy"], "only apsp opens"),
            (["d.csv"], "only apsp opens"),
        ]:
            self.refused(*words, *more, saying=saying)
        self.refused(*words, "d.bin", "--memory", "1M", status=1, saying="--memory")
        self.assertEqual(self.files(), [graph])
        self.refused("stats", "-i", VERSION_2, saying="a compact result of apsp")

    def test_a_wrong_label_fails_verification(self):
        words = "-i", self.generate("road", 50), "-o", "hubs.bin", "--compact"
        self.refused(*words, fault="hub-length", status=4, saying="verification failed")
        self.assertNotIn("hubs.bin", self.files())


if __name__ == "__main__":
    unittest.main()
