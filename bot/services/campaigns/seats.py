"""A player's own choices: taking a side, letting a teammate in, leaving, and muting reminders."""

from sqlalchemy import select

from bot.rules.errors import Refusal
from bot.rules.set_up import with_side
from bot.rules.text import fold
from bot.services.campaigns.consent import keepers_of_secrets, open_request
from bot.services.campaigns.notices import Joined
from bot.services.campaigns.seating import admit, new_seat, teammates_for, turn_away, vacate
from bot.services.campaigns.setting_up import set_scenario
from bot.services.core.actor import Actor
from bot.services.core.game import Game, campaign_ref
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game, game_in
from bot.services.core.notices import CampaignRef, Notice, Said
from bot.services.core.recording import record_act
from bot.services.core.transactions import Transactions, Work
from bot.storage.models import Campaign, Player, Seat, Seating, Stage


class WhichToLeave(Notice, tag="WhichToLeave"):
    campaigns: tuple[CampaignRef, ...]


class Seats:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def side_names(self, actor: Actor) -> tuple[str, ...]:
        async with self._transactions.reading() as work:
            game = await game_in(work, actor.channel_id)
            return game.sides if game else ()

    @gives_way
    async def join(self, actor: Actor, side: str | int, campaign_id: int | None = None) -> Joined:
        async with self._transactions.writing() as work:
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            index = game.side_with_id(side) if isinstance(side, int) else await _named_or_founded(game, side)
            own = [seat for seat in await game.seats(*Seating.live()) if seat.user_id == actor.user_id]
            seat = next((seat for seat in own if seat.side == index), None)
            if seat is None or seat.seating is Seating.INVITED or await _has_lapsed(game, seat):
                await admit(game, seat := seat or await new_seat(game, actor.user_id, index))
            for other in own:
                if other is not seat and other.seating is not Seating.SEATED:
                    vacate(game, other)
            return joined(game, seat)

    @gives_way
    async def answer_request(self, actor: Actor, campaign_id: int, seat_id: int, *, welcome: bool) -> Said:
        async with self._transactions.writing() as work:
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            seats = await game.seats(*Seating.live())
            asking = next((seat for seat in seats if seat.id == seat_id and seat.seating is Seating.ASKING), None)
            if asking is None:
                raise Refusal("That request has been answered or withdrawn.")
            side = game.sides[asking.side]
            players = [seat.user_id for seat in teammates_for(asking, seats)]
            if players and actor.user_id not in players:
                raise Refusal(f"Only a player of {side} can answer that.")
            if not players and actor.user_id != asking.user_id:
                raise Refusal(f"Nobody plays {side} now, so whoever asked can press this themselves.")
            if not welcome:
                await turn_away(game, seat_id)
                return Said(text="You declined.")
            await admit(game, asking, welcomed=True)
        return Said(
            text="The other sides must agree too." if asking.seating is Seating.ASKING else f"They are on {side}."
        )

    async def mute(self, user_id: int, *, muted: bool) -> Said:
        async with self._transactions.writing() as work:
            return await set_muted(work, user_id, muted=muted)

    async def leave(self, actor: Actor, campaign_id: int | None = None) -> Said:
        async with self._transactions.writing() as work:
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            own = [seat for seat in await game.seats(*Seating.live()) if seat.user_id == actor.user_id]
            if not own:
                raise Refusal("You hold no side in this campaign.")
            for seat in own:
                if seat.seating is Seating.SEATED:
                    await record_act(game, actor, f"left {game.sides[seat.side]}.")
                vacate(game, seat)
            stands = " Orders that you saved this turn still stand." if game.latest else ""
            return Said(text=f"You have left {game.campaign.name}.{stands}")


def joined(game: Game, seat: Seat) -> Joined:
    return Joined.model_validate({"campaign": game.ref, "side": game.sides[seat.side], "seating": seat.seating})


async def which_to_leave(work: Work, user_id: int) -> WhichToLeave:
    """List the campaigns that a person could leave, whether or not they can still see their channels."""
    theirs = (Seat.user_id == user_id) & Seat.seating.in_(Seating.live()) & (Seat.seating != Seating.INVITED)
    query = select(Campaign).where(
        Campaign.id.in_(select(Seat.campaign_id).where(theirs)), Campaign.stage != Stage.ENDED
    )
    return WhichToLeave(campaigns=tuple(map(campaign_ref, await work.session.scalars(query.order_by(Campaign.id)))))


async def set_muted(work: Work, user_id: int, *, muted: bool) -> Said:
    insert = work.transactions.database.insert(Player).values(user_id=user_id, muted=muted)
    await work.session.execute(insert.on_conflict_do_update(index_elements=[Player.user_id], set_={"muted": muted}))
    off = "Reminders are off, in all your campaigns. To get them back, DM me unmute, or use /campaign reminders."
    return Said(text=off if muted else "Reminders are on.")


async def _has_lapsed(game: Game, seat: Seat) -> bool:
    """Say whether a seat waits for the sides' consent to a request that is no longer open."""
    if seat.seating is not Seating.ASKING or open_request(game):
        return False
    return bool(await keepers_of_secrets(game, seat.user_id, seat.side))


async def _named_or_founded(game: Game, name: str) -> int:
    is_new = game.latest is None and fold(name) not in map(fold, game.sides)
    if is_new and (more := with_side(await game.scenario(), name)):
        await set_scenario(game, more)
    return game.side_named(name)
