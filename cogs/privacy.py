"""/privacy."""

from discord import Interaction
from discord.ext import commands

from bot.render.privacy import PrivacyAction
from bot.services import Services
from bot.settings import Settings
from cogs.components import on
from cogs.replies import command, in_place, privately, reply


class PrivacyCog(commands.Cog):
    def __init__(self, services: Services, settings: Settings) -> None:
        self._settings = settings
        self._privacy = services.privacy

    @command("See what I store about you, or erase it")
    async def privacy(self, interaction: Interaction) -> None:
        await reply(interaction, await self._privacy.holdings((await privately(interaction)).user_id))

    @on(PrivacyAction.PRIVACY_ASK)
    async def ask(self, interaction: Interaction) -> None:
        await reply(interaction, await self._privacy.ask_to_erase((await in_place(interaction)).user_id))

    @on(PrivacyAction.PRIVACY_ERASE)
    async def erase(self, interaction: Interaction) -> None:
        await reply(interaction, await self._privacy.erase((await in_place(interaction)).user_id))
