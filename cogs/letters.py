"""/letter and /letters, with the buttons on a letter and on the questions about one."""

from collections.abc import Sequence

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.render import render
from bot.render.letters.letters import LetterAction, letter_form, sender_in
from bot.rules.reading.addressees import To
from bot.rules.reading.addressing import Written
from bot.services import Services
from cogs.attachments import attached, uploads
from cogs.components import numbers, on, picked, typed
from cogs.replies import actor_of, command, handing_back, in_place, privately, reply
from cogs.suggestions import several_sides, sides


class LettersCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._letters = services.letters
        self._boxes = services.letter_boxes

    @command("Write a letter to other sides, or a question to the umpire")
    @app_commands.describe(
        to="A side, several with commas between them, All or Umpire",
        text="Your letter. Left out, a text box opens",
        file="A picture or another file to go with it",
    )
    async def letter(
        self, interaction: Interaction, to: str, text: str | None = None, file: Attachment | None = None
    ) -> None:
        if not (text or file):
            prepared = await self._letters.prepare(actor_of(interaction), to)
            await interaction.response.send_modal(letter_form(*prepared, as_umpire=False))
            return
        await self._write(interaction, to, None, text or "", [file] if file else [], as_umpire=False)

    @letter.autocomplete("to")
    async def _readers(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await several_sides(interaction, typed, "Umpire", "All")

    @on(LetterAction.LETTER_REPLY)
    async def reply_pressed(self, interaction: Interaction, campaign: int, side: int, as_umpire: int) -> None:
        to = sender_in(side)
        prepared = await self._letters.prepare(actor_of(interaction), to, campaign, as_umpire=bool(as_umpire))
        await interaction.response.send_modal(letter_form(*prepared, as_umpire=bool(as_umpire)))

    @on(LetterAction.LETTER_TYPED)
    async def form_sent(self, interaction: Interaction, campaign: int, to: str, umpire: int, as_umpire: int) -> None:
        readers, files = To(numbers(to), bool(umpire)), attached(interaction)
        await self._write(interaction, readers, campaign, typed(interaction), files, as_umpire=bool(as_umpire))

    async def _write(
        self,
        interaction: Interaction,
        to: str | To,
        campaign: int | None,
        text: str,
        files: Sequence[Attachment],
        *,
        as_umpire: bool,
    ) -> None:
        async with handing_back(interaction, text):
            actor = await privately(interaction)
            campaign, readers, _ = await self._letters.prepare(actor, to, campaign, as_umpire=as_umpire)
            letter, enclosed = Written(readers, text.strip()), await uploads(interaction, *files)
            await reply(interaction, await self._letters.write(actor, campaign, letter, enclosed, as_umpire=as_umpire))

    @on(LetterAction.LETTER_ANYWAY)
    async def send_anyway(self, interaction: Interaction, campaign: int, source: int, number: int, seal: str) -> None:
        actor = await in_place(interaction)
        await reply(interaction, await self._letters.send_anyway(actor, campaign, source, number, seal))

    @on(LetterAction.LETTER_SEND)
    async def send_dm(self, interaction: Interaction, campaign: int, message: int, seal: str, whole: int) -> None:
        actor, chosen = await in_place(interaction), picked(interaction)
        answers = await self._letters.send_dm(actor, campaign, message, seal, whole=bool(whole), chosen=chosen)
        await reply(interaction, [post for answer in answers for post in render(answer)])

    @on(LetterAction.LETTER_PICK)
    async def readers_picked(self, interaction: Interaction, campaign: int, message: int, seal: str) -> None:
        await self.send_dm(interaction, campaign, message, seal, 0)

    @command("Read your letters, or refuse a side's")
    @app_commands.describe(refuse="Get no more letters from this side", accept="Get this side's letters again")
    @app_commands.autocomplete(refuse=sides, accept=sides)
    async def letters(self, interaction: Interaction, refuse: str | None = None, accept: str | None = None) -> None:
        actor = await privately(interaction)
        wishes = [(side, refuses) for side, refuses in ((refuse, True), (accept, False)) if side]
        answers = [await self._boxes.refuse(actor, side, refuses=refuses) for side, refuses in wishes]
        await reply(interaction, [post for each in answers for post in render(each)] or await self._boxes.read(actor))

    @on(LetterAction.LETTER_PAGE)
    async def older(self, interaction: Interaction, campaign: int, page: int) -> None:
        await reply(interaction, await self._boxes.read(await privately(interaction), campaign, page))

    @on(LetterAction.LETTER_REFUSE)
    async def refuse_pressed(self, interaction: Interaction, campaign: int, side: int, refuses: int) -> None:
        actor = await privately(interaction)
        await reply(interaction, await self._boxes.refuse(actor, side, campaign, refuses=bool(refuses)))

    @on(LetterAction.LETTER_DECIDE)
    async def decide(self, interaction: Interaction, campaign: int, source: int, number: int, how: str) -> None:
        await reply(interaction, await self._boxes.decide(await in_place(interaction), campaign, source, number, how))
