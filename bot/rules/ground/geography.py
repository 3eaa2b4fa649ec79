"""A scenario's regions and points, checked and given their codes."""

from collections.abc import Iterable, Iterator, Mapping

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import entry
from bot.rules.forces.formations import Echelon
from bot.rules.ground.parts import Aim, Element, Point, Region, Role
from bot.rules.ground.scenario_file import PointEntry, Scenario, SideEntry
from bot.rules.ground.war import GARRISON_ELEMENT
from bot.rules.limits import check_count
from bot.rules.reading.names import check_names
from bot.rules.tables import Tables
from bot.rules.text import choose, fold, quoted

NEUTRAL = "Neutral"
_NOBODY = ("neutral", "nobody", "none", "no one")
_GARRISONS = {Echelon.DIVISION: 27, Echelon.BRIGADE: 9}
_SMALLEST_GARRISON = 3


def _entries(scenario: Scenario) -> Iterator[tuple[int, SideEntry | None, PointEntry]]:
    """Yield each point with its side's number and entry. The neutral points' number is one past the last side's."""
    yield from ((index, side, point) for index, side in enumerate(scenario.sides) for point in side.points)
    yield from ((len(scenario.sides), None, point) for point in scenario.points)


def regions_of(scenario: Scenario) -> dict[str, Region]:
    """Make the regions. If none is listed, they are those that the points name. If none has borders, all touch."""
    named = {fold(point.region): point.region for _, _, point in _entries(scenario) if point.region}
    names = [region.name for region in scenario.regions] or list(named.values())
    check_count("regions", len(names), limits.REGIONS)
    check_names("region", names)
    codes = {name: f"R{number}" for number, name in enumerate(names, 1)}
    pairs = set()
    for region in scenario.regions:
        with entry(f"region {quoted(region.name)}, borders"):
            pairs |= {frozenset((region.name, choose(other, names, "region"))) for other in region.borders}
    regions = {
        code: Region(
            code,
            name,
            tuple(codes[other] for other in names if other != name and (not pairs or {name, other} in pairs)),
        )
        for name, code in codes.items()
    }
    require_joined(regions)
    return regions


def require_joined(regions: Mapping[str, Region]) -> None:
    reached = list(regions)[:1]
    for code in reached:
        reached += [other for other in regions[code].borders if other not in reached]
    if apart := [region.name for code, region in regions.items() if code not in reached]:
        raise Refusal(f"region {quoted(apart[0])}: No borders lead there from {regions[reached[0]].name}.")


def region_named(typed: str, regions: Mapping[str, Region]) -> str:
    if not regions:
        raise Refusal("This war has no regions. Give each point a region first.")
    by_name = {region.name: code for code, region in regions.items()}
    return code if (code := typed.strip().upper()) in regions else by_name[choose(typed, by_name, "region")]


def points_of(scenario: Scenario, regions: Mapping[str, Region], tables: Tables) -> dict[str, Point]:
    entries = list(_entries(scenario))
    check_names("point", (point.name for _, _, point in entries))
    check_count("points", len(entries), limits.POINTS)
    echelons = {unit.echelon for side in scenario.sides for unit in side.units}
    by_echelon = next((size for echelon, size in _GARRISONS.items() if echelon in echelons), _SMALLEST_GARRISON)
    guard = next(Element(kind.name, kind.atr) for kind in tables.elements if kind.name == GARRISON_ELEMENT)
    cover = {terrain.name: terrain.cover for terrain in tables.terrain}
    points: dict[str, Point] = {}
    for index, side, point in entries:
        where, is_invaders = f"point {quoted(point.name)}", bool(side and side.invader)
        where = f"side {quoted(side.name)}, {where}" if side else where
        with entry(f"{where}, terrain"):
            terrain = choose(point.terrain, cover, "terrain")
        with entry(where):
            _check_role(point, is_invaders=is_invaders)
            holder = _first_holder(scenario, index, point)
        with entry(f"{where}, region"):
            if regions and not point.region:
                raise Refusal("In a war with regions, every point needs one.")
            region = region_named(point.region, regions) if point.region else ""
        size = next(size for size in (point.garrison, scenario.garrison, by_echelon) if size is not None)
        code = f"P{len(points) + 1}"
        points[code] = Point(
            code=code,
            name=point.name,
            type=point.type,
            terrain=terrain,
            cover=cover[terrain],
            aim=point.aim or (Aim.CAPTURE if is_invaders else Aim.EITHER),
            owner=index,
            holder=holder,
            garrison=(guard,) * size,
            full_garrison=size,
            role=point.role or (Role.OBJECTIVE if is_invaders else None),
            about="; ".join(filter(None, (point.kind, point.reason))),
            region=region,
            value=point.value,
            income=point.income * scenario.economy,
            recruits=point.recruits * scenario.economy,
        )
    if empty := [each.name for code, each in regions.items() if all(point.region != code for point in points.values())]:
        raise Refusal(f"region {quoted(empty[0])}: It has no point, so no unit could ever enter it.")
    return points


def _check_role(point: PointEntry, *, is_invaders: bool) -> None:
    if point.role and not is_invaders:
        raise Refusal("role: Only an invader's points have one. List it under a side with invader = true.")
    if is_invaders and point.aim not in (None, Aim.CAPTURE):
        raise Refusal("aim: An invader's points can only be captured.")


def means_neutral(typed: str, sides: Iterable[str]) -> bool:
    """Say whether a point's holder, as typed, is nobody. A side with such a word in its name comes first."""
    return fold(typed) in _NOBODY and not any(fold(typed) in fold(name) for name in sides)


def _first_holder(scenario: Scenario, owner: int, point: PointEntry) -> int:
    names = [side.name for side in scenario.sides]
    if point.held_by and means_neutral(point.held_by, names):
        return len(names)
    if point.held_by:
        with entry("held_by"):
            return names.index(choose(point.held_by, names, "side"))
    planetary = [index for index, side in enumerate(scenario.sides) if not side.invader]
    if not planetary and owner < len(names):
        raise Refusal("Nobody holds it: a war needs a side that is not an invader.")
    return owner if owner in (*planetary, len(names)) else planetary[0]
