"""A list of moves as it is read, and the rule that picks the final one of several."""

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from pegwork._core.errors import TooLarge
from pegwork._core.integers import brief
from pegwork._towers.notation import vocabulary
from pegwork._towers.notation.lines import says
from pegwork._towers.notation.spelling import Written

Cut: TypeAlias = Literal["truncated", "elided"]

MAX_MOVES = 1 << 28


class Batch(NamedTuple):
    """Moves in a row, with the text of each. `closer` ended each text, and they began on `line`."""

    moves: list[Written]
    texts: list[str]
    line: int | None
    closer: str = ""

    def line_of(self, index: int) -> int | None:
        return self.line and self.line + self.closer.join(self.texts[: index + 1]).count("\n")

    def text_of(self, index: int) -> str:
        text = self.texts[index] if self.texts else str(self.moves[index])
        if self.closer.strip():  # an item of a bracketed list, after commas and comments
            text = text[text.rfind("[({"["])}".index(self.closer)]) :] + self.closer
        return " ".join(text.split())


class Mark(NamedTuple):
    """Something that stood on a line, after `after` moves of a list."""

    line: int
    text: str
    after: int


class Listing:
    """What the text says about one list. A subclass receives the moves, in `take`."""

    def __init__(self) -> None:
        self.length = 0
        self.cut: Cut | None = None
        self.unreadable: Mark | None = None
        # The line and the value of each count that came with the list.
        self.counts: list[tuple[int, int]] = []
        self.is_bracketed = self.is_named = self.is_tagged = self.is_aside = False

    def take(self, batch: Batch) -> None:
        """Receive moves that come before any unreadable line."""

    def add(self, batch: Batch) -> None:
        if self.unreadable is None:
            self.take(batch)
        self.length += len(batch.moves)

    def spoil(self, line: int, text: str) -> None:
        """Note a line inside the list that cannot be read. No later move is played."""
        self.unreadable = self.unreadable or Mark(line, text.strip(), self.length)

    def rank(self) -> tuple[bool, ...]:
        return not self.is_aside, self.is_tagged, self.is_named, self.length > 1


Kept = TypeVar("Kept", bound=Listing)


class Choice(Generic[Kept]):
    """Keeps the last list of the highest rank. Rank comes from the text, never from the moves.

    Under `strict` there is only one list, which anything else in the text spoils.
    """

    def __init__(self, make: Callable[[], Kept], strict: bool) -> None:
        self._make, self.strict = make, strict
        self.best: Kept | None = make() if strict else None
        self.latest: Kept | None = None
        self.in_answer = False
        self._moves = 0

    def begin(self, introduction: str, is_named: bool) -> Kept:
        """A new list, after the tidied words that lead up to it."""
        self.latest = listing = self.best if self.strict and self.best else self._make()
        is_final = says(vocabulary.FINAL, introduction)
        listing.is_named, listing.is_tagged = is_named or is_final, self.in_answer
        if not is_final and introduction.rstrip("=[ ").endswith((":", ",", ".,", "moves")):
            is_review = not (is_named or self.in_answer) and says(vocabulary.REVIEW, introduction)
            listing.is_aside = is_review or says(vocabulary.EXAMPLE, introduction)
        return listing

    def add(self, listing: Listing, batch: Batch) -> None:
        self._moves += len(batch.moves)
        require_readable(self._moves)
        listing.add(batch)

    def offer(self, listing: Kept) -> None:
        if listing.length and (self.best is None or listing.rank() >= self.best.rank()):
            self.best = listing

    def stray(self, line: int, text: str) -> None:
        """Note something that has no place in a clean list."""
        if self.strict and self.best:
            self.best.spoil(line, text)

    @property
    def moves(self) -> int:
        """How many moves have been read, in all lists."""
        return self._moves


def require_readable(moves: int) -> None:
    if moves > MAX_MOVES:
        raise TooLarge(
            f"the answer has more than the limit of {brief(MAX_MOVES)} moves; only the best "
            "solution, as solve writes it, can be longer"
        )
