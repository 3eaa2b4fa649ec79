"""Listening for DMs and their edits. Answers go through the outbox, so that none is sent for what was not stored."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.jobs import Jobs
from bot.jobs.errors import NETWORK_ERRORS
from bot.services.core.error_log import log_fault

log = logging.getLogger(__name__)


class DmCog(commands.Cog):
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild is not None:
            return
        try:
            await self._jobs.intake.take(message)
        except Exception as error:
            log_fault(log, "storing a DM", error)
            self._jobs.dms_missed()
            with suppress(*NETWORK_ERRORS):
                await message.channel.send("❌ I could not store that. It does not count until you get its receipt.")

    @commands.Cog.listener()
    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if edit.guild_id is None:
            await self.on_message(edit.message)
