"""Finding a campaign and loading it. A transaction that writes also locks it."""

from sqlalchemy import bindparam, select

from bot.rules.errors import Refusal
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.transactions import Work
from bot.storage.models import Campaign, Seat, Seating, Snapshot, Stage, Window

# Every order runs these, and building a statement costs as much as running it.
_GAMES = (
    select(Campaign, Window, Snapshot.state)
    .join(Snapshot, Snapshot.id == Campaign.snapshot_id)
    .outerjoin(Window, Window.id == Campaign.window_id)
)
_GAME = _GAMES.where(Campaign.id == bindparam("campaign"))
_LOCK = select(Campaign.id).where(Campaign.id == bindparam("campaign")).with_for_update(key_share=True)
_HERE = (
    select(Campaign.id)
    .where(Campaign.channel_id == bindparam("channel"))
    .order_by(Campaign.stage == Stage.ENDED, Campaign.arrival.desc())
    .limit(1)
)
_LOCK_HERE = _HERE.with_for_update(key_share=True)
_PLAYS = (Seat.user_id == bindparam("user")) & (Seat.seating == Seating.SEATED) & (Campaign.stage == Stage.RUNNING)
_PLAYED = _GAMES.add_columns(Seat).join(Seat, Seat.campaign_id == Campaign.id).where(_PLAYS).order_by(Campaign.id)
_LOCK_PLAYED = (
    select(Campaign.id).join(Seat).where(_PLAYS).order_by(Campaign.id).with_for_update(key_share=True, of=Campaign)
)


async def _load(work: Work, campaign_id: int) -> Game | None:
    # Every change to a campaign locks its row first, so changes to one campaign never interleave. The lock has a
    # statement of its own, because one that waited for it would see the joined rows as they were before the wait.
    if work.writes and work.transactions.database.is_shared:
        await work.session.execute(_LOCK, {"campaign": campaign_id})
    # What this transaction read before it had the lock may be out of date.
    found = await work.session.execute(
        _GAME, {"campaign": campaign_id}, execution_options={"populate_existing": work.writes}
    )
    if (row := found.first()) is None:
        return None
    campaign, window, stored = row
    return Game(work, campaign, stored, window)


async def game_in(work: Work, channel_id: int) -> Game | None:
    """Load the channel's campaign, or its last one if that is over."""
    campaign_id = await work.session.scalar(_LOCK_HERE if work.writes else _HERE, {"channel": channel_id})
    return await _load(work, campaign_id) if campaign_id else None


async def find_game(work: Work, actor: Actor, campaign_id: int | None = None) -> Game:
    """Load the campaign that a button names, or else the one in the actor's channel."""
    if campaign_id is not None:
        game = await game_by_id(work, campaign_id)
        # After a restore, an old button can carry an id that has been given out again.
        if actor.guild_id not in (None, game.campaign.guild_id) and not await game.seat_of(actor.user_id):
            raise Refusal("That campaign is not in this server.")
        return game
    if here := await game_in(work, actor.channel_id):
        return here
    raise Refusal("There is no campaign in this channel. Make one with /campaign create, or see /campaign list.")


async def game_by_id(work: Work, campaign_id: int) -> Game:
    if game := await _load(work, campaign_id):
        return game
    raise Refusal("That campaign no longer exists.")


async def playing(work: Work, user_id: int) -> list[tuple[Game, Seat]]:
    """List each running campaign in which the user's side is not out, with their seat."""
    whose, locked = {"user": user_id}, None
    if work.writes and work.transactions.database.is_shared:
        locked = set(await work.session.scalars(_LOCK_PLAYED, whose))
    found = await work.session.execute(_PLAYED, whose, execution_options={"populate_existing": work.writes})
    games = [
        (Game(work, campaign, stored, window), seat)
        for campaign, window, stored, seat in found
        # One that started between the two statements is not locked, and so must not be changed.
        if locked is None or campaign.id in locked
    ]
    return [(game, seat) for game, seat in games if seat.side in game.situation.playing]
