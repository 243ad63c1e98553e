"""Solving, generating, and the command line itself."""

import gzip
import os
import pty
import subprocess
import unittest

import numpy as np
from harness import APSP, ROOT, ProgramTest, inf

TRIANGLE = "a b 0.1\nb c 0.2\na c 0.5\n"


def floyd_warshall(path):
    edges = np.loadtxt(path)
    ends = edges[:, :2].astype(int)
    hundredths = np.full((ends.max() + 1,) * 2, inf)
    np.minimum.at(hundredths, tuple(ends.T), np.rint(100 * edges[:, 2]))
    np.fill_diagonal(hundredths, 0)
    for k in range(len(hundredths)):
        hundredths = np.minimum(hundredths, hundredths[:, k, None] + hundredths[k])
    return hundredths / 100


class Solve(ProgramTest):
    def test_numpy_opens_the_exact_answer(self):
        matrix = self.solve(self.write("g.txt", TRIANGLE))
        self.assertEqual(matrix.tolist(), [[0, 0.1, 0.3], [inf, 0, 0.2], [inf, inf, 0]])
        self.assertEqual(np.load(self.folder / "dist.bin", mmap_mode="r").offset, 4096)
        self.assertEqual(self.files(), ["dist.bin", "g.txt"])

    def test_each_generated_kind_against_numpy(self):
        for kind in ("road", "random", "complete"):
            graph = self.generate(kind, 150)
            np.testing.assert_array_equal(self.solve(graph), floyd_warshall(self.folder / graph))

    def test_kernels_and_threads_give_the_same_file(self):
        graph, files = self.generate("road", 300), set()
        for kernel, threads in (
            ("auto", 2),
            ("sparse", 3),
            ("dijkstra", 2),
            ("tiled", 1),
            ("tiled", 5),
            ("naive", 2),
            ("reference", 1),
        ):
            self.solve(graph, "--kernel", kernel, "--threads", threads, "--device", "cpu")
            files.add((self.folder / "dist.bin").read_bytes())
        self.assertEqual(len(files), 1)

    def test_inexact_sums_do_not_depend_on_the_threads(self):
        lines = (self.folder / self.generate("road", 30_000)).read_text().splitlines()
        edges = (line.split() for line in lines if not line.startswith("#"))
        graph = self.write("g.txt", "".join(f"{a} {b} {float(w) / 7}\n" for a, b, w in edges))
        flags = "--kernel", "sparse", "--device", "cpu", "--dtype", "f64"
        sources = self.write("sources", "".join(f"{v}\n" for v in range(0, 30_000, 1000)))
        files = set()
        for threads in (1, 2, 16):
            self.solve(graph, *flags, "--sources", sources, "--threads", threads)
            files.add((self.folder / "dist.bin").read_bytes())
        self.assertEqual(len(files), 1)

    def test_integer_types_store_their_largest_value_for_unreachable(self):
        graph = self.write("g.txt", "1 2 7\n")
        for name, dtype in (("u16", np.uint16), ("i32", np.int32), ("i64", np.int64)):
            matrix = self.solve(graph, "--dtype", name)
            self.assertEqual(matrix.dtype, dtype)
            self.assertEqual(matrix.tolist(), [[0, 7], [np.iinfo(dtype).max, 0]])
            self.assertEqual(self.apsp("query", "dist.bin", 2, 1).stdout, "inf\n")

    def test_json_has_the_contracts_keys(self):
        got = self.json(
            "-i", self.write("g.txt", TRIANGLE), "-o", "d", "--kernel=naive", "--device", "cpu"
        )
        seconds = got.pop("seconds")
        self.assertEqual(
            got,
            {"vertices": 3, "edges": 3, "kernel": "naive", "device": "cpu", "work_type": "u16",
             "dtype": "f64", "exact": True, "symmetric": False, "core": None, "gpu_unused": None,
             "reweighting_error": 0, "verified_rows": 3, "warnings": []},
        )  # fmt: skip
        self.assertLessEqual(seconds["kernels"], seconds["solve"])
        self.assertLessEqual(seconds["read"] + seconds["solve"], seconds["total"])

    def test_a_distance_equal_to_the_cutoff_is_kept_in_f32(self):
        for weight, flags in (
            ("0.1234567891", ()),
            ("0.1234567891", ("--work-type", "f32")),
            ("16777219", ("--work-type", "f32")),
        ):
            graph = self.write("g.txt", f"a b {weight}\nb c {weight}\n")
            for kernel in "tiled", "sparse", "dijkstra", "bellman-ford":
                words = "--dtype", "f32", "--cutoff", weight, "--kernel", kernel, *flags
                self.assertEqual(list(self.solve(graph, *words)[0]), [0, np.float32(weight), inf])
                self.assertEqual(self.json("stats", "-i", graph, *words)["reachable_pairs"], 2)

    def test_the_summary_speaks_of_f32_only_where_it_may_round(self):
        graph = self.write("g.txt", "a b 0.1234567891 2\n")
        said = self.apsp(
            "-i", graph, "-o", "d", "--weight", 3, "--along", 4, "--dtype", "f64"
        ).stderr
        self.assertIn("exact totals", said)
        self.assertNotIn("f32", said)

    def test_the_summary_and_quiet(self):
        done = self.apsp("-i", "-", "-o", "d", "--undirected", input=TRIANGLE + "b a 4\n")
        for words in (
            "3 vertices, 4 edges",
            "undirected",
            "column 3",
            "1 parallel merged",
            "exact",
        ):
            self.assertIn(words, done.stderr)
        done = self.apsp("-i", "-", "-o", "d", "--quiet", input=TRIANGLE)
        self.assertEqual(done.stdout + done.stderr, "")

    def test_the_hint_at_undirected(self):
        chain = "1 2\n3 2\n3 4\n"
        for text, flags, hinted in (
            (chain, [], True),
            (chain, ["--directed"], False),
            (chain + "2 1\n", [], True),
            ("# Directed graph\n" + chain, [], False),
            ("1 2\n2 3\n3 1\n", [], False),
        ):
            said = self.apsp("-i", "-", "-o", "d", *flags, input=text).stderr
            self.assertEqual("add --undirected" in said, hinted, text)

    def test_a_negative_cycle_is_printed(self):
        graph = self.write("g.txt", "x a 1\na b 1\nb c -3\nc a 1\n")
        message = self.apsp("-i", graph, "-o", "d", status=3).stderr
        self.assertRegex(message, "a -> b -> c -> a|b -> c -> a -> b|c -> a -> b -> c")
        self.assertEqual(self.files(), ["g.txt"])

    def test_lost_digits_are_warned_of(self):
        graph = self.write("g.txt", "1 2 -1000000.1234567891\n2 3 0.0000000001\n")
        self.assertIn("costs digits", self.apsp("-i", graph, "-o", "d").stderr)

    def test_rounding_is_never_called_exact(self):
        solve = ["-i", self.write("g.txt", "a b 16777217\n"), "-o", "d"]
        self.assertFalse(self.json(*solve, "--dtype", "f32")["exact"])
        self.write("g.txt", "a b 0.001\nb c 0.002\nd b -1e14\n")
        self.assertGreater(self.json(*solve)["reweighting_error"], 0.02)

    def test_a_small_negative_cycle_far_below_the_root(self):
        text = "c a -1e15\na b 0.5\nb a -0.5000001\nb x 0.3333333333333333\n"
        self.refused("-i", "-", "-o", "d", input=text, status=3, saying="negative cycle")

    def test_a_terminal_sees_progress(self):
        command = [APSP, "-i", self.generate("random", 6000), "-o", "d", "--kernel", "reference"]
        terminal, child_side = pty.openpty()
        with subprocess.Popen(command, cwd=self.folder, stderr=child_side) as process:
            os.close(child_side)
            shown = b""
            while b"left" not in shown.partition(b"closing")[2]:
                shown += os.read(terminal, 1000)
            process.terminate()
        os.close(terminal)
        self.assertRegex(shown.decode(), r"closing +\[#* *\] +\d+% .* left")


class Generate(ProgramTest):
    def test_a_seed_fixes_the_graph(self):
        first, second = (self.folder / self.generate("random", 50, seed) for seed in (1, 2))
        self.assertFalse(np.array_equal(np.loadtxt(first), np.loadtxt(second)))
        self.apsp("generate", "random", "--vertices", 50, "-o", "again.gz")
        self.assertEqual(
            gzip.decompress((self.folder / "again.gz").read_bytes()), first.read_bytes()
        )

    def test_roads_are_connected_at_any_size(self):
        for vertices in (2, 3, 10, 83):
            matrix = self.solve(self.generate("road", vertices))
            self.assertEqual(matrix.shape, (vertices, vertices))
            self.assertTrue(np.isfinite(matrix).all())

    def test_the_sample_is_what_its_header_says(self):
        sample = gzip.decompress((ROOT / "graphs/samples/road.gz").read_bytes()).decode()
        label, command = sample.splitlines()[:2]
        self.assertIn("Generated", label)
        self.apsp(*command.split()[2:], "-o", "again.txt")
        self.assertEqual((self.folder / "again.txt").read_text(), sample)


class Usage(ProgramTest):
    def test_help_and_version(self):
        self.assertNotIn("tiled", self.apsp("flows", "--help").stdout)
        self.assertRegex(self.apsp("--version").stdout, r"^apsp \d+\.\d+\.\d+ ")
        self.assertIn("apsp -i road.gz -o dist.bin", self.apsp("--help").stdout)
        self.assertIn("apsp query dist.bin 1 6784", self.apsp("query", "-h").stdout)

    def test_mistakes_name_the_flag(self):
        solve = ["-i", self.write("g.txt", TRIANGLE), "-o", "d"]
        for words, saying in (
            ([], "usage"),
            (["-i", "g.txt"], "-o FILE is missing"),
            (["-i", "-o", "d"], "-i needs a value"),
            (["-i", "none.txt", "-o", "d"], "none.txt"),
            (["-i", "g.txt", "-o", "g.txt"], "replace the input"),
            (["-i", "g.txt", "-o", "."], "regular file"),
            (["-i", "g.txt", "-o", "none/d"], "cannot create"),
            (["solve", *solve], 'unexpected "solve"'),
            ([*solve, "--thread", "2"], '"--thread" is not a flag'),
            ([*solve, "--threads", "0"], "--threads"),
            ([*solve, "--memory", "8 gallons"], "--memory"),
            ([*solve, "--verify", "-1"], "--verify"),
            ([*solve, "--device", "cuda:x"], "--device"),
            ([*solve, "--dtype", "f16"], "--dtype"),
            ([*solve, "--kernel", "fast\033"], 'fast\\x1b": there is no such kernel'),
            ([*solve, "--kernel", "collapsed", "--device", "cpu"], "only with --device cuda"),
            ([*solve, "--directed", "--undirected"], "contradict"),
            (["generate", "tree", "--vertices", "5", "-o", "d"], "road, random and complete"),
        ):
            with self.subTest(words):
                self.refused(*words, saying=saying)
                self.assertEqual(self.files(), ["g.txt"])


if __name__ == "__main__":
    unittest.main()
