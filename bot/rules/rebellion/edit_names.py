"""The edits that rename a side, a colony, a fleet, the Rim or the Edge."""

from dataclasses import replace

from bot.rules.editing import changed
from bot.rules.errors import Refusal
from bot.rules.reading.names import check_names
from bot.rules.rebellion.naming import check_name, check_place_names, outside_name
from bot.rules.rebellion.scenario import check_sides
from bot.rules.rebellion.sight import known
from bot.rules.rebellion.war import Fleet, Rebellion, Region
from bot.rules.text import capitalised, clean_name, fold


def side(war: Rebellion, side: int, typed: str) -> tuple[Rebellion, str]:
    sides = tuple(clean_name(typed) if each == side else name for each, name in enumerate(war.sides))
    check_sides(sides)
    return replace(war, sides=sides), f"{war.sides[side]} is now called {sides[side]}."


def colony(war: Rebellion, region: Region, typed: str) -> tuple[Rebellion, str]:
    name = clean_name(typed)
    return _checked(war.with_region(region.code, name=name)), changed(region.code, "the name", region.name, name)


def outside(war: Rebellion, place: str, typed: str) -> tuple[Rebellion, str]:
    name = outside_name(place, typed)
    rim, edge = (war.outside | {place: name}).values()
    return _checked(replace(war, rim=rim, edge=edge)), f"{capitalised(war.label(place))} is now called {name}."


def fleet(war: Rebellion, fleet: Fleet, typed: str) -> tuple[Rebellion, str]:
    name = clean_name(typed)
    check_name(name, "fleet")
    others = {each.name for each in known(war, None).fleets.values() if each.identified and each.code != fleet.code}
    check_names("fleet", (*others, name))
    if fold(name) in (fold(region.name) for region in war.regions.values()):
        raise Refusal("A colony has that name. Orders could not tell them apart.")
    return war.with_fleets(replace(fleet, title=name)), changed(fleet.code, "the name", fleet.name, name)


def _checked(war: Rebellion) -> Rebellion:
    check_place_names({code: region.name for code, region in war.regions.items()}, war.outside.values())
    return war
