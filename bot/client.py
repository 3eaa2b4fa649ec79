"""The Discord client, which wires the services, the jobs and the cogs together."""

import logging
import secrets
from datetime import timedelta
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.jobs import Jobs
from bot.jobs.channels import invite_link
from bot.rules.dice.stream import SEED_BYTES
from bot.services import Services
from bot.services.core.error_log import refusing_storage_faults
from bot.services.core.transactions import Seeds
from bot.settings import Settings
from cogs import make_cogs
from cogs.replies import on_command_error
from cogs.rulings import message_command

log = logging.getLogger(__name__)

_PATIENCE = aiohttp.ClientTimeout(total=90, sock_connect=30)
"""The time limit for one try at a request.

It ends in time for a post to be sent again while Discord remembers its nonce.
"""


class Warturn(commands.Bot):
    services: Services
    jobs: Jobs

    def __init__(self, settings: Settings, seeds: Seeds, **sharding: Any) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
            max_messages=None,
            max_ratelimit_timeout=60,
            **sharding,
        )
        # The limit goes inside discord.py. Cancelled from outside in a global rate limit, a request blocks all others.
        self.http.request = partial(self.http.request, timeout=_PATIENCE)  # type: ignore[method-assign]
        self._settings = settings
        self._seeds = seeds
        self.tree.error(on_command_error)

    async def setup_hook(self) -> None:
        # Looked up at each call, because the simulator swaps this function for its own clock.
        self.services = Services(self._settings.database_url, lambda: discord.utils.utcnow(), self._seeds)
        with refusing_storage_faults():
            await self.services.open()
        self.jobs = Jobs(self, self.services, self._settings.shards, timedelta(seconds=self._settings.poll_seconds))
        for cog in make_cogs(self.services, self.jobs, self._settings):
            await self.add_cog(cog, override=True)
        self.tree.add_command(message_command(), override=True)
        with refusing_storage_faults():
            await self.jobs.start()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """Drop an event that comes after the close, as discord.py's `ready` does if the bot stops just as it starts."""
        if self.loop is not discord.utils.MISSING:
            super().dispatch(event_name, *args, **kwargs)

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, because there are no prefix commands. The DM cog has its own listener."""

    async def on_connect(self) -> None:
        self.jobs.gateway_restarted()

    async def on_resumed(self) -> None:
        self.jobs.gateway_resumed()

    async def on_disconnect(self) -> None:
        self.jobs.gateway_lost()

    async def on_ready(self) -> None:
        self.jobs.server_changed(None)
        log.info("Connected as %s. Invite the bot to a server with this link: %s", self.user, invite_link(self))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.jobs.server_changed(guild.id)

    on_guild_remove = on_guild_available = on_guild_join

    async def on_guild_channel_delete(self, changed: discord.abc.GuildChannel | discord.Role, *_: object) -> None:
        self.jobs.server_changed(changed.guild.id)

    on_guild_channel_update = on_guild_role_update = on_guild_role_delete = on_guild_channel_delete

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Have the server's channels checked.

        Without the members intent, this event comes only for the bot's own roles.
        """
        self.jobs.server_changed(after.guild.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent | discord.RawThreadDeleteEvent) -> None:
        self.jobs.server_changed(event.guild_id)

    on_raw_thread_delete = on_raw_thread_update

    async def close(self) -> None:
        if hasattr(self, "jobs"):
            await self.jobs.stop()
        await super().close()
        if hasattr(self, "services"):
            await self.services.close()


class ShardedWarturn(Warturn, commands.AutoShardedBot):
    async def on_connect(self) -> None:
        """Ignore the three connection events that do not name their shard.

        The `on_shard_` handlers take their place.
        """

    on_resumed = on_disconnect = on_connect

    async def on_shard_connect(self, shard_id: int) -> None:
        self.jobs.gateway_restarted(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.jobs.gateway_resumed(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.jobs.gateway_lost(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self.jobs.server_changed(None)


def create_bot(settings: Settings | None = None, seeds: Seeds = lambda: secrets.token_bytes(SEED_BYTES)) -> Warturn:
    """Build the whole bot, by default from the environment. It needs no token until it logs in."""
    settings = settings or Settings()
    shards = settings.shards
    if shards.count == 1:
        return Warturn(settings, seeds)
    return ShardedWarturn(settings, seeds, shard_ids=list(shards.ids), shard_count=shards.count)
