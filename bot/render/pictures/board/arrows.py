"""The last turn's attacks. Arrows keep to the gaps between rows and between plaques, so they hide no text."""

from collections import defaultdict
from collections.abc import Sequence

from bot.render.pictures.board.layout import PLAQUE, Key, Layout
from bot.render.pictures.board.trunks import MOST_ARROWS, Lanes, by_trunk, draw_trunks, trunk_of
from bot.render.pictures.drawing.pen import INK, PAPER, WIDTH, Box, Pen, Spot, length
from bot.render.pictures.drawing.symbols import SIGNS, Livery
from bot.rules.picture import Arrow


def _start(arrow: Arrow) -> Key:
    return (arrow.side, arrow.source) if arrow.source in ("rear", "orbit") else arrow.source


def sort_out(arrows: Sequence[Arrow], layout: Layout) -> tuple[list[Arrow], list[Arrow]]:
    """Split the attacks into those drawn as arrows and those shown by a tab.

    An attack gets a tab if one end is on another picture, if it starts at its own target, or if there are too many
    arrows to follow.
    """
    boxes = layout.boxes
    attacks = [arrow for arrow in arrows if not arrow.bombardment]
    drawn = [each for each in attacks if each.target in boxes and _start(each) in boxes and each.source != each.target]
    drawn = sorted(drawn, key=lambda arrow: not arrow.won)[:MOST_ARROWS]
    return drawn, [arrow for arrow in attacks if arrow not in drawn]


class Router:
    """Finds each arrow's path between the plaques."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.row_of = {key: index for index, row in enumerate(layout.rows) for key in row}
        self.boxes = layout.boxes
        self.lanes = Lanes()

    def _gap(self, row: int, near: float, beside: Box | None = None) -> float:
        edges = [0, *(x for box in self.layout.rows[row].values() for x in (box.x, box.right)), WIDTH]
        gaps = list(zip(edges[::2], edges[1::2], strict=True))
        if beside:
            gaps = [(left, right) for left, right in gaps if left == beside.right or right == beside.x]
        left, right = min(gaps, key=lambda gap: abs(sum(gap) / 2 - near))
        return (left + right) / 2 + self.lanes.offset(row, left) * min(30, (right - left) / 3.5)

    def _above(self, row: int) -> float:
        upper, lower = (next(iter(self.layout.rows[index].values())) for index in (row - 1, row))
        space = lower.y - upper.bottom
        return upper.bottom + space * (0.3 + 0.2 * self.lanes.offset(row))

    def _top(self, key: Key, towards: float) -> Spot:
        box = self.boxes[key]
        x = min(max(towards, box.x + box.width * 0.36), box.right - box.width * 0.36)
        return x + self.lanes.offset(key, "top") * box.width * 0.2, box.y - 2

    def _flank(self, key: Key, right: bool) -> Spot:
        box, height = self.boxes[key], PLAQUE * self.layout.scale
        return box.right + 2 if right else box.x - 2, box.y + height * (0.5 + 0.32 * self.lanes.offset(key, right))

    def route(self, arrow: Arrow) -> list[Spot]:
        start, end = _start(arrow), arrow.target
        self.lanes.trunk = trunk_of(arrow)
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
            x = min(max(goal + self.lanes.offset(upper, goal) * 40, box.x + 30), box.right - 30)
            path = [(x, box.bottom)]
        for row in range(self.row_of[upper] + 1, self.row_of[lower] + 1):
            last = row == self.row_of[lower]
            onward = self._top(lower, x)[0] if last else self._gap(row, x * 0.7 + goal * 0.3)
            if abs(onward - x) > 1:
                y = self._above(row)
                path += [(x, y), (onward, y)]
            x = onward
        return [*path, (x, self.boxes[lower].y - 2)]


def draw_attacks(pen: Pen, arrows: Sequence[Arrow], layout: Layout, sides: Sequence[Livery]) -> None:
    router = Router(layout)
    draw_trunks(pen, by_trunk((arrow, router.route(arrow)) for arrow in arrows), sides, layout.scale)


def draw_strikes(pen: Pen, arrows: Sequence[Arrow], layout: Layout, sides: Sequence[Livery]) -> None:
    boxes = layout.boxes
    for arrow in arrows:
        if arrow.bombardment and (box := boxes.get(arrow.target)):
            burst(pen, (box.right + 2, box.y - 8 * layout.scale), sides[arrow.side], 27 * layout.scale)


def burst(pen: Pen, at: Spot, side: Livery, radius: float) -> None:
    for share, colour in ((1.2, side.ink), (1, side.colour), (0.5, PAPER)):
        pen.shape(at, SIGNS["bombarded"], radius * share, colour)


def draw_stand_ins(pen: Pen, arrows: Sequence[Arrow], layout: Layout, sides: Sequence[Livery]) -> None:
    """Draw a tab on a plaque that names the other end of an attack: filled if it won, and pale if it was repulsed."""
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
