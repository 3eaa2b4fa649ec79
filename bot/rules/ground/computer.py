"""The computer opponent. It draws plans for every side, and picks from the mix that the others could least exploit."""

from collections.abc import Sequence

from bot.rules.dice.stream import Dice, Roll
from bot.rules.ground import legal
from bot.rules.ground.legal import STRIKES, Verb
from bot.rules.ground.opponent.model import together
from bot.rules.ground.opponent.outlook import Outlook
from bot.rules.ground.opponent.plans import Plan, Planner
from bot.rules.ground.war import Mission, Pause, War
from bot.rules.kind import Order, Orders

_OWN_PLANS, _OWN_QUIET = 30, 4
_REPLIES, _QUIET_REPLIES = 7, 2
_ROUNDS = 16
_LONGEST_LIST = 8
_CAPTURES_IN_LAST = 2
"""The number of turns before the limit in which a point is worth more held than razed."""


def choose_orders(war: War, side: int, dice: Dice) -> Orders:
    roll = dice.stream(f"computer/{side}")
    if war.pause:
        return _place(war, war.pause, side, roll)
    if war.fighting() == [side]:
        # A moderator has taken every other side out, so the war ends with this turn.
        return legal.defaults(war, side)
    outlook = Outlook(war, side)
    planners = {index: Planner(war, index, outlook.appeal(index), roll) for index in sorted({side, *war.fighting()})}
    own = planners.pop(side)
    others = together(piece.force for planner in planners.values() for piece in planner.pieces)
    price = outlook.price_of_worth(together(piece.force for piece in own.pieces).worth, others.worth)
    plans = [own.draw(attacking=number >= _OWN_QUIET) for number in range(_OWN_PLANS)]
    replies = [
        [planner.draw(attacking=number >= _QUIET_REPLIES) for planner in planners.values()]
        for number in range(_REPLIES)
    ]
    mix = _mix([[outlook.judge(plan, reply, price) for reply in replies] for plan in plans])
    return _orders(plans[mix[roll(len(mix)) - 1]], own, outlook, roll)


def random_orders(war: War, side: int, dice: Dice) -> Orders:
    """Give each unit one of its legal orders, all of which are equally likely."""
    roll = dice.stream(f"random orders/{side}")
    options = [list(legal.legal_orders(war, side, code)) for code in legal.defaults(war, side)]
    return {orders[0].unit: orders[roll(len(orders)) - 1] for orders in options}


def _mix(payoffs: Sequence[Sequence[float]]) -> list[int]:
    """Return the plans to pick among, with the better ones repeated, by fictitious play.

    Each side in turn answers all that the other has played. At first any reply is expected.
    """
    plans, replies = range(len(payoffs)), range(len(payoffs[0]))
    earned, conceded = [0.0 for _ in plans], [0.0 for _ in replies]
    for reply in replies:
        earned = [total + row[reply] for total, row in zip(earned, payoffs, strict=True)]
    played = []
    for _ in range(_ROUNDS):
        played.append(plan := max(plans, key=earned.__getitem__))
        conceded = [total + payoff for total, payoff in zip(conceded, payoffs[plan], strict=True)]
        reply = min(replies, key=conceded.__getitem__)
        earned = [total + row[reply] for total, row in zip(earned, payoffs, strict=True)]
    return played


def _orders(plan: Plan, planner: Planner, outlook: Outlook, roll: Roll) -> Orders:
    war, side = planner.war, planner.side
    held = sorted((point.code for point in war.held_by(side)), key=lambda code: -outlook.priority(code))
    ending = 0 < war.turn_limit < war.turn + _CAPTURES_IN_LAST
    razing = {code: not ending and roll(3) > 1 for code in plan.attacks}
    orders = dict(legal.defaults(war, side))
    for code, (verb, targets) in plan.orders.items():
        orders[code] = Order(
            code, verb, tuple(held[:_LONGEST_LIST]) if verb is Verb.RESERVE and plan.massed else targets
        )
        destroy = Order(code, Verb.DESTROY, targets)
        if verb is Verb.ATTACK and razing[targets[0]] and not legal.objection(war, side, destroy):
            orders[code] = destroy
    if plan.bombards:
        orders[STRIKES] = Order(STRIKES, Verb.BOMBARD, (plan.bombards,))
    attacked = sorted(plan.attacks, key=lambda code: -plan.attacks[code].strength)
    occupied = [code for code in planner.appeal if war.units_at(code)]
    if places := tuple(dict.fromkeys((*attacked, *held[: _LONGEST_LIST // 2], *occupied)))[:_LONGEST_LIST]:
        orders |= {team.code: Order(team.code, Verb.MISSION, places) for team in planner.teams}
    return orders


def _place(war: War, pause: Pause, side: int, roll: Roll) -> Orders:
    """Give the second window's orders.

    Reserves keep their orders, and each team takes the best mission that is open.
    """
    attacks = [(index, order) for index, given in pause.given.items() for order in given if order.verb in legal.ATTACKS]
    ours = {order.targets[0] for index, order in attacks if side in (index, war.points[order.targets[0]].holder)}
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
