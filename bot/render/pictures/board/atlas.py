"""Where everything goes on the board of a war with regions. Each is an island, and each border is a road."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

from bot.render.pictures.board.grid import Cell, cells_for, columns_for
from bot.render.pictures.board.layout import COUNTER, shared_out
from bot.render.pictures.canvas import can_draw
from bot.render.pictures.drawing.pen import WIDTH, Box, Spot
from bot.rules.picture import Area, Map, Place

NAME, NOTE, PLAQUE, REAR_LABEL = 64, 34, 104, 40
_PADDING = 10
_POINTS_ON_AN_ISLAND, _ISLANDS_ON_A_SHEET, _POINTS_ON_A_SHEET = 8, 12, 32


class _Part(NamedTuple):
    """A region, or a share of the points of a very large one."""

    area: Area
    places: Sequence[Place]
    number: int
    total: int


@dataclass(frozen=True)
class Island:
    area: Area
    part: str
    """Such as "2/3", if its region takes several islands."""
    cell: Cell
    box: Box
    notes: Sequence[str]
    """The lines that name the regions that it borders and has no road to."""
    places: Sequence[tuple[Place, Box]]
    rear: Box | None
    """Only a region's first island has one."""


class Road(NamedTuple):
    ends: tuple[Island, Island]
    path: list[Spot]

    @property
    def is_long(self) -> bool:
        return _apart(*(end.cell for end in self.ends)) > 1

    @property
    def width(self) -> int:
        """Islands that are side by side have a broad causeway, which arrows cannot hide."""
        (x, y), (to_x, to_y) = (end.cell for end in self.ends)
        return 76 if abs(to_x - x) + abs(to_y - y) == 1 else 18


@dataclass(frozen=True)
class Atlas:
    islands: Sequence[Island]
    roads: Sequence[Road]
    scale: float
    strait: float
    """The width of the sea between two islands."""
    sea: Box
    levels: Sequence[float]
    """The height of the sea above each row of islands, and below the last."""
    one_land: bool

    @property
    def places(self) -> list[Place]:
        return [place for island in self.islands for place, _ in island.places]


def all_border(board: Map) -> bool:
    """Say whether every region borders every other and they are too many for roads, so that they share one land."""
    return len(board.areas) > 4 and all(len(area.borders) == len(board.areas) - 1 for area in board.areas)


def atlases(board: Map, top: float) -> list[Atlas]:
    """Lay out each picture of a war, with its sea starting at the height given."""
    parts = []
    for area in _in_walking_order(board.areas):
        own = [place for place in board.places if place.region == area.code]
        shares = shared_out(own, _POINTS_ON_AN_ISLAND) or [[]]
        parts += [_Part(area, share, number, len(shares)) for number, share in enumerate(shares, 1)]
    sheets = max(math.ceil(len(parts) / _ISLANDS_ON_A_SHEET), math.ceil(len(board.places) / _POINTS_ON_A_SHEET))
    return [_atlas(board, sheet, top) for sheet in shared_out(parts, math.ceil(len(parts) / sheets))]


def _in_walking_order(areas: Sequence[Area]) -> Sequence[Area]:
    """Order the regions of a war that takes several pictures, so that neighbours tend to share one."""
    if len(areas) <= _ISLANDS_ON_A_SHEET:
        return areas
    left, walked = list(areas), list[Area]()
    while left:
        recent = {area.code for area in walked[-_ISLANDS_ON_A_SHEET // 2 :]}
        walked.append(max(left, key=lambda area: len(recent.intersection(area.borders))))
        left.remove(walked[-1])
    return walked


def _are_joined(one: _Part, other: _Part) -> bool:
    if one.area.code == other.area.code:
        return abs(one.number - other.number) == 1
    return one.number == other.number == 1 and other.area.code in one.area.borders


def _atlas(board: Map, parts: Sequence[_Part], top: float) -> Atlas:
    one_land = all_border(board)
    pairs = [pair for pair in combinations(range(len(parts)), 2) if _are_joined(*(parts[end] for end in pair))]
    pairs = [] if one_land else pairs
    cells = cells_for(tuple(tuple(sum(pair) - index for pair in pairs if index in pair) for index in range(len(parts))))
    joined = list(_with_roads(pairs, cells))
    columns = columns_for(len(parts))
    shore, strait = (14, 70) if columns == 3 else (56, 104)
    scale, letters = (0.84, 22) if columns == 3 else (1.0 if len(board.places) <= 10 else 0.9, 28)
    width = min(640, (WIDTH - 2 * shore + strait) / columns - strait)
    left = (WIDTH - columns * (width + strait) + strait) / 2

    def island(index: int, middle: float) -> Island:
        roads = {parts[sum(pair) - index].area.code for pair in joined if index in pair}
        lacking = [] if one_land else [area for area in board.areas if area.code not in roads]
        notes = _notes(parts[index], lacking, letters, has_roads=bool(roads))
        return _island(
            parts[index], cells[index], notes, (left + cells[index][0] * (width + strait), middle), width, scale
        )

    levels = [top]
    heights = [island(index, 0).box.height for index in range(len(parts))]
    for row in range(max(row for _, row in cells) + 1):
        tallest = max((height for height, cell in zip(heights, cells, strict=True) if cell[1] == row), default=0)
        levels.append(levels[-1] + tallest + strait)
    islands = [island(index, (levels[row] + levels[row + 1]) / 2) for index, (_, row) in enumerate(cells)]
    roads = [
        Road((islands[one], islands[other]), _path(islands[one], islands[other], levels, strait))
        for one, other in joined
    ]
    return Atlas(islands, roads, scale, strait, Box(0, top, WIDTH, levels[-1] - top), levels, one_land)


def _notes(part: _Part, roadless: Sequence[Area], letters: int, *, has_roads: bool) -> list[str]:
    others = [area for area in roadless if area.code in part.area.borders and part.number == 1]
    by_name = len(others) <= 2 and all(can_draw(area.name) and len(area.name) < letters for area in others)
    names = ", ".join(area.name if by_name else area.code for area in others)
    return textwrap.wrap(f"{'also ' * has_roads}borders {names}", letters) if others else []


def _island(part: _Part, cell: Cell, notes: list[str], left: Spot, width: float, scale: float) -> Island:
    """Lay out an island, given the middle of its left shore."""
    head, slot = (NAME + NOTE * len(notes)) * scale + 10, (PLAQUE + 8 + COUNTER) * scale
    rows = 1 if len(part.places) < 3 else 2
    rear_height = (REAR_LABEL + rows * (COUNTER + 10)) * scale + 2 if part.number == 1 else 0
    height = head + len(part.places) * (slot + 12) + rear_height
    box = Box(left[0], round(left[1] - height / 2), width, height)
    places = [
        (place, Box(box.x + _PADDING, box.y + head + index * (slot + 12), width - 2 * _PADDING, slot))
        for index, place in enumerate(part.places)
    ]
    rear = Box(box.x, box.bottom - rear_height, width, rear_height) if rear_height else None
    return Island(part.area, f"{part.number}/{part.total}" * (part.total > 1), cell, box, notes, places, rear)


def _apart(one: Cell, other: Cell) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _with_roads(pairs: Sequence[tuple[int, int]], cells: Sequence[Cell]) -> Iterator[tuple[int, int]]:
    """Yield the borders that get a road.

    Neighbouring cells are joined directly. A long road needs a strait to itself, or it could be mistaken for another.
    """
    taken: set[tuple[str, int, int]] = set()
    for pair in sorted(pairs, key=lambda pair: math.dist(cells[pair[0]], cells[pair[1]])):
        (x, y), (to_x, to_y) = ends = sorted((cells[end] for end in pair), key=lambda cell: cell[::-1])
        if _apart(*ends) == 1:
            stretches = set()
        elif abs(to_x - x) < 2:
            stretches = {("beside", min(x, to_x, 1), row) for row in range(y, to_y + 1)}
        elif to_y - y < 2:
            stretches = {("below", 0, y)}
        else:
            continue
        if taken.isdisjoint(stretches):
            taken |= stretches
            yield pair


def _path(one: Island, other: Island, levels: Sequence[float], strait: float) -> list[Spot]:
    """Return a road's corners, from inside one island to inside the other."""
    one, other = sorted((one, other), key=lambda island: island.cell[::-1])
    (column, row), (to_column, to_row), start, end = one.cell, other.cell, one.box, other.box
    way = 1 if to_column > column or (to_column == column < 2) else -1
    x, y = start.middle[0] + way * (start.width + strait) / 2, levels[row + 1]
    is_near = _apart(one.cell, other.cell) == 1
    if is_near and (column == to_column or row == to_row):
        return [start.middle, end.middle]
    if is_near:
        reach = strait / 2 + 26
        corners = [(x - way * reach, y - reach), (x + way * reach, y + reach)]
        path = [(corners[0][0], start.bottom - 26), *corners, (corners[1][0], end.y + 26)]
        return [path[0], *(spot for before, spot in pairwise(path) if math.dist(before, spot) > 2)]
    if abs(to_column - column) == 2:
        # It leaves clear of the direct roads, which are at an island's middle and corners.
        first, last = start.middle[0] + way * 78, end.middle[0] - way * 78
        return [(first, start.middle[1]), (first, y), (last, y), (last, end.middle[1])]
    first, last = start.middle[1] + 84, end.middle[1] - 84
    return [(start.middle[0], first), (x, first), (x, last), (end.middle[0], last)]
