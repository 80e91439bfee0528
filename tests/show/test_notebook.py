import json
import re
from html import unescape
from pathlib import Path

import pytest

from pegwork import dial, hanoi

TOUR = Path(__file__).parents[2] / "examples" / "tour.ipynb"
HOSTILE = "</script><b>"


def shown(value):
    """The words of a value's display."""
    return " ".join(unescape(re.sub("<[^>]*>", " ", value._repr_html_())).split())


def test_small_values_are_pictures():
    position = hanoi.Position("3|2 1|")
    for value in (position, hanoi.solve(3), hanoi.check(3, "[[1,0,2]]"), dial.board()):
        assert value._repr_html_().count("<svg") == 1
    assert shown(position) == "3|2 1| A B C 3 2 1"


def test_a_solution_shows_its_first_moves():
    assert "Move 7: disk 1 from A to C" in shown(hanoi.solve(3))
    assert "Move 1: disk 3 from A to C" in shown(hanoi.solve(3)[3:])
    assert shown(hanoi.solve(10)).endswith("and 1,016 more moves")
    assert "moves Move disk 1 from A to C Move disk 2 from B to C" in shown(hanoi.solve(3)[::-1])


def test_a_verdict_shows_its_fault_and_the_position_once():
    words = shown(hanoi.check(2, "[[1,0,1],[2,0,1]]"))
    assert words.startswith("Illegal: move 2")
    assert words.endswith("After 1 legal move: 2|1| A B C 2 1")
    assert "A:" not in words


def test_a_recurrence_is_typeset():
    html = dial.Recurrence([2], [0], constant=1)._repr_html_()
    assert "<i>a</i><sub>n</sub> = 2<i>a</i><sub>n−1</sub> + 1 for n ≥ 1" in html
    assert "2<sup>n</sup> − 1" in html
    assert "<sub>7</sub> = 127" in html


@pytest.mark.parametrize(
    "make",
    [
        lambda: hanoi.Position.tower(10**6),
        lambda: hanoi.Position.tower(64, pegs=26),
        lambda: hanoi.solve(0),
        lambda: hanoi.solve(12, pegs=6),
        lambda: hanoi.solve(100_000),
        lambda: hanoi.solve(64)[::1000],
        lambda: hanoi.check(20_000, "[[1,0,1]]"),
        lambda: dial.board(pad="10x10"),
        lambda: dial.board(pad="8x8", piece="queen"),
        lambda: dial.board(pad="100x100"),
        lambda: dial.board(graph={"x" * 10**5: ["y"]}),
        lambda: dial.Recurrence([], []),
        lambda: dial.Recurrence([10**5000] * 3, [7**9000] * 3),
        lambda: dial.Recurrence([1] * 5000, [1] * 5000),
    ],
)
def test_a_display_has_a_bounded_size(make):
    assert 20 < len(make()._repr_html_()) < 100_000


def test_a_key_stays_text():
    board = dial.board(graph={HOSTILE: ["a"]})
    assert HOSTILE in shown(board)
    assert "<b>" not in board._repr_html_()


def test_the_tour_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, displayed = {}, set()
    for cell in json.loads(TOUR.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = cell["source"]
            exec("".join(statements), names)
            value = eval(last, names)
            if hasattr(value, "_repr_html_") and value._repr_html_():
                displayed.add(type(value).__name__)
    assert displayed == {"Position", "Solution", "Verdict", "Board", "Recurrence"}
