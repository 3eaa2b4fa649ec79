"""Scheduling the checks of a campaign's channel and people, and acting on what they find."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from sqlalchemy import ColumnElement, Select, exists, func, select, update

from bot.services.campaigns.departures import depart
from bot.services.core.loading import game_by_id
from bot.services.core.transactions import Transactions
from bot.services.delivery.check_times import BETWEEN_CHECKS, RETRY
from bot.services.delivery.lost_channels import cut_off, reconnect, trouble_of, unpark
from bot.shards import Shards
from bot.storage.models import Campaign, Moderator, Seat, Seating, Stage

_BATCH = 20
_LIVE = Campaign.stage != Stage.ENDED


@dataclass(frozen=True)
class Home:
    campaign_id: int
    guild_id: int
    channel_id: int
    cut_off: bool


def _home(campaign: Campaign) -> Home:
    return Home(campaign.id, campaign.guild_id, campaign.channel_id, bool(campaign.trouble))


def _live_on(shards: Shards) -> ColumnElement[bool]:
    return _LIVE if shards.are_all else _LIVE & ((Campaign.guild_id // 2**22) % shards.count).in_(shards.ids)


@cache
def _next_check(shards: Shards) -> Select[bool, datetime | None]:
    never_checked = exists().where(_live_on(shards), Campaign.check_at.is_(None))
    return select(never_checked, select(func.min(Campaign.check_at)).where(_live_on(shards)).scalar_subquery())


class ChannelChecks:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def homes(self, shards: Shards, guild_id: int | None) -> list[Home]:
        """List where the live campaigns of one server are, or those of every server if `guild_id` is None."""
        query = select(Campaign.id, Campaign.guild_id, Campaign.channel_id, Campaign.trouble).where(_live_on(shards))
        async with self._transactions.reading() as work:
            found = await work.session.execute(query.where(Campaign.guild_id == guild_id) if guild_id else query)
            return [Home(number, guild, channel, bool(trouble)) for number, guild, channel, trouble in found]

    async def next_due(self, shards: Shards) -> datetime | None:
        async with self._transactions.reading() as work:
            never_checked, soonest = (await work.session.execute(_next_check(shards))).one()
            return work.now if never_checked else soonest

    async def claim(self, shards: Shards) -> list[tuple[Home, set[int]]]:
        """Claim a batch of the campaigns that are due for a check, and return each with its players and moderators."""
        async with self._transactions.writing() as work:
            due = select(Campaign).where(
                _live_on(shards), Campaign.check_at.is_(None) | (Campaign.check_at <= work.now)
            )
            due = due.with_for_update(key_share=True, skip_locked=True)
            claimed = []
            for campaign in (await work.session.scalars(due.limit(_BATCH))).all():
                campaign.check_at = work.now + BETWEEN_CHECKS
                players = select(Seat.user_id).where(Seat.campaign_id == campaign.id, Seat.seating.in_(Seating.live()))
                moderators = select(Moderator.user_id).where(Moderator.campaign_id == campaign.id)
                claimed.append((_home(campaign), set(await work.session.scalars(players.union(moderators)))))
            return claimed

    async def try_later(self, home: Home) -> None:
        async with self._transactions.writing() as work:
            later = update(Campaign).where(Campaign.id == home.campaign_id).values(check_at=work.now + RETRY)
            await work.session.execute(later)

    async def found(self, home: Home, fault: str | None, gone: Collection[int]) -> None:
        """Act on a check: take out those who are `gone`, and cut the campaign off or reconnect it.

        `fault` is why the bot could not post in the channel.
        """
        if not (fault or gone or home.cut_off):
            return
        async with self._transactions.writing() as work:
            campaign = await work.session.get(Campaign, home.campaign_id, with_for_update={"key_share": True})
            if campaign is None or campaign.channel_id != home.channel_id:
                return
            game, trouble = await game_by_id(work, campaign.id), trouble_of(campaign)
            for user_id in sorted(gone):
                await depart(game, user_id, erased=False)
            if fault:
                await cut_off(game, fault, refused=False)
            elif trouble and not (await unpark(work, campaign) and trouble.refused):
                await reconnect(game)
