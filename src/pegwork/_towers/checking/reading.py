"""From whatever a caller hands over to the one list that is the answer."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import IO, Any, TypeAlias

from pegwork._core.errors import InputError
from pegwork._core.files import open_to_read
from pegwork._core.integers import brief, described, to_digits, whole
from pegwork._towers.checking.attempt import HELPING, Attempt
from pegwork._towers.checking.yardstick import Yardstick
from pegwork._towers.notation.finder import Finder
from pegwork._towers.notation.layouts import template
from pegwork._towers.notation.listing import Batch, require_readable
from pegwork._towers.notation.markup import tidy
from pegwork._towers.notation.source import PIECE, Source
from pegwork._towers.notation.spelling import Written, read_move, written
from pegwork._towers.plan import Weight
from pegwork._towers.solution import Solution

Answer: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes] | Iterable[Sequence[int]]


class Reading:
    """Reads one answer. `most` is how many moves a game may record, or None for no record."""

    def __init__(
        self,
        yardstick: Yardstick,
        first_peg: int | None,
        format: str | None,
        strict: bool,
        most: int | None,
    ) -> None:
        if first_peg is not None and whole(first_peg, "the first peg") > 1:
            raise InputError(f"the first peg must be 0 or 1, not {described(first_peg)}")
        if format is not None and not isinstance(format, str):
            raise InputError(f"a format is a name or a template, not {described(format)}")
        self._template = None if format is None else template(format)
        if first_peg is None and self._template:
            first_peg = self._template.first_peg
        self._yardstick, self._first_peg, self._most = yardstick, first_peg, most
        self._attempt = partial(Attempt, yardstick, first_peg, most)
        reader, start = self._template or read_move, yardstick.start
        self._new_finder = partial(Finder, self._attempt, reader, start.disks, start.pegs, strict)
        self._opening_text = ""

    def read(self, answer: Answer) -> Attempt:
        """The final list of the answer, which is empty if there is none."""
        if isinstance(answer, str):
            if len(answer) <= PIECE and "\r" not in answer:
                self._opening_text = answer
                return self._new_finder().glance(answer) or self._finish(self._new_finder(), answer)
            return self._read_file(io.StringIO(answer, newline="").read)
        if isinstance(answer, bytes | bytearray | memoryview):
            return self._read_file(io.BytesIO(answer).read)
        if isinstance(answer, os.PathLike):
            with open_to_read(answer) as file:
                return self._read_file(file.read)
        if hasattr(answer, "read"):
            return self._read_file(answer.read)
        if not isinstance(answer, Iterable) or isinstance(answer, Mapping):
            raise InputError(f"an answer is text, a file or moves, not {described(answer)}")
        return self._read_moves(answer)

    def mentioned_first_peg(self) -> int | None:
        """The numbering that the words around a list show, by naming peg 0 or the last peg."""
        named = set(re.findall(r"(?i)\b(?:peg|rod|tower)s? ?([0-9]+)\b", self._opening_text))
        signs = [
            n for n, name in enumerate(("0", str(self._yardstick.start.pegs))) if name in named
        ]
        return signs[0] if len(signs) == 1 else None

    def _read_file(self, read: Callable[[int], Any]) -> Attempt:
        source = Source(_encoding(read) if isinstance(read(0), str) else read)
        self._opening_text = source.head.decode(source.encoding, "replace")
        finder = self._new_finder()
        is_long = len(source.head) >= PIECE and source.encoding.startswith("utf-8")
        if is_long and self._most is None:
            from pegwork._towers.checking.shortcut import follow_best

            spelling = self._template.format if self._template else None
            follow_best(self._yardstick.puzzle, source, finder, spelling)
        for text in source.texts():
            finder.feed(text)
        return self._finish(finder)

    def _finish(self, finder: Finder[Attempt], text: str = "") -> Attempt:
        attempt = finder.finish(text)
        if attempt is None or not attempt.length:
            attempt = self._attempt() if attempt is None else attempt
            attempt.counts = [count] if (count := finder.lone_count()) else []
            attempt.cut = "truncated" if finder.is_thinking else None
        return attempt

    def _read_moves(self, moves: Iterable[object]) -> Attempt:
        if self._template:
            raise InputError("a format is for reading text, and this answer is moves; drop it")
        attempt = Attempt(self._yardstick, self._first_peg or 0, self._most)
        if isinstance(moves, Solution):
            if self._is_best(moves):
                attempt.leap(moves.goal, Weight(moves.cost, moves.length))
                return attempt
            require_readable(moves.length)
        for batch in _batches(moves):
            require_readable(attempt.length + len(batch.moves))
            attempt.add(batch)
        return attempt

    def _is_best(self, solution: Solution) -> bool:
        """Whether a solution is the start of a best one of this puzzle, at any length."""
        yardstick = self._yardstick
        if self._most is not None or self._first_peg or solution.length <= HELPING:
            return False
        try:
            is_ours = (solution.rules, solution.start) == (yardstick.puzzle.rules, yardstick.start)
        except InputError:  # a reversed or strided slice has no positions
            return False
        if not is_ours or solution.optimality == "conjectured":
            return False
        return yardstick.is_on_track(solution.goal, Weight(solution.cost, solution.length))


def _encoding(read: Callable[[int], str]) -> Callable[[int], bytes]:
    """Read a text file as UTF-8, behind a mark that keeps its encoding from being guessed."""
    waiting = io.BytesIO("\ufeff".encode())

    def read_bytes(size: int) -> bytes:
        nonlocal waiting
        if data := waiting.read(size):
            return data
        try:
            waiting = io.BytesIO(read(PIECE).encode("utf-8", "replace"))
        except UnicodeError as error:
            raise InputError(
                f"cannot decode the answer ({error}); open it in binary mode"
            ) from None
        return waiting.read(size)

    return read_bytes


def _batches(moves: Iterable[object]) -> Iterator[Batch]:
    numbered = enumerate(moves, 1)
    known: dict[object, Written] = {}
    while helping := list(islice(numbered, HELPING)):
        batch = Batch([], [], None)
        for number, move in helping:
            # Only a tuple of plain integers is safe as a key: True and 1.0 would pass for 1.
            is_plain = isinstance(move, tuple) and {int}.issuperset(map(type, move))
            if not is_plain:
                batch.moves.append(_written(move, number))
            else:
                batch.moves.append(
                    known.get(move) or known.setdefault(move, _written(move, number))
                )
        known.clear()
        yield batch


def _written(move: object, number: int) -> Written:
    """A move given as a triple, a pair, an object like `Move.to_json` gives, or its text."""
    if isinstance(move, str) and (found := read_move(tidy(move))):
        return found
    if isinstance(move, Mapping) and {"from", "to"} <= move.keys():
        move = [move[key] for key in ("disk", "from", "to") if key in move]
    parts = list(islice(move, 4)) if isinstance(move, Iterable) else []
    if len(parts) not in (2, 3) or isinstance(move, str | Mapping):
        raise InputError(
            f"move {brief(number)} is {described(move)}; "
            "give (disk, source, target) or (source, target)"
        )
    disk = whole(parts[0], f"the disk of move {brief(number)}", None) if len(parts) == 3 else None
    source, target = (_peg_name(peg, number) for peg in parts[-2:])
    return written(disk, source, target)


def _peg_name(peg: object, number: int) -> str:
    if isinstance(peg, str) and re.fullmatch("[A-Za-z]|[0-9]+", peg):
        return peg.upper()
    return to_digits(whole(peg, f"a peg of move {brief(number)}", None))
