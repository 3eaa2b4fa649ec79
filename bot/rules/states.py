"""A campaign's state as the text that is stored, and the rules that services run on that text, in any process."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, cast

from bot.rules import proof
from bot.rules.dice.stream import Dice
from bot.rules.kind import (
    EVERYONE,
    Choice,
    Goal,
    Guide,
    Kind,
    Next,
    Order,
    Orders,
    Row,
    Situation,
    Topic,
    View,
)
from bot.rules.kinds import KINDS
from bot.rules.optional import ByUnit, Contest, HasComputer, HasOutlook, HasResults
from bot.rules.picture import Picture
from bot.rules.reading.styles import style_of
from bot.rules.record.states import state_fields

LARGE = 64_000
"""The most characters in a state whose rules run in a thread. A larger one would slow other campaigns from there."""


def _parse(kind_name: str, stored: str) -> Any:
    return KINDS[kind_name].form.load(json.loads(stored))


_small, _large = lru_cache(maxsize=16)(_parse), lru_cache(maxsize=3)(_parse)


def parsed(kind_name: str, stored: str) -> Any:
    return (_large if len(stored) > LARGE else _small)(kind_name, stored)


@lru_cache(maxsize=16)
def situation(kind_name: str, stored: str) -> Situation:
    return KINDS[kind_name].situation(parsed(kind_name, stored))


@lru_cache(maxsize=4)
def contests(kind_name: str, stored: str) -> tuple[Contest, ...]:
    """List every contest that is open, to know whom to ask. What a viewer is shown comes from `known_contests`."""
    return known_contests(KINDS[kind_name], parsed(kind_name, stored))


def known_contests(kind: Kind[Any], known: Any) -> tuple[Contest, ...]:
    return kind.contests(known) if isinstance(kind, HasResults) else ()


def applied_to_whole(rule: Callable[..., Any], kind_name: str, stored: str, *arguments: Any) -> Any:
    return rule(KINDS[kind_name], parsed(kind_name, stored), *arguments)


@dataclass(frozen=True)
class Viewer:
    """A side, the public or an umpire, with what it knows. It holds the state as text, for sending to a worker."""

    kind_name: str
    stored: str
    side: int | None

    @property
    def kind(self) -> Kind[Any]:
        return KINDS[self.kind_name]

    @cached_property
    def known(self) -> Any:
        """The state without what is hidden. This is the one place where services filter it."""
        return self.kind.known_to(parsed(self.kind_name, self.stored), self.side)

    def apply(self, rule: Callable[..., Any], *arguments: Any) -> Any:
        return rule(self.kind, self.known, *arguments)

    def as_stored(self) -> str:
        is_whole = self.known is parsed(self.kind_name, self.stored)
        return self.stored if is_whole else json.dumps(self.kind.form.dump(self.known))

    def describe(self, order: Order) -> str:
        return style_of(self.kind).describe(self.kind, self.known, order)

    def objection(self, order: Order) -> str | None:
        return style_of(self.kind).objection(self.kind, self.known, cast(int, self.side), order)

    def can_repeat(self, earlier: Orders) -> bool:
        """Say whether `same` would give the side any order. The first one that is tried usually settles it."""
        kind, style, side = self.kind, style_of(self.kind), cast(int, self.side)
        return any(style.again(kind, self.known, side, {unit: order}, {}).orders for unit, order in earlier.items())

    def in_words(self, order: Order) -> str:
        """Tell an order outside its side's own sheet. Its key is shown only if it is a unit's code."""
        rows = (row for row in blank_sheet(self)[0] if row.code == order.unit)
        return ": ".join(
            [*(row.name if row.optional else f"{row.code} {row.name}" for row in rows), self.describe(order)]
        )


@lru_cache(maxsize=8)
def blank_sheet(viewer: Viewer) -> tuple[tuple[Row, ...], Orders]:
    """Return a side's units and their default orders, which every message and every press of a panel needs."""
    return style_of(viewer.kind).blank_sheet(viewer.kind, viewer.known, cast(int, viewer.side))


@lru_cache(maxsize=8)
def goal_of(viewer: Viewer) -> Goal:
    """Return the viewer's goal, which every press of a panel needs."""
    return viewer.kind.goal(viewer.known, viewer.side)


def goal_with(viewer: Viewer, orders: Orders) -> Goal:
    """Return the viewer's goal as it stands with these orders."""
    if isinstance(viewer.kind, HasOutlook):
        return viewer.kind.goal_with(viewer.known, cast(int, viewer.side), orders)
    return goal_of(viewer)


@dataclass(frozen=True)
class NewState:
    """A new state, ready to store."""

    stored: str
    fields: dict[str, Any]
    """What the record's entry says of it."""


def sealed(kind: Kind[Any], state: Any) -> NewState:
    """Make a new state ready to store."""
    written = kind.form.dump(state)
    return NewState(json.dumps(written), state_fields(kind, state, written))


def as_it_was_stored(kind: Kind[Any], state: Any, stored: str) -> dict[str, Any]:
    """Give what an entry says of a state that is in the database already."""
    return state_fields(kind, state, json.loads(stored))


def board(kind: Kind[Any], known: Any) -> View:
    return kind.view(known)


def briefing(kind: Kind[Any], known: Any, side: int) -> tuple[View, Guide, Goal]:
    return kind.briefing(known, side), kind.guide(known, side), kind.goal(known, side)


@dataclass(frozen=True)
class Screens:
    """What is shown as a window opens."""

    board: View
    goal: Goal
    briefings: dict[int, tuple[View, Guide, Goal, Picture | None]]


def screens(public: Viewer, unread: frozenset[int]) -> Screens:
    """Make the public's board, and a briefing for each side that is to give orders, unless nobody would read it."""
    now, shown = situation(public.kind_name, public.stored), public.apply(board)
    briefings = {}
    for side in () if now.at_table else set(now.awaited) - unread:
        own = replace(public, side=side)
        briefings[side] = (*own.apply(briefing, side), (shown if own.known is public.known else own.apply(board)).map)
    return Screens(shown, public.apply(goal, None), briefings)


def goal(kind: Kind[Any], known: Any, side: int | None) -> Goal:
    return kind.goal(known, side)


def choices(kind: Kind[Any], known: Any, side: int, units: tuple[str, ...], standing: Orders) -> tuple[Choice, ...]:
    return kind.choices(known, side, units, standing) if isinstance(kind, ByUnit) else ()


def not_offered(kind: Kind[Any], known: Any, side: int, units: tuple[str, ...]) -> tuple[str, ...]:
    return kind.not_offered(known, side, units) if isinstance(kind, ByUnit) else ()


def aims(kind: Kind[Any], known: Any) -> tuple[tuple[str, ...], ...]:
    """Say how each side wins."""
    return tuple(kind.goal(known, side).aim for side in range(len(kind.situation(known).sides)))


def rules(kind: Kind[Any], known: Any) -> tuple[Topic, ...]:
    return kind.rules(known)


def computer_orders(kind: Kind[Any], known: Any, side: int, seed: bytes) -> Orders:
    return cast(HasComputer[Any], kind).computer(known, side, Dice(seed, ["computer"]))


@dataclass(frozen=True)
class Outcome:
    """A resolved window, ready to store."""

    state: NewState
    events: list[dict[str, Any]]
    digests: dict[str, str]
    """What the record's entry says of the report."""
    next: Next


def outcome(
    kind: Kind[Any], state: Any, orders: Mapping[int, Orders], seed: bytes, hashes: list[str], salts: list[str]
) -> Outcome:
    resolution = kind.resolve(state, orders, Dice(seed, hashes))
    after, events = sealed(kind, resolution.state), [dict(vars(event)) for event in resolution.events]
    digests = {"events": proof.report_digest(salts, events)}
    if "known" in after.fields or any(event.audience != EVERYONE for event in resolution.events):
        digests["told"] = proof.told_digest(events)
    return Outcome(after, events, digests, resolution.next)
