"""Moving a campaign to another channel, taking it over, and deleting it."""

import json
from collections import Counter

from sqlalchemy import delete, select, update

from bot.rules.errors import Refusal
from bot.rules.text import choose, fold
from bot.services.campaigns import consent
from bot.services.campaigns.invitations import Invitation, invitation
from bot.services.campaigns.notices import JoinRequest, Lobby
from bot.services.campaigns.seating import join_request
from bot.services.campaigns.setting_up import lobby_of, lock_channels
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.live_posts import Topic, post_live, retire
from bot.services.core.loading import find_game, game_by_id, game_in
from bot.services.core.moderators import act_as_moderator, moderated_game
from bot.services.core.notices import CampaignRef, Notice, Said
from bot.services.core.recording import record_act
from bot.services.core.transactions import Transactions, Work
from bot.services.delivery.lost_channels import reconnect
from bot.services.orders.notices import Receipt, Standing
from bot.services.turns.notices import Opening, ReplayWaiting, Report, RulingDue, TurnFailed
from bot.services.turns.opening import opening_again
from bot.storage.models import Campaign, DirectMessage, Moderator, Outgoing, Phase, Seating, Stage, Window


class Moved(Notice, tag="Moved"):
    """The news that a campaign has moved, for the old channel and the players' DMs."""

    campaign: CampaignRef


class ConfirmDelete(Notice, tag="ConfirmDelete"):
    campaign: CampaignRef


class Moving:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def names(self, actor: Actor) -> list[str]:
        async with self._transactions.reading() as work:
            return list(await _moderated(work, actor))

    @gives_way
    async def move(self, actor: Actor, name: str) -> Said:
        """Move the named campaign to the actor's channel, with the posts that its players still need."""
        async with self._transactions.writing() as work:
            await lock_channels(work, actor)
            game = await _named(work, actor, name)
            campaign = game.campaign
            await _require_room(game, actor.channel_id)
            await retire(game, Topic.LOBBY, Said(text=f"{campaign.name} is now in another channel."))
            to_channel = select(Outgoing).where(
                Outgoing.campaign_id == campaign.id, Outgoing.address.startswith("channel:")
            )
            waiting = (await work.session.scalars(to_channel.order_by(Outgoing.id))).all()
            moved = Moved(campaign=game.ref.model_copy(update={"channel_id": actor.channel_id}))
            if not campaign.trouble:
                await _last_word(game, moved)
            campaign.channel_id, campaign.arrival = actor.channel_id, actor.request_id
            await act_as_moderator(game, actor)
            players = tuple(seat.user_id for seat in await game.seats() if campaign.stage is not Stage.ENDED)
            await record_act(game, actor, "moved the campaign to another channel.", post=False)
            await work.announce(campaign, Said(text=f"moved {campaign.name} here.", about=actor.user_id, ping=players))
            for outgoing in waiting:
                await _send_again(game, outgoing)
            await reconnect(game)
            on_their_way = {_subject(Notice.load(outgoing.type, outgoing.notice)) for outgoing in waiting}
            for notice in await _what_players_need(game):
                if isinstance(notice, Lobby):
                    await post_live(game, Topic.LOBBY, notice)
                elif _subject(notice) not in on_their_way:
                    outgoing = await work.announce(campaign, notice)
                    outgoing.opens_window = campaign.window_id if isinstance(notice, Opening) else None
            for user_id in players:
                await work.tell(user_id, moved, campaign)
        return Said(text=f"{campaign.name} now lives in this channel. Seats, orders and history came with it.")

    async def take_over(self, actor: Actor, campaign_id: int) -> Said:
        async with self._transactions.writing() as work:
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            if not actor.manages_server:
                raise Refusal("That takes the Manage Server permission. Ask one of this server's admins to press it.")
            await act_as_moderator(game, actor)
        return Said(text="You moderate this campaign. To name someone else, use /mod settings add_moderator.")

    async def ask_to_delete(self, actor: Actor, name: str | None) -> ConfirmDelete:
        async with self._transactions.reading() as work:
            game = await (_named(work, actor, name) if name else find_game(work, actor))
            await act_as_moderator(game, actor)
            return ConfirmDelete(campaign=game.ref)

    async def delete(self, actor: Actor, campaign_id: int) -> Said:
        async with self._transactions.writing() as work:
            game = await moderated_game(work, actor, campaign_id)
            name = game.campaign.name
            await _last_word(game, Said(text=f"deleted {name}, with all its orders and history.", about=actor.user_id))
            await retire(game, Topic.LOBBY, Said(text=f"{name} was deleted."))
            await delete_campaign(work, campaign_id)
        await self._transactions.scrub()
        return Said(text=f"{name} is deleted. What I have already posted stays in Discord.")


async def delete_campaign(work: Work, campaign_id: int) -> None:
    # A DM must stay known, or reading DMs back would offer it to its author's other campaigns.
    windows = select(Window.id).where(Window.campaign_id == campaign_id)
    seen = update(DirectMessage).where(DirectMessage.window_id.in_(windows))
    await work.session.execute(seen.values(window_id=None, typed="", attached="", unreadable=[]))
    # Receipts that wait to be sent quote its orders, though they belong to no campaign.
    receipts = Outgoing.campaign_id.is_(None) & Outgoing.type.in_((Receipt.tag, Standing.tag))
    for outgoing in (await work.session.scalars(select(Outgoing).where(receipts).order_by(Outgoing.id))).all():
        notice = json.loads(outgoing.notice)
        if notice.get("standing", notice)["turn"]["campaign"]["id"] == campaign_id:
            await work.session.execute(delete(Outgoing).where(Outgoing.id == outgoing.id))
    await work.session.execute(delete(Campaign).where(Campaign.id == campaign_id))
    await work.transactions.database.scrubber.owe(work.session)


async def _moderated(work: Work, actor: Actor) -> dict[str, int]:
    """Return the ids of the server's campaigns that the actor may moderate, by name. Namesakes are numbered."""
    query = select(Campaign.id, Campaign.name).where(Campaign.guild_id == actor.guild_id)
    if not actor.manages_server:
        query = query.join(Moderator).where(Moderator.user_id == actor.user_id)
    rows = (await work.session.execute(query.order_by(Campaign.stage == Stage.ENDED, Campaign.id.desc()))).all()
    uses = Counter(fold(name) for _, name in rows)
    return {name if uses[fold(name)] == 1 else f"{name} (campaign {number})": number for number, name in rows}


async def _named(work: Work, actor: Actor, name: str) -> Game:
    if campaigns := await _moderated(work, actor):
        return await game_by_id(work, campaigns[choose(name, campaigns, "campaign of yours called")])
    raise Refusal("You moderate no campaign in this server.")


async def _require_room(game: Game, channel_id: int) -> None:
    if channel_id == game.campaign.channel_id:
        raise Refusal(f"{game.campaign.name} is already here. Run /mod move in the channel that it should move to.")
    there = await game_in(game.work, channel_id)
    if there and there.campaign.stage is not Stage.ENDED:
        raise Refusal(f"This channel already has a campaign, {there.campaign.name}. Use another channel or a thread.")


async def _last_word(game: Game, notice: Notice) -> None:
    """Queue a post for the campaign's channel that does not belong to the campaign.

    If the channel refuses it, it is dropped.
    """
    outgoing = await game.work.announce(game.campaign, notice)
    outgoing.campaign_id = None


async def _send_again(game: Game, old: Outgoing) -> None:
    """Queue a waiting post again, whole, for the campaign's new channel.

    It gets a new nonce, because Discord would take the old one for a repeat of a post in the old channel.
    """
    new = await game.work.announce(game.campaign, Notice.load(old.type, old.notice))
    new.opens_window = old.opens_window
    await game.work.session.delete(old)


def _subject(notice: Notice) -> tuple[type[Notice], int | None]:
    """Say what a post is about, so that one person's request does not stand for another's."""
    if isinstance(notice, Report) and notice.ruling_due:
        return RulingDue, None
    if isinstance(notice, JoinRequest | Invitation):
        return type(notice), notice.seat_id
    return type(notice), notice.number if isinstance(notice, consent.ConsentAsked) else None


async def _what_players_need(game: Game) -> list[Notice]:
    """List the posts whose buttons are still wanted. Even a war that is over can be undone."""
    needed = [] if game.campaign.stage is Stage.ENDED else await _state_of_play(game)
    if request := consent.open_request(game):
        needed.append(await consent.asking(game, request))
    return needed


async def _state_of_play(game: Game) -> list[Notice]:
    moderators = await game.moderators()
    needed: list[Notice] = []
    if game.latest is None:
        needed.append(await lobby_of(game))
    elif game.window.phase is Phase.OPEN:
        needed.append(await opening_again(game))
    elif game.window.phase is Phase.RESOLVED:
        needed.append(RulingDue(turn=game.turn_ref, moderators=moderators))
    elif game.window.phase is Phase.HELD:
        needed.append(ReplayWaiting(turn=game.turn_ref, moderators=moderators))
    elif game.window.phase is Phase.FAILED:
        needed.append(TurnFailed(turn=game.turn_ref, moderators=moderators))
    seats = await game.seats(*Seating.live())
    for seat in seats:
        if seat.seating in (Seating.ASKING, Seating.INVITED):
            needed.append((join_request if seat.seating is Seating.ASKING else invitation)(game, seat, seats))
    return needed
