"""/orders: the private panel. Its menus write the same lines that a player could type."""

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot.render import render
from bot.render.core.actions import Action
from bot.render.core.wire import text_modal
from bot.render.orders import panel
from bot.rules.errors import Refusal
from bot.services import Services
from bot.services.orders.notices import Standing
from cogs.attachments import text_and_uploads
from cogs.components import on, picked, typed
from cogs.replies import actor_of, command, follow_up, handing_back, in_place, privately, reply


class OrdersCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._orders = services.orders
        self._held = services.held_dms

    @command("Give your side's secret orders, in a panel that only you see")
    @app_commands.describe(file="A text file to add to your orders or, in a freeform game, a picture")
    async def orders(self, interaction: Interaction, file: Attachment | None = None) -> None:
        found = await self._orders.open(actor := await privately(interaction))
        if file:
            if not isinstance(found, Standing):
                raise Refusal("You play in several campaigns, so attach that in the channel of the one that you mean.")
            given = await text_and_uploads(interaction, file)
            saved = await self._orders.submit(actor, found.turn.campaign.id, found.turn.window_id, *given)
            await reply(interaction, panel.panel(saved))
            return
        await reply(interaction, panel.panel(found) if isinstance(found, Standing) else found)

    @on(Action.PANEL)
    async def open_panel(self, interaction: Interaction, campaign: int) -> None:
        actor = await privately(interaction)
        await reply(interaction, panel.panel(await self._orders.standing(actor, campaign, None)))

    @on(Action.PAGE)
    async def turn_page(self, interaction: Interaction, campaign: int, window: int, page: int) -> None:
        actor = await in_place(interaction)
        await reply(interaction, panel.panel(await self._orders.standing(actor, campaign, window), page))

    @on(Action.PICK)
    async def pick_units(self, interaction: Interaction, campaign: int, window: int, page: int) -> None:
        await self.show_choices(interaction, campaign, window, page, ".".join(picked(interaction)), 0, 0)

    @on(Action.CHOICES)
    async def show_choices(
        self,
        interaction: Interaction,
        campaign: int,
        window: int,
        page: int,
        units: str,
        choice_page: int,
        for_odds: int,
    ) -> None:
        actor = await in_place(interaction)
        choices = await self._orders.choices(actor, campaign, window, units.split("."))
        await reply(interaction, panel.choices(choices, units.split("."), page, choice_page, for_odds=bool(for_odds)))

    @on(Action.GIVE)
    async def give(self, interaction: Interaction, campaign: int, window: int, page: int, units: str, _: int) -> None:
        await self.order(interaction, campaign, window, page, units, picked(interaction)[0])

    @on(Action.ORDER)
    async def order(
        self, interaction: Interaction, campaign: int, window: int, page: int, units: str, order: str
    ) -> None:
        await self.tap(interaction, campaign, window, page, _as_typed(units, order))

    @on(Action.WEIGH)
    async def weigh(self, interaction: Interaction, campaign: int, window: int, page: int, units: str, _: int) -> None:
        actor, order = await in_place(interaction), picked(interaction)[0]
        odds = await self._orders.odds(actor, campaign, window, _as_typed(units, order))
        await reply(interaction, panel.odds(odds, page, units, order))

    @on(Action.ODDS)
    async def odds(self, interaction: Interaction, campaign: int, window: int, page: int) -> None:
        odds = await self._orders.odds(await in_place(interaction), campaign, window, "")
        await reply(interaction, panel.odds(odds, page, "", ""))

    @on(Action.TAP)
    async def tap(self, interaction: Interaction, campaign: int, window: int, page: int, text: str) -> None:
        actor = await in_place(interaction)
        await reply(interaction, panel.panel(await self._orders.submit(actor, campaign, window, text), page))

    @on(Action.TYPE)
    async def open_text_box(self, interaction: Interaction, campaign: int, window: int, page: int) -> None:
        modal = text_modal(
            "Secret orders",
            Action.TYPED.id(campaign, window, page),
            "Your orders",
            "They add to your saved orders. Words such as clear and ready work too, alone on a line.",
            "As you would write them in a DM. /help has examples.",
        )
        await interaction.response.send_modal(modal)

    @on(Action.TYPED)
    async def text_box_sent(self, interaction: Interaction, campaign: int, window: int, page: int) -> None:
        text = typed(interaction)
        async with handing_back(interaction, text):
            await self.tap(interaction, campaign, window, page, text)
            if asked := await self._orders.help_if_asked(actor_of(interaction), campaign, text):
                await follow_up(interaction, render(asked))

    @on(Action.SAY)
    async def say(self, interaction: Interaction, campaign: int, window: int, text: str) -> None:
        await reply(interaction, await self._orders.submit(await privately(interaction), campaign, window, text))

    @on(Action.USE)
    async def use_held(self, interaction: Interaction, campaign: int, turn: int, step: int, message: int) -> None:
        await reply(interaction, await self._held.use(await in_place(interaction), message, campaign, turn, step))


def _as_typed(units: str, order: str) -> str:
    return "\n".join(f"{unit} {order}" for unit in units.split("."))
