"""Rolling, saving and building armies."""

from collections.abc import Callable, Mapping
from typing import Any

from bot.rules.dice.portable import PortableRoll
from bot.rules.dice.stream import Roll
from bot.rules.errors import Refusal
from bot.rules.forces import pricing
from bot.rules.forces.army import Army, officers_of, unit_named
from bot.rules.forces.building import Change
from bot.rules.forces.file import as_toml
from bot.rules.forces.formations import elements_of
from bot.rules.forces.pricing import Edit, Priced
from bot.rules.forces.sheet import Allowance, addable
from bot.rules.forces.worlds import roll_world
from bot.rules.kind import Kind
from bot.rules.optional import HasArmies
from bot.rules.tables import Tables, replaced
from bot.rules.text import clean_name, counted, listed
from bot.services.core.actor import Actor
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game, game_in
from bot.services.core.notices import Said
from bot.services.core.transactions import Transactions, Work
from bot.services.tools import fielding
from bot.services.tools.army_notices import (
    ArmyFile,
    ArmyList,
    ArmySheet,
    ConfirmArmyChange,
    ConfirmArmyDelete,
    RolledWorld,
)
from bot.services.tools.army_store import Grant, Kept, Pressed, Which, armies_of, find_army, kept_in, name_of, store
from bot.services.tools.house_tables import server_tables, tables_of
from bot.storage.models import Stage
from bot.storage.tool_models import SavedArmy
from bot.worker import HEAVY

Fixed = Mapping[str, int | None]
"""Inputs to `roll_world`, by name."""

_LABELS = {"tech_level": "tech level", "command_skill": "Command", "unit_skill": "Unit skill"}


class Armies:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._shares = transactions.shares

    async def roll(self, actor: Actor, fixed: Fixed) -> RolledWorld:
        tables = await self.tables(actor)
        world = roll_world(tables, self._roll(), **fixed)
        sheet = await self._shares.run(actor.user_id, pricing.sheet_of_world, world, tables)
        return RolledWorld(world=world, sheet=sheet, replaced=tuple(replaced(tables)))

    async def save_world(self, actor: Actor, name: str, fixed: Fixed) -> ArmySheet:
        tables = await self.tables(actor)
        world = roll_world(tables, self._roll(), **fixed)
        made = await self._shares.run(actor.user_id, pricing.saved_world, name, world, tables)
        return await self._create(actor, made, tables)

    async def new(self, actor: Actor, name: str, fixed: Fixed, budget: int | None) -> ArmySheet:
        tables = await self.tables(actor)
        world = roll_world(tables, self._roll(), **fixed)
        army = Army(name=clean_name(name), budget=budget, **{key: getattr(world, key) for key in _LABELS})
        rolls = [f"{_LABELS[key]} ({how})" for key, how in world.working.items() if key in _LABELS]
        news = f"Rolled by house rule: {listed(rolls)}." if rolls else f"Made {army.name}."
        return await self._create(actor, pricing.priced(Change(army, news), tables), tables)

    async def import_file(self, actor: Actor, text: str, name: str | None, side: str | None) -> ArmySheet:
        tables = await self.tables(actor)
        made = await self._shares.run(actor.user_id, pricing.imported, text, name, side, tables, self._roll())
        return await self._create(actor, made, tables)

    async def show(self, actor: Actor, which: Which, unit: int | None = None) -> ArmySheet:
        seen, kept, tables = await self._read(actor, which)
        priced = await self._shares.run(actor.user_id, pricing.priced, Change(kept.army, ""), tables)
        return _shown(seen, kept, priced, tables).model_copy(update={"unit": unit})

    async def change(
        self, actor: Actor, which: Which, edit: Edit, *, sure: bool = False
    ) -> ArmySheet | ConfirmArmyChange:
        """Change an army. A change that would destroy something is only asked about, unless its owner is `sure`."""
        # The turn lasts until the change is stored, so that the owner's next one builds on it.
        async with self._shares.turn_of(actor.user_id):
            seen, kept, tables = await self._read(actor, which)
            priced = await HEAVY.run(pricing.edited, kept.army, edit, kept.allowance, tables, self._roll())
            if priced.change.loss and not sure:
                return ConfirmArmyChange(id=seen.id, revision=seen.revision, loss=priced.change.loss)
            kept = Kept(army=priced.change.army, grant=kept.grant)
            async with self._transactions.writing() as work:
                row = await store(work, actor, kept, await find_army(work, actor, Pressed(seen.id, seen.revision)))
        return _shown(row, kept, priced, tables)

    async def all_of(self, actor: Actor) -> ArmyList:
        async with self._transactions.reading() as work:
            rows = await armies_of(work, actor)
            return ArmyList(armies=tuple((r.id, name_of(r), len(r.army["army"].get("units", ()))) for r in rows))

    async def export(self, actor: Actor, which: Which) -> ArmyFile:
        army = await self._army(actor, which)
        return ArmyFile(name=army.name, text=await self._shares.run(actor.user_id, as_toml, army))

    async def ask_to_delete(self, actor: Actor, name: str) -> ConfirmArmyDelete:
        async with self._transactions.reading() as work:
            row = await find_army(work, actor, name)
            return ConfirmArmyDelete(id=row.id, name=name_of(row))

    async def delete(self, actor: Actor, which: Pressed) -> Said:
        async with self._transactions.writing() as work:
            row = await find_army(work, actor, which)
            await work.session.delete(row)
            return Said(text=f"Deleted {name_of(row)}.")

    async def allow(
        self,
        actor: Actor,
        name: str,
        owner_id: int | None,
        units: int | None,
        price: int | None,
        officers: bool | None = None,
    ) -> Said:
        async with self._transactions.writing() as work:
            if not await _moderates(work, actor):
                raise Refusal(
                    "Only a moderator of this channel's campaign, or someone with Manage Server, can allow that."
                )
            if units is None and price is None and officers is None:
                raise Refusal(
                    "Say how many units or how many RP to allow, or set officers. Give 0 to take an allowance back."
                )
            row = await find_army(work, actor, name, owner_id)
            kept = kept_in(row)
            # One moderator never vouches, unawares, for what another allowed.
            own = kept.grant if kept.grant and kept.grant.by == actor.user_id else None
            had, led_by = (own.allowance, own.officers) if own else (Allowance(), ())
            if officers is not None:
                led_by = tuple(officers_of(kept.army)) if officers else ()
            now = Allowance(had.units if units is None else units, had.price if price is None else price)
            grant = Grant(allowance=now, by=actor.user_id, by_manager=actor.manages_server, officers=led_by)
            await store(work, actor, Kept(army=kept.army, grant=grant), row)
        raised = [counted(now.units, "unit")] * bool(now.units) + [f"{now.price:,} RP"] * bool(now.price)
        limit = f"may go up to {listed(raised)}" if raised else "is held to its own limits"
        keeps = f" It keeps these officers when it is fielded: {'; '.join(map(listed, led_by))}." * bool(led_by)
        return Said(text=f"{kept.army.name} {limit}.{keeps}")

    async def keep(self, actor: Actor, name: str | None, side: str | None) -> ArmySheet:
        """Save what is left of a side's army, as far as the actor may know it."""
        army, tables = await self._survivors(actor, side), await self.tables(actor)
        army = army.but(name=clean_name(name or f"{army.name[:70]} veterans"))
        news = (
            "Saved the survivors, for /army field in another war. Their officers keep their names there. "
            "They keep their abilities too, if that war's moderator agrees with /army allow."
        )
        made = await self._shares.run(actor.user_id, pricing.priced, Change(army, news), tables)
        return await self._create(actor, made, tables)

    @gives_way
    async def _survivors(self, actor: Actor, side_name: str | None) -> Army:
        async with self._transactions.reading() as work:
            game = await find_game(work, actor)
            own = await game.side_of(actor.user_id)
            side = game.side_named(side_name) if side_name else own
            if side is None:
                raise Refusal("You hold no side here, so name the side whose army you want to keep.")
            return await game.look(own, _survivors, await game.scenario(), side)

    async def field(self, actor: Actor, name: str, side: str | None, *, keep_officers: bool) -> Said:
        seed = self._transactions.seeds()
        return await fielding.field(self._transactions, actor, name, side, seed, keep_officers=keep_officers)

    async def tables(self, actor: Actor) -> Tables:
        return await server_tables(self._transactions, actor)

    async def names(self, actor: Actor, owner_id: int | None = None) -> list[str]:
        """List the names of an owner's armies. Only a moderator learns those of someone else's."""
        async with self._transactions.reading() as work:
            if actor.guild_id is None or (owner_id not in (None, actor.user_id) and not await _moderates(work, actor)):
                return []
            return [name_of(row) for row in await armies_of(work, actor, owner_id)]

    async def suggest_from(self, actor: Actor, name: str, names_in: Callable[[Army], list[str]]) -> list[str]:
        try:
            return names_in(await self._army(actor, name))
        except Refusal:
            return []

    async def elements_in(self, actor: Actor, name: str, unit: str) -> list[str]:
        tables = await self.tables(actor)

        def elements(army: Army) -> list[str]:
            return list(dict.fromkeys(elements_of(unit_named(unit, army), tables)))

        return await self.suggest_from(actor, name, elements)

    async def _army(self, actor: Actor, which: Which) -> Army:
        async with self._transactions.reading() as work:
            return kept_in(await find_army(work, actor, which)).army

    async def _read(self, actor: Actor, which: Which) -> tuple[SavedArmy, Kept, Tables]:
        async with self._transactions.reading() as work:
            row = await find_army(work, actor, which)
            work.session.expunge(row)
            return row, kept_in(row), await tables_of(work, actor.guild_id)

    async def _create(self, actor: Actor, priced: Priced, tables: Tables) -> ArmySheet:
        kept = Kept(army=priced.change.army)
        async with self._transactions.writing() as work:
            row = await store(work, actor, kept)
        return _shown(row, kept, priced, tables)

    def _roll(self) -> Roll:
        return PortableRoll(self._transactions.throwaway_dice(), "army")


def _survivors(kind: Kind[Any], known: Any, settled: Mapping[str, Any], side: int) -> Army:
    if not isinstance(kind, HasArmies):
        raise Refusal(f"A {kind.name} campaign has no armies to keep.")
    return kind.survivors(known, settled, side)


async def _moderates(work: Work, actor: Actor) -> bool:
    if actor.manages_server:
        return True
    game = await game_in(work, actor.channel_id)
    return game is not None and game.campaign.stage is not Stage.ENDED and actor.user_id in await game.moderators()


def _shown(row: SavedArmy, kept: Kept, priced: Priced, tables: Tables) -> ArmySheet:
    change = priced.change
    names = [unit.name for unit in kept.army.units]
    return ArmySheet(
        id=row.id,
        revision=row.revision,
        name=kept.army.name,
        sheet=priced.sheet,
        trouble=priced.trouble,
        allowance=kept.allowance,
        unit=names.index(change.unit) if change.unit else None,
        news=change.news,
        rolled=tuple(change.rolled),
        addable=addable(priced.sheet, kept.allowance, tables) if priced.sheet else (),
        elements=tables.elements,
        replaced=tuple(replaced(tables)),
    )
