"""What a receipt points out about orders that are legal, and may not do what their writer expects."""

from collections.abc import Iterator

from bot.rules.kind import Orders
from bot.rules.rebellion import budget
from bot.rules.rebellion.battles.ships import FULL_FLEET
from bot.rules.rebellion.border import has_net, open_ends
from bot.rules.rebellion.legal import HOSTILE, SAILING, Verb, course_of, fleet_of
from bot.rules.rebellion.routes import routes
from bot.rules.rebellion.script import SIEGE_SHIPS, is_pinned, quiet_quadrants
from bot.rules.rebellion.space import CAPITAL, SECTORS_ACROSS
from bot.rules.rebellion.turn import after_sailing
from bot.rules.rebellion.war import GOVERNMENT, REBELS, Rebellion
from bot.rules.text import counted, listed


def cautions(war: Rebellion, side: int, new: Orders, standing: Orders) -> Iterator[str]:
    if not new or side != REBELS:
        return
    if war.budget is not None:
        basket = budget.bought(war.budget, standing)
        unspent = war.budget - budget.cost(basket)
        lost = f" {unspent:,} points are unspent, and will be lost." * (unspent >= budget.ITEMS[budget.SHIPS].price)
        yield f"As it stands, you begin the war with {counted(basket[budget.SHIPS], 'ship')}.{lost}"
        return
    sailing = [order for order in new.values() if order.verb in (*SAILING, Verb.SPLIT)]
    courses = [(fleet := war.fleets[fleet_of(order)], course_of(fleet, order)) for order in sailing]
    for crossing in dict.fromkeys(routes(war, fleet)[course.place] for fleet, course in courses if course.through):
        yield (
            f"In {'each of ' * (len(crossing) > 1)}{listed(crossing)} you will meet {SECTORS_ACROSS} patrols of five "
            f"ships, and then {2 * FULL_FLEET} ships together."
        )
    left_over = len(war.held_by(GOVERNMENT)) - 1
    if left_over and any(c.place == CAPITAL and c.verb in HOSTILE and c.verb != Verb.BESIEGE for _, c in courses):
        yield f"Taking the capital ends the war. With {counted(left_over, 'other region')} untaken, you lose the peace."
    after = after_sailing(war, standing)
    yield from _on_the_border(war, after)
    if left_over and after.ships_at(REBELS, CAPITAL) and not is_pinned(after):
        short, quiet = SIEGE_SHIPS - after.ships_at(REBELS, CAPITAL), quiet_quadrants(after)
        needs = [f"{counted(short, 'more ship')} there"] * (short > 0) + [f"an attack in {each}" for each in quiet]
        yield f"To tie the Government down, the siege of the capital needs {listed(needs)}."


def _on_the_border(war: Rebellion, after: Rebellion) -> Iterator[str]:
    if ends := open_ends(after):
        yield f"Unless the border moves, these orders leave it open at {listed(map(war.label, ends))}."
    if has_net(war) and not has_net(after):
        yield "Unless the border moves, these orders leave a gap in it, and your net goes down."
