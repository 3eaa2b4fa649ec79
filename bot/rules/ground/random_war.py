"""A random war: a world, its army and points, and an invader that is a match for it."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from bot.rules.dice.stream import Dice, Roll
from bot.rules.errors import Refusal
from bot.rules.forces.formations import Corps, Echelon, Formation, cost_of, elements_of
from bot.rules.forces.worlds import World, field_army, next_name, roll_world
from bot.rules.ground.points import RolledPoint, place_names, roll_points
from bot.rules.tables import Tables

INVADER_PERCENT = 180
"""The invader's RP, as a share of the defending army's."""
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
    invaders = _invaders(army[0].echelon, _price(army, tables) * INVADER_PERCENT // 100, tables)
    inputs = ("population", "service_percent", "tech_level", "command_skill", "unit_skill")
    defender = {"name": "Defender", **{key: getattr(world, key) for key in inputs}, "points": own}
    # The invader's leader and troops are as good as the world's, so that RP alone sets the balance.
    invader = {"name": "Invader", "invader": True, "leadership": world.leadership, "tactics": world.tactics}
    sides = [
        invader | {"units": _units(invaders, "Pathfinders"), "points": wanted},
        defender | {"units": _units(army, "Commandos")},
    ]
    return {"title": title, "kind": "ground", "officers": "roll", "sides": sides}


def _world(tables: Tables, roll: Roll) -> tuple[World, Sequence[Formation]]:
    for _ in range(_MOST_TRIES):
        world = roll_world(tables, roll)
        if len(army := field_army(world, tables)) >= _FEWEST_UNITS:
            return world, army
    raise Refusal(f"This server's tables do not give a world that can field {_FEWEST_UNITS} units.")


def _invaders(largest: Echelon | None, budget: int, tables: Tables) -> list[Formation]:
    """Whole units of the defender's echelon, every other one Expeditionary, then smaller ones for the remainder."""
    echelons = list(Echelon)
    units: list[Formation] = []
    for echelon in reversed(echelons[1 : echelons.index(largest or Echelon.REGIMENT) + 1]):
        for _ in count():
            corps, noun = (Corps.REGULAR, "Line") if len(units) % 2 else (Corps.EXPEDITIONARY, "Marine")
            name = next_name(f"{noun} {echelon}", (unit.name for unit in units))
            unit = Formation(name=name, echelon=echelon, corps=corps)
            if (price := _price([unit], tables)) > budget:
                break
            units.append(unit)
            budget -= price
    return units


def _price(units: Iterable[Formation], tables: Tables) -> int:
    return sum(cost_of(elements_of(unit, tables), tables).price for unit in units)


def _units(army: Sequence[Formation], special_forces: str) -> list[dict[str, Any]]:
    team = Formation(name=special_forces, echelon=Echelon.BATTALION, elements=("special forces",))
    return [unit.model_dump(mode="json", exclude_defaults=True) for unit in (*army, team)]


def _point(point: RolledPoint, name: str) -> dict[str, Any]:
    keys = ("type", "kind", "reason", "terrain", "aim", "role")
    return {"name": name} | {key: str(value) for key in keys if (value := getattr(point, key))}
