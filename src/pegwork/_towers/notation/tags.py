"""The marks with which a model's reply sets off its thinking and its answer."""

import re
from typing import NamedTuple

_THINKING = r"(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|scratchpad)"
_ANSWER = r"(?:final[_ ])?answer|solution"
_ENDS_THINKING = (
    rf"</{_THINKING}>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>"
    r"|\.\.\.done thinking\."
)
_OPENS_THINKING = (
    rf"<{_THINKING}>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis<\|message\|>"
)
# The first character is tested apart, which lets the search skip most of the text.
_TAG = re.compile(
    rf"(?=[<\[◁.])(?:(?P<think>{_OPENS_THINKING})|(?P<end_think>{_ENDS_THINKING})"
    rf"|(?P<answer><(?:{_ANSWER})>)|(?P<end_answer></(?:{_ANSWER})>))",
    re.IGNORECASE,
)


class Tag(NamedTuple):
    start: int
    end: int
    opens: bool
    is_thinking: bool


def may_have_tags(text: str) -> bool:
    """A test that is far quicker than `find_tag`."""
    if "<" in text or "◁" in text or ("K" in text and "THINK]" in text):
        return True
    return "g" in text and "done thinking" in text


def find_tag(text: str, at: int = 0) -> Tag | None:
    found = _TAG.search(text, at)
    if found is None:
        return None
    kind = found.lastgroup or ""
    return Tag(*found.span(), opens=not kind.startswith("end"), is_thinking=kind.endswith("think"))


def end_of_thinking(text: str, at: int) -> int | None:
    """Where the next tag that ends thinking begins."""
    while tag := find_tag(text, at):
        if tag.is_thinking and not tag.opens:
            return tag.start
        at = tag.end
    return None
