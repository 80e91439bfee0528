"""Lists that are written line by line, tables among them."""

import re
from functools import partial
from typing import Generic

from pegwork._towers.notation import vocabulary
from pegwork._towers.notation.cursor import Cursor, known_spellings, remember
from pegwork._towers.notation.gaps import Entry, Gap, is_half_written
from pegwork._towers.notation.layouts import Table, read_header
from pegwork._towers.notation.lines import Line, MoveReader, read_line
from pegwork._towers.notation.listing import Batch, Choice, Kept
from pegwork._towers.notation.markup import is_heading, says, tidy
from pegwork._towers.notation.spelling import Written
from pegwork._towers.notation.states import is_stack

_INITIAL = re.compile(r"\W[A-Za-z]")
# A cell like `#N/A` makes its row look like a comment.
_SPREADSHEET_ERROR = re.compile(r"#[A-Z][A-Z/0]+[!?]?[,;\t]")


class Runs(Generic[Kept]):
    """Gathers lines of moves into lists, and offers each to `choice` as it ends."""

    def __init__(self, choice: Choice[Kept], reader: MoveReader, pegs: int) -> None:
        self._choice, self._reader, self._pegs = choice, reader, pegs
        self.gap = Gap()
        self.in_fence = False
        self._listing: Kept | None = None
        self._table: Table | None = None
        self._first: Written | None = None
        self._known: dict[str, Written] = {}
        self._step: int | None = None
        self._last_text = ""
        self._stub_line: int | None = None
        # The last move if it had a step number or was a heading: below, it may be written again.
        self._headline: Written | None = None
        self._follows_state = False

    def read_known(self, cursor: Cursor) -> bool:
        """Take the lines that go on with the list in spellings seen before, if there are any."""
        listing, table = self._listing, self._table
        if listing is None or listing.length < 2 or self.gap.entries:
            return False  # the second move is compared with the first
        if self._step is not None:
            batch = cursor.take_lines(self._next_step)
        elif self._headline:
            return False
        else:
            batch = cursor.take_known(self._known, "\n")
            if batch is None and table:
                batch = cursor.take_lines(partial(self._next_row, table))
        if batch is None:
            return False
        self._choice.add(listing, batch)
        if self._step is not None:
            self._step, self._headline = self._step + len(batch.moves), batch.moves[-1]
        self._last_text = batch.texts[-1]
        self._follows_state = False
        if self.gap.lines:
            self.gap = Gap()
        return True

    def classify(self, text: str) -> Line:
        """What a line is, here."""
        table = self._table
        if table and (move := table.read(text)):
            return Line("moves", (move,))
        line = read_line(text, self._reader)
        is_wordy = not line.moves or (line.moves[0].target == "target" and " to " not in text)
        if is_wordy and read_header(text):
            return Line("header")
        is_suspect = line.kind in ("prose", "moves") or _SPREADSHEET_ERROR.match(text)
        if table and is_suspect and self._is_inside_table():
            if self.gap.of_kind("header") and table.shows_the_start(text):
                return Line("state")
            return Line("broken") if table.resembles(text) else line
        if line.moves and self._first and line.moves[0].form != self._first.form:
            if line.moves[0].form == "sized":  # among numbered disks, it tells the plan
                return Line("prose")
            if self._shows_a_peg(line.moves[0], text):
                return Line("state")
        if len(line.moves) == 1 and self._is_misfit(line.moves[0], text):
            return Line("broken")
        return line

    def read(self, line: Line, text: str, number: int) -> None:
        """Take a classified line, which is line `number` of the answer."""
        if line.moves:
            self._take_moves(line, text, number)
        else:
            self.gap.add(line.kind, text, number, line.number)
        self._follows_state = line.kind == "state"
        if line.kind == "fence":
            self.in_fence = not self.in_fence
        elif line.kind == "header":
            self._table = read_header(text)
        if line.tail or line.kind not in ("moves", "blank", "count", "header"):
            self._choice.stray(number, text)

    def end(self, at_the_end: bool = False) -> None:
        """End the open list, if any: something else begins, or the text is `at_the_end`."""
        listing, gap = self._listing, self.gap
        if listing is None:
            return
        entry = gap.first()
        if at_the_end and (stub := self._half_written_line(listing)):
            listing.cut = listing.cut or "truncated"
            self._choice.stray(stub.line, stub.text)
        elif entry and entry.number is not None:
            listing.counts.append((entry.line, entry.number))
        elif entry and entry.kind == "broken" and not entry.after_blank:
            listing.spoil(entry.line, entry.text)
        elif (beyond := gap.first("fence")) and beyond.kind == "elision":
            listing.cut = "elided"
        elif at_the_end and entry is None and (self.in_fence or self._choice.in_answer):
            listing.cut = listing.cut or "truncated"
        if listing.length > 1 or not (self._first and self._first.is_of_largest):  # else a plan
            self._choice.offer(listing)
        self._listing = self._first = self._step = self._headline = None

    def lead_into(self, listing: Kept, line: int) -> None:
        """Give a list that begins on `line` the count or the unreadable line just before it."""
        entry = self.gap.last("header")
        if entry and entry.number is not None:
            listing.counts.append((entry.line, entry.number))
        elif entry and entry.kind == "broken" and entry.line == line - 1:
            listing.spoil(entry.line, entry.text)
        self.gap = Gap()

    def _next_step(self, text: str, taken: int) -> Written | None:
        return self._known.get(_unnumbered(text, (self._step or 0) + taken + 1))

    def _next_row(self, table: Table, text: str, taken: int) -> Written | None:
        """Read a row, but leave those seen before to the faster way."""
        move = None if text in self._known else table.read(text)
        if move:
            remember(self._known, text, move)
        return move

    def _shows_a_peg(self, move: Written, text: str) -> bool:
        """Whether bare numbers are the disks of a peg, in a list that has words."""
        if move.form not in ("pair", "triple") or not self._first or self._first.form != "plain":
            return False
        return self._follows_state or ("[" in text and move.form == "triple" and is_stack(text))

    def _opens_with_a_stack(self) -> bool:
        """Whether the only move so far could also be a tower, like `[3, 2, 1]`."""
        return bool(self._listing and self._listing.length == 1 and is_stack(self._last_text))

    def _is_misfit(self, move: Written, text: str) -> bool:
        """Whether what reads as a move is only part of one, going by the moves before it."""
        if self._first is None:
            return False
        clashes = not self.gap.entries and move.clashes_with(self._first)
        clashes = clashes and not (move.form == "pair" and self._opens_with_a_stack())
        return clashes or self._ends_in_an_initial(text)

    def _ends_in_an_initial(self, text: str) -> bool:
        """Whether the text stops at the `t` of "to" or the `P` of "Peg", which look like pegs."""
        if not _INITIAL.fullmatch(text[-2:]) or ord(text[-1].lower()) - ord("a") < self._pegs:
            return False
        if text[-1].isupper():
            return text[-1] in "PRT" and is_half_written(text, self._last_text)
        return not says(r"\b[a-z]\W*$", self._last_text)

    def _is_inside_table(self) -> bool:
        entry = self.gap.last("broken", "elision")
        return entry is None or entry.kind == "header"

    def _half_written_line(self, listing: Kept) -> Entry | None:
        """The last line of the text, if it is the start of one more move."""
        gap = self.gap
        if entry := gap.first():
            return entry if entry is gap.entries[-1] and self._breaks_off(listing, entry) else None
        stub = gap.unended  # such as `5.`, or an opening bracket
        is_stub = stub and stub.kind != "state" and is_half_written(stub.text, self._last_text)
        return stub if is_stub else None

    def _breaks_off(self, listing: Kept, entry: Entry) -> bool:
        if entry.kind not in ("broken", "prose", "count"):
            return False
        is_next_step = self._step is not None and entry.text == str(self._step + 1)
        if is_next_step or self._ends_in_an_initial(entry.text):
            return True
        if entry.number is not None and (
            entry.number == listing.length or entry.number > self._pegs
        ):
            return False
        if entry.kind == "count" and entry.text.endswith("\n") and not listing.counts:
            return False
        if entry.text == self._last_text:  # the line began with moves
            return entry.line == self._stub_line
        return is_half_written(entry.text, self._last_text)

    def _take_moves(self, line: Line, text: str, number: int) -> None:
        is_row = self._table is not None and self._table.read(text) is not None
        if self._table and not is_row and self.gap.lines:
            self.end()
            self._table = None
        if self._restates_the_headline(line, text):
            self._choice.stray(number, text)
            self._step, self._headline, self.gap = line.number or self._step, None, Gap()
            return
        move = line.moves[0]
        is_headline = len(line.moves) == 1 and (line.number is not None or is_heading(text))
        listing = self._listing_for(line, text, number, is_row)
        self._headline = move if is_headline else None
        text = text.removesuffix("\n")
        texts = [text] if len(line.moves) == 1 else []
        self._choice.add(listing, Batch(list(line.moves), texts, number))
        self._step, self._last_text = line.number, text
        if line.tail == "elision":
            listing.cut = "elided"
        elif line.tail in ("broken", "stub"):
            self.gap.add("broken", text, number)
            self._stub_line = number if line.tail == "stub" else None
        elif texts and not (line.tail and self._choice.strict):
            self._remember(line, text)

    def _remember(self, line: Line, text: str) -> None:
        """Note a spelling that means the same wherever it comes again in such a list."""
        move, step = line.moves[0], line.number
        if self._first is None or move.form != self._first.form or is_heading(text):
            return
        if step is None:
            remember(self._known, text, move)
        elif re.match(r"\D*\n\D", key := _unnumbered(text, step)):
            remember(self._known, key, move)

    def _restates_the_headline(self, line: Line, text: str) -> bool:
        move, headline = line.moves[0], self._headline
        if headline is None or move.target != headline.target or len(line.moves) > 1:
            return False
        if is_heading(self._last_text):
            is_below = not is_heading(text)
        else:
            is_below = line.number is None and not move.is_spelled_like(headline)
        return is_below and move.goes_as(headline) and not self.gap.of_kind("broken")

    def _changes_style(self, listing: Kept, line: Line, text: str) -> bool:
        """Whether another spelling shows that the moves before it were something else."""
        move, first, gap = line.moves[0], self._first, self.gap
        if first is None or (self._step and line.number == self._step + 1):
            return False
        if listing.length > 1:
            is_parted = gap.has_rule or gap.has_heading() or (gap.entries and first.form == "sized")
            return bool(is_parted) and not move.is_spelled_like(first)
        if first.disk is None and self._may_set_the_task(first):
            return not is_half_written(self._last_text.rstrip(".,;"), text)
        is_opening = first.is_of_largest or self._opens_with_a_stack()
        return is_opening and not move.is_spelled_like(first)

    def _may_set_the_task(self, move: Written) -> bool:
        """Whether the last line of a move is underlined, or words the whole task."""
        words, last = tidy(self._last_text), chr(ord("A") + self._pegs - 1)
        is_end_to_end = (move.source, move.target) in (("A", last), ("1", str(self._pegs)))
        is_route = is_end_to_end and says(vocabulary.ROUTE, words)
        return is_route or self.gap.has_rule or says(vocabulary.ENDS, words)

    def _listing_for(self, line: Line, text: str, number: int, is_row: bool) -> Kept:
        """The list to which the next moves belong."""
        listing, gap = self._listing, self.gap
        restarts = line.number == 1 and (self._step or 0) > 1
        if listing and self._changes_style(listing, line, text):
            self.end()
            listing = None
        if listing and (gap.entries or restarts or line.is_named):
            is_enclosed = self.in_fence or self._choice.in_answer or self._choice.strict
            meaning = gap.meaning((self._step, line.number), is_enclosed)
            if meaning == "new list" or line.is_named:
                self.end()
                listing = None
            elif isinstance(meaning, Entry):
                listing.spoil(meaning.line, meaning.text)
            elif gap.of_kind("elision"):
                listing.cut = "elided"
        if listing is None:
            is_named = line.is_named or (is_row and bool(gap.of_kind("header")))
            listing = self._listing = self._choice.begin(gap.introduction(), is_named)
            self._first = line.moves[0]
            self.lead_into(listing, number)
        if gap.lines or not listing.length:
            assert self._first is not None
            context = self._table, self._reader, self._first.form, self._choice.strict
            self._known, self.gap = known_spellings(*context), Gap()
        return listing


def _unnumbered(text: str, step: int) -> str:
    """A line with a mark that no line holds in place of its step number, or else nothing."""
    marked = text.replace(str(step), "\n", 1)
    return "" if marked == text else marked
