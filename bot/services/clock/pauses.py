"""Moving a deadline, pausing a campaign, and giving back the time lost in an outage."""

from datetime import datetime, timedelta

from sqlalchemy import select, update

from bot.rules.errors import Refusal
from bot.services.clock.deadlines import read_moment
from bot.services.clock.due_times import reschedule
from bot.services.clock.notices import NewDeadline
from bot.services.clock.zones import zone_named
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.loading import game_by_id
from bot.services.core.moderators import moderated_game
from bot.services.core.notices import Said
from bot.services.core.recording import note_act, record_act
from bot.services.core.transactions import Transactions, Work
from bot.storage.database import table_of
from bot.storage.models import Campaign, Heartbeat, Phase, Window

_LEAST_GIVEN_BACK = timedelta(hours=1)
_LONGEST_SILENCE = timedelta(minutes=70)
"""A longer time without a heartbeat counts as an outage. A bot that is listening beats at least hourly."""
_LAST_BEAT, _NEW_BEAT = select(Heartbeat.at), update(table_of(Heartbeat))


class Pauses:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def move_deadline(self, actor: Actor, when: str) -> NewDeadline:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor)
            game.require_open(None)
            if game.campaign.paused_at:
                raise Refusal("The campaign is paused, so it has no deadline. Use /turn resume first.")
            window = game.window
            window.deadline = read_moment(when, work.now, window.deadline, zone_named(game.campaign.time_zone))
            act = f"moved the deadline of turn {window.turn}"
            await record_act(game, actor, f"{act} to {window.deadline:%Y-%m-%d %H:%M} UTC.", post=False)
            await announce_deadline(game, f"{act}.", actor.user_id)
            return NewDeadline(turn=game.turn_ref, why="Done.")

    async def pause(self, actor: Actor) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor)
            game.require_current(None)
            if game.campaign.paused_at:
                raise Refusal("The campaign is already paused.")
            game.campaign.paused_at = work.now
            await record_act(
                game, actor, "paused the campaign. You can still send orders, but no turn resolves by itself."
            )
            await reschedule(game)
        return Said(text="Paused. /turn resume gives back the time that was left.")

    async def resume(self, actor: Actor) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor)
            game.require_current(None)
            paused_at, window = game.campaign.paused_at, game.window
            if paused_at is None:
                raise Refusal("The campaign is not paused.")
            game.campaign.paused_at = None
            act = "resumed the campaign."
            await record_act(game, actor, act, post=not game.is_open)
            if game.is_open:
                window.deadline += work.now - max(paused_at, window.clock_set_at)
                await announce_deadline(game, act, actor.user_id)
        return Said(text="The clock is running again.")


async def announce_deadline(game: Game, why: str, by: int | None = None) -> None:
    """Reschedule the open window, and post its new deadline. Call it after any change to that deadline."""
    window = game.window
    window.told_deadline, window.clock_set_at = False, game.work.now
    await reschedule(game)
    players = tuple(seat.user_id for seat in await game.seats() if seat.side in game.situation.awaited)
    outgoing = await game.work.announce(game.campaign, NewDeadline(turn=game.turn_ref, why=why, by=by, ping=players))
    # If Discord refused the turn's opening, this is what makes its deadline known, and so binding.
    outgoing.opens_window = window.id


async def beat(work: Work, heard_at: datetime) -> None:
    # An outage need not end in a restart: a connection can resume, and a host can wake from sleep.
    last = await work.session.scalar(_LAST_BEAT)
    if last and work.now - last > _LONGEST_SILENCE:
        await give_back_lost_time(work)
    if last:
        await work.session.execute(_NEW_BEAT, {"at": heard_at})
        return
    insert = work.transactions.database.insert(Heartbeat).values(id=1, at=heard_at)
    await work.session.execute(insert.on_conflict_do_update(index_elements=[Heartbeat.id], set_={"at": heard_at}))


async def give_back_lost_time(work: Work) -> None:
    """Move each deadline that passed during an outage, so that it is at least as far off as when the outage began."""
    heartbeat = await work.session.get(Heartbeat, 1)
    if heartbeat is None:
        return
    passed = (Window.phase == Phase.OPEN) & (Window.deadline > heartbeat.at) & (Window.deadline <= work.now)
    overdue = (
        select(Campaign.id).join(Window, Window.id == Campaign.window_id).where(passed, Campaign.paused_at.is_(None))
    )
    locked = overdue.order_by(Campaign.id).with_for_update(key_share=True, of=Campaign)
    for campaign_id in (await work.session.scalars(locked)).all():
        game = await game_by_id(work, campaign_id)
        window = game.window
        if window.phase is not Phase.OPEN or window.deadline > work.now or not window.opening_message_id:
            continue
        lost = window.deadline - max(heartbeat.at, window.clock_set_at)
        window.deadline = work.now + max(lost, min(_LEAST_GIVEN_BACK, window.deadline - window.opened_at))
        why = "I was offline across the deadline, so you get the lost time back."
        note_act(game, why)
        await announce_deadline(game, why)
