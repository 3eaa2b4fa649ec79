"""A scenario file, checked and turned into the first state of a war."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.rules import limits
from bot.rules.dice.stream import SEED_BYTES, Dice
from bot.rules.errors import Refusal
from bot.rules.files import Name, Number, TomlTable, entry, one_of, validate
from bot.rules.forces.army import Army, RollThem, commission, modifiers, muster
from bot.rules.forces.formations import Corps, Echelon, Formation, cost_of
from bot.rules.forces.worlds import MOST_PEOPLE, personnel
from bot.rules.ground.war import GARRISON_ELEMENT, ORBIT, REAR, Aim, Element, Pace, Point, Role, Side, Unit, War
from bot.rules.limits import check_count
from bot.rules.reading.names import check_names
from bot.rules.tables import Tables
from bot.rules.tables.schema import POINT_TYPES
from bot.rules.text import choose, fold, quoted

_GARRISONS = {Echelon.DIVISION: 27, Echelon.BRIGADE: 9}
_SMALLEST_GARRISON = 3
_ELEMENTS_A_STRIKE = 3

MOST_GARRISON = limits.ELEMENTS // limits.POINTS
MOST_TURNS = 10_000

_Garrison = Annotated[Number, Field(ge=0, le=MOST_GARRISON)]


class UnitEntry(Formation):
    at: str | None = None
    """Where the unit starts. By default that is the rear, or orbit for an invader."""


class PointEntry(TomlTable):
    name: Name
    type: Annotated[str, one_of("type of point", *POINT_TYPES)] = "military"
    terrain: str = "rural"
    aim: Annotated[Aim, one_of("aim", *Aim)] | None = None
    garrison: _Garrison | None = None
    kind: Name | None = None
    reason: Name | None = None
    role: Annotated[Role, one_of("role", *Role)] | None = None
    held_by: str | None = None


class SideEntry(Army):
    invader: bool = False
    strikes: Annotated[Number, Field(ge=0, le=limits.ELEMENTS)] | None = None
    lift: Annotated[Number, Field(ge=1, le=limits.ELEMENTS)] | None = None
    personnel: Annotated[Number, Field(ge=0, le=MOST_PEOPLE)] | None = None
    """Everyone in service, in a unit or not. By default, the share of the population that serves."""
    units: Annotated[tuple[UnitEntry, ...], Field(min_length=1, max_length=limits.UNITS)]
    points: Annotated[tuple[PointEntry, ...], Field(min_length=1, max_length=limits.POINTS)]


class Scenario(TomlTable):
    title: Name = "A ground war"
    kind: str = "ground"
    turn_limit: Annotated[Number, Field(ge=0, le=MOST_TURNS)] = 12
    garrison: _Garrison | None = None
    pace: Annotated[Pace, one_of("pace", *Pace)] = Pace.SINGLE
    officers: RollThem | None = None
    sides: Annotated[tuple[SideEntry, ...], Field(min_length=2, max_length=limits.SIDES)]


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
    terms = ("name", "points", "budget", "officers", "invader", "strikes", "lift", "personnel")
    kept = {key: sides[side][key] for key in terms if key in sides[side]}
    sides[side] = army.model_dump(mode="json", exclude_defaults=True, exclude={"budget"}) | kept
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
    check_names("point", (point.name for side in scenario.sides for point in side.points))
    check_count("points", sum(len(side.points) for side in scenario.sides), limits.POINTS)
    points = _points(scenario, tables)
    units = _units(scenario, points, tables)
    return War(
        title=scenario.title,
        turn=1,
        turn_limit=scenario.turn_limit,
        sides=tuple(_side(side, index, units, points, tables) for index, side in enumerate(scenario.sides)),
        units=units,
        pace=scenario.pace,
        points=points,
        element_types={element.name: element for element in tables.elements},
        covers={terrain.name: terrain.cover for terrain in tables.terrain},
        abilities=tables.abilities,
    )


def _points(scenario: Scenario, tables: Tables) -> dict[str, Point]:
    echelons = {unit.echelon for side in scenario.sides for unit in side.units}
    by_echelon = next((size for echelon, size in _GARRISONS.items() if echelon in echelons), _SMALLEST_GARRISON)
    guard = next(Element(kind.name, kind.atr) for kind in tables.elements if kind.name == GARRISON_ELEMENT)
    cover = {terrain.name: terrain.cover for terrain in tables.terrain}
    points: dict[str, Point] = {}
    for index, side in enumerate(scenario.sides):
        for point in side.points:
            where = f"side {quoted(side.name)}, point {quoted(point.name)}"
            with entry(f"{where}, terrain"):
                terrain = choose(point.terrain, cover, "terrain")
            with entry(where):
                _check_role(side, point)
                holder = _first_holder(scenario, index, point)
            size = next(size for size in (point.garrison, scenario.garrison, by_echelon) if size is not None)
            code = f"P{len(points) + 1}"
            points[code] = Point(
                code=code,
                name=point.name,
                type=point.type,
                terrain=terrain,
                cover=cover[terrain],
                aim=point.aim or (Aim.CAPTURE if side.invader else Aim.EITHER),
                owner=index,
                holder=holder,
                garrison=(guard,) * size,
                full_garrison=size,
                role=point.role or (Role.OBJECTIVE if side.invader else None),
                about="; ".join(filter(None, (point.kind, point.reason))),
            )
    return points


def _check_role(side: SideEntry, point: PointEntry) -> None:
    if point.role and not side.invader:
        raise Refusal("role: Only an invader's points have one. List it under a side with invader = true.")
    if side.invader and point.aim not in (None, Aim.CAPTURE):
        raise Refusal("aim: An invader's points can only be captured.")


def _first_holder(scenario: Scenario, owner: int, point: PointEntry) -> int:
    names = [side.name for side in scenario.sides]
    if point.held_by:
        with entry("held_by"):
            return names.index(choose(point.held_by, names, "side"))
    planetary = [index for index, side in enumerate(scenario.sides) if not side.invader]
    if not planetary:
        raise Refusal("Nobody holds it: a war needs a side that is not an invader.")
    return owner if owner in planetary else planetary[0]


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


def _units(scenario: Scenario, points: Mapping[str, Point], tables: Tables) -> dict[str, Unit]:
    atr = {element.name: element.atr for element in tables.elements}
    units: dict[str, Unit] = {}
    element_count = 0
    for index, side in enumerate(scenario.sides):
        with entry(f"side {quoted(side.name)}"):
            mustered = muster(side, tables)
        for unit, made in zip(side.units, mustered, strict=True):
            with entry(f"side {quoted(side.name)}, unit {quoted(unit.name)}"), entry("at"):
                at = _place(unit.at or (ORBIT if side.invader else REAR), index, side.invader, points)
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
            )
    return units


def _place(typed: str, side: int, invader: bool, points: Mapping[str, Point]) -> str:
    if fold(typed) in (ORBIT, f"in {ORBIT}"):
        if not invader:
            raise Refusal("Only an invader has units in orbit.")
        return ORBIT
    if fold(typed) in (REAR, f"the {REAR}"):
        return REAR
    by_name = {point.name: point for point in points.values()}
    point = points.get(typed.strip().upper()) or by_name[choose(typed, by_name, "point")]
    if point.holder != side:
        raise Refusal(f"{point.name} is another side's point.")
    return point.code
