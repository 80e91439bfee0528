"""The moves as a film: each disk lifts, crosses and drops."""

from pegwork._show.graphics.film import SECOND, Film, actor, move_duration
from pegwork._show.towers.figures import FEWER_MOVES
from pegwork._show.towers.stage import Stage
from pegwork._show.towers.story import WORD_COLOURS, Story

_OPENING, _ON_A_MARK, _CLOSING = SECOND, 2 * SECOND, 2 * SECOND
# The rest of a move's time is a pause, which tells it from the next.
_SHARE_IN_THE_AIR = 0.8


def animation(story: Story, first: int, last: int, speed: int | None) -> Film:
    ticks = move_duration(last - first, speed, FEWER_MOVES)
    beats = list(story.beats(first, last))
    stage = Stage(beats[0].position)
    page = story.page(stage.width)
    corner = page.reserve(stage.width, stage.height)
    captions = [
        page.paragraph(beat.caption(story.steps), 19, WORD_COLOURS[beat.mark], bool(beat.mark))
        for beat in beats
    ]
    caption_corner = page.reserve(captions[0].width, max(text.height for text in captions))
    story.add_notes(page)

    stacks = beats[0].position.stacks
    heights = [len(stack) for stack in stacks]
    disks = {
        disk: actor(stage.disk(disk), corner + stage.place(peg, level))
        for peg, stack in enumerate(stacks)
        for level, disk in enumerate(stack)
    }
    signs, now = [], 0
    for beat, caption in zip(beats, captions, strict=True):
        end = now + (ticks if now else _OPENING)
        end += _ON_A_MARK * bool(beat.mark) + _CLOSING * (beat.step == last)
        signs.append(actor(caption.shapes, caption_corner, range(now, end)))
        if beat.mark:
            signs.append(actor(stage.sign(beat), corner, range(now, end)))
        if now and beat.disk and beat.pegs:
            source, target = beat.pegs
            heights[source] -= 1
            lift, drop = (stage.place(peg, heights[peg]) for peg in beat.pegs)
            heights[target] += 1
            way = [corner + point for point in (lift, *map(stage.above, beat.pegs), drop)]
            disks[beat.disk].travel(way, now, now + _SHARE_IN_THE_AIR * ticks)
        now = end
    return Film(page.scene(), [actor(stage.pegs(), corner), *signs, *disks.values()], now)
