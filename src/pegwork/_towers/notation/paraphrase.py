"""Roundabout ways to write a move, put into the plain words that `spelling` reads."""

import re
from collections.abc import Callable

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACES = ("first", "second", "third", "fourth")
_SIZES = {"small": 1, "medium": 2, "middle": 2, "large": 0, "big": 0}
_KEYS = {"d": "disk ", "f": "from ", "s": "from ", "t": "to "}
_BY_SIZE = re.compile(
    rf"(?:^|(?<=move )|\b(?<!\()the )({'|'.join(_SIZES)})(?:g?e?st)? dis[kc]\b"
    r"(?! ?\(?(?:dis[kc] )?\d)"
)

_PARAPHRASES: dict[str, str | Callable[[re.Match[str]], str]] = {
    # `disk 1 (smallest)`, `A (source)`
    r"(?<=\w) \((?:the )?[a-z]{3,}\)(?= (?:from|to)\b|\W*$)": " ",
    # `A --1--> C`
    r"^([a-z]) ?-+\(?([0-9]+)\)?-+>": r"disk \2 from \1 to ",
    # `fromPeg`, `diskId`
    r"\b(from|to|source|target|destination|disk|move)(peg|rod|tower|id|disk|number)\b": r"\1 \2",
    rf"(?<=dis[kc] )({'|'.join(_NUMBERS)})\b": lambda found: str(_NUMBERS.index(found[1]) + 1),
    rf"\b({'|'.join(_PLACES)}) (?:peg|rod|tower|pole)\b(?! \(?\w\b)": (
        lambda found: "abcd"[_PLACES.index(found[1])]
    ),
    # `move_disk(0, 2)` names no disk, and the key `"n"` no peg.
    r"dis[kc](?=\(\w, ?\w\))|(?<=\")n(?=\":)": "move",
    # `{"d": 1, "f": 0, "t": 2}`
    r'"([dfst])":': lambda found: _KEYS[found[1]],
    # `moves.append([1, 0, 2])`, but not with a program's variables
    r"^\w+\.(?:append|push)(?=\((?:'[a-z]'|\"[a-z]\"|[\W0-9])*+$)": " ",
    # In Polish, `z` is no peg and `do` does not mean "from".
    r"\b(?:dysk|krążek) ([0-9]+) ze? (?:\w{4,} )?(\w) (?:na|do) (?:\w{4,} )?(\w)\b": (
        r"disk \1 from \2 to \3"
    ),
    # `moves 1-3` heads a part of the list.
    r"^moves [0-9]+ ?[-–] ?[0-9]+\W*$": "not",
    # `disk 3 is now on C` tells where a disk is, and moves nothing.
    r"\bis (?:now )?on (?:\w+ )?\w\W*$": "not",
}
_RULES = [(re.compile(pattern), plain) for pattern, plain in _PARAPHRASES.items()]


def paraphrased(text: str) -> str:
    """A tidied text in plainer words."""
    text = text.removeprefix("<").removesuffix(">").removesuffix("/")
    for pattern, plain in _RULES:
        text = pattern.sub(plain, text)
    return text


def numbered_by_size(text: str) -> str | None:
    """The text with `the smallest disk` as `disk 1`, if it names a disk so. The largest is 0."""
    found = _BY_SIZE.search(text)
    return found and text.replace(found[0], f"disk {_SIZES[found[1]]}", 1)
