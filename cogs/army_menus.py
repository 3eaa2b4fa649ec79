"""The buttons and menus on an army's sheet."""

from discord import Interaction
from discord.ext import commands

from bot.render.core.wire import text_modal
from bot.render.tools.armies import WHOLE_ARMY, ArmyAction, army_page
from bot.rules.forces.building import Workshop
from bot.rules.forces.formations import Corps, Echelon
from bot.rules.forces.pricing import Edit
from bot.rules.forces.worlds import INPUTS
from bot.services import Services
from bot.services.tools.army_store import Pressed
from cogs.components import on, picked, typed
from cogs.replies import in_place, privately, reply


class ArmyMenusCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self._armies = services.armies

    async def _change(self, interaction: Interaction, army: Pressed, edit: Edit, *, sure: bool = False) -> None:
        await reply(interaction, await self._armies.change(await in_place(interaction), army, edit, sure=sure))

    @on(ArmyAction.SAVE)
    async def ask_for_name(self, interaction: Interaction, figures: str) -> None:
        modal = text_modal("Save this army", ArmyAction.SAVED.id(figures), "Name", "It becomes your own.", "Home Guard")
        await interaction.response.send_modal(modal)

    @on(ArmyAction.SAVED)
    async def save(self, interaction: Interaction, figures: str) -> None:
        actor, given = await privately(interaction), dict(zip(INPUTS, map(int, figures.split(".")), strict=True))
        await reply(interaction, await self._armies.save_world(actor, typed(interaction), given))

    @on(ArmyAction.OPEN)
    async def open_army(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, int(picked(interaction)[0]), 0)

    @on(ArmyAction.PAGE)
    async def turn_page(self, interaction: Interaction, army: int, page: int) -> None:
        await reply(interaction, army_page(await self._armies.show(await in_place(interaction), Pressed(army)), page))

    @on(ArmyAction.UNIT)
    async def open_unit(self, interaction: Interaction, army: int, revision: int) -> None:
        actor, unit = await in_place(interaction), int(picked(interaction)[0])
        await reply(interaction, await self._armies.show(actor, Pressed(army, revision), unit))

    @on(ArmyAction.ADD)
    async def add_picked(self, interaction: Interaction, army: int, revision: int) -> None:
        corps, echelon = picked(interaction)[0].split()
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.add, Echelon(echelon), Corps(corps)))

    @on(ArmyAction.ATTACH)
    async def attach_picked(self, interaction: Interaction, army: int, revision: int, unit: int) -> None:
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.attach, unit, picked(interaction)[0]))

    @on(ArmyAction.DETACH)
    async def detach_picked(self, interaction: Interaction, army: int, revision: int, unit: int) -> None:
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.detach, unit, picked(interaction)[0]))

    @on(ArmyAction.RENAME)
    async def ask_for_new_name(self, interaction: Interaction, army: int, revision: int, unit: int) -> None:
        custom_id = ArmyAction.RENAMED.id(army, revision, unit)
        modal = text_modal("Rename the unit", custom_id, "New name", "A short one is quick to order.", "Iron Column")
        await interaction.response.send_modal(modal)

    @on(ArmyAction.RENAMED)
    async def renamed(self, interaction: Interaction, army: int, revision: int, unit: int) -> None:
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.rename, unit, typed(interaction)))

    @on(ArmyAction.REMOVE)
    async def remove_pressed(self, interaction: Interaction, army: int, revision: int, unit: int) -> None:
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.remove, unit))

    @on(ArmyAction.OFFICER)
    async def roll_officer(self, interaction: Interaction, army: int, revision: int, unit: int) -> None:
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.roll_officers, unit))

    @on(ArmyAction.OFFICERS)
    async def roll_officers(self, interaction: Interaction, army: int, revision: int) -> None:
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.roll_officers))

    @on(ArmyAction.SURELY_REMOVE)
    async def remove_confirmed(self, interaction: Interaction, army: int, revision: int, part: int) -> None:
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.remove, part), sure=True)

    @on(ArmyAction.SURELY_ROLL)
    async def roll_confirmed(self, interaction: Interaction, army: int, revision: int, part: int) -> None:
        edit = Edit(Workshop.roll_officers, None if part == WHOLE_ARMY else part)
        await self._change(interaction, Pressed(army, revision), edit, sure=True)

    @on(ArmyAction.ROLL_MISSING)
    async def roll_missing(self, interaction: Interaction, army: int, revision: int) -> None:
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.roll_officers, only_missing=True))

    @on(ArmyAction.GROUP)
    async def group_picked(self, interaction: Interaction, army: int, revision: int) -> None:
        divisions = [int(index) for index in picked(interaction)]
        await self._change(interaction, Pressed(army, revision), Edit(Workshop.group, divisions))

    @on(ArmyAction.DISBAND)
    async def disband_picked(self, interaction: Interaction, army: int, revision: int) -> None:
        await self.remove_pressed(interaction, army, revision, int(picked(interaction)[0]))

    @on(ArmyAction.EXPORT)
    async def export_pressed(self, interaction: Interaction, army: int) -> None:
        await reply(interaction, await self._armies.export(await privately(interaction), Pressed(army)))

    @on(ArmyAction.DELETE)
    async def delete_pressed(self, interaction: Interaction, army: int) -> None:
        await reply(interaction, await self._armies.delete(await in_place(interaction), Pressed(army)))
