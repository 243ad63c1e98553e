"""`info` and `query`, on a stored result of format version 1 and on damaged ones."""

import unittest

import numpy as np
from harness import FIXTURES, ProgramTest, inf

VERSION_1 = FIXTURES / "version1.bin"
LABELS = ["Mill, upper", "Brücke", "-7"]


class ResultFile(ProgramTest):
    def test_version_1_opens_whole(self):
        self.assertEqual(np.load(VERSION_1).tolist(), [[0, 0.1, 0.3], [inf, 0, 0.2], [inf, inf, 0]])
        info = self.json("info", VERSION_1)
        self.assertEqual(
            [info[key] for key in ("rows", "columns", "dtype", "version", "sources", "targets")],
            [3, 3, "f64", 1, LABELS, LABELS],
        )
        self.assertEqual(
            [info["graph"][key] for key in ("edges", "directed", "exact")], [3, True, True]
        )
        self.assertIn('"Mill, upper", "Brücke", "-7"', self.apsp("info", VERSION_1).stdout)

    def test_query(self):
        self.assertEqual(self.apsp("query", VERSION_1, "Mill, upper", "-7").stdout, "0.3\n")
        self.assertEqual(self.apsp("query", VERSION_1, "-7", "Brücke").stdout, "inf\n")
        self.assertEqual(self.json("query", VERSION_1, "-7", "Brücke"), {"distance": None})
        self.refused("query", VERSION_1, "Mill", "-7", saying='no row is labelled "Mill"')

    def test_query_prints_large_integers_whole(self):
        self.solve(self.write("g.txt", "1 2 9007199254740993\n"))
        self.assertEqual(self.apsp("query", "dist.bin", 1, 2).stdout, "9007199254740993\n")

    def test_any_changed_byte_is_noticed(self):
        whole = VERSION_1.read_bytes()
        for offset in [0, 20, 4095, *range(4096, len(whole), 3)]:
            changed = bytearray(whole)
            changed[offset] ^= 0x10
            (self.folder / "d").write_bytes(changed)
            self.apsp("info", "d", status=2)

    def test_query_checks_the_row_it_reads(self):
        changed = bytearray(VERSION_1.read_bytes())
        changed[4096 + 8] ^= 1
        (self.folder / "d").write_bytes(changed)
        self.refused("query", "d", "Mill, upper", "-7", saying="fails its checksum")

    def test_other_files_are_named_for_what_they_are(self):
        whole = VERSION_1.read_bytes()
        for content, saying in (
            (b"", "not a result"),
            (whole[:-1], "truncated"),
            (whole[:-16] + (3).to_bytes(8, "little") + whole[-8:], "format version 3"),
        ):
            (self.folder / "d").write_bytes(content)
            self.refused("info", "d", saying=saying)

    def test_a_link_is_written_through(self):
        self.write("target", "older")
        (self.folder / "dist.bin").symlink_to("target")
        self.solve(self.write("g.txt", "1 2 5\n"))
        self.assertTrue((self.folder / "dist.bin").is_symlink())
        self.assertEqual(np.load(self.folder / "target")[0, 1], 5)


if __name__ == "__main__":
    unittest.main()
