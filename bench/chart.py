"""The README's chart."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from timing import duration

PROGRAMS = {"apsp": "#0072b2", "SciPy": "#e69f00", "igraph": "#999999"}


def draw_chart(path: Path, title: str, results: Mapping[str, Any]) -> None:
    import matplotlib  # here, since nothing else needs it
    from matplotlib.figure import Figure

    seconds = {
        result["description"]: {figure["name"]: figure["value"] for figure in result["figures"]}
        for key, result in results.items()
        if key.startswith("distances/") and result["status"] == "passed"
    }
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "apsp"})
    figure = Figure(figsize=(8, 1.2 + 0.6 * len(seconds)), layout="constrained")
    axes = figure.subplots()
    for place, (program, colour) in enumerate(PROGRAMS.items()):
        times = [each.get(program, math.nan) for each in seconds.values()]
        rows = [row + 0.28 * (place - 1) for row in range(len(seconds))]
        bars = axes.barh(rows, times, 0.26, color=colour, label=program)
        axes.bar_label(bars, [duration(time) for time in times], padding=3, fontsize=8)
    axes.set_yticks(range(len(seconds)), list(seconds))
    axes.set(xscale="log", xlabel="seconds, on a logarithmic scale")
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(title, fontsize=11)
    figure.legend(loc="outside lower center", ncols=len(PROGRAMS), frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
