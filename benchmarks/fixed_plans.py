"""Simple ways to play, which the computer opponent should not lose to."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.rules.dice.stream import Dice
from bot.rules.ground import legal
from bot.rules.ground.legal import STRIKES, Verb
from bot.rules.ground.war import ORBIT, Point, Readiness, Role, Unit, War
from bot.rules.kind import Order, Orders
from bot.rules.simulation import Player

Aim = Callable[[int, Sequence[str]], str | None]
"""Chooses the point that a unit attacks, if any, from the unit's number and its possible targets, best first."""


def stack(number: int, targets: Sequence[str]) -> str:
    return targets[0]


def two_stacks(number: int, targets: Sequence[str]) -> str:
    return targets[number % 2 % len(targets)]


def spread(number: int, targets: Sequence[str]) -> str:
    return targets[number % len(targets)]


def half(number: int, targets: Sequence[str]) -> str | None:
    return None if number % 2 else targets[0]


def nothing(number: int, targets: Sequence[str]) -> None:
    return None


def follow(war: War, side: int, dice: Dice, *, aim: Aim, careful: bool = False, retaking: bool = False) -> Orders:
    """Give a side's orders by a fixed plan.

    Units that do not attack go in reserve, but an invader always tries to land.

    A careful side rests its Battered units, uses its special forces, goes for what wins the war, and stops attacking
    while it holds all its objectives. One that is `retaking` attacks only what it has lost.
    """

    def rank(point: Point) -> tuple[int, int]:
        invader = war.sides[side].invader
        needless = point.role is Role.LANDING_ZONE if invader else point.role is not None and not point.is_way_in
        wanted = (point.owner == side) if invader else (point.role is not None or point.owner != side)
        drawbacks = needless + (not wanted) if careful else 0
        return drawbacks, point.cover + len(war.units_at(point.code))

    points = sorted((point for point in war.points.values() if point.holder not in (None, side)), key=rank)
    if retaking:
        points = [point for point in points if point.role or point.owner == side]
    if careful and war.sides[side].turns_with_objectives:
        points = []
    orders = dict(legal.defaults(war, side))

    def allowed(order: Order) -> bool:
        return legal.objection(war, side, order) is None

    def wishes(number: int, unit: Unit) -> list[Order]:
        found = []
        if careful and war.is_special(unit):
            places = (*(order.targets[0] for order in attacks()), *(point.code for point in war.held_by(side)))
            return [Order(unit.code, Verb.MISSION, tuple(dict.fromkeys(places)))]
        if unit.readiness <= (Readiness.BATTERED if careful else Readiness.SPENT):
            found.append(Order(unit.code, Verb.RECOVER))
        targets = [point.code for point in points if allowed(Order(unit.code, Verb.ATTACK, (point.code,)))]
        target = aim(number, targets) if targets else None
        if targets and not target and war.is_cut_off(side) and unit.at == ORBIT:
            target = targets[0]
        if target:
            found.append(Order(unit.code, Verb.ATTACK, (target,)))
        return [*found, Order(unit.code, Verb.RESERVE)]

    def attacks() -> list[Order]:
        return [order for order in orders.values() if order.verb == Verb.ATTACK]

    for number, unit in enumerate(sorted(war.units_of(side), key=war.is_special)):
        orders[unit.code] = next(filter(allowed, wishes(number, unit)), orders[unit.code])
    if war.sides[side].strikes and attacks():
        orders[STRIKES] = Order(STRIKES, Verb.BOMBARD, attacks()[0].targets)
    return orders


FIXED_PLANS: dict[str, Player] = {
    "one stack": partial(follow, aim=stack),
    "one stack, careful": partial(follow, aim=stack, careful=True),
    "one stack, retaking": partial(follow, aim=stack, careful=True, retaking=True),
    "two stacks, careful": partial(follow, aim=two_stacks, careful=True),
    "all in reserve": partial(follow, aim=nothing),
    "all in reserve, careful": partial(follow, aim=nothing, careful=True),
    "half in reserve, careful": partial(follow, aim=half, careful=True),
    "attack everything": partial(follow, aim=spread),
    "attack everything, careful": partial(follow, aim=spread, careful=True),
}
