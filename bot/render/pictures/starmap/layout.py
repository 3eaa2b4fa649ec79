"""Where everything goes on the rebellion's map. Columns never move; a row is as tall as its fullest region."""

from dataclasses import dataclass
from itertools import accumulate

from bot.render.pictures.drawing.margins import HEADER
from bot.render.pictures.drawing.pen import WIDTH, Box
from bot.render.pictures.starmap.fleets import Berth
from bot.render.pictures.starmap.regions import PLAQUE_WIDTH, region_height
from bot.rules.starmap import Square, StarMap

ACROSS = 4
BAND = 16
"""The width of the Rim and the Edge, where they run round the map."""
PANEL_TITLE = 56
EDGE_BERTH = Berth(WIDTH / 2 - 50, 2, 2)
RIM_BERTH = Berth(WIDTH - 44, 3, 2)
_PITCH = 260
_GUTTER = _PITCH - PLAQUE_WIDTH
_LOWEST = 170


@dataclass(frozen=True)
class Layout:
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    """The lines between regions, with the map's own edges."""
    boxes: dict[str, Box]
    """What stands in each region, by its code."""
    edge: Box
    rim: Box

    def space(self, square: Square) -> Box:
        x, y = self.xs[square.column], self.ys[square.row]
        return Box(x, y, self.xs[square.column + 1] - x, self.ys[square.row + 1] - y)


def lay_out(stars: StarMap) -> Layout:
    edge = Box(0, HEADER + 4, WIDTH / 2 - 6, max(152, PANEL_TITLE + EDGE_BERTH.height(stars.edge) + 14))
    heights = {square.code: region_height(square) for square in stars.squares}
    rows = [
        max(_LOWEST, *(heights[square.code] for square in stars.squares if square.row == row)) + _GUTTER
        for row in range(ACROSS)
    ]
    xs = tuple(WIDTH / 2 + (column - ACROSS / 2) * _PITCH for column in range(ACROSS + 1))
    ys = tuple(accumulate(rows, initial=edge.bottom + 4))
    boxes = {
        each.code: Box(xs[each.column] + _GUTTER / 2, ys[each.row] + _GUTTER / 2, PLAQUE_WIDTH, heights[each.code])
        for each in stars.squares
    }
    rim = Box(0, ys[-1] + 4, WIDTH, PANEL_TITLE + RIM_BERTH.height(stars.rim) + (16 if stars.rim else 8))
    return Layout(xs, ys, boxes, edge, rim)
