"""A side's orders while its window is open, and when that makes it "in"."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import Field

from bot.rules.kind import Kind, Order, Orders, Refused
from bot.rules.submission import Submission, Word, read_submission
from bot.services.notices import Part

QUIET_TIME = timedelta(minutes=10)
"""How long after its last change a side with a full set of orders counts as in."""


class Entry(Part):
    order: Order
    readers: tuple[int, ...]
    """The seats that the side had when this was written. No later seat may see it."""


class Draft(Part):
    entries: dict[str, Entry] = Field(default_factory=dict)
    stance: Word | None = None
    said_ready: bool = False
    """Whether it ever did in this window, which shows that the side is not absent."""
    in_at: datetime | None = None
    readers: tuple[int, ...] = ()
    """The seats that may know why the side is in or waiting."""

    def orders(self) -> Orders:
        return {unit: entry.order for unit, entry in self.entries.items()}

    def seen_by(self, seat_id: int) -> Orders:
        return {unit: entry.order for unit, entry in self.entries.items() if seat_id in entry.readers}


@dataclass(frozen=True)
class Sent:
    seat_id: int
    readers: tuple[int, ...]
    text: str
    unreadable: Sequence[Refused]
    received_at: datetime


def amend(
    draft: Draft, sent: Sent, kind: Kind[Any], state: Any, side: int, last_turn: Orders
) -> tuple[Draft, Submission]:
    """Apply one submission. What its writer can learn from the result never depends on orders hidden from them."""
    known = draft.seen_by(sent.seat_id)
    submission = read_submission(kind, state, side, sent.text, known, last_turn, sent.unreadable)
    reading, cleared = submission.reading, Word.CLEAR in submission.words
    changed = cleared or any(known.get(unit) != order for unit, order in reading.orders.items())
    entries = {} if cleared else dict(draft.entries)
    entries |= {unit: Entry(order=order, readers=sent.readers) for unit, order in reading.orders.items()}

    stance, in_at = (draft.stance, draft.in_at) if sent.seat_id in draft.readers else (None, None)
    if changed:
        stance, in_at = None if stance is Word.READY else stance, None
    stance = submission.stance or stance
    units = [unit.code for unit in kind.roster(state, side) if not unit.optional]
    complete = bool(units) and all(unit in entries and sent.seat_id in entries[unit].readers for unit in units)
    if stance is Word.READY:
        in_at = min(in_at or sent.received_at, sent.received_at)
    elif stance is Word.UNREADY or reading.refused or reading.question or not complete:
        in_at = None
    else:
        in_at = in_at or sent.received_at + QUIET_TIME
    said_ready = draft.said_ready or stance is Word.READY
    return Draft(entries=entries, stance=stance, said_ready=said_ready, in_at=in_at, readers=sent.readers), submission
