"""Reading back the DMs that were sent or edited while the bot was not listening."""

import asyncio
import logging
from datetime import datetime

import discord

from bot.jobs.intake import NETWORK_ERRORS, Intake, is_final
from bot.render.actions import Action, read_id
from bot.services import Services
from bot.services.faults import log_fault
from bot.services.gaps import Unread

log = logging.getLogger(__name__)


class CatchUp:
    def __init__(self, services: Services, intake: Intake) -> None:
        self._gaps = services.gaps
        self._intake = intake

    async def run(self) -> datetime | None:
        due, soonest = await self._gaps.due()
        await asyncio.gather(*map(self._read_back, due))
        return soonest

    async def _read_back(self, unread: Unread) -> None:
        try:
            channel = await self._intake.dm_channel(unread.user_id)
            async for message in channel.history(after=unread.since, limit=None):
                if message.author.bot and (window_id := _window_offered(message)):
                    await self._gaps.window_was_shown(unread.user_id, window_id, message.id)
                # The turn may close as soon as this is read, which leaves no time to send a file again.
                await self._intake.take(message, will_retry=True)
        except Exception as error:
            if not is_final(error):
                if isinstance(error, NETWORK_ERRORS):
                    log.warning("Could not read back DMs (%s); trying again later.", type(error).__name__)
                else:
                    log_fault(log, "reading back DMs", error)
                await self._gaps.failed(unread)
                return
            log.info("A player's DMs are out of reach, so there is nothing to read back.")
        await self._gaps.caught_up(unread)


def _window_offered(message: discord.Message) -> int | None:
    """The window whose Ready button is on one of the bot's own messages."""
    # discord.py leaves the attribute unset when Discord leaves the field out.
    buttons = (button for row in getattr(message, "components", ()) for button in getattr(row, "children", ()))
    ids = filter(None, (read_id(button.custom_id or "") for button in buttons))
    return next((int(arguments[1]) for action, arguments in ids if action == Action.SAY), None)
