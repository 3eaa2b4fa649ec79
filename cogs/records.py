"""The record's commands, which /campaign and /mod take in."""

from discord.ext import commands

from bot.services import Services


class RecordCommands(commands.Cog):
    _services: Services


class ImportCommands(commands.Cog):
    _services: Services
