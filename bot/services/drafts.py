"""A side's orders while its window is open, and when that makes it "in"."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import Field

from bot.rules.kind import Kind, Order, Orders, Refused, Row
from bot.rules.submission import Submission, Word, numbered, read_submission
from bot.services.notices import Part

QUIET_TIME = timedelta(minutes=10)
"""How long after its last change a side with a full set of orders counts as in."""


class Entry(Part):
    order: Order
    readers: tuple[int, ...]
    """The seats that the side had when this was written. No later seat may see it."""
    source: int | None = None
    """For free text: the message that it came in, whose edit replaces it."""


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
    source: int | None = None
    before_a_change: bool = False
    """Sent before the moderator's last change, so its Ready was for a board that is gone."""


def amend(
    draft: Draft, sent: Sent, kind: Kind[Any], state: Any, side: int, roster: Sequence[Row], last_turn: Orders
) -> tuple[Draft, Submission]:
    """Apply one submission. What its writer can learn from the result never depends on orders hidden from them."""
    free_text = kind.free_text
    edited = [unit for unit, entry in draft.entries.items() if entry.source and entry.source == sent.source]
    known = {unit: order for unit, order in draft.seen_by(sent.seat_id).items() if unit not in edited}
    submission = read_submission(kind, state, side, sent.text, known, last_turn, sent.unreadable)
    reading, cleared = submission.reading, Word.CLEAR in submission.words
    entries = {} if cleared else dict(draft.entries)
    if free_text:
        # An edit that is refused leaves the message as it was.
        replaced = [] if cleared or reading.refused else edited
        changed = cleared or bool(replaced or reading.orders)
        entries = _add_messages(entries, replaced, sent, submission, last_turn)
    else:
        changed = cleared or any(known.get(unit) != order for unit, order in reading.orders.items())
        entries |= {unit: Entry(order=order, readers=sent.readers) for unit, order in reading.orders.items()}

    stance, in_at = (draft.stance, draft.in_at) if sent.seat_id in draft.readers else (None, None)
    if changed or reading.refused or reading.question:
        in_at = None
        if stance is Word.READY and not changed and not submission.stance:
            reading.remarks.append("You were in. I have taken that back, so that the turn waits for you.")
        if stance is Word.READY:
            stance = None
    if sent.before_a_change and submission.stance is Word.READY:
        reading.remarks.append("The moderator has changed something since you sent that, so say ready again.")
    else:
        stance = submission.stance or stance
    units = [unit.code for unit in roster if not unit.optional]
    complete = bool(units) and all(unit in entries and sent.seat_id in entries[unit].readers for unit in units)
    if stance is Word.READY:
        in_at = min(in_at or sent.received_at, sent.received_at)
    elif stance is Word.UNREADY or reading.refused or reading.question or not complete:
        in_at = None
    else:
        in_at = in_at or sent.received_at + QUIET_TIME
    said_ready = draft.said_ready or stance is Word.READY
    return Draft(entries=entries, stance=stance, said_ready=said_ready, in_at=in_at, readers=sent.readers), submission


def _add_messages(
    entries: dict[str, Entry], replaced: Sequence[str], sent: Sent, submission: Submission, last_turn: Orders
) -> dict[str, Entry]:
    """New messages go last, and an edited one keeps its place and its readers. The reading gets their final names."""
    repeated = {order.words for order in last_turn.values()} if Word.SAME in submission.words else set()
    readers = entries[replaced[0]].readers if replaced else sent.readers
    new = [
        Entry(order=order, readers=readers, source=None if order.words in repeated else sent.source)
        for order in submission.reading.orders.values()
    ]
    units = sorted(entries)
    place = units.index(min(replaced)) if replaced else len(units)
    kept = [entries[unit] for unit in units if unit not in replaced]
    whole = [
        entry.model_copy(update={"order": numbered(entry.order, number)}) if entry.order.words else entry
        for number, entry in enumerate((*kept[:place], *new, *kept[place:]), 1)
    ]
    submission.reading.orders = {entry.order.unit: entry.order for entry in whole[place : place + len(new)]}
    return {entry.order.unit: entry for entry in whole}
