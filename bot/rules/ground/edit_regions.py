"""A moderator's changes to one region."""

import re
from dataclasses import replace

from bot.rules.editing import Field
from bot.rules.errors import Refusal
from bot.rules.ground.edit_values import Changed, new_name, parts, region_typed
from bot.rules.ground.geography import require_joined
from bot.rules.ground.parts import Region
from bot.rules.ground.war import War
from bot.rules.text import fold, listed


def _name(war: War, region: Region, value: str) -> Changed:
    name = new_name(value, "region", (each.name for each in war.regions.values() if each is not region))
    regions = {**war.regions, region.code: replace(region, name=name)}
    return replace(war, regions=regions), f"{region.name} ({region.code}) is now called {name}."


def regions_listed(war: War, typed: str) -> set[str]:
    """Read a list of regions. An "and" parts two of them, unless it is in one's name."""
    names = {fold(region.name) for region in war.regions.values()}
    if fold(typed) == "all" and "all" not in names:
        return set(war.regions)
    split = ([part] if fold(part) in names else re.split(r"(?i)(?:^|\s)(?:and|&)\s", part) for part in parts(typed))
    return {region_typed(war, each) for part in split for each in part if each}


def _borders(war: War, region: Region, value: str) -> Changed:
    """Set all of a region's borders. Each runs both ways."""
    if not (wanted := regions_listed(war, value) - {region.code}):
        raise Refusal(f"List every region that {region.name} borders as the value, with commas between, or say all.")
    return _bordering(war, region, wanted)


def _add_border(war: War, region: Region, value: str) -> Changed:
    return _bordering(war, region, {*region.borders, *_others(war, region, value)})


def _remove_border(war: War, region: Region, value: str) -> Changed:
    return _bordering(war, region, set(region.borders) - _others(war, region, value))


def _others(war: War, region: Region, value: str) -> set[str]:
    if not (others := regions_listed(war, value) - {region.code}):
        raise Refusal("Give the region on the other side of the border as the value.")
    return others


def with_borders(war: War, region: str, wanted: set[str]) -> War:
    borders = {code: set(each.borders) - {region} for code, each in war.regions.items()} | {region: wanted}
    for code in wanted:
        borders[code].add(region)
    regions = {
        code: replace(each, borders=tuple(other for other in war.regions if other in borders[code]))
        for code, each in war.regions.items()
    }
    require_joined(regions)
    return replace(war, regions=regions)


def _bordering(war: War, region: Region, wanted: set[str]) -> Changed:
    after = with_borders(war, region.code, wanted)
    old, new = (listed(map(war.name_of, each.borders)) for each in (region, after.regions[region.code]))
    return after, f"{region.name} bordered {old}, and now borders {new}."


FIELDS = {
    "name": Field(_name, mid_turn=True),
    "borders": Field(_borders),
    "add border": Field(_add_border),
    "remove border": Field(_remove_border),
}
