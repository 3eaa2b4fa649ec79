"""The computer opponent. It draws plans for every team, and picks from the mix that the others could least exploit."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from bot.rules.dice.stream import Dice, Roll
from bot.rules.ground import fog, legal
from bot.rules.ground.economy import BUILD
from bot.rules.ground.legal import STRIKES, Verb
from bot.rules.ground.opponent.guesses import with_guesses
from bot.rules.ground.opponent.model import together
from bot.rules.ground.opponent.outlook import Outlook
from bot.rules.ground.opponent.plans import Plan, Planner
from bot.rules.ground.opponent.search import best_plan
from bot.rules.ground.opponent.spending import choose_build
from bot.rules.ground.opponent.theatre import Theatre
from bot.rules.ground.parts import Mission, Point, Unit
from bot.rules.ground.pauses import Pause
from bot.rules.ground.regions import can_reach
from bot.rules.ground.war import War
from bot.rules.kind import Order, Orders

_LONGEST_LIST = 8
_CAPTURES_IN_LAST = 2
"""The number of turns before the limit in which a point is worth more held than razed."""


def choose_orders(war: War, side: int, dice: Dice) -> Orders:
    return _orders_of_allies(war, [side], dice)[side]


def orders_by_team(war: War, sides: Iterable[int], dice: Dice) -> dict[int, Orders]:
    """Choose some sides' orders, each from what it knows of the whole state, making each team's plan only once."""
    teams: dict[int, list[int]] = {}
    for side in sides:
        teams.setdefault(war.team_of(side), []).append(side)
    chosen = (_orders_of_allies(fog.known(war, team), allies, dice) for team, allies in teams.items())
    return {side: orders for each in chosen for side, orders in each.items()}


def _orders_of_allies(war: War, sides: Sequence[int], dice: Dice) -> dict[int, Orders]:
    """Choose the orders of some sides of one team.

    Allies know the same things and roll the same dice, so each finds the same plan for the whole team without a word
    passing between them, and plays its own part.
    """
    if war.pause:
        return {side: _place(war, war.pause, side, dice.stream(f"computer/{side}")) for side in sides}
    team = war.team_of(sides[0])
    if war.teams() == [team]:
        # A moderator has taken every enemy out, so the war ends with this turn.
        return {side: legal.defaults(war, side) for side in sides}
    roll, outlook = dice.stream(f"computer/{team}"), Outlook(with_guesses(war, team), team)
    planners = {
        each: Planner(Theatre(outlook.war, each, outlook.priorities), outlook.appeal(each), outlook.garrisons, roll)
        for each in sorted(war.teams())
    }
    own = planners.pop(team)
    others = together(piece.force for planner in planners.values() for piece in planner.pieces)
    price = outlook.price_of_worth(together(piece.force for piece in own.pieces).worth, others.worth)
    plan = best_plan(own, list(planners.values()), partial(outlook.judge, price=price), roll)
    ending = outlook.race.to_come < _CAPTURES_IN_LAST
    razed = {code for code in plan.attacks if not ending and roll(3) > 1 and not _yields(war.points[code])}
    return {side: _orders(war, side, plan, razed, own, outlook) for side in sides}


def _yields(point: Point) -> bool:
    return bool(point.value or point.income or point.recruits)


def random_orders(war: War, side: int, dice: Dice) -> Orders:
    """Give each unit one of its legal orders, all of which are equally likely."""
    roll = dice.stream(f"random orders/{side}")
    options = [list(legal.legal_orders(war, side, code)) for code in legal.defaults(war, side)]
    return {orders[0].unit: orders[roll(len(orders)) - 1] for orders in options}


def _orders(war: War, side: int, plan: Plan, razed: Collection[str], planner: Planner, outlook: Outlook) -> Orders:
    """Turn a side's part in its team's plan into orders."""
    held = sorted((point.code for point in war.friendly(side)), key=lambda code: -outlook.priorities[code])
    orders = dict(legal.defaults(war, side))
    for code in orders.keys() & plan.orders.keys():
        verb, targets = plan.orders[code]
        if verb is Verb.RESERVE and plan.massed:
            region = targets[0] if targets else war.units[code].region
            targets = tuple(each for each in held if war.points[each].region == region)[:_LONGEST_LIST]
        orders[code], destroy = Order(code, verb, targets), Order(code, Verb.DESTROY, targets)
        if verb is Verb.ATTACK and targets[0] in razed and not legal.objection(war, side, destroy):
            orders[code] = destroy
    if plan.bombards and STRIKES in orders:
        orders[STRIKES] = Order(STRIKES, Verb.BOMBARD, (plan.bombards,))
    for unit in planner.special_forces:
        if unit.side == side and (order := _mission(unit, plan, held, planner)):
            orders[unit.code] = order
    if BUILD in orders:
        resting = [unit for unit in war.units_of(side) if orders[unit.code].verb == Verb.RECOVER]
        orders[BUILD] = choose_build(war, side, resting, outlook.race.to_come - 1)
    return orders


def _mission(unit: Unit, plan: Plan, held: Sequence[str], planner: Planner) -> Order | None:
    """Send special forces to where a battle is likeliest, or after the army if it has left them behind."""
    war = planner.war
    attacked = sorted(plan.attacks, key=lambda code: -plan.attacks[code].strength)
    occupied = [code for code in planner.appeal if war.units_at(code)]
    attacked, own, occupied = (
        [each for each in codes if can_reach(war, unit, each)] for codes in (attacked, held, occupied)
    )
    if not attacked and (region := planner.theatre.forward(unit)) != unit.region:
        return Order(unit.code, Verb.RESERVE, (region,))
    places = tuple(dict.fromkeys((*attacked, *own[: _LONGEST_LIST // 2], *occupied)))[:_LONGEST_LIST]
    return Order(unit.code, Verb.MISSION, places) if places else None


def _place(war: War, pause: Pause, side: int, roll: Roll) -> Orders:
    """Give the second window's orders.

    Reserves keep their orders, and each team takes the best mission that is open.
    """
    attacks = [(index, order) for index, given in pause.given.items() for order in given if order.verb in legal.ATTACKS]
    ours = {
        order.targets[0]
        for index, order in attacks
        if war.allied(index, side) or war.allied(war.points[order.targets[0]].holder, side)
    }
    uses = {}
    for each in pause.missions:
        if each.side != side:
            continue
        if each.point not in ours:
            uses[each.point] = 1 if each.mission.hits_a_unit else 0
        elif each.mission is Mission.SABOTAGE:
            uses[each.point] = 2 * war.points[each.point].cover
        else:
            uses[each.point] = 6 if each.mission.hits_a_unit else 4
    orders = {}
    for unit in legal.orderable(war, side):
        if missions := [order for order in pause.options[unit.code] if order.verb == Verb.MISSION]:
            orders[unit.code] = max(missions, key=lambda order: (uses.get(order.targets[0], 0), roll(100)))
        else:
            lists = (order.targets for order in pause.given[side] if order.unit == unit.code)
            reachable = {order.targets[0] for order in pause.options[unit.code]}
            orders[unit.code] = Order(unit.code, Verb.RESERVE, tuple(c for c in next(lists) if c in reachable))
    return orders
