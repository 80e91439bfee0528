"""A picture as a few kinds of shape, so that each figure is drawn once for every file format.

Units are CSS pixels, and y grows downwards. Later shapes cover earlier ones.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias
from unicodedata import east_asian_width

from pegwork._show.graphics.colours import INK

# A point is x + yj, which makes sums, lengths and turns one operator each.
Point: TypeAlias = complex


class Box(NamedTuple):
    """A rectangle with round corners."""

    centre: Point
    width: float
    height: float
    radius: float
    fill: str
    outline: str = INK
    outline_width: float = 0


class Line(NamedTuple):
    points: Sequence[Point]
    colour: str
    width: float


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str


class Text(NamedTuple):
    """One line of printable text. `place` is half way up its capitals."""

    place: Point
    text: str
    size: float
    colour: str = INK
    anchor: Literal["start", "middle"] = "middle"
    bold: bool = False
    # A letter that no font has may show as a box in a sentence, but not in a name.
    is_name: bool = False

    @property
    def baseline(self) -> Point:
        return self.place + 0.36j * self.size


class Group(NamedTuple):
    """Shapes that are moved together."""

    offset: Point
    shapes: Sequence["Shape"]


Shape: TypeAlias = Box | Line | Polygon | Text | Group


class Scene(NamedTuple):
    """A whole picture on white paper. The title is for those who cannot see it."""

    width: float
    height: float
    shapes: Sequence[Shape]
    title: str = ""


def circle(
    centre: Point, radius: float, fill: str, outline: str = INK, outline_width: float = 0
) -> Box:
    return Box(centre, 2 * radius, 2 * radius, radius, fill, outline, outline_width)


def text_width(text: str, size: float) -> float:
    """A generous guess, since whoever opens an SVG chooses the font."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in "MWmw@%" or east_asian_width(letter) in "WF":
        return 1
    return 0.32 if letter in " ,.:;|'ijlt" else 0.72 if letter.isupper() else 0.58
