"""The /help command."""

from discord import Interaction
from discord.ext import commands

from bot.render.core.actions import Action
from bot.services import Services
from bot.services.orders.notices import Help
from cogs.components import on
from cogs.replies import command, privately, reply


class HelpCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._orders = services.orders

    @command("How to play, and what the commands are")
    async def help(self, interaction: Interaction) -> None:
        await reply(interaction, await self._orders.help(await privately(interaction)))

    @on(Action.COMMANDS)
    async def commands_pressed(self, interaction: Interaction) -> None:
        await privately(interaction)
        await reply(interaction, Help())
