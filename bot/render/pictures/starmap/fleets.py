"""Fleets' counters. A few are drawn as strips that also show troops, a crowd as tiles, and any left over as a sum."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.render.pictures.drawing.pen import INK, PAPER, Box, Pen, length, mixed, short
from bot.render.pictures.starmap.signs import SIGNS, command_colour, livery
from bot.rules.starmap import Marker

_GAP = 5
_STRIP, _TILE = 44, 68
_STRIP_WIDTH, _TILE_WIDTH = 190, 62


class Berth(NamedTuple):
    """The room for fleets in one place."""

    width: float
    strip_lines: int
    tile_lines: int

    def arrange(self, fleets: Sequence[Marker]) -> tuple[list[Marker], int, int]:
        """Return the counters, how many go in a line, and a line's height."""
        across = int((self.width + _GAP) / (_STRIP_WIDTH + _GAP))
        if len(fleets) <= across * self.strip_lines:
            return summed_up(fleets, len(fleets)), across, _STRIP
        across = int((self.width + _GAP) / (_TILE_WIDTH + _GAP))
        return summed_up(fleets, across * self.tile_lines), across, _TILE

    def height(self, fleets: Sequence[Marker]) -> int:
        counters, across, height = self.arrange(fleets)
        return math.ceil(len(counters) / across) * (height + _GAP)


def summed_up(fleets: Sequence[Marker], most: int) -> list[Marker]:
    """Return at most `most` counters for these fleets.

    Neither side crowds out the other, and a side's last may stand for several fleets.
    """
    sides = [[fleet for fleet in fleets if fleet.rebel == rebel] for rebel in (True, False)]
    counters: list[Marker] = []
    for own, other in (sides, sides[::-1]):
        share = most - len(counters) if counters else most - min(len(other), most // 2)
        if len(own) <= share:
            counters += own
            continue
        rest = own[share - 1 :]
        ships, troops = sum(fleet.ships for fleet in rest), sum(fleet.troops for fleet in rest)
        counters += [*own[: share - 1], Marker(f"+{len(rest)}", own[0].rebel, ships, troops)]
    return counters


def draw_fleets(pen: Pen, fleets: Sequence[Marker], berth: Berth, x: float, y: float) -> None:
    counters, across, height = berth.arrange(fleets)
    pitch = (berth.width + _GAP) / across
    for index, fleet in enumerate(counters):
        line, column = divmod(index, across)
        box = Box(x + column * pitch, y + _GAP + line * (height + _GAP), pitch - _GAP, height)
        side, corner = livery(fleet.rebel), 4 if fleet.rebel else 18
        pen.slab(box.grown(2), INK, corner + 2)
        colour = command_colour(fleet.command) if fleet.rebel else side.colour
        pen.slab(box, mixed(colour, PAPER, 0.55), corner)
        pen.slab(box.grown(-2), colour, corner - 2)
        if height == _STRIP:
            _strip(pen, fleet, box)
        else:
            pen.text((box.middle[0], box.y + 18), fleet.code, 30, side.ink, "m", box.width - 6)
            pen.text((box.middle[0], box.y + 48), short(fleet.ships), 28, side.ink, "m", box.width - 6, bold=False)


def _strip(pen: Pen, fleet: Marker, box: Box) -> None:
    ink, y = livery(fleet.rebel).ink, box.middle[1]
    x, right = box.x + 8, box.right - 7
    x += pen.text((x, y - 1), fleet.code, 32, ink) + 6
    ships, troops = short(fleet.ships), short(fleet.troops)
    for_ships, for_troops = 19 + length(ships, 31), 25 + length(troops, 25, False)
    if fleet.troops and x + for_ships + for_troops <= right:
        pen.text((right, y + 1), troops, 25, ink, "r", bold=False)
        right -= for_troops
        pen.shape((right + 15, y + 1), SIGNS["troops"], 9, ink)
    x = max(x, min(box.x + 66, right - for_ships))
    pen.shape((x + 9, y), SIGNS["ships"], 10, ink)
    pen.text((x + 19, y - 1), ships, 31, ink)
