"""Who can write a letter, and to whom."""

from dataclasses import dataclass

from sqlalchemy import select, union

from bot.rules.errors import Refusal
from bot.rules.reading.addressees import To
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.loading import find_game, game_by_id, game_in
from bot.services.core.transactions import Work
from bot.storage.models import Campaign, Moderator, Seat, Seating, Stage

DIRECT, HELD, OFF = "direct", "held", "off"
THE_UMPIRE = "the umpire"


@dataclass(frozen=True)
class Writer:
    game: Game
    user_id: int
    seat: Seat | None
    """It is None for someone who writes as a moderator."""

    @property
    def side(self) -> int | None:
        return self.seat.side if self.seat else None

    @property
    def is_held(self) -> bool:
        return self.seat is not None and self.game.campaign.letters == HELD

    async def readers(self, to: To) -> To:
        """Spell out whom a letter is for, or refuse if it cannot go to all of them."""
        game, playing = self.game, self.game.situation.playing
        manned = {seat.side for seat in await game.seats()}
        sides = {*to.sides, *(manned.intersection(playing) if to.everyone else ())} - {self.side}
        if sides and self.seat:
            if game.campaign.letters == OFF:
                raise Refusal(f"Letters between sides are off in {game.campaign.name}. You can write to the umpire.")
            if self.side not in playing:
                raise Refusal("Your side is out, so you can write only to the umpire.")
            if self.is_held and not await impartial(game):
                raise Refusal("Letters here wait for a moderator who does not play, and there is none just now.")
        for side in sorted(set(to.sides) - {self.side}):
            [name] = game.names_of([side])
            if side not in manned:
                raise Refusal(f"Nobody plays {name}, so nobody could read that.")
            if self.seat and side not in playing:
                raise Refusal(f"{name} is out, and gets no letters.")
        if to.umpire and not set(await game.moderators()) - {self.user_id}:
            raise Refusal("This campaign has no moderator, other than you, who could read that.")
        if not (sides or to.umpire):
            raise Refusal("That is for no side but your own, or for none that a person plays.")
        return To(tuple(sorted(side for side in sides if side is not None)), to.umpire)


def names_in(game: Game, to: To) -> tuple[str, ...]:
    return (*(["every side"] if to.everyone else game.names_of(to.sides)), *[THE_UMPIRE] * to.umpire)


async def impartial(game: Game) -> tuple[int, ...]:
    """List the moderators who may read other people's letters, which are those who have never played here."""
    return await (game.umpires() if game.has_umpires and game.latest else game.moderators_who_never_played())


async def writers(work: Work, user_id: int) -> list[Writer]:
    """List the running campaigns that a person plays or moderates."""
    plays = select(Seat.campaign_id).where(Seat.user_id == user_id, Seat.seating == Seating.SEATED)
    theirs = union(plays, select(Moderator.campaign_id).where(Moderator.user_id == user_id))
    running = select(Campaign.id).where(Campaign.stage == Stage.RUNNING, Campaign.id.in_(theirs))
    games = [await game_by_id(work, each) for each in (await work.session.scalars(running.order_by(Campaign.id))).all()]
    return [Writer(game, user_id, await game.seat_of(user_id)) for game in games]


async def game_meant(work: Work, actor: Actor, campaign_id: int | None) -> Game:
    """Find a button's campaign, or the channel's, or else the only one that the actor is in."""
    if campaign_id is not None:
        return await find_game(work, actor, campaign_id)
    if here := await game_in(work, actor.channel_id):
        return here
    found = await writers(work, actor.user_id)
    if len(found) != 1:
        raise Refusal("Use this command in the channel of the campaign that you mean.")
    return found[0].game


async def writer_in(game: Game, user_id: int, *, as_umpire: bool = False) -> Writer:
    game.require_current(None)
    seat = None if as_umpire else await game.seat_of(user_id)
    if seat is None and user_id not in await game.moderators():
        raise Refusal("Only this campaign's players and moderators can write letters in it.")
    return Writer(game, user_id, seat)
