"""A random war: a world, its army and points, and an invader that is a match for it."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.rules.dice.stream import Dice, Roll
from bot.rules.errors import Refusal
from bot.rules.forces.formations import Corps, Echelon, Formation, cost_of, elements_of
from bot.rules.forces.worlds import INPUTS, World, field_army, next_name, roll_world
from bot.rules.ground.points import LANDING_ZONES, RolledPoint, place_names, roll_points
from bot.rules.ground.scenario_file import MOST_GARRISON
from bot.rules.ground.war import GARRISON_ELEMENT
from bot.rules.tables import Tables

INVADER_PERCENT = 110
"""The invader's RP, as a percentage of those of the defending army with its special forces."""
PERCENT_AN_OBJECTIVE = 4
"""The percentage that the invader gets on top for each objective that it must take."""
GARRISON_PERCENT = 6
"""A garrison's RP, as a percentage of those of the defending army with its special forces."""
TURN_LIMIT = 15
_TEAM = "special forces"
_FEWEST_UNITS = 3
_MOST_TRIES = 200


def random_scenario(tables: Tables, dice: Dice) -> dict[str, Any]:
    world, army = _world(tables, dice.stream("world"))
    names = place_names(dice.stream("names"))
    title = f"The Invasion of {next(names)}"
    own, wanted = (
        [_point(point, next(names)) for point in roll_points(tables, dice, invader=invader).points]
        for invader in (False, True)
    )
    team = cost_of([_TEAM], tables).price
    price = _price(army, tables) + team
    percent = INVADER_PERCENT + PERCENT_AN_OBJECTIVE * (len(wanted) - LANDING_ZONES)
    invaders = _invaders(army[0], price * percent // 100 - team, tables)
    garrison = price * GARRISON_PERCENT // 100 // cost_of([GARRISON_ELEMENT], tables).price
    defender = {"name": "Defender", **{key: getattr(world, key) for key in INPUTS}, "points": own}
    # The invader's leader and troops are as good as the world's, so that RP alone sets the balance.
    invader = {"name": "Invader", "invader": True, "leadership": world.leadership, "tactics": world.tactics}
    sides = [
        invader | {"units": _units(invaders, "Pathfinders"), "points": wanted},
        defender | {"units": _units(army, "Commandos")},
    ]
    terms = {"turn_limit": TURN_LIMIT, "garrison": min(max(1, garrison), MOST_GARRISON)}
    return {"title": title, "kind": "ground", "officers": "roll", **terms, "sides": sides}


def _world(tables: Tables, roll: Roll) -> tuple[World, Sequence[Formation]]:
    for _ in range(_MOST_TRIES):
        world = roll_world(tables, roll)
        if len(army := field_army(world, tables)) >= _FEWEST_UNITS:
            return world, army
    raise Refusal(f"This server's tables do not give a world that can field {_FEWEST_UNITS} units.")


def _invaders(model: Formation, budget: int, tables: Tables) -> list[Formation]:
    """Spend the invader's budget on whole units like the defender's, and the remainder on smaller ones.

    Every other unit is Expeditionary.
    """
    echelons = list(Echelon)
    units: list[Formation] = []
    for echelon in reversed(echelons[1 : echelons.index(model.echelon or Echelon.REGIMENT) + 1]):
        while (price := _price([unit := _invader(model, echelon, units, tables)], tables)) <= budget:
            units.append(unit)
            budget -= price
    # What would not buy a regiment joins the last unit as battalions.
    infantry = elements_of(units[-1], tables)[0]
    if spare := budget // cost_of([infantry], tables).price:
        units[-1] = units[-1].model_copy(update={"elements": (infantry,) * spare})
    return units


def _invader(model: Formation, echelon: Echelon, earlier: Sequence[Formation], tables: Tables) -> Formation:
    corps, noun = (Corps.REGULAR, "Line") if len(earlier) % 2 else (Corps.EXPEDITIONARY, "Marine")
    name = next_name(f"{noun} {echelon}", (unit.name for unit in earlier))
    armor = None if echelon is Echelon.REGIMENT else model.armor
    unit = Formation(name=name, echelon=echelon, corps=corps, infantry=model.infantry, armor=armor)
    try:
        elements_of(unit, tables)
    except Refusal:
        # Heavy infantry have no marine form, so the corps' usual marines go instead.
        return unit.model_copy(update={"infantry": None})
    return unit


def _price(units: Iterable[Formation], tables: Tables) -> int:
    return sum(cost_of(elements_of(unit, tables), tables).price for unit in units)


def _units(army: Sequence[Formation], special_forces: str) -> list[dict[str, Any]]:
    team = Formation(name=special_forces, echelon=Echelon.BATTALION, elements=(_TEAM,))
    return [unit.model_dump(mode="json", exclude_defaults=True) for unit in (*army, team)]


def _point(point: RolledPoint, name: str) -> dict[str, Any]:
    keys = ("type", "kind", "reason", "terrain", "aim", "role")
    return {"name": name} | {key: str(value) for key in keys if (value := getattr(point, key))}
