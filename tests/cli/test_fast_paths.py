"""The quick ways are taken. A slow way gives the same answer, so only the report can tell."""

import re
import unittest

from harness import ProgramTest, has_gpu

# With no saved profile and a set number of threads, forecasts differ only by instruction set.
CPU = "--device", "cpu", "--threads", 2


class FastPaths(ProgramTest):
    def stats(self, graph, *flags):
        return self.json("stats", "-i", graph, *CPU, *flags)

    def test_a_road_graph_is_eliminated_to_a_small_core(self):
        road = self.generate("road", 4000)
        for flags in (), ("--undirected",):
            said = self.apsp("stats", "-i", road, *CPU, *flags).stderr
            self.assertIn("with sparse on cpu", said)
            core, swept = re.search(r"core +(\d+) vertices.* ([\d.]+) arcs swept", said).groups()
            self.assertLess(int(core), 4000 / 8)
            self.assertLess(float(swept), 3)

    def reports(self, graph, *flags):
        commands = ("-o", "d"), ("stats",), ("plan",)
        return [self.json(*command, "-i", graph, *CPU, *flags) for command in commands]

    def test_the_core_is_reported_where_there_is_one(self):
        road = self.generate("road", 1000)
        for report in self.reports(road, "--kernel", "sparse"):
            self.assertLess(report["core"], 1000 / 4)
        for kernel in "dijkstra", "tiled":
            for report in self.reports(road, "--kernel", kernel):
                self.assertIsNone(report["core"])

    def test_symmetry_halves_the_closing(self):
        one_way = self.generate("random", 300)
        edges = [line.split() for line in (self.folder / one_way).read_text().splitlines()]
        both = (f"{a} {b} {w}\n{b} {a} {w}\n" for a, b, w in (e for e in edges if e[0] != "#"))
        both_ways = self.write("both.txt", "".join(both))
        for kernel in "tiled", "sparse":
            for words, symmetric in (
                ((one_way,), False),
                ((one_way, "--undirected"), True),
                ((both_ways,), True),
            ):
                for report in self.reports(*words, "--kernel", kernel):
                    self.assertIs(report["symmetric"], symmetric, (kernel, words))

    def test_searches_close_nothing(self):
        for report in self.reports(
            self.generate("road", 100), "--undirected", "--kernel", "dijkstra"
        ):
            self.assertIs(report["symmetric"], False)

    def test_auto_suits_the_kernel_to_the_question(self):
        road, few = self.generate("road", 4000), self.write("few", "1\n2\n")
        barred = "--no-through", few
        for words, kernel in (
            (("-i", road, "-o", "d"), "sparse"),
            (("-i", road, "--stats", *barred), "sparse"),
            (("-i", road, "--stats", "--along", 3, "--weight", 3), "sparse"),
            (("-i", road, "-o", "d", "--sources", few), "dijkstra"),
            (("-i", self.generate("complete", 300), "-o", "d"), "tiled"),
        ):
            with self.subTest(words):
                self.assertEqual(self.json("plan", *words, *CPU)["kernel"], kernel)

    def test_the_narrowest_exact_type_is_computed_in(self):
        for weight, work_type in (
            (16_000, "u16"),
            (1.125, "u16"),
            (17_000, "i32"),
            (0.123456, "i32"),
            (2**29 - 1, "i32"),
            (2**29, "f64"),
            (2**53, "i64"),
        ):
            report = self.stats(self.write("path.txt", f"a b {weight}\nb c {weight}\n"))
            self.assertEqual((report["work_type"], report["exact"]), (work_type, True), weight)

    def test_the_bound_follows_the_distances_and_not_the_weights_sum(self):
        self.assertEqual(self.stats(self.generate("road", 4000))["work_type"], "u16")

    def test_a_cutoff_narrows_the_type(self):
        graph = self.write("g.txt", "a b 5\nb c 4000000000\n")
        self.assertEqual(self.stats(graph, "--cutoff", 100)["work_type"], "u16")

    def test_accepted_rounding_is_computed_in_f32(self):
        graph = self.write("g.txt", "a b 0.1234567891\nb c 2\n")
        self.assertEqual(self.stats(graph)["work_type"], "f64")
        self.assertEqual(self.stats(graph, "--dtype", "f32")["work_type"], "f32")

    @unittest.skipUnless(has_gpu(), "no GPU")
    def test_auto_takes_the_gpu_for_large_jobs_only(self):
        for vertices, device in (400, "cpu"), (200_000, "cuda"):
            road = self.generate("road", vertices)
            plan = self.json("plan", "--stats", "-i", road, "--threads", 1)
            self.assertEqual((plan["kernel"], plan["device"]), ("sparse", device))


if __name__ == "__main__":
    unittest.main()
