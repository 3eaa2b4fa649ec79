"""Adding and removing regions, borders and points, and putting in the points that `/points` rolled."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import cycle
from typing import Any

from bot.rules import limits
from bot.rules.drafting import Draft, Rewritten
from bot.rules.editing import number
from bot.rules.errors import Refusal
from bot.rules.ground import edit_points, edit_regions
from bot.rules.ground.edit_values import NONE, Changed, is_alone, new_name, parts
from bot.rules.ground.lobby.sides import free_names
from bot.rules.ground.lobby.writing import write_back
from bot.rules.ground.parts import Point, Region
from bot.rules.ground.points import RolledPoint
from bot.rules.ground.regions import distances
from bot.rules.ground.scenario_file import MOST_GARRISON
from bot.rules.ground.war import REAR, War
from bot.rules.limits import check_count
from bot.rules.text import counted, fold, listed

_FIRST_REGION = "Mainland"
_YIELDS = ("value", "income", "recruits")


def add_neutral_point(war: War, _: None, value: str) -> Changed:
    war, nobody = edit_points.with_neutrals(war)
    after, sentence = edit_points.add_point(war, nobody, value)
    return after, sentence.replace(f"{war.sides[nobody].name} has a new", "There is a new", 1)


def add_point_in(war: War, region: Region, value: str) -> Changed:
    return add_neutral_point(war, None, f"{value}, {region.code}" if parts(value) else "")


def garrison(war: War, point: Point, value: str) -> Changed:
    size = 0 if fold(value) in NONE else number(value, 0, MOST_GARRISON)
    return edit_points.FIELDS["garrison"].change(war, point, str(size))


def _without_points(war: War, codes: Collection[str]) -> War:
    units = {code: replace(unit, at=REAR) if unit.at in codes else unit for code, unit in war.units.items()}
    return replace(war, units=units, points={code: point for code, point in war.points.items() if code not in codes})


def remove_point(war: War, point: Point, value: str) -> Changed:
    if point.region and is_alone(war, point):
        raise Refusal(f"{point.name} is the only point in {war.name_of(point.region)}. Remove the region instead.")
    return _without_points(war, [point.code]), f"Removed {point.name}."


def add_region(draft: Draft[War], _: None, value: str) -> Rewritten:
    """Add a region with one neutral point. The value is its name, and then the regions that it borders."""
    war = draft.state
    typed, *beside = re.split(r"(?i)[,;:\n]|\s(?:bordering|borders|beside|next to)\s", value, maxsplit=1)
    check_count("regions", len(war.regions) + 1, limits.REGIONS)
    if not war.regions:
        first = Region("R1", "Heartland" if fold(typed) == fold(_FIRST_REGION) else _FIRST_REGION, ())
        points = {code: replace(point, region=first.code) for code, point in war.points.items()}
        war = replace(war, regions={first.code: first}, points=points)
    name = new_name(typed, "region", (each.name for each in war.regions.values()))
    wanted = re.sub(r"(?i)^\s*(?:bordering|borders|beside|next to)\s", "", "".join(beside))
    busiest = max(war.regions.values(), key=lambda each: len(each.borders))
    borders = edit_regions.regions_listed(war, wanted) or {busiest.code}
    region, point = Region(f"R{len(war.regions) + 1}", name, ()), next(free_names(war, draft.dice))
    war = edit_regions.with_borders(replace(war, regions={**war.regions, region.code: region}), region.code, borders)
    war = add_point_in(war, region, point)[0]
    neighbours = listed(map(war.name_of, war.regions[region.code].borders))
    return write_back(draft, war), f"Added {name}, which borders {neighbours}. It has one neutral point, {point}."


def remove_region(war: War, region: Region, value: str) -> Changed:
    """Remove a region with its points. If that would cut the map in two, its neighbours are joined."""
    if len(war.regions) == 1:
        raise Refusal(f"{region.name} is the only region, and every point is in it.")
    gone = [point for point in war.points.values() if point.region == region.code]
    regions = {
        code: replace(each, borders=tuple(other for other in each.borders if other != region.code))
        for code, each in war.regions.items()
        if code != region.code
    }
    after = replace(_without_points(war, [point.code for point in gone]), regions=regions)
    sentence, first = f"Removed {region.name}, with {listed(point.name for point in gone)}.", region.borders[0]
    if apart := [code for code in region.borders if code not in distances(after, [first])]:
        after = edit_regions.with_borders(after, first, {*regions[first].borders, *apart})
        sentence += f" {war.name_of(first)} now borders {listed(map(war.name_of, apart))}."
    return after, sentence


def with_points(draft: Draft[War], side: int | None, rolled: Sequence[RolledPoint]) -> Rewritten:
    """Put rolled points in the place of a side's own, whose regions and yields they share out, or add neutral ones."""
    war, is_invaders = draft.state, any(point.role for point in rolled)
    if side is None and is_invaders:
        raise Refusal("An invader's points cannot be neutral. Choose the side that invades.")
    check_count("points", len(war.points) + len(rolled), limits.POINTS)
    scenario = write_back(draft, war)
    owner = scenario if side is None else scenario["sides"][side]
    old: list[dict[str, Any]] = [] if side is None else owner["points"]
    lands = [*dict.fromkeys(point.get("region") for point in old)] or [each.name for each in war.regions.values()]
    if old and len(rolled) < len(lands):
        raise Refusal(f"{owner['name']} has points in {len(lands)} regions, so roll at least that many.")
    gone = {point["name"] for point in old}
    taken = {fold(point.name) for point in war.points.values() if point.name not in gone}
    spare = (name for name in free_names(war, draft.dice) if name not in {point.name for point in rolled})
    new = []
    for place, (point, land) in enumerate(zip(rolled, cycle(lands or [None]), strict=False)):
        entry = {key: getattr(point, key) for key in ("type", "kind", "reason", "terrain", "aim", "role")}
        entry |= {"name": next(spare) if fold(point.name) in taken else point.name, "region": land}
        totals = {key: sum(each.get(key, 0) for each in old) for key in _YIELDS}
        entry |= {key: total // len(rolled) + (place < total % len(rolled)) for key, total in totals.items()}
        new.append({key: value for key, value in entry.items() if value})
    names = listed(point["name"] for point in new)
    if side is None:
        scenario["points"] += new
        return scenario, f"Added {counted(len(new), 'neutral point')}: {names}."
    changes_role = is_invaders != war.sides[side].invader
    for each in scenario["sides"]:
        for unit in each["units"]:
            if unit.get("at") in gone or (each is owner and changes_role):
                unit.pop("at", None)
                unit.pop("region", None)
    owner |= {"points": new, "invader": is_invaders, "lift": owner.get("lift") if is_invaders else None}
    role = (" It now invades, from orbit." if is_invaders else " It no longer invades.") * changes_role
    return scenario, f"{owner['name']} now has {names}, in place of its old points.{role}"
