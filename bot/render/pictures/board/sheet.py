"""The situation board, put together: title, land, arrows, pieces and key."""

import math
from collections.abc import Sequence

from bot.render.core.file import File
from bot.render.pictures.board.arrows import burst, draw_attacks, draw_stand_ins, draw_strikes, sort_out
from bot.render.pictures.board.land import draw_land
from bot.render.pictures.board.layout import Layout, layouts
from bot.render.pictures.board.pieces import draw_camp, draw_place, readiness
from bot.render.pictures.drawing.margins import (
    KEY_LINE,
    KEY_TYPE,
    PLAIN,
    KeyLine,
    arrow_entry,
    draw_key,
    draw_title,
    key_lines,
    sign_entry,
)
from bot.render.pictures.drawing.pen import MARGIN, NIGHT, PAPER, WIDTH, Box, Pen
from bot.render.pictures.drawing.symbols import SIGNS, Livery, liveries
from bot.rules.picture import Map
from bot.rules.text import counted

_KEY = (
    "won", "repulsed", "cover", "garrison", "capture", "destroy",
    "first owner", "readiness", "damaged", "special forces",
)  # fmt: skip
_INVASION_KEY = ("bombarded", "landing zone", "spaceport", "objective", "part in orbit")


def board_pictures(board: Map) -> list[File]:
    """Draw the board. Up to 40 points take one picture, and the largest war at most nine, which fit in one message."""
    sheets = layouts(board)
    return [_picture(board, layout, number, len(sheets)) for number, layout in enumerate(sheets, 1)]


def _picture(board: Map, layout: Layout, number: int, count: int) -> File:
    sides, boxes = liveries(board.camps), layout.boxes
    names = _KEY + (_INVASION_KEY if any(camp.invader for camp in board.camps) else ())
    names = ("attack to come", *names[2:]) if board.declared else names
    key = key_lines([_entry(name, sides[0]) for name in names])
    holders = {place.holder for place in layout.places}
    strangers = [side for index, side in enumerate(sides) if index in holders and (index, "rear") not in boxes]
    pen = Pen(layout.bottom + (len(key) + math.ceil(len(strangers) / 4)) * KEY_LINE + 36)
    part = f"map {number} of {count}" if count > 1 else ""
    draw_heading(pen, board, part)
    draw_land(pen, layout, sides)
    drawn, others = sort_out(board.arrows, layout)
    draw_attacks(pen, drawn, layout, sides)
    for name, box in boxes.items():
        if isinstance(name, tuple):
            draw_camp(pen, board.camps[name[0]], *name, box, sides)
    for place in layout.places:
        draw_place(pen, place, boxes[place.code], layout.scale, sides)
    draw_stand_ins(pen, others, layout, sides)
    draw_strikes(pen, board.arrows, layout, sides)
    draw_key(pen, key, layout.bottom + 36)
    _name_sides(pen, strangers, layout.bottom + 36 + len(key) * KEY_LINE)
    return pen.file(f"board-{number}.png" if part else "board.png", _gist(board, layout, part))


def draw_heading(pen: Pen, board: Map, part: str = "") -> None:
    hint = f"Give orders by code, such as {board.example}" if board.example else "Give orders by code"
    draw_title(pen, board.title, (f"Turn {board.turn}", f"of {board.turn_limit}"), board.ending, hint, part)


def _entry(name: str, side: Livery) -> KeyLine:
    match name:
        case "won" | "repulsed" | "attack to come":
            return arrow_entry(name, won=name != "repulsed")
        case "readiness":
            return KeyLine(name, lambda pen, x, y: readiness(pen, Box(x, y - 4, 66, 10), 3, PAPER, NIGHT), 76)
        case "first owner":
            return KeyLine(name, lambda pen, x, y: side.badge(pen, (x + 12, y), 12))
        case "bombarded":
            return KeyLine(name, lambda pen, x, y: burst(pen, (x + 12, y), PLAIN, 13))
    return sign_entry(name, SIGNS[name])


def _name_sides(pen: Pen, sides: Sequence[Livery], top: float) -> None:
    """Name the sides that hold points here, but whose rear is on another picture."""
    pitch = (WIDTH - 2 * MARGIN) / 4
    for index, side in enumerate(sides):
        x, y = MARGIN + index % 4 * pitch, top + index // 4 * KEY_LINE
        side.badge(pen, (x + 16, y), 14)
        pen.text((x + 42, y - 1), side.name, KEY_TYPE, PAPER, room=pitch - 52)


def _gist(board: Map, layout: Layout, part: str) -> str:
    facts = [", ".join(filter(None, (board.title, f"turn {board.turn} of {board.turn_limit}", part)))]
    facts += [board.ending] if board.ending else []
    holders = [(side, f"{camp.name} holds") for side, camp in enumerate(board.camps)]
    for side, words in (*holders, (None, "Razed:")):
        if codes := [place.code for place in layout.places if place.holder == side]:
            facts.append(f"{words} {counted(len(codes), 'point')} ({', '.join(codes)})")
    names = {place.code: place.name for place in layout.places}
    for arrow in board.arrows:
        if arrow.target in names:
            deed = "bombarded" if arrow.bombardment else "won at" if arrow.won else "was repulsed at"
            if board.declared:
                deed = "will bombard" if arrow.bombardment else "attacks"
            facts.append(f"{board.camps[arrow.side].name} {deed} {names[arrow.target]} ({arrow.target})")
    return ". ".join(dict.fromkeys(facts)) + "."
