"""/turn battles and /turn result, with the buttons of a battle at the table. The /turn cog inherits these."""

from collections.abc import Sequence

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.render.core.actions import Action
from bot.render.results.battles import ResultAction, losses_form
from bot.rules.errors import Refusal
from bot.rules.optional import ROLL, Entered
from bot.services import Services
from bot.services.results.desk import Asked
from bot.services.results.notices import SheetToPrint
from bot.services.results.tales import Account
from cogs.attachments import attached, uploads
from cogs.components import on, picked, typed
from cogs.replies import actor_of, command, handing_back, privately, reply
from cogs.suggestions import suggest

_LOSSES = "none, light, heavy, destroyed, or such as U3: 2 light infantry (default: light if it won, or heavy)"


class ResultCommands(commands.Cog):
    _services: Services

    @command("See the battles that wait for the table, and their sheets")
    async def battles(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.battle_lists.battles(await privately(interaction)))

    @on(Action.BATTLES)
    async def battles_pressed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.battle_lists.battles(await privately(interaction), campaign))

    @on(ResultAction.BATTLE_SHEET)
    async def sheet_picked(self, interaction: Interaction, campaign: int, window: int, _menu: int) -> None:
        actor, asked = await privately(interaction), Asked(picked(interaction)[0], campaign, window)
        await reply(interaction, await self._services.battle_lists.sheet(actor, asked))

    @on(ResultAction.BATTLE_PRINT)
    async def print_pressed(self, interaction: Interaction, campaign: int, window: int, key: str) -> None:
        sheet = await self._services.battle_lists.sheet(await privately(interaction), Asked(key, campaign, window))
        if not sheet.sheet.sections:
            raise Refusal("Only those who fight it can see its sheet.")
        await reply(interaction, SheetToPrint(of=sheet))

    @command("Enter the result of a battle or a mission at the table")
    @app_commands.describe(
        battle="The point where it was fought",
        winner="The side that won. For a mission, success or failure. To leave it to the dice, roll",
        attacker_losses=_LOSSES,
        defender_losses=_LOSSES,
        story="A few lines for the chronicle",
        photo="A photo of the table, for the chronicle",
    )
    async def result(
        self,
        interaction: Interaction,
        battle: str,
        winner: str,
        attacker_losses: str = "",
        defender_losses: str = "",
        story: str = "",
        photo: Attachment | None = None,
    ) -> None:
        entered = Entered(winner, attacker_losses, defender_losses)
        await self._enter(interaction, Asked(battle), entered, None, story, [photo] if photo else [])

    @result.autocomplete("battle")
    async def _battles(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(await self._services.battle_lists.titles(actor_of(interaction)), typed)

    @result.autocomplete("winner")
    async def _winners(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        battle = interaction.namespace.battle or ""
        return suggest(await self._services.battle_lists.winners(actor_of(interaction), battle), typed)

    @on(ResultAction.BATTLE_WON)
    async def won_pressed(self, interaction: Interaction, campaign: int, window: int, key: str, party: int) -> None:
        action = ResultAction.BATTLE_LOSSES.id(campaign, window, key, party)
        await interaction.response.send_modal(losses_form(action, party))

    @on(ResultAction.BATTLE_LOSSES)
    async def losses_typed(self, interaction: Interaction, campaign: int, window: int, key: str, party: int) -> None:
        entered = Entered("", typed(interaction, "attacker"), typed(interaction, "defender"))
        story, photos = typed(interaction, "story"), attached(interaction)
        await self._enter(interaction, Asked(key, campaign, window), entered, party, story, photos)

    @on(ResultAction.BATTLE_RESULT)
    async def result_pressed(self, interaction: Interaction, campaign: int, window: int, key: str, party: int) -> None:
        await self._enter(interaction, Asked(key, campaign, window), Entered(""), party)

    @on(ResultAction.BATTLE_ROLL)
    async def roll_pressed(self, interaction: Interaction, campaign: int, window: int, key: str) -> None:
        await self._enter(interaction, Asked(key, campaign, window), Entered(ROLL), None)

    async def _enter(
        self,
        interaction: Interaction,
        asked: Asked,
        entered: Entered,
        party: int | None,
        story: str = "",
        photos: Sequence[Attachment] = (),
    ) -> None:
        async with handing_back(interaction, story):
            actor = await privately(interaction)
            if photos:
                # This refuses a battle that is not there, before anything is downloaded.
                await self._services.battle_lists.sheet(actor, asked)
            account = Account(story.strip(), await uploads(interaction, *photos))
            await reply(interaction, await self._services.results.enter(actor, asked, entered, party, account))

    @on(ResultAction.BATTLE_CONFIRM)
    async def confirm(self, interaction: Interaction, campaign: int, window: int, key: str, proposal: int) -> None:
        actor, asked = await privately(interaction), Asked(key, campaign, window)
        await reply(interaction, await self._services.results.confirm(actor, asked, proposal))

    @on(ResultAction.BATTLE_DISPUTE)
    async def dispute(self, interaction: Interaction, campaign: int, window: int, key: str, proposal: int) -> None:
        actor, asked = await privately(interaction), Asked(key, campaign, window)
        await reply(interaction, await self._services.results.dispute(actor, asked, proposal))

    @on(ResultAction.BATTLE_WITHDRAW)
    async def withdraw(self, interaction: Interaction, campaign: int, window: int, key: str, proposal: int) -> None:
        actor, asked = await privately(interaction), Asked(key, campaign, window)
        await reply(interaction, await self._services.results.withdraw(actor, asked, proposal))

    @on(ResultAction.BATTLE_REOPEN)
    async def take_back(self, interaction: Interaction, campaign: int, window: int, key: str) -> None:
        actor, asked = await privately(interaction), Asked(key, campaign, window)
        await reply(interaction, await self._services.results.take_back(actor, asked))
