"""/mod: a moderator's commands for settings, seats, proxy orders, rulings, edits and ending the campaign."""

import inspect
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.render.core.actions import Action
from bot.render.core.wire import text_modal
from bot.rules import modifiers
from bot.rules.errors import Refusal
from bot.rules.kind import Edit
from bot.rules.kinds import KINDS
from bot.services import Services
from bot.services.campaigns.settings import Changes
from bot.services.clock.zones import zones_to_offer
from cogs.components import on
from cogs.components import typed as typed_in
from cogs.moving import MovingCommands
from cogs.records import ImportCommands
from cogs.replies import Handler, actor_of, command, handing_back, in_place, privately, reply
from cogs.rulings import RulingCommands
from cogs.suggestions import sides, suggest


def _with_kinds_settings(handler: Handler) -> Handler:
    """Give a command an option for each setting that any kind has, in place of its `**` parameter."""
    settings = {setting.key: setting for kind in KINDS.values() for setting in kind.settings}
    *fixed, _ = (signature := inspect.signature(handler)).parameters.values()
    options = [
        inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Literal[each.values] | None)
        for key, each in settings.items()
    ]
    vars(handler)["__signature__"] = signature.replace(parameters=[*fixed, *options])
    about = {key: each.about + ". Before the start only" * (not each.edited_as) for key, each in settings.items()}
    return app_commands.describe(**about)(handler)


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class ModCog(
    ImportCommands,
    MovingCommands,
    RulingCommands,
    commands.GroupCog,
    group_name="mod",
    group_description="Run the campaign (moderators)",
):
    def __init__(self, services: Services) -> None:
        self._services = services

    @command("See or change the campaign's settings")
    @_with_kinds_settings
    @app_commands.describe(
        resolution="automatic: when all are in, or at the deadline. moderator: only when you say so",
        deadline="A length, like 36h or weekly, or fixed times, like mon,thu 20:00 or daily at midnight",
        time_zone="For fixed times, like Europe/London, EST or UTC+2",
        grace="How much longer to wait for a late side, like 6h or half an hour, or none",
        umpire="Give up playing, to see every secret but open orders and act in secret. Before the start only",
        letters="Between sides. direct: they arrive at once. held: you pass them on, delay them or lose them",
        add_moderator="Let this person moderate too",
        remove_moderator="Stop this person from moderating",
    )
    async def settings(
        self,
        interaction: Interaction,
        resolution: Literal["automatic", "moderator"] | None = None,
        deadline: str | None = None,
        time_zone: str | None = None,
        grace: str | None = None,
        umpire: bool | None = None,
        letters: Literal["direct", "held", "off"] | None = None,
        add_moderator: discord.User | None = None,
        remove_moderator: discord.User | None = None,
        **scenario: str | None,
    ) -> None:
        actor = await privately(interaction)
        if add_moderator and add_moderator.bot:
            raise Refusal("A bot cannot be a moderator.")
        changes = Changes(
            moderator_resolves=resolution == "moderator" if resolution else None,
            deadline=deadline,
            time_zone=time_zone,
            grace=grace,
            umpire=umpire,
            letters=letters,
            scenario={key: value for key, value in scenario.items() if value},
            add_moderator=add_moderator.id if add_moderator else None,
            remove_moderator=remove_moderator.id if remove_moderator else None,
        )
        await reply(interaction, await self._services.settings.settings(actor, changes))

    @settings.autocomplete("time_zone")
    async def _time_zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(zones_to_offer(typed), "")

    @command("Invite a player to a side, or hand it to the computer")
    @app_commands.describe(
        side="The side",
        player="Whom to invite. They play once they accept",
        computer="Hand the side to the computer",
        teammate="Invite them to play beside those already there, who must agree, and not in their place",
    )
    @app_commands.autocomplete(side=sides)
    async def seat(
        self,
        interaction: Interaction,
        side: str,
        player: discord.Member | None = None,
        computer: bool = False,
        teammate: bool = False,
    ) -> None:
        actor, invitations = await privately(interaction), self._services.invitations
        if computer == bool(player) or (player and player.bot):
            raise Refusal("Name a person as player, or set computer to True.")
        if player:
            await reply(interaction, await invitations.invite(actor, side, player.id, teammate=teammate))
        else:
            await reply(interaction, await invitations.seat_computer(actor, side))

    @command("Enter orders for a side, in place of any that it has")
    @app_commands.describe(side="The side", orders="Its orders, with ; between them. Left out, a text box opens")
    @app_commands.autocomplete(side=sides)
    async def proxy(self, interaction: Interaction, side: str, orders: str | None = None) -> None:
        if orders:
            actor = await privately(interaction)
            target = await self._services.proxy.prepare(actor, side)
            await reply(interaction, await self._services.proxy.submit(actor, *target, orders))
            return
        target = await self._services.proxy.prepare(actor_of(interaction), side)
        hint = "These replace all of the side's orders. The side is told, and can change them."
        await interaction.response.send_modal(
            text_modal("Orders by proxy", Action.PROXY.id(*target), "Orders", hint, "As the player would write them")
        )

    @on(Action.PROXY)
    async def proxy_typed(self, interaction: Interaction, campaign: int, window: int, side: int) -> None:
        async with handing_back(interaction, text := typed_in(interaction)):
            await reply(
                interaction,
                await self._services.proxy.submit(await privately(interaction), campaign, window, side, text),
            )

    @command("Change something on the board or in the lobby, or add to it")
    @app_commands.describe(
        target="The war, or a side, unit, point, region, fleet or colony",
        field="What to change about it",
        value="The new value, if it needs one",
    )
    async def edit(self, interaction: Interaction, target: str, field: str, value: str = "") -> None:
        actor = await privately(interaction)
        await reply(interaction, await self._services.edits.edit(actor, Edit(target, field, value)))

    @edit.autocomplete("target")
    async def _targets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(await self._services.edits.edit_choices(actor_of(interaction), None), typed)

    @edit.autocomplete("field")
    async def _fields(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        target = interaction.namespace.target
        return suggest(await self._services.edits.edit_choices(actor_of(interaction), target) if target else (), typed)

    @command("Give a side a bonus or a penalty at one place, for this turn")
    @app_commands.describe(
        side="The side",
        place="A point or a colony",
        amount="What to add to its rolls there, such as 2 or -1. To take a modifier away, 0",
        reason="Why, for the odds and the report, such as: the party blew the gate",
    )
    @app_commands.autocomplete(side=sides)
    async def modifier(
        self,
        interaction: Interaction,
        side: str,
        place: str,
        amount: app_commands.Range[int, -modifiers.MOST, modifiers.MOST],
        reason: str = "",
    ) -> None:
        actor, edit = (
            await privately(interaction),
            Edit(place, modifiers.FIELD, modifiers.as_typed(side, amount, reason)),
        )
        await reply(interaction, await self._services.edits.edit(actor, edit))

    @modifier.autocomplete("place")
    async def _places(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggest(await self._services.edits.targets_with(actor_of(interaction), modifiers.FIELD), typed)

    @command("End the campaign, after a confirmation")
    async def end(self, interaction: Interaction) -> None:
        await reply(interaction, await self._services.settings.ask_to_end(await privately(interaction)))

    @on(Action.END)
    async def end_confirmed(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.settings.end(await in_place(interaction), campaign))

    @on(Action.RETRY)
    async def retry_channel(self, interaction: Interaction, campaign: int) -> None:
        await reply(interaction, await self._services.outbox.try_now(await privately(interaction), campaign))
