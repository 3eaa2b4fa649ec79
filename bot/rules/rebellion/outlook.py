"""What the rebels' orders lead to, if nothing is in their way. `war` is as they know it.

A receipt, the panel and `status` all say this, so that they never disagree.
"""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.battles.ships import FULL_FLEET, PICKET
from bot.rules.kind import WHOLE_SIDE, Goal, Orders
from bot.rules.rebellion import budget
from bot.rules.rebellion.assault import LANDING_ODDS, would_land
from bot.rules.rebellion.blockade import is_blockaded, is_pinned
from bot.rules.rebellion.board import net_needs
from bot.rules.rebellion.border import border, has_net, open_ends, pickets_wanted
from bot.rules.rebellion.colonies import SIEGE_MONTHS
from bot.rules.rebellion.goal import blockade_needs, goal
from bot.rules.rebellion.legal import Verb, is_blockade
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.mustering import DOUBLE_MONTHS
from bot.rules.rebellion.space import CAPITAL
from bot.rules.rebellion.strikes import COLONIES_A_FLANK
from bot.rules.rebellion.turn import after_sailing
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Outpost, Rebellion
from bot.rules.text import counted, listed, some_of

FIRST_LANDING = LANDING_ODDS * Outpost().size
"""The army with which an attack lands at once on a colony that has built nothing."""
_A_STRIKE = 2 * FULL_FLEET
_MOST_NAMED = 4


def goal_with(war: Rebellion, side: int, orders: Orders) -> Goal:
    if side == GOVERNMENT or war.ending or WHOLE_SIDE in orders:
        return goal(war, side)
    if war.budget is not None:
        return replace(goal(war, side), outlook=(of_the_budget(war, orders),))
    month = after_sailing(war, side, orders)
    # With ships at the capital, it is the outlook that tells of the blockade.
    told = goal(month.war, side, with_blockade=not month.war.ships_at(REBELS, CAPITAL))
    return replace(told, outlook=tuple(of_the_month(month)))


def of_the_budget(war: Rebellion, orders: Orders) -> str:
    points = war.budget or 0
    basket = budget.bought(points, orders)
    fleets = budget.outfitted(war, basket).fleets_of(REBELS)
    ships, army = fleets[-1].ships.count, fleets[-1].army.size
    told = (
        f"As it stands, you begin the war with {counted(basket[budget.SHIPS], 'ship')}: "
        f"{counted(len(fleets), 'fleet')} of about {ships}, with an army of {army}{' each' * (len(fleets) > 1)}."
    )
    if army < FIRST_LANDING:
        told += (
            f" An attack needs an army of {FIRST_LANDING} to land at once, and otherwise besieges. "
            f"To land, send fleets together, or buy {FIRST_LANDING * len(fleets)} troops."
        )
    unspent = points - budget.cost(basket)
    is_waste = unspent >= budget.ITEMS[budget.SHIPS].price
    return f"{told} {unspent:,} points are unspent, and will be lost." if is_waste else told


def of_the_month(month: Month) -> Iterator[str]:
    """Tell what follows from a month in which the rebels have only sailed."""
    falling, won = [code for code in month.war.held_by(GOVERNMENT) if _may_fall(month, code)], month.war
    for code in falling:
        won = won.with_region(code, holder=REBELS, orbit=REBELS)
    told = (*_of_the_blockade(month, won, falling), *_of_the_sieges(month), *_of_the_border(month, won, falling))
    yield from told
    if told and len({fleet.command for fleet in month.war.fleets_of(REBELS)}) > 1:
        yield "This supposes that the other commands stay where they are, as I cannot show you their orders."


def _of_the_sieges(month: Month) -> Iterator[str]:
    war = month.war
    sieges = (code for code in war.held_by(GOVERNMENT) if war.regions[code].is_cut_off and not would_land(month, code))
    if thin := [war.label(code) for code in sieges if war.ships_at(REBELS, code) < FULL_FLEET]:
        yield f"Too few ships are left to keep up the siege of {listed(thin)}: it takes {FULL_FLEET}."


def _of_the_border(month: Month, won: Rebellion, falling: list[str]) -> Iterator[str]:
    yield from _of_the_ends(month.before, month.war)
    if has_net(month.before) and not has_net(month.war):
        yield f"Unless the border moves, these orders bring your net down: it would need {net_needs(month.war)}."
    elif has_net(month.war) and not has_net(won):
        yield f"If you take {listed(falling)}, your net goes down: the new border would need {net_needs(won)}."
    if (
        is_blind(month.before)
        and not (is_pinned(month.war) and is_blockaded(month.before))
        and (thin := thinly_held(month.war))
    ):
        yield f"A strike fleet that you cannot see could hit {thin}. Many have {_A_STRIKE} ships or more."


def _may_fall(month: Month, place: str) -> bool:
    """Say whether a colony would be landed on, threatened or starved out this month."""
    war, region = month.war, month.war.regions[place]
    there = [fleet for fleet in war.fleets_of(REBELS, place) if not is_blockade(war, month.courses[fleet.code])]
    gives_in = month.is_ordered(there, Verb.THREATEN) or region.starved_for + 1 >= SIEGE_MONTHS
    return bool(there) and (would_land(month, place) or (gives_in and war.ships_at(REBELS, place) >= FULL_FLEET))


def _of_the_blockade(month: Month, won: Rebellion, falling: list[str]) -> Iterator[str]:
    war = month.war
    left_over, there = len(war.held_by(GOVERNMENT)) - 1, war.fleets_of(REBELS, CAPITAL)
    if not left_over:
        return
    if any(month.courses[fleet.code].verb != Verb.BESIEGE for fleet in there):
        yield f"Taking the capital ends the war. With {counted(left_over, 'other region')} untaken, you lose the peace."
    elif not there:
        if war.pinned:
            yield "These orders lift the blockade of the capital, so the Government can strike and build again."
    elif needs := blockade_needs(war):
        yield f"To tie the Government down, the blockade of the capital needs {needs}."
    else:
        holds = "With these orders, the blockade of the capital holds this month."
        if not is_blockaded(month.before):
            holds += " It is too late to stop a fleet that has already mustered."
        if needs := blockade_needs(won):
            holds += f" But a colony that you take ({listed(falling)}) stops counting: next month it needs {needs}."
        yield holds


def _of_the_ends(war: Rebellion, after: Rebellion) -> Iterator[str]:
    if ends := open_ends(after):
        when = "this month" if set(ends) & set(open_ends(war)) else "next month, if it is still open"
        more = counted(pickets_wanted(after) - after.picket_ships // PICKET, "more picket")
        yield (
            f"Unless the border moves, these orders leave it open at {listed(map(war.label, ends))}. "
            f"The Government comes round an open end and retakes up to {COLONIES_A_FLANK} colonies {when}. "
            f"Keep {FULL_FLEET} ships {'at each' if ends[1:] else 'there'}, or post {more}."
        )


def is_blind(war: Rebellion) -> bool:
    """Say whether a strike fleet could be about, unseen. It goes by the calendar, which everyone knows."""
    return war.month >= DOUBLE_MONTHS[0] and not has_net(war)


def thinly_held(war: Rebellion) -> str:
    """Name the border colonies and the sieges that have fewer ships than a new strike fleet, weakest first."""
    exposed = [*border(war), *(code for code in war.held_by(GOVERNMENT) if war.regions[code].is_cut_off)]
    ships = {code: war.ships_at(REBELS, code) for code in exposed}
    thin = [code for code in exposed if ships[code] < _A_STRIKE and (ships[code] or war.owner(code) == REBELS)]
    named = [
        f"{war.regions[code].name} ({counted(ships[code], 'ship')})" for code in sorted(thin, key=ships.__getitem__)
    ]
    return some_of(named, _MOST_NAMED)
