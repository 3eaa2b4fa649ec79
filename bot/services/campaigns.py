"""Creating a campaign, and starting it."""

import asyncio
from datetime import timedelta

from bot.rules import kinds, proof
from bot.rules.errors import Refusal
from bot.rules.text import clean_name, listed
from bot.services.actor import Actor
from bot.services.game import Game, find_game, game_in
from bot.services.house_tables import tables_of
from bot.services.ledger import Ledger
from bot.services.notices import Lobby, Said
from bot.services.opening import open_turn
from bot.storage.models import Campaign, Moderator, Stage

DEFAULT_TURN = timedelta(hours=48)


class Campaigns:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def create(self, actor: Actor, name: str, kind_name: str | None, scenario: str | None) -> Said:
        """`scenario` is a scenario's text; without one, the kind's default is used."""
        if actor.guild_id is None:
            raise Refusal("A campaign lives in a server's channel. Create it there.")
        name = clean_name(name)
        async with self._ledger.reading() as work:
            tables = await tables_of(work, actor.guild_id)
        kind, data = await asyncio.to_thread(kinds.read, scenario, kind_name)
        # Officers are written in once, so that fielding one side's army never rolls another side's again.
        settled = await asyncio.to_thread(kind.settle, data, tables, self._ledger.throwaway_dice())
        state = await asyncio.to_thread(kind.set_up, settled, tables)
        async with self._ledger.writing() as work:
            there = await game_in(work, actor.channel_id)
            if there and there.campaign.stage is not Stage.ENDED:
                raise Refusal(
                    f"This channel already has a campaign, {there.campaign.name}. "
                    "Use another channel or a thread, or end that one with /mod end."
                )
            campaign = Campaign(
                guild_id=actor.guild_id,
                channel_id=actor.channel_id,
                name=name,
                kind=kind.name,
                scenario=settled,
                turn_seconds=int(DEFAULT_TURN.total_seconds()),
                created_at=work.now,
            )
            work.session.add(campaign)
            await work.session.flush()
            work.session.add(Moderator(campaign_id=campaign.id, user_id=actor.user_id))
            game = Game(work, campaign, state, None)
            await game.store(state)
            lobby = Lobby(
                campaign=game.ref,
                title=kind.title(state),
                moderators=(actor.user_id,),
                sides=await game.side_statuses(),
                board=kind.view(state, None),
            )
            await work.announce(campaign, lobby)
        return Said(
            text=f"You are the moderator of {name}. You may play too: you will never see another side's orders."
        )

    async def start(self, actor: Actor, campaign_id: int | None = None) -> Said:
        async with self._ledger.writing() as work:
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            await game.require_moderator(actor)
            if game.campaign.stage is Stage.RUNNING:
                raise Refusal(f"The campaign has already started. It is turn {game.window.turn}.")
            if empty := [side.name for side in await game.side_statuses() if not side.players]:
                raise Refusal(f"Nobody plays {listed(empty)} yet. Players take a side with /campaign join.")
            game.campaign.stage = Stage.RUNNING
            game.campaign.chain = proof.chain("", game.kind.dump(game.state))
            await game.record(actor, "started the campaign.", post=False)
            await open_turn(game)
        return Said(text="The campaign has started. Every player gets a briefing by DM.")
