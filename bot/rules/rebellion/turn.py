"""One window of a rebellion: the budget, or a month from its orders to its end."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules.dice.stream import Dice
from bot.rules.kind import WHOLE_SIDE, Order, Orders
from bot.rules.rebellion import budget, peace
from bot.rules.rebellion.assault import assault
from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.clashes import deep_space
from bot.rules.rebellion.colonies import leave_garrison
from bot.rules.rebellion.legal import (
    DIRECTIVES,
    HOSTILE,
    Verb,
    can_direct,
    directives_in_force,
    directives_order,
    objection,
    staying,
)
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.sailing import organise, set_out
from bot.rules.rebellion.script import SIEGE_SHIPS, is_pinned, muster, scripted
from bot.rules.rebellion.sight import known
from bot.rules.rebellion.space import CAPITAL, REGIONS
from bot.rules.rebellion.strikes import strike, turn_flanks
from bot.rules.rebellion.upkeep import keep_up
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion

_VEIL_WORDS = 4


def defaults(war: Rebellion, side: int) -> dict[str, Order]:
    if side == GOVERNMENT:
        return {fleet.code: scripted(war, fleet) for fleet in war.fleets_of(side)}
    if war.budget is not None:
        return {item: budget.purchase(item, budget.usual_amount(item, war.budget)) for item in budget.ITEMS}
    orders = {fleet.code: staying(war, fleet).order(fleet.code) for fleet in war.fleets_of(side)}
    return orders | ({DIRECTIVES: directives_order(war.directives)} if can_direct(war) else {})


def _legal(seen: Rebellion, side: int, given: Orders) -> Orders:
    """Return a side's legal orders, with defaults for the rest.

    They are sorted, so that a replay reports them in the same way whatever the order of writing.
    """
    legal = (order for unit, order in sorted(given.items()) if unit == order.unit and not objection(seen, side, order))
    return defaults(seen, side) | {order.unit: order for order in legal}


def in_force(war: Rebellion, orders: Mapping[int, Orders]) -> list[Orders]:
    """Return each side's legal orders, with defaults for the rest."""
    return [_legal(known(war, side), side, orders.get(side, {})) for side in (REBELS, GOVERNMENT)]


def play(war: Rebellion, orders: list[Orders], dice: Dice) -> Month:
    month = Month(war, dice)
    month.change(directives=directives_in_force(war, orders[REBELS]))
    if war.budget is not None:
        month.war = budget.outfitted(month.war, budget.bought(war.budget, orders[REBELS]))
    elif giving_up := [side for side, own in enumerate(orders) if WHOLE_SIDE in own]:
        month.change(ending=peace.surrender(giving_up))
    else:
        _sail(month, orders)
        _fight(month)
        _close(month)
    # The budget is a window of the first month, so its modifiers are still to be used.
    if war.budget is None:
        month.change(modifiers=())
    return month


def after_sailing(war: Rebellion, side: int, orders: Orders) -> Month:
    """Return a month with the side's fleets where its orders put them, if nothing is in their way."""
    month = Month(war, Dice(b""))
    organise(month, side, _legal(war, side, orders))
    month.put(*(replace(fleet, at=month.courses[fleet.code].place) for fleet in month.war.fleets_of(side)))
    return month


def _sail(month: Month, orders: list[Orders]) -> None:
    for side, own in enumerate(orders):
        organise(month, side, own)
    set_out(month, REBELS)
    month.is_warned |= has_net(month.war)
    month.change(pinned=is_pinned(month.war))
    for fleet in month.war.fleets_of(GOVERNMENT) if month.war.pinned else ():
        course = month.courses[fleet.code]
        is_strike = course.verb in HOSTILE or month.war.fleets_of(REBELS, course.place)
        if is_strike and course.place not in (CAPITAL, fleet.at):
            month.courses[fleet.code] = staying(month.war, fleet)
            month.secrets.append(f"{fleet.code} was held back by the siege of the capital.")
    set_out(month, GOVERNMENT)


def _fight(month: Month) -> None:
    _meet_on_the_way(month)
    for place in REGIONS:
        if month.war.owner(place) == GOVERNMENT and month.war.fleets_of(REBELS, place):
            assault(month, place)
    if month.war.owner(CAPITAL) == REBELS:
        return
    month.change(pinned=month.war.pinned and month.war.ships_at(REBELS, CAPITAL) >= SIEGE_SHIPS)
    # The largest strike comes first, so that a decoy cannot draw off the help.
    for place in sorted(month.war.held_by(REBELS), key=lambda code: -month.war.ships_at(GOVERNMENT, code)):
        fleets, region = month.war.fleets_of(REBELS, place), month.war.regions[place]
        if fleets and not region.garrison and not region.is_cut_off and month.is_ordered(fleets, Verb.LAND):
            leave_garrison(month, place, fleets)
        if month.war.fleets_of(GOVERNMENT, place):
            strike(month, place)


def _meet_on_the_way(month: Month) -> None:
    """Fight a battle on the way between fleets that attack each other's starting places. The winner goes on."""
    for place in REGIONS:
        for origin in dict.fromkeys(month.came_from[fleet.code] for fleet in month.war.fleets_of(REBELS, place)):
            rebels = [each for each in month.war.fleets_of(REBELS, place) if month.came_from[each.code] == origin]
            others = [each for each in month.war.fleets_of(GOVERNMENT, origin) if month.came_from[each.code] == place]
            if rebels and others and origin != place:
                month.story(place).headline = "the fleets meet on the way"
                deep_space(month, place, rebels, others, f"on the way from {month.war.label(origin)}")


def _close(month: Month) -> None:
    if month.war.owner(CAPITAL) == GOVERNMENT:
        turn_flanks(month)
        keep_up(month)
    if ending := peace.ending(month.war):
        month.change(ending=ending)
        return
    muster(month)
    roll = month.dice.stream("veil")
    veil = "".join(f"{roll(1 << 32) - 1:08x}" for _ in range(_VEIL_WORDS))
    month.war = replace(month.war, month=month.war.month + 1, veil=veil)
