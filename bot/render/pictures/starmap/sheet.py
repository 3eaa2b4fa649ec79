"""The rebellion's map, put together: title, standings, space, arrows, regions and key."""

from bot.render.core.file import File
from bot.render.core.markup import clip
from bot.render.pictures.canvas import can_draw
from bot.render.pictures.drawing.margins import (
    KEY_LINE,
    KeyEntry,
    arrow_entry,
    draw_key,
    draw_title,
    key_lines,
    sign_entry,
)
from bot.render.pictures.drawing.pen import INK, MARGIN, MIST, PAPER, WIDTH, Box, Pen
from bot.render.pictures.starmap.arrows import draw_thrusts
from bot.render.pictures.starmap.gist import gist
from bot.render.pictures.starmap.layout import Layout, lay_out
from bot.render.pictures.starmap.regions import draw_region, facts
from bot.render.pictures.starmap.signs import SIGNS, SOUND, command_colour, draw_unseen, livery
from bot.render.pictures.starmap.space import draw_space, name_quadrants
from bot.rules.starmap import StarMap

_NET_DOWN = (255, 170, 130)
_LONGEST_COMMAND = 30


def starmap_picture(stars: StarMap) -> File:
    layout, key = lay_out(stars), key_lines(_key(stars))
    pen = Pen(layout.rim.bottom + len(key) * KEY_LINE + 28)
    hint = "Give orders by code: fleets such as F1, regions such as B2"
    draw_title(pen, stars.title, (f"Month {stars.month}", stars.difficulty), stars.ending, hint)
    draw_space(pen, stars, layout)
    _draw_standings(pen, stars, layout)
    draw_thrusts(pen, stars, layout)
    name_quadrants(pen, layout)
    for square in stars.squares:
        draw_region(pen, square, layout.boxes[square.code])
    draw_key(pen, key, layout.rim.bottom + 34)
    return pen.file("map.png", gist(stars))


def _draw_standings(pen: Pen, stars: StarMap, layout: Layout) -> None:
    x, y, right = layout.edge.right + 42, layout.edge.y + 22, WIDTH - MARGIN
    for rebel, name in ((False, stars.government), (True, stars.rebels)):
        side, held = livery(rebel), sum(square.rebel == rebel for square in stars.squares)
        side.badge(pen, (x, y), 15)
        taken = pen.text((right, y - 1), f"holds {held}", 28, MIST, "r", bold=False)
        pen.text((x + 30, y - 1), name if can_draw(name) else side.name, 32, PAPER, room=right - x - taken - 44)
        y += 42
    colour = SOUND if stars.net else _NET_DOWN
    pen.dots([(x, y)], 17, colour)
    pen.shape((x, y), SIGNS["whole" if stars.net else "starves"], 11, INK)
    pen.text((x + 30, y - 1), "The net is up" if stars.net else "The net is down", 32, colour)


def _key(stars: StarMap) -> list[KeyEntry]:
    """List the key's entries. It explains only what is on this month's map, so that it stays small."""
    shown = [fact for square in stars.squares for fact in facts(square)]
    signs = {"capital", "ships", "troops", *(fact.sign for fact in shown), *(each.worth for each in stars.squares)}
    entries = [sign_entry(name, sign) for name, sign in SIGNS.items() if name in signs]
    if any(fact.number is None for fact in shown):
        entries.append(KeyEntry("unseen", lambda pen, x, y: draw_unseen(pen, (x + 15, y)), 40))
    if len({square.rebel for square in stars.squares}) > 1:
        entries.append(KeyEntry("border", lambda pen, x, y: pen.slab(Box(x, y - 5, 44, 10), PAPER, 5), 54))
    if stars.thrusts:
        entries += [arrow_entry("won", won=True), arrow_entry("beaten off", won=False)]
    return entries + [_command_entry(name, command) for command, name in enumerate(stars.commands)]


def _command_entry(name: str, command: int) -> KeyEntry:
    words = clip(name, _LONGEST_COMMAND) if can_draw(name) else f"Command {command + 1}"
    return KeyEntry(words, lambda pen, x, y: pen.slab(Box(x, y - 12, 34, 24), command_colour(command), 4), 44)
