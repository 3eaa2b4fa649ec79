"""The state of a ground war between turns."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import ValidationInfo, ValidatorFunctionWrapHandler, WrapValidator

from bot.rules.ground.officers import NO_BONUS, Bonus, bonuses
from bot.rules.ground.parts import (
    Battles,
    Build,
    Element,
    Glimpse,
    Pace,
    Point,
    Readiness,
    Region,
    Side,
    Sighting,
    Unit,
)
from bot.rules.ground.pauses import Offer, Pause, Table
from bot.rules.modifiers import Modifier
from bot.rules.picture import Arrow, Tally
from bot.rules.tables import ElementType
from bot.rules.tables.schema import Ability

REAR = "rear"
ORBIT = "orbit"
SMALLEST_LANDING = 3
"""The fewest elements that land together.

A unit that gets fewer elements than this down from orbit sends one, and goes without its officer.
"""
PUBLIC = -1
"""Stands for the team in what someone who plays no side knows."""
GARRISON_ELEMENT = "light infantry"
TABLE_POINTS = 1_000
_LONGEST_KEPT = 20_000
# Strength is counted in parts of an RP that every ATR up to 10 divides, so that 5:4 means exactly 5:4.
_ATR_PARTS = 2520
PARTS_PER_RP = _ATR_PARTS * 4

_Coded = TypeVar("_Coded")


@dataclass(frozen=True)
class Ending:
    winner: int | None
    scores: tuple[tuple[int, int], ...] = ()
    """Each team still fighting and its score, if the score decided. A team goes by its first side."""
    by_objectives: bool = False
    by_score: bool = False
    """Whether the winner reached the score to win before the limit."""


@lru_cache(maxsize=8)
def _checked_tables(name: str | None, text: str) -> list[Any]:
    return []


def _checked_once(table: Any, check: ValidatorFunctionWrapHandler, about: ValidationInfo) -> Any:
    """Check a war's copy of a table only if it is new. Most wars have the same, and it takes longer than the rest."""
    known = _checked_tables(about.field_name, text) if len(text := repr(table)) < _LONGEST_KEPT else []
    if not known:
        known.append(check(table))
    return known[0]


@dataclass(frozen=True)
class War:
    title: str
    turn: int
    turn_limit: int
    sides: tuple[Side, ...]
    units: dict[str, Unit]
    points: dict[str, Point]
    element_types: Annotated[dict[str, ElementType], WrapValidator(_checked_once)]
    """The war's own copy of the table of elements, which a later change to the tables leaves alone."""
    ending: Ending | None = None
    pace: Pace = Pace.SINGLE
    pause: Pause | None = None
    arrows: tuple[Arrow, ...] = ()
    tallies: tuple[tuple[Tally, ...], ...] = ()
    """Each side's strength, points and score at the start of each turn played."""
    covers: dict[str, int] = field(default_factory=dict)
    abilities: Annotated[tuple[Ability, ...], WrapValidator(_checked_once)] = ()
    """The war's own table of abilities. It is kept, like `covers`, because a moderator's edit can need it."""
    regions: dict[str, Region] = field(default_factory=dict)
    """With none, the world is one region, whose code is empty."""
    score_to_win: int = 0
    has_economy: bool = False
    turn_weeks: int = 1
    builds: tuple[Build, ...] = ()
    fog: bool = False
    sightings: tuple[Sighting, ...] = ()
    scouted: tuple[tuple[int, str], ...] = ()
    """Each team with a region that its reconnaissance shows it this turn."""
    veil: str = ""
    """Random text that keeps a state under fog from being guessed from its hash."""
    seen_by: int | None = None
    """If this is only what one viewer knows under fog, that viewer's team or `PUBLIC`."""
    glimpses: tuple[Glimpse, ...] = ()
    battles: Battles = Battles.DICE
    table_points: int = TABLE_POINTS
    pools: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The counts of markers in each of the server's own pools, by name. The others are the standard ones."""
    table: Table | None = None
    modifiers: tuple[Modifier, ...] = ()

    @cached_property
    def _teams(self) -> tuple[int, ...]:
        first: dict[str | int, int] = {}
        return tuple(first.setdefault(side.team or index, index) for index, side in enumerate(self.sides))

    def team_of(self, side: int) -> int:
        """Return the first side of a side's team, which stands for the team. A side with no team is its own."""
        return self._teams[side]

    def allied(self, side: int | None, other: int | None) -> bool:
        """Say whether two sides are the same, or on the same team."""
        return side is not None and other is not None and self._teams[side] == self._teams[other]

    def members(self, side: int) -> list[int]:
        return [other for other in range(len(self.sides)) if self.allied(side, other)]

    def teams(self) -> list[int]:
        """List the teams that are still fighting."""
        return list(dict.fromkeys(map(self.team_of, self.fighting())))

    def team_name(self, side: int) -> str:
        return self.sides[side].team or self.sides[side].name

    def playable(self) -> list[int]:
        """List the sides, without the entry that holds the neutral points."""
        return [index for index, side in enumerate(self.sides) if not side.is_neutral]

    def side_names(self) -> tuple[str, ...]:
        return tuple(self.sides[side].name for side in self.playable())

    def has_allies(self) -> bool:
        return any(self.team_of(side) != side for side in self.playable())

    def has_values(self) -> bool:
        return any(point.value for point in self.points.values())

    @property
    def offers(self) -> tuple[Offer, ...]:
        """The battles and missions that wait for the table."""
        return self.table.offers if self.table else ()

    def modifiers_at(self, code: str, sides: Collection[int] | None = None) -> list[str]:
        """Put in words the moderator's modifiers at a point, for some sides or for all."""
        names = [side.name for side in self.sides]
        there = (each for each in self.modifiers if each.place == code and (sides is None or each.side in sides))
        return [each.in_words(names) for each in there]

    def hides(self, side: int) -> bool:
        """Say whether this state leaves out a side's secrets, because it is only what someone else knows."""
        return self.seen_by not in (None, self.team_of(side))

    def friendly(self, side: int) -> list[Point]:
        """List the points that a side or its allies hold."""
        return [point for point in self.points.values() if self.allied(point.holder, side)]

    def around(self, region: str) -> tuple[str, ...]:
        """List a region and those that border it."""
        return (region, *self.regions[region].borders) if region in self.regions else (region,)

    def region_of(self, place: str) -> str:
        """Return the region that a point is in, or that a region's own code names."""
        return self.points[place].region if place in self.points else place

    def name_of(self, place: str) -> str:
        return (self.points.get(place) or self.regions[place]).name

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
        return self.team_of(side) in self._beachheads

    @cached_property
    def _beachheads(self) -> set[int]:
        held = (point.holder for point in self.points.values() if point.is_way_in)
        return {self.team_of(holder) for holder in held if holder is not None}

    def is_cut_off(self, side: int) -> bool:
        return self.sides[side].invader and not self.has_beachhead(side)

    def is_special(self, unit: Unit) -> bool:
        return all("special" in self.element_types[element.type].traits for element in unit.all_elements)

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

    def missing(self, unit: Unit) -> list[str]:
        """List the elements that a unit has lost."""
        return list((Counter(unit.make_up) - Counter(each.type for each in unit.all_elements)).elements())

    def strength(self, elements: Iterable[Element], readiness: Readiness = Readiness.FRESH, extra_atr: int = 0) -> int:
        types = self.element_types
        return readiness * sum(
            types[name].price * _ATR_PARTS * max(1, atr + extra_atr) // (types[name].atr + extra_atr)
            for name, atr in elements
        )

    def strength_of(self, units: Iterable[Unit]) -> int:
        return sum(map(self._strength_of, units))

    @cached_property
    def _strengths(self) -> dict[str, tuple[Unit, int]]:
        return {}

    def _strength_of(self, unit: Unit) -> int:
        """Remember each unit's strength, which a board and its briefings ask for many times."""
        known = self._strengths.get(unit.code)
        if known is None or known[0] is not unit:
            strength = self.strength(unit.elements, unit.readiness, self.bonus(unit).attrition)
            known = self._strengths[unit.code] = unit, strength
        return known[1]

    def strength_in_rp(self, units: Iterable[Unit]) -> int:
        return in_rp(self.strength_of(units))

    def tally(self) -> tuple[Tally, ...]:
        def whole_army(side: int) -> int:
            units = self.units_of(side)
            return self.strength_of(units) + sum(self.strength(unit.aloft, unit.readiness) for unit in units)

        sides = enumerate(self.sides)
        return tuple(Tally(in_rp(whole_army(index)), len(self.held_by(index)), side.score) for index, side in sides)


def in_rp(strength: int) -> int:
    return (strength + PARTS_PER_RP // 2) // PARTS_PER_RP


def number_in(code: str) -> int:
    return int(code[1:])


def in_code_order(by_code: Mapping[str, _Coded]) -> dict[str, _Coded]:
    return {code: by_code[code] for code in sorted(by_code, key=number_in)}
