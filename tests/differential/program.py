"""Questions put to the program. A new command or output joins as one @output."""

import csv
import gzip
import json
import math
import subprocess
from fractions import Fraction
from itertools import product

import numpy as np
import rules
from checks import (
    Refused,
    check_matrix,
    check_route,
    check_rows,
    expect,
    expect_answerable,
    expect_equal,
    expect_number,
    output,
)
from harness import APSP


def write_graph(case, folder):
    """Gives the file's name, and the options that reading it takes."""
    name, flags = write_edges(case, folder)
    if not case.turns:
        return name, flags
    rows = [("from", "via", "to", "penalty"), *((*turn, p) for turn, p in case.turns.items())]
    if case.as_movements:
        flags["turn-factor"], listed = 1, {via for _, via, _ in case.turns}
        rows = [("node_id", "ib_link_id", "ob_link_id", "penalty")]
        for (tail, via, _, first), (start, head, _, second) in product(case.arcs, case.arcs):
            penalty = case.turns.get((tail, via, head), "")
            is_implied = penalty == math.inf and rows[-1][0] == via
            if via == start and via in listed and not is_implied:
                rows.append((via, f"link {first}", f"link {second}", penalty))
    write_csv(folder / "turns.csv", rows)
    return name, flags | {"turns": folder / "turns.csv"}


def write_edges(case, folder):
    n = case.vertices
    if case.matrix_as_text:
        cells = {(v, v): 0 for v in range(n)} | {(tail, head): w for tail, head, w in case.edges}
        rows = [[v, *(cells.get((v, head), "inf") for head in range(n))] for v in range(n)]
        labelled = len(case.edges) % 2
        write_csv(
            folder / "graph.csv", [["", *range(n)], *rows] if labelled else [r[1:] for r in rows]
        )
        return "graph.csv", {}
    if case.dense:
        whole = all(isinstance(w, int) for _, _, w in case.edges)
        # Most adjacency matrices hold their whole weights as floats.
        whole &= len(case.edges) % 3 == 0 or any(abs(w) > 2**53 for _, _, w in case.edges)
        matrix = np.full((n, n), np.iinfo(np.int64).max if whole else np.inf)
        for tail, head, w in case.edges:
            matrix[tail, head] = w
        np.fill_diagonal(matrix, 0)
        np.save(folder / "graph.npy", matrix)
        return "graph.npy", {}
    columns, flags = way_columns(case)
    if case.as_movements:
        columns["link_id"] = [f"link {i}" for i in range(len(case.edges))], ""
    met = {v for edge in case.edges for v in edge[:2]}
    name = case.ways.removeprefix("reverse_") if "cost" in case.ways else "weight"
    rows = [("source", "target", name, "toll", *columns, *skim_names(case))]
    for i, edge in enumerate(case.edges):
        ways = (values[i] for values, _ in columns.values())
        rows.append(
            (*edge, case.tolls[i] if case.tolls else 0, *ways, *(skim[i] for skim in case.skims))
        )
    closed = [filler for _, filler in columns.values()]
    rows += [(v, v, "inf", 0, *closed, *[0] * len(case.skims)) for v in range(n) if v not in met]
    write_csv(folder / "graph.csv", rows)
    return "graph.csv", flags | ({"along": "toll"} if case.tolls else {})


def skim_names(case):
    return [f"skim{index}" for index in range(len(case.skims))]


def way_columns(case):
    """Gives {name: (values, the value beside a vertex without edges)}, and the flags they take."""
    columns, flags = {}, {}
    words = {
        "directed": ["false", "true"],
        "Type": ["Undirected", "Directed"],
        "oneway": ["no", "yes", "-1"],
    }.get(case.ways)
    if words:
        columns[case.ways] = [words[d] for d in case.directions], words[1]
    elif case.directions:
        columns["dir"], flags["direction"] = (case.directions, 1), "dir"
    if case.ways.startswith("reverse_cost"):
        columns[case.ways] = [-1 if w is None else w for w in case.reverses], -1
    elif case.reverses:
        columns["back"] = ["" if w is None else w for w in case.reverses], "inf"
        flags["reverse-weight"] = "back"
    return columns, flags


def write_csv(path, rows):
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


def read_csv(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
        return list(csv.reader(file))


def run(case, folder, *words, omit=()):
    """Gives the JSON report, and leaves the command in the folder for a replay."""
    graph, reading = write_graph(case, folder)
    words = [*map(str, words), "-i", graph, "--json"]
    for name, value in (case.options | reading).items():
        words += [f"--{name}"] if value is True else [f"--{name}", str(value)]
    for name in (name for name in case.lists if name not in omit):
        write_csv(folder / name, zip(case.lists[name]))
        words += [f"--{name}", name]
    if case.amounts:
        write_csv(folder / "amounts.csv", [("label", "amount"), *case.amounts.items()])
        words += ["--opportunities", "amounts.csv"]
    (folder / "command").write_text(" ".join([str(APSP), *words]) + "\n")
    done = subprocess.run([APSP, *words], cwd=folder, capture_output=True, text=True, timeout=100)
    if done.returncode and "falls short" not in done.stderr:  # an equilibrium's check judges that
        raise Refused(done.returncode, done.stderr)
    expect_answerable(case)
    return json.loads(done.stdout)


def solve(case, folder, *words):
    report = run(case, folder, *words)
    for name in "kernel", "device", "work-type", "dtype":
        if case.options.get(name, "auto") != "auto":
            expect_equal(f"the {name}", report[name.replace("-", "_")], case.options[name])
    narrow = report["dtype"] == "f32" or (case.accepts_rounding and not case.answers.fit(2**53))
    if not narrow and all(c.surely_exact(case) for c in (case.weights, case.answers)):
        expect(report["exact"], "the solve is not called exact")
    return report


def number(text, dtype="f64"):
    if dtype == "f32":
        return float(np.float32(text))
    return int(text) if dtype != "f64" and text.lstrip("-").isdigit() else float(text)


@output(weight=4)
def result_file(rng, case, folder):
    solve(case, folder, "-o", "dist.bin")
    check_matrix(case, np.load(folder / "dist.bin"))


@output()
def matrix_csv(rng, case, folder):
    name = rng.choice(["dist.csv", "dist.csv.gz"])
    dtype = solve(case, folder, "-o", name)["dtype"]
    check_matrix_csv(case, folder / name, dtype)


def check_matrix_csv(case, path, dtype):
    header, *rows = read_csv(path)
    expect_equal("the header", header, ["", *map(str, case.targets)])
    expect_equal("the rows' labels", [int(row[0]) for row in rows], list(case.sources))
    check_rows(case, [[number(cell, dtype) for cell in row[1:]] for row in rows], dtype)


@output(without=("second_cost", "kernel"), weight=3, on_gpu=False)
def compact_file(rng, case, folder):
    case.options.pop("work-type", None)
    dtype = solve(case, folder, "-o", "dist.bin", "--compact")["dtype"]
    subprocess.run(
        [APSP, "export", "dist.bin", "-o", "dist.csv", "--quiet"], cwd=folder, check=True
    )
    check_matrix_csv(case, folder / "dist.csv", dtype)


@output(weight=2)
def long_csv(rng, case, folder):
    dtype = solve(case, folder, "-o", "pairs.csv", "--long")["dtype"]
    check_long_csv(case, folder / "pairs.csv", dtype)


def check_long_csv(case, path, dtype):
    rows = read_csv(path)[1:]
    cells = {(int(s), int(t)): number(d, dtype) for s, t, d in rows}
    check_rows(case, [[cells.get((s, t)) for t in case.targets] for s in case.sources], dtype)
    expect_equal("the number of lines", len(rows), len(case.truth.distances()))


@output(weight=4)
def skim_files(rng, case, folder):
    suffixes = rng.choice([["bin"], ["bin", "csv"], ["csv"]])
    names = [f"output{i}.{rng.choice(suffixes)}" for i in range(1 + len(case.skims))]
    long = any(name.endswith("csv") for name in names) and rng.random() < 0.6
    skims = [
        f"--skim={skim}={name}" for skim, name in zip(skim_names(case), names[1:], strict=True)
    ]
    report = solve(case, folder, "-o", names[0], *skims, *["--long"] * long)
    for view, name, written in zip(case.outputs, names, [report, *report["skims"]], strict=True):
        if name.endswith("bin"):
            check_matrix(view, np.load(folder / name))
        else:
            (check_long_csv if long else check_matrix_csv)(view, folder / name, written["dtype"])


def expect_between(what, got, low, high):
    """For figures that are summed or divided in doubles."""
    within = got is not None and low - 1e-11 * abs(low) <= got <= high + 1e-11 * abs(high)
    expect(within, f"{what} is {got}, not between {float(low)} and {float(high)}")


class Tally:
    """The distances from some sources to the other targets, and how far each may be off."""

    def __init__(self, case, sources):
        pairs = [(s, t) for s in sources for t in case.targets if s != t]
        self.pairs = len(pairs)
        self.reached = [d for pair in pairs if (d := case.truth.distance(*pair)) is not None]
        self.errors = [rules.tolerance(case, case.answers, d) for d in self.reached]
        self.sum, self.error = sum(self.reached), sum(self.errors)
        self.spans = [(d - e, d + e) for d, e in zip(self.reached, self.errors, strict=True)]

    def check_largest(self, what, got, otherwise):
        largest = max(self.reached, default=otherwise)
        expect_number(what, got, largest, max(self.errors, default=0))

    def check_harmonic(self, what, got):
        if not self.pairs:
            return expect_equal(what, got, None)
        spans = [(float(low), float(high)) for low, high in self.spans if high > 0]
        least = sum(1 / high for low, high in spans if low > 0)
        most = sum(1 / low if low > 0 else math.inf for low, _ in spans)
        expect_between(what, got, least / self.pairs, most / self.pairs)

    def check_closeness(self, what, got):
        if self.sum == self.error == 0:
            expect_equal(what, got, None)
        elif abs(self.sum) > self.error:
            sums = self.sum + self.error, self.sum - self.error
            expect_between(what, got, *(len(self.reached) / each for each in sums))

    def check_histogram(self, histogram, most_bins):
        edges, counts = [Fraction(repr(e)) for e in histogram["edges"]], histogram["counts"]
        expect(len(counts) <= most_bins, f"the histogram has {len(counts)} bins")
        expect_equal("the histogram's total", sum(counts), len(self.reached))
        expect_equal("the number of edges", len(edges), len(counts) + bool(counts))
        for i, edge in enumerate(edges):
            surely = sum(high < edge for _, high in self.spans)
            perhaps = sum(low < edge for low, _ in self.spans)
            expect_between(f"the count below {float(edge)}", sum(counts[:i]), surely, perhaps)


def check_accessibility(case, source, got):
    decay, low, high = case.options.get("decay", 0), 0, 0
    for target in case.targets:
        if (distance := case.truth.distance(source, target)) is not None:
            error = rules.tolerance(case, case.answers, distance) * (target != source)
            low += case.amounts.get(target, 0) * math.exp(-decay * (distance + error))
            high += case.amounts.get(target, 0) * math.exp(min(600, -decay * (distance - error)))
    expect_between(f"the accessibility of {source}", got, low, high)


def check_totals(total, report):
    count = len(total.reached)
    expect_equal("reachable_pairs", report["reachable_pairs"], count)
    total.check_largest("the diameter", report["diameter"], None)
    low, high = total.sum - total.error, total.sum + total.error
    expect_between("distance_sum", report["distance_sum"], low, high)
    if not total.error and all(d.denominator == 1 for d in total.reached):
        most = 2**63 if isinstance(report["distance_sum"], int) else 2**53
        expect(abs(total.sum) >= most or report["distance_sum"] == total.sum, "an inexact sum")
    if count:
        expect_between("mean_distance", report["mean_distance"], low / count, high / count)
    else:
        expect_equal("mean_distance", report["mean_distance"], None)


def check_vertices(case, path):
    header, *rows = read_csv(path)
    for source, row in zip(case.sources, rows, strict=True):
        cells, own = dict(zip(header, row, strict=True)), Tally(case, [source])
        real = {name: float(text) if text else None for name, text in cells.items()}
        expect_equal("the vertex", cells["vertex"], str(source))
        expect_equal(f"the reach of {source}", int(cells["reach"]), len(own.reached))
        own.check_largest(f"the eccentricity of {source}", number(cells["eccentricity"], "i64"), 0)
        own.check_closeness(f"the closeness of {source}", real["closeness"])
        if "harmonic" in cells:
            own.check_harmonic(f"the harmonic of {source}", real["harmonic"])
        if case.amounts:
            check_accessibility(case, source, real["accessibility"])


@output(weight=4)
def stats(rng, case, folder):
    # Each extra takes the totals by another path, so each is also left out.
    harmonic, vertices = rng.random() < 0.4, rng.random() < 0.6 or bool(case.amounts)
    bins = rng.choice([0, 0, 0, 2, 7, 20])
    words = ["--harmonic"] * harmonic + ["-o", "vertices.csv"] * vertices
    report = solve(case, folder, "stats", *words, *["--histogram", bins] * bool(bins))
    total = Tally(case, case.sources)
    check_totals(total, report)
    if harmonic:
        total.check_harmonic("the efficiency", report["efficiency"])
    if bins:
        total.check_histogram(report["histogram"], bins)
    if vertices:
        check_vertices(case, folder / "vertices.csv")


@output(without=("kernel", "types"), weight=2, on_gpu=False)
def routes(rng, case, folder):
    pairs = [(rng.choice(case.sources), rng.choice(case.targets)) for _ in range(20)]
    write_csv(folder / "pairs.csv", [("source", "target"), *pairs])
    report = run(case, folder, "route", "--pairs", "pairs.csv", omit=("sources", "targets"))
    for (s, t), got in zip(pairs, report["routes"], strict=True):
        path, edges = [int(v) for v in got["path"]], [edge - 1 for edge in got["edges"]]
        check_route(case, s, t, got | {"path": path, "edges": edges})
