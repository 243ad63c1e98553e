"""Archives, encodings and other formats, from files and pipes."""

import bz2
import gzip
import io
import lzma
import pickle
import sqlite3
import subprocess
import tarfile
import unittest
import zipfile

import numpy as np
from harness import ProgramTest

GRAPH = b"a b 1\nb c 2\n"
LONG = b"".join(b"v%d v%d %d\n" % (v, v * 7919 % 500, v % 97) for v in range(20_000)) + GRAPH
NOTES = {"README.txt": b"notes", "net/meta.net": b"name: net", "__MACOSX/net/._g": b"\0\5"}


def tar(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def zstd(content):
    """One frame of uncompressed blocks."""
    blocks = [content[at : at + 1024] for at in range(0, len(content), 1024)]
    return b"\x28\xb5\x2f\xfd\0\0" + b"".join(
        (len(block) << 3 | (i == len(blocks))).to_bytes(3, "little") + block
        for i, block in enumerate(blocks, 1)
    )


PACKERS = {
    "xz": lambda text: lzma.compress(text, preset=0),
    "bz2": bz2.compress,
    "bz2 in two streams": lambda text: bz2.compress(text[:7]) + bz2.compress(text[7:]),
    "zip": lambda text: zipped({"net/": b"", **NOTES, "net/g": text}),
    "stored zip": lambda text: zipped({"g": text}, zipfile.ZIP_STORED),
    "tar.gz": lambda text: gzip.compress(tar({"./net/g": text, **NOTES})),
    "tar.bz2": lambda text: bz2.compress(tar({**NOTES, "g": text})),
    "gzip in zip": lambda text: zipped({"g.gz": gzip.compress(text)}),
}
UNCHECKED = {"tar": lambda text: tar({"g": text}), "zst": zstd}


class Bytes(ProgramTest):
    def put(self, content, name="packed"):
        (self.folder / name).write_bytes(content)
        return name

    def distance(self, graph, *flags, ends=("a", "c"), **options):
        return self.apsp("route", "-i", graph, *ends, *flags, **options).stdout.split()[-1]

    def declined(self, content, *flags, saying, name="packed"):
        self.refused("stats", "-i", self.put(content, name), *flags, saying=saying)

    def test_from_files_and_pipes(self):
        for kind, pack in (PACKERS | UNCHECKED).items():
            for text in GRAPH, LONG:
                with self.subTest(kind):
                    self.assertEqual(self.distance(self.put(pack(text)), "--threads", 2), "3")
                    path = self.folder / "packed"
                    with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as cat:
                        self.assertEqual(self.distance("-", stdin=cat.stdout), "3")

    def test_cut_or_damaged(self):
        for kind, pack in (PACKERS | UNCHECKED).items():
            whole = pack(LONG)
            with self.subTest(kind):
                for end in len(whole) // 2, len(whole.rstrip(b"\0")) - 1:
                    self.declined(whole[:end], saying="truncated")
                if kind in PACKERS:
                    flipped = bytearray(whole)
                    flipped[len(whole) // 2] ^= 0x40
                    self.declined(flipped, saying="damaged")
        self.declined(tar({"g": GRAPH, "h": GRAPH})[:1024], saying="truncated")
        self.declined(bz2.compress(GRAPH) + b"BZh", saying="trailing bytes")

    def test_choosing_a_member(self):
        members = {"net/nodes": b"x\n" * 100_000, "net/Köln": GRAPH, **NOTES}
        for pack in zipped, tar:
            self.declined(pack(members), saying='--member among "net/nodes", "net/Köln"')
            for member in "Köln", "net/Köln":
                self.assertEqual(self.distance("packed", "--member", member), "3")
                self.assertEqual(self.distance(f"packed/{member}"), "3")
            self.declined(pack(members), "--member", "ln", saying='no member named "ln"')
            self.declined(pack({"g": LONG, "h": GRAPH}), saying="several members")
            self.declined(pack({"t": b"PAR1\x15" + LONG, "g": GRAPH}), saying='among "t", "g"')
            self.declined(pack({"old/g": b"a c 9", "g": GRAPH}), "--member", "g", saying="./PATH")
            self.assertEqual(self.distance("packed", "--member", "./g"), "3")
            self.declined(pack(NOTES), saying="no member that could be the input")
            self.declined(pack({"g": GRAPH + b"c d x\n"}), saying="packed/g:3: ")
        self.refused("stats", "-i", self.put(GRAPH) + "/g", saying="no folder or archive")

    def test_every_input_may_be_a_member(self):
        self.put(zipped({"links": GRAPH, "trips": b"from,to,trips\na,c,5\n", "from": b"a\n"}))
        found = self.json("flows", "-i", "packed/links", "--trips", "packed/trips")
        self.assertEqual(found["total_cost"], 15)
        self.assertEqual(self.solve("packed/links", "--sources", "packed/from").shape, (1, 3))

    def test_the_inner_name_gives_the_format(self):
        for name, content in (
            ("g.adjlist.xz", lzma.compress(GRAPH)),
            ("z", tar({"g.adjlist": GRAPH})),
        ):
            self.declined(content, name=name, saying="adjacency list")

    def test_endless_expansion(self):
        for unit in b"\n", b"# a\n", b"a", b"1 2\n":
            text = unit * ((32 << 20) // len(unit))
            for packed in gzip.compress(text), zipped({"README": text, "g": GRAPH}):
                self.declined(packed, "--memory", "16M", saying="raise --memory")
        self.declined(bz2.compress(b"\n" * (1 << 20)) * 10**5, "--memory", "16M", saying="expands")
        nested = GRAPH
        for _ in range(7):
            nested = gzip.compress(nested)
        self.declined(nested, saying="packed over 6 times")

    def test_encodings(self):
        text = "".join(f"駅{v} 駅{v + 1} 1\n" for v in range(9000))
        for encoding in "utf-16", "shift_jis", "utf-8":
            self.put(lzma.compress(text.encode(encoding), preset=0))
            found = self.distance("packed", "--encoding", encoding, ends=("駅0", "駅9000"))
            self.assertEqual(found, "9000")
        self.declined("a ö\n".encode("cp1252"), saying="--encoding")
        self.declined("a b\n".encode("utf-16"), saying="--encoding UTF-16")
        self.declined("a b\n".encode("utf-16le"), saying="--encoding UTF-16")
        self.declined(b"a \x81\n", "--encoding", "cp1252", saying="byte 3 ")
        self.declined("a b\n".encode("utf-16")[:-1], "--encoding", "utf-16", saying="byte 9 ")
        self.declined(GRAPH, "--encoding", "klingon", saying="iconv -l")

    def test_what_states_its_own_form_is_not_decoded(self):
        self.put("ö c 4\n".encode("utf-8-sig"))
        self.assertEqual(self.distance("packed", "--encoding", "cp1252", ends="öc"), "4")
        np.save(self.folder / "m.npy", [[0, 2.5], [1, 0]])
        self.assertEqual(self.distance("m.npy", "--encoding", "cp1252", ends="01"), "2.5")

    def test_xml_is_decoded_once(self):
        text = """<?xml version="1.0" encoding="ISO-8859-1"?><graphml><graph edgedefault="directed">
            <node id="ö"/><node id="c"/><edge source="ö" target="c"/></graph></graphml>"""
        self.put(text.encode("latin1"))
        self.assertEqual(self.distance("packed", "--encoding", "latin1", ends="öc"), "1")

    def test_other_formats_are_named(self):
        database = sqlite3.connect(self.folder / "layer")
        database.executescript("pragma application_id = 0x47504b47; create table edges (u, v)")
        database.close()
        np.savez(self.folder / "m.npz", np.eye(2))
        for content, title in (
            ((self.folder / "layer").read_bytes(), "GeoPackage"),
            ((self.folder / "m.npz").read_bytes(), "NPZ"),
            (gzip.compress(pickle.dumps([(1, 2)], 4)), "pickle"),
            (zipped({"[Content_Types].xml": b"<Types/>", "xl/workbook.xml": b"<a/>"}), "xlsx"),
            (
                zipped({"roads.cpg": b"UTF-8", "roads.dbf": b"\3\0", "roads.shp": b"\0"}),
                "shapefile",
            ),
            (b"\x89HDF\r\n\x1a\n\0", "OMX"),
            (b"ARROW1\0\0", "Feather"),
        ):
            self.declined(content, saying=title)
        self.declined(b"\0\0\0\0\2\0\0\0", name="old.mat", saying="MATLAB")
        self.assertEqual(self.distance(self.put(GRAPH, "text.mat")), "3")


if __name__ == "__main__":
    unittest.main()
