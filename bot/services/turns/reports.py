"""A resolved window's report, as one audience may read it."""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import select

from bot.rules import proof
from bot.rules.dice.stream import commitment
from bot.rules.kind import EVERYONE, MODERATORS, UMPIRE, Event, View, reaches, side_audience
from bot.services.core import files
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.notices import FileRef
from bot.services.orders.drafts import Draft
from bot.services.orders.enclosing import files_in
from bot.services.turns.notices import Report, Seal
from bot.storage import models
from bot.storage.models import Seat, Sheet, Stage, Window

_EVENT = TypeAdapter(Event)


async def audience_of(game: Game, window: Window, actor: Actor) -> str:
    """Return the audience whose secrets were this person's to know when a window closed."""
    seat = await game.seat_of(actor.user_id)
    if seat:
        return side_audience(seat.side) if was_seated(seat, await game.original_of(window)) else EVERYONE
    return MODERATORS if actor.user_id in await game.umpires(of=window) else EVERYONE


def was_seated(seat: Seat, window: Window) -> bool:
    """Say whether a seat was taken before a window closed."""
    return bool(window.closed_at and seat.since <= window.closed_at) and (seat.joined_in_window or 0) <= window.id


async def report_of(game: Game, window: Window, audience: str = EVERYONE) -> Report:
    side = next((side for side in range(len(game.sides)) if side_audience(side) == audience), None)
    side = UMPIRE if audience == MODERATORS else side
    session, board = game.work.session, await (await game.at(window.after_id or window.before_id)).board(side)
    rows = await session.scalars(
        select(models.Event).where(models.Event.window_id == window.id).order_by(models.Event.id)
    )
    visible = [row for row in rows if row.released_at or reaches(row.audience, audience)]
    sheets = await session.scalars(select(Sheet).where(Sheet.window_id == window.id).order_by(Sheet.side))
    report = await report_from(game, window, [row.data for row in visible], sheets, board, audience)
    return report.model_copy(update={"private": any(row.released_at is None for row in visible)})


async def report_from(
    game: Game, window: Window, visible: Iterable[Any], sheets: Iterable[Sheet], board: View, audience: str = EVERYONE
) -> Report:
    """Make a report from the stored events and the board that its audience may see, and from all of the sheets."""
    events = tuple(map(_EVENT.validate_python, visible))
    seals, words, enclosed = [], {}, list[FileRef]()
    for sheet in sheets:
        seal = Seal(side=game.sides[sheet.side], salt="withheld", orders="withheld", hash=str(sheet.hash))
        if sheet.released_at or audience == MODERATORS:
            orders = Draft.model_validate(sheet.draft).orders()
            seal = seal.model_copy(update={"salt": sheet.salt, "orders": proof.orders_text(orders)})
            words[sheet.side] = game.style.quoted(orders, [event for event in events if event.side == sheet.side])
            enclosed += files.refs(await files_in(game, sheet), game.sides[sheet.side])
        seals.append(seal)
    is_last = game.campaign.stage is Stage.ENDED and window.id == game.campaign.window_id
    return Report(
        campaign=game.ref,
        turn=window.turn,
        closing="replay" if window.replays_id else str(window.closing),
        called_by=window.called_by,
        events=events,
        seed=window.seed.hex() if window.seed_released_at else "withheld",
        commitment=commitment(window.seed),
        seals=tuple(seals),
        chain=str(window.chain),
        board=board,
        is_last=is_last,
        words=words,
        files=tuple(enclosed),
        private=False,
        sides_have_their_own=audience == EVERYONE and not window.seed_released_at and game.secrets.are_kept_by_many,
        publishes=is_last and game.campaign.secrets_published,
    )
