"""/mod ruling, map and drafts, which the /mod cog inherits, and the message command that makes a ruling."""

from typing import cast

from discord import Attachment, Interaction, Message, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.render.core.actions import Action
from bot.render.core.post import posts
from bot.render.turns.rulings import HOW_TO_CHECK, RulingAction, ruling_form
from bot.rules.errors import Refusal
from bot.services import Services
from bot.services.turns.rulings import Contents, Terms, When
from cogs.attachments import attached, text_and_uploads, uploads
from cogs.components import numbers, on, picked, typed
from cogs.replies import actor_of, command, handing_back, in_place, privately, reply, services_of
from cogs.suggestions import several_sides


async def _sides(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await several_sides(interaction, typed)


class RulingCommands(commands.Cog):
    _services: Services

    @command("Post a ruling, or send some sides a private result")
    @app_commands.describe(
        text="What happened. Dice such as [[1d6]] are rolled. Left out, a text box opens",
        side="Send it to this side alone, or to several with commas between them",
        file="A picture or another file to go with it. A text file is added to the text",
        map="A picture to be the current map, for those who get this",
        turn="File it under this earlier turn",
        draft="Keep it until the next turn opens",
        open_turn="Open the next turn now, in one post with this and your drafts",
    )
    @app_commands.autocomplete(side=_sides)
    async def ruling(
        self,
        interaction: Interaction,
        text: str | None = None,
        side: str | None = None,
        file: Attachment | None = None,
        map: Attachment | None = None,  # noqa: A002
        turn: app_commands.Range[int, 1, 100_000] | None = None,
        draft: bool = False,
        open_turn: bool = False,
    ) -> None:
        rulings = self._services.rulings
        when: When = "open" if open_turn else "draft" if draft else "now"
        if not (text or file or map):
            terms = await rulings.prepare(actor_of(interaction), side, turn, when)
            await interaction.response.send_modal(ruling_form(terms))
            return
        terms = await rulings.prepare(await privately(interaction), side, turn, when)
        await self._rule(interaction, terms, text or "", [file], [map])

    @on(Action.RULING)
    async def ruling_typed(self, interaction: Interaction, campaign: int, sides: str, turn: int, when: str) -> None:
        async with handing_back(interaction, text := typed(interaction)):
            await privately(interaction)
            terms = Terms(campaign, numbers(sides), turn or None, cast(When, when))
            await self._rule(interaction, terms, text, [*attached(interaction)], [*attached(interaction, "map")])

    async def _rule(
        self,
        interaction: Interaction,
        terms: Terms,
        text: str,
        files: list[Attachment | None],
        maps: list[Attachment | None],
    ) -> None:
        more, enclosed = await text_and_uploads(interaction, *files)
        contents = Contents(f"{text}\n{more}".strip(), enclosed, next(iter(await uploads(interaction, *maps)), None))
        await reply(interaction, await self._services.rulings.rule(actor_of(interaction), terms, contents))

    @command("Set the current map, which the board and the briefings show", name="map")
    @app_commands.describe(
        file="The map, as a picture",
        side="Show it to this side alone, or to several with commas between them",
        remove="Stop showing the map",
    )
    @app_commands.autocomplete(side=_sides)
    async def set_map(
        self, interaction: Interaction, file: Attachment | None = None, side: str | None = None, remove: bool = False
    ) -> None:
        actor, rulings = await privately(interaction), self._services.rulings
        terms = await rulings.prepare(actor, side, is_map=True)
        if remove == bool(file):
            raise Refusal("Attach a picture as file, or set remove to True.")
        if remove:
            await reply(interaction, await rulings.remove_map(actor, terms))
        else:
            await self._rule(interaction, terms, "", [], [file])

    @command("See or delete the rulings that wait for the next turn")
    async def drafts(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.rulings.drafts(await privately(interaction)))

    @on(RulingAction.DRAFT_DELETE)
    async def delete_drafts(self, interaction: Interaction, campaign: int, _menu: int) -> None:
        actor, ids = await in_place(interaction), [int(each) for each in picked(interaction)]
        await reply(interaction, await self._services.rulings.delete_drafts(actor, campaign, ids))

    @on(RulingAction.RULING_DICE)
    async def check_dice(self, interaction: Interaction) -> None:
        await privately(interaction)
        await reply(interaction, posts(HOW_TO_CHECK))


async def _make_ruling(interaction: Interaction, message: Message) -> None:
    async with handing_back(interaction):
        actor, rulings = await privately(interaction), services_of(interaction).rulings
        terms = await rulings.prepare(actor, None)
        if message.author.id != actor.user_id:
            raise Refusal("Only a message of your own can be your ruling.")
        more, enclosed = await text_and_uploads(interaction, *message.attachments)
        contents = Contents(f"{message.content}\n{more}", enclosed, link=message.jump_url)
        await reply(interaction, await rulings.rule(actor, terms, contents))


def message_command() -> app_commands.ContextMenu:
    in_servers = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
    return app_commands.ContextMenu(name="Make this the ruling", callback=_make_ruling, allowed_contexts=in_servers)
