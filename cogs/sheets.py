"""The commands for the sides' sheets."""

from discord.ext import commands

from bot.services import Services


class SheetsCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._services = services
