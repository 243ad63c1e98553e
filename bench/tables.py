"""The report's tables."""

import os
import platform
import shutil
from pathlib import Path

from peers import Estimate
from processes import run


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{1000 * seconds:.3g} ms"
    return f"{seconds:.3g} s" if seconds < 100 else f"{seconds:,.0f} s"


def ratio(value: float) -> str:
    return f"{value:.2f}×" if value < 10 else f"{value:,.0f}×"


def peer_time(peer: Estimate) -> str:
    if peer.sampled == peer.vertices:
        return duration(peer.seconds)
    return f"≈{duration(peer.seconds)} ({peer.sampled})"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def start_table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print("|" + "---|" * len(columns))


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    parts = [f"{next(models, platform.machine())}, {len(os.sched_getaffinity(0))} cores"]
    if shutil.which("nvidia-smi"):
        listing = run(["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"])
        parts += listing.output.splitlines() if listing.status == 0 else []
    return "; ".join(parts)
