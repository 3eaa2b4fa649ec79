"""Loading and storing a side's sheet, and the submissions that it is made from."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, func, insert, select, update
from sqlalchemy.orm import defer
from sqlalchemy.orm.attributes import set_committed_value

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import CANCEL, Orders, Reading, Refused, side_audience
from bot.rules.reading.merging import Message
from bot.rules.reading.submission import Understood
from bot.services.clock.due_times import schedule
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.orders.computer import put_computer_in
from bot.services.orders.drafts import Draft, Sent, amend
from bot.storage.database import table_of
from bot.storage.models import Phase, Seat, Seating, Sheet, Submission, Window

ALLOWANCE, ALLOWANCE_A_TURN = 2 * limits.MIB, 160 * limits.KIB
"""How much a side can add to the record at once, and how much of that it gets back each turn."""
HELD = " (held)"
"""Follows a held order in a stored reading."""
_BESIDE_THE_TEXT = 250
_MOST_READ_AGAIN, _MOST_BYTES_READ_AGAIN = 100, 256 * limits.KIB
_BY_PROXY = 0
"""Stands for the seat in orders that a moderator entered."""
_RESOLVED_DRAFTS = (
    select(Sheet.side, Sheet.draft, Sheet.released_at)
    .join(Window)
    .where(Window.campaign_id == bindparam("campaign"), Window.turn == bindparam("turn"))
    .where(Window.phase == Phase.RESOLVED, ~Window.is_brief)
    .order_by(Window.step)
)
_OF_THE_SIDE = (Submission.window_id == bindparam("window")) & (Submission.side == bindparam("side"))
_RECENT = (Submission.seat_id == bindparam("seat")) & Submission.sent_at.between(bindparam("since"), bindparam("until"))
_SEATED = (Seat.campaign_id == bindparam("campaign")) & (Seat.side == Sheet.side) & (Seat.seating == Seating.SEATED)
_SHEETS_SEATS_AND_PACE = (
    select(
        Sheet,
        Seat,
        select(func.count()).where(_OF_THE_SIDE, _RECENT).scalar_subquery(),
        select(func.max(Submission.sent_at)).where(_OF_THE_SIDE).scalar_subquery(),
    )
    .outerjoin_from(Sheet, Seat, _SEATED)
    .where(Sheet.window_id == bindparam("window"))
    .order_by(Sheet.side, Seat.id)
)
_NEW_SUBMISSION = insert(table_of(Submission))
_NEW_DRAFT = update(table_of(Sheet)).filter_by(window_id=bindparam("window"), side=bindparam("of_side"))


@dataclass(frozen=True)
class Table:
    """The open window, as one submission finds it."""

    sheet: Sheet
    sheets: list[Sheet]
    seats: list[Seat]
    teammates: list[Seat]
    """Those who were seated when it was sent."""
    latest: datetime | None
    """When the side's latest submission was sent."""


async def load(game: Game, seat: Seat, sent_at: datetime) -> Table:
    """Load what a submission needs in one statement, and refuse a flood."""
    whose = {"campaign": game.campaign.id, "window": game.window.id, "side": seat.side, "seat": seat.id}
    minute = {"since": sent_at - timedelta(seconds=59.999), "until": sent_at}
    rows = (await game.work.session.execute(_SHEETS_SEATS_AND_PACE, whose | minute)).all()
    count, latest = rows[0][2:] if rows else (0, None)
    require_pace(count)
    sheets, seats = list(dict.fromkeys(row.Sheet for row in rows)), [row.Seat for row in rows if row.Seat]
    teammates = [other for other in seats if other.side == seat.side and other.since <= sent_at and other is not seat]
    return Table(sheet_of(sheets, seat.side), sheets, seats, teammates, latest)


async def replace_by_proxy(game: Game, side: int, text: str, actor: Actor) -> Reading:
    """Replace the side's whole set, if the text has any order in it. The reading depends on the text alone."""
    check_size("That text", len(text.encode()), limits.ORDERS_BYTES)
    sheets = await game.sheets()
    sheet = sheet_of(sheets, side)
    readers = (_BY_PROXY, *(seat.id for seat in await game.seats() if seat.side == side))
    sent = Sent(Message(_BY_PROXY, readers, text, (), None, {}), actor.sent_at, game.work.now)
    draft, taken = await amend(game, side, Draft(), [sent], sent)
    if taken.understood.words:
        raise Refusal("Proxy orders are orders only: leave out words such as ready, clear and same.")
    if taken.understood.reading.held:
        remark = "Part of this could change the meaning of the rest, so I saved none of it."
        return Reading(refused=taken.understood.reading.refused, remarks=[*taken.remarks, remark])
    if taken.understood.reading.orders:
        await store(game, sheet, draft, sent, taken.understood, actor.user_id, actor.request_id)
        await _start_afresh(game, sheet, draft)
        schedule(game, sheets)
    return taken.understood.reading


async def take_back_ready(game: Game, only: Collection[int] | None = None) -> None:
    """Make every side, or some, say ready again after a change to the board. Orders that are still legal stay."""
    work, awaited = game.work, game.situation.awaited
    sheets = {sheet.side: sheet for sheet in await game.sheets()}
    for side in sheets.keys() - awaited:
        await work.session.delete(sheets.pop(side))
    for side in awaited:
        if only is not None and side not in only and side in sheets:
            continue
        sheet = sheets.setdefault(
            side, Sheet(window_id=game.window.id, side=side, draft={}, spent=0, audience=side_audience(side))
        )
        work.session.add(sheet)
        # A window that was locked may have been opened again.
        sheet.salt = sheet.hash = None
        old = Draft.model_validate(sheet.draft)
        viewer = game.seen_by(side)
        legal = {
            unit: entry
            for unit, entry in old.entries.items()
            if game.window.at_table or not viewer.objection(entry.order)
        }
        await _start_afresh(game, sheet, Draft(entries=legal, said_ready=old.said_ready))
    game.window.told_all_in = False
    put_computer_in(game, list(sheets.values()))
    schedule(game, list(sheets.values()))


async def take_side_out(game: Game, side: int) -> bool:
    """Make a side say ready again, and keep its orders. Returns whether it was in, or about to be."""
    sheets = await game.sheets()
    sheet = sheet_of(sheets, side)
    draft, was_in = Draft.model_validate(sheet.draft), sheet.in_at is not None
    if was_in:
        sheet.draft = draft.model_copy(update={"stance": None, "in_at": None}).model_dump(mode="json")
        sheet.in_at, game.window.told_all_in = None, False
        schedule(game, sheets)
    return was_in


async def _start_afresh(game: Game, sheet: Sheet, draft: Draft) -> None:
    latest = select(func.max(Submission.id)).where(Submission.window_id == sheet.window_id)
    sheet.base_submission_id = await game.work.session.scalar(latest) or 0
    sheet.base = sheet.draft = draft.model_dump(mode="json")
    sheet.in_at, sheet.base_at = draft.in_at, game.work.now


def is_before_a_change(sheet: Sheet, sent_at: datetime) -> bool:
    return sheet.base_at is not None and sent_at < sheet.base_at


async def in_order(game: Game, table: Table, draft: Draft, sent: Sent) -> tuple[Draft, list[Sent]]:
    """Return a draft and what to apply to it. A submission that was overtaken has all the others applied again."""
    sheet = table.sheet
    if table.latest is None or table.latest <= sent.sent_at:
        return draft, [sent]
    since_base = select(Submission).where(
        Submission.window_id == sheet.window_id,
        Submission.side == sheet.side,
        Submission.id > sheet.base_submission_id,
    )
    oldest_first = since_base.order_by(Submission.sent_at, Submission.id).limit(_MOST_READ_AGAIN + 1)
    rows = (await game.work.session.scalars(oldest_first.options(defer(Submission.reading)))).all()
    if len(rows) > _MOST_READ_AGAIN or sum(len(row.text) for row in rows) > _MOST_BYTES_READ_AGAIN:
        raise Refusal("That was not saved: your side has sent too much since for me to put it in order. Send it again.")
    earlier = await as_sent(game, sheet, rows)
    return Draft.model_validate(sheet.base), sorted([*earlier, sent], key=lambda each: each.sent_at)


async def store(
    game: Game, sheet: Sheet, draft: Draft, sent: Sent, understood: Understood, user_id: int, source_id: int
) -> None:
    """Keep a submission, and the draft that it led to. Past the side's allowance, refuse before changing anything."""
    reading = {
        "orders": [
            *map(str, understood.reading.orders.values()),
            *(f"{key} {CANCEL}" for key in sorted(understood.reading.cancelled)),
            *(f"{order}{HELD}" for order in understood.reading.held.values()),
        ],
        "refused": [asdict(refused) for refused in understood.reading.refused],
        "words": sorted(understood.words),
    }
    spent = spent_after(sheet, sent.message.text, reading, understood.reading.orders)
    await add_submission(game, sheet, sent, reading, user_id, source_id)
    changes = {"draft": draft.model_dump(mode="json"), "in_at": draft.in_at, "spent": spent}
    await game.work.session.execute(_NEW_DRAFT, {"window": sheet.window_id, "of_side": sheet.side, **changes})
    for name, value in changes.items():
        set_committed_value(sheet, name, value)


async def add_submission(
    game: Game, sheet: Sheet, sent: Sent, reading: dict[str, Any], user_id: int, source_id: int
) -> None:
    submission = {
        "window_id": sheet.window_id,
        "side": sheet.side,
        "seat_id": sent.message.seat_id or None,
        "user_id": user_id,
        "source_id": source_id,
        "text": sent.message.text,
        "unreadable": [asdict(refused) for refused in sent.message.unreadable],
        "reading": reading,
        "readers": list(sent.message.readers),
        "sent_at": sent.sent_at,
        "received_at": sent.received_at,
    }
    await game.work.session.execute(_NEW_SUBMISSION, submission)


def spent_after(sheet: Sheet, text: str, reading: dict[str, Any], orders: Orders) -> int:
    """Add to what a side has spent the bytes that a submission adds to the record, and refuse past its allowance."""
    written = json.dumps([text, reading, *(order.words for order in orders.values())], ensure_ascii=False)
    if (spent := sheet.spent + len(written.encode()) + _BESIDE_THE_TEXT) > ALLOWANCE:
        raise Refusal(
            "That was not saved: your side has sent more than I can keep for one turn. Your saved orders stand. "
            f"You get room for another {ALLOWANCE_A_TURN // limits.KIB} KiB each turn."
        )
    return spent


async def visible_orders(game: Game, seat: Seat) -> Orders:
    return Draft.model_validate(sheet_of(await game.sheets(), seat.side).draft).seen_by(seat.id)


async def last_turns_orders(game: Game, side: int, seat_id: int) -> Orders:
    return (await last_turns_orders_of(game, {seat_id: side}))[seat_id]


async def last_turns_orders_of(game: Game, sides: Mapping[int, int]) -> dict[int, Orders]:
    """Given seats' sides, return what each may know of last turn's orders, from its last window that was not brief."""
    window = game.window
    last_turn = {"campaign": window.campaign_id, "turn": window.turn - 1}
    rows = () if window.is_brief or not sides else await game.work.session.execute(_RESOLVED_DRAFTS, last_turn)
    sheets = {row.side: row for row in rows}

    def known_to(seat_id: int, side: int) -> Orders:
        if side not in sheets:
            return {}
        draft = Draft.model_validate(sheets[side].draft)
        return draft.orders() if sheets[side].released_at else draft.seen_by(seat_id)

    return {seat_id: known_to(seat_id, side) for seat_id, side in sides.items()}


def sheet_of(sheets: Sequence[Sheet], side: int) -> Sheet:
    if sheet := next((sheet for sheet in sheets if sheet.side == side), None):
        return sheet
    raise Refusal("That side has nothing to order just now.")


def require_pace(in_the_last_minute: int) -> None:
    if in_the_last_minute >= limits.SUBMISSIONS_A_MINUTE:
        raise Refusal(
            f"That was not saved: the limit is {limits.SUBMISSIONS_A_MINUTE} submissions a minute. "
            "Wait a moment, then send it again. One message can hold many orders."
        )


async def as_sent(game: Game, sheet: Sheet, rows: Sequence[Submission]) -> list[Sent]:
    """Make stored submissions ready to be applied again. Each `same` repeats what its own writer knows."""
    last_turns = await last_turns_orders_of(game, {row.seat_id or _BY_PROXY: sheet.side for row in rows})
    sent = []
    for row in rows:
        writer, unreadable = row.seat_id or _BY_PROXY, [Refused(**refused) for refused in row.unreadable]
        message = Message(writer, tuple(row.readers), row.text, unreadable, row.source_id, last_turns[writer])
        sent.append(Sent(message, row.sent_at, row.received_at, is_before_a_change(sheet, row.sent_at)))
    return sent
