"""Fonts for PNG and GIF. ASCII is set in the one inside Pillow, the same on every machine."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from PIL import ImageFont

from pegwork._core.errors import InputError
from pegwork._core.text import quoted

# Tried in turn for other letters, which only the names of keys and quoted answers can hold.
_SYSTEM_FONTS = (
    "DejaVuSans.ttf",
    "NotoSansCJK-Regular.ttc",
    "arial.ttf",
    "malgun.ttf",
    "Arial Unicode.ttf",
)
_NO_LETTER = "\U0010ffff"


def font_for(text: str, size: float, required: bool) -> ImageFont.FreeTypeFont:
    """A font that has every letter of `text`; failing that Pillow's, unless one is `required`."""
    if text.isascii():
        return _own_font(size)
    for font in _fonts(size):
        missing = bytes(font.getmask(_NO_LETTER))
        if all(bytes(font.getmask(letter)) != missing for letter in set(text) - {" "}):
            return font
    if required:
        raise InputError(f"no font here has the letters of {quoted(text)}; draw an .svg instead")
    return _own_font(size)


def _fonts(size: float) -> Iterator[ImageFont.FreeTypeFont]:
    yield _own_font(size)
    yield from filter(None, (_system_font(name, size) for name in _SYSTEM_FONTS))


@lru_cache(maxsize=32)
def _own_font(size: float) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size)
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise InputError("this Pillow was built without FreeType; draw an .svg instead")
    return font


@lru_cache(maxsize=32)
def _system_font(name: str, size: float) -> ImageFont.FreeTypeFont | None:
    with suppress(OSError):
        return ImageFont.truetype(name, size)
    return None
