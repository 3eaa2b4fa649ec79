"""The situation board, put together: title, land, arrows, pieces and key."""

import math
from collections.abc import Sequence

from bot.render.core.file import File
from bot.render.pictures.board.arrows import burst, draw_attacks, draw_stand_ins, draw_strikes, sort_out
from bot.render.pictures.board.atlas import Atlas, all_border, atlases
from bot.render.pictures.board.crossings import draw_crossings
from bot.render.pictures.board.islands import CLAY, SAND, draw_island, draw_sea
from bot.render.pictures.board.land import FOG, draw_land
from bot.render.pictures.board.layout import Key, Layout, camp_rows, layouts
from bot.render.pictures.board.pieces import draw_camp, draw_place, readiness
from bot.render.pictures.board.scores import draw_scores, score_panels
from bot.render.pictures.canvas import can_draw
from bot.render.pictures.drawing.margins import (
    HEADER,
    KEY_LINE,
    KEY_TYPE,
    PLAIN,
    KeyEntry,
    arrow_entry,
    draw_key,
    draw_title,
    key_lines,
    sign_entry,
)
from bot.render.pictures.drawing.pen import MARGIN, MIST, NIGHT, PAPER, WIDTH, Box, Pen
from bot.render.pictures.drawing.symbols import NEUTRAL, SIGNS, Livery, liveries
from bot.rules.picture import Map, Place
from bot.rules.text import counted, listed

_KEY = (
    "won", "repulsed", "cover", "garrison", "capture", "destroy",
    "first owner", "readiness", "damaged", "special forces",
)  # fmt: skip
_INVASION_KEY = ("bombarded", "landing zone", "spaceport", "objective", "part in orbit")
_ROAD, _VALUE, _MONEY, _NEUTRAL = "road: these regions border", "score a turn", "RP, and RP a turn", "neutral"
_LONG_ROAD, _FOG, _HOLLOW = "long road: so do its ends", "out of sight", " on that turn"


def board_pictures(board: Map, new_pen: type[Pen] = Pen) -> list[File]:
    """Draw the board. The largest war takes at most nine pictures, which fit in one message."""
    panels = score_panels(board, HEADER)
    top = panels[-1].bottom + 16 if panels else HEADER
    orbits: list[dict[Key, Box]] = []
    above = [(side, "orbit") for side, camp in enumerate(board.camps) if camp.invader or camp.orbit]
    if board.areas and above:
        top = camp_rows(above, 3, top, orbits) + 16
    sheets: Sequence[Atlas | Layout] = atlases(board, top) if board.areas else layouts(board, top)
    sides, files = liveries(board.camps), []
    key = key_lines([_entry(name, sides[0]) for name in _key_names(board, sheets)])
    for number, sheet in enumerate(sheets, 1):
        bottom = sheet.sea.bottom if isinstance(sheet, Atlas) else sheet.bottom
        strangers = [] if isinstance(sheet, Atlas) or panels else _strangers(sheet, sides)
        pen = new_pen(bottom + (len(key) + math.ceil(len(strangers) / 4)) * KEY_LINE + 36)
        part = f"map {number} of {len(sheets)}" if len(sheets) > 1 else ""
        draw_heading(pen, board, part)
        draw_scores(pen, board, panels, sides)
        _draw_camps(pen, board, orbits, sides)
        if isinstance(sheet, Atlas):
            _draw_regions(pen, board, sheet, sides)
        else:
            _draw_points(pen, board, sheet, sides)
        draw_key(pen, key, bottom + 36)
        _name_sides(pen, strangers, bottom + 36 + len(key) * KEY_LINE)
        files.append(pen.file(f"board-{number}.png" if part else "board.png", _gist(board, sheet.places, part)))
    return files


def _draw_regions(pen: Pen, board: Map, atlas: Atlas, sides: Sequence[Livery]) -> None:
    draw_sea(pen, atlas)
    for island in atlas.islands:
        draw_island(pen, island, atlas.scale, board, sides)
    draw_crossings(pen, board.arrows, atlas, sides)


def _draw_points(pen: Pen, board: Map, layout: Layout, sides: Sequence[Livery]) -> None:
    boxes = layout.boxes
    draw_land(pen, layout)
    drawn, others = sort_out(board.arrows, layout)
    draw_attacks(pen, drawn, layout, sides)
    _draw_camps(pen, board, layout.rows, sides)
    for place in layout.places:
        draw_place(pen, place, boxes[place.code], layout.scale, sides)
    draw_stand_ins(pen, others, layout, sides)
    draw_strikes(pen, board.arrows, layout, sides)


def _draw_camps(pen: Pen, board: Map, rows: Sequence[dict[Key, Box]], sides: Sequence[Livery]) -> None:
    hidden = any(place.hidden for place in board.places)
    for name, box in (entry for row in rows for entry in row.items()):
        if isinstance(name, tuple):
            draw_camp(pen, board.camps[name[0]], *name, box, sides, hidden=hidden)


def _strangers(layout: Layout, sides: Sequence[Livery]) -> list[Livery]:
    holders, boxes = {place.holder for place in layout.places}, layout.boxes
    return [side for index, side in enumerate(sides) if index in holders and (index, "rear") not in boxes]


def _key_names(board: Map, sheets: Sequence[Atlas | Layout]) -> list[str]:
    """List what the key explains, which is only what this war can have."""
    has_money = any(camp.income or camp.treasury is not None for camp in board.camps)
    others = len(board.areas) - 1
    hollow = ["last seen"] * bool(board.viewer) + ["ready"] * has_money
    extras = {
        _ROAD: others > 0 and not all_border(board),
        _LONG_ROAD: any(road.is_long for sheet in sheets if isinstance(sheet, Atlas) for road in sheet.roads),
        "every region borders every other": others > 1 and all(len(area.borders) == others for area in board.areas),
        "no borders: any point can be attacked": not board.areas,
        _VALUE: any(place.value for place in board.places),
        _MONEY: has_money,
        _NEUTRAL: board.camps[-1].neutral,
        _FOG: bool(board.viewer and board.areas),
        " or ".join(hollow) + _HOLLOW: bool(hollow),
    }
    names = [name for name, shown in extras.items() if shown]
    names += ["attack to come", *_KEY[2:]] if board.declared else _KEY
    return [*names, *(_INVASION_KEY if any(camp.invader for camp in board.camps) else ())]


def draw_heading(pen: Pen, board: Map, part: str = "") -> None:
    hint = f"Give orders by code, such as {board.example}" if board.example else "Give orders by code"
    if board.viewer:
        hint = f"What {board.viewer if can_draw(board.viewer) else 'your side'} knows · {hint}"
    draw_title(pen, board.title, (f"Turn {board.turn}", _limit(board)), board.ending, hint, part)


def _limit(board: Map) -> str:
    return f"of {board.turn_limit}" if board.turn_limit else ""


def _entry(name: str, side: Livery) -> KeyEntry:
    if swatch := {_ROAD: SAND, _LONG_ROAD: CLAY, _NEUTRAL: NEUTRAL, _FOG: FOG}.get(name):
        height = 14 if name in (_ROAD, _LONG_ROAD) else 26
        return KeyEntry(name, lambda pen, x, y: pen.slab(Box(x, y - height / 2, 40, height), swatch, 5), 50)
    if name.endswith(_HOLLOW):
        return KeyEntry(name, _draw_hollow, 50)
    match name:
        case "won" | "repulsed" | "attack to come":
            return arrow_entry(name, won=name != "repulsed")
        case "readiness":
            return KeyEntry(name, lambda pen, x, y: readiness(pen, Box(x, y - 4, 66, 10), 3, PAPER, NIGHT), 76)
        case "first owner":
            return KeyEntry(name, lambda pen, x, y: side.badge(pen, (x + 12, y), 12))
        case "bombarded":
            return KeyEntry(name, lambda pen, x, y: burst(pen, (x + 12, y), PLAIN, 13))
    sign = SIGNS.get({_VALUE: "value", _MONEY: "money"}.get(name, name))
    return sign_entry(name, sign) if sign else KeyEntry(name, lambda pen, x, y: None, 0)


def _draw_hollow(pen: Pen, x: float, y: float) -> None:
    pen.slab(box := Box(x, y - 13, 41, 27), MIST, 5)
    pen.slab(box.grown(-3), NIGHT, 2)


def _name_sides(pen: Pen, sides: Sequence[Livery], top: float) -> None:
    """Name the sides that hold points here, but whose rear is on another picture."""
    pitch = (WIDTH - 2 * MARGIN) / 4
    for index, side in enumerate(sides):
        x, y = MARGIN + index % 4 * pitch, top + index // 4 * KEY_LINE
        side.badge(pen, (x + 16, y), 14)
        pen.text((x + 42, y - 1), side.name, KEY_TYPE, PAPER, room=pitch - 52)


def _gist(board: Map, places: Sequence[Place], part: str) -> str:
    facts = [", ".join(filter(None, (board.title, f"turn {board.turn} {_limit(board)}".strip(), part)))]
    facts[0] += f", as {board.viewer} knows it" if board.viewer else ""
    facts += [board.ending] if board.ending else []
    facts += [f"{team.name} scores {board.score_of(team)}" for team in board.teams]
    holders = [(side, f"{camp.name} holds") for side, camp in enumerate(board.camps)]
    for side, words in (*holders, (None, "Razed:")):
        if codes := [place.code for place in places if place.holder == side]:
            facts.append(f"{words} {counted(len(codes), 'point')} ({', '.join(codes)})")
    names = {place.code: place.name for place in places}
    for arrow in board.arrows:
        if arrow.target in names:
            deed = "bombarded" if arrow.bombardment else "won at" if arrow.won else "was repulsed at"
            if board.declared:
                deed = "will bombard" if arrow.bombardment else "attacks"
            facts.append(f"{board.camps[arrow.side].name} {deed} {names[arrow.target]} ({arrow.target})")
    regions = {area.code: area.name for area in board.areas}
    for area in board.areas:
        if area.borders and any(place.region == area.code for place in places):
            facts.append(f"{area.name} borders {listed(regions[code] for code in area.borders)}")
    return ". ".join(dict.fromkeys(facts)) + "."
