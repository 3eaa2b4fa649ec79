"""A moderator's changes to one point, and new points."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from bot.rules import limits, modifiers
from bot.rules.editing import Field, changed, number, option
from bot.rules.errors import Refusal
from bot.rules.ground.edit_values import (
    NONE,
    Changed,
    has_economy,
    has_regions,
    home_region,
    is_alone,
    new_name,
    parts,
    region_typed,
    side_named,
    usual_garrison,
    without_trespassers,
)
from bot.rules.ground.geography import NEUTRAL, means_neutral
from bot.rules.ground.parts import Aim, Defeat, Point, Role, Side
from bot.rules.ground.scenario_file import MOST_GARRISON, MOST_INCOME, MOST_VALUE
from bot.rules.ground.war import GARRISON_ELEMENT, War
from bot.rules.limits import check_count
from bot.rules.picture import Tally
from bot.rules.tables.schema import POINT_TYPES
from bot.rules.text import fold

_MOST_COVER = 10
_USUAL_TERRAIN = "rural"


def _put(war: War, point: Point, sentence: str) -> Changed:
    """Put a point into the war. The units there share its region, and leave if it is no longer friendly."""
    there = {unit.code: replace(unit, region=point.region) for unit in war.units_at(point.code)}
    sides = tuple(
        replace(side, has_landed=True) if side.invader and point.is_way_in and point.holder == index else side
        for index, side in enumerate(war.sides)
    )
    war = replace(war, points={**war.points, point.code: point}, units=war.units | there, sides=sides)
    return without_trespassers(war, sentence)


def _side_or_neutral(war: War, typed: str) -> tuple[War, int]:
    """Read who has a point."""
    if not means_neutral(typed, war.side_names()):
        return war, side_named(war, typed)
    return with_neutrals(war)


def with_neutrals(war: War) -> tuple[War, int]:
    """Return the war with the entry that holds the neutral points, and that entry's place among its sides."""
    if len(war.playable()) == len(war.sides):
        tallies = tuple((*turn, Tally(0, 0)) for turn in war.tallies)
        war = replace(war, sides=(*war.sides, Side(NEUTRAL, 0, 0, Defeat.NEUTRAL)), tallies=tallies)
    return war, len(war.sides) - 1


def _require_standing(point: Point) -> int:
    if point.holder is None:
        raise Refusal(f"{point.name} was razed. Restore it first.")
    return point.holder


def _name(war: War, point: Point, value: str) -> Changed:
    name = new_name(value, "point", (each.name for each in war.points.values() if each is not point))
    return _put(war, replace(point, name=name), f"{point.name} ({point.code}) is now called {name}.")


def _holder(war: War, point: Point, value: str) -> Changed:
    old = _require_standing(point)
    war, new = _side_or_neutral(war, value)
    sentence = changed(point.name, "its holder", war.sides[old].name, war.sides[new].name)
    return _put(war, replace(point, holder=new), sentence)


def _owner(war: War, point: Point, value: str) -> Changed:
    war, side = _side_or_neutral(war, value)
    new = replace(point, owner=side, role=None)
    if war.sides[side].invader:
        _require_standing(point)
        new = replace(new, role=point.role or Role.OBJECTIVE, aim=Aim.CAPTURE)
    return _put(war, new, changed(point.name, "its owner", war.sides[point.owner].name, war.sides[side].name))


def _region(war: War, point: Point, value: str) -> Changed:
    region, old = region_typed(war, value), war.name_of(point.region)
    if region != point.region and is_alone(war, point):
        raise Refusal(f"That would leave {old} with no point, so no unit could enter it. Add another first.")
    return _put(war, replace(point, region=region), changed(point.name, "its region", old, war.name_of(region)))


def _yield(name: str, what: str, most: int, war: War, point: Point, value: str) -> Changed:
    new: dict[str, Any] = {name: 0 if fold(value) in ("none", "no") else number(value, 0, most)}
    return _put(war, replace(point, **new), changed(point.name, what, f"{getattr(point, name):,}", f"{new[name]:,}"))


def _terrain(war: War, point: Point, value: str) -> Changed:
    terrain = option(value, sorted(war.covers), "terrain")
    new = replace(point, terrain=terrain, cover=war.covers[terrain])
    before, after = (f"{each.terrain} (cover {each.cover})" for each in (point, new))
    return _put(war, new, changed(point.name, "terrain", before, after))


def _cover(war: War, point: Point, value: str) -> Changed:
    cover = number(value, 0, _MOST_COVER)
    return _put(war, replace(point, cover=cover), changed(point.name, "cover", point.cover, cover))


def _type(war: War, point: Point, value: str) -> Changed:
    new = option(value, POINT_TYPES, "type")
    return _put(war, replace(point, type=new), changed(point.name, "its type", point.type, new))


def _aim(war: War, point: Point, value: str) -> Changed:
    aim = Aim(option(value, tuple(Aim), "aim"))
    if point.role and aim is not Aim.CAPTURE:
        raise Refusal("An invader's points can only be captured.")
    return _put(war, replace(point, aim=aim), changed(point.name, "the aim", point.aim, aim))


def _role(war: War, point: Point, value: str) -> Changed:
    if not point.role:
        raise Refusal("Only an invader's points have a role. Make an invader its owner first.")
    role = Role(option(value, tuple(Role), "role"))
    return _put(war, replace(point, role=role), changed(point.name, "its role", point.role, role))


def _garrison(war: War, point: Point, value: str) -> Changed:
    _require_standing(point)
    present, *whole = re.split(r"(?i) of |/", "0" if fold(value) in NONE else value, maxsplit=1)
    full = number(whole[0] if whole else present, 0, MOST_GARRISON)
    garrison = war.fresh([GARRISON_ELEMENT]) * number(present, 0, full)
    new = replace(point, garrison=garrison, full_garrison=full, double_garrison=False)
    before, after = (f"{len(each.garrison)} of {each.garrison_size}" for each in (point, new))
    return _put(war, new, changed(point.name, "the garrison", before, after))


def _raze(war: War, point: Point, value: str) -> Changed:
    if fold(value) in ("no", "false"):
        return _restore(war, point, "")
    if point.role:
        raise Refusal("An invader's points cannot be razed.")
    by = None if fold(value) in ("", "yes", "true", *NONE) else side_named(war, re.sub("(?i)^by ", "", value))
    was = "razed" if point.holder is None else f"held by {war.sides[point.holder].name}"
    sentence = f"{point.name} was {was}, and is now razed, to the credit of "
    razed = replace(point, holder=None, garrison=(), razed_by=by, double_garrison=False)
    return _put(war, razed, sentence + ("no side." if by is None else f"{war.sides[by].name}."))


def _restore(war: War, point: Point, value: str) -> Changed:
    if point.holder is not None:
        raise Refusal(f"{point.name} has not been razed.")
    war, holder = (war, point.owner) if fold(value) in ("", "yes", "true") else _side_or_neutral(war, value)
    restored = replace(point, holder=holder, razed_by=None, garrison=war.fresh_garrison(point))
    return _put(war, restored, f"{point.name} was razed, and now stands again, held by {war.sides[holder].name}.")


def _modifier(war: War, point: Point, value: str) -> Changed:
    _require_standing(point)
    sides = war.side_names()
    given, sentence = modifiers.given(war.modifiers, sides, point.code, point.name, value)
    return replace(war, modifiers=given), sentence


def add_point(war: War, side: int, value: str) -> Changed:
    """Give a side a new point. The value is its name, and then any of its terrain, type, aim, role and region."""
    if not parts(value):
        raise Refusal("Give its name as the value, then any of its terrain, type, aim and role: Red Ford, coastal.")
    check_count("points", len(war.points) + 1, limits.POINTS)
    name, *details = parts(value)
    invader = war.sides[side].invader
    terrain = _USUAL_TERRAIN if _USUAL_TERRAIN in war.covers else min(war.covers)
    size = usual_garrison(war)
    planetary = [index for index, each in enumerate(war.sides) if not each.invader]
    holder = planetary[0] if invader else side
    point = Point(
        code=f"P{len(war.points) + 1}",
        name=new_name(name, "point", (each.name for each in war.points.values())),
        type=POINT_TYPES[0],
        terrain=terrain,
        cover=war.covers[terrain],
        aim=Aim.CAPTURE if invader else Aim.EITHER,
        owner=side,
        holder=holder,
        garrison=war.fresh([GARRISON_ELEMENT]) * size,
        full_garrison=size,
        role=Role.OBJECTIVE if invader else None,
        region=home_region(war, side),
    )
    war = _put(war, point, "")[0]
    groups = ((sorted(war.covers), _terrain), (POINT_TYPES, _type), (tuple(Aim), _aim), (tuple(Role), _role))
    setters = {str(word): setter for words, setter in groups for word in words}
    for code, region in war.regions.items():
        setters |= {word: _region for word in (code, region.name) if fold(word) not in map(fold, setters)}
    what = "terrain, type, aim, role or region" if war.regions else "terrain, type, aim or role"
    for detail in details:
        word = option(re.sub("(?i)^in ", "", detail), setters, what)
        war = setters[word](war, point, word)[0]
        point = war.points[point.code]
    where = f" in {war.name_of(point.region)}" if war.regions else ""
    return war, (
        f"{war.sides[side].name} has a new {point.role or 'point'}{where}, {point.name} ({point.code}): "
        f"{point.terrain}, cover {point.cover}, garrison {size}, held by {war.sides[holder].name}."
    )


FIELDS = {
    "name": Field(_name, mid_turn=True),
    "holder": Field(_holder),
    "owner": Field(_owner),
    "terrain": Field(_terrain, mid_turn=True),
    "cover": Field(_cover, mid_turn=True),
    "type": Field(_type, mid_turn=True),
    "aim": Field(_aim),
    "garrison": Field(_garrison, mid_turn=True, keeper=lambda point: point.holder),
    "role": Field(_role),
    modifiers.FIELD: Field(_modifier, mid_turn=True),
    "raze": Field(_raze),
    "restore": Field(_restore),
    "region": Field(_region, has_regions),
    "value": Field(partial(_yield, "value", "its value", MOST_VALUE), mid_turn=True),
    "income": Field(partial(_yield, "income", "its income", MOST_INCOME), has_economy, mid_turn=True),
    "recruits": Field(partial(_yield, "recruits", "the number of recruits", MOST_INCOME), has_economy, mid_turn=True),
}
