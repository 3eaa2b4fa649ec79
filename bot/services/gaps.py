"""Gaps in the gateway. Discord does not replay them, so each player's DMs are read back before any turn closes."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import exists, func, select, update

from bot.services.ledger import Duty, Ledger
from bot.services.retry import back_off
from bot.services.timing import give_back_lost_time
from bot.storage.models import Campaign, Player, Seat, Seating, Stage, Window

_BATCH = 20
# A connection can be dead for minutes before anyone notices, and a turn may have opened meanwhile.
_MARGIN = timedelta(minutes=10)


@dataclass(frozen=True)
class Unread:
    user_id: int
    gap: int
    since: datetime


class Gaps:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def mark(self) -> None:
        """Note that any player's DMs may have been missed."""
        seated = (
            select(Seat.user_id).join(Campaign).where(Seat.seating == Seating.SEATED, Campaign.stage != Stage.ENDED)
        )
        whose = Player.user_id.in_(seated)
        async with self._ledger.writing() as work:
            # Campaigns are locked before players everywhere.
            await give_back_lost_time(work)
            await work.session.execute(update(Player).where(whose).values(catch_up_at=work.now, gaps=Player.gaps + 1))
            work.wakes.add(Duty.CATCH_UP)

    async def due(self) -> tuple[list[Unread], datetime | None]:
        """Whose DMs to read now, and when the first of them all is due."""
        async with self._ledger.reading() as work:
            # An edit can change any message of an open turn, so reading starts where that turn did.
            since = (
                select(func.min(func.coalesce(Window.opened_at, Seat.since)))
                .select_from(Seat)
                .join(Campaign)
                .outerjoin(Window, Window.id == Campaign.window_id)
                .where(Seat.user_id == Player.user_id, Seat.seating == Seating.SEATED, Campaign.stage != Stage.ENDED)
                .scalar_subquery()
            )
            query = select(Player, since).where(Player.catch_up_at.is_not(None)).order_by(Player.catch_up_at)
            rows = (await work.session.execute(query.limit(_BATCH))).all()
            due = [
                Unread(player.user_id, player.gaps, (start or work.now) - _MARGIN)
                for player, start in rows
                if player.catch_up_at and player.catch_up_at <= work.now
            ]
            return due, rows[0][0].catch_up_at if rows else None

    async def window_was_shown(self, user_id: int, window_id: int, message_id: int) -> None:
        """A crash can come between posting a briefing and recording it. What the player sent after it is in time."""
        is_current = exists().where(Campaign.id == Seat.campaign_id, Campaign.window_id == window_id)
        own = (Seat.user_id == user_id) & (Seat.seating == Seating.SEATED) & is_current
        is_news = Seat.briefed_for_window.is_distinct_from(window_id) | (Seat.briefing_message_id > message_id)
        async with self._ledger.writing() as work:
            briefed = update(Seat).where(own, is_news)
            await work.session.execute(briefed.values(briefed_for_window=window_id, briefing_message_id=message_id))

    async def caught_up(self, unread: Unread) -> None:
        async with self._ledger.writing() as work:
            no_newer_gap = update(Player).where(Player.user_id == unread.user_id, Player.gaps == unread.gap)
            await work.session.execute(no_newer_gap.values(catch_up_at=None, failures=0))
            work.wakes.add(Duty.TURNS)

    async def failed(self, unread: Unread) -> None:
        async with self._ledger.writing() as work:
            if player := await work.session.get(Player, unread.user_id, with_for_update=True):
                player.failures += 1
                player.catch_up_at = work.now + back_off(player.failures)

    async def dm_channel(self, user_id: int) -> int | None:
        async with self._ledger.reading() as work:
            return await work.session.scalar(select(Player.dm_channel_id).where(Player.user_id == user_id))

    async def remember_dm_channel(self, user_id: int, channel_id: int) -> None:
        async with self._ledger.writing() as work:
            insert = self._ledger.database.insert(Player).values(user_id=user_id, dm_channel_id=channel_id)
            await work.session.execute(
                insert.on_conflict_do_update(index_elements=[Player.user_id], set_={"dm_channel_id": channel_id})
            )
