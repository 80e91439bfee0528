"""The text of an answer, out of whatever a model's interface wrapped it in."""

import json
from typing import Any

from pegwork._core.errors import InputError
from pegwork._core.integers import described
from pegwork._core.text import decode

# The keys that lead from a response to its message, and from a message to its text.
_WRAPPERS = ("choices", "candidates", "message", "content", "parts", "text")
_THOUGHTS = ("thinking", "redacted_thinking", "reasoning")


def answer_text(answer: object) -> str:
    """The text of an answer given as text, as nothing, as a list of moves, or as a chat."""
    try:
        text = _text(answer)
        return _as_json(answer) if text is None else text
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise InputError(f"an answer is text or a list of moves, not {described(answer)}") from None


def _as_json(moves: object) -> str:
    return json.dumps(moves, ensure_ascii=False, default=lambda array: array.tolist())


def _text(answer: Any) -> str | None:
    """None for data that is no wrapped text, such as moves."""
    if answer is None or isinstance(answer, str):
        return answer or ""
    if isinstance(answer, bytes):
        return decode(answer)
    if isinstance(answer, dict):
        return _text_of_object(answer)
    if not isinstance(answer, list | tuple) or not answer:
        return None
    if isinstance(answer[-1], dict) and "role" in answer[-1]:
        return _text(answer[-1])
    parts = []
    for part in answer:
        if part is None or (text := _text(part)) is None:
            return None
        parts.append(text)
    return "\n".join(parts)


def _text_of_object(answer: dict[str, Any]) -> str | None:
    if answer.get("type") in _THOUGHTS or answer.get("thought") is True:
        return ""
    if "moves" in answer or "to" in answer:
        return None
    for key in _WRAPPERS:
        if key in answer:
            inner = answer[key]
            is_choice = key in ("choices", "candidates") and isinstance(inner, list)
            text = _text(inner[:1] if is_choice else inner)
            return _as_json(inner) if text is None else text
    return "" if "role" in answer else None
