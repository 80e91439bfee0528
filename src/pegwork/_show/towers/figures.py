"""One position, and a strip of many."""

import math
from collections.abc import Sequence

from pegwork._core.errors import TooLarge
from pegwork._core.integers import brief, counted
from pegwork._show.graphics.colours import FAINT, PAPER
from pegwork._show.graphics.scene import Box, Group, Scene, Shape, Text, text_width
from pegwork._show.towers.stage import Stage
from pegwork._show.towers.story import WORD_COLOURS, Beat, Story

MAX_STRIP_MOVES = 256
FEWER_MOVES = (
    "choose some with --skip K and --limit K, or write an .html player, which has them all"
)

_PADDING = 10
_CAPTION_SIZE = 13
# A handout, or a slide, is about this much wider than tall.
_SHEET_SHAPE = 1.3


def position_figure(story: Story, step: int) -> Scene:
    beat = story.beat(step)
    stage = Stage(beat.position)
    page = story.page(stage.width)
    page.place(stage.figure(beat))
    page.write(beat.caption(story.steps), 19, WORD_COLOURS[beat.mark], bold=bool(beat.mark))
    story.add_notes(page)
    return page.scene()


def strip_figure(story: Story, first: int, last: int) -> Scene:
    if last - first > MAX_STRIP_MOVES:
        raise TooLarge(
            f"a strip is limited to {brief(MAX_STRIP_MOVES)} moves, and this one has "
            f"{counted(last - first, 'move')}; {FEWER_MOVES}"
        )
    sheet = panels(list(story.beats(first, last)))
    page = story.page(sheet.width)
    story.add_notes(page)
    page.reserve(0, _PADDING)
    page.place(sheet)
    return page.scene()


def panels(beats: Sequence[Beat], columns: int | None = None) -> Scene:
    """A framed picture for each beat, in rows."""
    stage = Stage(beats[0].position, small=True)
    words = max(text_width(beat.caption(), _CAPTION_SIZE) for beat in beats)
    width = max(stage.width, words) + 3 * _PADDING
    height = stage.height + _CAPTION_SIZE + 3 * _PADDING
    # With a power of two in a row, the columns show how the solution repeats itself.
    ideal = math.sqrt(_SHEET_SHAPE * len(beats) * height / width)
    columns = min(columns or 2 ** max(0, round(math.log2(ideal))), len(beats))
    shapes: list[Shape] = []
    for number, beat in enumerate(beats):
        row, column = divmod(number, columns)
        colour, middle = WORD_COLOURS[beat.mark], complex(width, height) / 2
        frame = (colour, 2.5) if beat.mark else (FAINT, 1)
        caption = complex(width / 2, 2.2 * _PADDING)
        panel: list[Shape] = [
            Box(middle, width - _PADDING, height - _PADDING, 8, PAPER, *frame),
            Text(caption, beat.caption(), _CAPTION_SIZE, colour, bold=bool(beat.mark)),
            Group(caption + complex(-stage.width / 2, _CAPTION_SIZE), stage.figure(beat).shapes),
        ]
        shapes.append(Group(complex(column * width, row * height), panel))
    return Scene(columns * width, math.ceil(len(beats) / columns) * height, shapes)
