"""How pieces move over a grid with gaps."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pegwork._core.errors import InputError
from pegwork._core.integers import described, from_digits, whole
from pegwork._walks.board import Place, admit


class Piece(NamedTuple):
    """Leaps, each in all its reflections. A sliding piece repeats one until it meets a gap."""

    leaps: tuple[Place, ...]
    slides: bool = False

    def directions(self) -> list[Place]:
        turned = {pair for a, b in self.leaps for pair in ((a, b), (b, a))}
        return sorted({(i * a, j * b) for a, b in turned for i in (1, -1) for j in (1, -1)})

    def moves_on_rectangle(self, columns: int, rows: int) -> int:
        """How many moves there are on a pad without gaps."""
        moves = 0
        for across, down in self.directions():
            if self.slides and not across * down:
                moves += columns * rows * ((columns if across else rows) - 1) // 2
                continue
            for k in range(1, min(columns, rows) if self.slides else 2):
                moves += max(columns - k * abs(across), 0) * max(rows - k * abs(down), 0)
        return moves

    def successors(self, places: Sequence[Place]) -> list[tuple[int, ...]]:
        """For each place, the indices of the places one move away, ascending."""
        size = max(map(max, places)) + 1
        # A cell is one number, with enough room beside the grid that no leap wraps round.
        index_at = {2 * size * column + row: index for index, (column, row) in enumerate(places)}
        offsets = [2 * size * a + b for a, b in self.directions() if max(abs(a), abs(b)) < size]
        if self.slides:
            return _slides(index_at, [offset for offset in offsets if offset > 0])
        find = index_at.get
        return [
            tuple(sorted([i for offset in offsets if (i := find(cell + offset)) is not None]))
            for cell in index_at
        ]


PIECES = {
    "knight": Piece(((1, 2),)),
    "king": Piece(((0, 1), (1, 1))),
    "rook": Piece(((0, 1),), slides=True),
    "bishop": Piece(((1, 1),), slides=True),
    "queen": Piece(((0, 1), (1, 1)), slides=True),
    "wazir": Piece(((0, 1),)),
    "camel": Piece(((1, 3),)),
    "zebra": Piece(((2, 3),)),
}


def read_piece(piece: object) -> Piece:
    """A piece by its name, or a leap as `"2,3"` or `(2, 3)`."""
    if isinstance(piece, str):
        if named := PIECES.get(piece.strip().lower()):
            return named
        if leap := re.fullmatch(r"\s*\(?([0-9]+) *, *([0-9]+)\)?\s*", piece):
            return Piece(((from_digits(leap[1]), from_digits(leap[2])),))
    elif isinstance(piece, tuple | list) and len(piece) == 2:
        return Piece(((whole(piece[0], "a leap"), whole(piece[1], "a leap")),))
    raise InputError(
        f"{described(piece)} is not a piece; choose from {', '.join(PIECES)}, or a leap like 2,3"
    )


def _slides(index_at: dict[int, int], offsets: list[int]) -> list[tuple[int, ...]]:
    lines = []
    for offset in offsets:
        for cell in [cell for cell in index_at if cell - offset not in index_at]:
            line = []
            while cell in index_at:
                line.append(index_at[cell])
                cell += offset
            lines.append(line)
    admit(len(index_at), sum(len(line) * (len(line) - 1) for line in lines))
    through: list[list[list[int]]] = [[] for _ in index_at]
    for line in lines:
        for index in line:
            through[index].append(line)
    return [
        tuple(sorted([other for line in own for other in line if other != index]))
        for index, own in enumerate(through)
    ]
