"""Checks that a state from a file is one that a ground war can have."""

import re

from bot.rules import limits
from bot.rules.bounds import at_most, require, require_clean_names
from bot.rules.ground.war import ORBIT, REAR, War

_LARGEST_RATING = 1_000
_MOST_ARROWS = 2 * (limits.UNITS + limits.SIDES * limits.POINTS)


def check_state(war: War) -> None:
    units, points, sides = war.units.values(), war.points.values(), range(len(war.sides))
    elements = [element for unit in units for element in (*unit.elements, *unit.aloft)]
    at_most(sum(bool(unit.elements) for unit in units), limits.UNITS, "units")
    at_most(len(points), limits.POINTS, "points")
    at_most(len(elements), limits.ELEMENTS, "elements")
    at_most(len(war.arrows), _MOST_ARROWS, "arrows")
    require_clean_names([*(unit.name for unit in units), *(point.name for point in points)])
    for code, unit in war.units.items():
        require(code == unit.code and bool(re.fullmatch(r"U[0-9]{1,5}", code)), "A unit has a bad code.")
        require(unit.side in sides and (unit.at in war.points or unit.at in (REAR, ORBIT)), f"{code} is nowhere.")
    for code, point in war.points.items():
        require(code == point.code and bool(re.fullmatch(r"P[0-9]{1,5}", code)), "A point has a bad code.")
        require(point.owner in sides and point.holder in (None, *sides), f"{code} belongs to no side.")
    at_most(max(side.strikes for side in war.sides), limits.ELEMENTS, "strikes")
    elements += [element for point in points for element in point.garrison]
    require(all(element.type in war.element_types for element in elements), "An element is of no known type.")
    ratings = [
        *(element.atr for element in elements),
        *(number for point in points for number in (point.cover, point.full_garrison, len(point.garrison))),
        *(number for side in war.sides for number in (side.leadership, side.tactics)),
    ]
    require(all(abs(rating) <= _LARGEST_RATING for rating in ratings), "A rating is out of all range.")
