"""Checks that a state from a file is one that a ground war can have."""

import re
from collections.abc import Iterable

from bot.rules import limits, modifiers
from bot.rules.bounds import at_most, require, require_clean_names
from bot.rules.ground.economy import MOST_BUILDS, MOST_ELEMENTS_BUILT, MOST_TREASURY, WEEKS_A_YEAR
from bot.rules.ground.parts import Unit
from bot.rules.ground.scenario_file import MOST_INCOME, MOST_SCORE, MOST_TABLE_POINTS, MOST_TURNS, MOST_VALUE
from bot.rules.ground.war import ORBIT, PUBLIC, REAR, War

_LARGEST_RATING = 1_000
_MOST_ARROWS = 2 * (limits.UNITS + limits.SIDES * limits.POINTS)
_MOST_SIGHTINGS = 2 * limits.UNITS * (limits.SIDES + 1)
_MOST_BANKED = MOST_SCORE + MOST_VALUE * limits.POINTS * MOST_TURNS


def check_state(war: War) -> None:
    units, points, sides = war.units.values(), war.points.values(), range(len(war.sides))
    elements = [element for unit in units for element in unit.all_elements]
    at_most(sum(bool(unit.elements) for unit in units), limits.UNITS, "units")
    at_most(len(points), limits.POINTS, "points")
    at_most(len(elements), limits.ELEMENTS, "elements")
    at_most(len(war.arrows), _MOST_ARROWS, "arrows")
    require_clean_names([*_names_in(units), *(point.name for point in points)])
    for code, unit in war.units.items():
        require(code == unit.code and bool(re.fullmatch(r"U[0-9]{1,5}", code)), "A unit has a bad code.")
        require(unit.side in sides and (unit.at in war.points or unit.at in (REAR, ORBIT)), f"{code} is nowhere.")
    for code, point in war.points.items():
        require(code == point.code and bool(re.fullmatch(r"P[0-9]{1,5}", code)), "A point has a bad code.")
        require(point.owner in sides and point.holder in (None, *sides), f"{code} belongs to no side.")
    _check_the_wider_war(war)
    _check_the_table(war)
    at_most(max(side.strikes for side in war.sides), limits.ELEMENTS, "strikes")
    elements += [element for point in points for element in point.garrison]
    require(all(element.type in war.element_types for element in elements), "An element is of no known type.")
    ratings = [
        *(element.atr for element in elements),
        *(number for point in points for number in (point.cover, point.full_garrison, len(point.garrison))),
        *(number for side in war.sides for number in (side.leadership, side.tactics)),
    ]
    require(all(abs(rating) <= _LARGEST_RATING for rating in ratings), "A rating is out of all range.")


def _names_in(units: Iterable[Unit]) -> list[str]:
    return [name for unit in units for name in (unit.name, *filter(None, (unit.officer_name, unit.general_name)))]


def _check_the_table(war: War) -> None:
    modifiers.check(war.modifiers, len(war.sides), war.points)
    require(1 <= war.table_points <= MOST_TABLE_POINTS, "A setting is out of range.")
    require(
        all(0 <= count <= _LARGEST_RATING for bag in war.pools.values() for count in bag), "A pool is out of range."
    )
    if table := war.table:
        require(bool(war.pause and table.offers), "It waits for the results of nothing.")
        at_most(max(len(table.offers), len(table.fought)), limits.UNITS, "battles")
        units = [
            *table.units.values(),
            *(unit for offer in table.offers for force in offer.forces for unit in force.units),
        ]
        at_most(sum(len(unit.all_elements) for unit in table.units.values()), limits.ELEMENTS, "elements")
        at_most(max((len(each.garrison) for each in table.points.values()), default=0), _LARGEST_RATING, "elements")
        require_clean_names(_names_in(units))


def _check_the_wider_war(war: War) -> None:
    sides, regions = range(len(war.sides)), war.regions.keys() or {""}
    at_most(len(war.regions), limits.REGIONS, "regions")
    at_most(len(war.builds), MOST_BUILDS * len(sides), "builds")
    at_most(max(len(war.sightings), len(war.scouted), len(war.glimpses)), _MOST_SIGHTINGS, "sightings")
    require(war.playable() == list(sides[: max(len(war.playable()), len(sides) - 1)]), "A side is not in its place.")
    require(1 <= war.turn_weeks <= WEEKS_A_YEAR and 0 <= war.score_to_win <= MOST_SCORE, "A setting is out of range.")
    require_clean_names(
        [
            *(each.name for each in war.regions.values()),
            *(each.name for each in war.sightings),
            *(side.team for side in war.sides if side.team),
        ]
    )
    for code, region in war.regions.items():
        require(code == region.code and bool(re.fullmatch(r"R[0-9]{1,3}", code)), "A region has a bad code.")
        require(len(region.borders) < limits.REGIONS and set(region.borders) <= regions, f"{code} borders on nothing.")
    for point in war.points.values():
        mosts = ((point.value, MOST_VALUE), (point.income, MOST_INCOME), (point.recruits, MOST_INCOME))
        yields = all(0 <= amount <= most for amount, most in mosts)
        require(point.region in regions and yields, f"{point.code} is in no region, or yields too much.")
    for unit in war.units.values():
        require(unit.region in regions or unit.at == ORBIT or not unit.elements, f"{unit.code} is in no region.")
    for side in war.sides:
        require(
            0 <= side.treasury <= MOST_TREASURY and 0 <= side.score <= _MOST_BANKED,
            "A treasury or score is out of range.",
        )
    for build in war.builds:
        is_known = 0 < len(build.make_up) <= MOST_ELEMENTS_BUILT and set(build.make_up) <= war.element_types.keys()
        require(is_known and build.side in sides and build.point in war.points, "A build is of nothing that I know.")
    places = [
        *((each.team, each.region) for each in war.sightings),
        *((each.team, each.region) for each in war.glimpses),
        *war.scouted,
    ]
    require(
        all(team in (PUBLIC, *sides) and region in (*regions, "") for team, region in places),
        "A sighting is of nowhere.",
    )
    require(
        all(each.side in sides for each in war.sightings) and war.seen_by in (None, PUBLIC, *sides),
        "A sighting is of nobody.",
    )
