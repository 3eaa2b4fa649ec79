"""What a receipt points out about orders that are legal, and may not do what their writer expects."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.kind import WHOLE_SIDE, Orders
from bot.rules.rebellion.assault import LANDING_ODDS, troops_at, would_land
from bot.rules.rebellion.blockade import RAID
from bot.rules.rebellion.decrees import Decree, place_of
from bot.rules.rebellion.legal import HOSTILE, SAILING, Course, Verb, course_of, fleet_of
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.outlook import of_the_budget, of_the_month
from bot.rules.rebellion.routes import is_open, routes
from bot.rules.rebellion.space import CAPITAL, EDGE, PLACES, RIM, SECTORS_ACROSS
from bot.rules.rebellion.turn import after_sailing
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion
from bot.rules.text import listed

PINNED = (
    "While the siege of the capital ties you down, only an attack on the blockade itself can set out in full. "
    f"The first fleet that attacks a siege sends up to {RAID} of its ships, as a raid."
)


def cautions(war: Rebellion, side: int, new: Orders, standing: Orders) -> Iterator[str]:
    if not new or WHOLE_SIDE in new:
        return
    if war.budget is not None:
        yield of_the_budget(war, standing)
        return
    sailing = [order for order in new.values() if order.verb in (*SAILING, Verb.SPLIT)]
    courses = [(fleet := war.fleets[fleet_of(order)], course_of(fleet, order)) for order in sailing]
    month = after_sailing(war, side, standing)
    yield from month.setbacks
    if side != GOVERNMENT:
        yield from _on_the_way(war, courses)
        yield from _on_arrival(month, [course for _, course in courses])
        yield from of_the_month(month)
        yield from _on_the_way_back(war, courses)
    elif war.pinned:
        if any(course.verb in HOSTILE and course.place != CAPITAL for _, course in courses):
            yield PINNED
        if Decree.BUILD in new and place_of(new[Decree.BUILD]):
            yield "If the blockade holds this month, nothing is built at a colony, and the ships go to a new fleet."


def _on_the_way(war: Rebellion, courses: list[tuple[Fleet, Course]]) -> Iterator[str]:
    for crossing in dict.fromkeys(routes(war, fleet)[course.place] for fleet, course in courses if course.through):
        yield (
            f"In {'each of ' if crossing[1:] else ''}{listed(crossing)} you will meet {SECTORS_ACROSS} patrols of five "
            f"ships, and then {2 * FULL_FLEET} ships together."
        )


def _on_arrival(month: Month, courses: list[Course]) -> Iterator[str]:
    war = month.war
    for course in dict.fromkeys(courses):
        there = war.fleets_of(REBELS, course.place)
        if course.verb == Verb.LAND and not any(fleet.army for fleet in there):
            yield f"As it stands, no troops reach {war.label(course.place)}, so none can land."
        is_siege = war.owner(course.place) == GOVERNMENT and war.regions[course.place].is_cut_off
        if course.verb == Verb.ATTACK and is_siege and not would_land(month, course.place):
            yield (
                f"As it stands, no troops land at {war.label(course.place)}: the fleets there have an army of "
                f"{troops_at(month, course.place)}, and an attack needs "
                f"{LANDING_ODDS * war.regions[course.place].outpost.size}. To go down at any odds, say land."
            )
        if course.verb == Verb.THREATEN and sum(fleet.ships.count for fleet in there) < FULL_FLEET:
            yield f"A threat takes {FULL_FLEET} ships, and as it stands fewer reach {war.label(course.place)}."


def _on_the_way_back(war: Rebellion, courses: list[tuple[Fleet, Course]]) -> Iterator[str]:
    going = [replace(fleet, at=CAPITAL) for fleet, course in courses if course.place == CAPITAL != fleet.at]
    if going and len(war.held_by(GOVERNMENT)) > 1 and (reach := short_reach(war, going[0])):
        yield f"Next month, {reach}"


def short_reach(war: Rebellion, fleet: Fleet) -> str:
    """Say where a rebel fleet at the capital can go, if it is cut off from the Rim."""
    if fleet.side != REBELS or fleet.at != CAPITAL or is_open(war, fleet, RIM):
        return ""
    near = [place for place in PLACES if place != CAPITAL and is_open(war, fleet, place)]
    names = listed((war.label(place) if place == EDGE else place for place in near), "or")
    return f"fleets at the capital can reach only {names}, unless they cut through. They cannot help elsewhere."
