import json
import os
import subprocess

import pytest

import oracle
from support import PROGRAM


def test_tasks_feed_grade(cli):
    result = cli("hanoi tasks 4 --count 6 --distance 9 --allow cyclic --cost AB=2")
    rows = [json.loads(line) for line in result.out.splitlines()]
    assert (result.code, result.err, len(rows)) == (0, "", 6)
    prices = {(0, 1): 2, (1, 2): 1, (2, 0): 1}
    for row in rows:
        position, goal = (tuple(map(tuple, row[end])) for end in ("start", "goal"))
        left, row["answer"] = oracle.dijkstra_to(goal, prices), []
        while position != goal:
            row["answer"].append(oracle.best_moves(position, prices, left)[0])
            position = oracle.play(position, row["answer"][-1])
    graded = cli("hanoi grade -", stdin="\n".join(map(json.dumps, rows)))
    verdicts = [json.loads(line)["verdict"] for line in graded.out.splitlines()]
    assert [(v["outcome"], v["moves"]) for v in verdicts] == [("optimal", 9)] * 6


def test_another_process_draws_the_same_tasks(cli, tmp_path):
    line, path = "hanoi tasks 12 --count 5 --distance 1e3 --seed 2^70", tmp_path / "tasks.jsonl"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    subprocess.run([*PROGRAM, *line.split(), "-o", path], env=environment, check=True)
    assert path.read_text() == cli(line).out


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ("1 --count 7", 2, "only 6 tasks exist"),
        ("3 --count 1 --distance 8", 2, "no task exists"),
        ("3", 2, "--count"),
        ("3 --count 1 --priority 'AB BC CA BA CB AC'", 2, "drop --priority"),
        ("12 --count 1 --pegs 4 --max-memory 1KB", 3, "--max-memory"),
    ],
)
def test_a_refusal_writes_no_row(cli, options, code, words):
    result = cli(f"hanoi tasks {options}")
    assert (result.code, result.out) == (code, "")
    assert words in result.err
