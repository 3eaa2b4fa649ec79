"""The last turn's attacks in a war with regions. Arrows keep to the straits, so they hide no text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.render.pictures.board.arrows import burst
from bot.render.pictures.board.atlas import PLAQUE, Atlas, Island
from bot.render.pictures.board.trunks import MOST_ARROWS, Lanes, by_trunk, draw_trunks, trunk_of
from bot.render.pictures.drawing.pen import WIDTH, Box, Pen, Spot
from bot.render.pictures.drawing.symbols import Livery
from bot.rules.picture import Arrow

_ROOM_FOR_AN_ARROW = 50


class _End(NamedTuple):
    island: Island
    box: Box

    def way_to(self, other: "_End | None") -> int:
        """Return 1 or -1, for the right or left flank: whichever faces the other end, or else has the quieter sea."""
        column, box = self.island.cell[0], self.island.box
        if other and other.island.cell[0] != column:
            return 1 if other.island.cell[0] > column else -1
        if column == 0:
            return -1 if box.x > _ROOM_FOR_AN_ARROW else 1
        return 1 if WIDTH - box.right > _ROOM_FOR_AN_ARROW else -1

    def flank(self, way: int) -> float:
        return self.box.middle[0] + way * (self.box.width / 2 + 2)


class _Router:
    """Finds each arrow's path between the islands."""

    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.lanes = Lanes()

    def _beside(self, end: _End, way: int) -> float:
        box = end.island.box
        width = min(self.atlas.strait, WIDTH - box.right if way > 0 else box.x)
        middle = box.middle[0] + way * (box.width + width) / 2
        return middle + self.lanes.offset(round(middle)) * (width - 34) / 2

    def _flank(self, end: _End, way: int) -> Spot:
        return end.flank(way), end.box.middle[1] + self.lanes.offset(end.box, way) * 32 * self.atlas.scale

    def route(self, arrow: Arrow, start: _End | None, end: _End) -> list[Spot]:
        self.lanes.trunk = trunk_of(arrow)
        way = end.way_to(start)
        tip = self._flank(end, way)
        if not start:
            return [(tip[0] + way * 46, tip[1] - 74 + (tip[1] - end.box.middle[1]) / 2), tip]
        out, x = start.way_to(end), self._beside(end, way)
        path = [self._flank(start, out)]
        (column, row), (to_column, to_row) = start.island.cell, end.island.cell
        if abs(column - to_column) == 2:
            level = row + (to_row > row or row == 0)
            first, y = self._beside(start, out), self.atlas.levels[level] + self.lanes.offset("level", level) * 16
            path += [(first, path[0][1]), (first, y)]
        return [*path, (x, path[-1][1]), (x, tip[1]), tip]


def _ends(atlas: Atlas) -> dict[str, _End]:
    ends = {island.area.code: _End(island, island.rear) for island in atlas.islands if island.rear}
    for island in atlas.islands:
        ends |= {place.code: _End(island, box._replace(height=PLAQUE * atlas.scale)) for place, box in island.places}
    return ends


def routes(arrows: Sequence[Arrow], atlas: Atlas) -> Iterator[tuple[Arrow, list[Spot]]]:
    """Yield each attack with its path.

    That is a stub of two spots if it comes from orbit, from out of sight or from another picture, or if there are too
    many to follow.
    """
    ends, router, stubs = _ends(atlas), _Router(atlas), set[tuple[int, str, bool]]()
    attacks = (arrow for arrow in arrows if not arrow.bombardment and arrow.target in ends)
    for number, arrow in enumerate(sorted(attacks, key=lambda arrow: not arrow.won)):
        start = ends.get(arrow.source) if number < MOST_ARROWS and arrow.source != arrow.target else None
        if not start:
            if (deed := (arrow.side, arrow.target, arrow.won)) in stubs:
                continue
            stubs.add(deed)
        yield arrow, router.route(arrow, start, ends[arrow.target])


def draw_crossings(pen: Pen, arrows: Sequence[Arrow], atlas: Atlas, sides: Sequence[Livery]) -> None:
    trunks = by_trunk(routes(arrows, atlas))
    draw_trunks(pen, trunks, sides, 0.8)
    for (side, _, _), paths in trunks.items():
        for stub in (path for path in paths if len(path) == 2):
            sides[side].badge(pen, stub[0], 15)
    ends = _ends(atlas)
    for arrow in arrows:
        if arrow.bombardment and (end := ends.get(arrow.target)):
            burst(pen, (end.box.right - 6, end.box.y - 4), sides[arrow.side], 22 * atlas.scale)
