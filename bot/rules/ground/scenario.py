"""A scenario file, checked and turned into the first state of a war."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.rules import limits
from bot.rules.dice.stream import SEED_BYTES, Dice
from bot.rules.errors import Refusal
from bot.rules.files import Entry, Name, Number, entry, one_of, validate
from bot.rules.forces.army import Army, RollThem, check_count, check_names, commission, modifiers, muster
from bot.rules.forces.formations import Corps, Echelon, Formation
from bot.rules.ground.war import GARRISON_ELEMENT, REAR, Aim, Element, Point, Side, Unit, War
from bot.rules.tables import Tables
from bot.rules.text import choose, fold, quoted

POINT_TYPES = ("military", "industrial", "social", "political")
_GARRISONS = {Echelon.DIVISION: 27, Echelon.BRIGADE: 9}
_SMALLEST_GARRISON = 3

_Garrison = Annotated[Number, Field(ge=0, le=limits.ELEMENTS // limits.POINTS)]


class UnitEntry(Formation):
    at: str = REAR


class PointEntry(Entry):
    name: Name
    type: Annotated[str, one_of("type of point", *POINT_TYPES)] = "military"
    terrain: str = "rural"
    aim: Annotated[Aim, one_of("aim", *Aim)] = Aim.EITHER
    garrison: _Garrison | None = None


class SideEntry(Army):
    units: Annotated[tuple[UnitEntry, ...], Field(min_length=1, max_length=limits.UNITS)]
    points: Annotated[tuple[PointEntry, ...], Field(min_length=1, max_length=limits.POINTS)]


class Scenario(Entry):
    title: Name = "A ground war"
    kind: str = "ground"
    turn_limit: Annotated[Number, Field(ge=0, le=10_000)] = 12
    garrison: _Garrison | None = None
    officers: RollThem | None = None
    sides: Annotated[tuple[SideEntry, ...], Field(min_length=2, max_length=limits.SIDES)]


def settle(data: Mapping[str, Any], tables: Tables, dice: Dice | None = None) -> dict[str, Any]:
    """The scenario with its officers rolled, so that it sets up the same war every time."""
    return _settled(data, tables, dice).model_dump(mode="json", exclude_defaults=True)


def army_of(settled: Mapping[str, Any], side: int) -> Army:
    return validate(SideEntry, settled["sides"][side])


def with_army(settled: Mapping[str, Any], side: int, army: Army) -> dict[str, Any]:
    """The side keeps its name, its points and the terms that the scenario set it. Its new units start in the rear."""
    sides = list(settled["sides"])
    kept = {key: sides[side][key] for key in ("name", "points", "budget", "officers") if key in sides[side]}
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
    """Without dice, officers are rolled from a fixed seed."""
    scenario = _settled(data, tables, dice)
    check_names("side", (side.name for side in scenario.sides))
    check_names("point", (point.name for side in scenario.sides for point in side.points))
    check_count("points", sum(len(side.points) for side in scenario.sides), limits.POINTS)
    points = _points(scenario, tables)
    return War(
        title=scenario.title,
        turn=1,
        turn_limit=scenario.turn_limit,
        sides=tuple(_side(side, tables) for side in scenario.sides),
        units=_units(scenario, points, tables),
        points=points,
        element_types={element.name: element for element in tables.elements},
    )


def _points(scenario: Scenario, tables: Tables) -> dict[str, Point]:
    echelons = {unit.echelon for side in scenario.sides for unit in side.units}
    by_echelon = next((size for echelon, size in _GARRISONS.items() if echelon in echelons), _SMALLEST_GARRISON)
    guard = next(Element(kind.name, kind.atr) for kind in tables.elements if kind.name == GARRISON_ELEMENT)
    cover = {terrain.name: terrain.cover for terrain in tables.terrain}
    points: dict[str, Point] = {}
    for index, side in enumerate(scenario.sides):
        for point in side.points:
            with entry(f"side {quoted(side.name)}, point {quoted(point.name)}, terrain"):
                terrain = choose(point.terrain, cover, "terrain")
            size = next(size for size in (point.garrison, scenario.garrison, by_echelon) if size is not None)
            code = f"P{len(points) + 1}"
            points[code] = Point(
                code, point.name, point.type, terrain, cover[terrain], point.aim, index, index, (guard,) * size, size
            )
    return points


def _side(side: SideEntry, tables: Tables) -> Side:
    with entry(f"side {quoted(side.name)}"):
        return Side(side.name, *modifiers(side, tables))


def _units(scenario: Scenario, points: Mapping[str, Point], tables: Tables) -> dict[str, Unit]:
    atr = {element.name: element.atr for element in tables.elements}
    units: dict[str, Unit] = {}
    element_count = 0
    for index, side in enumerate(scenario.sides):
        with entry(f"side {quoted(side.name)}"):
            mustered = muster(side, tables)
        for unit, made in zip(side.units, mustered, strict=True):
            with entry(f"side {quoted(side.name)}, unit {quoted(unit.name)}"), entry("at"):
                at = _place(unit.at, index, points)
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
            )
    return units


def _place(typed: str, side: int, points: Mapping[str, Point]) -> str:
    if fold(typed) in (REAR, f"the {REAR}"):
        return REAR
    by_name = {point.name: point for point in points.values()}
    point = points.get(typed.strip().upper()) or by_name[choose(typed, by_name, "point")]
    if point.holder != side:
        raise Refusal(f"{point.name} is another side's point.")
    return point.code
