"""The last turn's attacks in a war with regions. Arrows keep to the straits, so they hide no text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.render.pictures.board.arrows import MOST_ARROWS, burst
from bot.render.pictures.board.atlas import PLAQUE, STRAIT, Atlas, Island
from bot.render.pictures.drawing.arrows import draw_branches
from bot.render.pictures.drawing.pen import WIDTH, Box, Pen, Spot
from bot.render.pictures.drawing.symbols import Livery
from bot.rules.picture import Arrow

_LANES = (0, 1, -1)


class _End(NamedTuple):
    island: Island
    box: Box

    def way_to(self, other: "_End | None") -> int:
        """Return 1 or -1, for the right or left flank: whichever faces the other end, or else faces inwards."""
        column = self.island.cell[0]
        if other and other.island.cell[0] != column:
            return 1 if other.island.cell[0] > column else -1
        return 1 if self.island.box.right + STRAIT < WIDTH else -1

    def flank(self, way: int) -> float:
        return self.box.middle[0] + way * (self.box.width / 2 + 2)

    def strait(self, way: int) -> float:
        return self.island.box.middle[0] + way * (self.island.box.width + STRAIT) / 2


def _ends(atlas: Atlas) -> dict[str, _End]:
    ends = {island.area.code: _End(island, island.rear) for island in atlas.islands if island.rear}
    for island in atlas.islands:
        ends |= {place.code: _End(island, box._replace(height=PLAQUE * atlas.scale)) for place, box in island.places}
    return ends


def routes(arrows: Sequence[Arrow], atlas: Atlas) -> Iterator[tuple[Arrow, list[Spot], bool]]:
    """Yield each attack with its path, and whether that is only a stub.

    It is a stub if it comes from orbit, from out of sight or from another picture, or if there are too many to follow.
    """
    ends, used, stubs = _ends(atlas), Counter[object](), set[tuple[int, str, bool]]()

    def lane(*key: object) -> int:
        used[key] += 1
        return _LANES[(used[key] - 1) % len(_LANES)]

    attacks = (arrow for arrow in arrows if not arrow.bombardment and arrow.target in ends)
    for number, arrow in enumerate(sorted(attacks, key=lambda arrow: not arrow.won)):
        end = ends[arrow.target]
        start = ends.get(arrow.source) if number < MOST_ARROWS and arrow.source != arrow.target else None
        if not start and (arrow.side, arrow.target, arrow.won) in stubs:
            continue
        way = end.way_to(start)
        y = end.box.middle[1] + lane(arrow.target, way) * 30 * atlas.scale
        tip = end.flank(way), y
        if not start:
            stubs.add((arrow.side, arrow.target, arrow.won))
            x = end.strait(way) + way * 10
            yield arrow, [(x, y - 56 + (y - end.box.middle[1]) * 0.6), (x, y), tip], True
            continue
        x, out = end.strait(way) + way * 6 + lane(round(end.strait(way))) * 14, start.way_to(end)
        from_y = start.box.middle[1] + lane(arrow.source, out) * 30 * atlas.scale
        path = [(start.flank(out), from_y)]
        if abs(start.island.cell[0] - end.island.cell[0]) == 2:
            row = start.island.cell[1]
            across = atlas.straits[row + (end.island.cell[1] > row or row == 0)] + lane("across", row) * 14
            path += [(start.strait(out), from_y), (start.strait(out), across)]
            from_y = across
        yield arrow, [*path, (x, from_y), (x, y), tip], False


def draw_crossings(pen: Pen, arrows: Sequence[Arrow], atlas: Atlas, sides: Sequence[Livery]) -> None:
    for arrow, path, _ in reversed(found := list(routes(arrows, atlas))):
        draw_branches(pen, [path], sides[arrow.side], arrow.won, 0.9)
    for arrow, path, is_stub in found:
        if is_stub:
            sides[arrow.side].badge(pen, path[0], 17)
    ends = _ends(atlas)
    for arrow in arrows:
        if arrow.bombardment and (end := ends.get(arrow.target)):
            burst(pen, (end.box.right, end.box.y - 4), sides[arrow.side], 22 * atlas.scale)
