"""All that resolving a window gives, and what the next one shows as it opens."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.rules import proof
from bot.rules.dice.stream import Dice
from bot.rules.kind import EVERYONE, Goal, Guide, Kind, Next, Order, Orders, View
from bot.rules.picture import Picture
from bot.rules.states import NewState, Viewer, board, briefing, goal, remember_situation, sealed, situation


class SideScreen(NamedTuple):
    view: View
    guide: Guide
    goal: Goal
    map: Picture | None
    repeatable: Order | None
    """One of the orders just resolved that the side could give again."""


@dataclass(frozen=True)
class Screens:
    """What is shown as a window opens."""

    board: View
    goal: Goal
    briefings: dict[int, SideScreen]


def screens(public: Viewer, unread: frozenset[int], resolved: Mapping[int, Orders] | None = None) -> Screens:
    """Make the public's board, and a briefing for each side that is to give orders, unless nobody would read it."""
    now, shown = situation(public.kind_name, public.stored), public.apply(board)
    briefings = {}
    for side in () if now.at_table else set(now.awaited) - unread:
        own = replace(public, side=side)
        view, guide, aims = own.apply(briefing, side)
        picture = (shown if own.known is public.known else own.apply(board)).map
        briefings[side] = SideScreen(view, guide, aims, picture, own.repeatable((resolved or {}).get(side, {})))
    return Screens(shown, public.apply(goal, None), briefings)


@dataclass(frozen=True)
class Outcome:
    """A resolved window, ready to store."""

    state: NewState
    events: list[dict[str, Any]]
    digests: dict[str, str]
    """What the record's entry says of the report."""
    next: Next
    screens: Screens


def outcome(
    kind: Kind[Any],
    state: Any,
    orders: Mapping[int, Orders],
    seed: bytes,
    hashes: list[str],
    salts: list[str],
    unread: frozenset[int] = frozenset(),
) -> Outcome:
    """Play a window, and make what the next one shows to all but the `unread` sides."""
    resolution = kind.resolve(state, orders, Dice(seed, hashes))
    after, events = sealed(kind, resolution.state), [dict(vars(event)) for event in resolution.events]
    digests = {"events": proof.report_digest(salts, events)}
    if "known" in after.fields or any(event.audience != EVERYONE for event in resolution.events):
        digests["told"] = proof.told_digest(events)
    remember_situation(kind.name, after.stored, after.situation)
    was_a_whole_turn = resolution.next is Next.TURN and not kind.situation(state).is_brief
    public = Viewer(kind.name, after.stored, None, kind.form.tidy(resolution.state))
    shown = screens(public, unread, orders if was_a_whole_turn else None)
    return Outcome(after, events, digests, resolution.next, shown)
