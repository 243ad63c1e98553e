"""Matrices that do not fit where they are closed."""

import unittest

from harness import ProgramTest, has_gpu

TYPES = {"u16": 2, "i32": 4, "f32": 4, "f64": 8, "i64": 8}


class StreamingTest(ProgramTest):
    whole_of = None

    def expect_same(self, words, *flags, saying):
        if words != self.whole_of:
            self.apsp(*words, "-o", "whole.bin", "--device", "cpu")
            self.whole_of = words
        self.assertIn(saying, self.apsp(*words, "-o", "dist.bin", *flags).stderr)
        whole, streamed = ((self.folder / name).read_bytes() for name in ("whole.bin", "dist.bin"))
        self.assertTrue(whole == streamed, flags)

    def test_in_the_output_file(self):
        graph = ("-i", self.generate("random", 1300))
        tiled = ("--kernel", "tiled", "--device", "cpu", "--threads", 2)
        for work_type, size in TYPES.items():
            cap = ("--memory", f"{15 + 0.9 * size}M", "--work-type", work_type)
            self.expect_same(graph, *tiled, *cap, saying="from the output file")
        few = ("--sources", self.write("s", "1299\n3\n"), "--targets", self.write("t", "7\n1\n"))
        cap = ("--memory", "17M")
        self.expect_same((*graph, *few, "--undirected"), *tiled, *cap, saying="the output file")
        self.assertEqual([name for name in self.files() if "partial" in name], [])

    def test_a_cap_too_small_for_a_strip_is_refused(self):
        words = ("-i", self.generate("road", 9000), "-o", "d", "--kernel", "tiled")
        self.refused(*words, "--device", "cpu", "--memory", "17M", status=1, saying="--memory")

    @unittest.skipUnless(has_gpu(), "no GPU")
    def test_past_the_gpus_memory(self):
        graph = ("-i", self.generate("random", 3100))
        tiled = ("--kernel", "tiled", "--device", "cuda")
        for work_type, size in TYPES.items():
            cap = ("--device-memory", f"{4 * size}M", "--work-type", work_type)
            self.expect_same(graph, *tiled, *cap, saying="from host memory")
        caps = ("--device-memory", "8M", "--memory", "29M", "--threads", 2)
        self.expect_same(graph, *tiled, *caps, saying="from the output file")
        totals = self.json("stats", *graph, "--device", "cpu")["distance_sum"]
        self.assertEqual(self.json("stats", *graph, *tiled, *caps[:2])["distance_sum"], totals)

    @unittest.skipUnless(has_gpu(), "no GPU")
    def test_a_core_past_the_gpus_memory(self):
        sparse = ("--kernel", "sparse", "--device", "cuda", "--work-type", "i32")
        graph = ("-i", self.generate("random", 6000))
        self.expect_same(graph, *sparse, "--device-memory", "30M", saying="from host memory")


if __name__ == "__main__":
    unittest.main()
