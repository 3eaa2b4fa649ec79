"""Last month's attacks. Arrows keep to the gaps between plaques, so they hide no text."""

import heapq
import math
from collections import Counter
from itertools import groupby, pairwise, product

from bot.render.pictures.drawing.arrows import draw_branches
from bot.render.pictures.drawing.pen import Box, Pen, Spot
from bot.render.pictures.starmap.layout import ACROSS, BAND, Layout
from bot.render.pictures.starmap.signs import livery
from bot.rules.starmap import StarMap, Thrust

Node = tuple[int, int]
"""A place on the grid of routes, across and down in half regions.

Odd numbers run through plaques, and even ones between them.
"""

_LAST = 2 * ACROSS
_NODES = frozenset(product(range(_LAST + 1), range(_LAST + 1)))
_OUTSIDE = {node for node in _NODES if {0, _LAST} & set(node)}
_BEYOND = {
    "Edge": {node for node in _OUTSIDE if max(node) < ACROSS},
    "Rim": {node for node in _OUTSIDE if max(node) > ACROSS},
}
# The middle of a gap is left to the border.
_GAP_LANES = (17, -17)
_PLAQUE_LANES = (0, 46, -46)
_FLANK = 98
"""How far below the top of its row an arrow meets a plaque's side."""


class Router:
    """Finds short ways with few bends, and gives arrows that share a gap a lane each, while lanes last."""

    def __init__(self, stars: StarMap, layout: Layout) -> None:
        self.layout = layout
        self.ends = _BEYOND | {each.code: {(2 * each.column + 1, 2 * each.row + 1)} for each in stars.squares}
        self.used: Counter[tuple[Node, int, int]] = Counter()

    def route(self, thrust: Thrust) -> list[Spot]:
        boxes = self.layout.boxes
        if thrust.source == thrust.target:
            return _loop(boxes[thrust.target])
        way = self._way(self.ends[thrust.source], self.ends[thrust.target])
        legs = []
        for upright, steps in groupby(pairwise(way), lambda step: step[0][0] == step[1][0]):
            axis = 0 if upright else 1
            legs.append((axis, self._line(axis, [node for step in steps for node in step], way[-1])))
        bends = [(one, other) if axis == 0 else (other, one) for (axis, one), (_, other) in pairwise(legs)]
        first = self._end(boxes.get(thrust.source), way[0], way[1], *legs[0])
        return [first, *bends, self._end(boxes.get(thrust.target), way[-1], way[-2], *legs[-1])]

    def _way(self, starts: set[Node], goals: set[Node]) -> list[Node]:
        queue: list[tuple[float, list[Node]]] = [(0.0, [start]) for start in sorted(starts)]
        seen = set()
        while True:
            cost, way = heapq.heappop(queue)
            x, y = way[-1]
            if way[-1] in goals:
                return way
            if tuple(way[-2:]) in seen:
                continue
            seen.add(tuple(way[-2:]))
            for node in _NODES & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}:
                if node in goals or not (node in _OUTSIDE or (node[0] % 2 and node[1] % 2)):
                    bend = len(way) > 1 and node[0] != way[-2][0] and node[1] != way[-2][1]
                    crowd = sum(self.used[node, axis, lane] for axis in (0, 1) for lane in range(3))
                    heapq.heappush(queue, (cost + 1 + bend + min(crowd, 3) * 0.2, [*way, node]))

    def _line(self, axis: int, nodes: list[Node], goal: Node) -> float:
        """Choose a lane for a straight leg, and return its x if it is upright, or else its y."""
        index, through = divmod(nodes[0][axis], 2)
        gaps = {node for node in nodes if not (node[0] % 2 and node[1] % 2)}
        lanes = _PLAQUE_LANES if through else _GAP_LANES
        # The side of a gap that is further from the goal leaves room for the head.
        order = (1, 0) if not through and goal[axis] > nodes[0][axis] else range(len(lanes))
        lane = min(order, key=lambda lane: sum(self.used[node, axis, lane] for node in gaps))
        self.used.update((node, axis, lane) for node in gaps)
        lines = (self.layout.xs, self.layout.ys)[axis]
        if not through:
            return lines[index] + lanes[lane]
        middle = (lines[index] + lines[index + 1]) / 2 if axis == 0 else lines[index] + _FLANK
        return middle + lanes[lane]

    def _end(self, box: Box | None, node: Node, neighbour: Node, axis: int, line: float) -> Spot:
        """Return where a leg meets a region's plaque, or leaves the map."""
        onward = neighbour[1 - axis] > node[1 - axis]
        if box:
            near, far = (box.y, box.bottom) if axis == 0 else (box.x, box.right)
            reach = far + 3 if onward else near - 3
        else:
            lines = (self.layout.ys, self.layout.xs)[axis]
            reach = lines[0] - BAND + 4 if onward else lines[-1] + BAND - 4
        return (line, reach) if axis == 0 else (reach, line)


def _loop(box: Box) -> list[Spot]:
    """Return a path that leaves a plaque and comes back to it, for besiegers, who attack from where they are."""
    x, upper, lower = box.right + 3, box.y + 26, box.bottom - 22
    return [(x, lower), (x + 38, lower), (x + 38, upper), (x, upper)]


def draw_thrusts(pen: Pen, stars: StarMap, layout: Layout) -> None:
    router = Router(stars, layout)
    paths = {thrust: router.route(thrust) for thrust in dict.fromkeys(stars.thrusts)}
    # A short arrow is little more than its head, so it goes on top.
    for thrust in sorted(paths, key=lambda thrust: -math.dist(paths[thrust][0], paths[thrust][-1])):
        draw_branches(pen, [paths[thrust]], livery(thrust.rebel), thrust.won, 1)
