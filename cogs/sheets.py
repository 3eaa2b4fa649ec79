"""/sheet: the sides' counters and notes in a freeform game."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.jobs.intake import download
from bot.rules import limits
from bot.rules.side_sheets import Giving
from bot.services import Services
from cogs.replies import actor_of, command, privately, reply
from cogs.suggestions import suggest


@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class SheetsCog(commands.GroupCog, group_name="sheet", group_description="Counters and notes in a freeform game"):
    def __init__(self, services: Services) -> None:
        self._sheets = services.sheets

    @command("See your side's counters and notes. An umpire sees every side's")
    async def show(self, interaction: Interaction) -> None:
        await reply(interaction, await self._sheets.show(await privately(interaction)))

    @command("Give another side some of a counter, such as gold")
    @app_commands.describe(to="The side that gets it", counter="Which of your counters", amount="How much")
    async def give(self, interaction: Interaction, to: str, counter: str, amount: app_commands.Range[int, 1]) -> None:
        await reply(interaction, await self._sheets.give(await privately(interaction), Giving(to, counter, amount)))

    @give.autocomplete("to")
    async def _takers(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest((await self._sheets.gift_choices(actor_of(interaction)))[0], typed)

    @give.autocomplete("counter")
    async def _counters(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest((await self._sheets.gift_choices(actor_of(interaction)))[1], typed)

    @command("Get the sheets as one table, in a CSV file (moderators)")
    async def download(self, interaction: Interaction) -> None:
        await reply(interaction, await self._sheets.download(await privately(interaction)))

    @command("Make the changes that you made in the table, all at once (moderators)")
    @app_commands.describe(
        file="The table, saved as CSV", overwrite="Take every cell as written, even over later gifts and turns"
    )
    async def upload(self, interaction: Interaction, file: discord.Attachment, overwrite: bool = False) -> None:
        actor = await privately(interaction)
        await self._sheets.require_moderator(actor)
        text = await download(file, limits.FILE_BYTES)
        await reply(interaction, await self._sheets.upload(actor, text, overwrite=overwrite))
