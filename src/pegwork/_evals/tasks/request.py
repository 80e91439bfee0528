"""Which pairs of positions are wanted."""

from typing import Any, NamedTuple, TypeAlias

from pegwork._towers.position import Position
from pegwork._towers.puzzle import Puzzle, place_of
from pegwork._towers.rules import Rules

# The homes of the disks at the start and at the goal.
Ends: TypeAlias = tuple[bytes, bytes]


class Request(NamedTuple):
    """Solvable pairs `distance` moves apart, or any number but 0; from `start` if it is fixed."""

    disks: int
    rules: Rules
    distance: int | None
    start: bytes | None

    @property
    def positions(self) -> int:
        return int(self.rules.pegs**self.disks)

    def wants(self, moves: Any) -> Any:
        """Whether a pair so many moves apart will do. It works on arrays too."""
        return moves > 0 if self.distance is None else moves == self.distance

    def homes(self, code: int) -> bytes:
        """Position number `code`, whose digits are the pegs of disk 1, disk 2 and so on."""
        homes = bytearray()
        for _ in range(self.disks):
            code, peg = divmod(code, self.rules.pegs)
            homes.append(peg)
        return bytes(homes)

    def position(self, homes: bytes) -> Position:
        return Position.from_homes(homes, self.rules.pegs)

    def puzzle(self, ends: Ends) -> Puzzle:
        start, goal = (place_of(self.position(homes)) for homes in ends)
        return Puzzle(self.disks, self.rules, start, goal)
