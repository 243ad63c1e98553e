"""What libapsp.so shows to the program that loads it."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("APSP_BUILD", ROOT / "build"))
LIBRARY = BUILD / "libapsp.so"


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def symbols(which):
    lines = output_of("nm", "--dynamic", which, LIBRARY).splitlines()
    # Kind A is the name of the symbols' version.
    return {line.split()[-1].split("@")[0] for line in lines if line.split()[-2] != "A"}


class SharedLibrary(unittest.TestCase):
    def test_exports_exactly_the_headers_functions(self):
        header = output_of("cc", "-E", "-P", ROOT / "include" / "apsp.h")
        declarations = [each for each in header.split(";") if "typedef" not in each]
        declared = set(re.findall(r"\b(apsp_\w+)\((?!\*)", ";".join(declarations)))
        self.assertIn("apsp_version", declared)
        self.assertEqual(symbols("--defined-only"), declared)

    def test_needs_nothing_of_nvidias_to_load(self):
        needed = re.findall(r"NEEDED\s+(\S+)", output_of("objdump", "-p", LIBRARY))
        self.assertIn("libc.so.6", needed)
        self.assertEqual([name for name in needed if name.startswith(("libcu", "libnv"))], [])

    def test_keeps_its_igraph_apart_from_the_hosts(self):
        if (
            "APSP_IGRAPH_LINKS_INTO_LIBRARY:INTERNAL=1"
            not in (BUILD / "CMakeCache.txt").read_text()
        ):
            self.skipTest("no libigraph.a that links into a shared library")
        self.assertEqual([name for name in symbols("--undefined-only") if "igraph" in name], [])


if __name__ == "__main__":
    unittest.main()
