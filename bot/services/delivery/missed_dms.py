"""Keeping track of DMs missed in a gap in the gateway.

Discord does not replay them, so each player's DMs are read back before any turn closes.

A start is a gap in which the database may also have been swapped for an older one. So each campaign is first compared
with what the bot has posted, and its players' DMs wait for that.
"""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, exists, func, select, update

from bot.services.clock.due_times import reschedule
from bot.services.clock.pauses import give_back_lost_time
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import game_by_id
from bot.services.core.retry import back_off
from bot.services.core.transactions import Duty, Transactions, Work
from bot.services.delivery.old_dms import forget_old_dms
from bot.services.delivery.restoring import Trace, go_on_from_backup, unexplained
from bot.storage.models import Campaign, Heartbeat, Moderator, Phase, Player, Seat, Seating, Stage, Window

log = logging.getLogger(__name__)

_CAMPAIGNS_AT_ONCE = 10
_PLAYERS_AT_ONCE = 40
# A connection can be dead for minutes before anyone notices, and a turn may have opened meanwhile.
_MARGIN = timedelta(minutes=10)
_SITS = (Seat.seating == Seating.SEATED) & (Campaign.stage != Stage.ENDED)
# A moderator can write letters by DM. No DM channel is opened to look for them, since Discord limits that.
_CORRESPONDS = Campaign.stage == Stage.RUNNING
_MODERATED_SINCE = (
    select(func.min(Window.opened_at))
    .select_from(Moderator)
    .join(Campaign)
    .join(Window, Window.id == Campaign.window_id)
    .where(Moderator.user_id == Player.user_id, _CORRESPONDS)
    .correlate(Player)
    .scalar_subquery()
)
# An edit can change any message of an open turn, so reading starts where that turn did.
_PLAYERS = select(
    Player,
    select(func.min(func.coalesce(Window.opened_at, Seat.since)))
    .select_from(Seat)
    .join(Campaign)
    .outerjoin(Window, Window.id == Campaign.window_id)
    .where(Seat.user_id == Player.user_id, _SITS)
    .correlate(Player)
    .scalar_subquery(),
    _MODERATED_SINCE,
)
_IS_UNCHECKED = Campaign.compare_at.is_not(None)
_UNCHECKED = select(Campaign).where(_IS_UNCHECKED).order_by(Campaign.compare_at, Campaign.id).limit(_CAMPAIGNS_AT_ONCE)
_UNREAD = (
    _PLAYERS.where(Player.catch_up_at.is_not(None))
    .where(Player.user_id.not_in(select(Seat.user_id).join(Campaign).where(_SITS, _IS_UNCHECKED)))
    .order_by(Player.catch_up_at)
    .limit(_PLAYERS_AT_ONCE)
)
_DM_CHANNEL = select(Player.dm_channel_id).filter_by(user_id=bindparam("user"))


@dataclass(frozen=True)
class Unread:
    user_id: int
    gap: int
    since: datetime


@dataclass(frozen=True)
class Unchecked:
    id: int
    channel_id: int
    since: datetime
    players: tuple[Unread, ...]


class MissedDms:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._started = False
        self._failed_checks: Counter[int] = Counter()

    async def mark(self) -> None:
        """Note that any player's DMs may have been missed."""
        whose = Player.user_id.in_(select(Seat.user_id).join(Campaign).where(_SITS))
        moderates = Player.user_id.in_(select(Moderator.user_id).join(Campaign).where(_CORRESPONDS))
        async with self._transactions.writing() as work:
            # Campaigns are locked before players everywhere.
            if not self._started:
                await _mark_unchecked(work)
            await give_back_lost_time(work)
            await work.session.execute(
                update(Player).where(whose | moderates).values(catch_up_at=work.now, gaps=Player.gaps + 1)
            )
            work.wakes.add(Duty.CATCH_UP)
        self._started = True

    async def unchecked(self) -> tuple[list[Unchecked], datetime | None]:
        """Return the campaigns to compare with their posts now, and the earliest time at which any is due."""
        async with self._transactions.reading() as work:
            campaigns = (await work.session.scalars(_UNCHECKED)).all()
            due = []
            for campaign in campaigns:
                if campaign.compare_at and campaign.compare_at <= work.now:
                    seated = select(Seat.user_id).join(Campaign).where(Campaign.id == campaign.id, _SITS)
                    rows = await work.session.execute(_PLAYERS.where(Player.user_id.in_(seated)))
                    players = tuple(_unread(work, *row) for row in rows)
                    since = campaign.unchecked_since or work.now
                    due.append(Unchecked(campaign.id, campaign.channel_id, since, players))
            return due, campaigns[0].compare_at if campaigns else None

    @gives_way
    async def checked(self, unchecked: Unchecked, traces: Sequence[Trace]) -> None:
        """Let a campaign go on after its check. If the traces show that it was restored, go on from the backup."""
        async with self._transactions.writing() as work:
            campaign = await work.session.get(Campaign, unchecked.id, with_for_update={"key_share": True})
            if campaign is None:
                return
            window = await work.session.get(Window, campaign.window_id) if campaign.window_id else None
            if campaign.stage is not Stage.ENDED and (lost := await unexplained(work, campaign, traces)):
                log.warning("Campaign %s is behind what was posted in Discord, as after a restore.", campaign.id)
                await go_on_from_backup(
                    await game_by_id(work, campaign.id), lost, max(each.message_id for each in traces)
                )
            elif window and window.phase is Phase.LOCKED:
                window.due_at = work.now
            elif window and window.due_at is None:
                await reschedule(await game_by_id(work, campaign.id))
            campaign.unchecked_since = campaign.compare_at = None
            work.wakes.add(Duty.TURNS)

    async def check_failed(self, unchecked: Unchecked) -> None:
        self._failed_checks[unchecked.id] += 1
        async with self._transactions.writing() as work:
            later = work.now + back_off(self._failed_checks[unchecked.id])
            await work.session.execute(update(Campaign).where(Campaign.id == unchecked.id).values(compare_at=later))

    async def due(self) -> tuple[list[Unread], datetime | None]:
        """Return the players whose DMs to read now, and the earliest time at which any is due."""
        async with self._transactions.reading() as work:
            rows = (await work.session.execute(_UNREAD)).all()
            due = [
                _unread(work, each, *starts)
                for each, *starts in rows
                if each.catch_up_at and each.catch_up_at <= work.now
            ]
            return due, rows[0][0].catch_up_at if rows else None

    async def finish_scrubbing(self) -> datetime | None:
        """Clear erased rows from the database's files, if that is still owed. Returns when to try again."""
        return await self._transactions.database.scrubber.scrub(self._transactions.clock())

    async def forget_old_dms(self) -> bool:
        """Delete some old DMs, and return whether there are more."""
        async with self._transactions.writing() as work:
            return await forget_old_dms(work)

    async def window_was_shown(self, user_id: int, window_id: int, message_id: int) -> None:
        """Record a briefing that was found in a player's DMs.

        A crash can come between posting a briefing and recording it, and what the player sent after it is in time.
        """
        is_current = exists().where(Campaign.id == Seat.campaign_id, Campaign.window_id == window_id)
        own = (Seat.user_id == user_id) & (Seat.seating == Seating.SEATED) & is_current
        is_news = Seat.briefed_for_window.is_distinct_from(window_id) | (Seat.briefing_message_id > message_id)
        async with self._transactions.writing() as work:
            briefed = update(Seat).where(own, is_news)
            await work.session.execute(briefed.values(briefed_for_window=window_id, briefing_message_id=message_id))

    async def caught_up(self, unread: Unread) -> None:
        async with self._transactions.writing() as work:
            no_newer_gap = update(Player).where(Player.user_id == unread.user_id, Player.gaps == unread.gap)
            await work.session.execute(no_newer_gap.values(catch_up_at=None, failures=0))
            work.wakes.add(Duty.TURNS)

    async def failed(self, unread: Unread) -> None:
        async with self._transactions.writing() as work:
            if player := await work.session.get(Player, unread.user_id, with_for_update=True):
                player.failures += 1
                player.catch_up_at = work.now + back_off(player.failures)

    async def dm_channel(self, user_id: int) -> int | None:
        async with self._transactions.reading() as work:
            return await work.session.scalar(_DM_CHANNEL, {"user": user_id})

    async def remember_dm_channel(self, user_id: int, channel_id: int) -> None:
        async with self._transactions.writing() as work:
            insert = self._transactions.database.insert(Player).values(user_id=user_id, dm_channel_id=channel_id)
            await work.session.execute(
                insert.on_conflict_do_update(index_elements=[Player.user_id], set_={"dm_channel_id": channel_id})
            )


def _unread(work: Work, player: Player, *starts: datetime | None) -> Unread:
    return Unread(player.user_id, player.gaps, min(filter(None, starts), default=work.now) - _MARGIN)


async def _mark_unchecked(work: Work) -> None:
    """Mark every live campaign to be compared with its posts, and hold its turn until then.

    Whatever a backup lacks was posted after its last heartbeat, so an ordinary start has little to read.
    """
    session, live = work.session, Campaign.stage != Stage.ENDED
    await session.execute(select(Campaign.id).where(live).order_by(Campaign.id).with_for_update(key_share=True))
    beat = await session.scalar(select(Heartbeat.at))
    unmarked = update(Campaign).where(live, Campaign.unchecked_since.is_(None))
    await session.execute(unmarked.values(unchecked_since=beat - _MARGIN if beat else Campaign.created_at))
    await session.execute(update(Campaign).where(live).values(compare_at=work.now))
    # Unread DMs hold back every other window. These go back on the schedule when they have been checked.
    has_players = exists().where(Seat.campaign_id == Window.campaign_id, Seat.seating == Seating.SEATED)
    unheld = Window.due_at.is_not(None) & ((Window.phase == Phase.LOCKED) | ~has_players)
    await session.execute(update(Window).where(unheld).values(due_at=None))
