"""A file's states and orders were made by nobody knows whom, so they meet the limits before any rule runs on them."""

import json
import re
from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

from bot.rules import limits
from bot.rules.dice.parse import parse
from bot.rules.dice.tree import require_few
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.freeform.game import Table
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.kind import EVERYONE, MODERATORS, Kind, Orders
from bot.rules.text import clean_name

_STATE_BYTES = 4 * limits.MIB
_LARGEST_RATING = 1_000
_MOST_MESSAGES = 10_000


def load_state(kind: Kind[Any], stored: Any) -> Any:
    check_size("It", len(json.dumps(stored)), _STATE_BYTES)
    state = kind.load(stored)
    sides = kind.sides(state)
    _at_most(len(sides), limits.SIDES, "sides")
    _require(len(set(sides)) == len(sides) > 1, "It needs two sides or more, with different names.")
    _check_names((kind.title(state), *sides))
    if isinstance(state, War):
        _check_war(state)
    if isinstance(state, Table):
        _require(state.reveal in (EVERYONE, MODERATORS), "Its orders go to nobody.")
    return state


def check_orders(state: Any, orders: Orders) -> None:
    if isinstance(state, Table):
        # Whoever joins in mid-turn cannot see the side's earlier messages, so the limits start afresh for them.
        _at_most(len(orders), _MOST_MESSAGES, "messages a side")
        for order in orders.values():
            _at_most(len(order.targets), limits.DICE, "rolls a message")
            require_few([each for dice in order.targets for each in parse(dice)])
    else:
        _at_most(max((len(order.targets) for order in orders.values()), default=0), limits.ELEMENTS, "targets")


def _check_war(war: War) -> None:
    units, points, sides = war.units.values(), war.points.values(), range(len(war.sides))
    elements = [element for unit in units for element in (*unit.elements, *unit.aloft)]
    _at_most(sum(bool(unit.elements) for unit in units), limits.UNITS, "units")
    _at_most(len(points), limits.POINTS, "points")
    _at_most(len(elements), limits.ELEMENTS, "elements")
    _check_names([*(unit.name for unit in units), *(point.name for point in points)])
    for code, unit in war.units.items():
        _require(code == unit.code and bool(re.fullmatch(r"U[0-9]{1,5}", code)), "A unit has a bad code.")
        _require(unit.side in sides and (unit.at in war.points or unit.at in (REAR, ORBIT)), f"{code} is nowhere.")
    for code, point in war.points.items():
        _require(code == point.code and bool(re.fullmatch(r"P[0-9]{1,5}", code)), "A point has a bad code.")
        _require(point.owner in sides and point.holder in (None, *sides), f"{code} belongs to no side.")
    _at_most(max(side.strikes for side in war.sides), limits.ELEMENTS, "strikes")
    elements += [element for point in points for element in point.garrison]
    _require(all(element.type in war.element_types for element in elements), "An element is of no known type.")
    ratings = [
        *(element.atr for element in elements),
        *(number for point in points for number in (point.cover, point.full_garrison, len(point.garrison))),
        *(number for side in war.sides for number in (side.leadership, side.tactics)),
    ]
    _require(all(abs(rating) <= _LARGEST_RATING for rating in ratings), "A rating is out of all range.")


def _check_names(names: Iterable[str]) -> None:
    for name in names:
        _require(clean_name(name).split() == normalize("NFC", name).split(), "A name has hidden characters in it.")


def _at_most(count: int, limit: int, what: str) -> None:
    _require(count <= limit, f"The limit is {limit:,} {what}.")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)
