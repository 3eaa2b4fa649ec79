"""The parts of a ground war's state: sides, units, points and regions, and what is seen of them under fog."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from bot.rules.forces.formations import Corps, Echelon
from bot.rules.tables.schema import Ability


class Readiness(IntEnum):
    """How fit a unit is to fight. Each value is the number of quarters of its strength that it can use."""

    SPENT = 1
    BATTERED = 2
    WORN = 3
    FRESH = 4

    def __str__(self) -> str:
        return self.name.title()

    def lowered(self) -> "Readiness":
        return Readiness(max(Readiness.SPENT, self - 1))


class Aim(StrEnum):
    CAPTURE = "capture"
    DESTROY = "destroy"
    EITHER = "either"


class Defeat(StrEnum):
    NO_POINTS = "holds none of its own points"
    NO_UNITS = "has no units left"
    SURRENDER = "surrendered"
    WITHDRAWAL = "withdrew, and keeps its army"
    NO_FOOTHOLD = "has gone three turns with no point"
    REMOVED = "was taken out of the war by the moderator"
    UNTOLD = "is out of the war"
    """Stands for the cause in what an enemy knows under fog."""
    NEUTRAL = "takes no part"
    """Marks the last entry in a war's sides, which holds the neutral points. It is no side that anyone can play."""


class Role(StrEnum):
    """What a point is to an invader. A planetary side's own points have none."""

    LANDING_ZONE = "landing zone"
    SPACEPORT = "spaceport"
    OBJECTIVE = "objective"


class Pace(StrEnum):
    SINGLE = "single"
    STAGED = "staged"


class Battles(StrEnum):
    DICE = "dice"
    TABLE = "table"


class Mission(StrEnum):
    SABOTAGE = "sabotage"
    FORTIFY = "fortify"
    RAID = "raid"
    AMBUSH = "ambush"
    RECONNAISSANCE = "reconnaissance"

    @property
    def hits_a_unit(self) -> bool:
        return self in (Mission.RAID, Mission.AMBUSH)


class Element(NamedTuple):
    type: str
    atr: int
    """The ATR that is left, not counting an officer's bonus. With a bonus, an element lives on at 0 or below."""


@dataclass(frozen=True)
class Side:
    name: str
    leadership: int
    tactics: int
    defeat: Defeat | None = None
    invader: bool = False
    strikes: int = 0
    lift: int | None = None
    has_landed: bool = False
    turns_without_point: int = 0
    turns_with_objectives: int = 0
    pool: int = 0
    """The personnel that is in no unit, from which a moderator can rebuild one."""
    team: str = ""
    score: int = 0
    """What its points' values have earned so far."""
    treasury: int = 0
    most_units: int | None = None
    """The most units that its leader can command, if its army came from a world."""
    pool_binds: bool = False
    """Whether what it builds and refits must come out of its pool."""

    @property
    def is_neutral(self) -> bool:
        return self.defeat is Defeat.NEUTRAL


@dataclass(frozen=True)
class Unit:
    """One of a side's units. A destroyed unit keeps its code and name, and has no elements."""

    code: str
    name: str
    side: int
    echelon: Echelon | None
    elements: tuple[Element, ...]
    at: str
    readiness: Readiness = Readiness.FRESH
    corps: Corps = Corps.REGULAR
    abilities: tuple[Ability, ...] = ()
    """The abilities of its own officer, and then those of a Lieutenant General who rides with it."""
    force: str | None = None
    aloft: tuple[Element, ...] = ()
    """The part of a landed unit that is still in orbit, for want of lift."""
    without_officer: bool = False
    """Whether its officer is still in orbit, because it landed with one lead element and too little has followed."""
    make_up: tuple[str, ...] = ()
    """Its elements at full strength."""
    own_abilities: int = 0
    """How many of `abilities` are its own officer's."""
    region: str = ""
    """The region that it is in, at a point or in the rear. It is empty in orbit, and in a war with no regions."""
    officer_name: str = ""
    general_name: str = ""

    @property
    def all_elements(self) -> tuple[Element, ...]:
        """Its elements, with any that are still in orbit."""
        return self.elements + self.aloft

    @property
    def officers_abilities(self) -> tuple[Ability, ...]:
        return self.abilities[: self.own_abilities]

    @property
    def generals_abilities(self) -> tuple[Ability, ...]:
        return self.abilities[self.own_abilities :]

    @property
    def has_general(self) -> bool:
        return bool(self.generals_abilities or self.general_name)

    @property
    def leaders(self) -> str:
        """Name its officer and any general who rides with it, and then their abilities."""
        names = " and ".join(filter(None, (self.officer_name, self.general_name)))
        return ": ".join(filter(None, (names, ", ".join(ability.name for ability in self.abilities))))


@dataclass(frozen=True)
class Point:
    code: str
    name: str
    type: str
    terrain: str
    cover: int
    aim: Aim
    owner: int
    holder: int | None
    """The side that holds it, or None once it is razed."""
    garrison: tuple[Element, ...]
    full_garrison: int
    razed_by: int | None = None
    role: Role | None = None
    double_garrison: bool = False
    about: str = ""
    region: str = ""
    value: int = 0
    income: int = 0
    recruits: int = 0
    """What its holder gets at the end of each turn: `value` in score, `income` in RP, and these people."""

    @property
    def is_way_in(self) -> bool:
        return self.role in (Role.LANDING_ZONE, Role.SPACEPORT)

    @property
    def garrison_size(self) -> int:
        return self.full_garrison * (2 if self.double_garrison else 1)


@dataclass(frozen=True)
class Region:
    code: str
    name: str
    borders: tuple[str, ...]


@dataclass(frozen=True)
class Build:
    """A unit that has been paid for, and is still forming."""

    side: int
    echelon: Echelon | None
    make_up: tuple[str, ...]
    point: str
    turns_left: int


@dataclass(frozen=True)
class Sighting:
    """Where a team last saw an enemy unit, under fog."""

    team: int
    code: str
    name: str
    side: int
    region: str
    strength: int
    turn: int


@dataclass(frozen=True)
class Glimpse:
    """The rough strength, in RP, of one enemy team in a region that borders what a viewer can see."""

    region: str
    team: int
    strength: int
