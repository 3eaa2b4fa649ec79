"""Showing a side's sheet to one of its players, in a receipt or when they ask."""

from collections.abc import Collection, Sequence
from typing import Literal

from bot.rules.kind import CANCEL, WHOLE_SIDE, Order, Orders
from bot.rules.reading.words import Word
from bot.rules.states import blank_sheet, goal_with
from bot.rules.text import listed
from bot.services.core.game import Game, statuses
from bot.services.orders.drafts import Draft, Sent, Taken
from bot.services.orders.notices import OrderLine, Receipt, Standing
from bot.services.orders.sheets import Table, last_turns_orders, sheet_of
from bot.storage.models import Seat, Sheet


async def answer(
    game: Game,
    seat: Seat,
    table: Table,
    before: Draft,
    draft: Draft,
    sent: Sent,
    taken: Taken,
    about_the_edit: tuple[str, str] | None,
) -> Receipt:
    """Tell the writer's teammates what a submission changed, and return the writer's own receipt."""
    reading, now_has = taken.understood.reading, draft.seen_by(seat.id)
    cleared, remarks = Word.CLEAR in taken.understood.words, list(taken.remarks)
    new = [unit for unit, order in reading.orders.items() if now_has.get(unit) == order]
    if (before.entries, before.stance) != (draft.entries, draft.stance):
        for mate in table.teammates:
            to_repeat = {} if draft.seen_by(mate.id) else await last_turns_orders(game, mate.side, mate.id)
            theirs = _standing(game, mate, draft, table.seats, table.sheets, to_repeat, new)
            only_stance = not cleared and before.seen_by(mate.id) == draft.seen_by(mate.id)
            told = Receipt(standing=theirs, cleared=cleared, teammate=seat.user_id, only_stance=only_stance)
            await game.work.tell(mate.user_id, told, game.campaign)
    if about_the_edit:
        remarks.insert(0, about_the_edit[bool(reading.refused)])
    if WHOLE_SIDE in reading.cancelled:
        remarks.append("Your side fights on.")
    if cancelled := sorted(reading.cancelled - now_has.keys() - {WHOLE_SIDE}):
        remarks.append(f"{listed(cancelled)} {'are back to their' if cancelled[1:] else 'is back to its'} default.")
    if overtaken := [unit for unit in reading.orders if unit not in new]:
        remarks.append(f"A later message has changed {game.style.named(overtaken)} since, and that one stands.")
    return Receipt(
        standing=_standing(game, seat, draft, table.seats, table.sheets, sent.message.last_turn, new),
        refused=tuple(reading.refused),
        remarks=tuple(remarks),
        question=reading.question,
        cleared=cleared,
    )


async def standing(game: Game, seat: Seat) -> Standing:
    last_turn = await last_turns_orders(game, seat.side, seat.id)
    sheets = await game.sheets()
    draft = Draft.model_validate(sheet_of(sheets, seat.side).draft)
    return _standing(game, seat, draft, await game.seats(), sheets, last_turn)


def _standing(
    game: Game,
    seat: Seat,
    draft: Draft,
    seats: Sequence[Seat],
    sheets: Sequence[Sheet],
    last_turn: Orders,
    new: Collection[str] = (),
) -> Standing:
    viewer = game.seen_by(seat.side)
    known = draft.seen_by(seat.id)
    units, defaults = blank_sheet(viewer)
    roster = {unit.code: unit for unit in units}
    held = {code: each for code, each in draft.held.items() if seat.id in each.readers}

    def line(code: str, order: Order, source: Literal["new", "saved", "default", "held"]) -> OrderLine:
        return OrderLine(
            code=code if code in roster else "",
            name=roster[code].name if code in roster else game.sides[seat.side] if code == WHOLE_SIDE else "",
            detail=roster[code].detail if code in roster else "",
            order=f"cancel {viewer.describe(known[code]) if code in known else 'any order'}"
            if order.verb == CANCEL
            else viewer.describe(order),
            optional=code not in roster or roster[code].optional,
            own_words=bool(order.words),
            source=source,
        )

    lines = [
        line(code, order, "new" if code in new else "saved" if code in known else "default")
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
        held=tuple(line(code, each.order, "held") for code, each in held.items()),
        held_message_id=max((each.source or 0 for each in held.values()), default=0),
        joined_late=seat.joined_in_window == game.window.id,
        stance=stance,
        in_at=draft.in_at if stance == "counting down" else None,
        others=tuple(status for side, status in enumerate(sides) if side != seat.side and status.state),
        goal=goal_with(viewer, known),
        can_repeat=not known and bool(viewer.repeatable(last_turn)),
    )
