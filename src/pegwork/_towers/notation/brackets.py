"""Lists in brackets: `moves = [[1, 0, 2], ...]`, with tuples, objects or strings as items."""

import re
from functools import lru_cache
from itertools import islice
from typing import Generic

from pegwork._towers.notation import vocabulary
from pegwork._towers.notation.cursor import REACH, Cursor, known_spellings, remember
from pegwork._towers.notation.lines import MoveReader, read_line
from pegwork._towers.notation.listing import Batch, Choice, Kept
from pegwork._towers.notation.markup import says, tidy
from pegwork._towers.notation.spelling import Written
from pegwork._towers.notation.states import is_position

_OPENINGS_TRIED = 8
# After so many things in a row that are neither moves nor comments, a list is given up.
_MOST_IDLE_TOKENS = 1000
_ITEM = (
    r"\[[^\[\](){}]{0,200}+\]|(?:Move)?\([^()\[\]]{0,200}+\)"
    r"|\{[^{}]{0,1000}+(?:\{[^{}]{0,200}+\}[^{}]{0,200}+)?\}"
    r"|\"[^\"\n]{0,200}+\"|'[^'\n]{0,200}+'"
)
_COMMENT = r"(?:#|//)[^\n]*+|/\*(?s:.{0,1000}?)\*/"
_DOTS = r"(?:\.\.\.|[…⋮⋯])[^\n\[\]]*+"
_FILLER = r"(?:\\(?:left|right|quad)\b|[\s,;\\&])"
_OPENING = re.compile(r"(?<![\[\\])\[(?=\s*+(?:[\[({\"'#/.]|Move\(|$))")
_FIRST_ITEM = re.compile(rf"(?:{_FILLER}++|{_COMMENT}|{_DOTS})*+(?:\[\s*+){{0,2}}?({_ITEM})")
_TOKEN = re.compile(
    rf"{_FILLER}*+(?:(?P<item>{_ITEM})|(?P<comment>{_COMMENT})|(?P<dots>{_DOTS})|(?P<close>\])"
    r"|(?P<fence>```|~~~)|(?P<open>\[(?=\s*+[\[({]))|(?P<junk>\[?[^\n\[\]]*+))"
)
_NAME = re.compile(rf"{vocabulary.NAME}\w*[\"' ]*(?:: ?list[^=]*)?[=:][ {{]*$")


def is_name(words: str) -> bool:
    """Whether tidied words end by naming a list, like `moves =`."""
    return _NAME.search(words[-80:]) is not None


def find_opening(cursor: Cursor, line_end: int, reader: MoveReader) -> int | None:
    """Where a list of moves opens on the cursor's line: one of its first two items is a move."""
    text = cursor.text
    for opening in islice(_OPENING.finditer(text, cursor.at, line_end), _OPENINGS_TRIED):
        at, end = opening.end(), min(opening.end() + REACH, cursor.end)
        if is_position(text, opening.start(), end):
            continue
        for _ in range(2):
            if item := _FIRST_ITEM.match(text, at, end):
                if _read_item(item[1], reader):
                    return opening.start()
                at = item.end()
    return None


@lru_cache(maxsize=1 << 10)
def _read_item(item: str, reader: MoveReader) -> Written | None:
    if move := reader(tidy(item)):
        return move
    # A string or an object may also number its move, or remark on it.
    line = read_line(item[1:-1], reader) if item[0] in "\"'{" else None
    return (
        line.moves[0] if line and len(line.moves) == 1 and line.tail in (None, "comment") else None
    )


class BracketedList(Generic[Kept]):
    """Reads one list, from just after its opening bracket."""

    def __init__(self, choice: Choice[Kept], listing: Kept, reader: MoveReader) -> None:
        self._choice, self._listing, self._reader = choice, listing, reader
        listing.is_bracketed = True
        self._depth = 1
        self._idle_tokens = 0
        self._first: Written | None = None
        self._known: dict[str, Written] = {}
        self._closer = ""
        # Text that is no move: a fault if the list goes on, and otherwise where it broke off.
        self._junk: tuple[int, str] | None = None

    def read(self, cursor: Cursor) -> bool:
        """Read on a little, and say whether the list is still open."""
        is_smooth = self._closer and not self._junk
        if is_smooth and (batch := cursor.take_known(self._known, self._closer)):
            self._choice.add(self._listing, batch)
            self._idle_tokens = 0
            return True
        start = cursor.at
        token = _TOKEN.match(cursor.text, start, min(start + REACH, cursor.end))
        assert token is not None
        assert token.lastgroup is not None
        kind, text = token.lastgroup, token[token.lastgroup]
        filler = cursor.text[start : token.start(kind)]
        self._idle_tokens += bool(text) and kind != "comment"
        is_lost = self._idle_tokens > _MOST_IDLE_TOKENS
        if is_lost or kind == "fence" or (kind == "junk" and self._is_left_behind(filler, text)):
            self.close(cursor.line)
            return False
        cursor.advance(token.start(kind))
        line = cursor.line
        cursor.advance(token.end())
        if kind == "item":
            self._take_item(filler, text, line)
        elif kind in ("open", "close"):
            self._depth += 1 if kind == "open" else -1
        elif text:
            self._take_aside(text, line, is_comment=kind == "comment")
        if not self._depth:
            self._admit_junk()
            self._choice.offer(self._listing)
        return self._depth > 0

    def close(self, line: int) -> None:
        """End a list that never closes."""
        self._listing.cut = self._listing.cut or "truncated"
        self._choice.stray(*self._junk or (line, "["))
        self._choice.offer(self._listing)

    def _is_left_behind(self, filler: str, text: str) -> bool:
        """Whether the writer has gone on to a new paragraph or a new list."""
        if not text or text[0] == "[":
            return False
        words = tidy(text)
        return is_name(words) or (filler.count("\n") > 1 and not says(vocabulary.ELISION, words))

    def _take_item(self, filler: str, item: str, line: int) -> None:
        move = _read_item(item, self._reader)
        if move is None or move.clashes_with(self._first or move):
            self._take_aside(item, line, is_comment=False)
            return
        self._admit_junk()
        self._idle_tokens = 0
        if self._first is None:
            self._first = move
            self._known = known_spellings("items", self._reader, move.form)
        self._choice.add(self._listing, Batch([move], [item], line))
        self._closer = item[-1] if item[-1] in "])}" else ""
        if self._closer and "\n" not in item:
            remember(self._known, filler + item[:-1], move)

    def _take_aside(self, text: str, line: int, is_comment: bool) -> None:
        if says(vocabulary.ELISION, tidy(text)):
            self._listing.cut = "elided"
        elif not is_comment:
            self._junk = self._junk or (line, text)
            return
        self._choice.stray(line, text)

    def _admit_junk(self) -> None:
        if self._junk:
            self._listing.spoil(*self._junk)
            self._junk = None
