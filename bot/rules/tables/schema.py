"""What each table holds. The TOML files beside this one explain the columns."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from bot.rules.files import Name, Number, TomlTable, one_of
from bot.rules.tables.ranges import Ranged, covers
from bot.rules.text import fold, quoted

Value = Annotated[Number, Field(ge=0, le=100)]
Positive = Annotated[Number, Field(ge=1, le=100)]
_Markers = tuple[Value, Value, Value]

POINT_TYPES = ("military", "industrial", "social", "political")
EFFECTS = (
    "attack",
    "attrition",
    "defense",
    "tactical adaptation",
    "peacekeeper",
    "invasion specialist",
    "seasoned marine",
    "tactical support",
)


def _distinct(rows: Sequence[Any]) -> Sequence[Any]:
    seen = set()
    for row in rows:
        if fold(row.name) in seen:
            raise ValueError(f"Two rows are named {quoted(row.name)}.")
        seen.add(fold(row.name))
    return rows


_DISTINCT = AfterValidator(_distinct)


class ElementType(TomlTable):
    name: Name
    people: Annotated[Number, Field(ge=1, le=1_000_000)]
    price: Annotated[Number, Field(ge=1, le=1_000_000)]
    ga: Value
    aa: Value
    dv: Value
    df: Value
    atr: Positive
    traits: tuple[Annotated[str, one_of("trait", "marine", "air", "special")], ...] = ()


class WorldSize(Ranged):
    name: Name
    die: Positive
    times: Annotated[Number, Field(ge=1, le=10**11)]


class Service(Ranged):
    percent: Positive


class TechLevel(Ranged):
    level: Annotated[Number, Field(ge=0, le=20)]


class Skill(Ranged):
    modifier: Annotated[Number, Field(ge=-2, le=2)]
    troops: Name
    professionalism: Annotated[float, Field(gt=0, le=5)]


class FieldArmy(TomlTable):
    from_tech: Annotated[Number, Field(ge=0, le=20)]
    infantry: Name
    armor: Name


class Ability(Ranged):
    name: Name
    cost: Annotated[Number, Field(ge=1, le=4)]
    effect: Annotated[str, one_of("effect", *EFFECTS)]
    bonus: Annotated[Number, Field(ge=0, le=10)] = 0
    planetary: bool = False


class Result(Ranged):
    name: Name


class PointType(Ranged):
    name: Annotated[str, one_of("type of point", *POINT_TYPES)]
    kinds: Annotated[tuple[Result, ...], covers(6)]
    reasons: Annotated[tuple[Result, ...], covers(6)]


class Terrain(Ranged):
    name: Name
    cover: Annotated[Number, Field(ge=0, le=10)]


class AimRow(Ranged):
    name: Annotated[str, one_of("aim", "capture", "destroy", "either")]


class Pool(TomlTable):
    """A pool of Stargrunt markers. Each quality counts its markers at leadership 1, 2 and 3."""

    name: Name
    from_size: Positive | None = None
    untrained: _Markers = (0, 0, 0)
    green: _Markers = (0, 0, 0)
    regular: _Markers = (0, 0, 0)
    veteran: _Markers = (0, 0, 0)
    elite: _Markers = (0, 0, 0)

    @model_validator(mode="after")
    def _has_markers(self) -> Self:
        if sum(self.untrained + self.green + self.regular + self.veteran + self.elite) < 2:
            raise ValueError("A pool needs at least two markers.")
        return self


def _starts(key: str, lowest: int) -> AfterValidator:
    """Make a validator for rows that each apply from a number up to the next row's.

    One row must start at `lowest`, and no two may start at the same number.
    """

    def check(rows: Sequence[Any]) -> Sequence[Any]:
        starts = [start for row in rows if (start := getattr(row, key)) is not None]
        if lowest not in starts:
            raise ValueError(f"One row needs {key} = {lowest}, so that every case has a row.")
        if twice := [start for start in starts if starts.count(start) > 1]:
            raise ValueError(f"Two rows have {key} = {twice[0]}.")
        return rows

    return AfterValidator(check)


class Tables(TomlTable):
    elements: Annotated[tuple[ElementType, ...], Field(max_length=200), _DISTINCT]
    worlds: Annotated[tuple[WorldSize, ...], covers(100)]
    service: Annotated[tuple[Service, ...], covers(100)]
    tech_levels: Annotated[tuple[TechLevel, ...], covers(6)]
    skills: Annotated[tuple[Skill, ...], covers(100)]
    field_armies: Annotated[tuple[FieldArmy, ...], Field(max_length=21), _starts("from_tech", 0)]
    abilities: Annotated[tuple[Ability, ...], covers(100), _DISTINCT]
    point_types: Annotated[tuple[PointType, ...], covers(8)]
    terrain: Annotated[tuple[Terrain, ...], covers(100), _DISTINCT]
    aims: Annotated[tuple[AimRow, ...], covers(6)]
    pools: Annotated[tuple[Pool, ...], Field(max_length=25), _DISTINCT, _starts("from_size", 1)]

    @model_validator(mode="after")
    def _agree(self) -> Self:
        elements = {element.name for element in self.elements}
        for number, army in enumerate(self.field_armies, 1):
            if unknown := sorted({army.infantry, army.armor} - elements):
                raise ValueError(f"field_armies, row {number}: There is no element {quoted(unknown[0])}.")
        # These are the ones that every officer may buy, as often as it takes to spend the last point.
        stacking = EFFECTS[:4]
        if not any(row.cost == 1 and row.effect in stacking and not row.planetary for row in self.abilities):
            raise ValueError("abilities: One numeric bonus must cost 1, or an officer could never spend a last point.")
        return self
