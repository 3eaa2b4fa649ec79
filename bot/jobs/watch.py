"""Looking at campaigns' channels when a server changes, and asking now and then who is still a member."""

import logging
from collections.abc import Collection
from datetime import datetime

import discord
from discord import app_commands

from bot.jobs.channels import fault_in
from bot.jobs.errors import NETWORK_ERRORS
from bot.jobs.job import LOCKED_PAUSE
from bot.services import Services
from bot.services.core.error_log import is_storage_fault
from bot.services.delivery.channel_checks import Home
from bot.shards import Shards

log = logging.getLogger(__name__)

_UNKNOWN_MEMBER_OR_USER = (10007, 10013)
_MOST_ASKED = 100
_ASKS_A_MINUTE = 10
"""The gateway takes 120 events in any minute, and the heartbeats that close turns can need 80 of them."""


class Watch:
    def __init__(self, client: discord.Client, services: Services, shards: Shards) -> None:
        # A server on another process's shard would look as if it had removed the bot.
        self._shards = shards
        self._client = client
        self._channel_checks = services.channel_checks
        # The servers to check need not be stored, because every server is checked after a restart.
        self._changed: set[int | None] = set()
        self._pace = app_commands.Cooldown(_ASKS_A_MINUTE, 60)

    def changed(self, guild_id: int | None) -> None:
        """Note that a server's channels need checking. None stands for every server."""
        self._changed.add(guild_id)

    async def run(self) -> datetime | None:
        while self._changed:
            guild_id = self._changed.pop()
            try:
                for home in await self._channel_checks.homes(self._shards, guild_id):
                    await self._check(home, ())
            except Exception as error:
                if is_storage_fault(error):
                    self._changed.add(guild_id)  # Discord will not say it again.
                raise
        due_at = await self._channel_checks.next_due(self._shards)
        if due_at and due_at <= discord.utils.utcnow():
            claimed = await self._channel_checks.claim(self._shards)
            if not claimed:
                return discord.utils.utcnow() + LOCKED_PAUSE
            for home, people in claimed:
                await self._check(home, people)
        return due_at

    async def _check(self, home: Home, people: Collection[int]) -> None:
        guild = self._client.get_guild(home.guild_id)
        if guild and guild.unavailable:
            # An outage says nothing about a channel or a member.
            await self._channel_checks.try_later(home)
            return
        try:
            fault = await fault_in(self._client, home.guild_id, home.channel_id)
            in_doubt = set(people) - await self._found_by_gateway(guild, people)
            gone = [user_id for user_id in in_doubt if guild and await _has_left(guild, user_id)]
        except NETWORK_ERRORS as error:
            log.warning("Could not check campaign %s (%s); trying again later.", home.campaign_id, type(error).__name__)
            await self._channel_checks.try_later(home)
            return
        await self._channel_checks.found(home, fault, gone)

    async def _found_by_gateway(self, guild: discord.Guild | None, people: Collection[int]) -> set[int]:
        """Return those whom the gateway shows to be members. Asking there does not count against the rate limit."""
        if not (guild and people) or self._pace.update_rate_limit(discord.utils.utcnow().timestamp()):
            return set()
        asked = list(people)[:_MOST_ASKED]
        try:
            return {each.id for each in await guild.query_members(user_ids=asked, limit=_MOST_ASKED, cache=False)}
        except (*NETWORK_ERRORS, discord.ConnectionClosed):
            # Each question that goes unanswered takes half a minute, so ask no more for now.
            self._pace.reset()
            self._pace.update_rate_limit(discord.utils.utcnow().timestamp(), tokens=_ASKS_A_MINUTE)
            return set()


async def _has_left(guild: discord.Guild, user_id: int) -> bool:
    try:
        await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code not in _UNKNOWN_MEMBER_OR_USER:
            raise
        return True
    return False
