"""What can be edited in a freeform game's lobby, beside its sheets."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from bot.rules.drafting import REMOVE, SIDE, Draft, Drafter, Switch, Task, choice_of, names_listed, war_target
from bot.rules.editing import Field, Target, side_targets
from bot.rules.errors import Refusal
from bot.rules.freeform.scenario import sides_of
from bot.rules.freeform.table import Table, renamed, with_sides
from bot.rules.kind import EVERYONE, MODERATORS
from bot.rules.text import clean_name, listed

_AUDIENCES = (EVERYONE, MODERATORS)


def _title(table: Table, _: None, typed: str) -> tuple[Table, str]:
    return replace(table, title=clean_name(typed)), f"{table.title} is now called {clean_name(typed)}."


def _add(table: Table, _: None, typed: str) -> tuple[Table, str]:
    if not (names := names_listed(typed)):
        raise Refusal("Give the new side's name as the value.")
    return with_sides(table, names), f"Added {listed(names)}."


def _remove(table: Table, side: int, typed: str) -> tuple[Table, str]:
    sides, sheets = (*table.sides[:side], *table.sides[side + 1 :]), (*table.sheets[:side], *table.sheets[side + 1 :])
    return replace(table, sides=sides, sheets=sheets), f"Removed {table.sides[side]}."


_GAME = {"title": Field(_title), "add side": Field(_add), "reveal": choice_of("reveal", _AUDIENCES)}
_SIDE = {
    "name": Field(lambda table, side, typed: renamed(table, table.sides[side], typed)),
    REMOVE: Field(_remove, takes_value=False),
}


class FreeformDrafter(Drafter[Table]):
    sorts = "side"
    synonyms: ClassVar[Mapping[str, str]] = {"new side": "add side"}
    tasks = (
        Task("Add a side", ("war",), "add side", "Its name", "The Isles"),
        Task("Rename a side", (SIDE,), "name", "Its new name", "The Isles"),
        Task("Remove a side", (SIDE,), REMOVE),
        Task("Rename the game", ("war",), "title", "Its new title", "The War of Three Crowns"),
    )

    def targets(self, table: Table) -> Iterator[Target]:
        yield war_target(table.title, _GAME)
        yield from side_targets(table.sides, _SIDE)

    def write_back(self, draft: Draft[Table], after: Table) -> dict[str, Any]:
        return draft.scenario | {"title": after.title, "sides": sides_of(after)}

    def switches(self, scenario: Mapping[str, Any], table: Table) -> tuple[Switch, ...]:
        return (Switch("reveal", _AUDIENCES, table.reveal, "This is who gets the orders when a turn closes."),)
