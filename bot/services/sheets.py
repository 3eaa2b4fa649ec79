"""Taking a submission into a side's sheet, and showing that sheet to one of its players."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import func, select

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import Orders, Refused
from bot.rules.submission import Submission as Understood
from bot.rules.submission import Word
from bot.rules.text import listed
from bot.services.drafts import Draft, Sent, amend
from bot.services.game import Game, statuses
from bot.services.notices import OrderLine, Receipt, Standing
from bot.services.schedule import schedule
from bot.storage.models import Phase, Seat, Sheet, Submission, Window


async def submit(
    game: Game,
    seat: Seat,
    text: str,
    source_id: int,
    sent_at: datetime,
    unreadable: Sequence[Refused] = (),
    remarks: Sequence[str] = (),
) -> Receipt:
    """Store a submission for the open window. A refusal is raised before anything is changed."""
    work, window = game.work, game.window
    check_size("That message", len(text.encode()), limits.ORDERS_BYTES)
    sheets, seats = await game.sheets(), await game.seats()
    sheet = _sheet_of(sheets, seat)
    latest = await _check_pace(game, seat, sent_at)

    teammates = (other.id for other in seats if other.side == seat.side and other.since <= sent_at)
    readers = tuple(sorted({seat.id, *teammates}))
    sent = Sent(seat.id, readers, text, unreadable, work.now)
    if latest is None or latest <= sent_at:
        start, before, after = Draft.model_validate(sheet.draft), [], []
    else:
        # It was overtaken on the way, so the sheet is worked out again in the order of Discord's timestamps.
        earlier = await _submissions(game, seat)
        before = [_sent(row) for row in earlier if row.sent_at <= sent_at]
        start, after = Draft(), [_sent(row) for row in earlier if row.sent_at > sent_at]
    last_turn = await last_turns_orders(game, seat)

    def work_out() -> tuple[Draft, Understood]:
        draft, readings = start, []
        for each in (*before, sent, *after):
            draft, reading = amend(draft, each, game.kind, game.state, seat.side, last_turn)
            readings.append(reading)
        return draft, readings[len(before)]

    draft, understood = await asyncio.to_thread(work_out)
    reading = understood.reading
    sheet.draft, sheet.in_at = draft.model_dump(mode="json"), draft.in_at
    work.session.add(
        Submission(
            window_id=window.id,
            side=seat.side,
            seat_id=seat.id,
            source_id=source_id,
            text=text,
            unreadable=[asdict(refused) for refused in unreadable],
            reading={
                "orders": [str(order) for order in reading.orders.values()],
                "refused": [asdict(refused) for refused in reading.refused],
                "words": sorted(understood.words),
            },
            readers=list(readers),
            sent_at=sent_at,
            received_at=work.now,
        )
    )
    schedule(game, sheets)

    now_has = draft.seen_by(seat.id)
    new = [unit for unit, order in reading.orders.items() if now_has.get(unit) == order]
    if overtaken := [unit for unit in reading.orders if unit not in new]:
        remarks = [*remarks, f"A later message has changed {listed(overtaken)} since, and that one stands."]
    return Receipt(
        standing=_standing(game, seat, seats, sheets, bool(last_turn), new),
        refused=tuple(reading.refused),
        remarks=(*reading.remarks, *remarks),
        question=reading.question,
        cleared=Word.CLEAR in understood.words,
    )


async def standing(game: Game, seat: Seat) -> Standing:
    can_repeat = bool(await last_turns_orders(game, seat))
    return _standing(game, seat, await game.seats(), await game.sheets(), can_repeat)


async def visible_orders(game: Game, seat: Seat) -> Orders:
    return Draft.model_validate(_sheet_of(await game.sheets(), seat).draft).seen_by(seat.id)


async def last_turns_orders(game: Game, seat: Seat) -> Orders:
    window = game.window
    last_turn = (
        select(Sheet).join(Window).where(Window.campaign_id == window.campaign_id, Window.turn == window.turn - 1)
    )
    last_turn = last_turn.where(Window.step == 0, Window.phase == Phase.RESOLVED, Sheet.side == seat.side)
    sheet = None if window.step else await game.work.session.scalar(last_turn)
    if sheet is None:
        return {}
    draft = Draft.model_validate(sheet.draft)
    return draft.orders() if sheet.released_at else draft.seen_by(seat.id)


def _sheet_of(sheets: Sequence[Sheet], seat: Seat) -> Sheet:
    if sheet := next((sheet for sheet in sheets if sheet.side == seat.side), None):
        return sheet
    raise Refusal("Your side has nothing to order just now.")


async def _check_pace(game: Game, seat: Seat, sent_at: datetime) -> datetime | None:
    """Refuse a flood. Returns the time of the side's latest submission."""
    recent = (Submission.seat_id == seat.id) & Submission.sent_at.between(sent_at - timedelta(seconds=59.999), sent_at)
    query = select(func.count().filter(recent), func.max(Submission.sent_at))
    found = await game.work.session.execute(
        query.where(Submission.window_id == game.window.id, Submission.side == seat.side)
    )
    count, latest = found.one()
    if count >= limits.SUBMISSIONS_A_MINUTE:
        raise Refusal(
            f"That was not saved: the limit is {limits.SUBMISSIONS_A_MINUTE} submissions a minute. "
            "Wait a moment, then send it again. One message can hold many orders."
        )
    return latest


async def _submissions(game: Game, seat: Seat) -> Sequence[Submission]:
    query = select(Submission).where(Submission.window_id == game.window.id, Submission.side == seat.side)
    return (await game.work.session.scalars(query.order_by(Submission.sent_at, Submission.id))).all()


def _sent(row: Submission) -> Sent:
    unreadable = [Refused(**refused) for refused in row.unreadable]
    return Sent(row.seat_id, tuple(row.readers), row.text, unreadable, row.received_at)


def _standing(
    game: Game, seat: Seat, seats: Sequence[Seat], sheets: Sequence[Sheet], can_repeat: bool, new: Collection[str] = ()
) -> Standing:
    kind, state = game.kind, game.state
    draft = Draft.model_validate(_sheet_of(sheets, seat).draft)
    known = draft.seen_by(seat.id)
    roster = {unit.code: unit for unit in kind.roster(state, seat.side)}
    lines = [
        OrderLine(
            code=code if code in roster else "",
            name=roster[code].name if code in roster else game.sides[seat.side],
            detail=roster[code].detail if code in roster else "",
            order=kind.describe(state, order),
            optional=code not in roster or roster[code].optional,
            source="new" if code in new else "saved" if code in known else "default",
        )
        for code, order in {**kind.defaults(state, seat.side), **known}.items()
    ]
    sides = statuses(game, seats, sheets)
    stance: Literal["in", "counting down", "unready", "waiting"] = "waiting"
    if sides[seat.side].state == "in":
        stance = "in"
    elif seat.id in draft.readers and (draft.in_at or draft.stance):
        stance = "counting down" if draft.in_at else "unready"
    return Standing(
        turn=game.turn_ref,
        side=game.sides[seat.side],
        lines=tuple(lines),
        joined_late=seat.joined_in_window == game.window.id,
        stance=stance,
        in_at=draft.in_at if stance == "counting down" else None,
        others=tuple(status for side, status in enumerate(sides) if side != seat.side and status.state),
        can_repeat=can_repeat,
    )
