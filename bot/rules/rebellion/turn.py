"""One window of a rebellion: the budget, or a month from its orders to its end."""

from collections.abc import Mapping

from bot.rules.dice.stream import Dice, Recorded
from bot.rules.kind import WHOLE_SIDE, Order, Orders
from bot.rules.rebellion import budget, peace, script
from bot.rules.rebellion.assault import assault
from bot.rules.rebellion.blockade import is_blockaded, is_pinned
from bot.rules.rebellion.border import has_net
from bot.rules.rebellion.clashes import deep_space
from bot.rules.rebellion.colonies import leave_garrison
from bot.rules.rebellion.commands import hand_over, stand_down
from bot.rules.rebellion.decrees import Decree, place_of
from bot.rules.rebellion.government import NATURES, temperament_in_words
from bot.rules.rebellion.legal import (
    DIRECTIVES,
    Verb,
    can_direct,
    directives_in_force,
    directives_order,
    objection,
    staying,
)
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.mustering import raise_forces
from bot.rules.rebellion.sailing import hold_back, organise, set_out
from bot.rules.rebellion.sight import known
from bot.rules.rebellion.space import CAPITAL, REGIONS
from bot.rules.rebellion.strikes import strike, turn_flanks
from bot.rules.rebellion.upkeep import keep_up
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion, altered, camp

_VEIL_WORDS = 4


def defaults(war: Rebellion, side: int) -> dict[str, Order]:
    if war.budget is not None:
        items = budget.ITEMS if side == war.leader else ()
        return {item: budget.purchase(item, budget.usual_amount(item, war.budget)) for item in items}
    if side == GOVERNMENT:
        return script.fleet_orders(war) | script.decrees(war)
    orders = {fleet.code: staying(war, fleet).order(fleet.code) for fleet in war.commanded_by(side)}
    return orders | ({DIRECTIVES: directives_order(war.directives)} if side == war.leader and can_direct(war) else {})


def _legal(seen: Rebellion, side: int, given: Orders) -> Orders:
    """Return a side's legal orders, with defaults for the rest.

    They are sorted, so that a replay reports them in the same way whatever the order of writing.
    """
    legal = (order for unit, order in sorted(given.items()) if unit == order.unit and not objection(seen, side, order))
    return defaults(seen, side) | {order.unit: order for order in legal}


def in_force(war: Rebellion, orders: Mapping[int, Orders]) -> list[Orders]:
    """Return each side's legal orders, with defaults for the rest."""
    views = known(war, REBELS), war
    given = ((side, {} if side in war.given_up else orders.get(side, {})) for side in range(len(war.sides)))
    return [_legal(views[camp(side)], side, own) for side, own in given]


def _of_the_rebels(orders: list[Orders]) -> Orders:
    return {unit: order for side, own in enumerate(orders) if side != GOVERNMENT for unit, order in own.items()}


def play(war: Rebellion, orders: list[Orders], dice: Dice) -> Month:
    month, rebels = Month(war, dice), _of_the_rebels(orders)
    month.change(directives=directives_in_force(war, rebels))
    if war.budget is not None:
        month.war = budget.outfitted(month.war, budget.bought(war.budget, rebels))
        _roll_the_temperament(month)
        _veil(month)
        # The budget is a window of the first month, so its modifiers are still to be used.
        return month
    giving_up = [side for side, own in enumerate(orders) if WHOLE_SIDE in own]
    if ending := peace.surrender(war, giving_up):
        month.change(ending=ending)
    else:
        stand_down(month, giving_up)
        month.change(stand=place_of(orders[GOVERNMENT][Decree.STAND]))
        _sail(month, [rebels, orders[GOVERNMENT]])
        _fight(month)
        hand_over(month, rebels)
        _close(month, orders[GOVERNMENT])
    month.change(modifiers=())
    return month


def _roll_the_temperament(month: Month) -> None:
    """Roll a hidden temperament from the window's secret seed, so that neither the scenario nor the lobby has it."""
    if month.war.temperament == "hidden":
        roll = Recorded(month.dice, "temperament")
        month.change(temperament=list(NATURES)[roll(len(NATURES)) - 1])
        month.secrets.append(temperament_in_words(month.war))
        month.secret_rolls += roll.listed(f"The temperament, out of {', '.join(NATURES)}")


def _veil(month: Month) -> None:
    roll = month.dice.stream("veil")
    month.change(veil="".join(f"{roll(1 << 32) - 1:08x}" for _ in range(_VEIL_WORDS)))


def after_sailing(war: Rebellion, side: int, orders: Orders) -> Month:
    """Return a month with the side's fleets where its orders put them, if nothing is in their way. Allies hold."""
    month, own = Month(war, Dice(b"")), camp(side)
    holding = {fleet.code: staying(war, fleet).order(fleet.code) for fleet in war.fleets_of(own)}
    organise(month, own, {**holding, **_legal(war, side, orders)})
    month.put(*(altered(fleet, at=month.courses[fleet.code].place) for fleet in month.war.fleets_of(own)))
    return month


def _sail(month: Month, orders: list[Orders]) -> None:
    for side, own in enumerate(orders):
        organise(month, side, own)
    # Pickets are posted before the fleets sail, and the border's fleets count once they have.
    month.is_warned |= has_net(month.war)
    set_out(month, REBELS)
    month.is_warned |= has_net(month.war)
    month.change(pinned=is_pinned(month.war))
    # A blockade that has only just arrived is too late to stop the fleets that are setting out.
    if month.war.pinned and is_blockaded(month.before):
        hold_back(month)
    set_out(month, GOVERNMENT)


def _fight(month: Month) -> None:
    _meet_on_the_way(month)
    for place in REGIONS:
        if month.war.owner(place) == GOVERNMENT and month.war.fleets_of(REBELS, place):
            assault(month, place)
    if month.war.owner(CAPITAL) == REBELS:
        return
    month.change(pinned=month.war.pinned and is_blockaded(month.war))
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


def _close(month: Month, government: Orders) -> None:
    if month.war.owner(CAPITAL) == GOVERNMENT:
        turn_flanks(month)
        keep_up(month)
    if ending := peace.ending(month.war):
        month.change(ending=ending)
        return
    raise_forces(month, government)
    _veil(month)
    month.change(month=month.war.month + 1)
