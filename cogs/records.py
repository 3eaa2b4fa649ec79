"""The commands that show, export and import a campaign's record. The /campaign and /mod cogs inherit them."""

from dataclasses import replace

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.archive.departure import Departure
from bot.jobs.channels import require_usable
from bot.jobs.intake import download_bytes
from bot.render import render
from bot.render.core.post import FILE_LIMIT, File, Post
from bot.render.record.chronicle import add_chronicle
from bot.rules.files import check_size
from bot.rules.limits import IMPORT_FILE_BYTES
from bot.rules.record.file import MOST_BYTES
from bot.services import Services
from cogs.replies import command, follow_up, privately, reply
from cogs.suggestions import sides

_DOWNLOAD_SECONDS = 120
_MOST_PARTS = 12


class RecordCommands(commands.Cog):
    _services: Services

    @command("See what each side sent in a turn that has closed, and how it was read")
    @app_commands.describe(turn="The turn", side="Only this side")
    @app_commands.autocomplete(side=sides)
    async def submissions(
        self, interaction: Interaction, turn: app_commands.Range[int, 1, 100_000], side: str | None = None
    ) -> None:
        await reply(interaction, await self._services.records.submissions(await privately(interaction), turn, side))

    @command("See what the moderators have done, and who came and left")
    async def record(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.records.deeds(await privately(interaction)))

    @command("Get the campaign as a chronicle to read, and a record to check or import")
    async def export(self, interaction: Interaction) -> None:
        async with self._services.records.export(await privately(interaction), FILE_LIMIT) as (notice, export):
            in_one_zip = await export.work_through(add_chronicle, FILE_LIMIT)

            async def next_files() -> list[File]:
                return [File(*named) for named in await export.call(Departure.next_files, FILE_LIMIT)]

            [post] = render(notice.model_copy(update={"in_one_zip": in_one_zip}))
            await reply(interaction, replace(post, files=await next_files()))
            while files := await next_files():
                await follow_up(interaction, [Post("", files=files)])


class ImportCommands(commands.Cog):
    _services: Services

    @command("Continue an exported campaign in this channel, with you as its moderator", name="import")
    @app_commands.describe(
        file="The record from /campaign export",
        **{f"part{number}": "Only for a record that came in parts" for number in range(2, _MOST_PARTS + 1)},
    )
    async def import_record(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        part2: discord.Attachment | None = None,
        part3: discord.Attachment | None = None,
        part4: discord.Attachment | None = None,
        part5: discord.Attachment | None = None,
        part6: discord.Attachment | None = None,
        part7: discord.Attachment | None = None,
        part8: discord.Attachment | None = None,
        part9: discord.Attachment | None = None,
        part10: discord.Attachment | None = None,
        part11: discord.Attachment | None = None,
        part12: discord.Attachment | None = None,
    ) -> None:
        actor = await privately(interaction)
        parts = (file, part2, part3, part4, part5, part6, part7, part8, part9, part10, part11, part12)
        given = [part for part in parts if part]
        check_size("That record", sum(part.size for part in given), MOST_BYTES)
        for part in given:
            check_size(f"{part.filename}, which you can zip,", part.size, IMPORT_FILE_BYTES)
        await require_usable(interaction)
        await self._services.records.require_room(actor)
        files = ((part.filename, await download_bytes(part, _DOWNLOAD_SECONDS)) for part in given)
        await reply(interaction, await self._services.records.import_files(actor, files))
