"""A solve that is killed, or runs out of disk, goes on to the very same result."""

import random
import resource
import signal
import subprocess
import time
import unittest

from harness import APSP, ProgramTest, has_gpu

VERTICES = 700
OUTPUT = ("-o", "dist.bin")
EAGER = ("--checkpoint", 0)


def on_cpu(kernel, *flags):
    return ("--kernel", kernel, "--device", "cpu", "--threads", 2, *flags)


IN_FILE = on_cpu("tiled", "--work-type", "i64", "--memory", "18.5M")


class ResumeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.road = ("-i", self.generate("road", VERTICES))
        self.random = ("-i", self.generate("random", VERTICES))

    def result(self, name="dist.bin"):
        content = (self.folder / name).read_bytes()
        (self.folder / name).unlink()
        return content

    def unbroken(self, *words):
        self.apsp(*words, *OUTPUT)
        return self.result()

    def kill(self, write, *words):
        self.apsp(*words, *EAGER, fault=f"kill-at-write={write}", status=-signal.SIGKILL)

    def leftovers(self):
        return [self.folder / name for name in self.files() if ".partial" in name]

    def damage(self, chance):
        path = chance.choice(self.leftovers())
        content = bytearray(path.read_bytes())
        how = chance.randrange(4)
        if how == 0:
            del content[chance.randrange(len(content) + 1) :]
        for _ in range([0, 1, 30, 3000][how] if content else 0):
            content[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
        path.write_bytes(content)

    def check_kills(self, words, moments, last_write):
        chance = random.Random(str(words))
        right = self.unbroken(*words)
        reused = 0
        for moment in range(moments):
            write = 1 + int((moment + chance.random()) * last_write / moments)
            with self.subTest(words=words, write=write):
                self.kill(write, *words, *OUTPUT)
                self.assertNotIn("dist.bin", self.files())
                if moment % 3 == 1:
                    self.damage(chance)
                resumed = self.json(*words, *OUTPUT, "--resume")["resumed"]
                reused += resumed["rows"] + resumed["pivots"] > 0
                self.assertEqual(self.result(), right)
                self.assertEqual(self.leftovers(), [])
        self.assertGreaterEqual(reused, moments / 3)

    def test_fifty_kills(self):
        """A row, or one of a checkpoint, takes two writes."""
        rows = 2 * VERTICES
        self.check_kills((*self.road, *on_cpu("sparse")), 8, rows)
        self.check_kills((*self.road, *on_cpu("dijkstra", "--cutoff", 9)), 4, rows)
        self.check_kills((*self.road, *on_cpu("bfs", "--unweighted")), 2, rows)
        self.check_kills((*self.road, *on_cpu("bellman-ford")), 2, rows)
        self.check_kills((*self.random, *on_cpu("tiled")), 12, 4 * rows)
        self.check_kills((*self.random, *on_cpu("tiled", "--undirected")), 6, 4 * rows)
        self.check_kills((*self.random, *on_cpu("naive")), 6, 4 * rows)
        self.check_kills((*self.random, *IN_FILE), 10, 7 * rows)

    @unittest.skipUnless(has_gpu(), "no GPU")
    def test_kills_on_the_gpu(self):
        for flags in ("tiled",), ("collapsed", "--undirected"), ("naive",):
            words = (*self.random, "--device", "cuda", "--kernel", *flags)
            right = self.unbroken(*words)
            self.kill(3 * VERTICES, *words, *OUTPUT)
            self.assertEqual(self.json(*words, *OUTPUT, "--resume")["resumed"]["pivots"], 256)
            self.assertEqual(self.result(), right)

    def test_inexact_weights_resume_to_the_same_bits(self):
        chance = random.Random(1)
        arcs = [(v, chance.randrange(600), chance.random()) for v in range(600) for _ in range(9)]
        graph = self.write("reals", "".join(f"{a} {b} {w}\n" for a, b, w in arcs))
        self.check_kills(("-i", graph, *on_cpu("tiled")), 3, 4 * 1200)
        self.check_kills(("-i", graph, *on_cpu("sparse")), 3, 2 * 1200)

    def test_progress_survives_a_second_kill(self):
        words = (*self.road, *on_cpu("dijkstra"))
        right = self.unbroken(*words)
        self.kill(500, *words, *OUTPUT)
        self.kill(500, *words, *OUTPUT, "--resume")
        self.assertGreater(self.json(*words, *OUTPUT, "--resume")["resumed"]["rows"], 480)
        self.assertEqual(self.result(), right)

    def test_a_full_disk(self):
        for words, write in (on_cpu("sparse"), 900), (on_cpu("tiled"), 2000):
            right = self.unbroken(*self.road, *words)
            command = (*self.road, *words, *OUTPUT, *EAGER)
            self.refused(*command, fault=f"full-at-write={write}", status=1, saying="--resume")
            self.assertGreater(sum(self.json(*command, "--resume")["resumed"].values()), 0)
            self.assertEqual(self.result(), right)

    def test_a_table_resumes_too(self):
        words = (*self.road, "-o", "m.csv")
        self.apsp(*words)
        right = self.result("m.csv")
        self.kill(900, *words)
        self.assertGreater(self.json(*words, "--resume")["resumed"]["rows"], 0)
        self.assertEqual(self.result("m.csv"), right)
        self.assertEqual(self.leftovers(), [])

    def test_a_disk_that_fills_with_text_keeps_the_matrix(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (9 * VERTICES**2,) * 2)

        words = (*self.road, "--long", "-o", "m.csv", "--resume")
        self.apsp(*words)
        right = self.result("m.csv")
        self.refused(*words, preexec_fn=limit, status=1, saying="kept for --resume")
        self.refused(*words, "--undirected", saying="cannot resume")
        self.assertEqual(self.json(*words)["resumed"]["rows"], VERTICES)
        self.assertEqual(self.result("m.csv"), right)
        self.assertEqual(self.leftovers(), [])

    def test_pairs_within_a_cutoff_resume(self):
        """One run goes on with a workspace in the file, which must spare the rows."""
        chance = random.Random(1)
        solve = (*self.road, "--cutoff", 9, "--dtype", "f64")
        self.apsp(*solve, *OUTPUT)
        self.apsp("export", "dist.bin", "--long", "-o", "m.csv")
        right = self.result("m.csv")
        words = (*solve, "--long", "-o", "m.csv")
        for _ in range(6):
            self.kill(chance.randrange(100, 2 * VERTICES), *words, *on_cpu("dijkstra"))
            self.damage(chance)
            self.apsp(*words, *on_cpu("dijkstra"), "--resume")
            self.assertEqual(self.result("m.csv"), right)
        roomy = (*IN_FILE[:-2], "--resume")
        self.apsp(*words, *roomy, fault="full-at-write=5", status=1)
        self.refused(*solve, "-o", "m.csv", *roomy, saying="other options")
        said = self.apsp(*words, *IN_FILE, "--resume").stderr
        self.assertRegex(said, r"from the output file\nresumed +[1-9]")
        self.assertEqual(self.result("m.csv"), right)
        self.assertEqual(self.leftovers(), [])

    def test_another_solve_is_refused_and_loses_nothing(self):
        self.kill(900, *self.road, *OUTPUT)
        resume = (*OUTPUT, "--resume")
        self.refused(*self.random, *resume, saying="another graph")
        self.refused("-i", "missing", *resume, saying="missing")
        barred = ("--no-through", self.write("barred", "5\n"))
        for flags in ("--dtype", "f32"), ("--cutoff", 3), ("--kernel", "tiled"), barred:
            self.refused(*self.road, *resume, *flags, saying="other options")
        self.assertGreater(self.json(*self.road, *resume, "--threads", 1)["resumed"]["rows"], 0)

    def test_other_turns_are_another_graph(self):
        ring = self.write("ring", "".join(f"{v} {(v + 1) % VERTICES}\n" for v in range(VERTICES)))
        words = "-i", ring, "--turns", self.write("turns", "1 2 3 5\n"), *OUTPUT
        self.kill(900, *words)
        self.refused(*words, "--resume", "--turn-factor", 2, saying="another graph")
        self.assertGreater(self.json(*words, "--resume")["resumed"]["rows"], 0)

    def test_without_the_flag_leftovers_are_replaced(self):
        right = self.unbroken(*self.road)
        self.kill(3 * VERTICES, *self.random, *OUTPUT, *on_cpu("tiled"))
        self.assertEqual(len(self.leftovers()), 3)
        self.kill(1, *self.road, *OUTPUT)
        self.assertEqual(len(self.leftovers()), 1)
        self.assertEqual(self.unbroken(*self.road, "--sync"), right)
        self.assertEqual(self.leftovers(), [])

    def test_with_nothing_to_resume_it_starts(self):
        self.assertEqual(self.json(*self.road, *OUTPUT, "--resume")["resumed"]["rows"], 0)
        self.refused("-i", "missing", *OUTPUT, "--resume", saying="missing")
        self.assertEqual(self.leftovers(), [])

    def test_rows_that_failed_verification_are_not_kept(self):
        words = (*self.road, *OUTPUT, "--resume")
        self.refused(*words, fault="bit -1 0", status=4, saying="verification")
        self.assertEqual(self.leftovers(), [])

    def test_a_schedulers_signal_keeps_the_checkpoint(self):
        words = ["-i", self.generate("road", 1500), *OUTPUT, *on_cpu("reference"), *EAGER]
        with subprocess.Popen([APSP, *map(str, words)], cwd=self.folder) as process:
            while process.poll() is None and "dist.bin.partial.checkpoint" not in self.files():
                time.sleep(0.002)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertIn("dist.bin.partial", self.files())
        self.assertIn("dist.bin.partial.checkpoint", self.files())


if __name__ == "__main__":
    unittest.main()
