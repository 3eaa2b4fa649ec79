"""/turn: a moderator's commands to resolve, time, preview and undo a turn."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.render.core.actions import Action
from bot.render.core.wire import text_modal
from bot.services import Services
from bot.services.campaigns.consent import ToUndo
from cogs.components import on, typed
from cogs.replies import command, handing_back, in_place, privately, reply
from cogs.results import ResultCommands


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class TurnCog(
    ResultCommands, commands.GroupCog, group_name="turn", group_description="Settle battles, and run the turn"
):
    def __init__(self, services: Services) -> None:
        self._services = services
        self._turns = services.turns

    @command("Resolve the turn now")
    @app_commands.describe(force="Do not ask first if a side is not in")
    async def resolve(self, interaction: Interaction, force: bool = False) -> None:
        actor = await privately(interaction)
        await reply(interaction, await self._turns.call(actor, force=force))

    @on(Action.RESOLVE)
    async def resolve_pressed(self, interaction: Interaction, campaign: int, window: int, force: int) -> None:
        actor = await in_place(interaction)
        await reply(
            interaction, await self._turns.call(actor, force=bool(force), campaign_id=campaign, window_id=window)
        )

    @on(Action.REOPEN)
    async def reopen(self, interaction: Interaction, campaign: int, window: int) -> None:
        await reply(interaction, await self._turns.reopen(await privately(interaction), campaign, window))

    @command("Move this turn's deadline")
    @app_commands.describe(
        when="+12h, -6h, 36h (from now), fri 20:00, Sunday midnight, tomorrow 8pm EST, or 14 March noon"
    )
    async def deadline(self, interaction: Interaction, when: str) -> None:
        await reply(interaction, await self._services.pauses.move_deadline(await privately(interaction), when))

    @command("Stop the clock")
    async def pause(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.pauses.pause(await privately(interaction)))

    @command("Start the clock again, with the time that was left")
    async def resume(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.pauses.resume(await privately(interaction)))

    @command("Open the next turn, after your ruling on a freeform one", name="open")
    async def open_next(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.rulings.open_next(await privately(interaction)))

    @on(Action.OPEN)
    async def open_pressed(self, interaction: Interaction, campaign: int, window: int) -> None:
        await reply(interaction, await self._services.rulings.open_next(await in_place(interaction), campaign, window))

    @command("Try out orders of your own on throwaway dice")
    @app_commands.describe(orders="Orders for any sides, with ; between them. Left out, a text box opens")
    async def preview(self, interaction: Interaction, orders: str | None = None) -> None:
        if orders:
            await reply(interaction, await self._services.previews.preview(await privately(interaction), orders))
            return
        hint = "Only what you type counts, and nothing is saved."
        box = text_modal(
            "Preview", Action.PREVIEW.id(), "Orders for any sides", hint, "Start a line with a side's name and a colon."
        )
        await interaction.response.send_modal(box)

    @on(Action.PREVIEW)
    async def preview_typed(self, interaction: Interaction) -> None:
        async with handing_back(interaction, text := typed(interaction)):
            await reply(interaction, await self._services.previews.preview(await privately(interaction), text))

    @command("Take back the last resolved turn, after a confirmation")
    async def undo(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.undo.ask(await privately(interaction)))

    @on(Action.UNDO)
    async def undo_confirmed(
        self, interaction: Interaction, campaign: int, window: int, turn: int, replay: int
    ) -> None:
        actor = await in_place(interaction)
        how = ToUndo(same_orders=replay > 0, new_results=replay > 1)
        await reply(interaction, await self._services.undo.request(actor, campaign, window, turn, how))

    @on(Action.CONSENT)
    async def request_answered(self, interaction: Interaction, campaign: int, request: int, agree: int) -> None:
        actor = await privately(interaction)
        await reply(interaction, await self._services.agreeing.answer(actor, campaign, request, agree=bool(agree)))
