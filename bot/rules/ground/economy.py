"""Income, upkeep, building and refitting. A war with no economy has none of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import ceil

from bot.rules import limits
from bot.rules.forces.formations import UPKEEP_PERCENT, Cost, Echelon, cost_by
from bot.rules.forces.worlds import MOST_PEOPLE, next_name, ordinal
from bot.rules.ground.parts import Build, Side, Unit
from bot.rules.ground.regions import distances
from bot.rules.ground.war import War, in_code_order, number_in
from bot.rules.kind import Order
from bot.rules.proof import digest
from bot.rules.text import counted

BUILD = "build"
"""Stands for the unit, and is the verb, in a side's order to build."""
MOST_ELEMENTS_BUILT, MOST_BUILDS, MOST_TREASURY = 100, 20, 10**9
WEEKS_A_MONTH, WEEKS_A_YEAR = 4, 52
_REFIT_PARTS = 3
_VEILED_CODES = 999
_LOOSE = "unit"


def build_order(point: str, echelon: Echelon | None, make_up: Iterable[str]) -> Order:
    """Write a build as an order, whose targets are its point, its echelon, and then its counted elements."""
    elements = (f"{number} {name}" for name, number in Counter(make_up).items())
    return Order(BUILD, BUILD, (point, echelon or _LOOSE, *elements))


def build_of(war: War, side: int, order: Order) -> Build | None:
    """Return what an order would build, or None if it names nothing that this war has."""
    if len(order.targets) < 2:
        return None
    point, echelon, *entries = order.targets
    make_up: list[str] = []
    for number, _, name in (entry.partition(" ") for entry in entries):
        if name not in war.element_types or not number.isdecimal() or len(number) > 3:
            return None
        make_up += [name] * int(number)
    if point not in war.points or echelon not in (_LOOSE, *Echelon) or not make_up:
        return None
    turns = turns_to_build(war, make_up)
    return Build(side, None if echelon == _LOOSE else Echelon(echelon), tuple(make_up), point, turns)


def cost(war: War, make_up: Iterable[str]) -> Cost:
    return cost_by(make_up, war.element_types)


def turns_to_build(war: War, make_up: Iterable[str]) -> int:
    return max(1, ceil(cost(war, make_up).months * WEEKS_A_MONTH / war.turn_weeks))


def against_building(war: War, build: Build) -> str | None:
    """Say why a side cannot build something now, or return None if it can."""
    side, point, needs = war.sides[build.side], war.points[build.point], cost(war, build.make_up)
    forming = builds_of(war, build.side)
    if point.holder != build.side:
        return f"You do not hold {point.name}, so you cannot build there."
    if len(build.make_up) > MOST_ELEMENTS_BUILT or len(forming) >= MOST_BUILDS:
        return f"A side can be building {MOST_BUILDS} units at a time, of up to {MOST_ELEMENTS_BUILT} elements each."
    if side.most_units is not None and len(war.units_of(build.side)) + len(forming) >= side.most_units:
        return f"Your leader can command only {counted(side.most_units, 'unit')}, counting those that are forming."
    if needs.price > side.treasury:
        return f"That costs {needs.price:,} RP, and you have {side.treasury:,}."
    if side.pool_binds and needs.people > side.pool:
        return f"That takes {needs.people:,} people, and your pool has {side.pool:,}."
    return None


def builds_of(war: War, side: int) -> list[Build]:
    return [build for build in war.builds if build.side == side]


def income(war: War, side: int) -> int:
    return sum(point.income for point in war.held_by(side))


def recruits(war: War, side: int) -> int:
    return sum(point.recruits for point in war.held_by(side))


def upkeep(war: War, units: Iterable[Unit]) -> int:
    """Return what some units cost to keep for a turn, to the nearest RP."""
    whole = 100 * WEEKS_A_YEAR
    return (2 * sum(_price(war, unit) for unit in units) * UPKEEP_PERCENT * war.turn_weeks + whole) // (2 * whole)


def _price(war: War, unit: Unit) -> int:
    return sum(war.element_types[element.type].price for element in unit.all_elements)


def refit_for(war: War, unit: Unit, side: Side) -> list[str]:
    """List the lost elements that a turn's recovery would buy back, up to a third of the unit."""
    if not war.has_economy or len(unit.all_elements) >= len(unit.make_up):
        return []
    bought: list[str] = []
    funds, pool, most = side.treasury, side.pool, max(1, len(unit.make_up) // _REFIT_PARTS)
    for name in war.missing(unit):
        kind = war.element_types[name]
        if len(bought) < most and kind.price <= funds and not (side.pool_binds and kind.people > pool):
            bought.append(name)
            funds, pool = funds - kind.price, pool - kind.people
    return bought


def needs_rest(war: War, unit: Unit) -> bool:
    """Say whether recovering would do a unit any good."""
    return war.is_hurt(unit) or bool(refit_for(war, unit, war.sides[unit.side]))


def paying(war: War, side: Side, make_up: Iterable[str]) -> Side:
    """Return a side as it is once it has paid for some elements."""
    needs = cost(war, make_up)
    return replace(side, treasury=side.treasury - needs.price, pool=side.pool - needs.people * side.pool_binds)


@dataclass
class Accounts:
    """What one side earned, spent and mustered in a turn."""

    started: Build | None = None
    refits: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The elements that each unit bought back."""
    mustered: list[Unit] = field(default_factory=list)
    delayed: list[Build] = field(default_factory=list)
    """The builds whose point fell, each as it is at its new point."""
    income: int = 0
    upkeep: int = 0
    unpaid: list[Unit] = field(default_factory=list)


def room_for(units: Iterable[Unit]) -> tuple[int, int]:
    """Return how many more units, and how many more elements, a war can hold."""
    sizes = [len(unit.all_elements) for unit in units if unit.elements]
    return limits.UNITS - len(sizes), limits.ELEMENTS - sum(sizes)


def end_of_turn(war: War, accounts: dict[int, Accounts]) -> War:
    """Collect income, pay upkeep, and bring builds a turn nearer. The accounts are filled in on the way."""
    sides, units, builds = list(war.sides), dict(war.units), list[Build]()
    for index, own in accounts.items():
        own.income = income(war, index)
        funds = sides[index].treasury + own.income
        kept = sorted(war.units_of(index), key=lambda unit: _price(war, unit))
        while upkeep(war, kept) > funds:
            own.unpaid.append(unit := kept.pop())
            units[unit.code] = replace(unit, readiness=unit.readiness.lowered())
        own.upkeep = upkeep(war, kept)
        pool = min(MOST_PEOPLE, sides[index].pool + recruits(war, index))
        sides[index] = replace(sides[index], treasury=min(MOST_TREASURY, funds - own.upkeep), pool=pool)
    for build in (build for build in war.builds if build.side in accounts):
        if war.points[build.point].holder != build.side:
            builds.append(moved := _moved(war, build))
            accounts[build.side].delayed.append(moved)
        elif build.turns_left > 1 or not _fits(build, units.values()):
            builds.append(replace(build, turns_left=max(1, build.turns_left - 1)))
        else:
            accounts[build.side].mustered.append(unit := _mustered(war, build, units))
            units[unit.code] = unit
    return replace(war, sides=tuple(sides), units=in_code_order(units), builds=tuple(builds))


def _fits(build: Build, units: Iterable[Unit]) -> bool:
    more_units, more_elements = room_for(units)
    return more_units > 0 and more_elements >= len(build.make_up)


def _moved(war: War, build: Build) -> Build:
    """Move a build to its side's nearest point. It gains nothing this turn, and so musters a turn late."""
    far = distances(war, [war.points[build.point].region])
    nearest = min(war.held_by(build.side), key=lambda point: far.get(point.region, len(far)), default=None)
    return replace(build, point=nearest.code) if nearest else build


def _mustered(war: War, build: Build, units: dict[str, Unit]) -> Unit:
    noun = f"{war.sides[build.side].name[:40]} {build.echelon or 'detachment'}"
    point, elements = war.points[build.point], war.fresh(build.make_up)
    code = next_code(war, build.side, list(units.values()))
    # Under fog, "3rd Regiment" would tell an enemy that there are two more.
    taken = (unit.name for unit in units.values())
    name = f"{ordinal(number_in(code))} {noun.title()}" if war.fog else next_name(noun, taken)
    return Unit(code, name, build.side, build.echelon, elements, point.code, make_up=build.make_up, region=point.region)


def next_code(war: War, side: int, units: Sequence[Unit]) -> str:
    """Choose a new unit's code. Under fog it is drawn from the side's own numbers, and tells of no other unit."""
    if not war.fog:
        return f"U{max((number_in(unit.code) for unit in units), default=0) + 1}"
    used, step = {unit.code for unit in units}, len(war.playable())
    draws = (int(digest([war.veil, side, tries]), 16) % (_VEILED_CODES // step + tries) for tries in count())
    return next(code for draw in draws if (code := f"U{draw * step + side + 1}") not in used)
