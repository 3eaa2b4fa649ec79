"""A rolled war for named sides. It is fair because every side has the same army, and the same place on a round map."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.rules.dice.stream import Dice, Roll
from bot.rules.files import validate
from bot.rules.forces.army import Army, commission
from bot.rules.forces.formations import ROLL, Echelon, Formation
from bot.rules.forces.worlds import ordinal
from bot.rules.ground.points import place_names
from bot.rules.ground.random_war import random_scenario
from bot.rules.ground.scenario_file import Scenario
from bot.rules.tables import Tables
from bot.rules.tables.ranges import look_up
from bot.rules.text import fold

TURN_LIMIT, TURN_WEEKS, TREASURY = 8, 4, 200
KEPT = ("title", "turn_limit", "turn_weeks", "fog", "economy", "pace", "battles", "table_points")
KEPT_OF_A_SIDE = ("name", "team", "budget")
"""The keys that a reroll leaves as they were."""


class Size(NamedTuple):
    """What each side has, and the points in its home, in each march between two homes, and in the centre."""

    brigades: int
    regiments: int
    teams: int
    home: int
    march: int
    centre: int


SIZES = {"small": Size(0, 3, 0, 2, 1, 1), "medium": Size(0, 4, 1, 2, 1, 2), "large": Size(2, 4, 1, 3, 2, 3)}
USUAL_SIZE = "medium"


class _Site(NamedTuple):
    type: str
    value: int
    income: int
    garrison: int


_HOME = (_Site("political", 2, 30, 5), _Site("industrial", 1, 60, 3), _Site("social", 1, 30, 3))
_MARCH = (_Site("military", 2, 20, 2), _Site("industrial", 1, 40, 2))
_CENTRE = (_Site("political", 3, 20, 3), _Site("industrial", 2, 40, 2), _Site("social", 2, 20, 2))
_MOST_AROUND_A_CENTRE = 5
"""With a centre, the map of six sides would not fit one picture."""
_HOMELANDS = ("Coast", "Plains", "Highlands", "Vale", "Downs", "Peninsula")
_MARCHES = ("Marches", "Gap", "Wastes", "Fens")
_NOUNS = ("Guards", "Rifles", "Lancers", "Grenadiers", "Rangers", "Hussars", "Fusiliers", "Dragoons")
_WEIGHTS = ("light", "medium", "heavy")
_SUPPORT = ("artillery", "light armor", "medium armor", "heavy armor", "VTOL")


def scenario_for(sides: Sequence[str], teams: Sequence[str], size: str, tables: Tables, dice: Dice) -> dict[str, Any]:
    """Roll a ring of homes, with a neutral march between each two, around a neutral centre. Allies are neighbours."""
    scale, names, roll = SIZES[size], place_names(dice.stream("names")), dice.stream("places")
    army, land = _army(scale, tables, dice.stream("army")), _Land(scale, names, tables, roll)
    title, centre = f"The War for {next(names)}", f"{next(names)} Basin"
    hub = [centre] * (len(sides) <= _MOST_AROUND_A_CENTRE)
    neutral = land.points(_CENTRE[: scale.centre], centre) if hub else []
    ring = sorted(range(len(sides)), key=lambda side: teams.index(teams[side]) if teams[side] else side)
    entries, homes, marches = {}, [], []
    for side in ring:
        homes.append(home := f"{next(names)} {_pick(_HOMELANDS, roll)}")
        marches.append(march := f"{next(names)} {_pick(_MARCHES, roll)}")
        own = land.points(_HOME[: scale.home], home)
        if len(sides) == 2:
            # Two armies could otherwise pass each other, and end the war on turn 2.
            own[0]["garrison"] *= 2
        neutral += land.points(_MARCH[: scale.march], march)
        units = [
            unit | {"name": f"{ordinal(side * len(army) + number + 1)} {unit['name']}"}
            for number, unit in enumerate(army)
        ]
        for unit, point in zip(units, own, strict=False):
            unit["at"] = point["name"]
        team = {"team": teams[side]} if teams[side] else {}
        entries[side] = {"name": sides[side], **team, "treasury": TREASURY, "units": units, "points": own}
    regions: list[dict[str, Any]] = [{"name": name} for name in hub]
    for place, (home, march) in enumerate(zip(homes, marches, strict=True)):
        regions.append({"name": home, "borders": [marches[place - 1], march]})
        regions.append({"name": march, "borders": [*hub, marches[place - 1]]})
    terms = {"title": title, "kind": "ground", "turn_limit": TURN_LIMIT, "turn_weeks": TURN_WEEKS, "officers": ROLL}
    return terms | {"regions": regions, "points": neutral, "sides": [entries[side] for side in sorted(entries)]}


def rolled_again(settled: Mapping[str, Any], size: str | None, tables: Tables, dice: Dice) -> dict[str, Any]:
    """Roll a war with another's sides and options. One with no size is an invasion, for as long as it has two sides."""
    old = settled["sides"]
    if size is None and len(old) == 2:
        new = random_scenario(tables, dice)
    else:
        names, teams = [side["name"] for side in old], [fold(side.get("team", "")) for side in old]
        new = scenario_for(names, teams, size or USUAL_SIZE, tables, dice)
    sides = [
        side | {key: was[key] for key in KEPT_OF_A_SIDE if key in was}
        for side, was in zip(new["sides"], old, strict=True)
    ]
    return new | validate(Scenario, settled).model_dump(mode="json", include=set(KEPT)) | {"sides": sides}


def _pick(among: Sequence[str], roll: Roll) -> str:
    return among[roll(len(among)) - 1]


def _army(scale: Size, tables: Tables, roll: Roll) -> list[dict[str, Any]]:
    nouns, units = list(_NOUNS), []
    for echelon in [Echelon.BRIGADE] * scale.brigades + [Echelon.REGIMENT] * scale.regiments:
        name, infantry = nouns.pop(roll(len(nouns)) - 1), f"{_pick(_WEIGHTS, roll)} infantry"
        armor = f"{_pick(_WEIGHTS, roll)} armor" if echelon is Echelon.BRIGADE else None
        support = (_pick(_SUPPORT, roll),)
        units.append(Formation(name=name, echelon=echelon, infantry=infantry, armor=armor, elements=support))
    units += [Formation(name="Commandos", elements=("special forces",))] * scale.teams
    army = commission(Army(name="Each side", units=tuple(units), officers=ROLL), tables, roll)[0]
    return [unit.model_dump(mode="json", exclude_defaults=True) for unit in army.units]


class _Land:
    """Rolls points. Those that stand for the same site have the same cover, whatever their terrain."""

    def __init__(self, scale: Size, names: Iterator[str], tables: Tables, roll: Roll) -> None:
        self._names, self._tables, self._roll = names, tables, roll
        self._guards = 1 + bool(scale.brigades)
        self._covers = {site: look_up(tables.terrain, roll(100)).cover for site in (*_HOME, *_MARCH, *_CENTRE)}

    def points(self, sites: Sequence[_Site], region: str) -> list[dict[str, Any]]:
        return [self._point(site, region) for site in sites]

    def _point(self, site: _Site, region: str) -> dict[str, Any]:
        terrain = _pick([each.name for each in self._tables.terrain if each.cover == self._covers[site]], self._roll)
        point = {"name": next(self._names), **site._asdict(), "terrain": terrain, "aim": "capture", "region": region}
        for row in self._tables.point_types:
            if row.name == site.type:
                point["kind"] = look_up(row.kinds, self._roll(6)).name
        return point | {"garrison": site.garrison * self._guards}
