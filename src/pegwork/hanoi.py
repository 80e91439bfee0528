"""The Tower of Hanoi under any rules.

Every function takes the number of disks and the same keywords for the rules:

- `pegs`: 3 unless given.
- `start`, `goal`: a peg (`1` or `"B"`) or a position (`[[3, 2], [1], []]` or `"3 2|1|"`).
- `allow`: `"any"`, `"cyclic"`, `"adjacent"`, `"star"`, or moves (`"AB BC"` or `[(0, 1), (1, 2)]`).
- `cost`: `"AC=100 CA=2"` or `{(0, 2): 100}`. The least cost wins, then the fewest moves.
- `priority`: all six moves, in the order in which to try them.

Pegs and indices count from 0; text is read as on the command line. Where only a search will do,
`max_memory` bounds it in bytes, and `progress` is called with the positions seen and their total.
"""

from collections.abc import Iterator
from typing import Unpack

from pegwork._core.integers import whole
from pegwork._core.progress import Progress
from pegwork._towers.move import Move
from pegwork._towers.notation import trace as _trace
from pegwork._towers.position import Position
from pegwork._towers.puzzle import Options, state_puzzle
from pegwork._towers.rules import Rules
from pegwork._towers.solution import Solution
from pegwork._towers.solvers import counting
from pegwork._towers.solvers.budget import Budget
from pegwork._towers.solvers.choose import make_plan, no_solution
from pegwork._towers.solvers.compass import Compass
from pegwork._towers.solvers.farthest import Farthest
from pegwork._towers.solvers.farthest import farthest as _farthest

__all__ = [
    "Farthest",
    "Move",
    "Position",
    "Rules",
    "Solution",
    "best_moves",
    "count",
    "distance",
    "farthest",
    "solve",
    "trace",
]


def solve(
    disks: int,
    *,
    max_memory: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Options],
) -> Solution:
    """A best solution, as a lazy sequence of moves. Raises `Unsolvable` if there is none."""
    puzzle = state_puzzle(disks, rules)
    return Solution(puzzle, make_plan(puzzle, _budget(max_memory, progress)))


def count(
    disks: int,
    *,
    mod: int | None = None,
    max_memory: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Options],
) -> int:
    """`solve(...).cost`, which without costs is the number of moves; modulo `mod` if given.

    Between full towers without costs it takes time logarithmic in `disks`, but for the size of the
    answer.
    """
    modulus = None if mod is None else whole(mod, "the modulus", 1)
    return counting.count(state_puzzle(disks, rules), modulus, _budget(max_memory, progress)).cost


def trace(
    disks: int,
    *,
    style: str = "pegs",
    skip: int = 0,
    limit: int | None = None,
    max_memory: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Options],
) -> Iterator[str]:
    """The text of the start and of each step after it. Joined, it is what the verb prints."""
    skip, limit = whole(skip, "skip"), None if limit is None else whole(limit, "limit")
    plan = make_plan(state_puzzle(disks, rules), _budget(max_memory, progress))
    return _trace.trace(plan, style, range(plan.weight.moves + 1)[skip:][:limit])


def farthest(
    disks: int,
    *,
    max_memory: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Options],
) -> Farthest:
    """The most moves that any position needs from the start, and the positions at each distance.

    It visits every position, and refuses `goal`, `cost` and `priority`.
    """
    return _farthest(disks, rules, _budget(max_memory, progress))


def distance(
    disks: int,
    *,
    max_memory: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Options],
) -> int:
    """The fewest moves from `start` to `goal`, or with `cost` the least cost.

    Unlike `count` it is never a conjecture: on five pegs or more it searches, or raises `TooLarge`.
    """
    return counting.proved_weight(state_puzzle(disks, rules), _budget(max_memory, progress)).cost


def best_moves(
    disks: int,
    *,
    max_memory: int | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Options],
) -> list[Move]:
    """Every move that begins a best solution from `start`; none if that is the goal already.

    Raises `Unsolvable` if there is no solution.
    """
    puzzle = state_puzzle(disks, rules)
    moves = Compass(puzzle, _budget(max_memory, progress)).best_moves(puzzle.position(puzzle.start))
    if not moves and puzzle.disks and puzzle.start != puzzle.goal:
        raise no_solution()
    return moves


def _budget(max_memory: int | None, progress: Progress | None) -> Budget:
    return Budget(None if max_memory is None else whole(max_memory, "max_memory", 1), progress)
