"""Freeform as a kind of campaign. Players' words are in their orders only, never in a state or an event."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from bot.rules import limits
from bot.rules.dice.stream import Dice
from bot.rules.drafting import HasDrafts
from bot.rules.editing import Editor, Target
from bot.rules.editing import Field as EditField
from bot.rules.errors import Refusal
from bot.rules.files import Name, TomlTable, one_of, validate, value_of
from bot.rules.freeform.lobby import FreeformDrafter
from bot.rules.freeform.table import Table, check, renamed
from bot.rules.kind import (
    EVERYONE,
    MODERATORS,
    Event,
    Guide,
    Next,
    Orders,
    Reading,
    Resolution,
    Secrets,
    Setting,
    Situation,
    Topic,
    View,
)
from bot.rules.reading import messages
from bot.rules.reading.names import check_names
from bot.rules.stored import StoredForm
from bot.rules.tables import Tables
from bot.rules.text import choose, counted, fold

_SideName = Annotated[Name, BeforeValidator(lambda side: value_of(side, "name") or side)]


class Scenario(TomlTable):
    title: Name = "A freeform game"
    kind: str = "freeform"
    reveal: Annotated[str, one_of("audience", EVERYONE, MODERATORS)] = EVERYONE
    sides: Annotated[tuple[_SideName, ...], Field(max_length=limits.SIDES)] = ()
    open_sides: bool | None = None
    """Whether joining under a new name makes a side. By default, only if the scenario names none."""


class Freeform(Editor[Table], HasDrafts[Table]):
    """The freeform kind. Once it has started, its one edit renames a side."""

    name = "freeform"
    form = StoredForm(Table, check)
    drafter = FreeformDrafter()
    sorts, longest_edit = "side", 6_000  # Discord lets a moderator type no more than this.
    settings = (Setting("reveal", (EVERYONE, MODERATORS), "Freeform: who gets the orders when a turn closes"),)

    def settle(self, data: Mapping[str, Any], tables: Tables, dice: Dice) -> dict[str, Any]:
        scenario = validate(Scenario, data)
        is_open = not scenario.sides if scenario.open_sides is None else scenario.open_sides
        return scenario.model_dump(mode="json") | {"open_sides": is_open}

    def set_up(self, data: Mapping[str, Any], tables: Tables, dice: Dice | None = None) -> Table:
        scenario = validate(Scenario, data)
        check_names("side", scenario.sides)
        return Table(scenario.title, scenario.sides, scenario.reveal)

    def facts(self, settled: Mapping[str, Any]) -> tuple[str, ...]:
        who = "everyone" if settled["reveal"] == EVERYONE else "the moderators alone"
        orders = f"Orders are free text. When a turn closes they go to {who}, and the moderator rules on them."
        return (orders, "Name your own side when you run /campaign join.") if settled["open_sides"] else (orders,)

    def situation(self, table: Table) -> Situation:
        everyone = tuple(range(len(table.sides)))
        kept = (
            Secrets() if table.reveal == EVERYONE else Secrets(dict.fromkeys(everyone, MODERATORS), for_moderators=True)
        )
        return Situation(table.title, table.sides, playing=everyone, awaited=everyone, secrets=kept)

    def known(self, table: Table, side: int | None) -> Table:
        return table

    def read(self, table: Table, side: int, text: str, standing: Orders) -> Reading:
        return messages.read_message(text, standing)

    def view(self, table: Table) -> View:
        return View(())

    def rules(self, table: Table) -> tuple[Topic, ...]:
        lines = (
            *self.facts({"reveal": table.reveal, "open_sides": False}),
            "Dice written as [[2d6]] are rolled when the turn closes.",
            "The moderator says how the game is won, and opens each turn.",
        )
        return (Topic("A freeform game", lines),)

    def guide(self, table: Table, side: int) -> Guide:
        verbs = (("any text", "messages and text files add up"), ("[[2d6]]", "is rolled when the turn closes"))
        return Guide(("The cavalry crosses the ford at dawn [[2d6]].",), verbs)

    def targets(self, table: Table) -> Iterable[Target]:
        return (Target(name, name, name, {"name": EditField(renamed)}, name) for name in table.sides)

    def target_named(self, typed: str, targets: Mapping[str, Target]) -> str:
        return choose(typed, targets, self.sorts)

    def field_named(self, typed: str, names: Collection[str]) -> str:
        if fold(typed) not in names:
            raise Refusal("In a freeform game I know only a side's name. Put other changes in a ruling.")
        return fold(typed)

    def resolve(self, table: Table, orders: Mapping[int, Orders], dice: Dice) -> Resolution[Table]:
        title = "Orders are revealed" if table.reveal == EVERYONE else "Orders are with the moderators"
        silent = [name for side, name in enumerate(table.sides) if not orders.get(side)]
        events = [Event("outcome", title, tuple(f"{name} sent no orders." for name in silent))]
        for side, name in enumerate(table.sides):
            if own := orders.get(side):
                rolls = list(messages.roll_dice(side, own, dice))
                log = (counted(len(own), "message"), *(logged for _, logged in rolls))
                events.append(Event("orders", name, (), log, table.reveal, side, tuple(shown for shown, _ in rolls)))
        return Resolution(replace(table, turn=table.turn + 1), tuple(events), Next.MODERATOR)
