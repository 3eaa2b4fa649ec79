"""The ground: hexes that take the terrain of the nearest point. They have no borders, as no rule uses any."""

import math
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple
from zlib import crc32

from bot.render.pictures.board.layout import Layout
from bot.render.pictures.drawing.hexes import ACROSS, DOWN, TILE, Land, Patch, Tile
from bot.render.pictures.drawing.pen import (
    INK,
    MIST,
    NIGHT,
    PAPER,
    WIDTH,
    Box,
    Colour,
    Outline,
    Pen,
    Spot,
    mixed,
    outline,
    regular,
)

_RADIUS = 31.4
FOG = (62, 70, 88)
SEA = (27, 47, 74)
_DARK, _LIGHT, _FIRE = (30, 36, 30), (255, 255, 255), (236, 84, 30)
Emblem = tuple[tuple[Colour, Outline], ...]


def _block(x: float, y: float, width: float, height: float) -> Outline:
    return outline(x, y, x + width, y, x + width, y + height, x, y + height)


def _fir(x: float, y: float) -> Outline:
    half = outline(0, -13, 6, -3, 3, -3, 9, 6, 1.5, 6, 1.5, 11)
    return tuple((x + dx, y + dy) for dx, dy in (*half, *((-dx, dy) for dx, dy in reversed(half))))


def _wave(y: float, ripple: float) -> Outline:
    crest = [(x, y + 2.6 * math.sin(x / ripple)) for x in range(-17, 18)]
    return (*crest, *((x, level + 3) for x, level in reversed(crest)))


def _tuft(x: float, y: float) -> Outline:
    return tuple((x + dx, y + dy) for dx, dy in outline(-3, 5, -8, -4, -2, 1, 0, -8, 2, 1, 8, -4, 3, 5))


def _spoke(turn: float) -> Outline:
    (a, c), (b, d) = regular(2, 13, turn - 0.03), regular(2, 13, turn + 0.03)
    return a, b, c, d


def _dark(*outlines: Outline) -> Emblem:
    return tuple((_DARK, each) for each in outlines)


_TERRAINS: dict[str, tuple[Colour, Emblem]] = {
    "light urban": (
        (208, 194, 178),
        _dark(outline(-17, 7, -17, -3, -9, -11, -1, -3, -1, 7), outline(3, 13, 3, 4, 10, -3, 17, 4, 17, 13)),
    ),
    "heavy urban": (
        (172, 174, 182),
        (
            *_dark(_block(-17, -5, 9, 19), _block(-6, -17, 12, 31), _block(8, -9, 9, 23)),
            *((_LIGHT, _block(-3, y, 6, 2.5)) for y in (-12, -6, 0, 6)),
        ),
    ),
    "rural": ((205, 206, 138), _dark(*(outline(x, 10, x + 8, -10, x + 11, -10, x + 3, 10) for x in (-18, -10, -2, 6)))),
    "forest or jungle": ((122, 168, 114), _dark(_fir(-9, -3), _fir(9, 4))),
    "sandy desert": ((238, 214, 156), _dark(outline(-18, 5, -3, -8, 7, -3, 18, 7, 5, 1, -2, -3, -6, 4))),
    "rocky desert": (
        (212, 166, 124),
        _dark(outline(-18, 9, -12, 2, -11, -9, 1, -9, 2, 2, 7, 9), outline(9, 9, 11, 0, 16, 0, 19, 9)),
    ),
    "mountainous": (
        (178, 164, 146),
        (*_dark(outline(-20, 12, -4, -16, 6, 1, 10, -5, 21, 12)), (_LIGHT, outline(-4, -16, 2, -5, -3, -7, -11, -3))),
    ),
    "coastal": ((134, 192, 208), ((_LIGHT, _wave(-7, 2.6)), (_LIGHT, _wave(4, 2.6)))),
    "tundra": (
        (188, 202, 190),
        _dark(_block(-16, -8, 14, 2), _block(-4, 10, 17, 2), _block(-15, 2, 9, 2), _tuft(7, -1)),
    ),
    "grassland": ((176, 206, 134), _dark(_tuft(-9, -4), _tuft(8, 7))),
    "polar": (
        (228, 238, 244),
        tuple(((110, 160, 200), _spoke(turn)) for turn in (0, 1 / 3, 2 / 3)),
    ),
    "volcanic": (
        (144, 120, 118),
        (
            *_dark(outline(-18, 13, -5, -7, 5, -7, 18, 13)),
            (_FIRE, outline(-5, -7, -8, -16, 0, -11, 7, -17, 5, -7, 1, 5)),
        ),
    ),
}
_HOUSE = (200, 194, 168), _dark(regular(12, 2.5, 0, (-8, 5)), regular(12, 2.5, 0, (8, 5)), regular(12, 2.5, 0, (0, -8)))
_ASH = (
    (92, 88, 88),
    ((_DARK, regular(9, 10, 0, (-5, -2))), (_DARK, regular(7, 5, 0, (11, 9))), (_FIRE, regular(5, 3, 0, (-5, -2)))),
)


_HATCHING = Tile(
    [(mixed(FOG, MIST, 0.3), outline(x - 38, 36, x + 34, -36, x + 38, -36, x - 34, 36)) for x in range(-66, 67, 22)]
)


_SEA = mixed(SEA, NIGHT, 0.3), ()


def _tile(soil: Colour, emblem: Emblem, fog: float) -> Tile:
    soil = mixed(soil, PAPER, 0.04)
    layers = [(mixed(soil, INK, 0.14), regular(6, _RADIUS + 0.8)), (soil, regular(6, _RADIUS - 0.8))]
    layers += [(mixed(soil, colour, 0.4 if colour == _DARK else 0.8), each) for colour, each in emblem]
    return Tile([(mixed(colour, mixed(FOG, NIGHT, 0.3), fog), each) for colour, each in layers])


@cache
def _tiles(soil: Colour, emblem: Emblem, fog: float = 0) -> tuple[Tile, Tile]:
    """Return a terrain's tile without its emblem, and with it."""
    return _tile(soil, (), fog), _tile(soil, emblem, fog)


def _terrain(name: str | None) -> tuple[Colour, Emblem]:
    return _ASH if name is None else _TERRAINS.get(name, _HOUSE)


def _luck(column: int, row: int) -> int:
    return crc32(f"{column * 7919} {row * row * 104729}".encode()) >> 7


def _has_emblem(luck: int) -> bool:
    return luck % 7 < 5


@lru_cache(maxsize=32)
def ground(terrain: str | None, size: tuple[int, int], hidden: bool) -> Patch:
    """Return a patch of one terrain, or of ash for None. Out of sight, it is dim and hatched."""
    tiles = _tiles(*_terrain(terrain), 0.8 * hidden)
    spots: dict[Tile, list[tuple[int, int]]] = defaultdict(list)
    for row in range(size[1] // DOWN + 2):
        for column in range(row % 2, size[0] * 2 // ACROSS + 3, 2):
            spots[tiles[_has_emblem(_luck(column, row))]].append((column * ACROSS // 2 - 14, row * DOWN))
    if hidden:
        spots[_HATCHING] = [(x, y) for x in range(0, size[0] + TILE, TILE) for y in range(0, size[1] + TILE, TILE)]
    return Patch(size, spots)


class _Hex(NamedTuple):
    point: int
    """The position of the nearest point, or -1 for the sea."""
    has_emblem: bool
    is_top: bool
    is_fringe: bool


def draw_land(pen: Pen, layout: Layout) -> None:
    boxes = layout.boxes
    centres = tuple(boxes[place.code].middle for place in layout.places)
    terrains = [_terrain(None if place.holder is None else place.terrain) for place in layout.places]
    tiles = [_tiles(*terrain) for terrain in (*terrains, _SEA)]
    top, rest, fringe = (defaultdict[Tile, list[tuple[int, int]]](list) for _ in range(3))
    for kind, spots in _hexes(layout.land, centres, layout.scale).items():
        tile = tiles[kind.point][kind.has_emblem]
        (top if kind.is_top else rest)[tile] += spots
        if kind.is_fringe:
            fringe[tile] += spots
    pen.land(Land(top, rest, fringe))


@lru_cache(maxsize=32)
def _hexes(land: Box, centres: tuple[Spot, ...], scale: float) -> dict[_Hex, list[tuple[int, int]]]:
    """Group the hexes that are alike. They are the same in all wars whose sides start with as many points."""
    rows, last = int((land.height - 30) / DOWN), WIDTH * 2 // ACROSS
    top = round(land.middle[1] - (rows - 1) * DOWN / 2)

    def spot(column: int, row: int) -> tuple[int, int]:
        return column * ACROSS // 2, top + row * DOWN

    def nearest(column: int, row: int) -> int:
        (x, y), luck = spot(column, row), _luck(column, row)
        nudged = x + luck % 41 - 20, y + luck // 41 % 41 - 20
        distance, index = min((math.dist(nudged, centre), index) for index, centre in enumerate(centres))
        corner = min(column, last - column) + 2 * min(row, rows - 1 - row)
        shore = corner < 5 or (row in (0, rows - 1) and luck % 5 == 0) or column in (0, last)
        return -1 if shore or distance > 340 * scale else index

    points = {(column, row): nearest(column, row) for row in range(rows) for column in range(row % 2, last + 1, 2)}
    hexes: dict[_Hex, list[tuple[int, int]]] = defaultdict(list)
    for (column, row), point in points.items():
        is_fringe = row > 0 and any(points.get((column + step, row + 1)) != point for step in (-1, 1))
        hexes[_Hex(point, _has_emblem(_luck(column, row)), row == 0, is_fringe)].append(spot(column, row))
    return hexes
