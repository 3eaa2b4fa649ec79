"""/tables: a server's house tables."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.jobs.intake import download
from bot.rules import limits
from bot.rules.tables import Tables
from bot.services import Services
from cogs.replies import command, privately, reply
from cogs.suggestions import suggest


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class TablesCog(commands.GroupCog, group_name="tables", group_description="This server's game tables"):
    def __init__(self, services: Services) -> None:
        self._house_rules = services.house_rules

    @command("Get the tables in use here, as a file that you can edit")
    async def download(self, interaction: Interaction) -> None:
        await reply(interaction, await self._house_rules.download(await privately(interaction)))

    @command("Replace tables with your own (needs Manage Server)")
    @app_commands.describe(file="A TOML file with the tables to replace")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        actor = await privately(interaction)
        await reply(interaction, await self._house_rules.upload(actor, await download(file, limits.FILE_BYTES)))

    @command("Go back to the standard tables (needs Manage Server)")
    @app_commands.describe(table="Only this table")
    async def reset(self, interaction: Interaction, table: str | None = None) -> None:
        await reply(interaction, await self._house_rules.reset(await privately(interaction), table))

    @reset.autocomplete("table")
    async def _tables(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(Tables.model_fields, typed)
