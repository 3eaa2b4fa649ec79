"""Putting a saved army in the place of a side's own, before the campaign starts."""

import asyncio
from dataclasses import replace

from bot.rules.errors import Refusal
from bot.rules.forces.army import Army
from bot.rules.forces.building import with_officers_to_roll
from bot.rules.forces.sheet import Allowance, Sheet, sheet_of
from bot.rules.tables import Tables, replaced
from bot.services.actor import Actor
from bot.services.army_notices import Fielded
from bot.services.army_store import Grant, find_army, kept_in
from bot.services.campaigns import set_scenario
from bot.services.game import Game, find_game
from bot.services.house_tables import tables_of
from bot.services.ledger import Work
from bot.services.notices import Said


def fitting_sheet(army: Army, tables: Tables) -> Sheet:
    """A saved army was sound when it was stored, so a fault in it now comes from a change of tables."""
    try:
        return sheet_of(army, tables)
    except Refusal as refusal:
        raise Refusal(
            f"{army.name} no longer fits this server's tables. {refusal} Nothing is lost: it works again when the "
            "tables are put back. You can also remove that unit, or export the army, edit it and import it."
        ) from None


async def field(work: Work, actor: Actor, name: str, side_name: str | None, *, keep_officers: bool) -> Said:
    game = await find_game(work, actor)
    game.require_lobby("An army can be fielded")
    side = await _side(game, actor, side_name)
    if keep_officers:
        await game.require_moderator(actor)
    kept, tables = kept_in(await find_army(work, actor, name)), await tables_of(work, actor.guild_id)
    if not kept.army.units:
        raise Refusal(f"{kept.army.name} has no units yet. Add one with /army add.")
    kind, scenario = game.kind, game.campaign.scenario
    budgets = (kept.army.budget, kind.army_of(scenario, side).budget)
    sheet = await asyncio.to_thread(fitting_sheet, kept.army, tables)
    sheet = replace(sheet, budget=min(filter(None, budgets), default=None))
    grant = await _honoured(game, kept.grant)
    if excesses := sheet.excesses(grant.allowance if grant else Allowance()):
        raise Refusal(
            f"{kept.army.name} has {'; also '.join(excesses)}. This campaign's moderator can allow it with /army allow."
        )
    army = kept.army if keep_officers else with_officers_to_roll(kept.army)
    dice = work.ledger.throwaway_dice()
    scenario = await asyncio.to_thread(kind.settle, kind.with_army(scenario, side, army), tables, dice)
    await set_scenario(game, scenario)
    await game.record(actor, f"fielded {army.name} as {game.sides[side]}.", post=False)
    fielded = Fielded(
        user_id=actor.user_id,
        army=army.name,
        side=game.sides[side],
        sheet=await asyncio.to_thread(sheet_of, kind.army_of(scenario, side), tables),
        kept_officers=keep_officers,
        allowed_by=grant.by if grant and sheet.excesses(Allowance()) else None,
        board=kind.view(game.state, None),
        replaced=tuple(replaced(tables)),
    )
    await work.announce(game.campaign, fielded)
    return Said(text=f"{army.name} now fights as {game.sides[side]}. If you change the saved army, field it again.")


async def _side(game: Game, actor: Actor, typed: str | None) -> int:
    seat = await game.seat_of(actor.user_id)
    if typed is None:
        if seat is None:
            raise Refusal("You hold no side here. Join one first, or, as the moderator, name the side.")
        return seat.side
    side = game.side_named(typed)
    if seat is None or seat.side != side:
        try:
            await game.require_moderator(actor)
        except Refusal:
            raise Refusal(f"Only a player of {game.sides[side]}, or the moderator, can field its army.") from None
    return side


async def _honoured(game: Game, grant: Grant | None) -> Grant | None:
    """Anyone can moderate a campaign of their own, so what they allow there does not count here."""
    return grant if grant and (grant.by_manager or grant.by in await game.moderators()) else None
