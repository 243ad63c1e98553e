"""CSV from `export` and from a solve, and `query --pairs`."""

import csv
import io
import json
import resource
import unittest
import zlib

import numpy as np
import pandas as pd
from harness import ProgramTest, inf

CHAIN = "a b 0.1\nb c 0.2\n"
LABELS = ["Mill, upper", 'the "Dock"', " padded ", "#1", "Zürich", "-5", "two\nlines", "a;b"]
FORMULAS = ["=1+1", "@home", "+a", "-b", " =A1", "'=1+1", "''=1+1"]


class TableTest(ProgramTest):
    def text(self, name):
        return (self.folder / name).read_bytes().decode()

    def rows(self, name):
        return list(csv.reader(io.StringIO(self.text(name), newline="")))

    def solve_chain(self, labels):
        with open(self.folder / "g.csv", "w", newline="", encoding="utf-8") as file:
            table = csv.writer(file, quoting=csv.QUOTE_ALL)
            table.writerows([("source", "target"), *zip(labels, labels[1:])])
        return self.solve("g.csv")

    def test_an_exported_matrix_reads_back(self):
        matrix = self.solve_chain([*LABELS, *FORMULAS, "(a", "b)", "from", "to", "x|y", "{}"])
        self.apsp("export", "dist.bin", "-o", "first.csv")
        np.testing.assert_array_equal(self.solve("first.csv"), matrix)
        self.apsp("export", "dist.bin", "-o", "second.csv")
        self.assertEqual(self.text("second.csv"), self.text("first.csv"))

    def test_the_summary_names_the_columns(self):
        self.write("g.csv", "gid,tail,head,directed,km\n9,a,b,false,2\n")
        said = self.apsp("-i", "g.csv", "-o", "dist.bin").stderr
        self.assertIn('edges from column "tail" to column "head"', said)
        self.assertIn('direction from column "directed"', said)


class Export(TableTest):
    def test_matrix(self):
        self.solve(self.write("g", CHAIN))
        done = self.apsp("export", "dist.bin", "-o", "m.csv")
        self.assertEqual(self.text("m.csv"), ",a,b,c\na,0,0.1,0.3\nb,inf,0,0.2\nc,inf,inf,0\n")
        self.assertIn("m.csv: CSV, a labelled 3 x 3 matrix, 43 bytes", done.stderr)

    def test_long_solve_of_chosen_rows(self):
        flags = "--long", "--sources", self.write("rows", "c\nb\n")
        done = self.apsp("-i", self.write("g", CHAIN), "-o", "l.CSV", *flags)
        self.assertEqual(self.text("l.CSV"), "source,target,distance\nc,c,0\nb,b,0\nb,c,0.2\n")
        self.assertIn("3 reachable pairs of 2 x 3", done.stderr)
        self.assertEqual(self.files(), ["g", "l.CSV", "rows"])

    def test_every_dtype_reads_back(self):
        graph = self.write("g", "1 2 7\n2 3 60000\n")
        for dtype in "f32", "f64", "i32", "i64", "u16":
            self.apsp("-i", graph, "-o", "m.csv", "--dtype", dtype)
            frame = pd.read_csv(self.folder / "m.csv", index_col=0)
            self.assertEqual(frame.values.tolist(), [[0, 7, 60007], [inf, 0, 60000], [inf, inf, 0]])

    def test_numbers_keep_their_digits_and_gain_none(self):
        cases = [("0.1", "f32"), ("-2.5", "f64"), ("1e-07", "f64"), ("0.30000000000000004", "f64")]
        for weight, dtype in [*cases, (str(2**60 + 1), "i64")]:
            self.apsp("-i", self.write("g", f"a b {weight}\n"), "-o", "m.csv", "--dtype", dtype)
            self.assertEqual(self.rows("m.csv")[1], ["a", "0", weight])

    def test_many_blocks_on_any_threads(self):
        graph = self.generate("road", 700)
        matrix = self.solve(graph)
        self.apsp("export", "dist.bin", "-o", "m.csv", "--threads", 1)
        self.apsp("export", "dist.bin", "-o", "one.csv.gz", "--threads", 1)
        self.apsp("-i", graph, "-o", "m.csv.gz", "--threads", 5)
        packed = (self.folder / "m.csv.gz").read_bytes()
        self.assertEqual(packed, (self.folder / "one.csv.gz").read_bytes())
        first_member = zlib.decompress(packed, wbits=31)
        self.assertEqual(first_member.decode(), self.text("m.csv"))
        frame = pd.read_csv(self.folder / "m.csv.gz", index_col=0)
        np.testing.assert_array_equal(frame.values, matrix)
        self.apsp("export", "dist.bin", "--long", "-o", "l.csv.gz", "--threads", 3)
        pairs = pd.read_csv(self.folder / "l.csv.gz")
        np.testing.assert_array_equal(pairs.distance, matrix[matrix < inf])

    def test_labels_stay_text(self):
        self.solve_chain(LABELS + FORMULAS)
        self.apsp("export", "dist.bin", "-o", "m.csv")
        expected = LABELS + ["'" + label for label in FORMULAS]
        header, *rows = self.rows("m.csv")
        self.assertEqual((header[1:], [row[0] for row in rows]), (expected, expected))
        frame = pd.read_csv(self.folder / "m.csv", index_col=0)
        self.assertEqual((list(frame.index), list(frame.columns)), (expected, expected))

    def test_refusals(self):
        self.solve(self.write("g", CHAIN))
        self.refused("-i", "g", "-o", "d.bin", "--long", saying="--long needs a CSV output")
        self.refused("export", "dist.bin", "-o", "./dist.bin", saying="would replace the input")
        self.refused("export", "dist.bin", saying="-o FILE is missing")
        self.refused("export", "g", "-o", "m.csv", saying="not a result of apsp")
        self.assertEqual(self.files(), ["dist.bin", "g"])

    def test_failures_leave_the_older_file(self):
        graph = self.generate("road", 700)
        self.solve(graph)
        self.write("m.csv", "older")

        def limit_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))

        for words in ("export", "dist.bin"), ("-i", graph):
            self.refused(*words, "-o", "m.csv", status=1, saying="too large", preexec_fn=limit_size)
        with open(self.folder / "dist.bin", "r+b") as file:
            file.seek(1_000_000)
            file.write(b"damage")
        self.refused("export", "dist.bin", "-o", "m.csv", saying="fails its checksum")
        self.assertEqual(self.text("m.csv"), "older")
        self.assertEqual(self.files(), ["dist.bin", "m.csv", graph])


class Pairs(TableTest):
    def query(self, text, *flags):
        return self.apsp("query", "dist.bin", "--pairs", "-", *flags, input=text).stdout

    def refused_pairs(self, text, saying):
        self.refused("query", "dist.bin", "--pairs", self.write("p", text), saying=saying)

    def test_a_result_with_repeated_sources_and_targets(self):
        lists = "--sources", self.write("s", "a\na\nb\n"), "--targets", self.write("t", "b\nb\nc\n")
        self.apsp("-i", self.write("g", CHAIN), "-o", "dist.bin", *lists)
        self.assertEqual(
            self.query("b c\na c\na b\n"), "source,target,distance\nb,c,0.2\na,c,0.3\na,b,0.1\n"
        )

    def test_order_and_repeats(self):
        self.solve(self.write("g", CHAIN))
        self.assertEqual(
            self.query("c a\na c\nb c\na c\n"),
            "source,target,distance\nc,a,inf\na,c,0.3\nb,c,0.2\na,c,0.3\n",
        )
        self.assertEqual(
            self.query("c a\na b\n", "--json"),
            '{"pairs": [{"source": "c", "target": "a", "distance": null}, '
            '{"source": "a", "target": "b", "distance": 0.1}]}\n',
        )

    def test_ways_of_saving(self):
        self.solve_chain(["New York", "b", "c"])
        for text in (
            "New York,c\nb,c",
            "\ufeffOrigin;Destination\r\nNew York;c\r\n;\r\nb;c\r\n",
            "sep=;\nNew York;c;1,5\nb;c;2,5\n",
            "New York\tc\nb c\n",
            '# trips\n"New York"  c # first\n\n% more\nb c\n',
            ",to,from\n0,c,New York\n1,c,b\n",
        ):
            self.assertEqual(self.query(text), "source,target,distance\nNew York,c,2\nb,c,1\n")

    def test_reads_its_own_long_output(self):
        labels = ["source", *LABELS, *FORMULAS, "target"]
        matrix = self.solve_chain(labels)
        self.apsp("export", "dist.bin", "--long", "-o", "l.csv.gz")
        self.assertEqual(
            self.json("query", "dist.bin", "--pairs", "l.csv.gz")["pairs"],
            [
                {"source": labels[i], "target": labels[j], "distance": matrix[i, j]}
                for i, j in np.argwhere(matrix < inf)
            ],
        )

    def test_safe_for_terminals_and_spreadsheets(self):
        self.solve_chain(["#1", "=A1", "x\ny"])
        text = '#1,=A1\n=A1,"x\ny"\n'
        self.assertEqual(self.query(text).splitlines()[1:], ['"#1","\'=A1",1', '"\'=A1",x\\x0ay,1'])
        self.assertEqual(json.loads(self.query(text, "--json"))["pairs"][1]["target"], "x\ny")

    def test_refusals(self):
        self.solve_chain(["a", "b;c", "a,b", "c", "u", "v", "New York"])
        self.refused_pairs("a,c\n\na,z\n", 'p:3: no target is labelled "z"')
        self.refused_pairs("z,c\n", 'p:1: no source is labelled "z"')
        self.refused_pairs("a,c\na\n", "p:2: expected a source and a target")
        self.refused_pairs('a,c\n"a,c\n', "a quote is never closed")
        self.refused_pairs("New York c\n", "put quotes round a label")
        self.refused_pairs("Trips\na,c\n", "put # before a title")
        self.refused_pairs("x,y\na,c\n", "if this is a header")
        self.refused_pairs("u,v\n", "may be a header or a source and a target")
        self.refused_pairs("# none\n", "the list of pairs is empty")
        self.refused("query", "dist.bin", "a", saying="usage:")
        self.refused("query", "dist.bin", "a", "c", "--pairs", "p", saying="usage:")


if __name__ == "__main__":
    unittest.main()
