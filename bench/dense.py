"""Cases of the dense kernels, in which a solve counts as n³ relaxations."""

from distances import ranks
from harness import CORES, ONE_THREAD_FLAGS, Bench
from inputs import Generated, write_complete
from timing import Figure, report_of

TILED = ("--kernel", "tiled", "--work-type", "i32")


def kernel(bench: Bench, name: str, work_type: str, vertices: int, *more: object) -> None:
    """The arguments are those of dense.c, which checks its own result."""
    size = bench.size(vertices)
    report = report_of(bench.find("bench_dense"), name, work_type, size, *more)
    note = f"{size**3 / report['seconds'] / 1e9:,.1f} G relaxations/s"
    if report["share_of_ceiling"]:
        note += f", {report['share_of_ceiling']:.0%} of the ceiling"
    title = " ".join([name, work_type, f"n = {size:,}", *map(str, more[1:])])
    bench.figures.append(Figure(title, report["seconds"], runs=report["runs"], note=note))


def on_one_core(bench: Bench) -> None:
    for work_type, vertices in ("u16", 4096), ("i32", 4096), ("f64", 4096), ("i32", 2048):
        kernel(bench, "cpu", work_type, vertices, 1)
    if bench.with_peers:
        kernel(bench, "igraph", "f64", 2048, 1)


def on_gpu(bench: Bench) -> None:
    for name in "tiled", "collapsed":
        for vertices in 16384, 4096, 1000:
            kernel(bench, name, "i32", vertices, CORES)
    kernel(bench, "tiled", "i32", 16384, CORES, "undirected")
    for work_type, vertices in ("u16", 16384), ("f32", 16384), ("f64", 16384), ("i64", 8192):
        kernel(bench, "tiled", work_type, vertices, CORES)
    kernel(bench, "naive", "i32", 8192, CORES)
    kernel(bench, "cpu", "i32", 8192, CORES)


def through_the_command(bench: Bench, vertices: int) -> None:
    graph = write_complete(bench.scratch / "weights.npy", bench.size(vertices), "i4")
    bench.race({"apsp": bench.job("stats", graph, *TILED, *ONE_THREAD_FLAGS, stage="kernels")})


def dense_ranks(bench: Bench, vertices: int) -> None:
    ranks(bench, write_complete(bench.scratch / "weights.npy", bench.size(vertices), "i4"), *TILED)


def streamed(bench: Bench, vertices: int) -> None:
    graph = bench.graph(Generated("random", vertices)).asking(*TILED, "--device", "cuda")
    resident = bench.job("stats", graph, stage="kernels")
    quarter = bench.job("stats", graph, "--device-memory", vertices**2, stage="kernels")
    bench.race({"resident": resident, "in a quarter of its memory": quarter})
