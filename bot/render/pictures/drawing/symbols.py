"""Each side's colour, shape and letter, and the signs that the key explains."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from bot.render.pictures.canvas import can_draw
from bot.render.pictures.drawing.pen import INK, PAPER, Colour, Outline, Pen, Spot, mixed, outline, regular
from bot.rules.picture import Camp, Team

# Dark and light alternate, so that neighbours differ without colour too.
COLOURS = (
    (28, 84, 178), (250, 166, 38), (150, 28, 52), (126, 222, 200), (88, 48, 140),
    (244, 232, 104), (16, 100, 78), (248, 168, 204), (104, 66, 36), (150, 204, 252),
)  # fmt: skip
# A team's sides share a family of colours, and a shape. Dark and light families alternate too.
_FAMILIES = (
    ((28, 84, 178), (12, 112, 134), (84, 62, 168)), ((250, 166, 38), (246, 222, 96), (252, 150, 124)),
    ((150, 28, 52), (146, 36, 124), (128, 62, 30)), ((126, 222, 200), (168, 226, 120), (150, 204, 252)),
    ((16, 100, 78), (74, 104, 24), (36, 70, 66)), ((248, 168, 204), (212, 176, 250), (250, 208, 216)),
)  # fmt: skip
NEUTRAL = (196, 196, 192)
SHAPES = (
    regular(32),
    regular(4, 1.22, 0.5),
    regular(4, 1.25),
    outline(-0.95, -0.9, 0.95, -0.9, 0.95, 0.4, 0, 1.15, -0.95, 0.4),
    regular(6, 1.12, 0.5),
    outline(-0.6, -0.9, 0.6, -0.9, 1.1, 0.9, -1.1, 0.9),
    regular(5, 1.15),
)

_STAR = tuple(spot for pair in zip(regular(5, 1.1), regular(5, 0.48, 0.5), strict=True) for spot in pair)
_BURST = tuple(spot for pair in zip(regular(8, 1.1), regular(8, 0.55, 0.5), strict=True) for spot in pair)
_CROSS = outline(
    -0.9, -0.55, -0.55, -0.9, 0, -0.35, 0.55, -0.9, 0.9, -0.55, 0.35, 0,
    0.9, 0.55, 0.55, 0.9, 0, 0.35, -0.55, 0.9, -0.9, 0.55, -0.35, 0,
)  # fmt: skip
_FLAG = outline(-0.75, 1, -0.75, -1, 0.95, -0.4, -0.45, 0.25, -0.45, 1)
SIGNS: dict[str, tuple[Outline, ...]] = {
    "cover": (outline(0, -1, 0.8, -0.7, 0.8, 0.1, 0.5, 0.65, 0, 1, -0.5, 0.65, -0.8, 0.1, -0.8, -0.7),),
    "garrison": (
        regular(16, 0.42, 0, (0, -0.55)),
        outline(-0.8, 0.95, -0.75, 0.3, -0.4, 0, 0.4, 0, 0.75, 0.3, 0.8, 0.95),
    ),
    "value": (outline(-1, -0.7, -0.45, -0.05, 0, -0.9, 0.45, -0.05, 1, -0.7, 0.8, 0.8, -0.8, 0.8),),
    "money": ((*regular(20), (0, -1), (0, -0.4), *reversed(regular(4, 0.4))),),
    "capture": (_FLAG,),
    "destroy": (_CROSS,),
    "landing zone": (
        outline(-0.28, -1, 0.28, -1, 0.28, -0.35, 0.8, -0.35, 0, 0.5, -0.8, -0.35, -0.28, -0.35),
        outline(-1, 0.65, 1, 0.65, 1, 1, -1, 1),
    ),
    "spaceport": (
        outline(0, -1.15, 0.4, -0.5, 0.4, 0.7, -0.4, 0.7, -0.4, -0.5),
        outline(0, -0.2, 0.85, 0.7, 0.85, 1.05, 0, 0.5, -0.85, 1.05, -0.85, 0.7),
    ),
    "objective": (_STAR,),
    "bombarded": (_BURST,),
    "special forces": (outline(0.45, -1.1, -0.7, 0.2, -0.1, 0.2, -0.45, 1.1, 0.7, -0.25, 0.1, -0.25),),
    "damaged": (outline(-0.85, -0.6, 0.85, -0.6, 0, 0.85),),
    "part in orbit": (outline(0, -0.9, 0.95, 0.2, 0.95, 0.85, 0, -0.1, -0.95, 0.85, -0.95, 0.2),),
}


@dataclass(frozen=True)
class Livery:
    name: str
    letter: str
    colour: Colour
    shape: Outline

    @property
    def ink(self) -> Colour:
        """Return a colour for text that can be read on the side's colour."""
        return INK if sum(self.colour) > 400 else PAPER

    @property
    def bright(self) -> Colour:
        """Return the side's colour, lightened if need be to show against the dark background."""
        return self.colour if self.ink == INK else mixed(self.colour, PAPER, 0.28)

    def badge(self, pen: Pen, at: Spot, radius: float) -> None:
        pen.shape(at, (self.shape,), radius + 3, self.colour)
        pen.shape(at, (self.shape,), radius, self.ink)
        pen.text((at[0], at[1] - 1), self.letter, radius * 1.45, self.colour, "m")

    def emblem(self, pen: Pen, at: Spot, radius: float) -> None:
        """Draw the side's shape with no letter, which stands for its whole team."""
        pen.shape(at, (self.shape,), radius + 2, PAPER)
        pen.shape(at, (self.shape,), radius, self.colour)


def liveries(camps: Sequence[Camp]) -> list[Livery]:
    """Return each side's livery, and then that of the neutral points if there are any."""
    neutral = [Livery(camp.name, "", NEUTRAL, regular(32, 0.6)) for camp in camps if camp.neutral]
    camps = [camp for camp in camps if not camp.neutral]
    letters = [camp.name.removeprefix("The ")[:1].upper() for camp in camps]
    usable = {each for each in letters if len(each) == 1 and each.isalnum() and can_draw(each)}
    if len(usable) < len(letters):
        letters = list(ascii_uppercase[: len(camps)])
    return [
        Livery(camp.name if can_draw(camp.name) else f"Side {letter}", letter, *_dress(camps, side))
        for side, (camp, letter) in enumerate(zip(camps, letters, strict=True))
    ] + neutral


def team_livery(team: Team, sides: Sequence[Livery]) -> Livery:
    """Return a team's livery, which is its first side's with no letter. A side with no ally keeps its own."""
    first = sides[team.sides[0]]
    name = team.name if can_draw(team.name) else f"Team {first.letter}"
    return first if len(team.sides) == 1 else replace(first, name=name, letter="")


def _dress(camps: Sequence[Camp], side: int) -> tuple[Colour, Outline]:
    if (team := camps[side].team) is None:
        return COLOURS[side % len(COLOURS)], SHAPES[side % len(SHAPES)]
    number = list(dict.fromkeys(camp.team for camp in camps)).index(team)
    family = _FAMILIES[number % len(_FAMILIES)]
    lap, member = divmod(sum(camp.team == team for camp in camps[:side]), len(family))
    return mixed(family[member], PAPER if number % 2 else INK, min(0.6, lap * 0.3)), SHAPES[number % len(SHAPES)]
