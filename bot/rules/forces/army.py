"""An army, in the form of a scenario's side without its points."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field

from bot.rules import limits
from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.files import Name, Number, TomlTable, entry, one_of
from bot.rules.forces.formations import ROLL, Corps, Echelon, Formation, WrittenOfficer, elements_of
from bot.rules.forces.officers import COMMANDERS, Officer, Rank, chosen_abilities, roll_officer
from bot.rules.forces.worlds import HIGHEST_TECH, MOST_PEOPLE
from bot.rules.limits import check_count
from bot.rules.reading.names import check_names
from bot.rules.tables import Tables
from bot.rules.tables.ranges import look_up
from bot.rules.tables.schema import Ability
from bot.rules.text import choose, quoted

DIVISIONS_A_FORCE = 3
MOST_BUDGET = 10**10

RollThem = Annotated[str, one_of("choice for officers", ROLL)]
_Modifier = Annotated[Number, Field(ge=-2, le=2)]
_Percent = Annotated[Number, Field(ge=1, le=100)]


class Force(TomlTable):
    name: Name
    divisions: Annotated[tuple[str, ...], Field(min_length=1, max_length=DIVISIONS_A_FORCE)]
    rides_with: str | None = None
    """The division that the Lieutenant General rides with. By default it is the first."""
    officer: WrittenOfficer = None
    officer_name: Name | None = None


class Army(TomlTable):
    name: Name
    population: Annotated[Number, Field(ge=1, le=MOST_PEOPLE)] | None = None
    service_percent: _Percent | None = None
    tech_level: Annotated[Number, Field(ge=0, le=HIGHEST_TECH)] | None = None
    command_skill: _Percent | None = None
    unit_skill: _Percent | None = None
    leadership: _Modifier | None = None
    tactics: _Modifier | None = None
    budget: Annotated[Number, Field(ge=1, le=MOST_BUDGET)] | None = None
    officers: RollThem | None = None
    units: Annotated[tuple[Formation, ...], Field(max_length=limits.UNITS)] = ()
    forces: Annotated[tuple[Force, ...], Field(max_length=limits.UNITS)] = ()

    @property
    def parts(self) -> tuple[Formation | Force, ...]:
        """List the units, and then the forces."""
        return (*self.units, *self.forces)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


@dataclass(frozen=True)
class Mustered:
    """A unit, with its names looked up in the tables."""

    elements: tuple[str, ...]
    abilities: tuple[Ability, ...]
    """The abilities of its own officer, and then those of a Lieutenant General who rides with it."""
    force: str | None
    general_name: str


def modifiers(army: Army, tables: Tables) -> tuple[int, int]:
    """Return the army's Leadership and Tactics. Each is as written, or comes from its skill, or is 0."""

    def modifier(key: str, written: int | None, skill: int | None) -> int:
        if skill is None:
            return written or 0
        earned = look_up(tables.skills, skill).modifier
        if written not in (None, earned):
            raise Refusal(f"{key}: A skill of {skill} gives {earned}, not {written}. Leave one of the two out.")
        return earned

    leadership = modifier("leadership", army.leadership, army.command_skill)
    return leadership, modifier("tactics", army.tactics, army.unit_skill)


def muster(army: Army, tables: Tables) -> list[Mustered]:
    """Check the whole army, and list its units in order. An officer who is still to be rolled has no abilities."""
    check_names("unit", (unit.name for unit in army.units))
    check_names("force", (force.name for force in army.forces))
    force_of: dict[str, str] = {}
    generals: dict[str, tuple[Ability, ...]] = {}
    general_names: dict[str, str] = {}
    for force in army.forces:
        with entry(f"force {quoted(force.name)}"):
            divisions, host = members(force, army)
            for division in divisions:
                if division.name in force_of:
                    raise Refusal(f"{division.name} is already in {force_of[division.name]}.")
                force_of[division.name] = force.name
            generals[host.name] = _abilities(force.officer, Rank.LIEUTENANT_GENERAL, host, tables)
            general_names[host.name] = force.officer_name or ""
    units: list[Mustered] = []
    element_count = 0
    for unit in army.units:
        with entry(f"unit {quoted(unit.name)}"):
            elements = tuple(elements_of(unit, tables))
            own = _abilities(unit.officer, rank_of(unit), unit, tables)
        element_count += len(elements)
        check_count("elements", element_count, limits.ELEMENTS)
        abilities = own + generals.get(unit.name, ())
        units.append(Mustered(elements, abilities, force_of.get(unit.name), general_names.get(unit.name, "")))
    return units


def officers_of(army: Army) -> list[tuple[str, ...]]:
    """List the abilities of each officer who has any, in an order that names and places do not affect."""
    return sorted(part.officer for part in army.parts if part.officer and isinstance(part.officer, tuple))


def rank_of(unit: Formation) -> Rank | None:
    return COMMANDERS.get(unit.echelon) if unit.echelon else None


def unit_named(typed: str, army: Army) -> Formation:
    by_name = {unit.name: unit for unit in army.units}
    if not by_name:
        raise Refusal(f"{army.name} has no units yet.")
    return by_name.get(typed) or by_name[choose(typed, by_name, "unit")]


def members(force: Force, army: Army) -> tuple[list[Formation], Formation]:
    """Return a force's divisions, and the one that its general rides with."""
    divisions = [unit_named(typed, army) for typed in force.divisions]
    if other := next((unit for unit in divisions if unit.echelon is not Echelon.DIVISION), None):
        raise Refusal(f"{other.name} is not a division. A force is made of divisions.")
    host = unit_named(force.rides_with, army) if force.rides_with else divisions[0]
    if host not in divisions:
        raise Refusal(f"The general cannot ride with {host.name}, which is not in the force.")
    return divisions, host


def _abilities(written: WrittenOfficer, rank: Rank | None, unit: Formation, tables: Tables) -> tuple[Ability, ...]:
    if not written:
        return ()
    with entry("officer"):
        if rank is None:
            raise Refusal("Only a regiment, brigade or division has a commander.")
        names = () if written == ROLL else written
        return chosen_abilities(names, rank, unit.corps or Corps.REGULAR, rank.echelon, tables)


def commission(army: Army, tables: Tables, roll: Roll) -> tuple[Army, list[tuple[str, Officer]]]:
    """Roll the officers that the army asks for. Return it with their abilities written in, and each one's rolls."""
    muster(army, tables)
    rolled: list[tuple[str, Officer]] = []

    def officer(post: Formation | Force, rank: Rank | None, unit: Formation) -> dict[str, WrittenOfficer]:
        if rank is None or (army.officers if post.officer is None else post.officer) != ROLL:
            return {}
        new = roll_officer(rank, unit.corps or Corps.REGULAR, rank.echelon, tables, roll)
        rolled.append((post.name, new))
        return {"officer": tuple(ability.name for ability in new.abilities)}

    units = tuple(unit.model_copy(update=officer(unit, rank_of(unit), unit)) for unit in army.units)
    forces = tuple(
        force.model_copy(update=officer(force, Rank.LIEUTENANT_GENERAL, members(force, army)[1]))
        for force in army.forces
    )
    return army.but(units=units, forces=forces, officers=None), rolled
