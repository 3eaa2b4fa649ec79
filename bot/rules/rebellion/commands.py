"""Several rebel commands: a fleet is handed over, or a command gives up while the others fight on."""

from collections.abc import Collection

from bot.rules.kind import Orders
from bot.rules.rebellion.legal import Verb, count_of, fleet_of
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.war import REBELS, altered


def hand_over(month: Month, orders: Orders) -> None:
    """Pass on the fleets that were given away. That is done at the month's end, so their givers' orders stand."""
    for order in (order for order in orders.values() if order.verb == Verb.GIVE):
        war, fleet, side = month.war, month.war.fleets.get(fleet_of(order)), count_of(order)
        if fleet is None or side not in war.commands:
            month.notes.append(
                f"{fleet_of(order)} was not handed over, as {'that command' if fleet else 'it'} is gone."
            )
        else:
            giver = month.before.fleets[fleet.code].command
            month.put(altered(fleet, command=side))
            month.notes.append(f"{war.sides[giver]} handed {fleet.code} over to {war.sides[side]}.")


def stand_down(month: Month, sides: Collection[int]) -> None:
    """Take some commands out of the war, and pass their fleets to the leader of those that are left."""
    month.change(given_up=(*month.war.given_up, *sides))
    war = month.war
    month.put(*(altered(fleet, command=war.leader) for fleet in war.fleets_of(REBELS) if fleet.command in sides))
    month.notes += [f"{war.sides[side]} gave up. Its fleets pass to {war.sides[war.leader]}." for side in sides]
