"""Purchases as they are typed, and whether the budget covers them."""

import re
from collections.abc import Iterator

from bot.rules.battles.ships import FULL_FLEET
from bot.rules.errors import Refusal
from bot.rules.kind import Order, Orders
from bot.rules.rebellion import budget
from bot.rules.rebellion.budget import ITEMS, SHIPS
from bot.rules.rebellion.legal import count_of
from bot.rules.rebellion.phrases import pieces
from bot.rules.text import listed, nearest, plain, quoted

_NAMES = {
    SHIPS: "ships?|(?:light )?cruisers?",
    "training": "training|train|hunts?(?: before the war)?|hunting fleets?",
    "comms": "comms?|communications?(?: net)?|net",
    "spies": "spies(?: in the starbases)?|spy",
    "troops": "troops?|army|armies|infantry",
    "crews": "(?:spare )?crews?",
    "tech": "tech(?:nology)?|tl",
    "stealth": "stealth",
}
_NONE = "no|off|none|false|without|drop|dont buy|do not buy"
_REST = "(?:the )?rest"
_SHAPES = {
    item: re.compile(
        rf"(?:(?:buy|get) )?(?:(?P<before>[0-9]{{1,9}}|{_NONE}|{_REST}) ?(?:x |on |levels? of )?)?(?:(?:{names}) ?)+"
        rf"(?:buy )?(?:level |to |x ?)?(?P<after>[0-9]{{1,9}}|yes|on|true|{_NONE}|{_REST})?"
    )
    for item, names in _NAMES.items()
}
_NOT_WHOLE = re.compile(r"(?<![^\W\d_])-[0-9]|[0-9][.%].|[0-9]%")
_RELATIVE = re.compile(r"(?:^|[a-z,;] *)\+[0-9]")
_DENIAL_OF_TWO = re.compile(rf"\b(?:{_NONE}) [a-z ]+ (?:and|or) (?!(?:{_NONE})\b)[a-z ]+(?:$|[,;.])")


def purchases(statement: str) -> Iterator[Order]:
    text = plain(statement)
    if _NOT_WHOLE.search(text):
        raise Refusal("Give each amount as a whole number, from 0 up.")
    if _RELATIVE.search(text):
        raise Refusal("Give the whole amount that you want, without a plus sign.")
    if _DENIAL_OF_TWO.search(text):
        raise Refusal('Say yes or no for each, as in "no spies, no comms" or "no spies, comms yes".')
    for piece in pieces(statement):
        found = next(((item, match) for item, shape in _SHAPES.items() if (match := shape.fullmatch(piece))), None)
        if found is None:
            raise Refusal(f"I did not understand {quoted(piece)}. {_hint(piece)}")
        yield budget.purchase(found[0], _amount(*found))


def _hint(piece: str) -> str:
    meant = list(dict.fromkeys(filter(None, (nearest(word, ITEMS) for word in piece.split()[:8]))))
    if len(meant) > 1:
        return "Put a comma between purchases."
    if meant:
        return f"Write {meant[0]}, and then {'a number' if ITEMS[meant[0]].most > 1 else 'yes or no'}."
    return f"You can buy {listed(ITEMS)}. The fleets get orders once the budget is spent."


def _amount(item: str, match: re.Match[str]) -> int:
    """Read the amount of a purchase. For ships, 0 is as many as the rest of the budget buys."""
    given = [each for each in (match["before"], match["after"]) if each] or ["yes"]
    if len(given) == 1 and item == SHIPS and re.fullmatch(_REST, given[0]):
        return 0
    if len(given) == 1 and (given[0].isdigit() or re.fullmatch(_NONE, given[0])):
        amount = int(given[0]) if given[0].isdigit() else ITEMS[item].least
        if item == SHIPS and not amount:
            raise Refusal(f"You need at least {FULL_FLEET} ships.")
        return amount
    if len(given) > 1 or ITEMS[item].most > 1 or re.fullmatch(_REST, given[0]):
        raise Refusal(f"Give one {'number' if ITEMS[item].most > 1 else 'yes or no'} for {item}.")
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
