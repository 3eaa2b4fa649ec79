"""The state of a ground war between turns."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import NamedTuple

from bot.rules.forces.formations import Corps, Echelon
from bot.rules.tables import ElementType
from bot.rules.tables.schema import Ability

REAR = "rear"
GARRISON_ELEMENT = "light infantry"
# Strength is counted in parts of an RP that every ATR up to 10 divides, so that 5:4 means exactly 5:4.
_ATR_PARTS = 2520
PARTS_PER_RP = _ATR_PARTS * 4


class Readiness(IntEnum):
    """Each value is the quarters of its strength that a unit can use."""

    SPENT = 1
    BATTERED = 2
    WORN = 3
    FRESH = 4

    def __str__(self) -> str:
        return self.name.title()


class Aim(StrEnum):
    CAPTURE = "capture"
    DESTROY = "destroy"
    EITHER = "either"


class Defeat(StrEnum):
    NO_POINTS = "holds none of its own points"
    NO_UNITS = "has no units left"
    SURRENDER = "surrendered"


class Element(NamedTuple):
    type: str
    atr: int


@dataclass(frozen=True)
class Side:
    name: str
    leadership: int
    tactics: int
    defeat: Defeat | None = None


@dataclass(frozen=True)
class Unit:
    """A destroyed unit keeps its code and name, and has no elements."""

    code: str
    name: str
    side: int
    echelon: Echelon | None
    elements: tuple[Element, ...]
    at: str
    readiness: Readiness = Readiness.FRESH
    corps: Corps = Corps.REGULAR
    abilities: tuple[Ability, ...] = ()
    """Its own officer's, then those of a Lieutenant General who rides with it."""
    force: str | None = None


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
    """None once it is razed."""
    garrison: tuple[Element, ...]
    full_garrison: int
    razed_by: int | None = None


@dataclass(frozen=True)
class Ending:
    winner: int | None
    scores: tuple[tuple[int, int], ...] = ()
    """Each side still fighting and its score, if the turn limit decided."""


@dataclass(frozen=True)
class War:
    title: str
    turn: int
    turn_limit: int
    sides: tuple[Side, ...]
    units: dict[str, Unit]
    points: dict[str, Point]
    element_types: dict[str, ElementType]
    """The war's own copy: a later change to the tables leaves it alone."""
    ending: Ending | None = None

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
        return self.fresh([GARRISON_ELEMENT]) * point.full_garrison

    def is_hurt(self, unit: Unit) -> bool:
        damaged = any(element.atr < self.element_types[element.type].atr for element in unit.elements)
        return damaged or unit.readiness < Readiness.FRESH

    def strength(self, elements: Iterable[Element], readiness: Readiness = Readiness.FRESH) -> int:
        types = self.element_types
        return readiness * sum(types[name].price * _ATR_PARTS * atr // types[name].atr for name, atr in elements)

    def strength_of(self, units: Iterable[Unit]) -> int:
        return sum(self.strength(unit.elements, unit.readiness) for unit in units)


def in_rp(strength: int) -> int:
    return (strength + PARTS_PER_RP // 2) // PARTS_PER_RP
