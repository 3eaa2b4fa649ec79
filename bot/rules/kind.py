"""What a kind of campaign gives the shared machinery. Every string here is plain text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Literal, Protocol, TypeVar

from bot.rules.dice.stream import Dice
from bot.rules.forces.army import Army
from bot.rules.picture import Map
from bot.rules.tables import Tables

State = TypeVar("State")

EVERYONE = "everyone"
WHOLE_SIDE = "side"
"""Stands for the unit in an order that a side gives as a whole."""


def side_audience(side: int) -> str:
    return f"side:{side}"


@dataclass(frozen=True)
class Order:
    unit: str
    verb: str
    targets: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.unit, self.verb, *self.targets))


Orders = Mapping[str, Order]
"""One side's orders, by unit code."""


@dataclass(frozen=True)
class Refused:
    line: str
    reason: str


@dataclass(frozen=True)
class Question:
    """An order that counts only when confirmed, by sending `answer`."""

    text: str
    answer: str


@dataclass
class Reading:
    """How one submission was understood."""

    orders: dict[str, Order] = field(default_factory=dict)
    refused: list[Refused] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    question: Question | None = None


@dataclass(frozen=True)
class Choice:
    """A legal order, for a menu. `text` is what a player would type after the unit."""

    text: str
    label: str
    hint: str = ""
    has_odds: bool = False


@dataclass(frozen=True)
class Row:
    code: str
    name: str
    detail: str = ""
    rows: tuple["Row", ...] = ()
    optional: bool = False
    """In a roster: it can be given an order, but a side's orders are complete without one."""


@dataclass(frozen=True)
class Section:
    title: str
    note: str
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class View:
    """What one viewer may know of a state."""

    sections: tuple[Section, ...]
    map: Map | None = None


@dataclass(frozen=True)
class Guide:
    """How to write orders, with examples that this side could send now."""

    examples: tuple[str, ...]
    verbs: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Event:
    """Part of a report. `lines` are for the channel, and `log` is for the attached file."""

    kind: Literal["outcome", "battle", "note", "orders"]
    title: str
    lines: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    audience: str = EVERYONE


class Next(StrEnum):
    WINDOW = "window"
    """The turn goes on, in another window."""
    TURN = "turn"
    END = "end"


@dataclass(frozen=True)
class Resolution(Generic[State]):
    state: State
    events: tuple[Event, ...]
    next: Next


@dataclass(frozen=True)
class Result:
    """How a campaign ended. No winner is a draw."""

    winner: int | None
    turns: int
    at_limit: bool


class Kind(Protocol[State]):
    """A game, as functions over an immutable state. A side is its position in `sides`."""

    name: str
    rules_version: int
    default_scenario: str

    def set_up(self, scenario: Mapping[str, Any], tables: Tables, dice: Dice | None = None, /) -> State:
        """Without dice, whatever the scenario leaves to chance is rolled from a fixed seed."""

    def settle(self, scenario: Mapping[str, Any], tables: Tables, dice: Dice, /) -> dict[str, Any]:
        """The scenario as JSON values, with nothing left to roll."""

    def army_of(self, settled: Mapping[str, Any], side: int, /) -> Army: ...

    def with_army(self, settled: Mapping[str, Any], side: int, army: Army, /) -> dict[str, Any]:
        """The settled scenario, with this army in place of the side's own."""

    def random_scenario(self, tables: Tables, dice: Dice, /) -> dict[str, Any]: ...

    def facts(self, settled: Mapping[str, Any], /) -> tuple[str, ...]:
        """What is worth knowing of a scenario, and is not on the board."""

    def dump(self, state: State, /) -> Any: ...

    def load(self, stored: Any, /) -> State: ...

    def title(self, state: State, /) -> str: ...

    def sides(self, state: State, /) -> tuple[str, ...]: ...

    def playing(self, state: State, /) -> tuple[int, ...]:
        """The sides that are not out."""

    def awaited(self, state: State, /) -> tuple[int, ...]:
        """The sides with something to order."""

    def stage(self, state: State, /) -> str | None:
        """What this window is for, if it is not its turn's first."""

    def roster(self, state: State, side: int, /) -> tuple[Row, ...]:
        """The units that the side can order."""

    def choices(self, state: State, side: int, units: tuple[str, ...], standing: Orders, /) -> tuple[Choice, ...]:
        """The orders that are legal for all of these units."""

    def read(self, state: State, side: int, text: str, standing: Orders, /) -> Reading:
        """Read typed orders, given those that the writer already has."""

    def repeat(self, state: State, side: int, earlier: Orders, /) -> Reading:
        """Read an earlier turn's orders again, keeping those that are still legal."""

    def defaults(self, state: State, side: int, /) -> Orders: ...

    def describe(self, state: State, order: Order, /) -> str:
        """The order in words, without its unit."""

    def view(self, state: State, side: int | None, /) -> View:
        """The board as a side knows it, or as the public does."""

    def briefing(self, state: State, side: int, /) -> View:
        """The side's units and legal targets."""

    def guide(self, state: State, side: int, /) -> Guide: ...

    def known(self, state: State, side: int, /) -> State:
        """The state without anything that is hidden from the side. It is all that `computer` and `odds` are given."""

    def computer(self, known: State, side: int, dice: Dice, /) -> Orders: ...

    def odds(self, known: State, side: int, orders: Orders, dice: Dice, /) -> View:
        """The chances of these orders, on throwaway dice."""

    def result(self, state: State, /) -> Result | None: ...

    def resolve(self, state: State, orders: Mapping[int, Orders], dice: Dice, /) -> Resolution[State]: ...

    def advance(self, state: State, orders: Mapping[int, Orders], dice: Dice, /) -> State:
        """The state that `resolve` gives, without the cost of a report."""

    def random_orders(self, known: State, side: int, dice: Dice, /) -> Orders:
        """Legal orders with no thought behind them, to measure a player against."""
