"""The regions of a war: the sea, the roads across it, and each island with what stands on it."""

import math
from collections.abc import Sequence

from bot.render.pictures.board.atlas import NAME, NOTE, PLAQUE, REAR_LABEL, Atlas, Island
from bot.render.pictures.board.land import FOG, SEA, ground
from bot.render.pictures.board.layout import COUNTER
from bot.render.pictures.board.pieces import capacity, draw_facts, draw_plaque, draw_role, draw_units
from bot.render.pictures.canvas import can_draw
from bot.render.pictures.drawing.pen import GOLD, INK, PAPER, Box, Colour, Pen, length, mixed, short
from bot.render.pictures.drawing.symbols import Livery
from bot.rules.picture import Map, Place

SAND = (226, 208, 164)
CLAY = (160, 132, 96)
_CORNER = 26


def draw_sea(pen: Pen, atlas: Atlas) -> None:
    pen.slab(atlas.sea, mixed(SAND, INK, 0.3) if atlas.one_land else SEA, 0)
    for road in atlas.roads:
        if road.width > atlas.strait / 2:
            pen.line(road.path, road.width, SAND)
            continue
        # It has a rim of sea, so that one which crosses another is seen to pass over it.
        pen.stroke(road.path, road.width / 2 + 6, SEA)
        pen.stroke(road.path, road.width / 2, CLAY if road.is_long else SAND)


def draw_island(pen: Pen, island: Island, scale: float, board: Map, sides: Sequence[Livery]) -> None:
    area, box = island.area, island.box
    shore, ink = (FOG, PAPER) if area.hidden else (SAND, INK)
    pen.slab(box.grown(4), SAND, _CORNER + 4)
    pen.slab(box, shore, _CORNER)
    for place, slot in island.places:
        patch = Box(box.x, slot.y - 6, box.width, slot.height + 12)
        size = round(patch.width), round(patch.height) + 1
        terrain = None if place.holder is None else place.terrain
        pen.patch(patch[:2], ground(terrain, size, area.hidden))
    y = box.y + NAME * scale / 2 + 3
    code = f"{area.code} {island.part}".strip()
    taken = pen.text((box.right - 16, y + 2), code, 29 * scale, mixed(ink, shore, 0.25), "r", bold=False)
    if can_draw(area.name):
        pen.text((box.x + 16, y), area.name, 43 * scale, ink, room=box.width - taken - 42)
    for index, note in enumerate(island.notes):
        at = box.x + 16, box.y + (NAME + NOTE * (index + 0.35)) * scale
        pen.text(at, note, 29 * scale, GOLD if area.hidden else (132, 40, 16), room=box.width - 28)
    for place, slot in island.places:
        _place(pen, place, slot, scale, sides, badged=board.camps[0].team is not None)
    if island.rear:
        _rear(pen, island, island.rear, scale, sides, mixed(ink, shore, 0.2))


def _place(pen: Pen, place: Place, slot: Box, scale: float, sides: Sequence[Livery], *, badged: bool) -> None:
    box = slot._replace(height=PLAQUE * scale)
    ink = draw_plaque(pen, place, box, scale, sides)
    x, y = box.x + 54 * scale, box.y + 27 * scale
    x += pen.text((x, y - 1), place.code, 34 * scale, ink) + 8
    if can_draw(place.name):
        pen.text((x, y - 1), place.name, 34 * scale, ink, room=box.right - x - 6, bold=False)
    line = Box(box.x + 8, box.y + 54 * scale, box.width - 16, 50 * scale)
    if draw_role(pen, place, (line.right - 14 * scale, line.middle[1]), scale, sides, INK):
        line = line._replace(width=line.width - 34 * scale)
    draw_facts(pen, place, line, scale * 1.08)
    room = Box(slot.x, slot.bottom - COUNTER * scale, slot.width, COUNTER * scale)
    draw_units(pen, place.units, room, sides, badged=badged)


def _rear(pen: Pen, island: Island, box: Box, scale: float, sides: Sequence[Livery], ink: Colour) -> None:
    area, size = island.area, 29 * scale
    x, y = box.x + 16, box.y + REAR_LABEL * scale / 2 - 4
    room = Box(box.x + 12, box.y + REAR_LABEL * scale - 2, box.width - 24, COUNTER * scale)
    if area.glimpses:
        x += pen.text((x, y), "enemy about" if len(area.glimpses) == 1 else "about", size, PAPER, bold=False) + 8
        for index, (team, strength) in enumerate(area.glimpses):
            width = 40 * scale + length(short(strength), size * 1.1)
            if x + width > box.right - (8 if index == len(area.glimpses) - 1 else 34):
                pen.text((x, y), f"+{len(area.glimpses) - index}", size, PAPER)
                break
            sides[team].emblem(pen, (x + 16 * scale, y + 2), 13 * scale)
            pen.text((x + 38 * scale, y), short(strength), size * 1.1, PAPER)
            x += width + 8
    else:
        unseen = "out of sight" if area.glimpses is None else "no enemy units"
        pen.text((x, y), unseen if area.hidden else "in the rear", size, ink, bold=False)
    if not area.rear and not area.hidden:
        pen.text((room.middle[0], box.middle[1] + 10), "no units", size, mixed(ink, SAND, 0.45), "m", bold=False)
    has_two_rows = box.height > (REAR_LABEL + 2 * COUNTER) * scale and len(area.rear) > 2
    first = min(math.ceil(len(area.rear) / 2), capacity(area.rear, room)) if has_two_rows else len(area.rear)
    draw_units(pen, area.rear[:first], room, sides, badged=True)
    draw_units(pen, area.rear[first:], room._replace(y=room.bottom + 10 * scale), sides, badged=True)
