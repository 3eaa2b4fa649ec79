"""Cached masks of shapes and words. Pillow does not antialias shapes, so each is drawn large and reduced."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render.pictures.canvas import font

Colour = tuple[int, int, int]
Spot = tuple[float, float]
Outline = tuple[Spot, ...]

FINE = 3


@lru_cache(maxsize=512)
def shape(outlines: tuple[Outline, ...], radius: int) -> Image.Image:
    half = math.ceil(radius * 1.3) * FINE
    mask = Image.new("L", (2 * half, 2 * half))
    for each in outlines:
        ImageDraw.Draw(mask).polygon([(half + x * radius * FINE, half + y * radius * FINE) for x, y in each], 255)
    return mask.reduce(FINE)


@lru_cache(maxsize=256)
def slab(width: int, height: int, corner: int) -> Image.Image:
    mask = Image.new("L", (width * FINE, height * FINE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), corner * FINE, 255)
    return mask.reduce(FINE)


@lru_cache(maxsize=64)
def corners(radius: int) -> list[Image.Image]:
    disc = slab(2 * radius, 2 * radius, radius)
    return [disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)]


@lru_cache(maxsize=4096)
def _letter(letter: str, size: int, bold: bool) -> tuple[Image.Image, int, int]:
    typeface = font(size, bold=bold)
    left, top, right, bottom = map(int, typeface.getbbox(letter, anchor="lm"))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, typeface, "lm")
    return mask, left, top


@lru_cache(maxsize=1024)
def words(text: str, size: int, bold: bool) -> tuple[Image.Image, int, int]:
    """Set a line from its letters. FreeType would take ten times as long, and this font has no kerning for it."""
    placed, x = [], 0.0
    for letter in text:
        mask, left, top = _letter(letter, size, bold)
        placed.append((mask, round(x) + left, top))
        x += advance(letter, size, bold)
    left, top = min(x for _, x, _ in placed), min(y for _, _, y in placed)
    right, bottom = max(x + mask.width for mask, x, _ in placed), max(y + mask.height for mask, _, y in placed)
    line = Image.new("L", (right - left, bottom - top))
    draw = ImageDraw.Draw(line)
    for mask, x, y in placed:
        draw.bitmap((x - left, y - top), mask, 255)
    return line, left, top


@lru_cache(maxsize=4096)
def advance(letter: str, size: int, bold: bool) -> float:
    return font(size, bold=bold).getlength(letter)
