"""An army's figures, and the limits that they are held to."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.forces.army import Army, Force, members, modifiers, muster, rank_of
from bot.rules.forces.formations import ROLL, Corps, Cost, Echelon, Formation, WrittenOfficer, cost_of, elements_of
from bot.rules.forces.officers import Rank
from bot.rules.forces.worlds import most_units, personnel
from bot.rules.tables import Tables
from bot.rules.tables.ranges import look_up
from bot.rules.text import counted


@dataclass(frozen=True)
class Allowance:
    """How far a moderator has let an army go. It only ever raises a limit."""

    units: int = 0
    price: int = 0


@dataclass(frozen=True)
class UnitLine:
    name: str
    echelon: Echelon | None
    corps: Corps
    elements: tuple[tuple[str, int], ...]
    cost: Cost
    rank: Rank | None
    abilities: tuple[str, ...]
    officer_name: str = ""


@dataclass(frozen=True)
class ForceLine:
    name: str
    divisions: tuple[str, ...]
    rides_with: str
    abilities: tuple[str, ...]
    officer_name: str = ""


@dataclass(frozen=True)
class Costing:
    tech_level: int
    command_skill: int | None
    unit_skill: int | None
    leadership: int
    tactics: int
    troops: str
    professionalism: float
    most_units: int
    personnel: int | None
    budget: int | None
    cost: Cost
    units: tuple[UnitLine, ...]
    forces: tuple[ForceLine, ...]

    def too_many(self, allowed: Allowance) -> str | None:
        most = max(self.most_units, allowed.units)
        whose = "its leader can command" if most == self.most_units else "a moderator allowed"
        return f"{counted(len(self.units), 'unit')}, and {whose} {most}" if len(self.units) > most else None

    def too_dear(self, allowed: Allowance) -> str | None:
        if self.budget is None or self.cost.price <= (most := max(self.budget, allowed.price)):
            return None
        whose = "the budget is" if most == self.budget else "a moderator allowed"
        return f"a price of {self.cost.price:,} RP, and {whose} {most:,} RP"

    def is_full(self, allowed: Allowance) -> bool:
        return len(self.units) >= min(max(self.most_units, allowed.units), limits.UNITS)

    def affords(self, price: int, allowed: Allowance) -> bool:
        return self.budget is None or self.cost.price + price <= max(self.budget, allowed.price)

    def excesses(self, allowed: Allowance) -> list[str]:
        return [excess for excess in (self.too_many(allowed), self.too_dear(allowed)) if excess]


def sheet_of(army: Army, tables: Tables) -> Costing:
    mustered = muster(army, tables)
    leadership, tactics = modifiers(army, tables)
    if army.unit_skill:
        grade = look_up(tables.skills, army.unit_skill)
    else:
        grade = min(tables.skills, key=lambda row: abs(row.modifier - tactics))
    tech_level = army.tech_level or 0
    in_service = personnel(army.population, army.service_percent) if army.population and army.service_percent else None
    units = tuple(
        UnitLine(
            name=unit.name,
            echelon=unit.echelon,
            corps=unit.corps or Corps.REGULAR,
            elements=tuple(Counter(made.elements).items()),
            cost=cost_of(made.elements, tables),
            rank=rank_of(unit),
            abilities=abilities_in(unit.officer),
            officer_name=unit.officer_name or "",
        )
        for unit, made in zip(army.units, mustered, strict=True)
    )
    return Costing(
        tech_level=tech_level,
        command_skill=army.command_skill,
        unit_skill=army.unit_skill,
        leadership=leadership,
        tactics=tactics,
        troops=grade.troops,
        professionalism=grade.professionalism,
        most_units=most_units(tech_level, leadership, tactics, grade.professionalism),
        personnel=in_service,
        budget=army.budget,
        cost=cost_of((name for made in mustered for name in made.elements), tables),
        units=units,
        forces=tuple(_force_line(force, army) for force in army.forces),
    )


def addable(sheet: Costing, allowed: Allowance, tables: Tables) -> tuple[tuple[Corps, Echelon], ...]:
    """List the standard formations that the army has room and money for."""
    found = []
    for corps, echelon in () if sheet.is_full(allowed) else product(Corps, Echelon):
        # A server's own tables may lack a formation's usual elements.
        with suppress(Refusal):
            elements = elements_of(Formation(name="New", echelon=echelon, corps=corps), tables)
            if sheet.affords(cost_of(elements, tables).price, allowed):
                found.append((corps, echelon))
    return tuple(found)


def ungrouped(units: Iterable[Formation | UnitLine], forces: Iterable[Force | ForceLine]) -> dict[int, str]:
    """Name the divisions that are in no force, by their places among the units."""
    grouped = {name for force in forces for name in force.divisions}
    divisions = {place: unit.name for place, unit in enumerate(units) if unit.echelon is Echelon.DIVISION}
    return {place: name for place, name in divisions.items() if name not in grouped}


def abilities_in(officer: WrittenOfficer) -> tuple[str, ...]:
    return () if officer is None or officer == ROLL else officer


def _force_line(force: Force, army: Army) -> ForceLine:
    divisions, host = members(force, army)
    return ForceLine(
        force.name,
        tuple(unit.name for unit in divisions),
        host.name,
        abilities_in(force.officer),
        force.officer_name or "",
    )


def check_growth(before: Costing, after: Costing, allowed: Allowance) -> None:
    """Refuse a change that goes past a limit. An army that is already past one can still be cut back."""
    more_units = len(after.units) > len(before.units)
    dearer = after.cost.price > before.cost.price
    excesses = [more_units and after.too_many(allowed), dearer and after.too_dear(allowed)]
    if after.budget != before.budget and after.too_dear(allowed):
        raise Refusal(f"It already costs {after.cost.price:,} RP. Cut it back first, or set a larger budget.")
    if found := [excess for excess in excesses if excess]:
        raise Refusal(f"That would make {'; also '.join(found)}. A moderator can allow it with /army allow.")
