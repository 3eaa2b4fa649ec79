"""A campaign's state as the text that is stored, and the rules that services run on that text, in any process."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bot.rules import proof
from bot.rules.dice.stream import Dice
from bot.rules.kind import Choice, Edit, Guide, Kind, Next, Orders, View
from bot.rules.kinds import KINDS
from bot.rules.record.bounds import edit_within_limits
from bot.rules.record.states import state_fields

LARGE = 64_000
"""In characters as stored. The rules take long enough on a larger state to slow other campaigns, even from a thread."""


def _parse(kind_name: str, stored: str) -> Any:
    return KINDS[kind_name].load(json.loads(stored))


_small, _large = lru_cache(maxsize=16)(_parse), lru_cache(maxsize=3)(_parse)


def parsed(kind_name: str, stored: str) -> Any:
    return (_large if len(stored) > LARGE else _small)(kind_name, stored)


def applied(rule: Callable[..., Any], kind_name: str, stored: str, *arguments: Any) -> Any:
    """Call a rule with a kind and a state. Text is far cheaper than a state to send to another process."""
    return rule(KINDS[kind_name], parsed(kind_name, stored), *arguments)


@dataclass(frozen=True)
class NewState:
    """A new state, ready to store."""

    stored: str
    fields: dict[str, Any]
    """What the record's entry says of it."""


def sealed(kind: Kind[Any], state: Any) -> NewState:
    return NewState(json.dumps(kind.dump(state)), state_fields(kind, state))


@dataclass(frozen=True)
class Outlook:
    """What one viewer is shown of a state. The public gets only the board."""

    board: View
    briefing: View | None = None
    guide: Guide | None = None


def outlook(kind: Kind[Any], state: Any, side: int | None) -> Outlook:
    if side is None or side not in kind.awaited(state):
        return Outlook(kind.view(state, side))
    return Outlook(kind.view(state, side), kind.briefing(state, side), kind.guide(state, side))


def choices(kind: Kind[Any], state: Any, side: int, units: tuple[str, ...], standing: Orders) -> tuple[Choice, ...]:
    return kind.choices(state, side, units, standing)


def computer_orders(kind: Kind[Any], state: Any, sides: tuple[int, ...], seed: bytes) -> dict[int, Orders]:
    return {side: kind.computer(kind.known(state, side), side, Dice(seed, ["computer"])) for side in sides}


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
    after, events = sealed(kind, resolution.state), proof.as_json(resolution.events)
    digests = {"events": proof.report_digest(salts, events)}
    if "known" in after.fields:
        digests["told"] = proof.told_digest(events)
    return Outcome(after, events, digests, resolution.next)


@dataclass(frozen=True)
class Correction:
    state: NewState
    change: str
    shows_more: bool
    """Whether it lets the side that was asked about see more that is hidden."""


def correction(kind: Kind[Any], state: Any, edit: Edit, earlier: list[Edit], side: int | None) -> Correction:
    after, change = edit_within_limits(kind, state, edit, earlier)
    return Correction(sealed(kind, after), change, bool(kind.sight(after, side) - kind.sight(state, side)))
