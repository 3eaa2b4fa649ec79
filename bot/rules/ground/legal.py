"""What a unit may be ordered to do. The parser, the menus and the defaults all ask `objection`."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from bot.rules.ground.war import REAR, Aim, Point, Readiness, Unit, War
from bot.rules.kind import Order, Orders


class Verb(StrEnum):
    ATTACK = "attack"
    DESTROY = "destroy"
    DEFEND = "defend"
    RESERVE = "reserve"
    RECOVER = "recover"
    SURRENDER = "surrender"


ATTACKS = (Verb.ATTACK, Verb.DESTROY)


def objection(war: War, order: Order) -> str | None:
    """Why the order is illegal, or None."""
    unit = war.units[order.unit]
    targets = [war.points[code] for code in order.targets]
    if not unit.elements:
        return f"{unit.name} has been destroyed."
    if razed := next((point for point in targets if point.holder is None), None):
        return f"{razed.name} was razed, and is out of play."
    if order.verb in ATTACKS:
        return _against_attack(unit, order.verb, targets)
    if order.verb == Verb.RESERVE:
        hostile = next((point for point in targets if point.holder != unit.side), None)
        return f"You do not hold {hostile.name}, so you cannot defend it." if hostile else None
    if targets:
        return f"An order to {order.verb} takes no point."
    if order.verb == Verb.DEFEND and unit.at == REAR:
        return f"{unit.name} is in the rear, and has no point to defend."
    return None


def _against_attack(unit: Unit, verb: str, targets: Sequence[Point]) -> str | None:
    if not targets:
        return f"Say which point to {verb}."
    if len(targets) > 1:
        return f"A unit can {verb} only one point a turn."
    point = targets[0]
    if point.holder == unit.side:
        return f"You hold {point.name}. To protect it, order defend or reserve."
    if unit.readiness is Readiness.SPENT:
        return f"{unit.name} is Spent, and cannot attack until it recovers."
    if verb == Verb.DESTROY and point.owner == unit.side:
        return f"{point.name} was yours first, so you can only recapture it: order attack."
    if verb == Verb.DESTROY and point.aim is Aim.CAPTURE:
        return f"{point.name} must be captured, not destroyed: order attack."
    return None


def razes(war: War, order: Order) -> bool:
    """Whether this attack, if it wins, destroys the point."""
    point = war.points[order.targets[0]]
    return point.owner != war.units[order.unit].side and (order.verb == Verb.DESTROY or point.aim is Aim.DESTROY)


def legal_orders(war: War, unit: Unit) -> Iterator[Order]:
    """Every legal order with at most one target."""
    orders = [Order(unit.code, Verb.DEFEND), Order(unit.code, Verb.RESERVE)]
    orders += [Order(unit.code, verb, (code,)) for verb in (*ATTACKS, Verb.RESERVE) for code in war.points]
    orders.insert(0 if war.is_hurt(unit) else len(orders), Order(unit.code, Verb.RECOVER))
    return (order for order in orders if objection(war, order) is None)


def defaults(war: War, side: int) -> Orders:
    return {unit.code: _default(war, unit) for unit in war.units_of(side)}


def _default(war: War, unit: Unit) -> Order:
    verbs = (Verb.DEFEND, Verb.RECOVER, Verb.RESERVE) if war.is_hurt(unit) else (Verb.DEFEND, Verb.RESERVE)
    return next(order for verb in verbs if objection(war, order := Order(unit.code, verb)) is None)
