"""Where everything goes in a war with no regions. It depends only on what the war starts with, so nothing moves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from bot.render.pictures.drawing.margins import HEADER
from bot.render.pictures.drawing.pen import MARGIN, WIDTH, Box
from bot.rules.picture import Map, Place

MOST_POINTS = 40
_POINTS_ON_ONE_OF_SEVERAL = 24
PLAQUE = 132
COUNTER = 88
_CAMP = 156
_CAMP_GAP = 34
# Each row gives the most points that it fits, its columns, its scale of type, a plaque's width and the space above it.
_GRIDS = (
    (6, 2, 1.2, 360, 110),
    (8, 2, 1.1, 360, 84),
    (15, 3, 1.0, 268, 70),
    (24, 4, 0.86, 206, 56),
    (40, 5, 0.74, 170, 44),
)

Item = TypeVar("Item")
Key = str | tuple[int, str]
"""A point's code, or a side and "rear" or "orbit"."""


@dataclass(frozen=True)
class Layout:
    places: Sequence[Place]
    scale: float
    rows: list[dict[Key, Box]]
    land: Box
    bottom: float

    @property
    def boxes(self) -> dict[Key, Box]:
        return {key: box for row in self.rows for key, box in row.items()}


def layouts(board: Map, top: float = HEADER) -> list[Layout]:
    places = sorted(board.places, key=lambda place: (not board.camps[place.owner].invader, place.owner))
    sheets = [places] if len(places) <= MOST_POINTS else shared_out(places, _POINTS_ON_ONE_OF_SEVERAL)
    landless = sorted(set(range(len(board.camps))) - {place.owner for place in places})
    neutral = {side for side, camp in enumerate(board.camps) if camp.neutral}
    present = ([*landless, *dict.fromkeys(place.owner for place in sheet)] for sheet in sheets)
    return [
        _layout(board, sheet, [side for side in sides if side not in neutral], top)
        for sheet, sides in zip(sheets, present, strict=True)
    ]


def shared_out(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    parts = math.ceil(len(items) / most)
    return [items[len(items) * part // parts : len(items) * (part + 1) // parts] for part in range(parts)]


def _layout(board: Map, places: Sequence[Place], sides: list[int], top: float) -> Layout:
    _, columns, scale, width, gutter = next(grid for grid in _GRIDS if len(places) <= grid[0])
    by_owner = [row for _, own in groupby(places, lambda place: place.owner) for row in shared_out(list(own), columns)]
    packed = shared_out(places, columns)
    # A row of its own for each side makes a front line, which is worth one more row on a small map.
    lines = by_owner if len(by_owner) <= max(len(packed), min(len(packed) + 1, 5)) else packed
    rows: list[dict[Key, Box]] = []
    half = max(1, len(sides) // 2)
    top = _camps(board, sides[:half], len(sides), top, rows)
    y = top + gutter + 10
    height = (PLAQUE + 10 + COUNTER) * scale
    for line in lines:
        pitch = min((WIDTH - MARGIN) / len(line), (WIDTH - MARGIN) / columns * 1.25)
        left = (WIDTH - pitch * (len(line) - 1) - width) / 2
        rows.append({place.code: Box(left + pitch * at, y, width, height) for at, place in enumerate(line)})
        y += height + gutter
    y += 56 - gutter
    bottom = _camps(board, sides[half:], len(sides), y, rows)
    return Layout(places, scale, rows, Box(0, top, WIDTH, y - top), bottom)


def _camps(board: Map, sides: list[int], in_all: int, y: float, rows: list[dict[Key, Box]]) -> float:
    """Add rows for these sides' orbits and rears, and return where they end."""
    keys: list[Key] = []
    for side in sides:
        camp = board.camps[side]
        keys += [(side, "orbit"), (side, "rear")] if camp.invader or camp.orbit else [(side, "rear")]
    return camp_rows(keys, 1 if in_all <= 2 else 3, y, rows)


def camp_rows(keys: Sequence[Key], across: int, y: float, rows: list[dict[Key, Box]]) -> float:
    """Add rows of panels for some orbits and rears, and return where they end."""
    for line in shared_out(keys, across):
        pitch = (WIDTH - 2 * MARGIN + _CAMP_GAP) / len(line)
        rows.append({key: Box(MARGIN + pitch * at, y, pitch - _CAMP_GAP, _CAMP) for at, key in enumerate(line)})
        y += _CAMP + 16
    return y - 16 if keys else y
