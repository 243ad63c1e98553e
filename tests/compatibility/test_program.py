"""The program still does what its releases did. README.md describes the records."""

import itertools
import json
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cli"))

from harness import BUILD, FIXTURES, HAS_IGRAPH, ProgramTest  # noqa: E402

RELEASE = HERE / "release"
JSON_TYPES = {"integer": [int], "number": [int, float], "string": [str], "boolean": [bool]}


def records(name):
    """Gives each command, and its lines as (first word, rest)."""
    found = []
    for line in (RELEASE / name).read_text().splitlines():
        if line.startswith("apsp"):
            found.append((line.removeprefix("apsp"), []))
        elif line and not line.startswith("#"):
            found[-1][1].append(tuple(line.strip().split(" ", 1)))
    return found


def expansions(command):
    parts = re.split(r"[{}]", command)
    choices = [part.split(",") if i % 2 else [part] for i, part in enumerate(parts)]
    return ["".join(chosen).split() for chosen in itertools.product(*choices)]


class Compatibility(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(HERE / "inputs", self.folder, dirs_exist_ok=True)
        shutil.copy(FIXTURES / "version1-skim.bin", self.folder)
        np.save(self.folder / "matrix.npy", np.array([[0.0, 1], [2, 0]]))
        self.solve("roads.csv", "--weight", "minutes")

    def values_at(self, report, path):
        values = [report]
        for step in path.split("."):
            key = step.removesuffix("[]")
            self.assertTrue(all(key in value for value in values), f"no key {path}")
            values = [value[key] for value in values]
            if key != step:
                values = [item for value in values for item in value]
        self.assertTrue(values, f"nothing in {path}")
        return values

    def check_line(self, kind, rest, printed):
        if kind == "prints":
            starts = [line.split()[: len(rest.split())] for line in printed.splitlines()]
            self.assertIn(rest.split(), starts)
        elif kind == "header":
            name, header = rest.split()
            text = printed if name == "-" else (self.folder / name).read_text()
            columns = header.split(",")
            self.assertEqual(text.splitlines()[0].split(",")[: len(columns)], columns)
        elif kind not in ("exit", "input", "fault"):
            for path in rest.split():
                for value in self.values_at(json.loads(printed), path):
                    if kind != "any":
                        self.assertIn(type(value), JSON_TYPES[kind], path)

    def replay(self, name):
        self.assertTrue(records(name))
        for command, lines in records(name):
            given = dict(lines)
            statuses = [int(status) for status in given.get("exit", "0").split()]
            text = given.get("input", "").replace("\\n", "\n")
            if not HAS_IGRAPH and "--format lgl" in command:
                statuses = [2]
            for words in expansions(command):
                with self.subTest(" ".join(["apsp", *words])):
                    done = self.apsp(*words, status=statuses, input=text, fault=given.get("fault"))
                    for kind, rest in lines:
                        self.check_line(kind, rest, done.stdout)

    def test_flags(self):
        self.replay("flags.txt")

    def test_values(self):
        self.replay("values.txt")

    def test_exit_statuses(self):
        self.replay("statuses.txt")

    def test_json_keys(self):
        self.replay("json.txt")

    def test_csv_headers(self):
        self.replay("csv.txt")

    def test_symbols(self):
        command = ["nm", "--dynamic", "--defined-only", BUILD / "libapsp.so.0"]
        listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        exported = set(listing.replace("@@", "@").split())
        self.assertEqual(set((RELEASE / "symbols.txt").read_text().split()) - exported, set())

    def test_a_released_skim_opens_whole(self):
        info = self.json("info", "version1-skim.bin")
        self.assertEqual((info["dtype"], info["sources"]), ("u16", ["a", "c"]))
        described = {"along": 'column "miles"', "cutoff": 3, "zones_barred": True}
        self.assertEqual({key: info["graph"][key] for key in described}, described)
        self.apsp("export", "version1-skim.bin", "-o", "skim.csv")
        rows = (self.folder / "skim.csv").read_text().split()
        self.assertEqual(rows, [",a,b,c,d", "a,0,10,30,inf", "c,inf,inf,0,3"])

    def test_a_released_profile_is_read_whole(self):
        # This runs no bench, and so reports the profile as it was read.
        no_bench = "calibrate", "--only", "matmul", "--device", "cpu", "--profile", "profile.json"
        here = self.json(*no_bench)["profile"]
        plan = "plan", "-i", "town.tntp", "--device", "cpu", "--profile", "profile.json"
        for name in "profile-calibrated.json", "profile-0.2.0.json":
            with self.subTest(name):
                released = json.loads((FIXTURES / name).read_text())
                released.update(cpu=here["cpu"], instruction_set=here["instruction_set"])
                self.write("profile.json", json.dumps(released))
                self.assertEqual(self.json(*no_bench)["profile"]["speeds"], released["speeds"])
                self.assertEqual(self.json(*plan)["profile"], "profile.json")


if __name__ == "__main__":
    unittest.main()
