"""The pen, which draws smooth shapes and text, and the colours and measures that go with it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple
from zlib import crc32

from PIL import Image, ImageDraw

from bot.render.core.file import File
from bot.render.pictures.canvas import fitted, font, png
from bot.render.pictures.drawing import masks
from bot.render.pictures.drawing.hexes import Land, Patch, patch_image, pave
from bot.render.pictures.drawing.masks import Colour as Colour
from bot.render.pictures.drawing.masks import Outline as Outline
from bot.render.pictures.drawing.masks import Spot as Spot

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
_SMALL = 1000
"""Up to this many pixels, it is quickest to paint through a mask in one call."""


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


@lru_cache(maxsize=4096)
def length(text: str, size: float, bold: bool = True) -> float:
    return sum(masks.advance(letter, round(size), bold) for letter in text)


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
    """Draws a PNG. What uses only its methods, and neither `image` nor `draw`, can be drawn by `SvgPen` too."""

    def __init__(self, height: float) -> None:
        self.image = Image.new("RGB", (WIDTH, round(height)), NIGHT)
        self.draw = ImageDraw.Draw(self.image)

    def text(
        self, at: Spot, text: str, size: float, colour: Colour, align: str = "l", room: float = WIDTH, bold: bool = True
    ) -> float:
        """Write one line, centred on the height of `at`, and return its width."""
        text, size = _squeezed(text, round(size), bold, int(room))
        width = length(text, size, bold)
        if text:
            self._write(round(at[0] - width * "lmr".index(align) / 2), round(at[1]), text, size, colour, bold)
        return width

    def _write(self, x: int, y: int, text: str, size: int, colour: Colour, bold: bool) -> None:
        mask, left, top = masks.words(text, size, bold)
        self._paint(x + left, y + top, mask, colour)

    def _paint(self, x: int, y: int, mask: Image.Image, colour: Colour) -> None:
        if mask.width * mask.height <= _SMALL:
            self.draw.bitmap((x, y), mask, colour)
        else:
            # Pillow blends an image three times as fast as a colour.
            self.image.paste(Image.new("RGB", mask.size, colour), (x, y), mask)

    def slab(self, box: Box, colour: Colour, corner: float = 8) -> None:
        x, y, width, height = map(round, box)
        if width * height <= _SMALL:
            self.draw.bitmap((x, y), masks.slab(width, height, round(corner)), colour)
            return
        # Filling is far quicker than blending, which only the corners need.
        radius = min(round(corner), width // 2, height // 2)
        right, bottom = x + width - radius, y + height - radius
        self.image.paste(colour, (x, y + radius, x + width, bottom))
        if radius:
            for top in (y, bottom):
                self.image.paste(colour, (x + radius, top, right, top + radius))
            for at, mask in zip(((x, y), (right, y), (x, bottom), (right, bottom)), masks.corners(radius), strict=True):
                self.draw.bitmap(at, mask, colour)

    def shape(self, at: Spot, outlines: tuple[Outline, ...], radius: float, colour: Colour) -> None:
        """Fill outlines around `at`, scaled by the radius. They must lie within about 1 of the origin."""
        mask = masks.shape(outlines, round(radius))
        self._paint(round(at[0] - mask.width / 2), round(at[1] - mask.height / 2), mask, colour)

    def dots(self, spots: Sequence[Spot], radius: float, colour: Colour) -> None:
        size = round(2 * radius)
        mask = masks.slab(size, size, size // 2)
        for x, y in spots:
            self.draw.bitmap((round(x - size / 2), round(y - size / 2)), mask, colour)

    def line(self, path: Sequence[Spot], width: int, colour: Colour) -> None:
        """Draw a line with square ends. It is not smoothed, so it should be thin, or else level or upright."""
        self.draw.line(path, colour, width)

    def stroke(self, path: Sequence[Spot], radius: float, colour: Colour) -> None:
        """Draw a smooth line with round ends. Where it slants or bends, it is made of dots that are close together."""
        size = round(2 * radius)
        for is_square, run in groupby(pairwise(path), _is_square):
            legs = list(run)
            if not is_square:
                self.dots([*along([legs[0][0], *(end for _, end in legs)], radius / 2), legs[-1][1]], radius, colour)
                continue
            for leg in legs:
                (x, right), (y, bottom) = (sorted(round(end[axis] - size / 2) for end in leg) for axis in (0, 1))
                self.slab(Box(x, y, right - x + size, bottom - y + size), colour, size // 2)

    def land(self, land: Land) -> None:
        pave(self.image, land)

    def patch(self, at: Spot, patch: Patch) -> None:
        """Draw a patch, given its top left."""
        self.image.paste(patch_image(patch), (round(at[0]), round(at[1])))

    def file(self, name: str, description: str) -> File:
        # A palette makes the file a third of the size, and saves more time in packing than it costs.
        # It is chosen from a sample, because choosing takes twice the memory of the picture that it looks at.
        sample = self.image.resize((self.image.width // 5, self.image.height // 5), Image.Resampling.NEAREST)
        palette = sample.quantize(256, Image.Quantize.FASTOCTREE)
        return png(self.image.quantize(palette=palette, dither=Image.Dither.NONE), name, description)


def _is_square(leg: tuple[Spot, Spot]) -> bool:
    """Say whether a leg of a path is long, and level or upright."""
    least, most = sorted(abs(end - start) for start, end in zip(*leg, strict=True))
    return least < 0.01 and most > 12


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
