"""A pen that writes SVG, which for a board is a tenth of the size of a PNG once it is zipped, and quicker to make."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise

from bot.render.core.file import File
from bot.render.core.markup import clip
from bot.render.pictures.canvas import DESCRIPTION_LIMIT
from bot.render.pictures.drawing.hexes import TILE, Land, Patch, Tile, Tiling
from bot.render.pictures.drawing.pen import NIGHT, WIDTH, Box, Colour, Outline, Pen, Spot, length

_BASELINE = 0.39
"""How far Noto Sans's baseline is below the middle of its line, as a share of its size."""


def _hex(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def _steps(path: Iterable[Spot]) -> str:
    """Write a path from its first spot on, in steps, so that the same shape has the same text wherever it is."""
    tenths = [(round(x * 10), round(y * 10)) for x, y in path]
    return " ".join(f"{(to_x - x) / 10:g} {(to_y - y) / 10:g}" for (x, y), (to_x, to_y) in pairwise(tenths))


def _path(path: Sequence[Spot]) -> str:
    return f"M{round(path[0][0], 1):g} {round(path[0][1], 1):g}l{_steps(path) or '0 0'}"


@lru_cache(maxsize=512)
def _shape(outlines: tuple[Outline, ...], radius: int) -> str:
    """Write outlines in steps from their origin. Each goes back there, so that the next can start from it."""
    scaled = ([(round(x * radius, 1), round(y * radius, 1)) for x, y in each] for each in outlines)
    return "".join(f"m{_steps([(0, 0), each[0]])} {_steps(each)}zm{_steps([each[0], (0, 0)])}" for each in scaled)


@lru_cache(maxsize=256)
def _marker(tile: Tile) -> str:
    layers = "".join(f"<path fill='{_hex(colour)}' d='{_path(each)}'/>" for colour, each in tile.layers)
    return f"viewBox='{-TILE // 2} {-TILE // 2} {TILE} {TILE}' markerWidth='{TILE}' markerHeight='{TILE}'>{layers}"


class SvgPen(Pen):
    """Text is in the reader's own font, held to the width that it has in ours."""

    def __init__(self, height: float) -> None:
        self._height, self._parts = round(height), list[str]()
        self._markers: dict[Tile, int] = {}
        self.slab(Box(0, 0, WIDTH, height), NIGHT, 0)

    def _write(self, x: int, y: int, text: str, size: int, colour: Colour, bold: bool) -> None:
        self._parts.append(
            f"<text x='{x}' y='{y + round(size * _BASELINE)}' textLength='{length(text, size, bold):g}' "
            f"lengthAdjust='spacingAndGlyphs' font-size='{size}' font-weight='{700 if bold else 400}' "
            f"fill='{_hex(colour)}'>{escape(text, quote=False)}</text>"
        )

    def slab(self, box: Box, colour: Colour, corner: float = 8) -> None:
        x, y, width, height = map(round, box)
        self._parts.append(
            f"<rect x='{x}' y='{y}' width='{width}' height='{height}' rx='{round(corner)}' fill='{_hex(colour)}'/>"
        )

    def shape(self, at: Spot, outlines: tuple[Outline, ...], radius: float, colour: Colour) -> None:
        steps = _shape(outlines, round(radius))
        self._parts.append(f"<path fill='{_hex(colour)}' d='M{at[0]:.0f} {at[1]:.0f}{steps}'/>")

    def dots(self, spots: Sequence[Spot], radius: float, colour: Colour) -> None:
        if spots:
            self._trace("".join(f"M{x:.0f} {y:.0f}h0" for x, y in spots), round(2 * radius), colour, "round")

    def line(self, path: Sequence[Spot], width: int, colour: Colour) -> None:
        self._trace(_path(path), width, colour, "butt")

    def stroke(self, path: Sequence[Spot], radius: float, colour: Colour) -> None:
        self._trace(_path(path), round(2 * radius), colour, "round")

    def _trace(self, path: str, width: int, colour: Colour, ends: str) -> None:
        self._parts.append(f"<path stroke='{_hex(colour)}' stroke-width='{width}' stroke-linecap='{ends}' d='{path}'/>")

    def land(self, land: Land) -> None:
        self._lay(land.top)
        self._lay(land.rest)

    def _lay(self, tiles: Tiling) -> None:
        # A marker at each corner of an unseen path is one element for a browser, however many the spots are.
        for tile, spots in tiles.items():
            number = self._markers.setdefault(tile, len(self._markers))
            corners = " ".join(f"{x} {y}" for x, y in spots)
            self._parts.append(f"<path marker-mid='url(#t{number})' d='M0 -99 {corners} 0 -99'/>")

    def patch(self, at: Spot, patch: Patch) -> None:
        self._parts.append(f"<svg x='{at[0]:.0f}' y='{at[1]:.0f}' width='{patch.size[0]}' height='{patch.size[1]}'>")
        self._lay(patch.tiles)
        self._parts.append("</svg>")

    def file(self, name: str, description: str) -> File:
        markers = "".join(f"<marker id='t{number}' {_marker(tile)}</marker>" for tile, number in self._markers.items())
        svg = (
            f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {self._height}' width='{WIDTH}' "
            f"height='{self._height}' fill='none' stroke-linejoin='round' font-family='Noto Sans,system-ui,sans-serif'>"
            f"{markers}{''.join(self._parts)}</svg>"
        )
        return File(name.replace(".png", ".svg"), svg.encode(), clip(description, DESCRIPTION_LIMIT))
