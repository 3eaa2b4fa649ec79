"""A scenario file, checked and turned into the first state of a war."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import Entry, Name, Number, entry, one_of, validate
from bot.rules.forces.formations import Echelon, Formation, elements_of
from bot.rules.ground.war import GARRISON_ELEMENT, REAR, Aim, Element, Point, Side, Unit, War
from bot.rules.names import as_code
from bot.rules.tables import Tables
from bot.rules.text import choose, fold, quoted

POINT_TYPES = ("military", "industrial", "social", "political")
_GARRISONS = {Echelon.DIVISION: 27, Echelon.BRIGADE: 9}
_SMALLEST_GARRISON = 3

_Modifier = Annotated[Number, Field(ge=-2, le=2)]
_Garrison = Annotated[Number, Field(ge=0, le=limits.ELEMENTS // limits.POINTS)]


class UnitEntry(Formation):
    at: str = REAR


class PointEntry(Entry):
    name: Name
    type: Annotated[str, one_of("type of point", *POINT_TYPES)] = "military"
    terrain: str = "rural"
    aim: Annotated[Aim, one_of("aim", *Aim)] = Aim.EITHER
    garrison: _Garrison | None = None


class SideEntry(Entry):
    name: Name
    leadership: _Modifier = 0
    tactics: _Modifier = 0
    units: Annotated[tuple[UnitEntry, ...], Field(min_length=1, max_length=limits.UNITS)]
    points: Annotated[tuple[PointEntry, ...], Field(min_length=1, max_length=limits.POINTS)]


class Scenario(Entry):
    title: Name = "A ground war"
    kind: str = "ground"
    turn_limit: Annotated[Number, Field(ge=0, le=10_000)] = 12
    garrison: _Garrison | None = None
    sides: Annotated[tuple[SideEntry, ...], Field(min_length=2, max_length=limits.SIDES)]


def set_up(data: Mapping[str, Any], tables: Tables) -> War:
    scenario = validate(Scenario, data)
    _check_names("side", (side.name for side in scenario.sides))
    _check_names("point", (point.name for side in scenario.sides for point in side.points))
    _check_count("units", sum(len(side.units) for side in scenario.sides), limits.UNITS)
    _check_count("points", sum(len(side.points) for side in scenario.sides), limits.POINTS)
    points = _points(scenario, tables)
    return War(
        title=scenario.title,
        turn=1,
        turn_limit=scenario.turn_limit,
        sides=tuple(Side(side.name, side.leadership, side.tactics) for side in scenario.sides),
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


def _units(scenario: Scenario, points: Mapping[str, Point], tables: Tables) -> dict[str, Unit]:
    atr = {element.name: element.atr for element in tables.elements}
    units: dict[str, Unit] = {}
    element_count = 0
    for index, side in enumerate(scenario.sides):
        with entry(f"side {quoted(side.name)}"):
            _check_names("unit", (unit.name for unit in side.units))
        for unit in side.units:
            with entry(f"side {quoted(side.name)}, unit {quoted(unit.name)}"):
                elements = tuple(Element(name, atr[name]) for name in elements_of(unit, tables))
                with entry("at"):
                    at = _place(unit.at, index, points)
            element_count += len(elements)
            _check_count("elements", element_count, limits.ELEMENTS)
            code = f"U{len(units) + 1}"
            units[code] = Unit(code, unit.name, index, unit.echelon, elements, at)
    return units


def _place(typed: str, side: int, points: Mapping[str, Point]) -> str:
    if fold(typed) in (REAR, f"the {REAR}"):
        return REAR
    by_name = {point.name: point for point in points.values()}
    point = points.get(typed.strip().upper()) or by_name[choose(typed, by_name, "point")]
    if point.holder != side:
        raise Refusal(f"{point.name} is another side's point.")
    return point.code


def _check_names(what: str, names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        folded = fold(name)
        if folded in seen:
            raise Refusal(f"Two {what}s are named {quoted(name)}. Orders could not tell them apart.")
        if " " not in folded and as_code(folded):
            raise Refusal(f"{what} {quoted(name)}: This name looks like a code. Codes are given out in file order.")
        seen.add(folded)


def _check_count(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise Refusal(f"A campaign can have at most {limit:,} {what}.")
