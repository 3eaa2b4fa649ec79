"""An army as a TOML file: one side of a scenario."""

from typing import Annotated, Any

import tomlkit
from pydantic import Field

from bot.rules import limits
from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.files import TomlTable, one_row_a_line, read_toml, validate, value_of
from bot.rules.forces.army import Army, commission, members, modifiers
from bot.rules.forces.building import Change
from bot.rules.forces.formations import Formation
from bot.rules.tables import Tables
from bot.rules.tables.ranges import look_up
from bot.rules.text import choose, listed

_HEADING = "# A Warturn army. Load it with /army import, or paste it into a scenario and add its points.\n"


class _Unit(Formation):
    at: Any = None
    region: Any = None


class _Side(Army):
    units: Annotated[tuple[_Unit, ...], Field(max_length=limits.UNITS)] = ()
    points: Any = None
    invader: Any = None
    strikes: Any = None
    lift: Any = None
    personnel: Any = None
    team: Any = None
    treasury: Any = None


class _File(TomlTable):
    """An army file, which may be a whole scenario. The keys that only a campaign needs are passed over."""

    title: Any = None
    kind: Any = None
    turn_limit: Any = None
    garrison: Any = None
    pace: Any = None
    officers: Any = None
    score_to_win: Any = None
    turn_weeks: Any = None
    fog: Any = None
    economy: Any = None
    battles: Any = None
    table_points: Any = None
    regions: Any = None
    points: Any = None
    sides: Annotated[tuple[_Side, ...], Field(min_length=1, max_length=limits.SIDES)]


def as_toml(army: Army) -> str:
    side = tomlkit.table()
    for key, value in army.model_dump(mode="json", exclude_defaults=True).items():
        side[key] = one_row_a_line(value) if isinstance(value, list) else value
    return f"{_HEADING}[[sides]]\n{side.as_string()}"


def read_army(text: str, side: str | None, tables: Tables, roll: Roll) -> Change:
    """Read the army in a file, and roll whatever it left to chance."""
    data = read_toml(text)
    if not data:
        raise Refusal("That file has no army in it.")
    sides = (validate(_Side, data),) if value_of(data, "sides") is None else validate(_File, data).sides
    names = [each.name for each in sides]
    if side is None and len(sides) > 1:
        raise Refusal(f"That file has several sides. Say which with the side option: {listed(names, 'or')}.")
    written = sides[0 if side is None else names.index(choose(side, names, "side"))]
    news = [f"Imported {written.name}."]
    if written.points or any(unit.at for unit in written.units):
        news.append("An army has no points, so those and its units' places were left out.")
    army = validate(
        Army, written.model_dump(include=set(Army.model_fields), exclude={"units": {"__all__": {"at", "region"}}})
    )
    modifiers(army, tables)
    if army.tech_level is None:
        army = army.but(tech_level=look_up(tables.tech_levels, face := roll(6)).level)
        news.append(f"It had no tech level, so I rolled one (house rule): d6={face} gives {army.tech_level}.")
    army, rolled = commission(army, tables, roll)
    return Change(_with_full_names(army), " ".join(news), rolled=rolled)


def _with_full_names(army: Army) -> Army:
    """Write out the names of each force's divisions in full.

    A file may give only part of a name, which a later unit could come to share.
    """
    forces = []
    for force in army.forces:
        divisions, host = members(force, army)
        names = {"divisions": tuple(unit.name for unit in divisions), "rides_with": force.rides_with and host.name}
        forces.append(force.model_copy(update=names))
    return army.but(forces=tuple(forces))
