"""Taking a submission into a side's sheet, and showing that sheet to one of its players."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import Boolean, bindparam, func, insert, or_, select, update
from sqlalchemy.orm import defer
from sqlalchemy.orm.attributes import set_committed_value

from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.rules.kind import WHOLE_SIDE, Orders, Reading, Refused, side_audience
from bot.rules.reading.merging import Message
from bot.rules.reading.submission import Understood, Word
from bot.rules.text import listed, plain
from bot.services.clock.due_times import is_brief, schedule
from bot.services.core.actor import Actor
from bot.services.core.game import Game, statuses
from bot.services.orders.computer import put_computer_in
from bot.services.orders.drafts import TAKEN_OUT, Draft, Sent, Taken, amend, is_long
from bot.services.orders.notices import OrderLine, Receipt, Standing
from bot.storage.database import table_of
from bot.storage.models import Phase, Seat, Seating, Sheet, Submission, Window

ALLOWANCE, ALLOWANCE_A_TURN = 2 * limits.MIB, 160 * limits.KIB
"""How much a side can add to the record at once, and how much of that it gets back each turn."""
_BESIDE_THE_TEXT = 250
_MOST_READ_AGAIN, _MOST_BYTES_READ_AGAIN = 100, 256 * limits.KIB
_BY_PROXY = 0
"""Stands for the seat in orders that a moderator entered."""
_RESOLVED_DRAFT = (
    select(Sheet.draft, Sheet.released_at)
    .join(Window)
    .where(Window.campaign_id == bindparam("campaign"), Window.turn == bindparam("turn"))
    .where(Window.phase == Phase.RESOLVED, Sheet.side == bindparam("side"))
    .where(or_(Window.step == 0, bindparam("any_step", type_=Boolean)))
    .order_by(Window.step.desc())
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
    check_size("That message", len(text.encode()), limits.ORDERS_BYTES)
    sheets, seats, latest = await _load_and_check_pace(game, seat, sent_at)
    sheet = _sheet_of(sheets, seat.side)
    teammates = [other for other in seats if other.side == seat.side and other.since <= sent_at and other is not seat]
    readers = tuple(sorted(each.id for each in (seat, *teammates)))
    before = Draft.model_validate(sheet.draft)
    # Most messages neither repeat last turn's orders nor leave an empty sheet, on which the receipt offers to.
    may_repeat = is_long(text) or not before.seen_by(seat.id) or re.search("same|clear", plain(text))
    last_turn = await last_turns_orders(game, seat.side, seat.id) if may_repeat else {}
    message = Message(seat.id, readers, text, unreadable, source_id, last_turn)
    sent = Sent(message, game.work.now, _before_a_change(sheet, sent_at))
    if latest is not None and latest > sent_at:
        draft, taken = await _work_out_again(game, sheet, sent, sent_at)
    else:
        draft, [taken] = await amend(game, seat.side, before, [sent])
    understood = taken.submission
    await _store(game, sheet, draft, sent, understood, seat.user_id, source_id, sent_at)
    schedule(game, sheets)

    reading, now_has = understood.reading, draft.seen_by(seat.id)
    cleared = Word.CLEAR in understood.words
    new = [unit for unit, order in reading.orders.items() if now_has.get(unit) == order]
    if (before.entries, before.stance) != (draft.entries, draft.stance):
        for mate in teammates:
            to_repeat = {} if draft.seen_by(mate.id) else await last_turns_orders(game, mate.side, mate.id)
            theirs = _standing(game, mate, draft, seats, sheets, to_repeat, new)
            only_stance = not cleared and before.seen_by(mate.id) == draft.seen_by(mate.id)
            told = Receipt(standing=theirs, cleared=cleared, teammate=seat.user_id, only_stance=only_stance)
            await game.work.tell(mate.user_id, told, game.campaign)
    if overtaken := [unit for unit in reading.orders if unit not in new]:
        what = "this" if game.free_text else listed(overtaken)
        remarks = [*remarks, f"A later message has changed {what} since, and that one stands."]
    return Receipt(
        standing=_standing(game, seat, draft, seats, sheets, last_turn, new),
        refused=tuple(reading.refused),
        remarks=(*taken.remarks, *remarks),
        question=reading.question,
        cleared=cleared,
    )


async def submit_by_proxy(game: Game, side: int, text: str, actor: Actor) -> Reading:
    """Replace the side's whole set, if the text has any order in it. The reading depends on the text alone."""
    check_size("That text", len(text.encode()), limits.ORDERS_BYTES)
    sheets = await game.sheets()
    sheet = _sheet_of(sheets, side)
    readers = (_BY_PROXY, *(seat.id for seat in await game.seats() if seat.side == side))
    sent = Sent(Message(_BY_PROXY, readers, text, (), None, {}), game.work.now)
    draft, [taken] = await amend(game, side, Draft(), [sent])
    understood = taken.submission
    if understood.reading.orders:
        await _store(game, sheet, draft, sent, understood, actor.user_id, actor.request_id, actor.sent_at)
        await _start_afresh(game, sheet, draft)
        schedule(game, sheets)
    return understood.reading


async def take_back_ready(game: Game) -> None:
    """After the moderator has changed things: legal orders stay, and every side must be in anew."""
    work, awaited = game.work, game.kind.awaited(game.state)
    sheets = {sheet.side: sheet for sheet in await game.sheets()}
    for side in sheets.keys() - awaited:
        await work.session.delete(sheets.pop(side))
    for side in awaited:
        sheet = sheets.setdefault(
            side, Sheet(window_id=game.window.id, side=side, draft={}, spent=0, audience=side_audience(side))
        )
        work.session.add(sheet)
        old = Draft.model_validate(sheet.draft)
        legal = {
            unit: entry for unit, entry in old.entries.items() if not game.kind.objection(game.state, side, entry.order)
        }
        await _start_afresh(game, sheet, Draft(entries=legal, said_ready=old.said_ready))
    game.window.told_all_in = False
    put_computer_in(game, list(sheets.values()))
    schedule(game, list(sheets.values()))


async def take_side_out(game: Game, side: int) -> bool:
    """Make a side say ready again, and keep its orders. Returns whether it was in, or about to be."""
    sheets = await game.sheets()
    sheet = _sheet_of(sheets, side)
    draft, was_in = Draft.model_validate(sheet.draft), sheet.in_at is not None
    if was_in:
        sheet.draft = draft.model_copy(update={"stance": None, "in_at": None}).model_dump(mode="json")
        sheet.in_at, game.window.told_all_in = None, False
        schedule(game, sheets)
    return was_in


async def refused_whole(games: Sequence[tuple[Game, Seat]], refusal: Refusal) -> str:
    """Take a writer's side out after a message that could not be read at all, and return what to tell them."""
    taken_out = [await take_side_out(game, seat.side) for game, seat in games if game.awaits(seat)]
    return f"{refusal} {TAKEN_OUT}" if any(taken_out) else str(refusal)


async def _start_afresh(game: Game, sheet: Sheet, draft: Draft) -> None:
    latest = select(func.max(Submission.id)).where(Submission.window_id == sheet.window_id)
    sheet.base_submission_id = await game.work.session.scalar(latest) or 0
    sheet.base = sheet.draft = draft.model_dump(mode="json")
    sheet.in_at, sheet.base_at = draft.in_at, game.work.now


def _before_a_change(sheet: Sheet, sent_at: datetime) -> bool:
    return sheet.base_at is not None and sent_at < sheet.base_at


async def _work_out_again(game: Game, sheet: Sheet, late: Sent, sent_at: datetime) -> tuple[Draft, Taken]:
    """Apply all of a side's submissions again, in the order of Discord's timestamps, since one was overtaken."""
    since_base = select(Submission).where(
        Submission.window_id == sheet.window_id,
        Submission.side == sheet.side,
        Submission.id > sheet.base_submission_id,
    )
    in_order = since_base.order_by(Submission.sent_at, Submission.id).limit(_MOST_READ_AGAIN + 1)
    rows = (await game.work.session.scalars(in_order.options(defer(Submission.reading)))).all()
    if len(rows) > _MOST_READ_AGAIN or sum(len(row.text) for row in rows) > _MOST_BYTES_READ_AGAIN:
        raise Refusal("That was not saved: your side has sent too much since for me to put it in order. Send it again.")
    sent = await as_sent(game, sheet, rows)
    sent.insert(place := sum(row.sent_at <= sent_at for row in rows), late)
    draft, taken = await amend(game, sheet.side, Draft.model_validate(sheet.base), sent)
    return draft, taken[place]


async def _store(
    game: Game,
    sheet: Sheet,
    draft: Draft,
    sent: Sent,
    understood: Understood,
    user_id: int,
    source_id: int,
    sent_at: datetime,
) -> None:
    reading = {
        "orders": [str(order) for order in understood.reading.orders.values()],
        "refused": [asdict(refused) for refused in understood.reading.refused],
        "words": sorted(understood.words),
    }
    spent = sheet.spent + _cost(sent.message.text, reading, understood.reading.orders)
    if spent > ALLOWANCE:
        raise Refusal(
            "That was not saved: your side has sent more than I can keep for one turn. Your saved orders stand. "
            f"You get room for another {ALLOWANCE_A_TURN // limits.KIB} KiB each turn."
        )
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
        "sent_at": sent_at,
        "received_at": sent.received_at,
    }
    await game.work.session.execute(_NEW_SUBMISSION, submission)
    changes = {"draft": draft.model_dump(mode="json"), "in_at": draft.in_at, "spent": spent}
    await game.work.session.execute(_NEW_DRAFT, {"window": sheet.window_id, "of_side": sheet.side, **changes})
    for name, value in changes.items():
        set_committed_value(sheet, name, value)


def _cost(text: str, reading: dict[str, Any], orders: Orders) -> int:
    """Count the bytes that a submission adds to the campaign's record."""
    written = json.dumps([text, reading, *(order.words for order in orders.values())], ensure_ascii=False)
    return len(written.encode()) + _BESIDE_THE_TEXT


async def standing(game: Game, seat: Seat) -> Standing:
    last_turn = await last_turns_orders(game, seat.side, seat.id)
    sheets = await game.sheets()
    draft = Draft.model_validate(_sheet_of(sheets, seat.side).draft)
    return _standing(game, seat, draft, await game.seats(), sheets, last_turn)


async def visible_orders(game: Game, seat: Seat) -> Orders:
    return Draft.model_validate(_sheet_of(await game.sheets(), seat.side).draft).seen_by(seat.id)


async def last_turns_orders(game: Game, side: int, seat_id: int) -> Orders:
    """Those that the seat may know, from that turn's last window that was not brief."""
    window = game.window
    if is_brief(game.campaign, window):
        return {}
    last_turn = {"campaign": window.campaign_id, "turn": window.turn - 1, "side": side}
    found = await game.work.session.execute(
        _RESOLVED_DRAFT, last_turn | {"any_step": not game.kind.later_windows_are_brief}
    )
    sheet = found.first()
    if sheet is None:
        return {}
    draft = Draft.model_validate(sheet.draft)
    return draft.orders() if sheet.released_at else draft.seen_by(seat_id)


def can_repeat(game: Game, side: int, last_turn: Orders) -> bool:
    """One order at a time, since the first usually settles it."""
    return any(game.kind.repeat(game.state, side, {unit: order}).orders for unit, order in last_turn.items())


def _sheet_of(sheets: Sequence[Sheet], side: int) -> Sheet:
    if sheet := next((sheet for sheet in sheets if sheet.side == side), None):
        return sheet
    raise Refusal("That side has nothing to order just now.")


def require_pace(in_the_last_minute: int) -> None:
    if in_the_last_minute >= limits.SUBMISSIONS_A_MINUTE:
        raise Refusal(
            f"That was not saved: the limit is {limits.SUBMISSIONS_A_MINUTE} submissions a minute. "
            "Wait a moment, then send it again. One message can hold many orders."
        )


async def _load_and_check_pace(
    game: Game, seat: Seat, sent_at: datetime
) -> tuple[list[Sheet], list[Seat], datetime | None]:
    """Refuse a flood. Returns the sheets, their sides' seats, and the time of this side's latest submission."""
    whose = {"campaign": game.campaign.id, "window": game.window.id, "side": seat.side, "seat": seat.id}
    minute = {"since": sent_at - timedelta(seconds=59.999), "until": sent_at}
    rows = (await game.work.session.execute(_SHEETS_SEATS_AND_PACE, whose | minute)).all()
    count, latest = rows[0][2:] if rows else (0, None)
    require_pace(count)
    return list(dict.fromkeys(row.Sheet for row in rows)), [row.Seat for row in rows if row.Seat], latest


async def as_sent(game: Game, sheet: Sheet, rows: Sequence[Submission]) -> list[Sent]:
    """Make stored submissions ready to be applied again. Each `same` repeats what its own writer knows."""
    writers = {row.seat_id or _BY_PROXY for row in rows}
    last_turns = {seat_id: await last_turns_orders(game, sheet.side, seat_id) for seat_id in writers}
    sent = []
    for row in rows:
        writer, unreadable = row.seat_id or _BY_PROXY, [Refused(**refused) for refused in row.unreadable]
        message = Message(writer, tuple(row.readers), row.text, unreadable, row.source_id, last_turns[writer])
        sent.append(Sent(message, row.received_at, _before_a_change(sheet, row.sent_at)))
    return sent


def _standing(
    game: Game,
    seat: Seat,
    draft: Draft,
    seats: Sequence[Seat],
    sheets: Sequence[Sheet],
    last_turn: Orders,
    new: Collection[str] = (),
) -> Standing:
    kind, state = game.kind, game.state
    known = draft.seen_by(seat.id)
    units, defaults = game.blank_sheet(seat.side)
    roster = {unit.code: unit for unit in units}
    lines = [
        OrderLine(
            code=code if code in roster else "",
            name=roster[code].name if code in roster else game.sides[seat.side] if code == WHOLE_SIDE else "",
            detail=roster[code].detail if code in roster else "",
            order=kind.describe(state, order),
            optional=code not in roster or roster[code].optional,
            own_words=bool(order.words),
            source="new" if code in new else "saved" if code in known else "default",
        )
        for code, order in {**defaults, **known}.items()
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
        can_repeat=not known and can_repeat(game, seat.side, last_turn),
    )
