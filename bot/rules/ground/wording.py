"""Orders and units in words, the same way in receipts, menus and reports."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.rules.ground.economy import BUILD, build_of
from bot.rules.ground.legal import ATTACKS, STRIKES, Verb, razes
from bot.rules.ground.parts import Build, Point, Sighting, Unit
from bot.rules.ground.war import ORBIT, REAR, Ending, War, number_in
from bot.rules.kind import Order
from bot.rules.text import listed

_MOST_NAMED = 5


def describe(war: War, order: Order) -> str:
    if order.unit == BUILD:
        build = build_of(war, 0, order)
        return f"build {design(build)} at {war.points[build.point].name}" if build else "build nothing"
    targets = [war.name_of(code) for code in order.targets]
    if order.verb == Verb.RESERVE and order.targets and order.targets[0] in war.regions:
        return f"reserve in {targets[0]}" + (f", for {', then '.join(targets[1:])}" if targets[1:] else "")
    if order.verb in ATTACKS:
        return f"{Verb.DESTROY if razes(war, order) else Verb.ATTACK} {targets[0]}"
    if order.verb == Verb.DEFEND:
        return f"defend {war.points[war.units[order.unit].at].name}"
    if order.verb == Verb.WAIT:
        return "hold fire" if order.unit == STRIKES else "wait in orbit"
    if order.verb == Verb.BOMBARD:
        return f"bombard {targets[0]}"
    if order.verb == Verb.MISSION:
        return f"mission at {', else '.join(targets)}"
    return f"{order.verb} for {', then '.join(targets)}" if targets else str(order.verb)


def design(build: Build) -> str:
    """Say what a build is, as in "a regiment of 3 light infantry"."""
    return f"a {build.echelon} of {tallied(build.make_up)}" if build.echelon else tallied(build.make_up)


def tallied(elements: Iterable[str]) -> str:
    """Count elements by type, as in "2 militia and 1 artillery"."""
    return listed(f"{number:,} {name}" for name, number in Counter(elements).items()) or "none"


def worth(point: Point) -> list[str]:
    """Say what a point gives its holder each turn."""
    amounts = {"value": point.value, "income": point.income, "recruits": point.recruits}
    return [f"{name} {amount:,}" for name, amount in amounts.items() if amount]


def position(war: War, unit: Unit) -> str:
    """Say where a unit is, with its region if it is in one."""
    place = whereabouts(war, unit.at)
    return f"{place} {'of' if unit.at == REAR else 'in'} {war.name_of(unit.region)}" if unit.region else place


def whereabouts(war: War, place: str) -> str:
    return {REAR: "in the rear", ORBIT: "in orbit"}.get(place) or f"at {war.points[place].name}"


def ending_title(war: War, ending: Ending) -> str:
    return "The war ends in a draw" if ending.winner is None else f"{war.team_name(ending.winner)} wins the war"


def named(units: Sequence[Unit]) -> str:
    """Name a few units, or list many by their codes, so that a report stays short."""
    if len(units) <= _MOST_NAMED:
        return listed(unit.name for unit in units)
    return f"{len(units)} units ({_runs(units, 2)})"


def coded(units: Sequence[Unit | Sighting]) -> str:
    """List units by their codes, as in "U1, U2, U5-U9"."""
    return _runs(units, 3)


def _runs(units: Sequence[Unit | Sighting], shortest: int) -> str:
    numbers = sorted(number_in(unit.code) for unit in units)
    runs = [[f"U{each}" for _, each in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) >= shortest else ", ".join(run) for run in runs)
