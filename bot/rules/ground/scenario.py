"""A scenario file, checked and turned into the first state of a war."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.rules import limits
from bot.rules.dice.stream import SEED_BYTES, Dice
from bot.rules.errors import Refusal
from bot.rules.files import entry, validate
from bot.rules.forces.army import Army, commission, modifiers, muster
from bot.rules.forces.formations import Corps, cost_of
from bot.rules.forces.sheet import sheet_of
from bot.rules.forces.worlds import personnel
from bot.rules.ground import fog
from bot.rules.ground.geography import NEUTRAL, points_of, region_named, regions_of
from bot.rules.ground.markers import house_pools
from bot.rules.ground.parts import Defeat, Element, Pace, Point, Region, Role, Side, Unit
from bot.rules.ground.scenario_file import Scenario, SideEntry, UnitEntry
from bot.rules.ground.war import ORBIT, REAR, War
from bot.rules.limits import check_count
from bot.rules.reading.names import check_names
from bot.rules.tables import Tables
from bot.rules.text import choose, fold, quoted

_ELEMENTS_A_STRIKE = 3


def settle(data: Mapping[str, Any], tables: Tables, dice: Dice | None = None) -> dict[str, Any]:
    """Return the scenario with its officers rolled, so that it sets up the same war every time."""
    return _settled(data, tables, dice).model_dump(mode="json", exclude_defaults=True)


def army_of(settled: Mapping[str, Any], side: int) -> Army:
    return validate(SideEntry, settled["sides"][side])


def with_army(settled: Mapping[str, Any], side: int, army: Army) -> dict[str, Any]:
    """Return the scenario with this army in place of the side's own.

    The side keeps its name, its points and the terms that the scenario set it. Its new units start off the map.
    """
    sides = list(settled["sides"])
    terms = ("name", "points", "budget", "officers", "invader", "strikes", "lift", "personnel", "team", "treasury")
    kept = {key: sides[side][key] for key in terms if key in sides[side]}
    own, places = set(Army.model_fields) - {"budget"}, {"units": {"__all__": {"at", "region"}}}
    sides[side] = army.model_dump(mode="json", exclude_defaults=True, include=own, exclude=places) | kept
    return {**settled, "sides": sides}


def _settled(data: Mapping[str, Any], tables: Tables, dice: Dice | None) -> Scenario:
    scenario = validate(Scenario, data)
    check_count("units", sum(len(side.units) for side in scenario.sides), limits.UNITS)
    dice = dice or Dice(bytes(SEED_BYTES))
    sides = []
    for index, side in enumerate(scenario.sides):
        with entry(f"side {quoted(side.name)}"):
            asking = side.but(officers=side.officers or scenario.officers)
            sides.append(commission(asking, tables, dice.stream(f"officers {index}"))[0].but(officers=side.officers))
    return scenario.model_copy(update={"sides": tuple(sides)})


def set_up(data: Mapping[str, Any], tables: Tables, dice: Dice | None = None) -> War:
    """Make the first state of a war from a scenario. Without dice, officers are rolled from a fixed seed."""
    scenario = _settled(data, tables, dice)
    check_names("side", (side.name for side in scenario.sides))
    teams = _teams(scenario)
    if scenario.fog and scenario.pace is Pace.STAGED:
        raise Refusal("pace: A staged turn shows everyone the orders, so it cannot be played under fog.")
    regions = regions_of(scenario)
    points = points_of(scenario, regions, tables)
    units = _units(scenario, teams, points, regions, tables)
    sides = [
        replace(_side(side, index, units, points, tables), team=teams[index])
        for index, side in enumerate(scenario.sides)
    ]
    if scenario.has_economy:
        sides = [_with_means(side, written, tables) for side, written in zip(sides, scenario.sides, strict=True)]
    if any(len(sides) in (point.owner, point.holder) for point in points.values()):
        sides.append(Side(NEUTRAL, 0, 0, Defeat.NEUTRAL))
    if scenario.score_to_win and not any(point.value for point in points.values()):
        raise Refusal("score_to_win: No point has a value, so nobody could score.")
    war = War(
        title=scenario.title,
        turn=1,
        turn_limit=scenario.turn_limit,
        sides=tuple(sides),
        units=units,
        pace=scenario.pace,
        points=points,
        element_types={element.name: element for element in tables.elements},
        covers={terrain.name: terrain.cover for terrain in tables.terrain},
        abilities=tables.abilities,
        regions=regions,
        score_to_win=scenario.score_to_win,
        has_economy=scenario.has_economy,
        turn_weeks=scenario.turn_weeks,
        fog=scenario.fog,
        battles=scenario.battles,
        table_points=scenario.table_points,
        pools=house_pools(tables),
    )
    return fog.at_the_start(war)


def _teams(scenario: Scenario) -> list[str]:
    """Return each side's team, spelled as its first side spells it, or an empty name if it has none."""
    spelled: dict[str, str] = {}
    teams = [spelled.setdefault(fold(side.team), side.team) if side.team else "" for side in scenario.sides]
    if teams[0] and len(set(teams)) == 1:
        raise Refusal(f"team: Every side is in {teams[0]}, so it has nobody to fight.")
    return teams


def _with_means(side: Side, written: SideEntry, tables: Tables) -> Side:
    """Give a side its treasury and, if its army came from a world, the limits on what it builds."""
    is_from_a_world = written.population is not None and written.tech_level is not None
    return replace(
        side,
        treasury=written.treasury or 0,
        most_units=sheet_of(written, tables).most_units if is_from_a_world else None,
        pool_binds=written.personnel is not None or None not in (written.population, written.service_percent),
    )


def _side(side: SideEntry, index: int, units: Mapping[str, Unit], points: Mapping[str, Point], tables: Tables) -> Side:
    own = [point for point in points.values() if point.owner == index]
    with entry(f"side {quoted(side.name)}"):
        if side.invader and not any(point.is_way_in for point in own):
            raise Refusal('An invader needs a point with role = "landing zone" or "spaceport".')
        if side.invader and all(point.role is Role.LANDING_ZONE for point in own):
            raise Refusal("An invader needs an objective: a point that is not a landing zone.")
        if side.lift and not side.invader:
            raise Refusal("lift: Only an invader comes from orbit.")
        if not side.invader and not any(point.holder == index for point in own):
            raise Refusal("It holds none of its own points, so it has already lost.")
        largest = max(len(unit.elements) for unit in units.values() if unit.side == index)
        usual = largest // _ELEMENTS_A_STRIKE if side.invader else 0
        strikes = usual if side.strikes is None else side.strikes
        landed = side.invader and any(point.is_way_in and point.holder == index for point in points.values())
        return Side(
            side.name,
            *modifiers(side, tables),
            invader=side.invader,
            strikes=strikes,
            lift=side.lift,
            has_landed=landed,
            pool=_pool(side, [name for unit in units.values() if unit.side == index for name in unit.make_up], tables),
        )


def _pool(side: SideEntry, elements: list[str], tables: Tables) -> int:
    fielded = cost_of(elements, tables).people
    if side.personnel is None:
        return max(0, personnel(side.population or 0, side.service_percent or 0) - fielded)
    if side.personnel < fielded:
        raise Refusal(f"personnel: This counts everyone in service, and the units alone have {fielded:,}.")
    return side.personnel - fielded


def _units(
    scenario: Scenario, teams: list[str], points: Mapping[str, Point], regions: Mapping[str, Region], tables: Tables
) -> dict[str, Unit]:
    atr = {element.name: element.atr for element in tables.elements}
    units: dict[str, Unit] = {}
    element_count = 0
    for index, side in enumerate(scenario.sides):
        with entry(f"side {quoted(side.name)}"):
            mustered = muster(side, tables)
        allies = {other for other, team in enumerate(teams) if other == index or (team and team == teams[index])}
        held = [point for point in points.values() if point.holder in allies]
        for unit, made in zip(side.units, mustered, strict=True):
            with entry(f"side {quoted(side.name)}, unit {quoted(unit.name)}"), entry("at"):
                at, region = _start(unit, index, side.invader, held, points, regions)
            element_count += len(made.elements)
            check_count("elements", element_count, limits.ELEMENTS)
            code = f"U{len(units) + 1}"
            units[code] = Unit(
                code=code,
                name=unit.name,
                side=index,
                echelon=unit.echelon,
                elements=tuple(Element(name, atr[name]) for name in made.elements),
                at=at,
                corps=unit.corps or Corps.REGULAR,
                abilities=made.abilities,
                force=made.force,
                make_up=made.elements,
                own_abilities=len(unit.officer or ()),
                region=region,
                officer_name=unit.officer_name or "",
                general_name=made.general_name,
            )
    return units


def _start(
    unit: UnitEntry,
    side: int,
    invader: bool,
    held: list[Point],
    points: Mapping[str, Point],
    regions: Mapping[str, Region],
) -> tuple[str, str]:
    """Return where a unit starts, and its region. `held` are the points of its side and its allies."""
    typed, rear_of = unit.at or (ORBIT if invader and not unit.region else REAR), unit.region
    by_name = {point.name: point for point in points.values()}
    if fold(typed) in (ORBIT, f"in {ORBIT}"):
        if not invader:
            raise Refusal("Only an invader has units in orbit.")
        return ORBIT, ""
    if fold(typed) in {fold(region.name) for region in regions.values()} - set(map(fold, by_name)):
        typed, rear_of = REAR, typed
    if fold(typed) not in (REAR, f"the {REAR}"):
        point = points.get(typed.strip().upper()) or by_name[choose(typed, by_name, "point")]
        if point not in held:
            raise Refusal(f"{point.name} is another side's point.")
        if rear_of and region_named(rear_of, regions) != point.region:
            raise Refusal(f"{point.name} is in {regions[point.region].name}, and not in the region that the unit has.")
        return point.code, point.region
    if rear_of is None:
        # A side's rear is where its first point is.
        own = (point for point in points.values() if point.holder == side or (invader and point.owner == side))
        return REAR, next((point.region for point in own), "")
    if (region := region_named(rear_of, regions)) not in {point.region for point in held}:
        raise Refusal(f"The side holds no point in {regions[region].name}.")
    return REAR, region
