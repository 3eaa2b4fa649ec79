"""Taking the sides' answers to a moderator's request. The last side to agree sets it going."""

from bot.rules.errors import Refusal
from bot.rules.text import listed
from bot.services.campaigns.consent import Request, ToEdit, ToSit, ToUndo, open_request
from bot.services.campaigns.seating import admit_as_agreed, turn_away
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game
from bot.services.core.notices import Said
from bot.services.core.recording import author_of, record_act
from bot.services.core.transactions import Transactions
from bot.services.turns.edits import edit_as_agreed
from bot.services.turns.undo import undo_as_agreed
from bot.storage.models import Seating

_CALLED = {ToUndo: "the undo", ToEdit: "the edit", ToSit: "the change of side"}


class Agreeing:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def answer(self, actor: Actor, campaign_id: int, number: int, *, agree: bool) -> Said:
        async with self._transactions.writing() as work:
            game = await find_game(work, actor, campaign_id)
            request = open_request(game)
            if request is None or request.number != number:
                raise Refusal("That request has been settled, or the campaign has moved on.")
            own = {seat.id for seat in await game.seats(*Seating) if seat.user_id == actor.user_id}
            sides = [side for side, seats in request.waiting if own.intersection(seats)]
            if not sides:
                raise Refusal("Only a player who was asked, and whose side has not answered, can answer.")
            waiting = tuple(asked for asked in request.waiting if asked[0] not in sides)
            rest = request.model_copy(update={"waiting": waiting})
            game.campaign.request = rest.model_dump(mode="json") if agree and waiting else None
            names = listed(game.sides[side] for side in sides)
            await record_act(
                game, actor, f"{'agreed to' if agree else 'refused'} {_CALLED[type(request.wish)]}, for {names}."
            )
            if agree and not waiting:
                await _grant(game, request)
            elif not agree and isinstance(request.wish, ToSit):
                await turn_away(game, request.wish.seat_id)
        return Said(text="You agreed." if agree else "You refused, so nothing changes.")


async def _grant(game: Game, request: Request) -> None:
    match request.wish:
        case ToUndo() as how:
            await undo_as_agreed(game, how)
        case ToEdit() as wish:
            await edit_as_agreed(game, await author_of(game, request.number), wish)
        case ToSit() as wish:
            await admit_as_agreed(game, wish)
