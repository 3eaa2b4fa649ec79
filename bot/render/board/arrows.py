"""The last turn's attacks. Arrows keep to the gaps between rows and between plaques, so they hide no text."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from bot.render.board.layout import PLAQUE, Key, Layout
from bot.render.board.pen import INK, PAPER, WIDTH, Box, Pen, Spot, along, length, outline
from bot.render.board.symbols import SIGNS, Livery
from bot.rules.picture import Arrow

_MOST_ARROWS = 16
_LANES = (0, 1, -1, 0.5, -0.5)
_HEAD_LENGTH = 33
_HEAD = outline(0, 0, -1, -0.62, -0.84, 0, -1, 0.62)


def _start(arrow: Arrow) -> Key:
    return (arrow.side, arrow.source) if arrow.source in ("rear", "orbit") else arrow.source


def sort_out(arrows: Sequence[Arrow], layout: Layout) -> tuple[list[Arrow], list[Arrow]]:
    """The attacks to draw as arrows, and those to stand in for: between pictures, or too many to follow."""
    boxes = layout.boxes
    attacks = [arrow for arrow in arrows if not arrow.bombardment]
    drawn = [each for each in attacks if each.target in boxes and _start(each) in boxes and each.source != each.target]
    drawn = sorted(drawn, key=lambda arrow: not arrow.won)[:_MOST_ARROWS]
    return drawn, [arrow for arrow in attacks if arrow not in drawn]


class Router:
    """Arrows with the same start and outcome branch from one trunk. Others get a lane each, while lanes last."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.row_of = {key: index for index, row in enumerate(layout.rows) for key in row}
        self.boxes = layout.boxes
        self.lanes: dict[object, dict[object, int]] = defaultdict(dict)
        self.trunk: object = None

    def _lane(self, *gap: object) -> float:
        lanes = self.lanes[gap]
        return _LANES[lanes.setdefault(self.trunk, len(lanes)) % len(_LANES)]

    def _gap(self, row: int, near: float, beside: Box | None = None) -> float:
        edges = [0, *(x for box in self.layout.rows[row].values() for x in (box.x, box.right)), WIDTH]
        gaps = list(zip(edges[::2], edges[1::2], strict=True))
        if beside:
            gaps = [(left, right) for left, right in gaps if left == beside.right or right == beside.x]
        left, right = min(gaps, key=lambda gap: abs(sum(gap) / 2 - near))
        return (left + right) / 2 + self._lane(row, left) * min(30, (right - left) / 3.5)

    def _above(self, row: int) -> float:
        upper, lower = (next(iter(self.layout.rows[index].values())) for index in (row - 1, row))
        space = lower.y - upper.bottom
        return upper.bottom + space * (0.3 + 0.2 * self._lane(row))

    def _top(self, key: Key, towards: float) -> Spot:
        box = self.boxes[key]
        x = min(max(towards, box.x + box.width * 0.36), box.right - box.width * 0.36)
        return x + self._lane(key, "top") * box.width * 0.2, box.y - 2

    def _flank(self, key: Key, right: bool) -> Spot:
        box, height = self.boxes[key], PLAQUE * self.layout.scale
        return box.right + 2 if right else box.x - 2, box.y + height * (0.5 + 0.32 * self._lane(key, right))

    def route(self, arrow: Arrow) -> list[Spot]:
        start, end = _start(arrow), arrow.target
        self.trunk = arrow.side, start, arrow.won
        if self.row_of[start] > self.row_of[end]:
            return self._down(end, start)[::-1]
        if self.row_of[start] < self.row_of[end]:
            return self._down(start, end)
        row = self.row_of[start]
        order = list(self.layout.rows[row])
        if abs(step := order.index(end) - order.index(start)) == 1:
            first = self._flank(start, step > 0)
            return [first, (self._flank(end, step < 0)[0], first[1])]
        first, last = self._top(start, self.boxes[end].x), self._top(end, self.boxes[start].x)
        y = self._above(row)
        return [first, (first[0], y), (last[0], y), last]

    def _down(self, upper: Key, lower: Key) -> list[Spot]:
        box, goal = self.boxes[upper], self.boxes[lower].middle[0]
        if isinstance(upper, str):
            x = self._gap(self.row_of[upper], goal, beside=box)
            first = self._flank(upper, x > box.middle[0])
            path = [first, (x, first[1])]
        else:
            x = min(max(goal + self._lane(upper, goal) * 40, box.x + 30), box.right - 30)
            path = [(x, box.bottom)]
        for row in range(self.row_of[upper] + 1, self.row_of[lower] + 1):
            last = row == self.row_of[lower]
            onward = self._top(lower, x)[0] if last else self._gap(row, x * 0.7 + goal * 0.3)
            if abs(onward - x) > 1:
                y = self._above(row)
                path += [(x, y), (onward, y)]
            x = onward
        return [*path, (x, self.boxes[lower].y - 2)]


def _rounded(path: list[Spot]) -> list[Spot]:
    """Cuts each corner by a little, several times."""
    for reach in (24, 11, 5):
        cut = [path[0]]
        for (x, y), (to_x, to_y) in pairwise(path):
            share = min(0.3, reach / (math.hypot(to_x - x, to_y - y) or 1))
            cut += [(x + (to_x - x) * part, y + (to_y - y) * part) for part in (share, 1 - share)]
        path = [*cut, path[-1]]
    return path


def draw_attacks(pen: Pen, arrows: Sequence[Arrow], layout: Layout, sides: Sequence[Livery]) -> None:
    router = Router(layout)
    trunks: dict[tuple[int, str, bool], list[list[Spot]]] = defaultdict(list)
    for arrow in arrows:
        trunks[arrow.side, arrow.source, arrow.won].append(router.route(arrow))
    for (side, _, won), paths in reversed(trunks.items()):
        draw_branches(pen, paths, sides[side], won, layout.scale)


def draw_branches(pen: Pen, paths: Sequence[list[Spot]], side: Livery, won: bool, scale: float) -> None:
    """A solid arrow won. A dotted one with a pale head was repulsed."""
    shafts = [_shaft(path, _HEAD_LENGTH * scale) for path in paths]
    spots = [spot for shaft in shafts for spot in shaft]
    if not won:
        pen.dots(spots, 1.5, INK)
        beads: list[Spot] = []
        for bead in (bead for shaft in shafts for bead in shaft[:: round(10 * scale)]):
            if all(math.dist(bead, other) > 14 * scale for other in beads):
                beads.append(bead)
        spots = beads
    pen.dots(spots, 6 * scale + 2, side.ink)
    pen.dots(spots, 6 * scale, side.colour)
    for path in paths:
        _head(pen, path, side, won, _HEAD_LENGTH * scale)


def _bearing(path: list[Spot]) -> Spot:
    angle = math.atan2(path[-1][1] - path[-2][1], path[-1][0] - path[-2][0])
    return round(math.cos(angle), 2), round(math.sin(angle), 2)


def _shaft(path: list[Spot], head: float) -> list[Spot]:
    (corner, tip), (cos, sin) = path[-2:], _bearing(path)
    # The bend ends where the head begins, so that the head points straight at its target.
    straight = min(head * 1.05, math.dist(corner, tip) - 1)
    neck = tip[0] - straight * cos, tip[1] - straight * sin
    return along([*_rounded([*path[:-1], neck]), (tip[0] - head * 0.6 * cos, tip[1] - head * 0.6 * sin)], 2)


def _head(pen: Pen, path: list[Spot], side: Livery, won: bool, head: float) -> None:
    tip, (cos, sin) = path[-1], _bearing(path)
    turned = tuple(((x + 0.6) * cos - y * sin, (x + 0.6) * sin + y * cos) for x, y in _HEAD)
    at = tip[0] - 0.66 * head * cos, tip[1] - 0.66 * head * sin
    pen.shape(at, (turned,), head + 8, side.ink)
    pen.shape(at, (turned,), head, side.colour)
    if not won:
        pen.shape(at, (turned,), head * 0.55, PAPER)


def draw_strikes(pen: Pen, arrows: Sequence[Arrow], layout: Layout, sides: Sequence[Livery]) -> None:
    boxes = layout.boxes
    for arrow in arrows:
        if arrow.bombardment and (box := boxes.get(arrow.target)):
            burst(pen, (box.right + 2, box.y - 8 * layout.scale), sides[arrow.side], 27 * layout.scale)


def burst(pen: Pen, at: Spot, side: Livery, radius: float) -> None:
    for share, colour in ((1.2, side.ink), (1, side.colour), (0.5, PAPER)):
        pen.shape(at, SIGNS["bombarded"], radius * share, colour)


def draw_stand_ins(pen: Pen, arrows: Sequence[Arrow], layout: Layout, sides: Sequence[Livery]) -> None:
    """A tab on a plaque names the other end of an attack: filled if it won, pale if it was repulsed."""
    tabs: dict[str, list[tuple[str, Arrow]]] = defaultdict(list)
    for arrow in arrows:
        tabs[arrow.target].append((f"{sides[arrow.side].letter} from {arrow.source}", arrow))
    for arrow in arrows:
        tabs[arrow.source].append((f"to {arrow.target}", arrow))
    boxes, size = layout.boxes, 27 * layout.scale
    for place in layout.places:
        if found := tabs.get(place.code):
            words, arrow = found[0]
            words += f" +{len(found) - 1}" if len(found) > 1 else ""
            side, cell = sides[arrow.side], boxes[place.code]
            width = min(length(words, size) + 18, cell.width - 20)
            box = Box(cell.x + 2, cell.y - size * 1.3 - 3, width, size * 1.3)
            pen.slab(box.grown(2), side.ink if arrow.won else side.colour)
            pen.slab(box, side.colour if arrow.won else PAPER, 6)
            pen.text(box.middle, words, size, side.ink if arrow.won else INK, "m", width - 8)
