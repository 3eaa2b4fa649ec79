"""Reading the ground war's own values in a moderator's edit."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from bot.rules.editing import find, option
from bot.rules.ground.parts import Point, Side
from bot.rules.ground.war import REAR, War
from bot.rules.reading.names import check_names
from bot.rules.tables import Tables, standard_tables
from bot.rules.text import clean_name, counted, fold

Changed = tuple[War, str]
"""The war after an edit, and the edit in a sentence."""

NONE = ("none", "no", "nobody", "no limit", "unlimited")
_AND = re.compile(r"\s(?:and|&|\+|with)\s", re.IGNORECASE)


def side_named(war: War, typed: str) -> int:
    names = war.side_names()
    return names.index(option(re.sub(r"(?i)^side:", "", typed), names, "side"))


def region_typed(war: War, typed: str) -> str:
    names = {code: region.name for code, region in war.regions.items()}
    return find(typed, names, "region", lambda code: f"{code} {names[code]}")


def point_typed(war: War, typed: str) -> Point:
    names = {code: point.name for code, point in war.points.items()}
    return war.points[find(typed, names, "point", lambda code: f"{code} {names[code]}")]


def usual_garrison(war: War) -> int:
    """Return the size that most of the war's garrisons have."""
    return Counter(point.full_garrison for point in war.points.values()).most_common(1)[0][0]


def is_alone(war: War, point: Point) -> bool:
    """Say whether a point is the only one in its region."""
    return sum(each.region == point.region for each in war.points.values()) == 1


def home_region(war: War, side: int) -> str:
    """Return the region of a side's rear: that of its first point, or else of an ally's, or of one that it owns."""
    owned = (point for point in war.points.values() if point.owner == side)
    return next(chain(war.held_by(side), war.friendly(side), owned, war.points.values())).region


def with_side(war: War, index: int, side: Side) -> War:
    return replace(war, sides=(*war.sides[:index], side, *war.sides[index + 1 :]))


def without_trespassers(war: War, sentence: str) -> Changed:
    """Send to their region's rear any units at a point that neither their side nor an ally holds."""
    leaving = {
        code: replace(unit, at=REAR)
        for code, unit in war.units.items()
        if unit.elements and unit.at in war.points and not war.allied(unit.side, war.points[unit.at].holder)
    }
    if leaving:
        sentence += f" {counted(len(leaving), 'unit')} there went to the rear."
    return replace(war, units=war.units | leaving), sentence


def has_regions(war: War, _: object) -> bool:
    return bool(war.regions)


def has_economy(war: War, _: object) -> bool:
    return war.has_economy


def new_name(typed: str, what: str, others: Iterable[str]) -> str:
    name = clean_name(typed)
    check_names(what, (*others, name))
    return name


def parts(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", typed) if fold(part)]


def items(typed: str) -> list[str]:
    """Split a list of elements or abilities, which "and" and its like also part."""
    return parts(_AND.sub(",", typed))


def tables_of(war: War) -> Tables:
    """Return tables that have the war's own elements and abilities, for looking those up."""
    own = {"elements": tuple(war.element_types[name] for name in sorted(war.element_types)), "abilities": war.abilities}
    return standard_tables().model_copy(update=own)
