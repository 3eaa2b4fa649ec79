"""Ground that is made of hexes, in rows with their corners up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.pictures.drawing.masks import FINE, Colour, Outline

ACROSS, DOWN = 54, 47
TILE = 66
_TIP = 31
"""How far a hex's top is above its middle."""


@dataclass(frozen=True, eq=False)
class Tile:
    """Outlines to fill in turn, in pixels from the middle of a square of side `TILE`. What is outside it is cut off."""

    layers: Sequence[tuple[Colour, Outline]]


Tiling = Mapping[Tile, Sequence[tuple[int, int]]]
"""Where the middles of each tile's copies go."""


@dataclass(frozen=True, eq=False)
class Patch:
    """A rectangle that is covered with tiles."""

    size: tuple[int, int]
    tiles: Tiling


class Land(NamedTuple):
    top: Tiling
    """The hexes of the top row."""
    rest: Tiling
    fringe: Tiling
    """Those of the rest that are above other ground, or above none."""


@lru_cache(maxsize=128)
def _stamp(tile: Tile) -> Image.Image:
    large, half = Image.new("RGBA", (TILE * FINE, TILE * FINE)), TILE // 2
    for colour, each in tile.layers:
        ImageDraw.Draw(large).polygon([((half + x) * FINE, (half + y) * FINE) for x, y in each], colour)
    return large.reduce(FINE)


def _lay(image: Image.Image, tiles: Tiling) -> None:
    for tile, spots in tiles.items():
        stamp = _stamp(tile)
        for x, y in spots:
            image.paste(stamp, (x - TILE // 2, y - TILE // 2), stamp)


@lru_cache(maxsize=32)
def patch_image(patch: Patch) -> Image.Image:
    image = Image.new("RGB", patch.size)
    _lay(image, patch.tiles)
    return image


@lru_cache(maxsize=64)
def _brick(tile: Tile) -> Image.Image:
    """Return a rectangle of a hex without its bottom corner, and with the corners of two like it above."""
    brick = Image.new("RGB", (ACROSS, DOWN))
    _lay(brick, {tile: [(0, _TIP - DOWN), (ACROSS, _TIP - DOWN), (ACROSS // 2, _TIP)]})
    return brick


@lru_cache(maxsize=64)
def _foot(tile: Tile) -> Image.Image:
    """Return the bottom corner, which a brick lacks."""
    return _stamp(tile).crop((0, TILE // 2 + DOWN - _TIP, TILE, TILE))


def pave(image: Image.Image, land: Land) -> None:
    """Draw most of the land as bricks, which need no blending."""
    for tile, spots in land.rest.items():
        brick = _brick(tile)
        for x, y in spots:
            image.paste(brick, (x - ACROSS // 2, y - _TIP))
    for tile, spots in land.fringe.items():
        foot = _foot(tile)
        for x, y in spots:
            image.paste(foot, (x - TILE // 2, y + DOWN - _TIP), foot)
    _lay(image, land.top)
