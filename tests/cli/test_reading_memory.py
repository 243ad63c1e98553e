"""Reading keeps to --memory, and blames no file for the machine's want of memory."""

import resource
import subprocess
import sys
import unittest

from harness import APSP, BUILD, HAS_IGRAPH, ProgramTest

MIB = 1 << 20
SETTINGS = (BUILD / "CMakeCache.txt").read_text()
SANITIZED = "APSP_SANITIZE:BOOL=ON" in SETTINGS
needs_igraph = unittest.skipUnless(HAS_IGRAPH, "built without igraph")

# A child's peak starts at its parent's size, so a small process has to stand between.
MEASURE = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


def graphml(edges, attributes=0, name=str):
    keys = "".join(f"<key id='k{k}' for='edge' attr.name='a{k}'/>" for k in range(attributes))
    data = "".join(f"<data key='k{k}'>{k}.000000000000000000</data>" for k in range(attributes))
    nodes = "".join(f"<node id='{name(v)}'/>" for v in range(10))
    edge = f"<edge source='{name(0)}' target='{name(1)}'>{data}</edge>\n"
    return f"<graphml>{keys}<graph edgedefault='directed'>{nodes}{edge * edges}</graph></graphml>"


def gml(edges, attributes=0, name=str):
    data = "".join(f"a{k} {k}.00000000000000000000000000000000 " for k in range(attributes))
    nodes = "".join(f'node [ id {v} label "{name(v)}" ]' for v in range(10))
    edge = f"edge [ source 0 target 1 {data}]\n"
    return f"graph [ {nodes}{edge * edges} ]"


def lgl(edges):
    return "# hub\n" + "".join(f"v{v}\n" for v in range(edges))


def ucinet(edges):
    return "dl n=10 format=edgelist1 data:\n" + "1 2 3\n" * edges


def long_name(vertex):
    return f"v{vertex}" + "x" * (4 * MIB)


@unittest.skipIf(SANITIZED, "the sanitizers take memory of their own")
class ReadingMemory(ProgramTest):
    def measure(self, text, *flags):
        command = [APSP, "stats", "-i", self.write("g", text), "--device", "cpu", *flags]
        done = subprocess.run(
            [sys.executable, "-S", "-c", MEASURE, *command],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=True,
        )
        status, peak = map(int, done.stdout.split())
        return status, peak, done.stderr

    def within(self, cap, text, *flags, status):
        idle = self.measure("1 2\n")[1]
        found, peak, said = self.measure(text, "--memory", f"{cap}M", *flags)
        self.assertEqual(found, status, said)
        self.assertLess(peak, idle + (cap + 4) * MIB)  # arrays end in part of a huge page
        if status:
            self.assertIn("raise --memory", said)

    def test_other_attributes_take_no_memory(self):
        for spell in graphml, gml:
            self.within(16, spell(5000, attributes=100), "--weight", "a7", status=0)

    def test_edges_are_counted(self):
        for spell in graphml, gml:
            self.within(16, spell(400_000), status=2)

    @needs_igraph
    def test_what_igraph_takes_is_counted(self):
        for spell in lgl, ucinet:
            self.within(16, spell(5000), status=0)
            self.within(16, spell(300_000), status=2)

    def test_long_labels_are_counted(self):
        rows = "".join(f"{'x' * 10_000}{v},a\n" for v in range(6000))
        for text in graphml(1, name=long_name), gml(1, name=long_name), "from,to\n" + rows:
            self.within(24, text, status=2)

    def test_so_are_the_first_rows_of_a_table(self):
        self.within(24, "".join(f"{'x' * 300_000}{v},a\n" for v in range(200)), status=2)

    @needs_igraph
    @unittest.skipUnless(
        "APSP_IGRAPH_LINKS_ALONE:INTERNAL=1" in SETTINGS, "a shared igraph's BLAS may not even load"
    )
    def test_running_out_of_memory_is_no_fault_of_the_file(self):
        def run(name, mebibytes):
            return self.apsp(
                *("stats", "-i", name, "--device", "cpu", "--threads", 1, "--memory", "1G"),
                status=[0, 1, 127],  # the last is the dynamic loader's
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, [mebibytes * MIB] * 2),
            )

        texts = (
            graphml(200_000),
            gml(200_000),
            lgl(20_000),
            graphml(1, name=lambda v: str(v) * (3 * MIB // (v + 1))),
        )
        for text in texts:
            name = self.write("g", text)
            said = [run(name, mebibytes).stderr for mebibytes in range(4, 32, 2)]
            self.assertIn("out of memory", "".join(said))


if __name__ == "__main__":
    unittest.main()
