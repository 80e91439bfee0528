"""Finding the final list of moves in a text, in one pass and in bounded memory."""

import re
from collections.abc import Callable
from typing import Generic

from pegwork._core.errors import TooLarge
from pegwork._core.memory import size_text
from pegwork._towers.notation.brackets import BracketedList, find_opening, is_name
from pegwork._towers.notation.cursor import REACH, Cursor
from pegwork._towers.notation.gaps import Gap
from pegwork._towers.notation.lines import MoveReader, read_line
from pegwork._towers.notation.listing import Choice, Kept
from pegwork._towers.notation.markup import tidy
from pegwork._towers.notation.runs import Runs
from pegwork._towers.notation.tags import Tag, end_of_thinking, find_tag, may_have_tags

MAX_TEXT_WITHOUT_MOVES = 128 << 20
# What stays unread until more text arrives: a line, and a look into a list that opens on it.
_HELD_BACK = 3 * REACH
_LINES_BEFORE_SKIMMING = 1000
# The last few may lead up to a list.
_LINES_NOT_SKIMMED = 8
_LINES_OF_INTRODUCTION = 2
_USUAL_NAMES = ("moves = [", "moves=[")
# An item of a YAML list, with a key on each line.
_RECORD = re.compile(r" *- \w+: .{1,40}(?:\n +\w+: .{1,80}){1,5}\n?")


class Finder(Generic[Kept]):
    """Give it the text with `feed`; `finish` then returns the final list, one that `make` made."""

    def __init__(
        self, make: Callable[[], Kept], reader: MoveReader, disks: int, pegs: int, strict: bool
    ) -> None:
        self._reader, self._pegs = reader, pegs
        self._choice = Choice(make, disks, strict)
        self._cursor = Cursor()
        self._runs = Runs(self._choice, reader, pegs)
        self._bracketed: BracketedList[Kept] | None = None
        self.is_thinking = False
        self._before_thinking: Kept | None = None
        self._text_without_moves = 0
        self._long_line = ""

    @property
    def latest(self) -> Kept | None:
        """The list that began last."""
        return self._choice.latest

    def feed(self, text: str, is_whole: bool = False) -> None:
        """Read on. Unless the text so far `is_whole` lines or items, its end waits for more."""
        cursor, moves = self._cursor, self._choice.moves
        cursor.text, cursor.at = cursor.text[cursor.at :] + text, 0
        has_tags = may_have_tags(cursor.text)
        while has_tags and (tag := find_tag(cursor.text, cursor.at)):
            self._read_until(tag.start, tag.start)
            cursor.at = tag.end
            self._take_tag(tag)
        end = len(cursor.text)
        self._read_until(end if is_whole else end - _HELD_BACK, end)
        self._text_without_moves += len(text)
        if self._choice.moves > moves:
            self._text_without_moves = 0
        elif self._text_without_moves > MAX_TEXT_WITHOUT_MOVES:
            limit = size_text(MAX_TEXT_WITHOUT_MOVES)
            raise TooLarge(f"the answer has no move in {limit} of text, the limit; cut it down")

    def skip_lines(self, count: int) -> None:
        """Allow for lines that were not fed."""
        self._cursor.line += count

    def finish(self, text: str = "") -> Kept | None:
        """Read the last of the text, and choose."""
        self.feed(text, is_whole=True)
        self._end_lists(at_the_end=True)
        best = self._choice.best
        if self.is_thinking and not (best and best.is_tagged):
            return self._before_thinking
        return best

    def glance(self, text: str) -> Kept | None:
        """Like `finish` for a whole text, passing over a beginning that cannot matter.

        A tagged list outranks all before the first tag; without tags, a named list all before it.
        After None, a new finder has to read the whole text.
        """
        tag = find_tag(text) if may_have_tags(text) else None
        start = tag.start if tag else max(text.rfind(name) for name in _USUAL_NAMES)
        for _ in range(_LINES_OF_INTRODUCTION + 1):
            start = text.rfind("\n", 0, max(start, 0))
            while start > 0 and text[start - 1] == "\n":
                start -= 1
        if start <= 0 or self._choice.strict:
            return None
        self.skip_lines(text.count("\n", 0, start))
        best = self.finish(text[start:])
        if best is None or best.is_aside or best.length < 2:
            return None
        return best if (best.is_tagged if tag else best.is_named and best.is_bracketed) else None

    def lone_count(self) -> tuple[int, int] | None:
        """The line and the value of a count that is all the text has."""
        entries = self._runs.gap.entries
        if len(entries) == 1 and entries[0].number is not None:
            return entries[0].line, entries[0].number
        return None

    def _take_tag(self, tag: Tag) -> None:
        choice, cursor, opens = self._choice, self._cursor, tag.opens
        if choice.strict:
            choice.stray(cursor.line, cursor.text[tag.start : tag.end])
            return
        self._end_lists()
        introduction = self._runs.gap.last()
        self._runs = Runs(choice, self._reader, self._pegs)
        if not tag.is_thinking:
            choice.in_answer = opens
            if opens and introduction and introduction.kind == "prose":
                self._runs.gap.add("prose", introduction.text, introduction.line)
        elif not opens:  # also without an opening tag, which many prompts supply themselves
            choice.best, choice.in_answer, self.is_thinking = self._before_thinking, False, False
        elif not self.is_thinking:
            self._before_thinking, self.is_thinking = choice.best, True
            if end := end_of_thinking(cursor.text, cursor.at):
                cursor.advance(end)

    def _end_lists(self, at_the_end: bool = False) -> None:
        if self._bracketed:
            self._bracketed.close(self._cursor.line)
            self._bracketed = None
        self._runs.end(at_the_end)

    def _read_until(self, limit: int, end: int) -> None:
        cursor, runs = self._cursor, self._runs
        cursor.end = end
        while cursor.at < limit:
            if self._bracketed:
                if not self._bracketed.read(cursor):
                    self._bracketed = None
            elif not runs.read_known(cursor):
                self._read_line()
                if runs.gap.lines > _LINES_BEFORE_SKIMMING:
                    self._skim()

    def _read_line(self) -> None:
        cursor, runs = self._cursor, self._runs
        if cursor.text[cursor.at] == "\n":
            runs.gap.add("blank", "", cursor.line)
            cursor.advance(cursor.at + 1)
            return
        stop = self._line_end()
        text = cursor.text[cursor.at : stop]
        if text == self._long_line:  # more of the same, in a line of megabytes
            cursor.advance(stop)
            return
        opening = find_opening(cursor, stop, self._reader) if "[" in text else None
        if opening is not None and self._open_list(cursor.text[cursor.at : opening]):
            cursor.at = opening + 1
            return
        if ": " in text and (record := _RECORD.match(cursor.text, cursor.at, cursor.end)):
            joined = re.sub(r"\n +", ", ", record[0])
            if len(read_line(joined, self._reader).moves) == 1:
                text, stop = joined, record.end()
        line = runs.classify(text)
        runs.read(line, text, cursor.line)
        self._long_line = text if len(text) > REACH // 2 and not line.moves else ""
        cursor.advance(stop)

    def _line_end(self) -> int:
        """Just past the line feed; in a very long line, past a likely end of a move."""
        text, at, end = self._cursor.text, self._cursor.at, self._cursor.end
        reach = min(at + REACH, end)
        if stop := text.find("\n", at, reach) + 1:
            return stop
        if reach < end:
            for mark in ("]", ")", "}", ";", ". ", ",", " "):
                if stop := text.rfind(mark, at + REACH // 2, reach) + 1:
                    return stop
        return reach

    def _open_list(self, before: str) -> bool:
        """Open the bracketed list that follows `before` on its line, unless it is only a remark."""
        choice, runs, line = self._choice, self._runs, self._cursor.line
        words = tidy(before)
        is_named = is_name(words)
        kind = "prose" if is_named else read_line(before, self._reader).kind
        if kind in ("moves", "comment", "state"):
            return False
        runs.end()
        introduction = runs.gap.introduction()
        is_named = is_named or (kind == "blank" and is_name(introduction))
        is_bare = kind == "blank" or (is_named and words.count(" ") < 2)
        if not is_bare or choice.moves:
            choice.stray(line, before + "[")
        if kind == "fence":
            runs.in_fence = not runs.in_fence
        listing = choice.begin(
            introduction if is_bare or kind == "fence" else words + ":", is_named
        )
        if is_named:
            runs.gap = Gap()
        runs.lead_into(listing, line)
        self._bracketed = BracketedList(choice, listing, self._reader)
        return True

    def _skim(self) -> None:
        """Far from any move, pass quickly over lines that would change nothing."""
        cursor, gap = self._cursor, self._runs.gap
        idle = ["blank", "state", "comment"]
        if gap.of_kind("prose", "broken", "count"):
            idle += ["prose", "broken", "count", "elision"]
        *lines, _ = cursor.text[cursor.at : min(cursor.at + 4 * REACH, cursor.end)].split("\n")
        if len(lines) > _LINES_NOT_SKIMMED and all(
            "[" not in text and self._runs.classify(text).kind in idle for text in set(lines)
        ):
            cursor.advance(cursor.at + len("\n".join(lines[:-_LINES_NOT_SKIMMED])) + 1)
        else:
            gap.lines = 2  # try again after as many lines
