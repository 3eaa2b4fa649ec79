"""Inviting a person to a side, or handing it to the computer. An invitation changes nothing until it is accepted."""

from collections.abc import Sequence

from bot.rules.errors import Refusal
from bot.rules.side_sheets import HasSheets
from bot.services.campaigns.notices import Joined
from bot.services.campaigns.seating import admit, holders, new_seat, require_playing, teammates_for, unseat, vacate
from bot.services.campaigns.seats import joined
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game
from bot.services.core.moderators import moderated_game
from bot.services.core.notices import CampaignRef, Notice, People, Said, Subject
from bot.services.core.recording import record_act
from bot.services.core.transactions import Transactions, Work
from bot.services.orders.computer import set_computer
from bot.services.sheets.amending import amend
from bot.storage.models import Seat, Seating


class Invitation(Notice, tag="Invitation"):
    campaign: CampaignRef
    seat_id: int
    user_id: Subject
    side: str
    beside: People
    in_place_of: People


class Invitations:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def invite(self, actor: Actor, side_name: str, user_id: int, *, teammate: bool) -> Said:
        """Offer someone a side, beside its players or in their place. Where sides can arrive, a new name makes one."""
        async with self._transactions.writing() as work:
            arrives = await _bring_in(await moderated_game(work, actor), actor, side_name)
            game, side = await _moderated_side(work, actor, side_name)
            seats, name = await game.seats(*Seating.live()), game.sides[side]
            others = [seat for seat in holders(seats, side) if seat.user_id != user_id]
            if len(others) < len(holders(seats, side)):
                if teammate or not others:
                    raise Refusal(f"They already play {name}.")
                await record_act(game, actor, f"changed who plays {name}.")
                await unseat(game, others)
                return Said(text=f"They now play {name} alone.")
            for seat in seats:
                is_open_offer = seat.side == side and seat.seating in (Seating.INVITED, Seating.ASKING)
                if is_open_offer and (seat.user_id == user_id or (seat.replaces is not None and not teammate)):
                    vacate(game, seat)
            seat = await new_seat(game, user_id, side, [] if teammate else [other.id for other in others])
            await record_act(game, actor, f"invited someone to play {name}.", post=False)
            await work.announce(game.campaign, invitation(game, seat, seats))
        if arrives:
            return Said(text=f"{name} arrives as a new side. I have invited them to play it, in this channel.")
        then = f", and a player of {name} lets them in" if teammate and others else ""
        return Said(text=f"I have invited them, in this channel. Nothing changes until they press Accept{then}.")

    @gives_way
    async def accept(self, actor: Actor, campaign_id: int, seat_id: int) -> Joined:
        async with self._transactions.writing() as work:
            game, seat = await _invited(work, actor, campaign_id, seat_id)
            if actor.user_id != seat.user_id:
                raise Refusal("Only the person who was invited can accept.")
            await admit(game, seat)
            return joined(game, seat)

    async def decline(self, actor: Actor, campaign_id: int, seat_id: int) -> Said:
        """Close an invitation, for the person invited or for a moderator who takes it back."""
        async with self._transactions.writing() as work:
            game, seat = await _invited(work, actor, campaign_id, seat_id)
            if actor.user_id not in (seat.user_id, *await game.moderators()):
                raise Refusal("Only the person who was invited, or a moderator, can decline.")
            vacate(game, seat)
            did = "declined" if actor.user_id == seat.user_id else "took back"
            await record_act(game, actor, f"{did} an invitation to play {game.sides[seat.side]}.")
        return Said(text="The invitation is closed.")

    async def seat_computer(self, actor: Actor, side_name: str) -> Said:
        async with self._transactions.writing() as work:
            game, side = await _moderated_side(work, actor, side_name)
            await record_act(game, actor, f"handed {game.sides[side]} to the computer.")
            await unseat(game, [seat for seat in await game.seats(*Seating.live()) if seat.side == side])
            await set_computer(game, side, plays=True)
        return Said(text=f"The computer plays {game.sides[side]}. It sees no more than a player would.")


def invitation(game: Game, seat: Seat, seats: Sequence[Seat]) -> Invitation:
    staying = teammates_for(seat, seats)
    return Invitation(
        campaign=game.ref,
        seat_id=seat.id,
        user_id=seat.user_id,
        side=game.sides[seat.side],
        beside=tuple(mate.user_id for mate in staying),
        in_place_of=tuple(other.user_id for other in holders(seats, seat.side) if other not in staying),
    )


async def _bring_in(game: Game, actor: Actor, name: str) -> bool:
    if game.latest and isinstance(game.kind, HasSheets) and (edit := game.kind.arrival(game.seen_by(None).known, name)):
        await amend(game, actor, edit)
        return True
    return False


async def _moderated_side(work: Work, actor: Actor, side_name: str) -> tuple[Game, int]:
    game = await moderated_game(work, actor)
    game.require_live()
    side = game.side_named(side_name)
    require_playing(game, side)
    return game, side


async def _invited(work: Work, actor: Actor, campaign_id: int, seat_id: int) -> tuple[Game, Seat]:
    game = await find_game(work, actor, campaign_id)
    game.require_live()
    if seat := next((seat for seat in await game.seats(Seating.INVITED) if seat.id == seat_id), None):
        return game, seat
    raise Refusal("That invitation has been answered or taken back.")
