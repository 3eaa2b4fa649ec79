"""Where a unit can get to in a turn, and where it ends up. In a war with no regions, everything is within reach."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from bot.rules.ground.parts import Unit
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.kind import Order


def can_reach(war: War, unit: Unit, place: str) -> bool:
    """Say whether a point or a region is in the unit's own region or one that borders it. From orbit, all are."""
    return unit.at == ORBIT or war.region_of(place) in war.around(unit.region)


def friendly_regions(war: War, side: int) -> set[str]:
    return {point.region for point in war.friendly(side)}


def covered_by(war: War, unit: Unit, order: Order) -> str:
    """Return the region that a reserve covers. The first place on its list names it."""
    return war.region_of(order.targets[0]) if order.targets else unit.region


def distances(war: War, starts: Iterable[str]) -> dict[str, int]:
    """Count the borders to cross from the nearest of some regions to each that can be reached, nearest first."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for region in queue:
        for other in war.around(region):
            if other not in found:
                found[other] = found[region] + 1
                queue.append(other)
    return found


def fallen_back(war: War, before: War, ends: Mapping[str, str]) -> dict[str, Unit]:
    """Return the units, each in the region where it ends the turn.

    `ends` has the region that each unit went to and was not driven from. A unit in a rear with no friendly point goes
    back to where it came from, or else to the nearest region that has one.
    """
    if not war.regions:
        return war.units
    havens = {team: _havens(war, team) for team in set(map(war.team_of, range(len(war.sides))))}
    units = {}
    for code, unit in war.units.items():
        safe, origin = havens[war.team_of(unit.side)], before.units.get(code, unit).region
        if unit.at != REAR or not unit.elements:
            region = war.points[unit.at].region if unit.at in war.points else ""
        elif not origin and code not in ends:
            # It has just come down from orbit.
            region = _beachhead(war, unit.side)
        else:
            end = ends.get(code, origin)
            region = end if end in safe else _nearest(war, [origin, *distances(war, [end])], safe) or end
        units[code] = unit if region == unit.region else replace(unit, region=region)
    return units


def _havens(war: War, side: int) -> set[str]:
    """Return the regions with a friendly point. An invader that has none stays beside a way in."""
    return friendly_regions(war, side) or {point.region for point in war.points.values() if point.is_way_in}


def _nearest(war: War, candidates: Iterable[str], safe: Collection[str]) -> str | None:
    return next((region for region in (*candidates, *war.regions) if region in safe), None)


def _beachhead(war: War, side: int) -> str:
    ways_in = [point for point in war.points.values() if point.is_way_in]
    return max(ways_in or war.points.values(), key=lambda point: war.allied(point.holder, side)).region
