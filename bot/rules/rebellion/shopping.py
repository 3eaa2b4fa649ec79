"""Purchases as they are typed, and whether the budget covers them."""

import re
from collections.abc import Iterator, Sequence

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.errors import Refusal
from bot.rules.kind import Order, Orders
from bot.rules.reading.terms import REST, Role, Term, part, shape
from bot.rules.rebellion import budget
from bot.rules.rebellion.budget import ITEMS, SHIPS
from bot.rules.rebellion.legal import count_of
from bot.rules.rebellion.vocabulary import GIVE_UP, MOST

# Without commas, the amounts all come first or all come last.
_RUNS = ("[n!g]u", "u[n!g]", "un|!u", "u")


def purchases(typed: Sequence[Term]) -> Iterator[Order]:
    # "Raise troops to 110" and a spreadsheet's "troops, 110" are each an item and its amount. "500 on ships" is not.
    padding = re.finditer("(k)u(fn)?(t)n|^u(,)n$|(?<!n)([:ta])", shape(typed))
    needless = {at for match in padding for group in range(1, 6) for at in range(*match.span(group))}
    terms = [term for at, term in enumerate(typed) if at not in needless]
    # "Drop comms and spies" and "no comms or spies" deny both. "No comms and spies" may not.
    for both in re.finditer("!u(&)u(?![n!])", shape(terms)):
        terms[both.start(1)] = Term(Role.OR) if terms[both.start()].value == GIVE_UP else terms[both.start(1)]
    if re.search("!u&u(?![n!])", shape(terms)):
        raise Refusal('Say yes or no for each, as in "no spies, no comms" or "no spies, comms yes".')
    for either in reversed(list(re.finditer("(?<=!u)(?:,?ou)+", shape(terms)))):
        denial = terms[either.start() - 2]
        items = (term for term in part(terms, either) if term.role is Role.UNIT)
        terms[slice(*either.span())] = [each for item in items for each in (Term(Role.COMMA), denial, item)]
    for piece in re.finditer("[^,&]+", shape(terms)):
        run = next((run for run in _RUNS if re.fullmatch(f"(?:{run})+" if "n" in run else run, piece[0])), None)
        if run is None:
            raise Refusal('Give each purchase with its amount, and a comma after it, as in "ships 300, no spies".')
        for found in re.finditer(run, piece[0]):
            pair = sorted(part(part(terms, piece), found), key=lambda term: term.role is not Role.UNIT)
            yield budget.purchase(pair[0].value, _amount(*pair))


def _amount(item: Term, amount: Term | None = None) -> int:
    """Return how many of an item are asked for. For ships, 0 is as many as the rest of the budget buys."""
    each = ITEMS[item.value]
    if amount and amount.value in (REST, MOST) and item.value == SHIPS:
        return 0
    if amount and amount.value == MOST:
        return each.most
    if amount and amount.role is not Role.GROUP:
        count = int(amount.value) if amount.role is Role.NUMBER else each.least
        if item.value == SHIPS and not count:
            raise Refusal(f"You need at least {FULL_FLEET} ships.")
        return count
    if amount or each.most > 1:
        raise Refusal(f"Give one {'number' if each.most > 1 else 'yes or no'} for {item.value}.")
    return 1


def overspend(points: int, standing: Orders, order: Order) -> str | None:
    """Say how a purchase goes over budget, or return None. One that lowers the cost is always taken."""
    before, after = (budget.cost(budget.wanted(points, each)) for each in (standing, {**standing, order.unit: order}))
    if after <= max(points, before):
        return None
    return (
        f"With {order.unit} {count_of(order):,} you would be {after - points:,} points over budget, counting your "
        f"other purchases, their defaults, and at least {FULL_FLEET} ships. Lower one of those first."
    )
