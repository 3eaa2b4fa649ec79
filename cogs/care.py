"""Moving and deleting a campaign, which /mod takes in."""

from discord.ext import commands

from bot.services import Services


class CareCommands(commands.Cog):
    _services: Services
