"""The legal orders for some units, as the choices of a menu."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.ground.legal import ATTACKS, STRIKES, Verb, legal_orders, objection, razes
from bot.rules.ground.views import MEANINGS, placing_detail, target_detail
from bot.rules.ground.war import ORBIT, War
from bot.rules.ground.wording import describe
from bot.rules.kind import Choice, Order, Orders
from bot.rules.text import capitalised


def choices(war: War, side: int, codes: tuple[str, ...], standing: Orders) -> Iterator[Choice]:
    current = standing.get(codes[0])
    for order in legal_orders(war, side, codes[0]):
        # A menu cannot rank its picks, so a list of priorities grows by one point at a time.
        ranked = order.verb in (Verb.RESERVE, Verb.MISSION) and order.targets and not war.pause
        if ranked and current and current.verb == order.verb:
            if order.targets[0] in current.targets:
                continue
            order = replace(order, targets=current.targets + order.targets)
        # Where the aim is to destroy, both verbs are the same order.
        if order.verb == Verb.ATTACK and razes(war, order):
            continue
        if all(objection(war, side, replace(order, unit=code)) is None for code in codes):
            label = "defend" if order.verb == Verb.DEFEND and len(codes) > 1 else _label(war, order)
            yield Choice(" ".join((order.verb, *order.targets)), capitalised(label), _hint(war, side, order))


def not_offered(war: War, side: int, codes: tuple[str, ...]) -> tuple[str, ...]:
    if STRIKES in codes:
        return ("Orbital strikes take an order of their own, so choose them without any unit.",) * (len(codes) > 1)
    if war.pause:
        return ("The attacks are already ordered. Now you can only place reserves and special forces.",)
    units = [war.units[code] for code in codes]
    hostile = [point for point in war.points.values() if point.holder not in (side, None)]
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
    return tuple(reasons.values())


def _label(war: War, order: Order) -> str:
    if len(order.targets) < 2:
        return describe(war, order)
    *first, last = order.targets
    return (
        f"{order.verb} {'for' if order.verb == Verb.RESERVE else 'at'} {', '.join(first)}, then {war.points[last].name}"
    )


def _hint(war: War, side: int, order: Order) -> str:
    if not order.targets:
        if order.unit == STRIKES:
            return ""
        return "go where the need is greatest" if order.verb == Verb.RESERVE else MEANINGS[Verb(order.verb)]
    point = war.points[order.targets[-1]]
    if war.pause:
        return placing_detail(war, war.pause, side, order.verb, point)
    if order.verb in (*ATTACKS, Verb.BOMBARD):
        return f"strength {target_detail(war, point, side)}"
    if len(order.targets) > 1:
        return "add this to the unit's priorities"
    return "go here first, if it is attacked" if order.verb == Verb.RESERVE else "if a battle or an enemy unit is there"
