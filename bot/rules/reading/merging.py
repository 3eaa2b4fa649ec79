"""Reading a side's messages, and merging them into the orders that it already has."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.rules.kind import CANCEL, Kind, Orders, Refused
from bot.rules.reading.styles import SavedOrder, SavedOrders, style_of
from bot.rules.reading.submission import Understood, read_submission
from bot.rules.reading.words import Word
from bot.rules.text import listed


@dataclass(frozen=True)
class Message:
    seat_id: int
    readers: tuple[int, ...]
    text: str
    unreadable: Sequence[Refused]
    source: int | None
    last_turn: Orders
    """Last turn's orders as its writer knows them, for `same`."""


@dataclass(frozen=True)
class Merged:
    """What one message did."""

    understood: Understood
    changed: bool
    complete: bool
    """Whether its writer can see an order for every unit afterwards, and none that is held."""


def seen_by(entries: SavedOrders, seat_id: int) -> Orders:
    return {unit: entry.order for unit, entry in entries.items() if seat_id in entry.readers}


def merge(
    kind: Kind[Any],
    known: Any,
    side: int,
    units: Sequence[str],
    saved: SavedOrders,
    held: SavedOrders,
    messages: Sequence[Message],
) -> tuple[SavedOrders, SavedOrders, list[Merged]]:
    """Apply messages in order, and return the saved orders, the held ones, and what each message did.

    What a writer can learn from the result never depends on orders hidden from them.
    """
    done, style = [], style_of(kind)
    for sent in messages:
        earlier = [unit for unit, each in saved.items() if each.source and each.source == sent.source]
        edited = earlier if style.own_words else []
        seen = {unit: order for unit, order in seen_by(saved, sent.seat_id).items() if unit not in edited}
        understood = read_submission(kind, known, side, sent.text, seen, sent.last_turn, sent.unreadable)
        held, understood = _settle_held(held, sent, understood)
        reading, cleared = understood.reading, Word.CLEAR in understood.words
        repeated = {order.words for order in sent.last_turn.values()} if Word.SAME in understood.words else set()
        new = [
            SavedOrder(order, sent.readers, None if order.words in repeated else sent.source)
            for order in reading.orders.values()
        ]
        # An edit that puts its own message in doubt holds what that message had saved.
        gone = reading.cancelled | (reading.held.keys() & earlier)
        kept = {} if cleared else {unit: each for unit, each in saved.items() if unit not in gone}
        # An edit that is refused leaves the message as it was.
        saved, added, changed = style.add(kept, new, [] if cleared or reading.refused else edited, seen)
        reading.orders = dict(added)
        is_complete = bool(units) and seen_by(saved, sent.seat_id).keys() >= set(units)
        done.append(
            Merged(understood, changed or cleared or bool(gone), is_complete and not seen_by(held, sent.seat_id))
        )
    return saved, held, done


def _settle_held(held: SavedOrders, sent: Message, understood: Understood) -> tuple[SavedOrders, Understood]:
    """Save, drop or replace the orders that were held, as a message says, and add those that it holds itself."""
    reading, words = understood.reading, understood.words
    own = {unit: each for unit, each in held.items() if sent.seat_id in each.readers}
    replaced = {unit for unit, each in own.items() if each.source == sent.source or Word.CLEAR in words}
    replaced |= reading.orders.keys() | reading.cancelled
    own = {unit: each for unit, each in own.items() if unit not in replaced}
    if words & {Word.SAVE, Word.DROP}:
        # A button names the latest message that its receipt showed, so that it never saves what was held since.
        latest = re.search("these ([0-9]{1,20})", sent.text)
        chosen = {unit: each.order for unit, each in own.items() if not latest or (each.source or 0) <= int(latest[1])}
        replaced |= chosen.keys()
        if not chosen:
            reading.remarks.append("Those orders are no longer held, so I changed nothing.")
        elif Word.DROP not in words:
            reading.cancelled |= {unit for unit, order in chosen.items() if order.verb == CANCEL}
            reading.orders |= {unit: order for unit, order in chosen.items() if order.verb != CANCEL}
    if (left := own.keys() - replaced) and understood.stance is Word.READY:
        if reading.orders or reading.cancelled:
            reading.remarks.append(f"You said ready, so I dropped what was held for {listed(sorted(left))}.")
            replaced |= left
        else:
            reading.remarks.append("I did not take your ready, as some orders are held. Save or drop them first.")
            understood = replace(understood, stance=None)
    new = {unit: SavedOrder(order, sent.readers, sent.source) for unit, order in reading.held.items()}
    return {unit: each for unit, each in held.items() if unit not in replaced} | new, understood
