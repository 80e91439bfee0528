"""The formats in which moves are written."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pegwork._core.errors import InputError
from pegwork._core.text import quoted
from pegwork._towers.move import PEG_NAMES, Move
from pegwork._towers.plan import Plan
from pegwork._towers.stream import Blocks

# Large enough to hide the interpreter behind the pipe, small enough to stay in the CPU's cache.
_BLOCK_BYTES = 1 << 18
_GATHERED_BYTES = 1 << 14

FIELDS: dict[str, Callable[[Move], object]] = {
    "disk": lambda move: move.disk,
    "from": lambda move: PEG_NAMES[move.source],
    "to": lambda move: PEG_NAMES[move.target],
    "from0": lambda move: move.source,
    "to0": lambda move: move.target,
    "from1": lambda move: move.source + 1,
    "to1": lambda move: move.target + 1,
}


class MoveFormat(NamedTuple):
    """A list is `head`, the moves with `separator` between them, and `tail`.

    `pieces` spell one move: literal text at the even places, and names of `FIELDS` between.
    """

    pieces: tuple[str, ...]
    head: str = ""
    separator: str = ""
    tail: str = ""

    def spell(self, move: Move) -> bytes:
        """One move, with the separator in front."""
        pieces = list(self.pieces)
        pieces[1::2] = (str(FIELDS[name](move)) for name in self.pieces[1::2])
        return (self.separator + "".join(pieces)).encode("utf-8", "surrogateescape")

    @property
    def least_size(self) -> int:
        """The fewest bytes that a move takes."""
        return len(self.spell(Move(1, 0, 1)))

    def write(self, plan: Plan, step: int, count: int) -> Iterator[bytes]:
        """The list of the `count` moves after `step`, in large blocks of UTF-8."""
        most = max(_BLOCK_BYTES // self.least_size, 1)
        blocks = Blocks(plan, self.spell, b"".join, most).run(step, count)
        yield self.head.encode() + next(blocks, b"")[len(self.separator) :]
        yield from gathered(blocks)
        yield self.tail.encode()


def gathered(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Join runs of small blocks, and pass the large ones on without copying them."""
    waiting = bytearray()
    for block in blocks:
        is_large = len(block) >= _GATHERED_BYTES
        if not is_large:
            waiting += block
        if waiting and (is_large or len(waiting) >= _BLOCK_BYTES):
            yield bytes(waiting)
            waiting.clear()
        if is_large:
            yield block
    yield bytes(waiting)


NAMED_FORMATS = {
    "text": MoveFormat(("Move disk ", "disk", " from ", "from", " to ", "to", "\n")),
    "pairs": MoveFormat(("", "from1", " ", "to1", "\n")),
    "triples": MoveFormat(("[", "disk", ",", "from0", ",", "to0", "]"), "[", ",", "]\n"),
    "csv": MoveFormat(("", "disk", ",", "from", ",", "to", "\n"), head="disk,from,to\n"),
}


def move_format(name: str) -> MoveFormat:
    """A named format, or a template for one line. `{{` and `}}` in a template are braces."""
    if name in NAMED_FORMATS:
        return NAMED_FORMATS[name]
    fields = " ".join(f"{{{field}}}" for field in FIELDS)
    pieces = [""]
    for token in re.findall(r"\{\{|\}\}|\{[^{}]*\}|[{}]|[^{}]+", name):
        if token in ("{{", "}}"):
            pieces[-1] += token[0]
        elif token[0] not in "{}":
            pieces[-1] += token
        elif token[1:-1] in FIELDS:
            pieces += [token[1:-1], ""]
        else:
            raise InputError(f"{quoted(token)} in the format is not a field; choose from {fields}")
    if len(pieces) == 1:
        raise InputError(
            f"{quoted(name)} is not a format; choose from {', '.join(NAMED_FORMATS)}, "
            f"or write a template with {fields}"
        )
    pieces[-1] += "\n"
    return MoveFormat(tuple(pieces))
