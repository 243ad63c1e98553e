"""Random edge lists of millions of lines, written in seconds."""

import gzip
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.int32]
Characters = NDArray[np.uint8]  # a row for each line, padded with NUL
MEMBER_LINES = 250_000


def random_edges(vertices: int, degree: int) -> tuple[Column, Column, Column]:
    """Tails, heads and weights in hundredths, shuffled. No edge is a loop or a repeat, which apsp
    would drop and igraph keep: a vertex has one head in each of `degree` ranges of the others."""
    chance = np.random.default_rng(1)
    tails, ranges = np.divmod(chance.permutation(vertices * degree), degree)
    width = (vertices - 1) // degree
    heads = (tails + 1 + ranges * width + chance.integers(width, size=len(tails))) % vertices
    hundredths = chance.integers(1, 100_000, size=len(tails))
    return tails.astype(np.int32), heads.astype(np.int32), hundredths.astype(np.int32)


def digits(numbers: Column, ending: str, at_least: int = 1) -> Characters:
    width = max(at_least, len(str(numbers.max())))
    text = np.full((len(numbers), width + 1), ord(ending), np.uint8)
    for place in range(width):
        leading = numbers // 10**place
        text[:, width - 1 - place] = (leading % 10 + ord("0")) * (leading >= (place >= at_least))
    return text


def lines(tails: Column, heads: Column, hundredths: Column | None) -> bytes:
    fields = [digits(tails, " "), digits(heads, "\n" if hundredths is None else " ")]
    if hundredths is not None:
        fields += [digits(hundredths // 100, "."), digits(hundredths % 100, "\n", at_least=2)]
    text: Characters = np.hstack(fields)
    return bytes(text[text != 0])


def write(plain: Path, gzipped: Path, vertices: int, degree: int, weighted: bool) -> int:
    """Returns the weights' sum in hundredths. Gzip members let every core compress."""
    tails, heads, hundredths = random_edges(vertices, degree)

    def member(start: int) -> tuple[bytes, bytes]:
        part = slice(start, start + MEMBER_LINES)
        text = lines(tails[part], heads[part], hundredths[part] if weighted else None)
        return text, gzip.compress(text, compresslevel=6)

    with (
        ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads,
        plain.open("wb") as plain_file,
        gzipped.open("wb") as gzipped_file,
    ):
        for text, compressed in threads.map(member, range(0, len(tails), MEMBER_LINES)):
            plain_file.write(text)
            gzipped_file.write(compressed)
    return int(hundredths.sum(dtype=np.int64)) if weighted else 100 * len(tails)
