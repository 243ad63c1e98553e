"""An output takes nothing with it: no input, no permission, and no checkpoint."""

import csv
import gzip
import os
import resource
import signal
import stat
import unittest

from harness import ProgramTest

GRAPH = "a b 1\nb a 2\n"
COMPANIONS = (
    ".partial",
    *(f".partial.{end}" for end in ("checkpoint", "checkpoint.next", "seal", "lock")),
)


class Outputs(ProgramTest):
    def spared(self, name, *words, **options):
        before = self.files(), (self.folder / name).read_bytes()
        self.refused(*words, saying="replace the input", **options)
        self.assertEqual((self.files(), (self.folder / name).read_bytes()), before)

    def test_no_companion_is_the_graph(self):
        for suffix in ("", *COMPANIONS):
            for command in ([], ["stats"]):
                name = self.write(f"x{suffix}", GRAPH)
                self.spared(name, *command, "-i", name, "-o", "x")
        name = self.write("x.csv.matrix.partial", GRAPH)
        self.spared(name, "-i", name, "-o", "x.csv")

    def test_no_output_is_a_list_or_the_profile(self):
        graph, name = self.write("g", GRAPH), self.write("s.txt", "a\n")
        for flag in ("--sources", "--targets", "--no-through", "--profile"):
            self.spared(name, "-i", graph, flag, name, "-o", name)

    def test_under_another_name(self):
        graph = self.write("g", GRAPH)
        os.link(self.folder / graph, self.folder / "hard.partial")
        os.symlink(graph, self.folder / "soft")
        self.spared(graph, "-i", graph, "-o", "hard")
        self.spared(graph, "-i", graph, "-o", "soft")
        self.spared(graph, "-i", "soft", "-o", f"../{self.folder.name}/g")
        with open(self.folder / graph) as redirected:
            self.spared(graph, "-i", "-", "-o", "hard", stdin=redirected)

    def test_no_output_is_the_result_that_is_read(self):
        self.apsp("-i", self.write("g", GRAPH), "-o", "x.partial")
        for command in ("export", "plot"):
            self.spared("x.partial", command, "x.partial", "-o", "x")

    def test_a_replaced_file_keeps_its_mode(self):
        graph = self.write("g", GRAPH)
        for mode in (0o600, 0o440, 0o664):
            for *command, name in (["d.bin"], ["d.csv"], ["stats", "v.csv"]):
                (self.folder / name).unlink(missing_ok=True)
                (self.folder / self.write(name, "older")).chmod(mode)
                self.apsp(*command, "-i", graph, "-o", name)
                self.assertEqual(stat.S_IMODE((self.folder / name).stat().st_mode), mode)

    def test_a_checkpoint_survives_a_power_cut_and_is_as_private_as_the_result(self):
        (self.folder / self.write("d.bin", "older")).chmod(0o600)
        words = ["-i", self.generate("random", 300), "-o", "d.bin", "--checkpoint", 0]
        words += ["--kernel", "tiled", "--device", "cpu"]
        self.apsp(*words, fault="power-cut", status=-signal.SIGKILL)
        for name in ("d.bin.partial", "d.bin.partial.checkpoint"):
            self.assertEqual(stat.S_IMODE((self.folder / name).stat().st_mode), 0o600)
        self.assertGreater(self.json(*words, "--resume")["resumed"]["pivots"], 0)

    def test_a_table_where_locks_are_mandatory(self):
        self.apsp("-i", self.write("g", GRAPH), "-o", "d.csv", fault="mandatory-locks")
        self.assertEqual((self.folder / "d.csv").read_text(), ",a,b\na,0,1\nb,2,0\n")

    def test_a_name_that_promises_another_format(self):
        words = ["-i", self.write("g", GRAPH), "-o"]
        self.apsp(*words, "d.npy")
        before = self.files()
        for *command, name, saying in (
            (*words, "d.omx", "write_omx"),
            (*words, "d.csv.xz", "only gzip"),
            (*words, "d.bin.gz", "result file"),
            ("stats", *words, "d.PARQUET", "to_parquet"),
            ("betweenness", *words, "v.csv", "--edges", "e.gpkg", "GeoPackage"),
            ("export", "d.npy", "-o", "e.json.gz", "JSON"),
            ("plot", "d.npy", "-o", "d.svg", ".png"),
            ("generate", "road", "--vertices", 9, "-o", "g.graphml", "edge list"),
        ):
            self.refused(*command, name, saying=saying)
        self.assertEqual(self.files(), before)

    def test_tsv_is_csv_with_tabs(self):
        graph = "-i", self.write("g", 'from,to,km\n"a,b","c\td",1.5\n')
        trips = "--trips", self.write("t", 'from,to,trips\n"a,b","c\td",2\n')
        for words in (
            graph,
            (*graph, "--long"),
            (*graph, "--long", "--cutoff", 9),
            ("stats", *graph),
            ("betweenness", *graph),
            ("flows", *graph, *trips),
        ):
            self.apsp(*words, "-o", "o.csv")
            self.apsp(*words, "-o", "o.TSV.gz")
            with open(self.folder / "o.csv") as a, gzip.open(self.folder / "o.TSV.gz", "rt") as b:
                self.assertEqual(list(csv.reader(a)), list(csv.reader(b, delimiter="\t")))

    def test_a_generated_table(self):
        expected = self.solve(self.generate("road", 30))
        for name, header in ("g.csv", "source,target,weight"), ("g.tsv", "source\ttarget\tweight"):
            self.apsp("generate", "road", "--vertices", 30, "-o", name)
            self.assertIn(header, (self.folder / name).read_text().splitlines())
            self.assertEqual(self.solve(name).tolist(), expected.tolist())

    def test_pairs_within_a_cutoff_need_no_room_for_a_matrix(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20,) * 2)

        chain = self.write("chain", "".join(f"{v} {v + 1} 1\n" for v in range(2999)))
        words = ("-i", chain, "--cutoff", 2, "--long", "-o", "pairs.csv")
        self.apsp(*words, preexec_fn=limit)
        pairs = [f"{s},{t},{t - s}" for s in range(3000) for t in range(s, min(s + 3, 3000))]
        self.assertEqual((self.folder / "pairs.csv").read_text().split()[1:], pairs)
        self.assertEqual(self.json("plan", *words)["output_bytes"], 0)


if __name__ == "__main__":
    unittest.main(verbosity=2)
