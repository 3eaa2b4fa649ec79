"""The panels that give each team's score, and its sides' strength and money."""

from collections.abc import Sequence

from bot.render.pictures.drawing.pen import GOLD, MARGIN, MIST, NIGHT, PANEL, PAPER, WIDTH, Box, Pen, short
from bot.render.pictures.drawing.symbols import SIGNS, Livery, team_livery
from bot.rules.picture import Camp, Map, Team

_HEAD, _BAR, _LINE, _GAP = 62, 38, 42, 16


def score_panels(board: Map, y: float) -> list[Box]:
    """Return a box for each team, two to a row."""
    boxes, width = [], (WIDTH - 2 * MARGIN - _GAP) / 2
    for first in range(0, len(board.teams), 2):
        pair = board.teams[first : first + 2]
        height = _HEAD + _BAR * bool(board.score_to_win) + _LINE * max(len(team.sides) for team in pair) + 8
        boxes += [Box(MARGIN + column * (width + _GAP), y, width, height) for column in range(len(pair))]
        y += height + _GAP
    return boxes


def draw_scores(pen: Pen, board: Map, boxes: Sequence[Box], sides: Sequence[Livery]) -> None:
    for team, box in zip(board.teams, boxes, strict=True):
        pen.slab(box, PANEL, 14)
        _head(pen, board, team, box, team_livery(team, sides))
        y = box.y + _HEAD + _BAR * bool(board.score_to_win)
        for side in team.sides:
            line = Box(box.x + 18, y, box.width - 36, _LINE)
            _member(pen, board.camps[side], line, sides[side] if len(team.sides) > 1 else None)
            y += _LINE


def _head(pen: Pen, board: Map, team: Team, box: Box, livery: Livery) -> None:
    y, right, target = box.y + 34, box.right - 18, board.score_to_win
    if target:
        right -= pen.text((right, y + 3), f"of {short(target)}", 28, MIST, "r", bold=False) + 10
    right -= pen.text((right, y - 2), short(board.score_of(team)), 46, GOLD, "r") + 10
    right -= pen.text((right, y + 3), "score", 28, MIST, "r", bold=False) + 10
    (livery.badge if len(team.sides) == 1 else livery.emblem)(pen, (box.x + 36, y), 18)
    pen.text((box.x + 68, y - 1), livery.name, 36, PAPER, room=right - box.x - 68)
    if target:
        y = box.y + _HEAD + _BAR / 2 - 2
        taken = pen.text(
            (box.right - 18, y), f"+{short(team.score - team.banked)} at the limit", 26, MIST, "r", bold=False
        )
        bar = Box(box.x + 18, y - 7, box.width - taken - 50, 18)
        pen.slab(bar, NIGHT, 6)
        if team.banked:
            pen.slab(bar._replace(width=max(12, bar.width * min(1, team.banked / target))), livery.bright, 6)


def _member(pen: Pen, camp: Camp, line: Box, side: Livery | None) -> None:
    """Write a side's figures. In a team they follow its name, and give way to it."""
    y, right = line.middle[1], line.right
    strength = "unknown" if camp.strength is None else short(camp.strength)
    if camp.out:
        right -= pen.text((right, y), "out of the war", 28, MIST, "r", bold=False) + 14
    else:
        if camp.treasury is not None or camp.income:
            money = f"{'' if camp.treasury is None else short(camp.treasury)} +{short(camp.income)}".strip()
            right -= pen.text((right, y), money, 28, PAPER, "r", bold=False) + 18
            pen.shape((right, y + 1), SIGNS["money"], 12, GOLD)
            right -= 26
        if side and camp.strength is not None:
            right -= pen.text((right, y), f"str {strength}", 28, MIST, "r", bold=False) + 12
        elif not side:
            pen.text((line.x, y), f"strength {strength}", 28, MIST, room=right - line.x, bold=False)
    if side:
        side.badge(pen, (line.x + 18, y + 1), 14)
        pen.text((line.x + 44, y), side.name, 28, PAPER, room=right - line.x - 44, bold=False)
