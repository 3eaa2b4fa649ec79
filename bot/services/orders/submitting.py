"""The way of every submission, from a DM, the panel or a button: read, merge, store and answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import Refused
from bot.rules.reading.merging import Message
from bot.rules.text import plain
from bot.services.clock.due_times import schedule
from bot.services.core.game import Game
from bot.services.core.notices import Said
from bot.services.orders import receipts, sheets
from bot.services.orders.drafts import TAKEN_OUT, Draft, Sent, amend, is_long
from bot.services.orders.notices import Receipt
from bot.storage.models import Seat


@dataclass(frozen=True)
class Given:
    """Text that is known to be orders for one side in the open window."""

    game: Game
    seat: Seat
    text: str
    source_id: int
    sent_at: datetime
    unreadable: Sequence[Refused] = ()
    about_the_edit: tuple[str, str] | None = None
    """For an edited DM, what to tell its writer if all of it is taken, and if some is refused."""


async def submit(given: Given) -> Receipt | Said:
    """Take a submission into its side's sheet. One that is refused whole changes no order, and takes the side out."""
    game, seat = given.game, given.seat
    try:
        check_size("That message", len(given.text.encode()), limits.ORDERS_BYTES)
        table = await sheets.load(game, seat, given.sent_at)
        before = Draft.model_validate(table.sheet.draft)
        sent = await _as_sent(given, table, before)
        base, in_order = await sheets.in_order(game, table, before, sent)
        draft, taken = await amend(game, seat.side, base, in_order, sent)
        await sheets.store(game, table.sheet, draft, sent, taken.understood, seat.user_id, given.source_id)
    except Refusal as refusal:
        was_in = await sheets.take_side_out(game, seat.side)
        return Said(text=f"{refusal} {TAKEN_OUT}" if was_in else str(refusal), refusal=True)
    schedule(game, table.sheets)
    return await receipts.answer(game, seat, table, before, draft, sent, taken, given.about_the_edit)


async def _as_sent(given: Given, table: sheets.Table, before: Draft) -> Sent:
    game, seat, text = given.game, given.seat, given.text
    # Most messages neither repeat last turn's orders nor leave an empty sheet, on which the receipt offers to.
    may_repeat = (
        is_long(text) or not before.seen_by(seat.id) or re.search("same|repeat|clear|cancel|scrap|start", plain(text))
    )
    last_turn = await sheets.last_turns_orders(game, seat.side, seat.id) if may_repeat else {}
    readers = tuple(sorted(each.id for each in (seat, *table.teammates)))
    message = Message(seat.id, readers, text, given.unreadable, given.source_id, last_turn)
    return Sent(message, given.sent_at, game.work.now, sheets.is_before_a_change(table.sheet, given.sent_at))
