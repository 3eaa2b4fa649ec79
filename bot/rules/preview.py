"""Trying orders out on throwaway dice, from what one viewer knows."""

from dataclasses import replace
from typing import Any

from bot.rules import limits
from bot.rules.dice.stream import Dice
from bot.rules.errors import Refusal
from bot.rules.kind import (
    EVERYONE,
    MODERATORS,
    UMPIRE,
    Event,
    Kind,
    Next,
    Orders,
    Refused,
    View,
    reaches,
    side_audience,
)
from bot.rules.optional import ByUnit
from bot.rules.reading.styles import style_of
from bot.rules.reading.submission import read_submission
from bot.rules.text import fold

_PARTIAL = "Only the forces and money that you can see take part, so the real turn could go very differently."


def odds(kind: Kind[Any], known: Any, side: int, saved: Orders, text: str, dice: Dice) -> View:
    """Weigh a side's saved orders, as they would be with `text` added."""
    orders = kind.read(known, side, text, saved).applied_to(saved)
    return kind.odds(known, side, orders, dice) if isinstance(kind, ByUnit) else View(())


def preview(
    kind: Kind[Any], known: Any, side: int | None, text: str, dice: Dice
) -> tuple[list[Event], list[Refused], View]:
    """Play a turn with typed orders for any sides. Return its events, the refused lines and the board afterwards."""
    orders, refused = _read_for_any_side(kind, known, text)
    after, happened = _play_turn(kind, known, orders, dice)
    reader = EVERYONE if side is None else MODERATORS if side == UMPIRE else side_audience(side)
    events = [event for event in happened if reaches(event.audience, reader)]
    if events and side != UMPIRE and kind.situation(known).secrets.until_the_end:
        events[0] = replace(events[0], lines=(_PARTIAL, *events[0].lines))
    return events, refused, kind.view(kind.known_to(after, side))


def _play_turn(kind: Kind[Any], state: Any, orders: dict[int, Orders], dice: Dice) -> tuple[Any, list[Event]]:
    """Play to the end of the turn, with defaults in any brief later window. The last window's outcome comes first."""
    resolution, earlier = kind.resolve(state, orders, dice), list[Event]()
    while resolution.next is Next.WINDOW and kind.situation(resolution.state).is_brief:
        earlier += resolution.events[1:]
        resolution = kind.resolve(resolution.state, {}, dice)
    outcome, *rest = resolution.events
    ordered = {event.title for event in earlier if event.kind == "orders"}
    return resolution.state, [outcome, *earlier, *(e for e in rest if e.kind != "orders" or e.title not in ordered)]


def _read_for_any_side(kind: Kind[Any], state: Any, text: str) -> tuple[dict[int, Orders], list[Refused]]:
    """Read each line as one side's orders, and return them with the refused lines.

    A line is for the side named before its colon, or else for the only side that it can be for.
    """
    names, awaited = (
        {fold(name): side for side, name in enumerate(kind.situation(state).sides)},
        kind.situation(state).awaited,
    )
    orders: dict[int, Orders] = {side: {} for side in awaited}
    views = {side: kind.known(state, side) for side in awaited}
    codes = {
        side: [fold(unit.code) for unit in style_of(kind).blank_sheet(kind, views[side], side)[0]] for side in views
    }
    refused = []
    lines = [line for line in text.replace(";", "\n").splitlines() if fold(line)]
    if len(lines) > limits.UNITS:
        raise Refusal(f"A preview can have at most {limits.UNITS} lines.")
    for line in lines:
        name, _, rest = line.partition(":")
        named = names.get(fold(name))
        tried = {
            side: read_submission(kind, views[side], side, line if named is None else rest, orders[side], {}).reading
            for side in awaited
            if named in (None, side)
        }
        fitting = [side for side, reading in tried.items() if reading.orders and not reading.needs_writer]
        if len(fitting) == 1:
            orders[fitting[0]] = tried[fitting[0]].applied_to(orders[fitting[0]])
            continue
        words = fold(line).split()
        owners = [side for side in tried if any(code in words for code in codes[side])]
        reasons = dict.fromkeys(each.reason for side in owners or tried for each in tried[side].refused[:1])
        whose = "Several sides could give this. Start the line with the side's name and a colon."
        refused.append(Refused(line, whose if fitting else " ".join(list(reasons)[:2]) or "I found no order in this."))
    return orders, refused
