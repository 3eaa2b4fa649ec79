"""Reading a side's messages, and merging them into the orders that it already has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.rules.kind import Kind, Order, Orders, Refused
from bot.rules.reading.submission import Understood, Word, numbered, read_submission


@dataclass(frozen=True)
class SavedOrder:
    order: Order
    readers: tuple[int, ...]
    """The seats that the side had when this was written. No later seat may see it."""
    source: int | None = None
    """For free text: the message that it came in, whose edit replaces it."""


SavedOrders = Mapping[str, SavedOrder]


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

    submission: Understood
    changed: bool
    complete: bool
    """Whether its writer can see an order for every unit afterwards."""


def seen_by(entries: SavedOrders, seat_id: int) -> Orders:
    return {unit: entry.order for unit, entry in entries.items() if seat_id in entry.readers}


def merge(
    kind: Kind[Any], state: Any, side: int, units: Sequence[str], entries: SavedOrders, messages: Sequence[Message]
) -> tuple[SavedOrders, list[Merged]]:
    """Apply messages in order. What a writer can learn from the result never depends on orders hidden from them."""
    done = []
    for sent in messages:
        edited = [unit for unit, entry in entries.items() if entry.source and entry.source == sent.source]
        known = {unit: order for unit, order in seen_by(entries, sent.seat_id).items() if unit not in edited}
        submission = read_submission(kind, state, side, sent.text, known, sent.last_turn, sent.unreadable)
        reading, cleared = submission.reading, Word.CLEAR in submission.words
        entries = {} if cleared else dict(entries)
        if kind.free_text:
            # An edit that is refused leaves the message as it was.
            replaced = [] if cleared or reading.refused else edited
            changed = cleared or bool(replaced or reading.orders)
            entries = _add_messages(entries, replaced, sent, submission)
        else:
            changed = cleared or any(known.get(unit) != order for unit, order in reading.orders.items())
            entries |= {unit: SavedOrder(order, sent.readers) for unit, order in reading.orders.items()}
        done.append(Merged(submission, changed, bool(units) and seen_by(entries, sent.seat_id).keys() >= set(units)))
    return entries, done


def _add_messages(
    entries: SavedOrders, replaced: Sequence[str], sent: Message, submission: Understood
) -> dict[str, SavedOrder]:
    """Put new messages last, and an edited one in its old place. The reading gets their final names."""
    repeated = {order.words for order in sent.last_turn.values()} if Word.SAME in submission.words else set()
    readers = entries[replaced[0]].readers if replaced else sent.readers
    new = [
        SavedOrder(order, readers, None if order.words in repeated else sent.source)
        for order in submission.reading.orders.values()
    ]
    units = sorted(entries)
    place = units.index(min(replaced)) if replaced else len(units)
    kept = [entries[unit] for unit in units if unit not in replaced]
    whole = [
        SavedOrder(numbered(entry.order, number), entry.readers, entry.source) if entry.order.words else entry
        for number, entry in enumerate((*kept[:place], *new, *kept[place:]), 1)
    ]
    submission.reading.orders = {entry.order.unit: entry.order for entry in whole[place : place + len(new)]}
    return {entry.order.unit: entry for entry in whole}
