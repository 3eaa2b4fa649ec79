"""A region's plaque, with its banners and fleets below it."""

from typing import NamedTuple

from bot.render.pictures.canvas import can_draw
from bot.render.pictures.drawing.pen import GOLD, INK, PAPER, SLATE, Box, Colour, Pen, length, short
from bot.render.pictures.starmap.fleets import Berth, draw_fleets
from bot.render.pictures.starmap.signs import SIGNS, SOUND, draw_unseen, livery
from bot.rules.starmap import Square

PLAQUE_WIDTH = 200
_HEAD, _NAME, _FACTS, _BANNER = 50, 44, 36, 38
_BERTH = Berth(PLAQUE_WIDTH, 3, 3)
_ALARM = (178, 24, 43)
_BANNERS: dict[str, tuple[Colour, Colour]] = {
    "besieged": (_ALARM, PAPER),
    "open end": ((255, 238, 88), INK),
    "stood": (SLATE, PAPER),
    "whole": (SOUND, INK),
    "splinters": (SLATE, PAPER),
    "starves": (_ALARM, PAPER),
}


class Fact(NamedTuple):
    sign: str
    number: int | None

    @property
    def width(self) -> float:
        return 25 + (31 if self.number is None else length(short(self.number), 28))


def facts(square: Square) -> list[Fact]:
    """List the figures on a region's plaque.

    An outpost and a Government region's guarding fleet always show, so that having none is not mistaken for being
    unseen.
    """
    guard = [] if square.rebel else [Fact("guarding fleet", square.guard)]
    built = {
        "starbase": square.bases,
        "ion cannon": square.cannon,
        "platform": square.platforms,
        "pickets": square.pickets,
    }
    return [*guard, Fact("outpost", square.outpost), *(Fact(sign, count) for sign, count in built.items() if count)]


def besieged(square: Square) -> bool:
    return any(fleet.rebel != square.rebel for fleet in square.fleets)


def _fact_lines(square: Square) -> list[list[Fact]]:
    lines: list[list[Fact]] = [[]]
    for fact in facts(square):
        if sum(each.width + 5 for each in (*lines[-1], fact)) > PLAQUE_WIDTH - 5:
            lines.append([])
        lines[-1].append(fact)
    return lines


def _banners(square: Square) -> list[str]:
    flags = {"open end": square.open_end, "besieged": besieged(square), "stood": square.stood}
    return [*filter(None, [square.fate]), *(banner for banner, is_shown in flags.items() if is_shown)]


def _plaque_height(square: Square) -> int:
    return _HEAD + _NAME + _FACTS * len(_fact_lines(square)) + 6 + _BANNER * len(_banners(square))


def region_height(square: Square) -> int:
    return _plaque_height(square) + (_BERTH.height(square.fleets) + 4 if square.fleets else 0)


def draw_region(pen: Pen, square: Square, room: Box) -> None:
    box, side = room._replace(height=_plaque_height(square)), livery(square.rebel)
    if square.capital:
        pen.slab(box.grown(7), GOLD, 17)
    pen.slab(box.grown(2), INK, 13)
    pen.slab(box, PAPER, 11)
    pen.slab(box._replace(height=_HEAD), side.colour, 11)
    pen.slab(Box(box.x, box.y + _HEAD / 2, box.width, _HEAD / 2), side.colour, 0)
    middle, y = box.middle[0], box.y + _HEAD / 2
    side.badge(pen, (box.x + 28, y), 18)
    pen.text((middle, y - 1), square.code, 46, side.ink, "m", box.width - 100)
    if square.capital:
        pen.shape((box.right - 30, y + 1), SIGNS["capital"], 20, side.ink if square.rebel else GOLD)
    elif square.worth:
        pen.shape((box.right - 28, y), SIGNS[square.worth], 15, side.ink)
    if can_draw(square.name):
        pen.text((middle, box.y + _HEAD + 21), square.name, 35, INK, "m", box.width - 10)
    for index, line in enumerate(_fact_lines(square)):
        _draw_facts(pen, line, middle, box.y + _HEAD + _NAME + (index + 0.5) * _FACTS)
    for index, banner in enumerate(reversed(_banners(square))):
        _draw_banner(pen, banner, Box(box.x, box.bottom - (index + 1) * _BANNER, box.width, _BANNER), last=not index)
    draw_fleets(pen, square.fleets, _BERTH, box.x, box.bottom + 4)


def _draw_facts(pen: Pen, line: list[Fact], middle: float, y: float) -> None:
    taken = sum(fact.width for fact in line)
    gap = min(16, (PLAQUE_WIDTH - taken) / (len(line) + 1))
    x = middle - (taken + gap * (len(line) - 1)) / 2
    for fact in line:
        pen.shape((x + 11, y), SIGNS[fact.sign], 11, SLATE)
        if fact.number is None:
            draw_unseen(pen, (x + 40, y))
        else:
            pen.text((x + 25, y - 1), short(fact.number), 28, INK)
        x += fact.width + gap


def _draw_banner(pen: Pen, banner: str, box: Box, *, last: bool) -> None:
    colour, ink = _BANNERS[banner]
    pen.slab(box, colour, 11 if last else 0)
    pen.slab(box._replace(height=box.height / 2), colour, 0)
    x, y = box.middle
    taken = pen.text((x + 16, y - 1), banner.upper(), 27, ink, "m")
    pen.shape((x - taken / 2 - 2, y), SIGNS[banner], 12, ink)
