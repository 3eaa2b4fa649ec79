"""What stands on the map: a point's plaque, units' counters, and each side's rear and orbit."""

import math
from collections.abc import Sequence

from bot.render.pictures.board.layout import COUNTER, PLAQUE
from bot.render.pictures.canvas import can_draw
from bot.render.pictures.drawing.pen import (
    INK,
    MIST,
    PANEL,
    PAPER,
    SLATE,
    SPACE,
    Box,
    Colour,
    Pen,
    Spot,
    length,
    mixed,
    scattered,
    short,
)
from bot.render.pictures.drawing.symbols import SIGNS, Livery
from bot.rules.picture import Camp, Counter, Place

_RUIN = (46, 44, 46)
_WORTH = (146, 88, 0)
_GAP = 8


def draw_place(pen: Pen, place: Place, cell: Box, scale: float, sides: Sequence[Livery]) -> None:
    box = cell._replace(height=PLAQUE * scale)
    ink, y = draw_plaque(pen, place, box, scale, sides), box.y + 27 * scale
    pen.text((box.middle[0], y - 1), place.code, 48 * scale, ink, "m", box.width - 106 * scale)
    draw_role(pen, place, (box.right - 27 * scale, y), scale, sides, ink)
    if can_draw(place.name):
        at = box.middle[0], box.y + 75 * scale
        pen.text(at, place.name, 36 * scale, PAPER if place.holder is None else INK, "m", box.width - 12)
    draw_facts(pen, place, Box(box.x + 8, box.y + 94 * scale, box.width - 16, 38 * scale), scale)
    room = Box(cell.x, cell.bottom - COUNTER * scale, cell.width, COUNTER * scale)
    draw_units(pen, place.units, room, sides, badged=any(unit.side != place.holder for unit in place.units))


def draw_plaque(pen: Pen, place: Place, box: Box, scale: float, sides: Sequence[Livery]) -> Colour:
    """Draw a point's blank plaque with its holder's badge, and return the colour to write on its head."""
    holder = None if place.holder is None else sides[place.holder]
    colour = holder.colour if holder else _RUIN
    pen.slab(box.grown(2)._replace(height=box.height + 8), INK, 13)
    pen.slab(box, PAPER if holder else SLATE, 11)
    head = box._replace(height=54 * scale)
    pen.slab(head, colour, 11)
    pen.slab(Box(box.x, head.middle[1], box.width, head.height / 2 + 1), colour, 0)
    if holder:
        holder.badge(pen, (box.x + 28 * scale, head.middle[1]), 18 * scale)
    return holder.ink if holder else MIST


def draw_role(pen: Pen, place: Place, at: Spot, scale: float, sides: Sequence[Livery], ink: Colour) -> bool:
    """Draw what a point is to an invader, or else who has lost it. Say whether there was either."""
    if place.role in SIGNS:
        pen.shape(at, SIGNS[place.role], 16 * scale, ink)
    elif place.holder != place.owner and sides[place.owner].letter:
        sides[place.owner].badge(pen, at, 13 * scale)
    else:
        return False
    return True


def draw_facts(pen: Pen, place: Place, line: Box, scale: float) -> None:
    """Write a point's figures in a line, as large as fits."""
    if place.holder is None:
        pen.text(line.middle, "RAZED", 27 * scale, (255, 170, 130), "m")
        return
    whole = place.garrison == place.full_garrison
    garrison = "?" if place.hidden else str(place.garrison) if whole else f"{place.garrison}/{place.full_garrison}"
    facts = [(sign, short(figure)) for sign, figure in (("value", place.value), ("money", place.income)) if figure]
    facts += [("cover", str(place.cover)), ("garrison", garrison)]
    facts += [(aim, "") for aim in (("capture", "destroy") if place.aim == "either" else (place.aim,))]
    widths = [24 + (length(figure, 28) + 10 if figure else 0) for _, figure in facts]
    scale = min(scale, line.width / sum(widths))
    x, y = line.middle[0] - sum(widths) * scale / 2, line.middle[1]
    for (sign, figure), width in zip(facts, widths, strict=True):
        colour = _WORTH if sign in ("value", "money") else SLATE
        pen.shape((x + 11 * scale, y), SIGNS[sign], 11.5 * scale, colour)
        pen.text((x + 25 * scale, y - 1), figure, 28 * scale, colour)
        x += width * scale


def capacity(units: Sequence[Counter], room: Box) -> int:
    """Count the counters that fit a room at their smallest, in two lines. A code is never cut short."""
    scale = room.height / COUNTER
    narrowest = max(62 * scale, length(max((unit.code for unit in units), key=len), 27 * scale) + 10)
    return 2 * int((room.width + _GAP) / (narrowest + _GAP))


def draw_units(pen: Pen, units: Sequence[Counter], room: Box, sides: Sequence[Livery], *, badged: bool = False) -> None:
    """Draw units' counters in the room given.

    As a crowd grows, they lose their names, then their strengths, and then the last one becomes a count. `badged` says
    that the place does not tell whose they are.
    """
    if not units:
        return
    scale = room.height / COUNTER
    across = capacity(units, room) // 2
    lines = 1 if len(units) <= across else 2
    columns = min(across, math.ceil(len(units) / lines))
    width = min((room.width + _GAP) / columns - _GAP, (250 if lines == 1 else 110) * scale)
    if lines == 1 and not any(can_draw(unit.name) for unit in units):
        width = min(width, 100 * scale)
    height = (room.height - 6 * (lines - 1)) / lines
    left = room.middle[0] - (columns * (width + _GAP) - _GAP) / 2
    slots = columns * lines
    for index, unit in enumerate(units[:slots]):
        box = Box(left + index % columns * (width + _GAP), room.y + index // columns * (height + 6), width, height)
        pen.slab(box.grown(2)._replace(height=height + 6), INK, 8)
        if index == slots - 1 and len(units) > slots:
            pen.slab(box, PAPER, 6)
            pen.text(box.middle, f"+{len(units) - index}", 29 * scale, INK, "m", width - 4)
        elif unit.note:
            _absent(pen, unit, box, scale, sides[unit.side], small=lines > 1)
        else:
            _counter(pen, unit, box, scale, sides[unit.side], small=lines > 1, badged=badged)


def _absent(pen: Pen, unit: Counter, box: Box, scale: float, side: Livery, *, small: bool) -> None:
    """Draw a hollow counter, for a unit that was last seen here or has yet to muster."""
    pen.slab(box, side.bright, 6)
    pen.slab(box.grown(-3), PANEL, 4)
    middle, inner = box.middle[0], box.width - 10
    if small:
        pen.text(box.middle, unit.code, 28 * scale, PAPER, "m", inner)
        return
    words, upper, lower = f"{unit.code} · {short(unit.strength)}", box.y + 25 * scale, box.y + 62 * scale
    pen.text((middle, upper), words if length(words, 27 * scale) < inner else unit.code, 32 * scale, PAPER, "m", inner)
    if length(unit.note, 28 * scale, False) + 40 * scale < inner:
        side.badge(pen, (box.x + 22 * scale, lower + 1), 12 * scale)
        middle += 16 * scale
    else:
        side.emblem(pen, (box.x + 5, box.y + 5), 7 * scale)
    pen.text((middle, lower), unit.note, 28 * scale, MIST, "m", inner, bold=False)


def _counter(pen: Pen, unit: Counter, box: Box, scale: float, side: Livery, *, small: bool, badged: bool) -> None:
    pen.slab(box, mixed(side.colour, PAPER, 0.45), 6)
    pen.slab(box.grown(-2), side.colour, 5)
    middle, inner = box.middle[0], box.width - 8
    bar = Box(box.x + 7, box.bottom - 14 * scale, box.width - 14, 8 * scale)
    if small:
        if badged:
            pen.shape((box.x + 9 * scale, box.bottom - 7 * scale), (side.shape,), 5 * scale, side.ink)
            bar = Box(bar.x + 11 * scale, bar.y, bar.width - 11 * scale, bar.height)
        pen.text((middle, box.y + 15 * scale), unit.code, 28 * scale, side.ink, "m", inner)
        readiness(pen, Box(bar.x, box.bottom - 9 * scale, bar.width, 5 * scale), unit.readiness, side.ink, side.colour)
        return
    if badged:
        side.badge(pen, (box.x + 11 * scale, box.bottom - 8 * scale), 12 * scale)
        bar = Box(bar.x + 21 * scale, bar.y, bar.width - 21 * scale, bar.height)
    flags = (("special forces", unit.special), ("damaged", unit.damaged), ("part in orbit", unit.aloft))
    marks = [sign for sign, shown in flags if shown]
    for index, sign in enumerate(marks):
        pen.shape((bar.right - (7 + 17 * index) * scale, bar.y + scale), SIGNS[sign], 9 * scale, side.ink)
    readiness(
        pen, bar._replace(width=max(16, bar.width - 17 * scale * len(marks))), unit.readiness, side.ink, side.colour
    )
    upper, lower = box.y + 21 * scale, box.y + 53 * scale
    strength = short(unit.strength)
    needed = length(unit.code, 34 * scale) + length(strength, 28 * scale, False) + 20
    if box.width >= max(needed, 120 * scale) and can_draw(unit.name):
        pen.text((box.x + 8, upper), unit.code, 34 * scale, side.ink)
        pen.text((box.right - 8, upper), strength, 28 * scale, side.ink, "r", bold=False)
        pen.text((box.x + 8, lower - 3 * badged), unit.name, 27 * scale, side.ink, room=inner - 6, bold=False)
    else:
        pen.text((middle, upper), unit.code, 34 * scale, side.ink, "m", inner)
        pen.text((middle, lower), strength, 28 * scale, side.ink, "m", inner, bold=False)


def readiness(pen: Pen, bar: Box, level: int, ink: Colour, ground: Colour) -> None:
    pitch = (bar.width + 3) / 4
    for pip in range(4):
        colour = ink if pip < level else mixed(ground, ink, 0.2)
        pen.slab(Box(bar.x + pip * pitch, bar.y, pitch - 3, bar.height), colour, 1)


def draw_camp(pen: Pen, camp: Camp, side: int, where: str, box: Box, sides: Sequence[Livery], *, hidden: bool) -> None:
    livery, in_orbit = sides[side], where == "orbit"
    pen.slab(box, SLATE if camp.out else livery.bright, 14)
    pen.slab(box.grown(-3), SPACE if in_orbit else PANEL, 11)
    if in_orbit:
        sky = Box(box.x + 12, box.y + 56, box.width - 24, box.height - 66)
        pen.dots(scattered(sky, int(box.width / 12)), 1.5, MIST)
    y = box.y + 30
    livery.badge(pen, (box.x + 34, y), 17)
    x = box.x + 64
    x += pen.text((x, y - 1), livery.name, 34, PAPER, room=min(300, box.width - 170)) + 12
    x += pen.text((x, y - 1), where, 34, MIST, bold=False) + 24
    units = camp.orbit if in_orbit else camp.rear
    if box.right - x > 400:
        # The standing is long, so an invader's is shared between its two panels.
        facts = camp.note.split(" · ")
        note = " · ".join(facts[2:] if in_orbit else facts[:2])
        pen.text((box.right - 18, y), note, 28, MIST, "r", box.right - 18 - x, bold=False)
    room = Box(box.x + 14, box.y + 57, box.width - 28, COUNTER)
    if not units:
        words = "out of the war" if camp.out else "out of sight" if hidden and not in_orbit else "no units"
        pen.text((room.middle[0], room.middle[1] - 6), words, 28, mixed(MIST, PANEL, 0.3), "m", bold=False)
    draw_units(pen, units, room, sides)
