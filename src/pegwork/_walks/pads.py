"""Pads: where each key lies, from a name, a size, or rows as people type them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, product

from pegwork._core.errors import InputError
from pegwork._core.numerals import parse_number
from pegwork._core.text import quoted
from pegwork._walks.board import Place, admit, sorted_names

PADS = {"phone": "123\n456\n789\n.0.", "calculator": "789\n456\n123\n0.."}
_GAPS = (".", "")
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def read_size(text: str) -> tuple[int, int]:
    """The columns and rows of a pad written like `8x8`."""
    sides = re.split("[xX×]", text)
    try:
        columns, rows = map(parse_number, sides)
    except ValueError:
        raise InputError(
            f"{quoted(text)} is not a pad; choose {', '.join(PADS)}, a size like 8x8, or @FILE"
        ) from None
    if min(columns, rows) < 1:
        raise InputError(f"the pad {quoted(text)} has no keys; each side must be 1 or more")
    admit(max(columns, rows))
    admit(columns * rows)
    return columns, rows


def rectangle(columns: int, rows: int) -> dict[str, Place]:
    """Keys named as in chess, in order: `a1` at the bottom left, and column `aa` after `z`."""
    files = ("".join(letters) for size in count(1) for letters in product(_LETTERS, repeat=size))
    ranks = [(str(rows - row), row) for row in reversed(range(rows))]
    return {
        file + rank: (column, row)
        for column, file in enumerate(islice(files, columns))
        for rank, row in ranks
    }


def read_pad(text: str) -> dict[str, Place]:
    """The keys, in order, of a pad with a row a line."""
    admit(text.count("\n"))
    return place_keys(_cells(text.split("\n")))


def place_keys(rows: Iterable[Sequence[str]]) -> dict[str, Place]:
    """The keys, in order, of rows of cells."""
    places: dict[str, Place] = {}
    for row, cells in enumerate(rows):
        admit(len(places) + len(cells) - sum(map(cells.count, _GAPS)))
        for column, name in enumerate(cells):
            if name in places:
                raise InputError(
                    f"the key {quoted(name)} on line {row + 1} of the pad is already on line "
                    f"{places[name][1] + 1}; give each key its own name, with spaces between "
                    "names longer than one character, and write . for a gap"
                )
            if name not in _GAPS:
                places[name] = column, row
    if not places:
        raise InputError("the pad has no keys; write a row of keys a line, with . for a gap")
    left, top = map(min, zip(*places.values(), strict=True))
    return {name: (places[name][0] - left, places[name][1] - top) for name in sorted_names(places)}


def spreadsheet_rows(lines: Sequence[str], least: int) -> list[list[str]] | None:
    """Cells between commas, semicolons or tabs, if one of them occurs `least` times or more."""
    for delimiter in "\t;,":
        if sum(line.count(delimiter) for line in lines) >= least:
            import csv

            try:
                cells = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
                rows = [[cell.strip() for cell in row] for row in cells]
            except csv.Error:
                continue
            if max(map(len, rows)) > 1 and not any(" " in c for row in rows for c in row):
                return rows
    return None


def _cells(lines: list[str]) -> Iterable[Sequence[str]]:
    # Once, a comma can be a key; twice, it can only stand between keys.
    table = spreadsheet_rows([line.rstrip() for line in lines], least=2)
    if table is not None and any(sum(map(bool, row)) > 1 for row in table):
        return table
    return _typed_rows([line.expandtabs().rstrip() for line in lines])


def _typed_rows(lines: list[str]) -> Iterator[list[str]]:
    words = [line.split() for line in lines]
    spaced = [row for row in words if len(row) > 1]
    widest = max(map(len, spaced), default=0)
    short_names = all(len(word) == 1 for row in spaced for word in row)
    taken = {word for row in spaced for word in row} - {"."}
    rows = []
    for line, row in zip(lines, words, strict=True):
        # Among spaced rows, "456" is three keys; but the "10" under "7 8 9" is one.
        one_key = len(row) == 1 and len(row[0]) < widest and not taken.isdisjoint(row[0])
        admit(len(line) - line.count(".") if short_names and not spaced else len(row))
        rows.append(list(re.finditer(r"\S" if short_names and not one_key else r"\S+", line)))
    fullest = max(rows, key=len)
    column_at = {cell.start(): column for column, cell in enumerate(fullest)}
    for cells in rows:
        # A key that is set under another by spaces, like the 0 of a phone, is in its column.
        names = [cell[0] for cell in cells]
        if cells and all(cell.start() in column_at for cell in cells):
            names = [""] * (column_at[cells[-1].start()] + 1)
            for cell in cells:
                names[column_at[cell.start()]] = cell[0]
        yield names
