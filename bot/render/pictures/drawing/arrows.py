"""An attack's arrow, along a path that is already chosen."""

import math
from collections.abc import Sequence
from itertools import pairwise

from bot.render.pictures.drawing.pen import INK, PAPER, Pen, Spot, along, outline
from bot.render.pictures.drawing.symbols import Livery

_HEAD_LENGTH = 33
_HEAD = outline(0, 0, -1, -0.62, -0.84, 0, -1, 0.62)


def draw_branches(pen: Pen, paths: Sequence[list[Spot]], side: Livery, won: bool, scale: float) -> None:
    """Draw an arrow along each path: solid if the attack won, and dotted with a pale head if it was repulsed."""
    shafts = [_shaft(path, _HEAD_LENGTH * scale) for path in paths]
    if not won:
        for shaft in shafts:
            pen.line(shaft, 3, INK)
    beads = [] if won else _beads(shafts, scale)
    for radius, colour in ((6 * scale + 2, side.ink), (6 * scale, side.colour)):
        pen.dots(beads, radius, colour)
        for shaft in shafts if won else ():
            pen.stroke(shaft, radius, colour)
    for path in paths:
        _head(pen, path, side, won, _HEAD_LENGTH * scale)


def _beads(shafts: Sequence[list[Spot]], scale: float) -> list[Spot]:
    """Space beads along the shafts. Where branches share a trunk, it gets the first one's alone."""
    beads: list[Spot] = []
    for shaft in shafts:
        spaced = along(shaft, 2 * round(10 * scale))
        beads += [bead for bead in spaced if all(math.dist(bead, other) > 14 * scale for other in beads)]
    return beads


def _bearing(path: list[Spot]) -> Spot:
    angle = math.atan2(path[-1][1] - path[-2][1], path[-1][0] - path[-2][0])
    return round(math.cos(angle), 2), round(math.sin(angle), 2)


def _shaft(path: list[Spot], head: float) -> list[Spot]:
    (corner, tip), (cos, sin) = path[-2:], _bearing(path)
    # The bend ends where the head begins, so that the head points straight at its target.
    straight = min(head * 1.05, math.dist(corner, tip) - 1)
    neck = tip[0] - straight * cos, tip[1] - straight * sin
    return [*_rounded([*path[:-1], neck]), (tip[0] - head * 0.6 * cos, tip[1] - head * 0.6 * sin)]


def _head(pen: Pen, path: list[Spot], side: Livery, won: bool, head: float) -> None:
    tip, (cos, sin) = path[-1], _bearing(path)
    turned = tuple(((x + 0.6) * cos - y * sin, (x + 0.6) * sin + y * cos) for x, y in _HEAD)
    at = tip[0] - 0.66 * head * cos, tip[1] - 0.66 * head * sin
    pen.shape(at, (turned,), head + 8, side.ink)
    pen.shape(at, (turned,), head, side.colour)
    if not won:
        pen.shape(at, (turned,), head * 0.55, PAPER)


def _rounded(path: list[Spot]) -> list[Spot]:
    """Round a path's corners, by cutting each a little, several times."""
    for reach in (24, 11, 5):
        cut = [path[0]]
        for (x, y), (to_x, to_y) in pairwise(path):
            share = min(0.3, reach / (math.hypot(to_x - x, to_y - y) or 1))
            cut += [(x + (to_x - x) * part, y + (to_y - y) * part) for part in (share, 1 - share)]
        path = [*cut, path[-1]]
    return path
