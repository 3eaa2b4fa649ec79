"""A random war: a world, its army, regions and points, and an invader that is a match for it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any

from bot.rules.dice.stream import Dice, Roll
from bot.rules.errors import Refusal
from bot.rules.forces.formations import Corps, Cost, Echelon, Formation, cost_of, elements_of
from bot.rules.forces.worlds import INPUTS, World, field_army, next_name, roll_world
from bot.rules.ground.economy import MOST_TREASURY
from bot.rules.ground.parts import Role
from bot.rules.ground.points import LANDING_ZONES, RolledPoint, place_names, roll_points
from bot.rules.ground.scenario_file import MOST_GARRISON, MOST_INCOME
from bot.rules.ground.war import GARRISON_ELEMENT
from bot.rules.tables import Tables

INVADER_PERCENT = 104
"""The invader's RP, as a percentage of those of the defending army with its special forces."""
PERCENT_AN_OBJECTIVE = 4
"""The percentage that the invader gets on top for each objective that it must take."""
GARRISON_PERCENT = 6
"""A garrison's RP, as a percentage of those of the defending army with its special forces."""
TURN_LIMIT = 12
TURN_WEEKS = 4
TREASURY_PERCENT = 6
"""Each side's treasury, as a percentage of the RP of the defending army with its special forces."""
INCOME_PERCENT = 1
"""The income of an industrial point or a way in, on the same scale. A way in so pays for an invader's upkeep."""
POOL_PERCENT, RECRUITS_PERCENT = 15, 3
"""The invader's spare personnel, and a social point's recruits a turn, as percentages of the people in its units."""
INVASION_VALUE, POLITICAL_VALUE = 10, 1
"""The value of each point that the invader has come for, landing zones included, and what a political point adds."""
MILITARY_GARRISON_PERCENT = 150
_POINTS_A_REGION, _FEWEST_REGIONS = 3, 3
_LANDS = ("Coast", "Plains", "Highlands", "Basin", "Marches", "Peninsula")
_TEAM = "special forces"
_FEWEST_UNITS = 3
_MOST_TRIES = 200


def random_scenario(tables: Tables, dice: Dice) -> dict[str, Any]:
    world, army = _world(tables, dice.stream("world"))
    names = place_names(dice.stream("names"))
    title = f"The Invasion of {next(names)}"
    own, wanted = (roll_points(tables, dice, invader=invader).points for invader in (False, True))
    team = cost_of([_TEAM], tables)
    price = _cost(army, tables).price + team.price
    percent = INVADER_PERCENT + PERCENT_AN_OBJECTIVE * (len(wanted) - LANDING_ZONES)
    invaders = _invaders(army[0], price * percent // 100 - team.price, tables)
    people = _cost(invaders, tables).people + team.people
    garrison = price * GARRISON_PERCENT // 100 // cost_of([GARRISON_ELEMENT], tables).price
    garrison = min(max(1, garrison), MOST_GARRISON)
    points = [_point(point, next(names)) | _yields(point, price, people, garrison) for point in (*wanted, *own)]
    regions = _regions(points, names, dice.stream("regions"))

    treasury = {"treasury": min(price * TREASURY_PERCENT // 100, MOST_TREASURY)}
    defender = {"name": "Defender", **{key: getattr(world, key) for key in INPUTS}, **treasury}
    # The invader's leader and troops are as good as the world's, so that RP alone sets the balance.
    invader = {"name": "Invader", "invader": True, "leadership": world.leadership, "tactics": world.tactics}
    # Its people are given as a world's are, so that a fielded army brings its own in their place.
    invader |= {"population": people * (100 + POOL_PERCENT) // 100, "service_percent": 100, **treasury}
    posted = zip(_units(army, "Commandos"), cycle(regions), strict=False)
    sides = [
        invader | {"units": _units(invaders, "Pathfinders"), "points": points[: len(wanted)]},
        defender
        | {"units": [unit | {"region": region["name"]} for unit, region in posted], "points": points[len(wanted) :]},
    ]
    terms = {"turn_limit": TURN_LIMIT, "turn_weeks": TURN_WEEKS, "garrison": garrison, "regions": regions}
    # Whoever has half of all that the war could yield can no longer be overtaken.
    terms["score_to_win"] = sum(point.get("value", 0) for point in points) * TURN_LIMIT // 2
    return {"title": title, "kind": "ground", "officers": "roll", **terms, "sides": sides}


def _yields(point: RolledPoint, price: int, people: int, garrison: int) -> dict[str, int]:
    """Give a point what its type and its role bring, in proportion to the armies' RP and people."""
    is_way_in = point.role in (Role.LANDING_ZONE, Role.SPACEPORT)
    is_a_base = point.type == "military" and point.role is not Role.LANDING_ZONE
    keys = {
        "value": INVASION_VALUE * bool(point.role) + POLITICAL_VALUE * (point.type == "political"),
        "income": min((is_way_in + (point.type == "industrial")) * price * INCOME_PERCENT // 100, MOST_INCOME),
        "recruits": min((point.type == "social") * people * RECRUITS_PERCENT // 100, MOST_INCOME),
        "garrison": min(is_a_base * (garrison * MILITARY_GARRISON_PERCENT + 50) // 100, MOST_GARRISON),
    }
    return {key: number for key, number in keys.items() if number}


def _regions(points: Sequence[dict[str, Any]], names: Iterator[str], roll: Roll) -> list[dict[str, Any]]:
    """Make a strip of regions, each of which borders the two before it, and deal the points out among them.

    They are dealt in rounds, so every region gets some, and the landing zones, which come first, lie apart.
    """
    count = min(max(_FEWEST_REGIONS, len(points) // _POINTS_A_REGION), len(_LANDS))
    lands = list(_LANDS)
    regions = [f"{next(names)} {lands.pop(roll(len(lands)) - 1)}" for _ in range(count)]
    waiting: list[str] = []
    for point in points:
        waiting = waiting or list(regions)
        point["region"] = waiting.pop(roll(len(waiting)) - 1)
    return [{"name": name, "borders": regions[max(0, number - 2) : number]} for number, name in enumerate(regions)]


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
        while (price := _cost([unit := _invader(model, echelon, units, tables)], tables).price) <= budget:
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


def _cost(units: Iterable[Formation], tables: Tables) -> Cost:
    return cost_of([name for unit in units for name in elements_of(unit, tables)], tables)


def _units(army: Sequence[Formation], special_forces: str) -> list[dict[str, Any]]:
    team = Formation(name=special_forces, echelon=Echelon.BATTALION, elements=(_TEAM,))
    return [unit.model_dump(mode="json", exclude_defaults=True) for unit in (*army, team)]


def _point(point: RolledPoint, name: str) -> dict[str, Any]:
    keys = ("type", "kind", "reason", "terrain", "aim", "role")
    return {"name": name} | {key: str(value) for key in keys if (value := getattr(point, key))}
