"""The legal orders for some units, as the choices of a menu."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.ground.budget import purchase, terms
from bot.rules.ground.building import as_typed
from bot.rules.ground.catalogue import catalogue, designs, muster_point
from bot.rules.ground.economy import BUILD, against_building, build_of, build_order, cost, refit_for
from bot.rules.ground.legal import ATTACKS, STRIKES, Verb, legal_orders, objection, razes
from bot.rules.ground.parts import Unit
from bot.rules.ground.regions import can_reach
from bot.rules.ground.views import foreseen, meaning, placing_detail, target_detail
from bot.rules.ground.war import ORBIT, War
from bot.rules.ground.wording import describe, design, tallied
from bot.rules.kind import Choice, Order, Orders
from bot.rules.text import capitalised, counted, some_of

_MOST_NAMED = 4


def choices(war: War, side: int, codes: tuple[str, ...], standing: Orders) -> Iterator[Choice]:
    current = standing.get(codes[0])
    if BUILD in codes:
        yield from _builds(war, side, current) if len(codes) == 1 else ()
        return
    orders = list(legal_orders(war, side, codes[0]))
    regions = [war.units[code].region for code in codes if code in war.units]
    is_scattered = len(set(regions)) > 1
    if is_scattered and regions[0]:
        orders.append(Order(codes[0], Verb.RESERVE, (regions[0],)))
    for order in orders:
        if current and _extends(war, current, order):
            if order.targets[0] in current.targets:
                continue
            order = replace(order, targets=current.targets + order.targets)
        # Where the aim is to destroy, both verbs are the same order.
        if order.verb == Verb.ATTACK and razes(war, order):
            continue
        if all(objection(war, side, replace(order, unit=code)) is None for code in codes):
            is_general = not order.targets and (is_scattered or (order.verb == Verb.DEFEND and len(codes) > 1))
            label = order.verb if is_general else _label(war, order)
            yield Choice(" ".join((order.verb, *order.targets)), capitalised(label), _hint(war, side, order, codes))


def _extends(war: War, current: Order, order: Order) -> bool:
    """Say whether a pick adds to a list of priorities. A menu cannot rank its picks, so a list grows one at a time."""
    if war.pause or order.verb != current.verb or not (order.targets and current.targets):
        return False
    if order.verb == Verb.RESERVE and order.targets[0] in war.points:
        return war.region_of(order.targets[0]) == war.region_of(current.targets[0])
    return order.verb == Verb.MISSION


def _builds(war: War, side: int, current: Order | None) -> Iterator[Choice]:
    """Offer each design that the side can pay for. Once it has chosen one, offer its other points to build it at."""
    yield Choice("nothing", "Build nothing", "keep the money for refits, or for later")
    chosen = build_of(war, side, current) if current and not objection(war, side, current) else None
    if chosen:
        for point in (point for point in war.held_by(side) if point.code != chosen.point):
            region = f"in {war.name_of(point.region)}; " if point.region else ""
            hint = f"{region}if the point falls, the unit is a turn late"
            yield Choice(as_typed(replace(chosen, point=point.code)), f"Form it at {point.name}", hint)
    for _, build in catalogue(war, side, chosen.point if chosen else None):
        label = tallied(build.make_up) if len(build.make_up) == 1 else design(build).removeprefix("a ")
        yield Choice(as_typed(build), capitalised(label), terms(war, build))


def _about_building(war: War, side: int) -> Iterator[str]:
    if (point := muster_point(war, side)) is None:
        yield "You hold no point to build at."
        return
    orders = (build_order(point.code, *each) for each in designs(war, side))
    builds = [build for order in orders if (build := build_of(war, side, order))]
    barred = sorted(
        (each for each in builds if against_building(war, each)), key=lambda each: cost(war, each.make_up).price
    )
    if len(barred) < len(builds):
        if len(war.held_by(side)) > 1:
            yield f"It forms at {point.name}. To choose another point, pick a design and then open this menu again."
        yield 'You can type any other mix, as in "build 2 light infantry and artillery".'
    if barred:
        reason = against_building(war, barred[0])
        yield f"Not on offer: {counted(len(barred), 'design')}, such as {design(barred[0])}. {reason}"


def _out_of_reach(war: War, units: list[Unit]) -> Iterator[str]:
    far = [each.name for code, each in war.regions.items() if not all(can_reach(war, unit, code) for unit in units)]
    if far:
        who = "Not all of these can" if len(units) > 1 else f"{units[0].name} cannot"
        yield f"{who} reach {some_of(far, _MOST_NAMED)} this turn. A unit crosses one border a turn."


def not_offered(war: War, side: int, codes: tuple[str, ...]) -> tuple[str, ...]:
    if BUILD in codes:
        alone = ("A new unit takes an order of its own, so choose it without any other.",)
        return alone if len(codes) > 1 else tuple(_about_building(war, side))
    if STRIKES in codes:
        return (
            ("Orbital strikes take an order of their own, so choose them without any unit.",) if len(codes) > 1 else ()
        )
    if war.pause:
        return ("The attacks are already ordered. Now you can only place reserves and special forces.",)
    units = [war.units[code] for code in codes]
    near = (point for point in war.points.values() if all(can_reach(war, unit, point.code) for unit in units))
    hostile = [point for point in near if point.holder is not None and not war.allied(point.holder, side)]
    # A point that is no way in is the hardest to reach, so an attack on it meets every objection.
    furthest = tuple(point.code for point in sorted(hostile, key=lambda point: point.is_way_in)[:1])
    expected = [Order(unit.code, Verb.ATTACK, furthest) for unit in units if furthest]
    if any(unit.at != ORBIT for unit in units):
        expected += [Order(unit.code, Verb.DEFEND) for unit in units]
        expected += [Order(unit.code, Verb.RECOVER) for unit in units if war.is_hurt(unit)]
    # Reasons that differ only in the unit's name are given once.
    reasons: dict[str, str] = {}
    for order in expected:
        if reason := objection(war, side, order):
            reasons.setdefault(reason.removeprefix(war.units[order.unit].name), reason)
    return (*_out_of_reach(war, units), *reasons.values())


def _label(war: War, order: Order) -> str:
    if order.verb == Verb.RESERVE and not order.targets:
        return foreseen(war, order)
    if len(order.targets) == 1 and order.targets[0] in war.regions:
        return f"move to {war.name_of(order.targets[0])}"
    if len(order.targets) < 2:
        return describe(war, order)
    *first, last = order.targets
    return (
        f"{order.verb} {'for' if order.verb == Verb.RESERVE else 'at'} {', '.join(first)}, then {war.points[last].name}"
    )


def _hint(war: War, side: int, order: Order, codes: tuple[str, ...]) -> str:
    is_one_resting = order.verb == Verb.RECOVER and len(codes) == 1
    if is_one_resting and (bought := refit_for(war, war.units[order.unit], war.sides[side])):
        return f"rest, and buy back {purchase(war, bought)}"
    if not order.targets:
        if order.unit == STRIKES:
            return ""
        if order.verb == Verb.RESERVE:
            return f"go where the need is greatest{' in its own region' * bool(war.regions)}"
        return meaning(war, Verb(order.verb))
    if order.targets[-1] in war.regions:
        return "be a reserve there this turn, and end the turn there"
    point = war.points[order.targets[-1]]
    if war.pause:
        return placing_detail(war, war.pause, side, order.verb, point)
    if order.verb in (*ATTACKS, Verb.BOMBARD):
        return f"strength {target_detail(war, point, side)}"
    if len(order.targets) > 1:
        return "add this to the unit's priorities"
    if order.verb == Verb.RESERVE and point.region:
        return f"cover {war.name_of(point.region)}, and go here first if it is attacked"
    return "go here first, if it is attacked" if order.verb == Verb.RESERVE else "if a battle or an enemy unit is there"
