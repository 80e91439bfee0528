"""One move, however it is spelled.

There is no pattern for each style. The numbers and single letters of a phrase are its values; the
words beside a value may say what it is; the other values fill disk, source and target in order.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, TypeAlias

from pegwork._core.integers import brief, from_digits
from pegwork._towers.notation.paraphrase import numbered_by_size, paraphrased
from pegwork._towers.notation.vocabulary import AFTER, BEFORE, PEG_WORD_ROLES, PEG_WORDS, Role

# `pair` and `triple` are bare numbers. In `loose` (`2 A B`) and `label` (`2: A -> B`) nothing says
# that the first number is a disk, so it may turn out to count the steps. `sized` names a disk by
# its size, and there disk 0 is the largest.
Form: TypeAlias = Literal["plain", "pair", "triple", "loose", "label", "sized"]

_MAX_UNKNOWN_WORDS = 2
_MAX_VALUES = 4
_LETTER = r"[a-zß-ɏạ-ỹа-яё]"
_TOKEN = re.compile(
    r"(?P<number>(?:(?<![\w)\]-])-)?[0-9]+)(?:\.0+(?![0-9]))?(?P<ordinal>st|nd|rd|th)?(?!\.?[0-9])"
    rf"|(?P<word>{_LETTER}+(?:'t)?)"
    r"|(?P<arrow>[-=~]*>+|[-–—]+|[→⇒⟶⟹➔➜➝➞➡↦⇨⇢⮕▶])"
    r"|(?P<colon>[:=])"
    r"|(?P<eastern>[ᄀ-ᇿ぀-ヿ一-鿿가-힣](?:[ ]?[぀-ヿ一-鿿가-힣])*)"
    r"|[\s,;|.!()\[\]{}\"'‘’“”_#、。]+|(?P<other>.)"
)
_EASTERN_WORD = "|".join(
    sorted((word for word in (*AFTER, *BEFORE) if word >= "ᄀ"), key=len, reverse=True)
)
# After a word for a peg, the peg's real name: `source A`, `"target_peg": "left"`
_NAME_FOLLOWS = (
    r"[\s_\"':=(]*(?:(?:peg|rod|tower)[\s\"':=(]*){0,2}(?:[0-9]|[a-z]\b)"
    rf"|[ _]?(?:peg|rod|tower)?[\"']? ?[:=][ \"']*(?:{'|'.join(PEG_WORDS)})"
)
# An `a` in Spanish, Portuguese or Italian may mean "to", but only before the last peg.
_LAST_PEG = r" (?:la )?(?:(?:torre|haste|varilla) )?\w\W*"
# How the nouns begin that follow the Portuguese article `o`.
_NOUNS = (" disc", " pino")
# `d1`, `p3`, `t2`
_INITIALS: dict[str, Role] = {"d": "disk", "p": "peg", "t": "peg", "r": "peg"}


class Written:
    """A move as someone wrote it. A peg is a capital, a number or one of `PEG_WORDS`, as text.

    Make one with `written`: equal moves are then mostly one object, which hashes fastest.
    """

    __slots__ = ("disk", "form", "source", "target")

    def __init__(self, disk: int | None, source: str | None, target: str, form: Form) -> None:
        self.disk, self.source, self.target, self.form = disk, source, target, form

    def __str__(self) -> str:
        disk = "" if self.disk is None else f"disk {brief(self.disk)} "
        disk = "the largest disk " if self.is_of_largest else disk
        return f"{disk}{'' if self.source is None else f'from {self.source} '}to {self.target}"

    @property
    def is_of_largest(self) -> bool:
        return self.disk == 0 and self.form == "sized"

    def goes_as(self, other: "Written") -> bool:
        """Whether both lead between the same pegs, and name no different disks."""
        is_one_disk = self.disk == other.disk or not (self.disk and other.disk)
        return is_one_disk and (self.source, self.target) == (other.source, other.target)

    def is_spelled_like(self, other: "Written") -> bool:
        """Whether both say the same things about a move, and name pegs in the same way."""
        mine, its = ((m.form, m.disk is None, is_number(m.target)) for m in (self, other))
        return mine == its

    def clashes_with(self, first: "Written") -> bool:
        """Whether this has a number too many or too few for a list that began with `first`."""
        return {self.form, first.form} == {"pair", "triple"}


@lru_cache(maxsize=1 << 12)
def written(disk: int | None, source: str | None, target: str, form: Form = "plain", /) -> Written:
    return Written(disk, source, target, form)


def is_number(name: str) -> bool:
    return name[-1].isdigit()


def signed(digits: str) -> int:
    return -from_digits(digits[1:]) if digits[0] == "-" else from_digits(digits)


@lru_cache(maxsize=1 << 12)
def read_move(text: str) -> Written | None:
    """The move that the whole of a tidied text spells, if it spells one."""
    numbered = numbered_by_size(text)
    phrase = _Phrase(paraphrased(numbered or text))
    move = phrase.move() if phrase.is_whole else None
    return written(move.disk, move.source, move.target, "sized") if move and numbered else move


def may_begin_with_move(text: str) -> bool:
    """A quick test that rules out most prose."""
    unknown = 0
    for word in text.split(" ", _MAX_UNKNOWN_WORDS + 6)[:-1]:
        if not (word.isascii() and word.isalpha() and len(word) > 1):
            break
        unknown += len(word) > 2 and word not in BEFORE and word not in PEG_WORDS
        if unknown > _MAX_UNKNOWN_WORDS or BEFORE.get(word) == "stop":
            return False
    return len(_Phrase(paraphrased(numbered_by_size(text) or text)).values) >= 2


class _Phrase:
    """The values in a text and their roles, up to the first thing that no move holds."""

    def __init__(self, text: str) -> None:
        self.values: list[str] = []
        self._roles: list[Role | None] = []
        self._pending: Role | None = None
        self._unknown = 0
        self._last = ""
        self._is_bare = True
        self._is_open = text.startswith(("[", "(")) and "]" not in text and ")" not in text
        self._is_label = self._is_keyed = self._is_amount = False
        self.is_whole = all(self._take(kind, token) for kind, token in _tokens(text))

    def _take(self, kind: str, token: str) -> bool:
        last, self._last = self._last, kind
        self._is_bare &= kind == "number"
        if kind in ("number", "ordinal", "letter"):
            self.values.append(token)
            self._roles.append(self._pending)
            self._pending = None
            return len(self.values) <= _MAX_VALUES
        if kind == "after" and self.values:
            self._roles[-1], self._pending = AFTER[token], None
        elif kind == "colon" and last in ("number", "letter"):
            self._is_label = self._roles == [None]
            return len(self.values) == 1 and last == "number"
        elif kind == "colon":
            self._is_keyed |= not self.values  # `"move": 4` may count the steps
        elif kind == "purpose":  # in "from destination C" it is only what the peg is called
            return self._take_word("peg" if self._pending in ("from", "to") else token, last)
        elif kind == "arrow":
            self._pending = "to" if self.values else self._pending
        elif kind == "word":
            return self._take_word(token, last)
        return kind != "other"

    def _take_word(self, word: str, last: str) -> bool:
        role = BEFORE.get(word)
        if {role, self._pending} == {"from", "to"}:
            return False
        if role is None:
            self._unknown += 1
            self._last = "unknown"
        elif role == "disk" and last == "number" and self.values == ["1"] and not self._roles[0]:
            self._is_amount = True  # "move 1 disk from A to C"
        elif role in ("disk", "from", "to", "step") or (role == "peg" and not self._pending):
            self._pending = role
        elif role == "peg" and self._pending == "disk":
            self._pending = None
        return role != "stop" and self._unknown <= _MAX_UNKNOWN_WORDS

    def move(self) -> Written | None:
        if self._pending in ("from", "to") or self._last == "unknown":
            return None
        slots = self._slots()
        if slots is None or (self._is_bare and self._is_open):
            return None
        disk, source, target = slots.get("disk"), slots.get("from"), slots["to"]
        if disk is not None and not is_number(disk):
            return None
        if source is not None and is_number(source) != is_number(target):
            return None
        if self._unknown and not (disk and source and {"from", "to"} <= set(self._roles)):
            return None
        if disk is None or self._is_amount:
            form: Form = "pair" if self._is_bare else "plain"
            return written(None, source, target, form) if source and not self._is_label else None
        return written(signed(disk), source, target, self._form())

    def _slots(self) -> dict[Role, str] | None:
        pairs = [
            (None if role == "peg" or (role == "disk" and not is_number(value)) else role, value)
            for role, value in zip(self._roles, self.values, strict=True)
            if role != "step"
        ]
        has_spare_number = len(pairs) == 4 and pairs[0][0] is None and is_number(pairs[0][1])
        if has_spare_number and (pairs[1][0] or not is_number(pairs[2][1])):
            del pairs[0]  # it numbers the step
        if [role for role, _ in pairs[-2:]] == ["to", "to"]:  # "1-A-C", "disk 1 on A to C"
            pairs[-2] = "from", pairs[-2][1]
        slots: dict[Role, str] = {role: value for role, value in pairs if role}
        unmarked = [value for role, value in pairs if not role]
        order: tuple[Role, ...] = ("disk", "from", "to") if len(pairs) == 3 else ("from", "to")
        free = [role for role in order if role not in slots]
        if len(pairs) == 2 and slots.keys() == {"disk", "to"}:
            return slots
        if len(pairs) != len(order) or len(free) != len(unmarked):
            return None
        return slots | dict(zip(free, unmarked, strict=True))

    def _form(self) -> Form:
        if self._is_bare:
            return "triple"
        if "disk" in self._roles or len(self.values) > 3:
            return "plain"
        return "label" if self._is_label or self._is_keyed else "loose"


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup
        if kind in ("number", "ordinal"):
            yield kind, found["number"]
        elif kind == "word" and len(found[0]) > 2 and found[0] not in PEG_WORDS:
            yield kind, found[0]
        elif kind == "word":
            yield from _word_tokens(found[0], text[found.end() : found.end() + 24], text)
        elif kind == "eastern":
            for word in re.findall(_EASTERN_WORD, found[0].replace(" ", "")):
                yield "after" if word in AFTER else "word", word
        elif kind:
            yield kind, found[0]


def _word_tokens(word: str, following: str, text: str) -> Iterator[tuple[str, str]]:
    """Tell a peg from a word that looks like one, by what follows it."""
    if word in PEG_WORDS:
        name = PEG_WORDS[word]
        if re.match(_NAME_FOLLOWS, following):
            yield "purpose", PEG_WORD_ROLES.get(name, "peg")
        else:
            yield "letter", name
    elif word in _INITIALS and following.lstrip("_{")[:1].isdigit():
        yield "word", _INITIALS[word]
    elif word == "a" and following.startswith((" disk", " disc", " ring")):
        yield "word", "the"
    elif (
        word == "a"
        and re.search(r"\b(?:del?|desde|da) ", text)
        and text.endswith(following)
        and re.fullmatch(_LAST_PEG, following)
    ):
        yield "word", "to"
    elif word.isascii() and len(word) == 1 and not (word == "o" and following[:5] in _NOUNS):
        yield "letter", word.upper()
    elif re.fullmatch("[a-h]{2}", word) and not (word in BEFORE and following.strip()):
        yield from (("letter", letter) for letter in word.upper())
    else:
        yield "word", word
