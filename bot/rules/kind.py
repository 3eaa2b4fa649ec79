"""What a kind of campaign gives the shared machinery. Every string here is plain text."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Literal, TypeVar

from bot.rules.dice.stream import Dice
from bot.rules.picture import Picture
from bot.rules.stored import StoredForm
from bot.rules.tables import Tables

State = TypeVar("State")

EVERYONE = "everyone"
MODERATORS = "moderators"
"""The audience that is the umpires. They can also read what is meant for any side."""
UMPIRE = -2
"""Stands for the side of a viewer who sees the whole state."""
WHOLE_SIDE = "side"
"""Stands for the unit in an order that a side gives as a whole."""
EVERY_UNIT = "*"
CANCEL = "cancel"
"""The verb of a held order that would put its unit back to its default."""


def unit_of(key: str) -> str:
    """Return the unit that an order is for. A unit with several orders has a key for each, such as "F1>pickets"."""
    return key.partition(">")[0]


def side_audience(*sides: int) -> str:
    """Name the audience that is one side, or several."""
    return ",".join(f"side:{side}" for side in sorted(set(sides)))


def reaches(audience: str, reader: str) -> bool:
    """Say whether what is meant for an audience may be read by one side, or by the umpires."""
    return audience == EVERYONE or reader == MODERATORS or reader in audience.split(",")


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
    cancelled: set[str] = field(default_factory=set)
    """The orders that go back to their defaults."""
    held: dict[str, Order] = field(default_factory=dict)
    """Orders that were read, but that count only once their writer saves them."""
    doubted: set[str] = field(default_factory=set)
    """The units whose orders an unread line could qualify, or `EVERY_UNIT`."""
    stance: str | None = None
    """A `ready` or `unready` that was said among the orders."""
    hangs_together: bool = False
    """Whether the meaning of any line depends on another, so that an edit must be read with the whole message."""

    @property
    def needs_writer(self) -> bool:
        return bool(self.refused or self.question or self.held)

    def add(self, part: "Reading") -> None:
        self.orders = {key: order for key, order in self.orders.items() if key not in part.cancelled} | part.orders
        self.cancelled = (self.cancelled - part.orders.keys()) | part.cancelled
        self.held.update(part.held)
        self.doubted |= part.doubted
        self.refused.extend(part.refused)
        self.remarks = list(dict.fromkeys(self.remarks + part.remarks))
        self.question = part.question or self.question
        self.hangs_together = self.hangs_together or part.hangs_together

    def hold_doubted(self) -> None:
        for key in [*self.orders, *sorted(self.cancelled)]:
            if not self.doubted.isdisjoint((EVERY_UNIT, unit_of(key))):
                self.held.setdefault(key, self.orders.pop(key, Order(key, CANCEL)))
                self.cancelled.discard(key)

    def applied_to(self, standing: Orders) -> dict[str, Order]:
        return {key: order for key, order in standing.items() if key not in self.cancelled} | self.orders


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
class Goal:
    """How a side wins, and how near it is. Each line is a short sentence or two, to be read on a phone."""

    aim: tuple[str, ...] = ()
    """How the side wins. The lobby shows it under the side's name."""
    progress: tuple[str, ...] = ()
    """The score now, and what is still missing."""
    turns_left: int | None = None
    """How many turns can still be played, counting this one, if there is a limit."""
    outlook: tuple[str, ...] = ()
    """What the side's orders so far lead to. Only its own sheet has this."""

    @property
    def is_last_turn(self) -> bool:
        return self.turns_left == 1


@dataclass(frozen=True)
class Topic:
    """A part of the page of rules."""

    title: str
    lines: tuple[str, ...]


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
    """The results of the dice in that side's own words. A replay compares the numbers in them."""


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
    """Whether the game cannot be run without umpires, because its moderators read what players may not."""

    def has_random_salt(self, side: int) -> bool:
        """A salt from the seed would let these orders be guessed, unless the seed stays secret for as long."""
        return side in self.orders and not self.seed

    @property
    def are_kept_by_many(self) -> bool:
        """Whether several sides hide things from each other until the end, as they do under fog."""
        return sum(map(self.are_kept_by, self.orders)) > 1

    def are_kept_by(self, side: int) -> bool:
        """Whether this side's orders are what others learn only at the end."""
        return self.until_the_end and self.orders.get(side, MODERATORS) != MODERATORS


@dataclass(frozen=True)
class Edit:
    """A moderator's change, as typed."""

    target: str
    field: str
    value: str


@dataclass(frozen=True)
class Change(Generic[State]):
    """What an edit did."""

    state: State
    sentence: str
    audience: str = EVERYONE
    """Who may be told the sentence."""
    failed: bool = False
    """Whether nothing changed, for a reason that only the audience may know. The sentence gives the reason."""


@dataclass(frozen=True)
class Result:
    """How a campaign ended. No winner is a draw."""

    winner: int | None
    turns: int
    at_limit: bool
    allies: tuple[int, ...] = ()
    """The sides that win with the winner."""


@dataclass(frozen=True)
class Situation:
    """What everyone may know of how a campaign stands. A side is its position in `sides`."""

    title: str
    sides: tuple[str, ...]
    playing: tuple[int, ...]
    """The sides that are not out."""
    awaited: tuple[int, ...]
    """The sides with something to order now."""
    coming: tuple[int, ...] = ()
    """The sides whose part in this turn begins in a later window."""
    stage: str | None = None
    """What this window is for, if it is not its turn's first."""
    is_brief: bool = False
    """Whether this window only finishes what an earlier one began, and so gets a part of a turn's time."""
    at_table: bool = False
    """Whether this window takes the results of battles that people settle, in place of orders."""
    result: Result | None = None
    secrets: Secrets = field(default_factory=Secrets)
    terms: tuple[str, ...] = ()
    """The settings that can change after the start, in words, where they are not the usual ones."""


@dataclass(frozen=True)
class Setting:
    """A key of a kind's scenarios that `/mod settings` can change."""

    key: str
    values: tuple[str, ...]
    about: str
    edited_as: str = ""
    """The target of the edit that changes it after the start, if it can change then. The key is the field."""


@dataclass(frozen=True)
class RulesChange:
    """A change after which the same orders and dice can give another result."""

    last_release: str
    """The last release that had the rules before it, and so replays their turns."""
    summary: str
    """What changed, in a few sentences for the players."""


class Kind(ABC, Generic[State]):
    """A game, as functions over a state that never changes. `optional.py` has what a kind can add to this core.

    Services give the whole state only to `situation`, `known` and `resolve`. The rest get what one viewer knows.
    """

    name: str
    form: StoredForm[State]
    default_scenario: str | None = None
    settings: tuple[Setting, ...] = ()
    rules_changes: tuple[RulesChange, ...] = ()
    """Every change since the kind's first release, oldest first."""

    @property
    def rules_version(self) -> int:
        return len(self.rules_changes) + 1

    @abstractmethod
    def settle(self, scenario: Mapping[str, Any], tables: Tables, dice: Dice, /) -> dict[str, Any]:
        """Check a scenario, and return it as JSON values with nothing left to roll.

        If it has `open_sides` set, a player who joins under a new name adds that name to its `sides`.
        """

    @abstractmethod
    def set_up(self, scenario: Mapping[str, Any], tables: Tables, dice: Dice | None = None, /) -> State:
        """Make the first state. Without dice, whatever the scenario leaves to chance is rolled from a fixed seed."""

    def facts(self, settled: Mapping[str, Any], /) -> tuple[str, ...]:
        """Tell the lobby what is worth knowing of a scenario, and is not on the board."""
        return ()

    @abstractmethod
    def situation(self, state: State, /) -> Situation:
        """Say who plays, who is awaited, and what is kept secret."""

    @abstractmethod
    def known(self, state: State, side: int | None, /) -> State:
        """Leave out whatever is hidden from a side, or from the public. Open orders are never in a state."""

    def known_to(self, state: State, viewer: int | None, /) -> State:
        return state if viewer == UMPIRE else self.known(state, viewer)

    @abstractmethod
    def view(self, known: State, /) -> View:
        """Show the board."""

    def briefing(self, known: State, side: int, /) -> View:
        """Show a side what it needs in order to give orders."""
        return self.view(known)

    def goal(self, known: State, side: int | None, /) -> Goal:
        """Say how a side wins, and how near it is. With no side, say only how the game stands."""
        return Goal()

    def rules(self, known: State, /) -> tuple[Topic, ...]:
        """Give the rules that are in force in this campaign, in about a page."""
        return ()

    @abstractmethod
    def guide(self, known: State, side: int, /) -> Guide:
        """Explain how to write orders, with examples that this side could send now."""

    @abstractmethod
    def read(self, known: State, side: int, text: str, standing: Orders, /) -> Reading:
        """Read typed orders, given those that the writer already has."""

    @abstractmethod
    def resolve(self, state: State, orders: Mapping[int, Orders], dice: Dice, /) -> Resolution[State]:
        """Play a window. The first event is the outcome, which gives the report its headline."""
