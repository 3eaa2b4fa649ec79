"""Freeform as a kind of campaign. Players' words are in their orders only, never in a state or an event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter

from bot.rules import limits
from bot.rules.bounds import at_most, require
from bot.rules.dice.parse import parse
from bot.rules.dice.stream import Dice
from bot.rules.dice.tree import require_few
from bot.rules.errors import Refusal
from bot.rules.files import Name, TomlTable, one_of, validate, value_of
from bot.rules.freeform import messages
from bot.rules.kind import (
    EVERYONE,
    MODERATORS,
    Edit,
    Event,
    Guide,
    Kind,
    Next,
    Order,
    Orders,
    Reading,
    Resolution,
    Secrets,
    View,
)
from bot.rules.reading.names import check_names
from bot.rules.tables import Tables
from bot.rules.text import choose, clean_name, counted, fold

_MOST_MESSAGES, _MOST_DICE = 10_000, 50_000
_SideName = Annotated[Name, BeforeValidator(lambda side: value_of(side, "name") or side)]


class Scenario(TomlTable):
    title: Name = "A freeform game"
    kind: str = "freeform"
    reveal: Annotated[str, one_of("audience", EVERYONE, MODERATORS)] = EVERYONE
    sides: Annotated[tuple[_SideName, ...], Field(max_length=limits.SIDES)] = ()
    open_sides: bool | None = None
    """Whether joining under a new name makes a side. By default, only if the scenario names none."""


@dataclass(frozen=True)
class Table:
    title: str
    sides: tuple[str, ...]
    reveal: str
    turn: int = 1


_STORED = TypeAdapter(Table)


class Freeform(Kind[Table]):
    name = "freeform"
    rules_version = 1
    default_scenario = None
    settings = ("reveal",)
    has_computer = False
    free_text = True

    def settle(self, data: Mapping[str, Any], tables: Tables, dice: Dice) -> dict[str, Any]:
        scenario = validate(Scenario, data)
        is_open = not scenario.sides if scenario.open_sides is None else scenario.open_sides
        return scenario.model_dump(mode="json") | {"open_sides": is_open}

    def set_up(self, data: Mapping[str, Any], tables: Tables, dice: Dice | None = None) -> Table:
        scenario = validate(Scenario, data)
        check_names("side", scenario.sides)
        return Table(scenario.title, scenario.sides, scenario.reveal)

    def with_side(self, settled: Mapping[str, Any], name: str) -> dict[str, Any] | None:
        return {**settled, "sides": [*settled["sides"], clean_name(name)]} if settled["open_sides"] else None

    def facts(self, settled: Mapping[str, Any]) -> tuple[str, ...]:
        who = "everyone" if settled["reveal"] == EVERYONE else "the moderators alone"
        orders = f"Orders are free text. When a turn closes they go to {who}, and the moderator rules on them."
        return (orders, "Name your own side when you run /campaign join.") if settled["open_sides"] else (orders,)

    def dump(self, table: Table) -> Any:
        return _STORED.dump_python(table, mode="json")

    def load(self, stored: Any) -> Table:
        return _STORED.validate_python(stored)

    def check_state(self, table: Table) -> None:
        require(table.reveal in (EVERYONE, MODERATORS), "Its orders go to nobody.")

    def check_orders(self, orders: Orders) -> None:
        # Whoever joins in mid-turn cannot see the side's earlier messages, so the limits start afresh for them.
        at_most(len(orders), _MOST_MESSAGES, "messages a side")
        thrown = 0
        for order in orders.values():
            at_most(len(order.targets), limits.DICE, "rolls a message")
            thrown += require_few([each for dice in order.targets for each in parse(dice)])
            at_most(thrown, _MOST_DICE, "dice a side")

    def title(self, table: Table) -> str:
        return table.title

    def sides(self, table: Table) -> tuple[str, ...]:
        return table.sides

    def playing(self, table: Table) -> tuple[int, ...]:
        return tuple(range(len(table.sides)))

    def awaited(self, table: Table) -> tuple[int, ...]:
        return self.playing(table)

    def secrets(self, table: Table) -> Secrets:
        if table.reveal == EVERYONE:
            return Secrets()
        return Secrets(dict.fromkeys(self.playing(table), MODERATORS), for_moderators=True)

    def read(self, table: Table, side: int, text: str, standing: Orders) -> Reading:
        return messages.read_message(text, standing)

    def repeat(self, table: Table, side: int, earlier: Orders) -> Reading:
        return Reading(orders={unit: order for unit, order in earlier.items() if order.words})

    def describe(self, table: Table, order: Order) -> str:
        return order.words or messages.ERASED

    def view(self, table: Table, side: int | None) -> View:
        return View(())

    def briefing(self, table: Table, side: int) -> View:
        return View(())

    def guide(self, table: Table, side: int) -> Guide:
        verbs = (("any text", "messages and text files add up"), ("[[2d6]]", "is rolled when the turn closes"))
        return Guide(("The cavalry crosses the ford at dawn [[2d6]].",), verbs)

    def words(self, orders: Orders, events: Sequence[Event]) -> tuple[str, ...]:
        return tuple(messages.with_rolls(orders, [roll for event in events for roll in event.rolls]))

    def edit_choices(self, table: Table, target: str | None) -> tuple[str, ...]:
        return ("name",) if target else table.sides

    def edit(self, table: Table, edit: Edit) -> tuple[Table, str]:
        old = choose(edit.target, table.sides, "side")
        if fold(edit.field) != "name":
            raise Refusal("In a freeform game I know only a side's name. Put other changes in a ruling.")
        new = clean_name(edit.value)
        sides = tuple(new if side == old else side for side in table.sides)
        check_names("side", sides)
        return replace(table, sides=sides), f"{old} is now called {new}."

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
