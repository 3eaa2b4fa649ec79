"""Registering the slash commands. Discord keeps the last ones that it took, so the bot runs on if this fails."""

import logging
from datetime import datetime, timedelta

import discord
from discord import app_commands

from bot.jobs.errors import NETWORK_ERRORS
from bot.services.core.retry import back_off

log = logging.getLogger(__name__)


class Registering:
    def __init__(self, tree: app_commands.CommandTree) -> None:
        self._tree = tree
        self._done = False
        self.failures = 0

    async def run(self) -> datetime | None:
        if self._done:
            return None
        try:
            await self._tree.sync()
        except NETWORK_ERRORS as error:
            log.warning("Could not register the slash commands (%s); trying again later.", str(error) or "no answer")
            self.failures += 1
            asked = error.retry_after if isinstance(error, discord.RateLimited) else 0
            return discord.utils.utcnow() + max(back_off(self.failures), timedelta(seconds=asked))
        self._done, self.failures = True, 0
        return None
