"""The keywords that the questions share, and the library's options for them."""

import os
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypedDict

from numpy.typing import DTypeLike

from ._options import Options, switch, text

Progress = Callable[[str, float], object]


class Opening(TypedDict, total=False):
    """For the graph's file, and for those of a question's tables."""

    member: str | None
    encoding: str | None


class Reading(TypedDict, total=False):
    directed: bool | None
    weight: Hashable | None
    unweighted: bool
    along: Hashable | None
    format: str | None
    columns: str | Iterable[Hashable] | None
    zeros: str | None
    negatives: str | None
    direction: Hashable | None
    reverse_weight: Hashable | None
    labels: str | None
    nodes: object


class Running(Opening, total=False):
    no_through: Iterable[Hashable] | None
    through_zones: bool
    verify: int | str | None
    threads: int | None
    memory: int | str | None
    progress: bool | Progress | None


class Cutting(TypedDict, total=False):
    cutoff: float | None


class Routing(Running, Cutting, total=False):
    pass


class Choosing(Running, total=False):
    sources: Iterable[Hashable] | None
    targets: Iterable[Hashable] | None
    kernel: str
    device: str
    work_type: str | None
    device_memory: int | str | None
    profile: str | os.PathLike[str] | None


class Asking(Choosing, Cutting, total=False):
    pass


class Pairing(Choosing, total=False):
    dtype: DTypeLike | None


class Blocking(Pairing, Cutting, total=False):
    pass


class Solving(Blocking, total=False):
    output: str | os.PathLike[str] | None


class ReadingAndRouting(Reading, Routing, total=False):
    pass


class ReadingAndAsking(Reading, Asking, total=False):
    pass


class ReadingAndPairing(Reading, Pairing, total=False):
    pass


class ReadingAndBlocking(Reading, Blocking, total=False):
    pass


class Everything(Reading, Solving, total=False):
    pass


LISTS = ("sources", "targets", "no_through")
AS_TEXT = ("cutoff", "threads", "memory", "kernel", "device", "work_type", "device_memory")


def check_keywords(given: Mapping[str, object], allowed: type) -> None:
    for name in given:
        if name not in allowed.__annotations__:
            reason = "; it is for reading a graph" if name in Reading.__annotations__ else ""
            raise TypeError(f"unexpected keyword argument {name!r}{reason}")


def machine_and_scope(keywords: Mapping[str, Any]) -> Options:
    """All of a question's options but its lists of vertices and its callbacks."""
    names = *AS_TEXT, *Opening.__annotations__
    options: Options = {name.replace("_", "-"): text(keywords.get(name)) for name in names}
    verify, profile = keywords.get("verify"), keywords.get("profile")
    if isinstance(verify, bool):
        raise TypeError('verify must be a number of rows, "all" or "none"')
    options["verify"] = text(verify)
    options["profile"] = None if profile is None else os.fspath(profile)
    options["through-zones"] = switch(keywords.get("through_zones", False))
    return options


@contextmanager
def reporting(progress: bool | Progress | None) -> Iterator[Progress | None]:
    """The callback for the keyword `progress`. True keeps one line of standard error up to date."""
    shown = ""

    def show(line: str) -> None:
        nonlocal shown
        if line != shown:
            print(f"\r{line:{len(shown)}}\r", end="", file=sys.stderr, flush=True)
        shown = line

    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise TypeError("progress must be True, or a function of a stage's name and a fraction")
    try:
        yield (
            (lambda stage, done: show(f"{stage} {done:.0%}"))
            if progress is True
            else progress or None
        )
    finally:
        show("")
