"""The final chart: each team's score, and each side's strength and points held, turn by turn."""

import math
from collections.abc import Sequence

from bot.render.core.file import File
from bot.render.pictures.board.sheet import draw_heading
from bot.render.pictures.drawing.margins import HEADER
from bot.render.pictures.drawing.pen import MARGIN, MIST, PANEL, PAPER, WIDTH, Box, Pen, along, mixed, short
from bot.render.pictures.drawing.symbols import Livery, liveries, team_livery
from bot.rules.picture import Map

_LABEL = 46


def war_chart(board: Map, new_pen: type[Pen] = Pen) -> File | None:
    if not board.tallies:
        return None
    sides = [side for side, camp in zip(liveries(board.camps), board.camps, strict=True) if not camp.neutral]
    histories = list(zip(*board.tallies, strict=True))[: len(sides)]
    panels = [
        ("Strength", [[tally.strength for tally in history] for history in histories], sides),
        ("Points held", [[tally.points for tally in history] for history in histories], sides),
    ]
    facts = [
        f"{camp.name}: strength {history[0].strength:,} to {history[-1].strength:,}, "
        f"points {history[0].points} to {history[-1].points}."
        for camp, history in zip(board.camps, histories, strict=False)
    ]
    if any(team.banked for team in board.teams):
        scores = [[sum(turn[side].score for side in team.sides) for turn in board.tallies] for team in board.teams]
        panels.insert(0, ("Score earned", scores, [team_livery(team, sides) for team in board.teams]))
        facts += [f"{team.name} earned a score of {team.banked:,}." for team in board.teams]
    height = max(340, len(sides) * _LABEL) + 180
    pen = new_pen(HEADER + len(panels) * (height + 22) + 16)
    draw_heading(pen, board)
    for index, panel in enumerate(panels):
        _panel(pen, Box(MARGIN, HEADER + 8 + index * (height + 22), WIDTH - 2 * MARGIN, height), *panel)
    return pen.file("chart.png", " ".join((f"Strength and points held over {board.title}.", *facts)))


def _step(most: int, steps: int) -> int:
    """Return the smallest round step that reaches `most` in so many steps."""
    return next((step for step in (1, 2, 5) if step * steps >= most), 0) or 10 * _step(math.ceil(most / 10), steps)


def _panel(pen: Pen, box: Box, title: str, series: Sequence[Sequence[int]], sides: Sequence[Livery]) -> None:
    pen.slab(box, PANEL, 14)
    pen.text((box.x + 24, box.y + 42), title, 40, PAPER)
    plot = Box(box.x + 116, box.y + 106, box.width - 460, box.height - 180)
    most, turns = max(1, *map(max, series)), max(1, len(series[0]) - 1)
    step = _step(most, 5)
    top = math.ceil(most / step) * step
    for value in range(0, top + 1, step):
        y = plot.bottom - plot.height * value / top
        pen.line([(plot.x, y), (plot.right, y)], 2, mixed(PANEL, MIST, 0.2 if value else 0.6))
        pen.text((plot.x - 20, y), short(value), 30, MIST, "r", bold=False)
    for turn in range(0, turns + 1, _step(turns, 7)):
        pen.text(
            (plot.x + plot.width * turn / turns, plot.bottom + 38), str(turn or "start"), 30, MIST, "m", bold=False
        )
    pen.text((plot.right + 40, plot.bottom + 38), "turn", 30, MIST, bold=False)
    lines = [
        [
            (plot.x + plot.width * turn / turns, plot.bottom - plot.height * value / top)
            for turn, value in enumerate(values)
        ]
        for values in series
    ]
    labels = _spread([line[-1][1] for line in lines], plot.bottom - 4)
    for index, (side, line, values, y) in enumerate(zip(sides, lines, series, labels, strict=True)):
        # Later lines are thinner, so that two which coincide both show.
        pen.stroke(line, 3 if index % 2 else 5, side.bright)
        for spot in line[:: math.ceil(turns / 20)]:
            pen.shape(spot, (side.shape,), 8 if index % 2 else 12, side.bright)
        pen.dots(along([line[-1], (plot.right + 50, y)], 7), 1.5, side.bright)
        (side.badge if side.letter else side.emblem)(pen, (plot.right + 58, y), 16)
        taken = pen.text((box.right - 18, y), short(values[-1]), 32, PAPER, "r")
        pen.text((plot.right + 86, y), side.name, 32, PAPER, room=box.right - plot.right - taken - 114, bold=False)


def _spread(wanted: Sequence[float], lowest: float) -> list[float]:
    """Return heights for labels, as near as possible to those wanted without overlapping."""
    order = sorted(range(len(wanted)), key=lambda index: wanted[index])
    heights = list(wanted)
    limit = -math.inf
    for index in order:
        limit = heights[index] = max(heights[index], limit + _LABEL)
    for index in reversed(order):
        heights[index] = min(heights[index], lowest)
        lowest = heights[index] - _LABEL
    return heights
