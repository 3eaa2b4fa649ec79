"""The keys of a ground war's scenario file."""

from typing import Annotated

from pydantic import Field

from bot.rules import limits
from bot.rules.files import Name, Number, TomlTable, one_of
from bot.rules.forces.army import Army, RollThem
from bot.rules.forces.formations import Formation
from bot.rules.forces.worlds import MOST_PEOPLE
from bot.rules.ground.economy import MOST_TREASURY, WEEKS_A_YEAR
from bot.rules.ground.parts import Aim, Battles, Pace, Role
from bot.rules.ground.war import TABLE_POINTS
from bot.rules.tables.schema import POINT_TYPES

MOST_GARRISON = limits.ELEMENTS // limits.POINTS
MOST_TURNS = 10_000
MOST_TABLE_POINTS = 1_000_000
MOST_VALUE, MOST_INCOME, MOST_SCORE = 1_000, 1_000_000, 10**8

_Garrison = Annotated[Number, Field(ge=0, le=MOST_GARRISON)]


class UnitEntry(Formation):
    at: str | None = None
    """Where the unit starts. By default that is the rear, or orbit for an invader. A region's name is its rear."""
    region: str | None = None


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
    region: Name | None = None
    value: Annotated[Number, Field(ge=0, le=MOST_VALUE)] = 0
    income: Annotated[Number, Field(ge=0, le=MOST_INCOME)] = 0
    recruits: Annotated[Number, Field(ge=0, le=MOST_INCOME)] = 0


class RegionEntry(TomlTable):
    name: Name
    borders: Annotated[tuple[str, ...], Field(max_length=limits.REGIONS)] = ()
    """A border runs both ways, so only one of its two regions need list it."""


class SideEntry(Army):
    invader: bool = False
    team: Name | None = None
    treasury: Annotated[Number, Field(ge=0, le=MOST_TREASURY)] | None = None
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
    score_to_win: Annotated[Number, Field(ge=0, le=MOST_SCORE)] = 0
    turn_weeks: Annotated[Number, Field(ge=1, le=WEEKS_A_YEAR)] = 1
    fog: bool = False
    economy: bool = True
    """With this off, treasuries, incomes and recruits are passed over."""
    battles: Annotated[Battles, one_of("way to settle battles", *Battles)] = Battles.DICE
    table_points: Annotated[Number, Field(ge=1, le=MOST_TABLE_POINTS)] = TABLE_POINTS
    regions: Annotated[tuple[RegionEntry, ...], Field(max_length=limits.REGIONS)] = ()
    points: Annotated[tuple[PointEntry, ...], Field(max_length=limits.POINTS)] = ()
    """The neutral points. Their codes come after those of the sides' points."""
    sides: Annotated[tuple[SideEntry, ...], Field(min_length=2, max_length=limits.SIDES)]

    @property
    def has_economy(self) -> bool:
        points = (*self.points, *(point for side in self.sides for point in side.points))
        has_means = any(side.treasury is not None for side in self.sides) or any(point.income for point in points)
        return self.economy and has_means
