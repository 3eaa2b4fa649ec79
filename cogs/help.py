"""The /help command."""

from discord import Interaction
from discord.ext import commands

from bot.services import Services
from cogs.replies import command, privately, reply


class HelpCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._orders = services.orders

    @command("How to play, and what the commands are")
    async def help(self, interaction: Interaction) -> None:
        await reply(interaction, await self._orders.help(await privately(interaction)))
