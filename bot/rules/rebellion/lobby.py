"""What can be edited in a rebellion's lobby: its sides, names, colonies, budget, length and Government."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

from bot.rules.drafting import REMOVE, SIDE, Draft, Drafter, Switch, Task, names_listed, war_target
from bot.rules.editing import Field, Target, changed, coded_targets, number, side_targets
from bot.rules.errors import Refusal
from bot.rules.rebellion import edits
from bot.rules.rebellion.bounds import MOST_AT_PEACE, MOST_BASES
from bot.rules.rebellion.government import temperament_in_words
from bot.rules.rebellion.scenario import DIFFICULTIES, TEMPERAMENTS, check_sides, scenario_of
from bot.rules.rebellion.space import EDGE, RIM
from bot.rules.rebellion.war import GOVERNMENT, SMALLEST_OUTPOST, Rebellion, Region
from bot.rules.text import listed

_COLONIES = tuple("ABCD")


def _add_commands(war: Rebellion, _: None, typed: str) -> edits.Changed:
    if not (names := names_listed(typed)):
        raise Refusal("Give the new command's name as the value.")
    check_sides(sides := (*war.sides, *names))
    return replace(war, sides=sides), f"{listed(names)} will command a share of the rebels' fleets."


def _remove_command(war: Rebellion, side: int, _: str) -> edits.Changed:
    return replace(war, sides=(*war.sides[:side], *war.sides[side + 1 :])), f"{war.sides[side]} is no longer a side."


def _at_peace(what: str, least: int, war: Rebellion, region: Region, typed: str) -> edits.Changed:
    key, new = f"peace_{what}", number(typed, least, MOST_AT_PEACE)
    sentence = changed(war.label(region.code), f"the {what}", getattr(region, key), new)
    return war.with_region(region.code, **{key: new}), sentence


def _bases(war: Rebellion, region: Region, typed: str) -> edits.Changed:
    number(typed, 1, MOST_BASES)
    return edits.REGION_FIELDS["starbases"].change(war, region, typed)


_WAR_FIELDS = edits.WAR_FIELDS | {"add side": Field(_add_commands)}
_SIDE_FIELDS = {
    **{key: edits.SIDE_FIELDS[key] for key in ("name", "budget")},
    REMOVE: Field(_remove_command, lambda _, side: side > GOVERNMENT, takes_value=False),
}
_REGION_FIELDS = {
    **{key: edits.REGION_FIELDS[key] for key in ("name", "trait")},
    "guard": Field(partial(_at_peace, "guard", 1)),
    "outpost": Field(partial(_at_peace, "outpost", SMALLEST_OUTPOST)),
    "starbases": Field(_bases),
}


class RebellionDrafter(Drafter[Rebellion]):
    sorts = "colony or side"
    synonyms: ClassVar[Mapping[str, str]] = {"level": "difficulty"} | dict.fromkeys(
        ("new side", "add command", "new command", "add ally"), "add side"
    )
    tasks = (
        Task("Add a rebel command", ("war",), "add side", "Its name", "The Miners' Guild"),
        Task("Remove a rebel command", (SIDE,), REMOVE),
        Task("Rename a side", (SIDE,), "name", "Its new name", "The Free Worlds"),
        Task("Rename a colony", _COLONIES, "name", "Its new name", "New Hope"),
        Task("Rename the Rim or the Edge", (RIM, EDGE), "name", "Its new name", "the Marches"),
        Task("Set the budget", (SIDE,), "budget", "The points that the rebels spend", "5500"),
        Task("Set a colony's guard", _COLONIES, "guard", "The ships that guard it", "30"),
        Task("Set a colony's outpost", _COLONIES, "outpost", "The members of its outpost", "16"),
        Task("Set a colony's trait", _COLONIES, "trait", "Shipyard, populous or none", "shipyard"),
        Task("Rename the war", ("war",), "title", "Its new title", "The Rim Rising"),
        Task("Set the turn limit", ("war",), "turn limit", "The number of months", "36"),
    )

    def targets(self, war: Rebellion) -> Iterator[Target]:
        yield war_target(war.title, _WAR_FIELDS)
        yield from side_targets(war.sides, _SIDE_FIELDS)
        yield from coded_targets(war.regions.values(), _REGION_FIELDS)
        yield from edits.outside_targets(war, in_play=False)

    def write_back(self, draft: Draft[Rebellion], war: Rebellion) -> dict[str, Any]:
        return draft.scenario | scenario_of(war)

    def switches(self, scenario: Mapping[str, Any], war: Rebellion) -> tuple[Switch, ...]:
        return (
            Switch(
                "difficulty", DIFFICULTIES, war.difficulty, "How fast the Government builds, and so how hard it is."
            ),
            Switch("temperament", TEMPERAMENTS, war.temperament, temperament_in_words(war)),
        )

    def outlasts_reroll(self, target: Target, field: str) -> bool:
        return target.code.startswith(SIDE) or (target.code == "war" and field != "title")
