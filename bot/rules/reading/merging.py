"""Reading a side's messages, and merging them into the orders that it already has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.rules.kind import Kind, Orders, Refused
from bot.rules.reading.styles import SavedOrder, SavedOrders, style_of
from bot.rules.reading.submission import Understood, read_submission
from bot.rules.reading.words import Word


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
    """Whether its writer can see an order for every unit afterwards."""


def seen_by(entries: SavedOrders, seat_id: int) -> Orders:
    return {unit: entry.order for unit, entry in entries.items() if seat_id in entry.readers}


def merge(
    kind: Kind[Any], known: Any, side: int, units: Sequence[str], saved: SavedOrders, messages: Sequence[Message]
) -> tuple[SavedOrders, list[Merged]]:
    """Apply messages in order. What a writer can learn from the result never depends on orders hidden from them."""
    done = []
    for sent in messages:
        edited = [unit for unit, each in saved.items() if each.source and each.source == sent.source]
        seen = {unit: order for unit, order in seen_by(saved, sent.seat_id).items() if unit not in edited}
        understood = read_submission(kind, known, side, sent.text, seen, sent.last_turn, sent.unreadable)
        reading, cleared = understood.reading, Word.CLEAR in understood.words
        repeated = {order.words for order in sent.last_turn.values()} if Word.SAME in understood.words else set()
        new = [
            SavedOrder(order, sent.readers, None if order.words in repeated else sent.source)
            for order in reading.orders.values()
        ]
        # An edit that is refused leaves the message as it was.
        replaced = [] if cleared or reading.refused else edited
        saved, added, changed = style_of(kind).add({} if cleared else saved, new, replaced, seen)
        reading.orders = dict(added)
        complete = bool(units) and seen_by(saved, sent.seat_id).keys() >= set(units)
        done.append(Merged(understood, changed or cleared, complete))
    return saved, done
