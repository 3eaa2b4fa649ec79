"""What a kind of campaign gives the shared machinery. Every string here is plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Literal, Protocol, TypeVar

from bot.rules import limits
from bot.rules.bounds import at_most
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.forces.army import Army
from bot.rules.picture import Picture
from bot.rules.tables import Tables

State = TypeVar("State")

EVERYONE = "everyone"
MODERATORS = "moderators"
WHOLE_SIDE = "side"
"""Stands for the unit in an order that a side gives as a whole."""


def side_audience(side: int) -> str:
    return f"side:{side}"


@dataclass(frozen=True)
class Order:
    unit: str
    verb: str
    targets: tuple[str, ...] = ()
    words: str = ""
    """A player's own text. It can be erased, so no rule may depend on it. `unit` then ends in its digest."""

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
    map: Picture | None = None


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
    side: int | None = None
    rolls: tuple[str, ...] = ()
    """The results of the dice in that side's own words."""


class Next(StrEnum):
    WINDOW = "window"
    """The turn goes on, in another window."""
    MODERATOR = "moderator"
    """The next turn opens when the moderator says so."""
    TURN = "turn"
    END = "end"


@dataclass(frozen=True)
class Resolution(Generic[State]):
    state: State
    events: tuple[Event, ...]
    next: Next


@dataclass(frozen=True)
class Secrets:
    """What stays secret after a window is resolved."""

    orders: Mapping[int, str] = field(default_factory=dict)
    """The audience of each side whose orders are not for everyone."""
    seed: bool = False
    until_the_end: bool = False
    """Whether it is all published, with the whole of every state, when the campaign ends."""
    for_moderators: bool = False
    """Whether moderators learn what players may not, and so cannot play."""

    def has_random_salt(self, side: int) -> bool:
        """A salt from the seed would let these orders be guessed, unless the seed stays secret for as long."""
        return side in self.orders and not self.seed

    @property
    def keeper(self) -> int | None:
        """The side whose view everyone gets once it is all published."""
        return next(filter(self.are_kept_by, self.orders), None)

    def are_kept_by(self, side: int) -> bool:
        """Whether a seat on this side shows what others learn only at the end."""
        return self.until_the_end and side in self.orders


@dataclass(frozen=True)
class Edit:
    """A moderator's change, as typed."""

    target: str
    field: str
    value: str


@dataclass(frozen=True)
class Result:
    """How a campaign ended. No winner is a draw."""

    winner: int | None
    turns: int
    at_limit: bool


class Kind(Protocol[State]):
    """A game, as functions over an immutable state. A side is its position in `sides`.

    A method that has a body here is one that a kind can do without.
    """

    name: str
    rules_version: int
    default_scenario: str | None
    settings: tuple[str, ...] = ()
    """The keys of its scenarios that a moderator can set before the start."""
    has_computer: bool = True
    free_text: bool = False
    """Whether orders are whole messages in the players' own words, and not a line for each unit."""
    later_windows_are_brief: bool = True
    """Whether a turn's later windows only finish what its first began. If not, each is as long as a turn."""

    # Before the start

    def settle(self, scenario: Mapping[str, Any], tables: Tables, dice: Dice, /) -> dict[str, Any]:
        """The scenario as JSON values, with nothing left to roll."""
        ...

    def set_up(self, scenario: Mapping[str, Any], tables: Tables, dice: Dice | None = None, /) -> State:
        """Without dice, whatever the scenario leaves to chance is rolled from a fixed seed."""
        ...

    def random_scenario(self, tables: Tables, dice: Dice, /) -> dict[str, Any]:
        raise Refusal(f"A {self.name} campaign cannot be rolled at random.")

    def facts(self, settled: Mapping[str, Any], /) -> tuple[str, ...]:
        """What is worth knowing of a scenario, and is not on the board."""
        return ()

    def army_of(self, settled: Mapping[str, Any], side: int, /) -> Army:
        raise Refusal(f"A {self.name} campaign has no armies to field.")

    def with_army(self, settled: Mapping[str, Any], side: int, army: Army, /) -> dict[str, Any]:
        """The settled scenario, with this army in place of the side's own."""
        raise Refusal(f"A {self.name} campaign has no armies to field.")

    def with_side(self, settled: Mapping[str, Any], name: str, /) -> dict[str, Any] | None:
        """The settled scenario with one more side, if players may found their own."""
        return None

    # The state

    def dump(self, state: State, /) -> Any: ...

    def load(self, stored: Any, /) -> State: ...

    def check_state(self, state: State, /) -> None:
        """Refuse a state from a file that is past the limits, or that play could never reach."""
        ...

    def check_orders(self, orders: Orders, /) -> None:
        """Refuse a side's orders from a file that are too large to replay."""
        at_most(max((len(order.targets) for order in orders.values()), default=0), limits.ELEMENTS, "targets")

    def title(self, state: State, /) -> str: ...

    def sides(self, state: State, /) -> tuple[str, ...]: ...

    def playing(self, state: State, /) -> tuple[int, ...]:
        """The sides that are not out."""
        ...

    def scripted(self, state: State, /) -> tuple[int, ...]:
        """The sides that the computer takes at the start, without being asked, if nobody plays them."""
        return ()

    def awaited(self, state: State, /) -> tuple[int, ...]:
        """The sides with something to order."""
        ...

    def stage(self, state: State, /) -> str | None:
        """What this window is for, if it is not its turn's first."""
        return None

    def result(self, state: State, /) -> Result | None:
        return None

    # Orders

    def roster(self, state: State, side: int, /) -> tuple[Row, ...]:
        """The units that the side can order. With none, only Ready puts it in."""
        return ()

    def choices(self, state: State, side: int, units: tuple[str, ...], standing: Orders, /) -> tuple[Choice, ...]:
        """The orders that are legal for all of these units."""
        return ()

    def objection(self, state: State, side: int, order: Order, /) -> str | None:
        """Why an order is not legal, or None."""
        return None

    def read(self, state: State, side: int, text: str, standing: Orders, /) -> Reading:
        """Read typed orders, given those that the writer already has."""
        ...

    def repeat(self, state: State, side: int, earlier: Orders, /) -> Reading:
        """Read an earlier turn's orders again, keeping those that are still legal."""
        ...

    def defaults(self, state: State, side: int, /) -> Orders:
        return {}

    def describe(self, state: State, order: Order, /) -> str:
        """The order in words, without its unit."""
        ...

    # What each viewer may know

    def secrets(self, state: State, /) -> Secrets:
        return Secrets()

    def known(self, state: State, side: int | None, /) -> State:
        """The state without anything hidden from a side, or from the public. Open orders are never in a state."""
        return state

    def sight(self, state: State, side: int | None, /) -> frozenset[str]:
        """Name what lets a viewer see hidden things. It must depend only on what they know."""
        return frozenset()

    def view(self, state: State, side: int | None, /) -> View:
        """The board as a side knows it, or as the public does."""
        ...

    def briefing(self, state: State, side: int, /) -> View:
        """The side's units and legal targets."""
        ...

    def guide(self, state: State, side: int, /) -> Guide: ...

    def words(self, orders: Orders, events: Sequence[Event], /) -> tuple[str, ...]:
        """A side's own text for a report, given the events about that side."""
        return ()

    # Play. Those that take `known` are given no more than that.

    def resolve(self, state: State, orders: Mapping[int, Orders], dice: Dice, /) -> Resolution[State]: ...

    def advance(self, state: State, orders: Mapping[int, Orders], dice: Dice, /) -> State:
        """The state that `resolve` gives. A kind can save a simulation the cost of the report."""
        return self.resolve(state, orders, dice).state

    def computer(self, known: State, side: int, dice: Dice, /) -> Orders:
        raise Refusal(f"The computer cannot play a {self.name} campaign.")

    def random_orders(self, known: State, side: int, dice: Dice, /) -> Orders:
        """Legal orders with no thought behind them, to measure a player against."""
        raise Refusal(f"The computer cannot play a {self.name} campaign.")

    def odds(self, known: State, side: int, orders: Orders, dice: Dice, /) -> View:
        """The chances of these orders, on throwaway dice."""
        return View(())

    def edit_choices(self, known: State, target: str | None, /) -> tuple[str, ...]:
        """What a moderator can edit, or the fields of one target."""
        ...

    def edit(self, state: State, edit: Edit, /) -> tuple[State, str]:
        """The state after a moderator's change, and that change in a sentence."""
        ...
