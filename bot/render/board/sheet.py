"""The situation board, put together: title, land, arrows, pieces and key."""

import math
from collections.abc import Sequence

from bot.render.board.arrows import burst, draw_attacks, draw_branches, draw_stand_ins, draw_strikes, sort_out
from bot.render.board.land import draw_land
from bot.render.board.layout import Layout, layouts
from bot.render.board.pen import MARGIN, MIST, NIGHT, PAPER, WIDTH, Box, Pen, length
from bot.render.board.pieces import draw_camp, draw_place, readiness
from bot.render.board.symbols import SIGNS, Livery, liveries
from bot.render.canvas import can_draw
from bot.render.post import File
from bot.rules.picture import Map
from bot.rules.text import counted

_GOLD = (244, 208, 128)
_KEY_TYPE, _KEY_LINE = 26, 40
_KEY = (
    "won", "repulsed", "cover", "garrison", "capture", "destroy",
    "first owner", "readiness", "damaged", "special forces",
)  # fmt: skip
_INVASION_KEY = ("bombarded", "landing zone", "spaceport", "objective", "part in orbit")


def board_pictures(board: Map) -> list[File]:
    """One picture for up to 40 points, and at most nine for the largest war, so that they fit in one message."""
    sheets = layouts(board)
    return [_picture(board, layout, number, len(sheets)) for number, layout in enumerate(sheets, 1)]


def _picture(board: Map, layout: Layout, number: int, count: int) -> File:
    sides, boxes = liveries(board.camps), layout.boxes
    key = _key_lines(board)
    holders = {place.holder for place in layout.places}
    strangers = [side for index, side in enumerate(sides) if index in holders and (index, "rear") not in boxes]
    pen = Pen(layout.bottom + (len(key) + math.ceil(len(strangers) / 4)) * _KEY_LINE + 36)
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
    _draw_key(pen, key, layout.bottom + 36, sides[0])
    _name_sides(pen, strangers, layout.bottom + 36 + len(key) * _KEY_LINE)
    return pen.file(f"board-{number}.png" if part else "board.png", _gist(board, layout, part))


def draw_heading(pen: Pen, board: Map, part: str = "") -> None:
    taken = pen.text((WIDTH - MARGIN, 42), f"Turn {board.turn}", 50, _GOLD, "r")
    pen.text((WIDTH - MARGIN, 90), f"of {board.turn_limit}", 28, MIST, "r", bold=False)
    title = board.title if can_draw(board.title) else "The war"
    pen.text((MARGIN, 42), title, 50, PAPER, room=WIDTH - 2 * MARGIN - taken - 30)
    state = "Give orders by code, such as U1 attack P2"
    if board.ending:
        state = board.ending if can_draw(board.ending) else "The war is over"
    words = f"{part.capitalize()} · {state}" if part else state
    pen.text((MARGIN, 90), words, 30, _GOLD if board.ending else MIST, room=WIDTH - 200, bold=bool(board.ending))


def _key_width(name: str) -> float:
    return (76 if name in ("won", "repulsed", "readiness") else 34) + length(name, _KEY_TYPE, False) + 26


def _key_lines(board: Map) -> list[list[str]]:
    lines: list[list[str]] = [[]]
    for name in _KEY + (_INVASION_KEY if any(camp.invader for camp in board.camps) else ()):
        if sum(map(_key_width, [*lines[-1], name])) > WIDTH - 2 * MARGIN + 26:
            lines.append([])
        lines[-1].append(name)
    return lines


def _draw_key(pen: Pen, lines: Sequence[Sequence[str]], y: float, side: Livery) -> None:
    plain = Livery("", "", (190, 200, 216), side.shape)
    for line in lines:
        x = (WIDTH + 26 - sum(map(_key_width, line))) / 2
        for name in line:
            if name in ("won", "repulsed"):
                draw_branches(pen, [[(x + 6, y), (x + 64, y)]], plain, name == "won", 0.66)
            elif name == "readiness":
                readiness(pen, Box(x, y - 4, 66, 10), 3, PAPER, NIGHT)
            elif name == "first owner":
                side.badge(pen, (x + 12, y), 12)
            elif name == "bombarded":
                burst(pen, (x + 12, y), plain, 13)
            else:
                pen.shape((x + 13, y), SIGNS[name], 12, PAPER)
            x += _key_width(name)
            pen.text((x - 26, y - 1), name, _KEY_TYPE, MIST, "r", bold=False)
        y += _KEY_LINE


def _name_sides(pen: Pen, sides: Sequence[Livery], top: float) -> None:
    """Names the sides that hold points here, but whose rear is on another picture."""
    pitch = (WIDTH - 2 * MARGIN) / 4
    for index, side in enumerate(sides):
        x, y = MARGIN + index % 4 * pitch, top + index // 4 * _KEY_LINE
        side.badge(pen, (x + 16, y), 14)
        pen.text((x + 42, y - 1), side.name, _KEY_TYPE, PAPER, room=pitch - 52)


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
            facts.append(f"{board.camps[arrow.side].name} {deed} {names[arrow.target]} ({arrow.target})")
    return ". ".join(dict.fromkeys(facts)) + "."
