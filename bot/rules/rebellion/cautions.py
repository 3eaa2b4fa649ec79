"""What a receipt points out about orders that are legal, and may not do what their writer expects."""

from collections.abc import Iterator

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.kind import WHOLE_SIDE, Orders
from bot.rules.rebellion import budget
from bot.rules.rebellion.border import has_net, open_ends
from bot.rules.rebellion.goal import blockade_needs
from bot.rules.rebellion.legal import HOSTILE, SAILING, Course, Verb, course_of, fleet_of
from bot.rules.rebellion.month import Month
from bot.rules.rebellion.routes import routes
from bot.rules.rebellion.space import CAPITAL, SECTORS_ACROSS
from bot.rules.rebellion.turn import after_sailing
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Fleet, Rebellion
from bot.rules.text import counted, listed

PINNED = "While the siege of the capital ties you down, only an attack on the blockade itself can set out."


def cautions(war: Rebellion, side: int, new: Orders, standing: Orders) -> Iterator[str]:
    if not new or WHOLE_SIDE in new:
        return
    if war.budget is not None:
        yield _on_the_budget(war.budget, standing)
        return
    sailing = [order for order in new.values() if order.verb in (*SAILING, Verb.SPLIT)]
    courses = [(fleet := war.fleets[fleet_of(order)], course_of(fleet, order)) for order in sailing]
    month = after_sailing(war, side, standing)
    yield from month.setbacks
    if side != GOVERNMENT:
        yield from _on_the_way(war, courses)
        yield from _on_arrival(month, [course for _, course in courses])
        yield from _on_the_border(war, month.war)
    elif war.pinned and any(course.verb in HOSTILE and course.place != CAPITAL for _, course in courses):
        yield PINNED


def _on_the_budget(points: int, standing: Orders) -> str:
    basket = budget.bought(points, standing)
    begins = f"As it stands, you begin the war with {counted(basket[budget.SHIPS], 'ship')}."
    unspent = points - budget.cost(basket)
    is_waste = unspent >= budget.ITEMS[budget.SHIPS].price
    return f"{begins} {unspent:,} points are unspent, and will be lost." if is_waste else begins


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
        if course.verb == Verb.THREATEN and sum(fleet.ships.count for fleet in there) < FULL_FLEET:
            yield f"A threat takes {FULL_FLEET} ships, and as it stands fewer reach {war.label(course.place)}."
    left_over = len(war.held_by(GOVERNMENT)) - 1
    if left_over and any(each.place == CAPITAL and each.verb != Verb.BESIEGE for each in courses):
        yield f"Taking the capital ends the war. With {counted(left_over, 'other region')} untaken, you lose the peace."
    elif left_over and war.ships_at(REBELS, CAPITAL):
        if needs := blockade_needs(war):
            yield f"To tie the Government down, the blockade of the capital needs {needs}."
        else:
            yield "With these orders, the blockade of the capital holds this month."
    elif left_over and month.before.pinned:
        yield "These orders lift the blockade of the capital, so the Government can strike and build again."


def _on_the_border(war: Rebellion, after: Rebellion) -> Iterator[str]:
    if ends := open_ends(after):
        yield f"Unless the border moves, these orders leave it open at {listed(map(war.label, ends))}."
    if has_net(war) and not has_net(after):
        yield "Unless the border moves, these orders leave a gap in it, and your net goes down."
