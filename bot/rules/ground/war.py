"""The state of a ground war between turns."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.rules.forces.formations import Corps, Echelon
from bot.rules.ground.officers import NO_BONUS, Bonus, bonuses
from bot.rules.kind import Order
from bot.rules.picture import Arrow, Tally
from bot.rules.tables import ElementType
from bot.rules.tables.schema import Ability

REAR = "rear"
ORBIT = "orbit"
SMALLEST_LANDING = 3
"""The fewest elements that land together.

A unit that gets fewer elements than this down from orbit sends one, and goes without its officer.
"""
GARRISON_ELEMENT = "light infantry"
# Strength is counted in parts of an RP that every ATR up to 10 divides, so that 5:4 means exactly 5:4.
_ATR_PARTS = 2520
PARTS_PER_RP = _ATR_PARTS * 4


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


class Role(StrEnum):
    """What a point is to an invader. A planetary side's own points have none."""

    LANDING_ZONE = "landing zone"
    SPACEPORT = "spaceport"
    OBJECTIVE = "objective"


class Pace(StrEnum):
    SINGLE = "single"
    STAGED = "staged"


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

    @property
    def is_way_in(self) -> bool:
        return self.role in (Role.LANDING_ZONE, Role.SPACEPORT)

    @property
    def garrison_size(self) -> int:
        return self.full_garrison * (2 if self.double_garrison else 1)


@dataclass(frozen=True)
class OpenMission:
    point: str
    side: int
    die: int
    mission: Mission


@dataclass(frozen=True)
class Pause:
    """A staged turn that has stopped for reserves and special forces to be placed. Its orders are public."""

    given: dict[int, tuple[Order, ...]]
    """Each side's orders, defaults included."""
    missions: tuple[OpenMission, ...]
    options: dict[str, tuple[Order, ...]]
    """Where each unit with a real choice may go."""


@dataclass(frozen=True)
class Ending:
    winner: int | None
    scores: tuple[tuple[int, int], ...] = ()
    """Each side still fighting and its score, if the turn limit decided."""
    by_objectives: bool = False


@dataclass(frozen=True)
class War:
    title: str
    turn: int
    turn_limit: int
    sides: tuple[Side, ...]
    units: dict[str, Unit]
    points: dict[str, Point]
    element_types: dict[str, ElementType]
    """The war's own copy of the table of elements, which a later change to the tables leaves alone."""
    ending: Ending | None = None
    pace: Pace = Pace.SINGLE
    pause: Pause | None = None
    arrows: tuple[Arrow, ...] = ()
    tallies: tuple[tuple[Tally, ...], ...] = ()
    """Each side's strength and points at the start of each turn played."""
    covers: dict[str, int] = field(default_factory=dict)
    abilities: tuple[Ability, ...] = ()
    """The war's own table of abilities. It is kept, like `covers`, because a moderator's edit can need it."""

    @cached_property
    def _bonuses(self) -> dict[str, Bonus]:
        return self._bonuses_of([unit for unit in self.units.values() if unit.elements])

    @cached_property
    def _bonuses_without_officer(self) -> dict[str, Bonus]:
        return self._bonuses_of([replace(unit, abilities=()) for unit in self.units.values() if unit.elements])

    def _bonuses_of(self, units: list[Unit]) -> dict[str, Bonus]:
        generals = [unit for unit in self.units.values() if unit.elements and not unit.without_officer]
        return bonuses(units, generals, {unit.code for unit in generals if unit.at != ORBIT})

    def bonus(self, unit: Unit) -> Bonus:
        return (self._bonuses_without_officer if unit.without_officer else self._bonuses).get(unit.code, NO_BONUS)

    def has_beachhead(self, side: int) -> bool:
        return side in self._beachheads

    @cached_property
    def _beachheads(self) -> set[int | None]:
        return {point.holder for point in self.points.values() if point.is_way_in}

    def is_cut_off(self, side: int) -> bool:
        return self.sides[side].invader and not self.has_beachhead(side)

    def is_special(self, unit: Unit) -> bool:
        return all("special" in self.element_types[element.type].traits for element in (*unit.elements, *unit.aloft))

    @cached_property
    def _units_by_place(self) -> dict[str, list[Unit]]:
        places: dict[str, list[Unit]] = {}
        for unit in self.units.values():
            if unit.elements:
                places.setdefault(unit.at, []).append(unit)
        return places

    def fighting(self) -> list[int]:
        return [index for index, side in enumerate(self.sides) if side.defeat is None]

    def units_of(self, side: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and unit.elements]

    def units_at(self, place: str) -> list[Unit]:
        return self._units_by_place.get(place, [])

    def held_by(self, side: int) -> list[Point]:
        return [point for point in self.points.values() if point.holder == side]

    def fresh(self, element_types: Iterable[str]) -> tuple[Element, ...]:
        return tuple(Element(name, self.element_types[name].atr) for name in element_types)

    def fresh_garrison(self, point: Point) -> tuple[Element, ...]:
        return self.fresh([GARRISON_ELEMENT]) * point.garrison_size

    def is_damaged(self, unit: Unit) -> bool:
        return any(element.atr < self.element_types[element.type].atr for element in unit.elements)

    def is_hurt(self, unit: Unit) -> bool:
        return self.is_damaged(unit) or unit.readiness < Readiness.FRESH

    def strength(self, elements: Iterable[Element], readiness: Readiness = Readiness.FRESH, extra_atr: int = 0) -> int:
        types = self.element_types
        return readiness * sum(
            types[name].price * _ATR_PARTS * max(1, atr + extra_atr) // (types[name].atr + extra_atr)
            for name, atr in elements
        )

    def strength_of(self, units: Iterable[Unit]) -> int:
        return sum(self.strength(unit.elements, unit.readiness, self.bonus(unit).attrition) for unit in units)

    def tally(self) -> tuple[Tally, ...]:
        def whole_army(side: int) -> int:
            units = self.units_of(side)
            return self.strength_of(units) + sum(self.strength(unit.aloft, unit.readiness) for unit in units)

        return tuple(Tally(in_rp(whole_army(side)), len(self.held_by(side))) for side in range(len(self.sides)))


def in_rp(strength: int) -> int:
    return (strength + PARTS_PER_RP // 2) // PARTS_PER_RP
