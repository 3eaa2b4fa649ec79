"""/privacy."""

from discord.ext import commands

from bot.services import Services


class PrivacyCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._services = services
