"""What every picture shares: the font, text that fits, and the file."""

import io
from bisect import bisect_right
from functools import cache, lru_cache
from importlib import resources

from PIL import Image, ImageFont

from bot.render.core.file import File
from bot.render.core.markup import clip

_FONTS = resources.files(__package__) / "fonts"
_NO_SUCH_LETTER = "\U0010ffff"
DESCRIPTION_LIMIT = 1024


@cache
def font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    path = _FONTS / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has(letter: str) -> bool:
    return bytes(font(16).getmask(letter)) != bytes(font(16).getmask(_NO_SUCH_LETTER))


def can_draw(text: str) -> bool:
    """Say whether the font has every letter of a text.

    Noto Sans has no CJK, Arabic or emoji. Where a name cannot be drawn, a picture shows its code alone.
    """
    return all(map(_has, text))


def fitted(text: str, typeface: ImageFont.FreeTypeFont, width: float) -> str:
    """Return the text, shortened if need be to fit the width."""
    if typeface.getlength(text) <= width:
        return text
    kept = bisect_right(range(1, len(text)), width, key=lambda end: typeface.getlength(f"{text[:end].rstrip()}…"))
    return f"{text[:kept].rstrip()}…"


def png(image: Image.Image, name: str, description: str) -> File:
    """Save an image as a PNG file. `description` is what a screen reader says."""
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=2)
    return File(name, data.getvalue(), clip(description, DESCRIPTION_LIMIT))
