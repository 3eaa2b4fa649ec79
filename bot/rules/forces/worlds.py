"""A world's army: its people, its skills, and the units that it can field."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Literal

from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.forces.formations import Corps, Echelon, Formation, cost_of, elements_of
from bot.rules.tables import Tables
from bot.rules.tables.ranges import look_up
from bot.rules.text import fold

MOST_PEOPLE = 10**13
HIGHEST_TECH = 20

Input = Literal["population", "service_percent", "tech_level", "command_skill", "unit_skill"]
_RANGES: dict[Input, tuple[str, int, int]] = {
    "population": ("The population", 1, MOST_PEOPLE),
    "service_percent": ("The percentage in service", 1, 100),
    "tech_level": ("The tech level", 0, HIGHEST_TECH),
    "command_skill": ("The Command skill", 1, 100),
    "unit_skill": ("The Unit skill", 1, 100),
}
INPUTS: tuple[str, ...] = tuple(_RANGES)


@dataclass(frozen=True)
class World:
    population: int
    service_percent: int
    tech_level: int
    command_skill: int
    unit_skill: int
    leadership: int
    tactics: int
    troops: str
    professionalism: float
    working: dict[Input, str]
    """The rolls behind each input that was not given."""

    @property
    def personnel(self) -> int:
        return personnel(self.population, self.service_percent)

    @property
    def max_units(self) -> int:
        return most_units(self.tech_level, self.leadership, self.tactics, self.professionalism)


def personnel(population: int, service_percent: int) -> int:
    return population * service_percent // 100


def most_units(tech_level: int, leadership: int, tactics: int, professionalism: float) -> int:
    # A house table's 1.1 is not exact as a float, and rounding up would make a unit of the error.
    return max(1, math.ceil((tech_level + leadership + tactics) * Fraction(str(professionalism))))


def roll_world(
    tables: Tables,
    roll: Roll,
    *,
    population: int | None = None,
    service_percent: int | None = None,
    tech_level: int | None = None,
    command_skill: int | None = None,
    unit_skill: int | None = None,
) -> World:
    given = (population, service_percent, tech_level, command_skill, unit_skill)
    for value, (what, low, high) in zip(given, _RANGES.values(), strict=True):
        if value is not None and not low <= value <= high:
            raise Refusal(f"{what} must be from {low} to {high:,}.")
    working: dict[Input, str] = {}

    def skill(name: Input) -> int:
        first, second = roll(100), roll(100)
        working[name] = f"higher of d100={first} and d100={second}"
        return max(first, second)

    if population is None:
        size = look_up(tables.worlds, face := roll(100))
        population = (multiple := roll(size.die)) * size.times
        working["population"] = f"d100={face}: {size.name} world, d{size.die}={multiple} × {size.times:,}"
    if service_percent is None:
        service_percent = look_up(tables.service, face := roll(100)).percent
        working["service_percent"] = f"d100={face}"
    if tech_level is None:
        tech_level = look_up(tables.tech_levels, face := roll(6)).level
        working["tech_level"] = f"d6={face}"
    command_skill = command_skill or skill("command_skill")
    unit_skill = unit_skill or skill("unit_skill")
    troops = look_up(tables.skills, unit_skill)
    return World(
        population=population,
        service_percent=service_percent,
        tech_level=tech_level,
        command_skill=command_skill,
        unit_skill=unit_skill,
        leadership=look_up(tables.skills, command_skill).modifier,
        tactics=troops.modifier,
        troops=troops.troops,
        professionalism=troops.professionalism,
        working=working,
    )


def field_army(world: World, tables: Tables) -> tuple[Formation, ...]:
    """Return the most units that a world can field, of the largest echelon that it can fill.

    The army is empty if it cannot fill even one regiment.
    """
    kit = max((row for row in tables.field_armies if row.from_tech <= world.tech_level), key=lambda row: row.from_tech)
    for echelon in (Echelon.DIVISION, Echelon.BRIGADE, Echelon.REGIMENT):
        armor = None if echelon is Echelon.REGIMENT else kit.armor
        model = Formation(name=echelon, echelon=echelon, corps=Corps.REGULAR, infantry=kit.infantry, armor=armor)
        filled = min(world.max_units, world.personnel // cost_of(elements_of(model, tables), tables).people)
        if filled == world.max_units:
            break
    return tuple(model.model_copy(update={"name": f"{ordinal(n + 1)} {echelon.title()}"}) for n in range(filled))


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def next_name(noun: str, taken: Iterable[str]) -> str:
    """Return the first of 1st Brigade, 2nd Brigade and so on that is free."""
    folded = set(map(fold, taken))
    return next(name for number in count(1) if fold(name := f"{ordinal(number)} {noun.title()}") not in folded)
