"""Reading an answer, playing it, and measuring it against the best."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import IO, NamedTuple, TypeAlias

from pegwork._core.errors import InputError, TooLarge
from pegwork._core.files import read_text
from pegwork._core.text import decode
from pegwork._towers.checking.verdict import Analysis, Fault, Outcome, Verdict
from pegwork._towers.move import Move
from pegwork._towers.puzzle import Puzzle
from pegwork._towers.solvers.budget import Budget
from pegwork._towers.solvers.compass import Compass

Answer: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes] | Iterable[Sequence[int]]

# Fixed, so that a verdict is the same on every machine. It also stands in for a memory of None.
CHECK_BUDGET = Budget(256 << 20)


class Offender(NamedTuple):
    """An illegal move as it was read, pegs from 0. Its disk and pegs need not exist."""

    disk: int | None
    source: int
    target: int
    text: str


class Replay(NamedTuple):
    """A verdict, with the legal moves and the first illegal one."""

    verdict: Verdict
    moves: list[Move]
    offender: Offender | None


def check(
    puzzle: Puzzle,
    answer: Answer,
    *,
    first_peg: int | None = None,
    format: str | None = None,
    strict: bool = False,
    budget: Budget = CHECK_BUDGET,
) -> Verdict:
    """Judge an answer: text (never taken for a path), bytes, a path, an open file, or moves."""
    return replay(puzzle, answer, first_peg=first_peg, budget=budget, most=1 << 30).verdict


def replay(
    puzzle: Puzzle,
    answer: Answer,
    *,
    first_peg: int | None = None,
    format: str | None = None,
    strict: bool = False,
    budget: Budget = CHECK_BUDGET,
    most: int,
) -> Replay:
    """`check`, keeping the legal moves; `TooLarge` if there are more than `most`."""
    written, position = _read(answer, first_peg), puzzle.position(puzzle.start)
    compass, moves, error, offender = Compass(puzzle, budget), list[Move](), None, None
    positions = [position]
    for disk, source, target in written:
        try:
            move = Move(disk or position.top(source % 256) or 0, source, target)
            position = position.after(move)
        except InputError as fault:
            error = Fault(len(moves) + 1, None, str(fault), "not-on-top")
            offender = Offender(disk, source, target, f"{disk} {source} {target}")
            break
        moves.append(move)
        positions.append(position)
    if len(moves) > most:
        raise TooLarge(f"a replay is limited to {most} moves")
    analysis: Analysis = "exact"
    best = left = waste = hint = None
    try:
        best, left = compass.distance(positions[0]), compass.distance(position)
        hint = next(iter(compass.best_moves(position)), None)
        for step, each in enumerate(positions):
            if best and (here := compass.distance(each)) and here.moves + step > best.moves:
                waste = step
                break
    except TooLarge:
        analysis = "past-limit"
    outcome: Outcome = "illegal" if error else "unfinished"
    if not error and left and not left.moves:
        outcome = "solved" if waste else "optimal"
    elif not written:
        outcome, error = "unreadable", Fault(None, None, "no moves were found", "no-moves")
    verdict = Verdict(
        outcome, len(written), len(moves), error, position, analysis,
        best.moves if best else None, left.moves if left else None, waste, hint, None,
    )  # fmt: skip
    return Replay(verdict, moves, offender)


def _read(answer: Answer, first_peg: int | None) -> list[tuple[int | None, int, int]]:
    if isinstance(answer, os.PathLike):
        answer = read_text(answer)
    elif hasattr(answer, "read"):
        answer = answer.read()
    if isinstance(answer, bytes):
        answer = decode(answer)
    if not isinstance(answer, str):
        return [(int(m[0]) if len(m) == 3 else None, int(m[-2]), int(m[-1])) for m in answer]
    rows = re.findall(r"\[[\d, ]+\]", answer) or answer.splitlines()
    found = [f for row in rows if len(f := re.findall(r"\d+|\b[A-Z]\b", row)) in (2, 3)]
    if first_peg is None:
        first_peg = int(not any("0" in row[-2:] for row in found))
    pegs = [[int(p) - first_peg if p.isdigit() else ord(p) - 65 for p in r[-2:]] for r in found]
    return [
        (int(row[0]) if len(row) == 3 and row[0].isdigit() else None, source, target)
        for row, (source, target) in zip(found, pegs, strict=True)
    ]
