"""What one line of an answer is: moves, a count, a comment, prose, or a move gone wrong."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from pegwork._core.integers import from_digits
from pegwork._towers.notation import vocabulary
from pegwork._towers.notation.markup import says, tidy
from pegwork._towers.notation.spelling import Written, is_number, may_begin_with_move, read_move
from pegwork._towers.notation.states import before_state, is_state

Kind: TypeAlias = Literal[
    "moves", "blank", "comment", "state", "fence", "count", "header", "elision", "prose",
    "broken",  # meant as a move, but not one
    "stub",  # the same at the very end of a line of moves, where the text may have been cut
]  # fmt: skip
MoveReader: TypeAlias = Callable[[str], Written | None]

_MAX_REMARK_TRIES = 6
_LONGEST_CACHED = 300

_BULLET = re.compile(r"(?:(?:[-+•·>–✓✔✅➡▶👉🔹]+|\[[x ]\]|[a-z]\)|[a-z]\.(?= move)) +)*")
_STEP = re.compile(
    r"(?:#+ )?(?:step ?#?([0-9]{1,18})\b(?:/[0-9]+)? ?[-:.)]?|\[(?:step|move) ([0-9]{1,18})\]"
    r"|(?:move|turn) ?#?([0-9]{1,18})(?:/[0-9]+)? ?[:.)](?![0-9])"
    r"|#?([0-9]{1,18})(?:\.(?![0-9])|\)|:(?= *(?:move|dis[kc]|[\[(])))|#([0-9]{1,18}):"
    r"|\(([0-9]{1,18})\)) *"
)
_COMMENT = re.compile(r"(?=[-#%;/<])(?:^(?:#|%|;|-- )|#(?![0-9])|//|/\*|<!--)")
_COUNT_WORDS = r"(?:total|number|of|moves?|steps?|count|in|done|solved|총|이동|횟수|회|번|共|次|步)"
_COUNT = re.compile(
    rf"(?:{_COUNT_WORDS}[ :=,;|]*)*+([0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]+)"
    rf"(?: ?{_COUNT_WORDS})*+[ .!,;|]*"
)
_LEAD = re.compile(rf"[^:=]{{0,60}}?\b{vocabulary.NAME}\b[^:=0-9]{{0,30}}?(?:[:=]| is:? | are:? )")
# Other words before the moves of a line: a program's question, or a greeting.
_PROMPT = r"[^:0-9]{0,60}?(?:enter|input|how many|입력|输入)[^:?0-9]{0,40}[:?]"
_GREETING = r"(?:sure|here|ok)[^:0-9]{0,60}:"
# Between several moves on one line, from the surest separator to the least sure.
_SEPARATORS = (
    r"(?<=[\])}])(?:[ ,;]*| ?(?:→|->) ?)(?=[\[({])",
    r" [0-9]+[.)] |[;|]|\. |,? (?:and )?then\b|, and\b",
    r" [0-9]+[.)] |[;|,]|\. | (?:and )?then\b| and\b",
    r" +",
)
_REMARK = (
    r"[(\[{:✓✔✅—]|(?:[;|]|[.,] | - )(?! ?(?:[0-9]|[a-z]\b(?! ?[:=])))"
    r"| (?:using|via|on top|so that|because|since|in order|to (?:free|make|clear|expose))\b"
    r"|\"state|(?:→|[-=]>)(?= ?(?:\[|\w+ ?\w?:))"
)
_BROKEN = (
    r"(?!.*\b(?:disks|discs|rings|moves|all|tower|stack|largest|smallest)\b)"
    r"(?:move|dis[kc](?!.* is now on ))(?![a-z]).*\b(?:[0-9]+|[b-h])\b.*(?<!:)"
    r"|[\[(]?(?:(?:-?[0-9]++|[a-z?]\b)[-, \t;|>→]*+){2,}+[\])]?,?"
    r"|[\[(][0-9].{0,20}|(?:[0-9]+|[a-z]) ?(?:-*>|→|,)"
)
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}-[0-9]{2}-[0-9]{4}")


class Line(NamedTuple):
    """A line, read. `number` is the step of its moves, or the value of a count."""

    kind: Kind
    moves: tuple[Written, ...] = ()
    number: int | None = None
    # What else stands on a line of moves.
    tail: Kind | None = None
    is_named: bool = False


def read_line(text: str, reader: MoveReader = read_move) -> Line:
    """Read a line without a bracketed list on it. `reader` knows how one move is spelled."""
    return (_read_short_line if len(text) <= _LONGEST_CACHED else _read_line)(text, reader)


def _read_line(text: str, reader: MoveReader) -> Line:
    if text.lstrip().startswith(("```", "~~~")) and text.count("```") < 2:
        return Line("fence")
    text = tidy(text)
    if reader is not read_move and (move := reader(text)):
        return Line("moves", (move,))
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    read_body = _read_short_body if len(text) <= _LONGEST_CACHED else _read_body
    step = _STEP.match(text)
    if step is None:
        return read_body(text, reader)
    line = read_body(text[step.end() :], reader)
    if line.moves:
        return line._replace(number=int(step[step.lastindex or 0]))
    if text[0] == "#" or (line.kind == "blank" and _heads_a_later_move(text)):
        return Line("comment")
    return Line("broken") if line.kind == "count" else line


def _heads_a_later_move(text: str) -> bool:
    return says(vocabulary.PART, text) and not says(vocabulary.FIRST_PART, text)


def _read_body(text: str, reader: MoveReader) -> Line:
    if comment := _COMMENT.search(text):
        aside: Kind = "elision" if says(vocabulary.ELISION, text[comment.end() :]) else "comment"
        before = _read_body(text[: comment.start()].strip(), reader)
        return Line(aside) if before.kind == "blank" else before._replace(tail=before.tail or aside)
    if not (text[:1].isalnum() or re.search(r"[^\W_]", text)):
        return Line("elision" if says(vocabulary.ELISION, text) else "blank")
    if count := _COUNT.fullmatch(text):
        if re.match(r"(?:move|step)(?: number)?[ :=]*[0-9]", text):  # a heading over one move
            return Line("blank")
        return Line("count", number=from_digits(count[1].replace(",", "")))
    if reader is read_move and is_state(text):
        return Line("state")
    if line := _moves_in(text, reader):
        return line
    return _moves_after_words(text, reader) or Line(_kind_without_moves(text))


def _moves_after_words(text: str, reader: MoveReader) -> Line | None:
    if not (":" in text or "=" in text or "?" in text or " is " in text or " are " in text):
        return None
    name = _LEAD.match(text)
    lead = name or re.match(_PROMPT, text) or re.match(_GREETING, text)
    line = _moves_in(text[lead.end() :].strip(), reader) if lead else None
    if lead is None or line is None or says(vocabulary.EXAMPLE, lead[0]):
        return None
    return line._replace(is_named=bool(name) and len(line.moves) > 1, tail=line.tail or "comment")


_read_short_line = lru_cache(maxsize=1 << 12)(_read_line)
_read_short_body = lru_cache(maxsize=1 << 12)(_read_body)


def _kind_without_moves(text: str) -> Kind:
    if (text[0] in ".([…" or text.count(" ") < 8) and says(vocabulary.ELISION, text):
        return "elision"
    return "broken" if re.fullmatch(_BROKEN, text) and not _DATE.match(text) else "prose"


def _moves_in(text: str, reader: MoveReader) -> Line | None:
    if reader is read_move and (not may_begin_with_move(text) or _DATE.match(text)):
        return None
    if len(text) <= _LONGEST_CACHED:
        if (head := before_state(text)) and (move := reader(head.rstrip(" -=>→:|"))):
            return Line("moves", (move,), tail="comment")
        if move := reader(text):
            return Line("moves", (move,), tail="elision" if text.endswith("...") else None)
    splits = (_several(text, separator, reader) for separator in _SEPARATORS)
    line = max(splits, key=lambda line: (len(line.moves), not line.tail))
    if len(line.moves) == 2 and _restates(*line.moves):
        return Line("moves", line.moves[:1], tail=line.tail or "comment")
    if len(line.moves) > 1 or line.tail == "elision":
        return line if line.moves else None
    return _remarked(text, reader) or (line if line.tail in ("broken", "stub") else None)


def _restates(move: Written, other: Written) -> bool:
    """Whether one move is given both as bare numbers and in words."""
    return move.goes_as(other) and {move.form, other.form} == {"triple", "plain"}


def _several(text: str, separator: str, reader: MoveReader) -> Line:
    """The moves with which a line begins, if `separator` parts them."""
    text, dots, rest = text.partition("...")
    stripped = (piece.strip(" ,;|.") for piece in re.split(separator, text))
    pieces = [piece for piece in stripped if piece.strip('[]{}"')]
    moves: list[Written] = []
    for piece in pieces:
        move = _read_piece(piece, reader)
        if move is None or (moves and move.clashes_with(moves[0])):
            is_last = len(moves) + 1 == len(pieces)
            return Line(
                "moves", tuple(moves), tail=_kind_of_rest(piece, is_last) if moves else None
            )
        moves.append(move)
    if dots and rest.count("...") < _MAX_REMARK_TRIES:
        moves += _several(rest, separator, reader).moves
    return Line("moves", tuple(moves), tail="elision" if dots else None)


def _read_piece(piece: str, reader: MoveReader) -> Written | None:
    if len(piece) > _LONGEST_CACHED:
        return None
    step = _STEP.match(piece)
    return reader(piece[step.end() :] if step else piece)


def _kind_of_rest(piece: str, is_last: bool) -> Kind:
    """What follows the moves of a line: only a last sentence is harmless."""
    if says(vocabulary.ELISION, piece):
        return "elision"
    if not is_last:
        return "broken"
    return "comment" if _kind_without_moves(piece) == "prose" else "stub"


def _remarked(text: str, reader: MoveReader) -> Line | None:
    """One move and a remark on it, which may restate the move but not add another."""
    for _, start in zip(range(_MAX_REMARK_TRIES), re.finditer(_REMARK, text), strict=False):
        head, remark = text[: start.start()], text[start.start() :]
        move = reader(head) if len(head) <= _LONGEST_CACHED else None
        if move is None or not _is_remark(remark, move):
            continue
        pieces = re.split(rf"{_REMARK}|\b(?:or|and|but)\b", remark)
        others = (reader(piece[:_LONGEST_CACHED]) for piece in pieces)
        if any(other and _differ(move, other) for other in others):
            return Line("moves", (move,), tail="broken")
        return Line("moves", (move,), tail="comment")
    return None


def _is_remark(text: str, move: Written) -> bool:
    """Bare numbers could be more of the move, unless brackets and the move's own words say not."""
    if text[0] in "[(" and move.form not in ("pair", "triple"):
        return True
    return says(r"[^\W0-9]|[\[|✓✔✅]", text[1:] or text)


def _differ(move: Written, other: Written) -> bool:
    if other.form in ("pair", "triple") or is_number(move.target) != is_number(other.target):
        return False  # a stack, or the same move in other names
    return other.target != move.target or other.source not in (None, move.source)
