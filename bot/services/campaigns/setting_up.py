"""Creating a campaign, and starting it."""

import asyncio
from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import select

from bot.rules import amending, kinds, proof, set_up, states
from bot.rules.drafting import HasDrafts
from bot.rules.errors import Refusal
from bot.rules.optional import HasComputer
from bot.rules.set_up import Recipe, SetUp
from bot.rules.set_up import scenario_named as scenario_named
from bot.rules.states import as_it_was_stored
from bot.rules.text import clean_name, listed
from bot.services.campaigns.notices import EmptySides, Lobby
from bot.services.campaigns.terms import facts_of, terms_of
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import ask_ahead, gives_way, worked_out
from bot.services.core.live_posts import Topic, post_live, retire
from bot.services.core.loading import find_game, game_in
from bot.services.core.moderators import act_as_moderator, require_no_umpire_plays
from bot.services.core.notices import Said
from bot.services.core.recording import append_entry, record_act
from bot.services.core.transactions import Transactions, Work
from bot.services.orders.computer import set_computer
from bot.services.sheets.keepers import has_private_sheets, keeping_explained, make_keeper
from bot.services.tools.house_tables import rows_in, tables_from
from bot.services.turns.edit_entries import next_salt
from bot.services.turns.opening import open_window
from bot.storage.models import Campaign, Moderator, RecordEntry, Stage

_RECIPE = TypeAdapter(Recipe)
_SALT = "salt"


class Campaigns:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def create(
        self, actor: Actor, name: str, kind_name: str | None, scenario: str | None, sides: str | None = None
    ) -> Said:
        """Make a campaign from a scenario's text, `kinds.RANDOM` or the kind's default, and post its lobby."""
        if actor.guild_id is None:
            raise Refusal("A campaign lives in a server's channel. Create it there.")
        name = clean_name(name)
        async with self._transactions.reading() as work:
            rows = await rows_in(work, actor.guild_id)
        tables, dice = tables_from(rows), self._transactions.throwaway_dice()
        made = await self._transactions.shares.run(
            actor.user_id, set_up.first, kind_name, scenario, sides, tables, dice
        )
        return await self._found(actor, name, made, rows)

    @gives_way
    async def _found(self, actor: Actor, name: str, made: SetUp, rows: str | None) -> Said:
        async with self._transactions.writing() as work:
            await require_free_channel(work, actor)
            campaign = Campaign(
                guild_id=actor.guild_id,
                channel_id=actor.channel_id,
                arrival=actor.request_id,
                name=name,
                kind=made.kind_name,
                rules_version=kinds.KINDS[made.kind_name].rules_version,
                scenario=made.scenario,
                house_rows=rows,
                is_random=made.recipe is not None,
                recipe=made.recipe and asdict(made.recipe),
                created_at=work.now,
            )
            work.session.add(campaign)
            await work.session.flush()
            work.session.add(Moderator(campaign_id=campaign.id, user_id=actor.user_id))
            game = Game(work, campaign, made.stored, None)
            await game.store(made.stored, made.situation)
            await post_live(game, Topic.LOBBY, await lobby_of(game))
            keeps_sheets = await make_keeper(game, actor.user_id)
        return Said(
            text=f"You are the moderator of {name}. "
            + (
                "You read the secret orders, so you cannot play."
                if game.has_umpires
                else "You may play too: you will never see open orders."
            )
            + f" {keeping_explained(game)}" * keeps_sheets
            + " To make it your own, press Set up under its post." * isinstance(game.kind, HasDrafts)
        )

    async def scenario_names(self, kind_name: str | None) -> list[str]:
        """List the scenarios that `create` would take with this kind, or all of them if no kind is named."""
        if not kind_name:
            return [*kinds.built_in_scenarios(), kinds.RANDOM]
        try:
            kind = kinds.kind_named(kind_name)
        except Refusal:
            return []
        # It is worked out once, and Discord would not wait for the worker's queue.
        return await asyncio.to_thread(set_up.scenarios_of, kind.name)

    @gives_way
    async def start(self, actor: Actor, campaign_id: int | None = None, *, computer: bool = False) -> Said | EmptySides:
        """Start the campaign. With `computer`, the computer takes every side that has no player."""
        async with self._transactions.writing() as work:
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            await act_as_moderator(game, actor)
            game.require_compared()
            if game.campaign.stage is Stage.RUNNING:
                raise Refusal(f"The campaign has already started. It is turn {game.window.turn}.")
            salts = next_salt(game, "state"), next_salt(game, _SALT)
            sides = enumerate(await game.side_statuses())
            playing = game.situation.playing
            empty = {i: side.name for i, side in sides if i in playing and not side.players and not side.computer}
            if len(game.sides) < 2:
                raise Refusal("A campaign needs two sides. Players name theirs with /campaign join.")
            scripted = game.kind.scripted if isinstance(game.kind, HasComputer) else ()
            wanting = tuple(name for side, name in empty.items() if side not in scripted)
            if wanting and not computer:
                return EmptySides(campaign=game.ref, sides=wanting, has_computer=isinstance(game.kind, HasComputer))
            if game.is_large:
                await ask_ahead(
                    lambda: lobby_of(game),
                    lambda: game.ask_whole(as_it_was_stored, game.stored),
                    lambda: game.screens({*empty, *game.campaign.computer_sides}),
                )
            for side in empty:
                await set_computer(game, side, plays=True)
            if empty:
                await record_act(game, actor, f"handed {listed(empty.values())} to the computer.")
            game.campaign.stage = Stage.RUNNING
            await retire(game, Topic.LOBBY, await lobby_of(game))
            if imported := await _last_import(game):
                await record_act(game, actor, "started the campaign again.", post=False)
                # The file showed every sheet to whoever has it.
                if not game.has_umpires and not await game.seat_of(actor.user_id):
                    await make_keeper(game, actor.user_id)
                await open_window(game, imported.entry["turn"], imported.entry["step"])
                return Said(text="The campaign has started again. Sides are briefed by DM.")
            if has_private_sheets(game):
                await _deal_sheets(game, *salts)
            state, scenario = await game.ask_whole(as_it_was_stored, game.stored), proof.digest(await game.scenario())
            entry = append_entry(game, "start", kind=game.kind.name, scenario=scenario, **state)
            entry.user_id, entry.snapshot_id = actor.user_id, game.campaign.snapshot_id
            await open_window(game, 1)
        return Said(text="The campaign has started. A side is briefed by DM when it has orders to give.")


async def _deal_sheets(game: Game, for_state: str, for_scenario: str) -> None:
    """Show each side its sheet. The record has hashes of the state and the scenario, so each of them gets a salt."""
    await game.store(await game.ask_whole(amending.dealt, for_state))
    game.campaign.scenario = await game.scenario() | {_SALT: for_scenario}


async def lock_channels(work: Work, actor: Actor) -> None:
    """Lock the server's channels before a campaign is put in one. It locks all, because a move involves two."""
    if work.writes:
        await work.lock(f"channels:{actor.guild_id}")


async def require_free_channel(work: Work, actor: Actor) -> None:
    await lock_channels(work, actor)
    there = await game_in(work, actor.channel_id)
    if there and there.campaign.stage is not Stage.ENDED:
        raise Refusal(
            f"This channel already has a campaign, {there.campaign.name}. "
            "Use another channel or a thread, or end that one with /mod end."
        )


async def _last_import(game: Game) -> RecordEntry | None:
    query = select(RecordEntry).where(RecordEntry.campaign_id == game.campaign.id, RecordEntry.type == "import")
    return (await game.work.session.scalars(query.order_by(RecordEntry.number.desc()))).first()


async def set_up_of(game: Game) -> SetUp:
    """Read what a lobby is set up from. Any change to it gives the campaign a new `snapshot_id`."""
    campaign = game.campaign
    if await _last_import(game):
        raise Refusal(f"This campaign was imported, so its armies and sides are settled: {listed(game.sides)}.")
    query = select(Campaign.house_rows, Campaign.recipe).where(Campaign.id == campaign.id)
    rows, written = (await game.work.session.execute(query)).one()
    recipe = _RECIPE.validate_python(written or {}) if campaign.is_random else None
    return SetUp(campaign.kind, tables_from(rows), await game.scenario(), game.stored, recipe)


async def store_set_up(game: Game, new: SetUp) -> None:
    await game.store(new.stored, new.situation)
    game.campaign.scenario, game.campaign.recipe = new.scenario, asdict(new.recipe) if new.recipe else None
    await require_no_umpire_plays(game)


async def set_scenario(game: Game, settled: dict[str, Any]) -> None:
    """Set the campaign up again, before its start."""
    await store_set_up(
        game, await worked_out(game.work, set_up.changed, await set_up_of(game), settled, slow=game.is_large)
    )


async def scenario_text(game: Game, *, with_secrets: bool = False) -> str:
    settled = {key: value for key, value in (await game.scenario()).items() if key != _SALT}
    return await worked_out(game.work, set_up.as_file, game.kind.name, settled, with_secrets, slow=game.is_large)


async def lobby_of(game: Game) -> Lobby:
    campaign = game.campaign
    return Lobby(
        campaign=game.ref,
        title=game.situation.title,
        moderators=await game.moderators(),
        sides=await game.side_statuses(),
        board=await game.board(None),
        aims=await game.ask(None, states.aims),
        facts=await facts_of(game),
        rolled_scenario=await scenario_text(game) if campaign.is_random else None,
        can_set_up=isinstance(game.kind, HasDrafts) and not await _last_import(game),
        terms=await terms_of(game),
        started=campaign.stage is not Stage.LOBBY,
    )
