"""What the lines between two moves mean: nothing, a fault in the list, or a new list."""

import re
from typing import Literal, NamedTuple

from pegwork._towers.notation import vocabulary
from pegwork._towers.notation.lines import Kind
from pegwork._towers.notation.markup import is_heading, says, tidy

# Of a long gap only the two ends matter.
_KEPT_AT_EACH_END = 8
_PEG_NAME = rf"(?<![a-z])(?:[a-z]|{'|'.join(vocabulary.PEG_WORDS)})(?![a-z])"


class Entry(NamedTuple):
    """A line without moves. `number` is the value of a count."""

    kind: Kind
    text: str
    line: int
    after_blank: bool
    number: int | None = None

    def says(self, pattern: str) -> bool:
        return says(pattern, tidy(self.text))


class Gap:
    """The lines since the last move."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.lines = 0
        self.ends_blank = False
        # Whether a line like `---` is among them.
        self.has_rule = False
        # The last line, if the text stops in it.
        self.unended: Entry | None = None

    def add(self, kind: Kind, text: str, line: int, number: int | None = None) -> None:
        self.lines += 1
        if kind not in ("blank", "state"):
            self.entries.append(Entry(kind, text, line, self.ends_blank, number))
            if len(self.entries) > 2 * _KEPT_AT_EACH_END:
                del self.entries[_KEPT_AT_EACH_END]
        is_unended = not text.endswith("\n") and text.strip()
        self.unended = Entry(kind, text, line, self.ends_blank, number) if is_unended else None
        self.has_rule |= kind == "blank" and text.startswith(("---", "===", "***", "___"))
        self.ends_blank = kind == "blank"

    def of_kind(self, *kinds: Kind) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in kinds]

    def first(self, *passing: Kind) -> Entry | None:
        """The entry that follows the list before, passing over comments and the given kinds."""
        return next((e for e in self.entries if e.kind not in ("comment", *passing)), None)

    def last(self, *passing: Kind) -> Entry | None:
        """The same for the entry that leads up to the next list."""
        return next((e for e in self.entries[::-1] if e.kind not in ("comment", *passing)), None)

    def introduction(self) -> str:
        """The tidied words that lead up to the next list. A heading reads as if it had a colon."""
        words = self.of_kind("prose", "comment")
        if not words:
            return ""
        text = tidy(words[-1].text)
        return text + ":" if _is_heading(words[-1]) and not text.endswith((":", "=")) else text

    def meaning(
        self, steps: tuple[int | None, int | None], is_enclosed: bool
    ) -> Literal["same list", "new list"] | Entry:
        """Judge the gap; an entry is a line of the list that cannot be read.

        `steps` number the moves on either side. Tags or a fence may enclose them both.
        """
        before, after = steps
        if before is not None and after == before + 1 and not self.of_kind("broken"):
            return "same list"
        prose = self.of_kind("prose")
        if self._announces_a_list():
            return "new list"
        titles = self.of_kind("prose", "comment")
        is_sequel = any(e.says(vocabulary.PART) or e.says(vocabulary.SEQUEL) for e in titles)
        if after == 1 and (before or 0) > 1 and not is_sequel:
            return "new list"
        if self.of_kind("fence", "header") and self.lines > 1:
            goes_on = any(e.says(vocabulary.PART) or e.says("continu") for e in titles)
            return "same list" if goes_on else "new list"
        is_step_missing = before is not None and after not in (None, 1)
        parts = [] if is_step_missing else [e for e in titles if e.says(vocabulary.PART)]
        strays = [
            entry
            for entry in self.of_kind("prose", "broken", "count")
            if not _is_heading(entry) and entry not in parts
        ]
        if not strays:
            goes_on = is_enclosed or is_sequel or all(map(_is_subtitle, prose))
            return "same list" if goes_on else "new list"
        skips_a_step = before is not None and after == before + 2
        if not prose or is_enclosed or skips_a_step or not self._is_set_apart():
            return strays[0]
        is_later_part = parts and not any(e.says(vocabulary.FIRST_PART) for e in parts)
        if not is_later_part:
            return "new list"
        return next((entry for entry in strays if entry.kind != "prose"), "same list")

    def has_heading(self) -> bool:
        return any(is_heading(entry.text) for entry in self.of_kind("prose", "comment"))

    def _is_set_apart(self) -> bool:
        after_blank = any(entry.after_blank for entry in self.of_kind("prose"))
        return self.ends_blank or after_blank or self.has_heading()

    def _announces_a_list(self) -> bool:
        return any(
            entry.says(vocabulary.TITLE)
            or (entry.kind != "comment" and entry.says(vocabulary.RETRACTION))
            for entry in self.of_kind("prose", "comment", "elision")
        )


def _is_heading(entry: Entry) -> bool:
    return entry.kind == "comment" or is_heading(entry.text)


def _is_subtitle(entry: Entry) -> bool:
    """Whether a heading is in bold and presents no list, like `**Rebuild the tower**`."""
    return entry.text.startswith("**") and not entry.says(rf"\b{vocabulary.NAME}\b|:$")


def is_half_written(text: str, whole: str) -> bool:
    """Whether `text` is how a line like `whole` begins."""
    words = tidy(text)
    if not words:  # only markup
        return whole.lstrip().startswith(text.strip())
    stem = words.rstrip("abcdefghijklmnopqrstuvwxyz")
    last = words[len(stem) :]  # it may have lost its end
    may_be_peg = len(last) == 1 or any(peg.startswith(last) for peg in vocabulary.PEG_WORDS)
    beginnings = _shape(stem) + last, _shape(stem) + ("@" if may_be_peg else last)
    return _shape(tidy(whole)).startswith(beginnings)


def _shape(words: str) -> str:
    return re.sub(_PEG_NAME, "@", re.sub("[0-9]+", "0", words))
