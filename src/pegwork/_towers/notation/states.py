"""Text that shows the pegs. It is made of the same numbers and letters as a move."""

import re

from pegwork._towers.notation.vocabulary import PEG_WORDS

_PEG = r"(?:(?:peg|rod|tower|pole|stack) ?\w\w?|[a-z])"
_STACK = r"\[[0-9, ]*+\]"
_NAMED_STACK = rf"[({{]?[\"']?{_PEG}[\"']? ?[:=] *{_STACK}"
_STATE = re.compile(
    rf"(?:now,? )?[({{]?{_PEG} ?[:=] *(?:[0-9\[(|;,]|empty|-*$|[a-z] ?[:=])"
    rf"|{_NAMED_STACK}|{_PEG} ?(?:{_STACK}|\|[0-9 ]*)$"
    rf"|(?:{'|'.join(PEG_WORDS)})(?: peg| rod)?(?: \(\w\))? ?: ?(?:{_STACK}|\(?empty)"
    r"|(?:\w+ )?(?:state|position|pegs|towers)\b[^:=]{0,30}[:=]"
)
_STACKS = re.compile(r"\[?(?:\s*+\[[0-9,\s]*+\]\s*+,?){3,26}+(?!\s*+\[)")
_FIRST_STACK = re.compile(rf" (?:(?P<named>{_NAMED_STACK})|\[?{_STACK})")
_CAPTION = r"(?:[a-z]+ ){0,3}[a-z]+(?: [0-9]+)? ?:"


def is_position(text: str, at: int, end: int) -> bool:
    """Stacks look like moves, but hold no 0, and name no disk twice or leave a peg empty."""
    found = _STACKS.match(text, at, end)
    if found is None:
        return False
    disks = re.findall("[0-9]+", found[0])
    has_empty_peg = re.search(r"\[\s*\]", found[0]) is not None
    return "0" not in disks and (len(set(disks)) == len(disks) or has_empty_peg)


def is_stack(text: str) -> bool:
    """Whether a line holds just three numbers, which fall as the disks of a stack do."""
    found = re.fullmatch(r"\W*([1-9][0-9]?)[, ]+([1-9][0-9]?)[, ]+([1-9][0-9]?)\W*", text)
    return found is not None and int(found[1]) > int(found[2]) > int(found[3])


def is_state(text: str) -> bool:
    """Whether a tidied line only shows the pegs, or one of them."""
    if _STATE.match(text) or is_position(text, 0, len(text)):
        return not re.fullmatch("n ?= ?[0-9]+", text)  # the number of disks
    caption = before_state(text) or ""
    return bool(caption and re.fullmatch(_CAPTION, caption)) and " to " not in caption


def before_state(text: str) -> str | None:
    """What stands before the stacks with which a tidied line goes on, if it does."""
    found = _FIRST_STACK.search(text) if "[" in text else None
    if found and (found["named"] or is_position(text, found.start() + 1, len(text))):
        return text[: found.start()]
    return None
