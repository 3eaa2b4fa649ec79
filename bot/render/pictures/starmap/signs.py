"""The two sides' liveries, and the signs that the key explains."""

from bot.render.pictures.drawing.pen import INK, PAPER, Box, Colour, Outline, Pen, Spot, outline, regular
from bot.render.pictures.drawing.symbols import COLOURS, SHAPES, Livery
from bot.render.pictures.drawing.symbols import SIGNS as GROUND_SIGNS

GOVERNMENT = Livery("Government", "G", COLOURS[0], SHAPES[0])
REBELS = Livery("Rebels", "R", COLOURS[1], SHAPES[1])
_COMMANDS = (REBELS.colour, (246, 222, 96), (252, 150, 124), (168, 226, 120), (248, 168, 204), (236, 236, 228))
"""The colours of the rebel commands' counters. All are light, where the Government's are dark."""
SOUND = (126, 222, 200)
"""The colour of good news."""


def _ring(outer: float, inner: float) -> Outline:
    rim, hole = regular(24, outer), regular(24, inner)
    return (*rim, rim[0], hole[0], *reversed(hole))


SIGNS: dict[str, tuple[Outline, ...]] = {
    "ships": (outline(0, -1.1, 0.8, 0.95, 0, 0.45, -0.8, 0.95),),
    "troops": GROUND_SIGNS["garrison"],
    "guarding fleet": GROUND_SIGNS["cover"],
    "outpost": GROUND_SIGNS["capture"],
    "starbase": (_ring(1.05, 0.68), regular(12, 0.36)),
    "ion cannon": GROUND_SIGNS["special forces"],
    "platform": (
        outline(-1.1, -0.85, -0.55, -0.85, -0.55, 0.85, -1.1, 0.85),
        outline(1.1, -0.85, 0.55, -0.85, 0.55, 0.85, 1.1, 0.85),
        outline(-0.6, -0.25, 0.6, -0.25, 0.6, 0.25, -0.6, 0.25),
    ),
    "pickets": tuple(regular(12, 0.42, 0, at) for at in ((0, -0.55), (-0.62, 0.55), (0.62, 0.55))),
    "shipyard": (outline(-1, 0.9, -1, -0.3, -0.4, 0.1, -0.4, -0.3, 0.3, 0.1, 0.3, -1, 1, -1, 1, 0.9),),
    "populous": (outline(0, -1.05, 1.1, 0, 0.75, 0, 0.75, 0.95, -0.75, 0.95, -0.75, 0, -1.1, 0),),
    "stood": GROUND_SIGNS["cover"],
    "capital": GROUND_SIGNS["objective"],
    "besieged": GROUND_SIGNS["bombarded"],
    "open end": (
        outline(
            0, -1.1, 1.2, 1, 0, 1, 0, 0.85, 0.17, 0.85, 0.17, 0.55, 0, 0.55, 0, 0.35, 0.14, 0.35, 0.2, -0.4,
            -0.2, -0.4, -0.14, 0.35, 0, 0.35, 0, 0.55, -0.17, 0.55, -0.17, 0.85, 0, 0.85, 0, 1, -1.2, 1,
        ),
    ),
    "whole": (outline(-1, 0.1, -0.65, -0.25, -0.3, 0.15, 0.7, -0.9, 1.05, -0.55, -0.3, 0.85),),
    "splinters": (
        outline(-1, -0.9, 0, -0.9, -0.4, -0.2, 0, 0.2, -0.4, 0.9, -1, 0.9),
        outline(1, -0.9, 0.4, -0.9, 0, -0.2, 0.4, 0.2, 0, 0.9, 1, 0.9),
    ),
    "starves": GROUND_SIGNS["destroy"],
}  # fmt: skip


def livery(rebel: bool) -> Livery:
    return REBELS if rebel else GOVERNMENT


def command_colour(command: int) -> Colour:
    return _COMMANDS[command % len(_COMMANDS)]


def draw_unseen(pen: Pen, at: Spot) -> None:
    """Draw the question mark for an unseen figure. It is pale on dark, unlike any number on a plaque."""
    pen.slab(Box(at[0] - 15, at[1] - 16, 30, 32).grown(1), PAPER, 9)
    pen.slab(Box(at[0] - 15, at[1] - 16, 30, 32), INK, 8)
    pen.text((at[0], at[1] - 1), "?", 30, PAPER, "m")
