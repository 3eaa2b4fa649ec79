"""What keeps a board's arrows apart. Attacks of one side from one place with one outcome branch from one trunk."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.render.pictures.drawing.arrows import draw_branches
from bot.render.pictures.drawing.pen import Pen, Spot
from bot.render.pictures.drawing.symbols import Livery
from bot.rules.picture import Arrow

MOST_ARROWS = 16
_OFFSETS = (0, 1, -1, 0.5, -0.5)

Trunk = tuple[int, str, bool]
"""A side, where it attacked from, and whether it won."""
Trunks = dict[Trunk, list[list[Spot]]]


def trunk_of(arrow: Arrow) -> Trunk:
    return arrow.side, arrow.source, arrow.won


class Lanes:
    """Gives each trunk that passes through a gap a lane of its own, while lanes last."""

    def __init__(self) -> None:
        self.trunk: Trunk | None = None
        """The trunk of the arrow that is being routed."""
        self._taken: dict[object, dict[Trunk | None, int]] = defaultdict(dict)

    def offset(self, *gap: object) -> float:
        """Return how far the trunk keeps from the middle of a gap, from -1 to 1."""
        taken = self._taken[gap]
        return _OFFSETS[taken.setdefault(self.trunk, len(taken)) % len(_OFFSETS)]


def by_trunk(routes: Iterable[tuple[Arrow, list[Spot]]]) -> Trunks:
    trunks: Trunks = defaultdict(list)
    for arrow, path in routes:
        trunks[trunk_of(arrow)].append(path)
    return trunks


def draw_trunks(pen: Pen, trunks: Trunks, sides: Sequence[Livery], scale: float) -> None:
    """Draw the arrows, with the first trunk on top."""
    for (side, _, won), paths in reversed(trunks.items()):
        draw_branches(pen, paths, sides[side], won, scale)
