"""Whatever goes wrong, the exit status says so and the older result stays whole."""

import resource
import signal
import subprocess
import time
import unittest

from harness import APSP, ProgramTest, has_gpu

HAS_GPU = has_gpu()


class Failures(ProgramTest):
    def setUp(self):
        super().setUp()
        self.graph = self.generate("road", 200)
        self.large = self.generate("road", 6000)
        self.command = ["-i", self.graph, "-o", "dist.bin"]
        self.apsp(*self.command)
        self.older = (self.folder / "dist.bin").read_bytes()
        self.before = self.files()

    def tearDown(self):
        self.assertEqual(self.files(), self.before)
        self.assertEqual((self.folder / "dist.bin").read_bytes(), self.older)

    def start_long_solve(self):
        command = [APSP, "-i", self.large, "-o", "dist.bin", "--kernel", "reference"]
        process = subprocess.Popen(
            command,
            cwd=self.folder,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        partial = self.folder / "dist.bin.partial"
        while process.poll() is None and not (partial.exists() and partial.stat().st_size):
            time.sleep(0.01)
        return process

    def test_one_wrong_bit_fails_verification(self):
        self.refused(*self.command, fault="bit -1 0", status=4, saying="verification failed")

    def test_a_lost_row_fails_verification(self):
        words = ["stats", *self.command, "--kernel", "sparse", "--device", "cpu"]
        self.refused(*words, fault="lost-row", status=4, saying="199 rows of 200")

    def test_a_disk_that_fills(self):
        self.refused(*self.command, fault="full-disk", status=1, saying="No space left")

    def test_short_writes_are_continued(self):
        self.apsp(*self.command, fault="short-writes")

    def test_a_file_size_limit(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000))

        self.refused(*self.command, status=1, saying="File too large", preexec_fn=limit)

    def test_too_large_for_memory(self):
        words = [
            "stats",
            "-i",
            self.large,
            "--kernel",
            "tiled",
            "--device",
            "cpu",
            "--memory",
            "20M",
        ]
        self.assertRegex(
            self.apsp(*words, status=1).stderr, r"needs [\d.]+ MiB of memory .* only 20.0 MiB"
        )

    def test_too_large_for_the_disk(self):
        huge = "p sp 1000000 1\na 1 2 1\n"
        words = [
            "-i",
            "-",
            "-o",
            "dist.bin",
            "--kernel",
            "tiled",
            "--device",
            "cpu",
            "--memory",
            "1000T",
        ]
        self.refused(*words, input=huge, status=1, saying="needs 3.64 TiB of disk space")

    def test_signals_stop_the_solve(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.start_long_solve() as process:
                process.send_signal(number)
            self.assertEqual(process.returncode, -number)
            self.assertEqual(self.files(), self.before)

    def test_two_runs_cannot_share_an_output_and_leftovers_are_replaced(self):
        with self.start_long_solve() as process:
            try:
                self.refused(*self.command, status=1, saying="another run")
            finally:
                process.kill()
        self.assertIn("dist.bin.partial", self.files())
        self.apsp(*self.command)

    @unittest.skipIf(HAS_GPU, "this machine has a GPU")
    def test_a_named_gpu_is_never_swapped_for_the_cpu(self):
        self.refused(*self.command, "--device", "cuda", status=1, saying="--device cpu")
        self.refused(*self.command, "--kernel", "collapsed", status=1, saying="--device cpu")

    @unittest.skipUnless(HAS_GPU, "no GPU")
    def test_gpu_failures(self):
        on_gpu = [*self.command, "--kernel", "tiled", "--device", "cuda"]
        self.refused(*on_gpu, fault="cuda", status=1, saying="CUDA failed")
        self.refused(*on_gpu, fault="bit -1 0", status=4, saying="verification failed")
        self.refused(*on_gpu, "--device-memory", "10K", status=1, saying="of GPU memory")
        self.refused(*self.command, "--device", "cuda:99", status=1, saying="no GPU cuda:99")
        self.apsp(*on_gpu)


if __name__ == "__main__":
    unittest.main(verbosity=2)
