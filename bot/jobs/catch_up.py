"""Reading back the DMs that the bot missed, and after a start, checking that its database is not behind its posts."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator
from datetime import datetime, timedelta

import discord

from bot.jobs.errors import NETWORK_ERRORS, is_final
from bot.jobs.intake import Intake
from bot.render.core.actions import Action
from bot.render.delivery.traces import traces_in, windows_named
from bot.services import Services
from bot.services.core.error_log import log_fault
from bot.services.delivery.missed_dms import Unchecked, Unread
from bot.services.delivery.restoring import Trace
from bot.shards import Shards

log = logging.getLogger(__name__)

REQUESTS_A_SECOND = 25
"""The most requests that catching up makes.

It is half of Discord's limit, leaving the rest for receipts and reports.
"""
_PAGE = 100
_BETWEEN_PRUNINGS = timedelta(hours=6)


class CatchUp:
    def __init__(self, client: discord.Client, services: Services, intake: Intake) -> None:
        self._client = client
        self._missed_dms, self._records = services.missed_dms, services.records
        self._servers = services.servers
        self._counted_servers = False
        self._intake = intake
        self._slots: deque[float] = deque(maxlen=REQUESTS_A_SECOND)
        self._just_read: dict[Unread, list[discord.Message]] = {}
        self._prune_at = discord.utils.utcnow()

    async def run(self) -> datetime | None:
        """Check some campaigns, then read the DMs of players whose campaigns have all been checked."""
        try:
            unchecked, next_check = await self._missed_dms.unchecked()
            await asyncio.gather(*map(self._check, unchecked))
            due, next_read = await self._missed_dms.due()
            await asyncio.gather(*map(self._read_back, due))
        finally:
            self._just_read.clear()
        times = [each for each in (next_check, next_read) if each]
        if not (unchecked or due):
            times += await self._tidy(all_read=not times)
        return min(times)

    async def _tidy(self, *, all_read: bool) -> list[datetime]:
        """Note departed servers, forget old DMs and scrub, while there is nothing to read. Return when to do more."""
        now, client = discord.utils.utcnow(), self._client
        if client.is_ready() and not self._counted_servers:
            count = client.shard_count or 1
            shards = Shards(tuple(getattr(client, "shard_ids", None) or range(count)), count)
            await self._servers.only_in({guild.id for guild in client.guilds}, shards)
            self._counted_servers = True
        if self._prune_at <= now and not (all_read and await self._missed_dms.forget_old_dms()):
            await self._records.discard_abandoned_imports()
            self._prune_at = now + _BETWEEN_PRUNINGS
        return [each for each in (self._prune_at, await self._missed_dms.finish_scrubbing()) if each]

    async def _check(self, campaign: Unchecked) -> None:
        try:
            traces = [trace for place in (*campaign.players, None) for trace in await self._traces(campaign, place)]
            await self._missed_dms.checked(campaign, traces)
        except Exception as error:
            _log_failure("comparing a campaign with its posts", error)
            await self._missed_dms.check_failed(campaign)

    async def _traces(self, campaign: Unchecked, player: Unread | None) -> list[Trace]:
        """List what the bot's own messages show of the campaign, in a player's DMs or else in its channel."""
        traces: list[Trace] = []
        channel = self._client.get_partial_messageable(campaign.channel_id)
        reader, latest = player.user_id if player else None, 0
        try:
            async for message in self._dms(player) if player else self._history(channel, campaign.since):
                latest = message.id
                if message.author == self._client.user:
                    traces += traces_in(message, campaign.id, campaign.channel_id, reader)
        except discord.HTTPException as error:
            if not is_final(error):
                raise
        return [*traces, Trace(latest, reader)]

    async def _read_back(self, unread: Unread) -> None:
        try:
            async for message in self._dms(unread):
                if message.author.bot and (shown := next(windows_named(message, Action.SAY), None)):
                    await self._missed_dms.window_was_shown(unread.user_id, shown[1], message.id)
                # The turn may close as soon as this is read, which leaves no time to send a file again.
                await self._intake.take(message, will_retry=True)
        except Exception as error:
            if not is_final(error):
                _log_failure("reading back DMs", error)
                await self._missed_dms.failed(unread)
                return
            log.info("A player's DMs are out of reach, so there is nothing to read back.")
        await self._missed_dms.caught_up(unread)

    async def _dms(self, unread: Unread) -> AsyncIterator[discord.Message]:
        """Yield a player's DMs. A short history is kept for the rest of the pass, to save a second request."""
        if unread in self._just_read:
            for message in self._just_read[unread]:
                yield message
            return
        kept: list[discord.Message] = []
        async for message in self._history(await self._intake.dm_channel(unread.user_id), unread.since):
            if len(kept) < _PAGE:
                kept.append(message)
            yield message
        if len(kept) < _PAGE:
            self._just_read[unread] = kept

    async def _history(self, channel: discord.PartialMessageable, since: datetime) -> AsyncIterator[discord.Message]:
        after: datetime | discord.Message | None = since
        while after:
            await self._wait_for_slot()
            page = [message async for message in channel.history(after=after, limit=_PAGE)]
            for message in page:
                yield message
            after = page[-1] if len(page) == _PAGE else None

    async def _wait_for_slot(self) -> None:
        now = asyncio.get_running_loop().time()
        slot = max(now, self._slots[0] + 1) if len(self._slots) == REQUESTS_A_SECOND else now
        self._slots.append(slot)
        if slot > now:
            await asyncio.sleep(slot - now)


def _log_failure(doing: str, error: Exception) -> None:
    if isinstance(error, NETWORK_ERRORS):
        log.warning("Failed at %s (%s); trying again later.", doing, type(error).__name__)
    else:
        log_fault(log, doing, error)
