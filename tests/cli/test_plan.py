"""`apsp plan`, and how it, a solve and `stats` use the saved profile."""

import json
import subprocess
import unittest

from harness import APSP, FIXTURES, HAS_CUDA, ProgramTest, has_gpu

CPU = "--device", "cpu"


def candidate(plan, kernel, device="cpu"):
    (found,) = (c for c in plan["candidates"] if (c["kernel"], c["device"]) == (kernel, device))
    return found


class PlanTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.road = self.generate("road", 900)

    def plan(self, *flags):
        return self.json("plan", "-i", self.road, *flags)

    def test_it_plans_what_a_run_then_does(self):
        keys = "vertices", "edges", "kernel", "device", "work_type", "dtype", "exact"
        for graph in self.road, self.generate("complete", 100):
            for flags in (), ("--kernel", "dijkstra", "--dtype", "f32"), ("--work-type", "i64"):
                for planned, run in (("-o", "d"), ("-o", "d")), (("--stats",), ("stats",)):
                    plan = self.json("plan", "-i", graph, *planned, *flags)
                    real = self.json(*run, "-i", graph, *flags)
                    self.assertEqual([plan[k] for k in keys], [real[k] for k in keys])
                    self.assertEqual(plan["seconds"].keys(), real["seconds"].keys())

    def test_the_choice_is_the_quickest_that_is_allowed(self):
        plan = self.plan(*CPU)
        (chosen,) = (c for c in plan["candidates"] if c["chosen"])
        allowed = [c for c in plan["candidates"] if c["allowed"]]
        self.assertEqual(
            [c["kernel"] for c in allowed], ["sparse", "dijkstra", "tiled", "bellman-ford"]
        )
        self.assertEqual(chosen, min(allowed, key=lambda c: c["seconds"]))
        seconds = plan["seconds"]
        self.assertEqual(seconds["solve"], chosen["seconds"])
        self.assertGreater(seconds["solve"], seconds["kernels"] + seconds["elimination"])
        self.assertAlmostEqual(seconds["total"], seconds["read"] + seconds["solve"])

    def test_it_writes_no_file(self):
        text = self.apsp("plan", "-i", self.road, "-o", "dist.bin", "--threads", 1).stdout
        self.assertRegex(text, r"\* sparse +cpu .* chosen")
        self.assertIn("900 x 900 f64", text)
        self.assertIn("speeds    defaults", text)
        self.assertEqual(self.files(), [self.road])

    def test_output_size(self):
        self.assertEqual(self.plan()["output_bytes"], self.solve(self.road).nbytes)
        self.assertEqual(self.plan("--stats", "--harmonic")["output_bytes"], 0)
        self.refused("plan", "-i", self.road, "--harmonic", saying="--stats")

    def test_a_forecast_made_without_eliminating_is_marked(self):
        self.assertTrue(candidate(self.plan("--kernel", "dijkstra"), "sparse")["optimistic"])
        self.assertFalse(candidate(self.plan("--kernel", "sparse"), "sparse")["optimistic"])

    def test_a_hopeless_elimination_is_given_up(self):
        graph = self.generate("random", 100_000)
        sources = self.write("sources", "".join(f"{v}\n" for v in range(5000)))
        words = "plan", "--stats", "-i", graph, "--sources", sources, "--threads", 1, *CPU
        hoped = candidate(self.json(*words, "--kernel", "dijkstra"), "sparse")
        begun = candidate(self.json(*words), "sparse")
        self.assertTrue(begun["optimistic"])
        self.assertFalse(begun["chosen"])
        self.assertGreater(begun["kernel_seconds"], 2 * hoped["kernel_seconds"])

    def test_the_forecast_leaves_out_skipped_tiles(self):
        def seconds(cyclic):
            pairs = ((a, a + step) for step in (1, 7, 100) for a in range(5000))
            lines = (f"{a} {b} 2\n" for a, b in pairs if b < 5000)
            back = (f"{a} {a * 77 % 5000} 2\n" for a in range(5000) if cyclic)
            graph = self.write("g.txt", "".join((*lines, *back)))
            flags = "--kernel", "tiled", "--work-type", "i32", "--threads", 1, *CPU
            return self.json("plan", "-i", graph, *flags)["seconds"]["kernels"]

        self.assertLess(5 * seconds(cyclic=False), seconds(cyclic=True))

    def test_it_says_what_does_not_fit(self):
        words = "plan", "-i", self.generate("road", 8000), "--memory", "64M", "--threads", 2, *CPU
        self.assertIn("--memory", candidate(self.json(*words, "--stats"), "tiled")["cannot_run"])
        self.assertGreater(candidate(self.json(*words), "tiled")["file_bytes"], 2 * 8000**2)
        done = self.apsp(*words, "--kernel", "tiled", "--stats", "--json", status=1)
        plan = json.loads(done.stdout)
        self.assertFalse(plan["fits"])
        self.assertFalse(any(c["chosen"] for c in plan["candidates"]))
        self.assertIn(candidate(plan, "tiled")["cannot_run"], done.stderr)

    def test_gpu_methods_have_a_forecast_or_a_reason(self):
        tiled = candidate(self.plan(), "tiled", "cuda")
        if has_gpu():
            self.assertIsNone(tiled["cannot_run"])
            self.assertGreater(tiled["device_bytes"], 900 * 900)
        else:
            self.assertRegex(tiled["cannot_run"], "GPU|CUDA")
            self.assertIsNone(tiled["seconds"])

    def test_a_long_run_says_so_at_its_start(self):
        graph = self.generate("random", 10000)
        command = [APSP, "stats", "-i", graph, "--kernel", "reference"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True) as run:
            first_line = run.stderr.readline()
            run.kill()
        self.assertRegex(first_line, "^forecast  about .* `apsp calibrate`")
        self.assertNotIn("forecast", self.apsp("stats", "-i", self.road).stderr)


class ProfileTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.road = self.generate("road", 400)
        here = self.json("calibrate", "--only", "tally")["profile"]
        self.fixture = json.loads((FIXTURES / "profile-version1.json").read_text())
        self.fixture.update(cpu=here["cpu"], instruction_set=here["instruction_set"])

    def text(self, speeds=None, **keys):
        speeds = {**self.fixture["speeds"], **(speeds or {})}
        return json.dumps({**self.fixture, **keys, "speeds": speeds})

    def plan(self, *flags):
        return self.json("plan", "-i", self.road, *flags)

    def test_version_1_is_read(self):
        self.profile.write_text(self.text())
        speeds = self.json("calibrate", "--only", "tally")["profile"]["speeds"]
        measured = {name: speeds[name] for name in ("cpu_sums", "cpu_tally")}
        self.assertEqual(speeds, {**self.fixture["speeds"], **measured})

    def test_forecasts_follow_the_speeds(self):
        seconds = []
        for rate in 1e6, 4e6:
            self.write("p.json", self.text({"cpu_heap_steps": rate}))
            plan = self.plan("--kernel", "dijkstra", "--profile", "p.json")
            self.assertEqual(plan["profile"], "p.json")
            seconds.append(plan["seconds"]["kernels"])
        self.assertAlmostEqual(seconds[0] / seconds[1], 4)

    def test_the_profile_steers_runs(self):
        slow = {name: 1e-3 for name in self.fixture["speeds"] if "tiled" in name or "sweep" in name}
        self.profile.write_text(
            self.text({**slow, "cpu_bellman_ford": 1e-3, "cpu_heap_steps": 100})
        )
        for run in ("-o", "d"), ("stats",):
            said = self.apsp(*run, "-i", self.road, *CPU, "--threads", 2).stderr
            self.assertRegex(said, "^forecast  about .* with dijkstra on cpu\n")
            self.assertEqual(self.apsp(*run, "-i", self.road, *CPU, "--quiet").stderr, "")

    def test_a_timed_batch_overrules_a_forecast(self):
        """The profile makes minutes of milliseconds, so no clock can confirm it."""
        self.road = self.generate("road", 4000)
        slow = {name: 1e-3 for name in self.fixture["speeds"] if "tiled" in name or "sweep" in name}
        self.profile.write_text(self.text({**slow, "cpu_bellman_ford": 1, "cpu_heap_steps": 100}))
        for question in "--stats", "--betweenness":
            flags = question, *CPU, "--threads", 1
            named, tried = self.plan(*flags, "--kernel", "dijkstra"), self.plan(*flags)
            self.assertLess(tried["seconds"]["kernels"], named["seconds"]["kernels"] / 100)
        named, tried = (
            self.json("stats", "-i", self.road, *CPU, "--kernel", kernel)["distance_sum"]
            for kernel in ("dijkstra", "auto")
        )
        self.assertEqual(tried, named)

    def unused(self, fault, *flags, start_seconds=1e-3):
        """Why a solve that is slow on the CPU left the GPU alone."""
        slow = {name: 1e7 for name in self.fixture["speeds"] if name.startswith("cpu_tiled")}
        self.profile.write_text(self.text({**slow, "gpu_start_seconds": start_seconds}))
        words = "-i", self.road, "-o", "d", "--kernel", "tiled", "--json", *flags
        done = self.apsp(*words, fault=fault)
        report = json.loads(done.stdout)
        self.assertEqual(report["device"], "cpu")
        why = report["gpu_unused"]
        lines = [line for line in done.stderr.splitlines() if line.startswith("gpu ")]
        self.assertEqual(
            lines, [f"gpu       unused, though forecast to be quicker: {why}"] if why else []
        )
        return why

    @unittest.skipIf(HAS_CUDA, "built with CUDA")
    def test_a_build_without_cuda_says_so_beside_a_card(self):
        for flags in (), ("--device-memory", "10K"):
            self.assertEqual(self.unused("card", *flags), "built without CUDA")

    @unittest.skipUnless(HAS_CUDA, "built without CUDA")
    def test_a_card_that_does_not_start_is_explained(self):
        for error, reason in (
            (35, r"driver too old: it runs CUDA 11\.4, and this build needs 1\d\.\d"),
            (209, "no code for this card: build with CUDAARCHS=86"),
            (2, "too little memory: CUDA could not start"),
            (46, "CUDA did not start: .*busy"),
        ):
            self.assertRegex(self.unused(f"card={error}"), f"^{reason}")
            named = self.apsp(
                "stats", "-i", self.road, "--device", "cuda", fault=f"card={error}", status=1
            )
            self.assertRegex(named.stderr, f"no usable NVIDIA GPU .{reason}")
        self.assertIsNone(self.unused("card=100"))  # CUDA_VISIBLE_DEVICES hides it

    @unittest.skipUnless(HAS_CUDA, "built without CUDA")
    def test_so_is_one_with_too_little_memory(self):
        self.assertRegex(
            self.unused("card", "--device-memory", "10K"),
            "^too little memory: the tiled kernel would use .* and may have 10",
        )

    def test_nothing_is_said_of_a_gpu_that_is_absent_unwanted_or_slower(self):
        self.assertIsNone(self.unused("no-card=35"))
        self.assertIsNone(self.unused("no-card=35", "--device-memory", "10K"))
        self.assertIsNone(self.unused("card=35", *CPU))
        self.assertIsNone(self.unused("card=35", start_seconds=1e4))
        self.assertIsNone(self.unused("card=35", "--device-memory", "10K", start_seconds=1e4))

    def test_unusable_profiles_are_ignored_with_a_note(self):
        cases = [(text, "damaged") for text in ("", "[]", self.text()[:-9], self.text(cpu=1))]
        for speed in 0, -1, 1e-300, "fast", None, float("nan"), float("inf"):
            cases.append((self.text({"cpu_sweep": speed}), "damaged"))
        cases.append((self.text(version=2), "version 2"))
        cases.append((self.text(cpu="Z80"), "another CPU"))
        cases.append((self.text(instruction_set="MMX"), "another CPU"))
        for text, reason in cases:
            with self.subTest(text=text):
                self.profile.write_text(text)
                done = self.apsp("plan", "-i", self.road, *CPU, "--json")
                self.assertRegex(done.stderr, f"ignoring the profile .*{reason}")
                self.assertIsNone(json.loads(done.stdout)["profile"])

    def test_only_a_named_profile_is_missed(self):
        self.profile.unlink()
        words = "-i", self.road, "-o", "d"
        self.assertNotIn("note", self.apsp(*words).stderr)
        self.assertIn("No such file", self.apsp(*words, "--profile", "none.json").stderr)

    def test_the_gpu_is_checked_only_once_started(self):
        self.profile.write_text(self.text({"gpu_launch_seconds": 1e6}))
        self.assertNotIn("note", self.apsp("-i", self.road, "-o", "d").stderr)
        if has_gpu():
            done = self.apsp("plan", "-i", self.road, "--device", "cuda", "--json")
            plan = json.loads(done.stdout)
            self.assertEqual(done.stderr.count("another GPU"), 1)
            self.assertFalse(plan["gpu_profiled"])
            self.assertLess(candidate(plan, "naive", "cuda")["kernel_seconds"], 1e6)


if __name__ == "__main__":
    unittest.main()
