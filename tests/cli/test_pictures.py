"""The heat map, judged by its pixels, and the histogram's bars, as a terminal shows them."""

import fcntl
import os
import pty
import struct
import subprocess
import termios
import unittest
import zlib
from pathlib import Path

import numpy as np
from harness import APSP, ProgramTest

GREY, INK = (208, 208, 208), (40, 42, 48)


def unfilter(kind, line, above):
    out = [0] * 3
    above = [0] * 3 + above
    for byte, up, corner in zip(line, above[3:], above, strict=False):
        left = out[-3]
        guess = (0, left, up, (left + up) // 2, left + up - corner)[kind]
        if kind == 4:
            errors = [abs(guess - near) for near in (left, up, corner)]
            guess = (left, up, corner)[errors.index(min(errors))]
        out.append((byte + guess) % 256)
    return out[3:]


def decode_png(data):
    width, height = struct.unpack(">II", data[16:24])
    at, packed = 8, b""
    while at < len(data):
        length, name = struct.unpack(">I4s", data[at : at + 8])
        if name == b"IDAT":
            packed += data[at + 8 : at + 8 + length]
        at += length + 12
    rows = [[0] * (3 * width)]
    for line in np.frombuffer(zlib.decompress(packed), np.uint8).reshape(height, -1).tolist():
        rows.append(unfilter(line[0], line[1:], rows[-1]))
    return np.array(rows[1:]).reshape(height, width, 3)


def runs(mask):
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False))
    return [slice(*pair) for pair in edges.reshape(-1, 2)]


def luminance(colours):
    return (colours / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]


class Picture:
    """Finds the map and the legend's blocks: nothing else is solid colour, 12 pixels square."""

    def __init__(self, data):
        self.pixels = decode_png(data)
        painted = (self.pixels != 255).any(axis=2) & (self.pixels != INK).any(axis=2)
        solid = np.lib.stride_tricks.sliding_window_view(painted, (12, 12)).all(axis=(2, 3))
        boxes = [
            (slice(down.start, down.stop + 11), slice(across.start, across.stop + 11))
            for across in runs(solid.any(axis=0))
            for down in runs(solid[:, across].any(axis=1))
        ]
        self.map = self.pixels[boxes[0]]
        self.legend = [self.pixels[box][::-1, 0] for box in boxes[1:]]
        self.left_labels = self.pixels[boxes[0][0], : boxes[0][1].start]
        self.row_ticks = self.ticks(self.left_labels[:, -1])
        self.scale_ticks = self.ticks(self.pixels[boxes[1][0], boxes[1][1].stop][::-1])

    @staticmethod
    def ticks(line):
        return np.flatnonzero((line == INK).all(axis=1))

    def places(self, colours):
        """Reads colours off the scale, as a viewer would: 0 at its foot, 1 at its head."""
        scale = self.legend[0]
        return np.abs(colours[..., None, :] - scale).sum(axis=-1).argmin(axis=-1) / (len(scale) - 1)

    def cells(self, rows, columns):
        height, width, _ = self.map.shape
        y, x = (np.arange(rows) + 0.5) * height / rows, (np.arange(columns) + 0.5) * width / columns
        return self.map[np.ix_(y.astype(int), x.astype(int))]


class HeatMap(ProgramTest):
    def png(self, *flags):
        self.apsp("plot", "dist.bin", "-o", "map.png", *flags)
        return (self.folder / "map.png").read_bytes()

    def plot(self, *flags):
        return Picture(self.png(*flags))

    def solve_edges(self, edges, *flags):
        return self.solve(self.write("g.txt", edges), *flags)

    def subset(self, flag, *labels):
        return flag, self.write(flag.strip("-"), "".join(f"{label}\n" for label in labels))

    def assert_shows(self, picture, matrix):
        cells, reachable = picture.cells(*matrix.shape), np.isfinite(matrix)
        np.testing.assert_array_equal((cells != GREY).any(axis=2), reachable)
        values = matrix[reachable].astype(np.longdouble)
        expected = (values - values.min()) / np.ptp(values)
        self.assertLess(np.abs(picture.places(cells[reachable]) - expected).max(), 0.015)

    def test_negative_and_unreachable_pairs_with_round_ticks(self):
        matrix = self.solve_edges("a b -13\nb c 40\nc d 7\n")
        picture = self.plot()
        self.assertEqual(picture.map.shape, (192, 192, 3))
        self.assert_shows(picture, matrix)
        self.assertEqual(tuple(picture.legend[1][0]), GREY)
        self.assertEqual(len(picture.row_ticks), 4)
        marked = -13 + 60 * picture.scale_ticks / (len(picture.legend[0]) - 1)
        np.testing.assert_allclose(marked, [-10, 0, 10, 20, 30, 40], atol=0.3)

    def test_the_scale_grows_steadily_lighter(self):
        self.solve_edges("a b 1\nb a 2\n")
        (scale,) = self.plot().legend
        self.assertTrue((np.diff(luminance(scale[::3])) > 0).all())

    def test_every_dtype_gives_the_same_picture(self):
        pictures = set()
        for dtype in ("f32", "f64", "i32", "i64", "u16"):
            self.solve_edges("a b 3\nb c 4\n", "--dtype", dtype)
            pictures.add(self.png())
        self.assertEqual(len(pictures), 1)

    def test_extreme_values(self):
        for weight in ("1e300", "1e-300", str(2**60)):
            with self.subTest(weight):
                matrix = self.solve_edges(f"a b {weight}\nb a {weight}\n")
                picture = self.plot()
                self.assert_shows(picture, matrix)
                self.assertGreaterEqual(len(picture.scale_ticks), 3)

    def test_a_pixel_is_the_mean_of_its_pairs_on_any_threads(self):
        matrix = self.solve(self.generate("road", 200))
        picture = self.plot("--size", 50, "--threads", 3)
        means = matrix.reshape(50, 4, 50, 4).mean(axis=(1, 3))
        np.testing.assert_allclose(picture.places(picture.map), means / means.max(), atol=0.015)
        self.assertEqual(self.png("--size", 77, "--threads", 1), self.png("--size", 77))

    def test_one_reachable_pair_shows_among_unreachable_ones(self):
        self.solve_edges("".join(f"{v} {v} 1\n" for v in range(640)) + "0 639 5\n")
        picture = self.plot("--size", 16)
        expected = np.eye(16, dtype=bool)
        expected[0, 15] = True
        np.testing.assert_array_equal(np.abs(picture.map - GREY).max(axis=2) > 20, expected)
        self.assertEqual(len(picture.legend), 3)

    def test_thin_matrices_are_widened(self):
        graph = self.generate("road", 300)
        for flag, shape in (("--sources", (24, 300, 3)), ("--targets", (300, 24, 3))):
            matrix = self.solve(graph, *self.subset(flag, 7))
            picture = self.plot("--size", 300)
            self.assertEqual(picture.map.shape, shape)
            self.assert_shows(picture, matrix)

    def test_equal_distances_are_one_colour(self):
        star = "".join(f"0 {v} 0.1\n" for v in range(1, 1000))
        for targets in ([1], range(1, 1000)):
            self.solve_edges(
                star, *self.subset("--sources", 0), *self.subset("--targets", *targets)
            )
            picture = self.plot("--size", 37)
            self.assertTrue((picture.map == picture.legend[0][0]).all())
            self.assertEqual(len(picture.scale_ticks), 1)

    def test_nothing_reachable_has_a_key_and_no_scale(self):
        self.solve_edges("a b 1\n", *self.subset("--sources", "b"), *self.subset("--targets", "a"))
        picture = self.plot()
        self.assertTrue((picture.map == GREY).all())
        self.assertEqual([tuple(block[0]) for block in picture.legend], [GREY])

    def drawn(self, label):
        self.solve_edges(f"{label} b 1\n")
        return self.png()

    def test_labels_beyond_ascii(self):
        labels = ("Zurich", "Zürich", "Zůrich", "Москва", "Казань", "Αθήνα", "Πάτρα", "[0]")
        self.assertEqual(len({self.drawn(label) for label in labels}), len(labels))
        self.assertEqual(self.drawn("é" * 100), self.drawn("é" * 200))

    def test_a_label_that_would_be_boxes_or_backwards_gives_its_position(self):
        for label in ("กรุงเทพ", "חיפה", "القاهرة"):
            self.assertEqual(self.drawn(label), self.drawn("[0]"))

    @unittest.skipUnless(any(Path("/usr/share/fonts").glob("*/*/wqy-*.ttc")), "no WenQuanYi font")
    def test_the_machines_font_draws_cjk(self):
        self.assertEqual(len({self.drawn(label) for label in ("東京", "大阪", "[0]")}), 3)

    def test_refusals_leave_the_files_alone(self):
        self.solve_edges("a b 1\n")
        result = self.folder / "dist.bin"
        data = bytearray(result.read_bytes())
        self.refused("plot", "dist.bin", "-o", "./dist.bin", saying="would replace the input")
        self.assertEqual(result.read_bytes(), data)
        self.refused("plot", "dist.bin", saying="-o FILE is missing")
        self.refused("plot", "dist.bin", "-o", "map.png", "--size", 5, saying="--size")
        self.refused("plot", "g.txt", "-o", "map.png", saying="g.txt")
        older = self.png()
        data[4096] ^= 1
        result.write_bytes(data)
        self.refused("plot", "dist.bin", "-o", "map.png", saying="fails its checksum")
        self.assertEqual((self.folder / "map.png").read_bytes(), older)
        self.assertEqual(self.files(), ["dist.bin", "g.txt", "map.png"])


class Histogram(ProgramTest):
    def bars(self, locale, columns):
        graph = self.write("g.txt", "a b\nb c\nc d\n")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        command = [APSP, "stats", "-i", graph, "--histogram", "3", "--quiet"]
        environment = {**os.environ, "LC_ALL": locale}
        subprocess.run(command, cwd=self.folder, env=environment, stdout=terminal, check=True)
        os.write(terminal, b"end")
        os.close(terminal)
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(screen, 4096)
        lines = shown.decode().splitlines()[-4:-1]
        self.assertEqual(len(lines[0]), columns - 1)
        return [line.split()[-2:] for line in lines]

    def test_blocks_fill_a_terminal(self):
        self.assertEqual(
            self.bars("C.UTF-8", 45),
            [["50.0%", "█" * 10], ["33.3%", "█" * 6 + "▊"], ["16.7%", "███▍"]],
        )

    def test_a_plain_locale_gets_ascii(self):
        self.assertEqual([bar for _, bar in self.bars("C", 47)], ["#" * 12, "#" * 8, "#" * 4])


if __name__ == "__main__":
    unittest.main()
