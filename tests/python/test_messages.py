"""Python shows what the command shows, in its own terms."""

import networkx
import numpy as np
import pytest

import apsp
from apsp._messages import reworded


def test_the_commands_hint(tmp_path):
    (tmp_path / "g.txt").write_text("".join(f"0 {v}\n" for v in range(1, 9)))
    with pytest.warns(UserWarning, match="add directed=False") as caught:
        apsp.solve(tmp_path / "g.txt")
    assert [each.filename for each in caught] == [__file__]


def test_a_misleading_output_name(tmp_path):
    with pytest.raises(ValueError, match="OMX.*write_omx"):
        apsp.solve(networkx.path_graph(3), output=tmp_path / "skim.omx")


@pytest.mark.filterwarnings("error")
def test_a_warning_made_an_error_stops_the_solve(tmp_path):
    graph = np.array([[0, -1e9 / 3, 0], [0, 0, 1e-3 / 7], [0, 0, 0]])
    with pytest.raises(UserWarning):
        apsp.solve(graph, output=tmp_path / "dist.bin")
    assert list(tmp_path.iterdir()) == []


def test_digits_lost_to_negative_weights():
    graph = np.array([[0, -1e9 / 3, 0], [0, 0, 1e-3 / 7], [0, 0, 0]])
    with pytest.warns(UserWarning, match="costs digits"):
        apsp.shortest_path(graph)


def test_a_bad_weight_is_named_by_its_edges_labels():
    graph = networkx.DiGraph([("a", "b", {"weight": 1}), ("b", "c", {"weight": np.nan})])
    with pytest.raises(ValueError, match="from 'b' to 'c' is nan"):
        apsp.solve(graph)


def test_an_output_spares_its_input(tmp_path):
    (tmp_path / "x.partial").write_text("a b 1\nb a 1\n")
    with pytest.raises(ValueError, match="replace the input"):
        apsp.solve(tmp_path / "x.partial", output=tmp_path / "x")
    assert (tmp_path / "x.partial").read_text() == "a b 1\nb a 1\n"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("only 1 MiB is available (--memory)", "only 1 MiB is available (memory)"),
        ("--dtype u16 cannot; use --dtype auto", 'dtype="uint16" cannot; use dtype=None'),
        (
            "drop --reverse-weight, or pass --undirected.",
            "drop reverse_weight, or pass directed=False.",
        ),
        (
            'a--b.csv: no vertex "--weight"; choose with -o',
            'a--b.csv: no vertex "--weight"; choose with output',
        ),
        ("--kernel names no kernel", "kernel names no kernel"),
    ],
)
def test_flags_become_keywords(message, expected):
    assert reworded(message) == expected
