"""A war turn: everyone moves at once, reserves answer, and the battles are fought point by point."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.rules.dice.stream import Dice
from bot.rules.ground import legal, victory
from bot.rules.ground.battle import Battle, Party, fight
from bot.rules.ground.legal import ATTACKS, Verb
from bot.rules.ground.reserves import assign_reserves
from bot.rules.ground.war import REAR, Point, Readiness, Unit, War
from bot.rules.kind import WHOLE_SIDE, Order, Orders

RECOVERS_ON = 3


@dataclass(frozen=True)
class Recovery:
    unit: Unit
    purpose: str
    die: int | None
    """None for a Fresh unit, which has only damage to mend."""


@dataclass(frozen=True)
class Turn:
    before: War
    after: War
    given: Mapping[int, Orders]
    orders: Orders
    """Every unit's order, defaults included."""
    reserves: Mapping[str, str]
    battles: tuple[Battle, ...]
    recoveries: tuple[Recovery, ...]


def play_turn(war: War, given: Mapping[int, Orders], dice: Dice) -> Turn:
    orders = _with_defaults(war, given)
    active = [unit for unit in war.units.values() if unit.code in orders]
    waves = _attack_waves(war, active, orders)

    holders: dict[str, list[Unit]] = defaultdict(list)
    for unit in active:
        if orders[unit.code].verb == Verb.DEFEND:
            holders[unit.at].append(unit)
    in_reserve = [unit for unit in active if orders[unit.code].verb == Verb.RESERVE]
    reserves = assign_reserves(war, in_reserve, orders, {code: sides[0] for code, sides in waves.items()}, holders)
    for unit in in_reserve:
        if unit.code in reserves:
            holders[reserves[unit.code]].append(unit)

    units = dict(war.units)
    units |= {unit.code: replace(unit, at=REAR) for unit in active if orders[unit.code].verb != Verb.DEFEND}
    points = dict(war.points)
    battles = []
    for code, point in war.points.items():
        if code not in waves and point.holder is not None:
            points[code] = replace(point, garrison=war.fresh_garrison(point))
        for battle in _battles_at(war, point, waves.get(code, []), holders[code], orders, dice):
            battles.append(battle)
            points[code] = battle.point
            units |= battle.units

    resting = [units[unit.code] for unit in active if orders[unit.code].verb == Verb.RECOVER and war.is_hurt(unit)]
    recoveries = tuple(_recover(war, unit, dice) for unit in resting)
    units |= {recovery.unit.code: recovery.unit for recovery in recoveries}

    surrendering = [side for side, own in given.items() if own.get(WHOLE_SIDE) == Order(WHOLE_SIDE, Verb.SURRENDER)]
    after = victory.end_turn(replace(war, units=units, points=points), surrendering)
    return Turn(war, after, given, orders, reserves, tuple(battles), recoveries)


def _with_defaults(war: War, given: Mapping[int, Orders]) -> Orders:
    orders = {}
    for side in war.fighting():
        own = given.get(side, {})
        for code, default in legal.defaults(war, side).items():
            orders[code] = own[code] if code in own and legal.objection(war, own[code]) is None else default
    return orders


def _attack_waves(war: War, units: Sequence[Unit], orders: Orders) -> dict[str, list[list[Unit]]]:
    """For each attacked point in code order, each attacking side's units, strongest side first."""
    attacking: dict[str, dict[int, list[Unit]]] = defaultdict(lambda: defaultdict(list))
    for unit in units:
        if orders[unit.code].verb in ATTACKS:
            attacking[orders[unit.code].targets[0]][unit.side].append(unit)
    return {
        code: sorted(attacking[code].values(), key=lambda wave: (-war.strength_of(wave), wave[0].side))
        for code in war.points
        if code in attacking
    }


def _battles_at(
    war: War, point: Point, waves: Sequence[Sequence[Unit]], holders: Sequence[Unit], orders: Orders, dice: Dice
) -> Iterator[Battle]:
    for number, wave in enumerate(waves, 1):
        if point.holder is None:
            return
        defending = any(orders[unit.code].verb == Verb.DEFEND for unit in holders)
        razing = any(legal.razes(war, orders[unit.code]) for unit in wave)
        holder = Party(point.holder, holders, point.garrison, defending=defending)
        battle = fight(war, point, Party(wave[0].side, wave, razing=razing), holder, dice, number)
        yield battle
        point = battle.point
        holders = [unit for unit in battle.units.values() if unit.at == point.code]


def _recover(war: War, unit: Unit, dice: Dice) -> Recovery:
    purpose = f"{unit.code}/recover"
    die = dice.stream(purpose)(6) if unit.readiness < Readiness.FRESH else None
    readiness = Readiness(unit.readiness + 1) if die and die >= RECOVERS_ON else unit.readiness
    mended = war.fresh(element.type for element in unit.elements)
    return Recovery(replace(unit, readiness=readiness, elements=mended), purpose, die)
