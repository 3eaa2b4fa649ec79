"""What can be edited in a ground war's lobby, and what its Set up menu offers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from bot.rules.drafting import REMOVE, SIDE, Draft, Drafter, ScenarioField, Switch, Task, choice_of, war_target
from bot.rules.editing import Field, Target, coded_targets, side_targets
from bot.rules.ground import edit_points, edit_regions, edit_sides, edit_units, rolled_sides
from bot.rules.ground.edit_values import Changed
from bot.rules.ground.edits import SYNONYMS
from bot.rules.ground.lobby import places, sides
from bot.rules.ground.lobby.writing import write_back
from bot.rules.ground.parts import Battles, Pace, Unit
from bot.rules.ground.war import War

_PACES, _BATTLES, _ON = tuple(map(str, Pace)), tuple(map(str, Battles)), ("off", "on")


def _remove_unit(war: War, unit: Unit, value: str) -> Changed:
    others = {code: each for code, each in war.units.items() if each is not unit}
    return replace(war, units=others), f"Removed {unit.name}."


def _of(fields: Mapping[str, Field], names: str) -> dict[str, Field]:
    """Take the fields of a running war that a scenario can hold."""
    return {name: fields[name] for name in names.split(", ")}


_WAR = {
    "add side": ScenarioField(sides.add),
    "add region": ScenarioField(places.add_region),
    "add point": Field(places.add_neutral_point),
    "teams": Field(sides.teams),
    "fog": ScenarioField(sides.fog),
    "economy": ScenarioField(sides.economy),
    "pace": choice_of("pace", _PACES),
    **edit_sides.WAR_FIELDS,
    "battles": choice_of("battles", _BATTLES),
}
_SIDE = {
    **_of(edit_sides.FIELDS, "name, add point, team, leadership, tactics, treasury, strikes, lift"),
    "add unit": edit_sides.FIELDS["reinforce"],
    "budget": ScenarioField(sides.budget),
    REMOVE: Field(sides.remove, takes_value=False),
}
_UNIT = {
    **_of(edit_units.FIELDS, "name, officer name, officer, side, place, region, elements, attach, detach"),
    **_of(edit_units.FIELDS, "general, general name"),
    REMOVE: Field(_remove_unit, takes_value=False),
}
_POINT = {
    **_of(edit_points.FIELDS, "name, holder, owner, terrain, type, aim, role, region, value, income, recruits"),
    "garrison": Field(places.garrison),
    REMOVE: Field(places.remove_point, takes_value=False),
}
_REGION = {
    **edit_regions.FIELDS,
    "add point": Field(places.add_point_in),
    REMOVE: Field(places.remove_region, takes_value=False),
}
_KEPT = {
    "war": {"add side", "teams", "weeks", *(key.replace("_", " ") for key in rolled_sides.KEPT)},
    "side": {REMOVE, *rolled_sides.KEPT_OF_A_SIDE},
}
_A_POINT = ("Its name, then any terrain, type or region", "Red Ford, coastal")


class GroundDrafter(Drafter[War]):
    sorts = "unit, point, region or side"
    synonyms: ClassVar[Mapping[str, str]] = {
        **SYNONYMS,
        **dict.fromkeys(("reinforce", "reinforcements", "add unit", "new unit"), "add unit"),
        "team": "teams",
        "out": REMOVE,
    }
    tasks = (
        Task("Add a side", ("war",), "add side", "Its name", "Necrons"),
        Task("Rename a side", (SIDE,), "name", "Its new name", "Goff Clan"),
        Task("Remove a side", (SIDE,), REMOVE),
        Task("Choose the teams", ("war",), "teams", "Who is with whom", "Orks + Tau vs Imperium: Guard + Marines"),
        Task("Add a unit", (SIDE,), "add unit", "The unit", "regiment, heavy infantry, artillery, named Ironsides"),
        Task("Rename a unit", ("U",), "name", "Its new name", "Ironsides"),
        Task("Name an officer", ("U",), "officer name", "The officer's name", "Colonel Straken"),
        Task("Change a unit's elements", ("U",), "elements", "All of its elements", "3 light infantry, artillery"),
        Task("Remove a unit", ("U",), REMOVE),
        Task("Add a point to a side", (SIDE,), "add point", *_A_POINT),
        Task("Add a neutral point", ("war",), "add point", *_A_POINT),
        Task("Rename a point", ("P",), "name", "Its new name", "Hive Primus"),
        Task("Change a point's value", ("P",), "value", "What it scores each turn", "3"),
        Task("Remove a point", ("P",), REMOVE),
        Task(
            "Add a region", ("war",), "add region", "Its name, then the regions that it borders", "Ash Wastes, R1, R2"
        ),
        Task("Rename a region", ("R",), "name", "Its new name", "Ash Wastes"),
        Task("Add a border", ("R",), "add border", "The region on the other side", "R2"),
        Task("Remove a border", ("R",), "remove border", "The region on the other side", "R2"),
        Task("Remove a region", ("R",), REMOVE),
        Task("Rename the war", ("war",), "title", "Its new title", "The Third War for Armageddon"),
        Task("Set the turn limit", ("war",), "turn limit", "The number of turns, or none", "10"),
        Task("Set the size of table battles", ("war",), "table points", "The stronger force's points", "1500"),
    )

    def targets(self, war: War) -> Iterator[Target]:
        yield war_target(war.title, _WAR)
        yield from side_targets(war.side_names(), _SIDE)
        yield from coded_targets(war.regions.values(), _REGION)
        yield from coded_targets(war.points.values(), _POINT)
        yield from coded_targets(war.units.values(), _UNIT)

    def write_back(self, draft: Draft[War], after: War) -> dict[str, Any]:
        return write_back(draft, after)

    def switches(self, scenario: Mapping[str, Any], war: War) -> tuple[Switch, ...]:
        return (
            Switch("teams", sides.team_choices(war), sides.teams_now(war), "Allies fight as one, and win together."),
            Switch("fog", _ON, _ON[war.fog], "Under fog, a side sees only the enemy near it."),
            Switch("economy", _ON, _ON[war.has_economy], "Income pays for refits and new units."),
            Switch("battles", _BATTLES, str(war.battles), "Dice settle them, or you fight them at your own table."),
            Switch("pace", _PACES, str(war.pace), "If it is staged, reserves are placed after the attacks are seen."),
        )

    def outlasts_reroll(self, target: Target, field: str) -> bool:
        return field in _KEPT.get(target.code.split()[0], ())
