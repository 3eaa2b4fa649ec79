"""Resolving turns: when they are due, and when the moderator says so."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import select, update

from bot.rules.errors import Refusal
from bot.services.clock.due_times import deadline_from
from bot.services.clock.pauses import announce_deadline, beat
from bot.services.core.actor import Actor
from bot.services.core.error_log import is_storage_fault, log_fault
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way, with_rules
from bot.services.core.loading import game_by_id
from bot.services.core.moderators import moderated_game
from bot.services.core.notices import Said
from bot.services.core.recording import record_act
from bot.services.core.transactions import Duty, Transactions
from bot.services.orders.sheets import take_back_ready
from bot.services.turns import phases
from bot.services.turns.locking import lock_if_due, may_lack_orders
from bot.services.turns.notices import NotAllIn, RulingDue, TurnFailed
from bot.services.turns.resolving import resolve
from bot.storage.models import Heartbeat, Phase, Window

log = logging.getLogger(__name__)

_BATCH = 50
_HEAD_START = timedelta(seconds=5)
"""In a backlog, reports wait this long after each turn that is taken up, so they go on if resolving stops."""
_RETRY = timedelta(minutes=1)
_BETWEEN_BEATS = timedelta(minutes=1)
_WHILE_UNHEARD = timedelta(seconds=2)
_ANNOUNCING = timedelta(minutes=1)
_SOONEST = {
    hears_dms: select(Window.campaign_id, Window.id, Window.due_at, Window.phase)
    .where(Window.due_at.is_not(None), ~((Window.phase == Phase.OPEN) & may_lack_orders(hears_dms)))
    .order_by(Window.due_at)
    .limit(_BATCH)
    for hears_dms in (True, False)
}


class Turns:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._last_beat: datetime | None = None
        self._aside: dict[int, asyncio.Task[None]] = {}

    async def beat(self) -> None:
        """Note that the bot is listening, if it is, for other processes and so that an outage can be measured."""
        if heard_at := await self._transactions.hear_out():
            await self._beat(heard_at)

    async def _beat(self, heard_at: datetime) -> None:
        async with self._transactions.writing() as work:
            await beat(work, heard_at)
        self._last_beat = heard_at

    def _owes_a_beat(self) -> bool:
        last = self._last_beat
        return self._transactions.hears_dms and (last is None or self._transactions.clock() - last >= _BETWEEN_BEATS)

    async def _hear_out(self) -> datetime | None:
        """Return the time up to which no DM is missing. A process without shard 0 goes by the heartbeat."""
        if not self._transactions.hears_dms:
            async with self._transactions.reading() as work:
                return await work.session.scalar(select(Heartbeat.at))
        return await self._transactions.hear_out()

    async def run_due(self) -> datetime | None:
        """Close and resolve what is due. Returns when to look again."""
        async with self._transactions.reading() as work:
            query = _SOONEST[self._transactions.hears_dms]
            query = query.where(Window.campaign_id.not_in(self._aside)) if self._aside else query
            soonest = (await work.session.execute(query)).all()
        due = [window for window in soonest if window.due_at <= work.now]
        next_at, heard_at = soonest[0].due_at if soonest else None, None
        if self._owes_a_beat() or any(window.phase is Phase.OPEN for window in due):
            heard_at = await self._hear_out()
            if heard_at is None:
                due = [window for window in due if window.phase is not Phase.OPEN]
                next_at = self._transactions.clock() + _WHILE_UNHEARD
            # Other processes close nothing that fell due after the last beat.
            elif self._owes_a_beat() or (self._transactions.hears_dms and self._transactions.database.is_shared):
                await self._beat(heard_at)
        behind = len(due) == _BATCH
        for campaign_id, window_id, *_ in due:
            self._transactions.hold_reports(self._transactions.clock() + _HEAD_START if behind else None)
            if not (behind and await self._advanced_in_one_step(campaign_id, window_id, heard_at)):
                await self._advance(campaign_id, window_id, heard_at)
        return next_at

    async def stop(self) -> None:
        """Drop the large turns that are under way. They stay due."""
        for task in self._aside.values():
            task.cancel()
        await asyncio.gather(*self._aside.values(), return_exceptions=True)

    async def _advanced_in_one_step(self, campaign_id: int, window_id: int, heard_at: datetime | None) -> bool:
        """Try to lock and resolve a window in one transaction, which saves a commit in a backlog.

        If it has to give way, or anything fails, it changes nothing, and `_advance` deals with the cause.
        """
        with suppress(Exception), with_rules():
            async with self._transactions.writing(quick=True) as work:
                game = await game_by_id(work, campaign_id)
                if game.window.id != window_id or game.is_large:
                    return False
                sheets = await game.sheets()
                await lock_if_due(game, sheets, heard_at)
                if game.window.phase is Phase.LOCKED:
                    await resolve(game, sheets)
            return True
        return False

    async def _advance(self, campaign_id: int, window_id: int, heard_at: datetime | None) -> None:
        """Lock and resolve a window. A large war takes seconds, so it goes on beside the others."""
        try:
            if locked := await self._lock(campaign_id, window_id, heard_at):
                await self._resolve(locked)
        except Exception as error:
            log_fault(log, f"closing a turn of campaign {campaign_id}", error)
            async with self._transactions.writing() as work:
                later = update(Window).where(Window.id == window_id, Window.due_at.is_not(None))
                await work.session.execute(later.values(due_at=work.now + _RETRY))

    def _set_aside(self, campaign_id: int, window_id: int, heard_at: datetime | None) -> None:
        def done(task: asyncio.Task[None]) -> None:
            del self._aside[campaign_id]
            if not task.cancelled() and (error := task.exception()):
                log_fault(log, f"closing a turn of campaign {campaign_id}", error)
            self._transactions.wake(Duty.TURNS)

        self._aside[campaign_id] = asyncio.create_task(self._advance(campaign_id, window_id, heard_at))
        self._aside[campaign_id].add_done_callback(done)

    @gives_way
    async def _lock(self, campaign_id: int, window_id: int, heard_at: datetime | None) -> Window | None:
        async with self._transactions.writing(quick=True) as work:
            game = await game_by_id(work, campaign_id)
            if game.window.id != window_id:
                return None
            if game.is_large and campaign_id not in self._aside:
                self._set_aside(campaign_id, window_id, heard_at)
                return None
            await lock_if_due(game, await game.sheets(), heard_at)
        return game.window if game.window.phase is Phase.LOCKED else None

    async def _resolve(self, locked: Window) -> None:
        try:
            await self._commit(locked)
        except Exception as error:
            if is_storage_fault(error):
                raise
            log_fault(log, f"resolving turn {locked.turn} of campaign {locked.campaign_id}", error)
            await self._park(locked)

    @gives_way
    async def _commit(self, locked: Window) -> None:
        async with self._transactions.writing(quick=locked.campaign_id not in self._aside) as work:
            game = await game_by_id(work, locked.campaign_id)
            if _still_locked(game, locked):
                await resolve(game, await game.sheets())

    async def _park(self, locked: Window) -> None:
        async with self._transactions.writing() as work:
            game = await game_by_id(work, locked.campaign_id)
            if _still_locked(game, locked):
                phases.move(game, game.window, Phase.FAILED)
                await work.announce(game.campaign, TurnFailed(turn=game.turn_ref, moderators=await game.moderators()))

    async def call(
        self, actor: Actor, *, force: bool, campaign_id: int | None = None, window_id: int | None = None
    ) -> Said | NotAllIn | RulingDue:
        """Close the turn now, at the moderator's call, or try a stuck one again."""
        called_at = self._transactions.clock()
        return await self._call(actor, force, campaign_id, window_id, called_at, await self._hear_out())

    @gives_way
    async def _call(
        self,
        actor: Actor,
        force: bool,
        campaign_id: int | None,
        window_id: int | None,
        called_at: datetime,
        heard_at: datetime | None,
    ) -> Said | NotAllIn | RulingDue:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            game.require_current(window_id)
            window = game.window
            if window.phase in (Phase.FAILED, Phase.HELD):
                phases.move(game, window, Phase.LOCKED)
                return Said(text=f"Resolving turn {window.turn} again, with the same orders and dice.")
            if window.phase is Phase.RESOLVED:
                return RulingDue(turn=game.turn_ref, moderators=(actor.user_id,))
            if window.phase is Phase.LOCKED:
                return Said(text=f"Turn {window.turn} is already being resolved.")
            if window_id is None and _sent_before_opening(game, actor):
                raise Refusal(f"The orders before these have just been resolved, so I left turn {window.turn} open.")
            waiting = tuple(side.name for side in await game.side_statuses() if side.state == "waiting")
            if waiting and not force:
                return NotAllIn(turn=game.turn_ref, waiting=waiting)
            window.called_by, window.called_at = actor.user_id, window.called_at or called_at
            await lock_if_due(game, await game.sheets(), heard_at)
            if window.phase is Phase.OPEN:
                return Said(text=f"Turn {window.turn} will resolve as soon as I have read every DM sent so far.")
            return Said(text=f"Resolving turn {window.turn}.")

    async def reopen(self, actor: Actor, campaign_id: int, window_id: int) -> Said:
        """Reopen a turn after an error in the rules, so that players can change their orders, which are all kept."""
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            game.require_current(window_id)
            window = game.window
            if window.phase is not Phase.FAILED:
                raise Refusal(f"Turn {window.turn} is not stuck, so there is nothing to reopen.")
            if window.replays_id:
                raise Refusal("This is a replay, and its dice are known. Edit and try again, or undo another turn.")
            phases.move(game, window, Phase.OPEN)
            window.deadline = deadline_from(work.now, game.campaign, window)
            await take_back_ready(game)
            act = f"reopened turn {window.turn}. Your orders are as you left them, but every side must say ready again."
            await record_act(game, actor, act, post=False)
            await announce_deadline(game, act, actor.user_id)
            return Said(text=f"Turn {window.turn} is open again.")


def _still_locked(game: Game, locked: Window) -> bool:
    window = game.window
    return window.id == locked.id and window.phase is Phase.LOCKED and window.closed_at == locked.closed_at


def _sent_before_opening(game: Game, actor: Actor) -> bool:
    """Say whether a command was meant for the turn before this one, and lost the race to close it."""
    window = game.window
    if window.previous_id is None:
        return False
    if window.opening_message_id is None:
        return actor.sent_at < window.opened_at + _ANNOUNCING
    return actor.request_id < window.opening_message_id
