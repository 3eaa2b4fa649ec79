"""The first of a close's two transactions: lock the window, and freeze its orders."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, exists, select

from bot.rules import proof
from bot.rules.errors import Refusal
from bot.rules.optional import HasComputer
from bot.services.clock.due_times import closing_times, schedule
from bot.services.clock.reminders import grant_grace, remind
from bot.services.core.game import Game
from bot.services.orders.computer import write_computer_orders
from bot.services.orders.drafts import Draft
from bot.services.turns import phases
from bot.services.turns.notices import ModeratorsTurn
from bot.storage.models import Closing, Heartbeat, Phase, Player, Seat, Seating, Sheet, Window


def _has_unread_dms() -> ColumnElement[bool]:
    """Make a condition that holds of a window while a DM that belongs to it may not have been read."""
    return exists().where(
        Seat.campaign_id == Window.campaign_id,
        Seat.seating == Seating.SEATED,
        Player.user_id == Seat.user_id,
        Player.catch_up_at.is_not(None),
    )


def may_lack_orders(hears_dms: bool) -> ColumnElement[bool]:
    """Make a condition that holds of a window while some of its orders may not have arrived.

    Only one process hears DMs. Any other must see that it was still listening when the window fell due.
    """
    if hears_dms:
        return _has_unread_dms()
    return _has_unread_dms() | ~exists().where(Heartbeat.at >= Window.due_at).correlate(Window)


_MAY_LACK_ORDERS = {
    hears_dms: select(may_lack_orders(hears_dms)).select_from(Window).where(Window.id == bindparam("window"))
    for hears_dms in (True, False)
}


async def require_dms_read(game: Game) -> None:
    """Refuse a change while DMs from an outage are unread, since they would be applied on top of it."""
    unread = select(_has_unread_dms()).select_from(Window).where(Window.id == game.window.id)
    if game.window.phase is Phase.OPEN and await game.work.session.scalar(unread):
        raise Refusal("I am still reading the DMs sent while I was away, so I changed nothing. Try again in a minute.")


async def lock_if_due(game: Game, sheets: Sequence[Sheet], heard_at: datetime | None) -> None:
    """Lock the window if it fell due by `heard_at`, the time up to which this process knows that no DM is missing.

    Every way of closing a turn comes through here, under the campaign's lock, so only one of them wins.
    """
    work, window = game.work, game.window
    if window.phase is not Phase.OPEN:
        return
    times = closing_times(game, sheets)
    due = [closing for closing, since in times.items() if since <= work.now]
    if not due:
        await remind(game)
    schedule(game, sheets)
    if not due:
        return
    # Shard 0 must have been heard since this, so neither an unsent reminder nor a pause may make it earlier.
    window.due_at = max(window.clock_set_at, *(times[closing] for closing in due))
    if (sheets and (heard_at is None or heard_at < window.due_at)) or await _must_wait(game, due):
        return
    if game.campaign.moderator_resolves and Closing.MODERATOR not in due:
        window.told_all_in |= Closing.ALL_IN in due
        window.told_deadline |= Closing.DEADLINE in due
        if Closing.DEADLINE in due:
            await remind(game)
        call = ModeratorsTurn(turn=game.turn_ref, moderators=await game.moderators(), all_in=Closing.ALL_IN in due)
        await work.announce(game.campaign, call)
        schedule(game, sheets)
        return
    computers = [] if window.at_table else game.campaign.computer_sides
    await write_computer_orders(game, [sheet for sheet in sheets if sheet.side in computers])
    secret = game.secrets
    for sheet in sheets:
        if sheet.side in computers and isinstance(game.kind, HasComputer):
            sheet.computer = game.kind.computer_version
        else:
            sheet.computer = None
        is_random = secret.has_random_salt(sheet.side)
        sheet.salt = secrets.token_hex(32) if is_random else proof.orders_salt(window.seed, sheet.side)
        sheet.hash = proof.orders_hash(sheet.salt, proof.orders_text(Draft.model_validate(sheet.draft).orders()))
    window.closing, window.closed_at = due[0], work.now
    phases.move(game, window, Phase.LOCKED)


async def _must_wait(game: Game, due: list[Closing]) -> bool:
    if await game.work.session.scalar(_MAY_LACK_ORDERS[game.work.transactions.hears_dms], {"window": game.window.id}):
        return True
    return due == [Closing.DEADLINE] and await grant_grace(game)
