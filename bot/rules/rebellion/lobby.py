"""What can be edited in a rebellion's lobby: its names, its budget and its length."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.rules.drafting import SIDE, Draft, Drafter, Task, war_target
from bot.rules.editing import Field, Target, coded_targets, side_targets
from bot.rules.rebellion import edits
from bot.rules.rebellion.war import Rebellion
from bot.rules.text import clean_name


def _name(war: Rebellion, side: int, typed: str) -> edits.Changed:
    rebels, government = (clean_name(typed) if each == side else name for each, name in enumerate(war.sides))
    return replace(war, sides=(rebels, government)), f"{war.sides[side]} is now called {clean_name(typed)}."


class RebellionDrafter(Drafter[Rebellion]):
    sorts = "colony or side"
    tasks = (
        Task("Rename a side", (SIDE,), "name", "Its new name", "The Free Worlds"),
        Task("Rename a colony", tuple("ABCD"), "name", "Its new name", "New Hope"),
        Task("Set the budget", (SIDE,), "budget", "The points that the rebels spend", "1200"),
        Task("Rename the war", ("war",), "title", "Its new title", "The Rim Rising"),
        Task("Set the turn limit", ("war",), "turn limit", "The number of months", "36"),
    )

    def targets(self, war: Rebellion) -> Iterator[Target]:
        yield war_target(war.title, edits.WAR_FIELDS)
        yield from side_targets(war.sides, {"name": Field(_name), "budget": edits.SIDE_FIELDS["budget"]})
        yield from coded_targets(war.regions.values(), {"name": edits.REGION_FIELDS["name"]})

    def write_back(self, draft: Draft[Rebellion], war: Rebellion) -> dict[str, Any]:
        colonies = {code: region.name for code, region in war.regions.items()}
        names = {"title": war.title, "sides": list(war.sides), "colonies": colonies}
        return draft.scenario | names | {"budget": war.budget, "turn_limit": war.month_limit}
