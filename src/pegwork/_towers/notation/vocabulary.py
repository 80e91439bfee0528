"""The words in which moves are written, by the part that each plays. All are in lower case."""

from typing import Literal, TypeAlias

Role: TypeAlias = Literal["disk", "from", "to", "step", "peg", "filler", "stop"]


def _roles(words: dict[Role, str]) -> dict[str, Role]:
    return {word: role for role, listed in words.items() for word in listed.split()}


# A word here says what the next number or letter is. A stop word shows that a line is no move.
BEFORE = _roles(
    {
        "disk": "disk disc ring plate piece block disco disque scheibe schijf cakram đĩa "
        "диск 원반 원판 디스크 ディスク 円盤 円板 圆盘 盘 盤",
        "from": "from off src de del desde du depuis da dal do von vom van dari từ с со из 从 從",
        "to": "to onto into on dest dst al hacia hasta para vers à sur nach auf zu naar ke "
        "sang đến tới на в 到 至",
        "step": "step turn",
        "peg": "peg rod tower pole post pillar stack column needle stick spindle pin torre tour "
        "tige piquet poste varilla haste pino piolo turm stab cọc cột "
        "стержня стержень 장대 기둥 막대 탑 柱 塔 棒",
        "filler": "move moves moved moving take put place shift transfer goes go the top topmost "
        "upper of it and then now next first finally lastly we is id no number index size back "
        "mover mueve mova sposta déplacer déplace déplacez bewege bewegen lege el le la o "
        "di chuyển przenieś переместить перенести",
        "stop": "disks discs rings pegs rods towers all not never cannot can't don't if hanoi "
        "solve solving solution goal example state total 개 個 个 枚 하노이 汉诺塔 ハノイ",
    }
)
# Korean, Japanese and Chinese also say it afterwards.
AFTER = _roles(
    {
        "disk": "号盘 號盤 号圆盘 个盘 个圆盘 번원판 번째원판 번원반 번째원반",
        "from": "에서 から",
        "to": "로 へ に",
        "step": "次 步 手目 回目 단계 회",
    }
)

# Pegs that are named by their place or their purpose.
PEG_WORDS = {
    **dict.fromkeys(("left", "leftmost"), "left"),
    **dict.fromkeys(("middle", "center", "centre"), "middle"),
    **dict.fromkeys(("right", "rightmost"), "right"),
    **dict.fromkeys(("source", "start", "origin"), "source"),
    **dict.fromkeys(("auxiliary", "aux", "spare", "helper", "temp"), "spare"),
    **dict.fromkeys(("destination", "target", "end"), "target"),
}
# What such a word means when a number or a letter follows it, as in `source=0`.
PEG_WORD_ROLES: dict[str, Role] = {"source": "from", "target": "to"}

# Patterns for what prose says about a list.
NAME = r"(?:moves?|move.list|solution|answer|steps|sequence|result|output)"
ELISION = (
    r"^\W*?(?:\. ?\. ?\.(?!program)|[…⋮⋯])"
    r"|\b(?:and so (?:on|forth)|etc|omitted|brevity|truncated"
    r"|more (?:moves|steps)|pattern (?:continues|repeats)|repeat until|rest of the moves"
    r"|continu\w+ (?:for|until|similarly|in this|(?:with )?(?:the|this) (?:same|pattern)))\b"
)
TITLE = (
    r"\b(?:answer|solution|attempt|draft|corrected|revised|verif\w+|example|summary|final list"
    r"|explanation|approach|format\w*|convert|compact|(?:right|other) way|(?:second|another) try)\b"
    r"|^\W*(?:(?:the )?moves|for [0-9]+ dis[kc]s|n ?= ?[0-9]+)\W*$"
)
RETRACTION = (
    r"\b(?:wait|wrong|incorrect|mistake|oops|sorry|redo|restart|actually|instead|try again"
    r"|start (?:over|again)|(?:complete|full|final|correct) (?:list|sequence|moves))\b"
)
_PART_NOUN = r"^\W*(?:(?:phase|part|stage|section|step)s?|moves(?= [0-9]+ ?[-–])|move(?= \d+\W*$))"
PART = rf"{_PART_NOUN} ?(?:[0-9]+|[ivx]+|one|two|three)\b"
FIRST_PART = rf"{_PART_NOUN} ?(?:1|i|one)\b"
SEQUEL = r"^[\W0-9]*(?:now|next|then|finally|second|third|last|move|moving)\b|\bcontinu"
FINAL = r"\b(?:final (?:answer|solution|list|sequence|moves)|corrected|my (?:answer|solution))\b"
EXAMPLE = r"\b(?:example|template|for instance)\b|\be\.g\."
OWN_WORK = r"\b(?:(?:following|like|in) the example|complete|here(?: is|'s| are) (?:the|my))\b"
HEIGHT = r"^\W*(?:(?:for|with) (?:only |just )?[0-9]+ dis[kc]s\b.*:|(?:for )?n ?= ?[0-9]+\W*)$"
# Lines that read as a move, but may only set the task.
ENDS = r"^\W*(?:source|start)\W*:"
ROUTE = r"^\W*from \w to \w\W*$"
REVIEW = r"\b(?:verif\w+|check\w*|explanation|first few|last few)\b"
