"""What lies under the pieces: each side's space, the quadrants, the border, the Rim and the Edge."""

from collections.abc import Iterator, Sequence
from itertools import product

from PIL import Image, ImageDraw

from bot.render.pictures.canvas import can_draw
from bot.render.pictures.drawing.pen import MIST, NIGHT, PAPER, SPACE, WIDTH, Box, Pen, Spot, length, mixed, scattered
from bot.render.pictures.starmap.fleets import Berth, draw_fleets
from bot.render.pictures.starmap.layout import BAND, EDGE_BERTH, PANEL_TITLE, RIM_BERTH, Layout
from bot.render.pictures.starmap.signs import GOVERNMENT, REBELS
from bot.rules.starmap import Marker, StarMap
from bot.rules.text import capitalised

_LOYAL = mixed(NIGHT, GOVERNMENT.colour, 0.32)
_RISEN = (104, 62, 24)
_STRIPE = mixed(_RISEN, REBELS.colour, 0.2)
_RIM = (88, 56, 30)
_EDGE = (58, 68, 88)


def draw_space(pen: Pen, stars: StarMap, layout: Layout) -> None:
    xs, ys = layout.xs, layout.ys
    _draw_surroundings(pen, layout)
    for square in stars.squares:
        space = layout.space(square).grown(-1)
        pen.image.paste(_field(round(space.width), round(space.height), square.rebel), (round(space.x), round(space.y)))
    whole = Box(xs[0] + 4, ys[0] + 4, xs[-1] - xs[0] - 9, ys[-1] - ys[0] - 9)
    pen.dots(scattered(whole, 420), 1, mixed(_LOYAL, MIST, 0.6))
    pen.dots(scattered(whole.grown(-2), 70), 2, MIST)
    for line in ((xs[2], ys[0], xs[2], ys[-1]), (xs[0], ys[2], xs[-1], ys[2])):
        pen.draw.line(line, SPACE, 14)
    stretches = list(border(stars, layout))
    for reach, colour in ((9, SPACE), (5, PAPER)):
        for (x, y), (to_x, to_y) in stretches:
            pen.draw.rounded_rectangle((x - reach, y - reach, to_x + reach, to_y + reach), reach, colour)
    _draw_panel(pen, _heading(stars.edge_name, "Edge"), "the way round A", stars.edge, EDGE_BERTH, layout.edge)
    if not stars.edge:
        pen.text((layout.edge.middle[0], layout.edge.y + 96), "no fleets in sight", 28, MIST, "m", bold=False)
    _draw_panel(
        pen, _heading(stars.rim_name, "Rim"), "the rebels' home, beyond B, C and D", stars.rim, RIM_BERTH, layout.rim
    )


def border(stars: StarMap, layout: Layout) -> Iterator[tuple[Spot, Spot]]:
    """Yield each stretch of border between a rebel region and a Government one."""
    holders = {(square.row, square.column): square.rebel for square in stars.squares}
    for square in stars.squares:
        space = layout.space(square)
        if holders.get((square.row, square.column + 1), square.rebel) != square.rebel:
            yield (space.right, space.y), (space.right, space.bottom)
        if holders.get((square.row + 1, square.column), square.rebel) != square.rebel:
            yield (space.x, space.bottom), (space.right, space.bottom)


def name_quadrants(pen: Pen, layout: Layout) -> None:
    for letter, (y, x) in zip("ABDC", product(layout.ys[1::2], layout.xs[1::2]), strict=True):
        pen.dots([(x, y)], 28, mixed(SPACE, MIST, 0.55))
        pen.dots([(x, y)], 26, SPACE)
        pen.text((x, y - 1), letter, 38, PAPER, "m")


def _field(width: int, height: int, rebel: bool) -> Image.Image:
    """Draw a region's background. The rebels' space is striped, so that it shows without colour."""
    field = Image.new("RGB", (width, height), _RISEN if rebel else _LOYAL)
    if rebel:
        for x in range(0, width + height + 26, 26):
            ImageDraw.Draw(field).line((x + 9, -9, x - height - 9, height + 9), _STRIPE, 7)
    return field


def _draw_surroundings(pen: Pen, layout: Layout) -> None:
    edge, rim, ys = layout.edge, layout.rim, layout.ys
    pen.draw.rectangle((0, edge.bottom - BAND, WIDTH, rim.bottom), _RIM)
    pen.draw.rectangle((0, edge.y, edge.right + 12, ys[2] + 6), NIGHT)
    pen.draw.rectangle((0, edge.y, edge.right, ys[2] - 7), _EDGE)
    pen.draw.rectangle((BAND, edge.bottom, WIDTH - BAND - 1, rim.y - 1), SPACE)


def _heading(name: str, code: str) -> str:
    return capitalised(name) if can_draw(name) else f"The {code}"


def _draw_panel(pen: Pen, name: str, note: str, fleets: Sequence[Marker], berth: Berth, box: Box) -> None:
    x, y = box.x + 22, box.y + 33
    taken = pen.text((x, y), name, 34, PAPER, room=box.width - 52 - length(note, 28, False))
    pen.text((x + taken + 16, y + 2), note, 28, MIST, bold=False)
    draw_fleets(pen, fleets, berth, x, box.y + PANEL_TITLE)
