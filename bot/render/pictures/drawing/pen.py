"""Smooth shapes and text. Pillow does not antialias shapes, so each is a cached mask, drawn large and reduced."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from PIL import Image, ImageDraw

from bot.render.core.file import File
from bot.render.pictures.canvas import fitted, font, png

Colour = tuple[int, int, int]
Spot = tuple[float, float]
Outline = tuple[Spot, ...]

WIDTH = 1080
MARGIN = 30
NIGHT = (17, 24, 39)
PANEL = (34, 45, 66)
INK = (24, 26, 33)
PAPER = (252, 248, 237)
MIST = (181, 193, 211)
GOLD = (244, 208, 128)
SLATE = (78, 82, 92)
SPACE = (6, 9, 20)
FINE = 3


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> Spot:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def short(number: int) -> str:
    if number < 10_000:
        return str(number)
    return f"{number / 1000:.0f}k" if number < 999_500 else f"{number / 1_000_000:.1f}M"


def regular(corners: int, radius: float = 1, turn: float = 0, at: Spot = (0, 0)) -> Outline:
    """Return a regular polygon with a corner at the top. `turn` rotates it by that share of one side."""
    angles = ((corner + turn) * math.tau / corners for corner in range(corners))
    return tuple((at[0] + radius * math.sin(angle), at[1] - radius * math.cos(angle)) for angle in angles)


def outline(*numbers: float) -> Outline:
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


@lru_cache(maxsize=512)
def _shape(outlines: tuple[Outline, ...], radius: int) -> Image.Image:
    half = math.ceil(radius * 1.3) * FINE
    mask = Image.new("L", (2 * half, 2 * half))
    for each in outlines:
        ImageDraw.Draw(mask).polygon([(half + x * radius * FINE, half + y * radius * FINE) for x, y in each], 255)
    return mask.reduce(FINE)


@lru_cache(maxsize=128)
def _slab(width: int, height: int, corner: int) -> Image.Image:
    mask = Image.new("L", (width * FINE, height * FINE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), corner * FINE, 255)
    return mask.reduce(FINE)


@lru_cache(maxsize=2048)
def _words(text: str, size: int, bold: bool, anchor: str) -> tuple[Image.Image, int, int]:
    typeface = font(size, bold=bold)
    left, top, right, bottom = map(int, typeface.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, typeface, anchor)
    return mask, left, top


@lru_cache(maxsize=4096)
def length(text: str, size: float, bold: bool = True) -> float:
    return font(round(size), bold=bold).getlength(text)


@lru_cache(maxsize=2048)
def _squeezed(text: str, size: int, bold: bool, room: int) -> tuple[str, int]:
    """Return the text and the size of type that fit the room.

    Type shrinks by up to a quarter before any text is cut.
    """
    if (natural := length(text, size, bold)) <= room:
        return text, size
    smallest = round(size * 0.75)
    size = max(smallest, int(size * room / natural))
    while size > smallest and length(text, size, bold) > room:
        size -= 1
    return fitted(text, font(size, bold=bold), room), size


class Pen:
    def __init__(self, height: float) -> None:
        self.image = Image.new("RGB", (WIDTH, round(height)), NIGHT)
        self.draw = ImageDraw.Draw(self.image)

    def text(
        self, at: Spot, text: str, size: float, colour: Colour, align: str = "l", room: float = WIDTH, bold: bool = True
    ) -> float:
        """Write one line, centred on the height of `at`, and return its width."""
        text, size = _squeezed(text, round(size), bold, int(room))
        mask, left, top = _words(text, size, bold, f"{align}m")
        self.draw.bitmap((round(at[0]) + left, round(at[1]) + top), mask, colour)
        return length(text, size, bold)

    def slab(self, box: Box, colour: Colour, corner: float = 8) -> None:
        mask = _slab(round(box.width), round(box.height), round(corner))
        self.draw.bitmap((round(box.x), round(box.y)), mask, colour)

    def shape(self, at: Spot, outlines: tuple[Outline, ...], radius: float, colour: Colour) -> None:
        """Fill outlines around `at`, scaled by the radius. They must lie within about 1 of the origin."""
        mask = _shape(outlines, round(radius))
        self.draw.bitmap((round(at[0] - mask.width / 2), round(at[1] - mask.height / 2)), mask, colour)

    def dots(self, spots: Sequence[Spot], radius: float, colour: Colour) -> None:
        """Draw a dot at each spot. Dots that are close together make a smooth line."""
        size = round(2 * radius)
        mask = _slab(size, size, size // 2)
        for x, y in spots:
            self.draw.bitmap((round(x - size / 2), round(y - size / 2)), mask, colour)

    def file(self, name: str, description: str) -> File:
        # A palette makes the file a third of the size, and saves more time in packing than it costs.
        # It is chosen from a sample, because choosing takes twice the memory of the picture that it looks at.
        sample = self.image.resize((self.image.width // 3, self.image.height // 3), Image.Resampling.NEAREST)
        palette = sample.quantize(256, Image.Quantize.FASTOCTREE)
        return png(self.image.quantize(palette=palette, dither=Image.Dither.NONE), name, description)


def scattered(box: Box, count: int) -> list[Spot]:
    """Return spots that look random, and are the same every time."""
    lucks = (crc32(str(spot**3).encode()) for spot in range(count))
    return [(box.x + luck % box.width, box.y + luck // 4096 % box.height) for luck in lucks]


def along(path: Sequence[Spot], step: float) -> list[Spot]:
    """Return evenly spaced spots on a path."""
    spots, ahead = [], 0.0
    for (x, y), (to_x, to_y) in pairwise(path):
        span = math.hypot(to_x - x, to_y - y)
        while ahead < span:
            spots.append((x + (to_x - x) * ahead / span, y + (to_y - y) * ahead / span))
            ahead += step
        ahead -= span
    return spots
