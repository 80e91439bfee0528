"""A list of moves as it is read, and the rule that picks the final one of several."""

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from pegwork._core.errors import TooLarge
from pegwork._core.integers import brief
from pegwork._towers.notation import vocabulary
from pegwork._towers.notation.markup import says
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
        self.is_bracketed = self.is_named = self.is_tagged = False
        # How the words before it present it: as the final answer, or as an example or a review.
        self.is_final = self.is_aside = False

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
        is_named, is_long = self.is_named or self.is_final, self.length > 1
        is_serious = not self.is_aside and (self.is_tagged or is_named or is_long)
        return is_serious, self.is_tagged, is_named, is_long


Kept = TypeVar("Kept", bound=Listing)


class Choice(Generic[Kept]):
    """Keeps the last list of the highest rank. Rank comes from the text, never from the moves.

    Under `strict` there is only one list, which anything else in the text spoils.
    """

    def __init__(self, make: Callable[[], Kept], disks: int, strict: bool) -> None:
        self._make, self._disks, self.strict = make, disks, strict
        self.best: Kept | None = make() if strict else None
        self.latest: Kept | None = None
        self.in_answer = False
        self.moves = 0  # in all lists

    def begin(self, introduction: str, is_named: bool) -> Kept:
        """A new list, after the tidied words that lead up to it."""
        self.latest = listing = self.best if self.strict and self.best else self._make()
        is_amendment = bool(self.best and self.best.is_final)
        is_final = says(vocabulary.FINAL, introduction) or (
            is_amendment and says(vocabulary.RETRACTION, introduction)
        )
        listing.is_named, listing.is_tagged = is_named, self.in_answer
        listing.is_final = is_final and not self.in_answer
        listing.is_aside = not is_final and self._sets_aside(
            introduction, is_named or self.in_answer
        )
        return listing

    def add(self, listing: Listing, batch: Batch) -> None:
        self.moves += len(batch.moves)
        require_readable(self.moves)
        listing.add(batch)

    def offer(self, listing: Kept) -> None:
        if listing.length and (self.best is None or listing.rank() >= self.best.rank()):
            self.best = listing

    def stray(self, line: int, text: str) -> None:
        """Note something that has no place in a clean list."""
        if self.strict and self.best:
            self.best.spoil(line, text)

    def _sets_aside(self, introduction: str, is_marked: bool) -> bool:
        """Whether the last sentence before a list makes it an example, or a review."""
        sentence = introduction.rstrip("=[ ").rpartition(". ")[2]
        is_of_a_tower = not is_marked and says(vocabulary.HEIGHT, sentence)
        if is_of_a_tower and not says(rf"\b{self._disks}\b", sentence):
            return True
        if not sentence.endswith((":", ",", "moves")) or says(vocabulary.OWN_WORK, sentence):
            return False
        return says(vocabulary.EXAMPLE, sentence) or (
            not is_marked and says(vocabulary.REVIEW, sentence)
        )


def require_readable(moves: int) -> None:
    if moves > MAX_MOVES:
        raise TooLarge(
            f"the answer has more than the limit of {brief(MAX_MOVES)} moves; only the best "
            "solution, as solve writes it, can be longer"
        )
