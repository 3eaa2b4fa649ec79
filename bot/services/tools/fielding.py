"""Putting a saved army in the place of a side's own, before the campaign starts."""

from collections import Counter

from bot.rules import set_up
from bot.rules.dice.stream import commitment
from bot.rules.errors import Refusal
from bot.rules.forces.army import officers_of
from bot.rules.forces.sheet import Allowance
from bot.rules.tables import replaced
from bot.services.campaigns.setting_up import set_up_of, store_set_up
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way, worked_out
from bot.services.core.loading import find_game
from bot.services.core.moderators import act_as_moderator
from bot.services.core.notices import Said
from bot.services.core.recording import record_act
from bot.services.core.transactions import Transactions
from bot.services.tools.army_notices import Fielded
from bot.services.tools.army_store import Grant, find_army, kept_in
from bot.services.tools.house_tables import tables_of


@gives_way
async def field(
    transactions: Transactions, actor: Actor, name: str, side_name: str | None, seed: bytes, *, keep_officers: bool
) -> Said:
    async with transactions.writing() as work:
        game = await find_game(work, actor)
        game.require_lobby("An army can be fielded")
        side = await _side(game, actor, side_name)
        if keep_officers:
            await act_as_moderator(game, actor)
        kept = kept_in(await find_army(work, actor, name))
        army, grant = kept.army, await _honoured(game, kept.grant)
        if grant and grant.officers and not Counter(officers_of(army)) - Counter(grant.officers):
            keep_officers = True
        if not army.units:
            raise Refusal(f"{army.name} has no units yet. Add one with /army add.")
        old, tables = await set_up_of(game), await tables_of(work, actor.guild_id)
        allowance = grant.allowance if grant else Allowance()
        done = await worked_out(
            work, set_up.fielded, old, side, army, allowance, keep_officers, tables, seed, slow=True
        )
        await store_set_up(game, done.set_up)
        rolled = f" Its officers were rolled from the seed {seed.hex()}." * bool(done.dice)
        await record_act(game, actor, f"fielded {army.name} as {game.sides[side]}.{rolled}", post=False)
        fielded = Fielded(
            user_id=actor.user_id,
            army=army.name,
            side=game.sides[side],
            sheet=done.sheet,
            kept_officers=keep_officers,
            allowed_by=grant.by if grant and done.needs_allowance else None,
            board=done.board,
            commitment=commitment(seed),
            dice=done.dice,
            replaced=tuple(replaced(done.set_up.tables)),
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
            await act_as_moderator(game, actor)
        except Refusal:
            raise Refusal(f"Only a player of {game.sides[side]}, or the moderator, can field its army.") from None
    return side


async def _honoured(game: Game, grant: Grant | None) -> Grant | None:
    """Return the grant if it came from a manager of the server or a moderator of this campaign.

    Anyone can moderate a campaign of their own, so what they allow there does not count here.
    """
    return grant if grant and (grant.by_manager or grant.by in await game.moderators()) else None
