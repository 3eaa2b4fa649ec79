"""What a picture of the board shows, as plain values. A side is its position in `camps`."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.starmap import StarMap


class Tally(NamedTuple):
    strength: int
    points: int
    score: int = 0
    """What its points' values have earned so far."""


@dataclass(frozen=True)
class Counter:
    code: str
    name: str
    side: int
    strength: int
    readiness: int
    """The unit's readiness, from 4 for Fresh down to 1 for Spent."""
    readiness_name: str
    echelon: str | None
    special: bool
    damaged: bool
    aloft: int
    """How many of its elements have yet to land."""
    note: str = ""
    """When it was last seen, or when it will muster. A counter with a note stands for no unit that is there now."""


@dataclass(frozen=True)
class Place:
    code: str
    name: str
    terrain: str
    cover: int
    aim: str
    role: str | None
    owner: int
    holder: int | None
    """The side that holds it, or None once it is razed."""
    garrison: int
    full_garrison: int
    units: tuple[Counter, ...]
    region: str = ""
    value: int = 0
    income: int = 0
    hidden: bool = False
    """Whether it is out of sight, so that its garrison and units are unknown."""


@dataclass(frozen=True)
class Area:
    """A region. Out of sight, its rear holds the units that were last seen anywhere in it."""

    code: str
    name: str
    borders: tuple[str, ...]
    rear: tuple[Counter, ...] = ()
    hidden: bool = False
    glimpses: tuple[tuple[int, int], ...] | None = None
    """Each enemy team's first side and rough strength, if the region is next to one in sight."""


@dataclass(frozen=True)
class Team:
    """Sides that win together, or one side that has no ally."""

    name: str
    sides: tuple[int, ...]
    banked: int
    score: int
    """What it would score if the limit came now."""


@dataclass(frozen=True)
class Camp:
    name: str
    note: str
    invader: bool
    out: bool
    rear: tuple[Counter, ...]
    orbit: tuple[Counter, ...]
    team: int | None = None
    """Its team's first side, if any sides in the war are allied."""
    neutral: bool = False
    strength: int | None = None
    treasury: int | None = None
    """These two are None where the viewer does not know them."""
    income: int = 0


@dataclass(frozen=True)
class Arrow:
    """An attack of the last turn. It starts at a point's or a region's code, "rear" or "orbit"."""

    side: int
    source: str
    target: str
    won: bool
    bombardment: bool = False


@dataclass(frozen=True)
class Map:
    title: str
    turn: int
    turn_limit: int
    ending: str | None
    camps: tuple[Camp, ...]
    places: tuple[Place, ...]
    arrows: tuple[Arrow, ...]
    tallies: tuple[tuple[Tally, ...], ...]
    """Each side's tally at the start and after each turn. It is empty until the war is over."""
    example: str = ""
    """An order that one of the sides could give now."""
    declared: bool = False
    """Whether the arrows are this turn's attacks, which are revealed and have yet to be fought."""
    areas: tuple[Area, ...] = ()
    teams: tuple[Team, ...] = ()
    """The score. It is empty in a war with no regions, values, economy, teams or fog."""
    score_to_win: int = 0
    viewer: str = ""
    """Under fog, whose knowledge this is."""

    @property
    def has_running_score(self) -> bool:
        """Whether the score to watch is what has been banked. The points held are added only when the limit comes."""
        return bool(self.score_to_win) or (not self.ending and any(place.value for place in self.places))

    def score_of(self, team: Team) -> int:
        return team.banked if self.has_running_score else team.score


Picture = Map | StarMap
"""What a view of any kind of campaign can have drawn. Stored ones are told apart by their fields."""
