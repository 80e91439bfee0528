"""One reading of a list, played out and measured against the best as it goes."""

from collections.abc import Callable
from typing import NamedTuple

from pegwork._core.errors import TooLarge
from pegwork._core.integers import brief
from pegwork._core.text import quoted
from pegwork._towers.checking.board import Board, referee_for
from pegwork._towers.checking.verdict import Fault
from pegwork._towers.checking.yardstick import Yardstick
from pegwork._towers.move import Move
from pegwork._towers.notation.spelling import Written
from pegwork._towers.plan import Weight
from pegwork._towers.position import Position
from pegwork._towers.stream import moves_from


class Offender(NamedTuple):
    """An illegal move as it was read, pegs from 0. Its disk and pegs need not exist."""

    disk: int | None
    source: int
    target: int
    text: str


class Game:
    """Plays moves in large helpings, and keeps none of them, unless up to `most` are wanted."""

    def __init__(self, yardstick: Yardstick, first_peg: int, most: int | None) -> None:
        self._yardstick, self._most = yardstick, most
        self._referee = referee_for(yardstick.puzzle, first_peg)
        self.position = yardstick.start
        self.spent = Weight(0, 0)
        self.record: list[Move] = []
        self.fault: Fault | None = None
        self.offender: Offender | None = None
        self.first_waste: int | None = None
        self.is_past_limit = False

    def play(self, moves: list[Written], locate: Callable[[int], tuple[int | None, str]]) -> None:
        """Play on. `locate` gives the line and the text of a move, by its index in `moves`."""
        if self.fault:
            return
        position, spent, plan = self.position, self.spent, self._yardstick.script
        script = moves_from(plan, spent.moves, plan.weight.moves - spent.moves) if plan else None
        board = Board(self._referee, position, script, None if self._most is None else self.record)
        legal = board.play(moves)
        self.position = board.position
        self.spent = Weight(spent.cost + board.cost, spent.moves + legal)
        if self._most is not None and self.spent.moves > self._most:
            raise TooLarge(f"a replay is limited to {brief(self._most)} moves; shorten the answer")
        if board.foul:
            line, text = locate(legal)
            message = f"{quoted(text)} {board.foul.complaint}"
            self.fault = Fault(self.spent.moves + 1, line, message, board.foul.reason)
            self.offender = self._offender(moves[legal], text)
        if legal and not (self.first_waste or self.is_past_limit or plan):
            try:
                self.first_waste = self._first_waste(position, spent, moves, legal)
            except TooLarge:
                self.is_past_limit = True

    def leap(self, position: Position, spent: Weight) -> None:
        """Go to a later point of a best solution."""
        self.position, self.spent = position, spent

    def _offender(self, move: Written, text: str) -> Offender:
        homes = self.position.homes
        disk = len(homes) if move.is_of_largest else move.disk
        if move.source is not None:
            source = self._referee.peg(move.source)
        else:
            source = homes[disk - 1] if disk and 0 < disk <= len(homes) else -1
        return Offender(disk, source, self._referee.peg(move.target), text)

    def _first_waste(
        self, position: Position, spent: Weight, moves: list[Written], legal: int
    ) -> int | None:
        """Bisect the moves just played from `position`: once off the track, always off it."""
        yardstick = self._yardstick
        best = yardstick.distance(yardstick.start)
        if best is None or yardstick.is_on_track(self.position, self.spent):
            return None
        before = spent.moves
        low, high = 0, min(legal, best.moves - before + 1)
        while high - low > 1:
            middle = (low + high) // 2
            board = Board(self._referee, position)
            board.play(moves[low:middle])
            reached = board.position, Weight(spent.cost + board.cost, before + middle)
            if yardstick.is_on_track(*reached):
                low, (position, spent) = middle, reached
            else:
                high = middle
        return before + high
