"""apsp-mpi gives the single process's results, and fails as one."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import unittest
from unittest import mock

import numpy as np
from harness import BUILD, ProgramTest, has_gpu
from test_skims import NAMES, SKIMS, write_costs

APSP_MPI = BUILD / "apsp-mpi"
CPU = ("--device", "cpu")
ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "OMPI_MCA_mpi_yield_when_idle": "1",  # other tests share the cores
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "ASAN_OPTIONS": "detect_leaks=0",  # Open MPI's own
}


class RanksTest(ProgramTest):
    def launch(self, *programs, status=0):
        """Each program is a number of ranks and their arguments; or one rank's command."""
        command = []
        for first, *words in programs:
            start = ["-n", first, APSP_MPI] if isinstance(first, int) else ["-n", 1, first]
            command += [":", *start, *words]
        done = subprocess.run(
            ["mpirun", *map(str, command[1:])],
            cwd=self.folder,
            env={**os.environ, **ENVIRONMENT},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def expect_same(self, counts, words, *flags, name="dist.bin"):
        self.apsp(*words, "-o", name, *CPU)
        right = (self.folder / name).read_bytes()
        for count in counts:
            (self.folder / name).unlink()
            report = json.loads(self.launch((count, *words, "-o", name, *flags, "--json")).stdout)
            self.assertTrue((self.folder / name).read_bytes() == right, (count, flags))
        self.assertEqual([each for each in self.files() if "partial" in each], [])
        return report

    def expect_one_message(self, *programs, status, saying):
        lines = self.launch(*programs, status=status).stderr.splitlines()
        messages = [line for line in lines if line.startswith("apsp: ")]
        self.assertEqual(len(messages), 1, lines)
        self.assertIn(saying, messages[0])
        self.assertEqual([name for name in self.files() if name.startswith("dist")], [])

    def test_loads_are_the_single_processs(self):
        graph = "-i", self.generate("road", 300), "--undirected", *CPU
        trips = self.write("trips", "".join(f"{v} {299 - v} {v}\n" for v in range(1, 299)))
        for words in ("betweenness", *graph, "--edges"), ("flows", *graph, "--trips", trips, "-o"):
            self.apsp(*words, "alone.csv")
            self.launch((3, *words, "shared.csv"))
            alone, shared = (
                np.loadtxt(self.folder / name, delimiter=",", skiprows=1)
                for name in ("alone.csv", "shared.csv")
            )
            np.testing.assert_allclose(shared, alone, rtol=1e-9)
        flows = 1, "flows", *graph, "-o", "dist.csv", "--trips"
        other = self.write("other", "1 2 3\n")
        self.expect_one_message((*flows, trips), (*flows, other), status=2, saying="other trips")

    def test_turns_are_heeded(self):
        ring = self.write("ring", "".join(f"{v} {(v + 1) % 90}\n" for v in range(90)))
        words = "-i", ring, "--undirected", "--turns", self.write("turns", "1 2 3 5\n9 8 7 inf\n")
        self.expect_same((3,), words, *CPU)
        self.expect_same((3,), ("betweenness", *words), *CPU, name="loads.csv")

    def test_the_matrix_is_the_single_processs(self):
        graph = ("-i", self.generate("random", 1100))
        for kernel in "tiled", "sparse":
            self.expect_same((1, 2, 3, 4), graph, "--kernel", kernel, *CPU)

    def test_every_skim_is_the_single_processs(self):
        """Ranks close a matrix in another order, which would change inexact times' last digits."""
        in_strips = "--long", "--cutoff", 20, "--kernel", "tiled"
        for places, flags in (17, ("--kernel", "sparse")), (6, in_strips):
            graph = ("-i", write_costs(self, 300, places), *CPU)
            self.apsp(*graph, *SKIMS, *flags)
            right = [(self.folder / name).read_bytes() for name in NAMES]
            for name in NAMES:
                (self.folder / name).unlink()
            self.launch((3, *graph, *SKIMS, *flags))
            self.assertTrue([(self.folder / name).read_bytes() for name in NAMES] == right, flags)

    def test_deep_panels_on_threads(self):
        graph = ("-i", self.generate("random", 3000), "--undirected")
        self.expect_same((2,), graph, "--kernel", "tiled", "--threads", 2, *CPU)

    def test_more_ranks_than_work(self):
        np.save(self.folder / "m.npy", [[0, -1, 9], [4, 0, 2.5], [1, np.inf, 0]])
        words = ("-i", "m.npy", "--sources", self.write("s", "2\n0\n"))
        for kernel in "tiled", "sparse", "dijkstra", "bellman-ford":
            self.expect_same((3,), words, "--kernel", kernel, *CPU, name="m.csv")

    def test_pairs_within_a_cutoff(self):
        """Each rank has more of them than one slot of the spool holds."""
        words = ("-i", self.generate("road", 700), "--cutoff", 1000, "--long", "--resume")
        self.expect_same((3,), words, "--kernel", "tiled", *CPU, name="pairs.csv")
        words += ("--kernel", "dijkstra")
        self.apsp(*words, "-o", "left.csv", "--checkpoint", 0, fault="kill-at-write=500", status=-9)
        report = json.loads(self.launch((2, *words, "-o", "left.csv", "--json")).stdout)
        self.assertGreater(report["resumed"]["rows"], 0)
        right = (self.folder / "pairs.csv").read_bytes()
        self.assertTrue((self.folder / "left.csv").read_bytes() == right)

    def test_statistics(self):
        words = ("stats", "-i", self.generate("road", 900), "--harmonic", "--histogram", 9)
        words += ("--opportunities", self.write("jobs", "5,2\n700,1.5\n"))
        alone = self.json(*words, *CPU)
        for kernel in "tiled", "sparse":
            shared = self.expect_same((3,), words, "--kernel", kernel, *CPU, name="vertices.csv")
            for key in "reachable_pairs", "distance_sum", "diameter", "efficiency", "histogram":
                self.assertEqual(shared[key], alone[key])
        other = (1, *words[:-1], self.write("others", "5,3\n"))
        self.expect_one_message((1, *words), other, status=2, saying="other --opportunities")

    def test_the_nearest_are_shared_and_a_diameter_is_refused(self):
        graph, few = self.generate("road", 900), self.write("few", "5\n700\n31\n")
        for targets in (), ("--targets", few):
            self.expect_same((3,), ("nearest", "-i", graph, "-k", 2, *targets), name="near.csv")
        self.expect_same((3,), ("-i", graph, "--targets", few), name="few.bin")
        self.expect_one_message((2, "diameter", "-i", graph), status=2, saying="apsp diameter")

    def test_ranks_follow_the_leaders_kernel(self):
        words = ("-i", self.generate("road", 500), "-o", "dist.bin", *CPU)
        right = self.solve(words[1])
        self.launch((1, *words, "--kernel", "tiled"), (2, *words))
        self.assertTrue(np.array_equal(np.load(self.folder / "dist.bin"), right))

    def test_ranks_resume_what_one_process_left(self):
        graph = self.generate("random", 700)
        right = self.solve(graph)
        for kernel, write, kept in ("tiled", 2000, "pivots"), ("dijkstra", 900, "rows"):
            words = ("-i", graph, "-o", "dist.bin", "--kernel", kernel, "--checkpoint", 0, *CPU)
            self.apsp(*words, fault=f"kill-at-write={write}", status=-signal.SIGKILL)
            report = json.loads(self.launch((3, *words, "--resume", "--sync", "--json")).stdout)
            self.assertGreater(report["resumed"][kept], 0)
            self.assertTrue(np.array_equal(np.load(self.folder / "dist.bin"), right))

    def test_one_process_resumes_what_ranks_left(self):
        """One rank may write as far as a checkpoint reaches, but not the result's later rows."""
        ring = "".join(f"{v} {(v + 1) % 1500} 1000\n" for v in range(1500))
        right = self.solve(self.write("ring", ring))
        words = ("-i", "ring", "-o", "dist.bin", "--kernel", "tiled", "--dtype", "f64", *CPU)
        words += ("--checkpoint", 0)
        limited = ("prlimit", "--fsize=10000000", APSP_MPI, *words)
        self.assertIn("kept for --resume", self.launch((2, *words), limited, status=1).stderr)
        self.assertEqual(self.json(*words, "--resume")["resumed"]["pivots"], 1500)
        self.assertTrue(np.array_equal(np.load(self.folder / "dist.bin"), right))

    def test_ranks_must_ask_for_the_same(self):
        words = ("-i", self.generate("road", 300), "-o", "dist.bin", "--kernel", "tiled", *CPU)
        for flags in (
            ("--cutoff", 5),
            ("--dtype", "f32"),
            ("--sync",),
            ("--resume",),
            ("--output", "dist.csv"),
            ("--kernel", "sparse"),
            ("--work-type", "i64"),
            ("--no-through", self.write("barred", "5\n")),
        ):
            self.expect_one_message((1, *words), (1, *words, *flags), status=2, saying=flags[0])
        self.expect_one_message((1, *words), (1, "stats", *words), status=2, saying="command")
        lists = {"first": "1\n2\n", "second": "2\n1\n", "copy": "1\n2\n"}
        first, second, copy = ((1, *words, "--sources", self.write(*it)) for it in lists.items())
        self.expect_one_message(first, second, status=2, saying="--sources")
        self.launch(first, (*copy, "--threads", 1, "--memory", "1G"))

    def test_ranks_must_reach_the_same_file(self):
        words = ("-i", self.folder / self.generate("road", 300), "-o", "dist.bin", *CPU)
        (self.folder / "local").mkdir()
        elsewhere = ("env", "-C", "local", APSP_MPI, *words)
        self.expect_one_message((1, *words), elsewhere, status=2, saying="all machines share")
        self.write("local/dist.bin.partial", "left by an earlier run\n" * 500)
        self.expect_one_message((1, *words), elsewhere, status=2, saying="all machines share")

    def test_a_rank_that_outlives_the_leader_keeps_other_runs_out(self):
        words = ["-i", self.generate("random", 3000), "-o", "dist.bin", "--kernel", "tiled", *CPU]
        rank = ["sh", "-c", 'echo $$ > pid$OMPI_COMM_WORLD_RANK; exec "$@"', "sh", APSP_MPI]
        with subprocess.Popen(
            ["mpirun", "-n", "2", *rank, *words, "--checkpoint", "0"],
            cwd=self.folder,
            env={**os.environ, **ENVIRONMENT},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as launcher:
            while launcher.poll() is None and "dist.bin.partial.checkpoint" not in self.files():
                time.sleep(0.002)
            leader, other = (int((self.folder / f"pid{i}").read_text()) for i in range(2))
            launcher.send_signal(signal.SIGSTOP)
            try:
                os.kill(other, signal.SIGSTOP)
                os.kill(leader, signal.SIGKILL)
                time.sleep(0.3)
                self.refused(*words, status=1, saying="another run")
            finally:
                os.kill(other, signal.SIGKILL)
                launcher.send_signal(signal.SIGCONT)

    def test_a_failure_stops_all_with_one_message(self):
        graph = self.generate("road", 600)
        solve = ("-o", "dist.bin", "--kernel", "tiled", *CPU)
        good = ("-i", graph, *solve)
        missing = ("-i", "missing", *solve)
        self.expect_one_message((3, *missing), status=2, saying="missing")
        self.expect_one_message((2, *good), (1, *missing), status=2, saying="missing")
        small = (*good, "--memory", "14M")
        self.expect_one_message((1, *good), (1, *small), status=1, saying="--memory")
        other = ("-i", self.generate("road", 600, seed=2), *solve)
        self.expect_one_message((1, *good), (1, *other), status=2, saying="another graph")
        cycle = ("-i", self.write("cycle", "a b 1\nb a -2\n"), *solve)
        self.expect_one_message((2, *cycle), status=3, saying="negative cycle")
        ring = "".join(f"{v} {(v + 1) % 300} 1\n" for v in range(300)) + "300 0 70000\n"
        late = ("-i", self.write("ring", ring), *solve, "--dtype", "u16")
        self.expect_one_message((3, *late), status=2, saying="cannot hold")
        self.expect_one_message((2, *good, "--kernel", "naive"), status=2, saying="--kernel tiled")

    def test_a_path_with_colons(self):
        graph = "-i", self.generate("road", 50)
        (self.folder / "at-9:15").mkdir()
        # Among several machines, Open MPI's own I/O keeps a lock file beside the output.
        for choice in {"io": "^ompio"}, {"io": "ompio", "sharedfp": "lockedfile"}:
            settings = {f"OMPI_MCA_{name}": value for name, value in choice.items()}
            for name in "run-12:30.bin", "at-9:15/dist.bin":
                with self.subTest(name, **choice), mock.patch.dict(os.environ, settings):
                    self.expect_same((2,), graph, *CPU, name=name)
        self.assertEqual(list(self.folder.rglob(".*")), [])

    def test_an_mpi_without_support_for_threads(self):
        words = ("-i", self.generate("road", 50), "-o", "dist.bin", *CPU)
        funneled = BUILD / "mpi" / "apsp-mpi-funneled", *words
        self.expect_one_message((1, *words), funneled, status=1, saying="MPI_THREAD_SERIALIZED")

    def test_a_path_too_long_for_mpi_io(self):
        folder = self.folder / ("long" * 60)
        folder.mkdir()
        words = ("-i", self.generate("road", 50), "-o", folder / "dist.bin", *CPU)
        self.expect_one_message((2, *words), status=2, saying="shorter")
        self.assertEqual(list(folder.iterdir()), [])

    @unittest.skipUnless(has_gpu(), "no GPU")
    def test_ranks_on_one_gpu_share_its_memory_however_they_name_it(self):
        words = ("stats", "-i", self.generate("road", 500), "--kernel", "sparse", "--device")
        said = self.launch((2, *words, "cuda"), (1, *words, "cuda:0")).stderr
        self.assertRegex(said, "[23] ranks are on that GPU")

    @unittest.skipUnless(has_gpu(), "no GPU")
    def test_ranks_sharing_a_gpu(self):
        graph = ("-i", self.generate("random", 4200))
        for kernel in "tiled", "sparse":
            report = self.expect_same((3,), graph, "--kernel", kernel, "--device", "cuda")
            self.assertEqual((report["kernel"], report["device"]), (kernel, "cuda"))


if __name__ == "__main__":
    if not (APSP_MPI.exists() and shutil.which("mpirun")):
        print("SKIPPED: built without MPI")
        sys.exit(77)
    unittest.main()
