"""Using a DM that was held, once its writer has said which campaign and turn it is for."""

from datetime import datetime

from bot.rules.errors import Refusal
from bot.rules.kind import Refused
from bot.rules.reading.enclosures import whole_text
from bot.services.core.actor import Actor
from bot.services.core.game import Game
from bot.services.core.giving_way import gives_way
from bot.services.core.loading import find_game
from bot.services.core.notices import Said
from bot.services.core.snowflakes import time_of
from bot.services.core.transactions import Transactions
from bot.services.delivery.old_dms import DAYS_KEPT, is_forgotten
from bot.services.delivery.restoring import HeldFromLostTurn, held_from_lost_turn, in_lost_turn
from bot.services.orders.enclosing import enclose
from bot.services.orders.notices import Held, Receipt
from bot.services.orders.questions import offer
from bot.services.orders.sorting import is_in_time, mark_taken
from bot.services.orders.submitting import Given, submit
from bot.storage.models import DirectMessage, Seat


class HeldDms:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    @gives_way
    async def use(
        self, actor: Actor, message_id: int, campaign_id: int, turn: int, step: int
    ) -> Receipt | Held | HeldFromLostTurn:
        async with self._transactions.writing() as work:
            await work.lock(f"dms:{actor.user_id}")
            game = await find_game(work, actor, campaign_id)
            game.require_live()
            row, seat = await work.session.get(DirectMessage, message_id), await game.seat_of(actor.user_id)
            if row is None and await is_forgotten(work, time_of(message_id)):
                raise Refusal(f"I keep a message for {DAYS_KEPT} days, and that one has expired. Send it again.")
            if row is None or row.user_id != actor.user_id or not row.held:
                raise Refusal("That message has already been used.")
            if seat is None:
                raise Refusal("You no longer hold a side in that campaign.")
            if (game.window.turn, game.window.step) < (turn, step):
                what = f"Your part in turn {turn}" if step else f"Turn {turn}"
                raise Refusal(f"{what} has not opened yet. Press again when you have its briefing.")
            is_astray = in_lost_turn(game.campaign, row.id, row.written_at)
            if (game.window.turn, game.window.step) > (turn, step) or not game.awaits(seat):
                if is_astray:
                    return held_from_lost_turn(row.id, [(game, seat)])
                return Held(message_id=row.id, offers=(offer(game, seat),))
            # Saying which campaign was meant does not make a message newer. Carrying it into a new turn does.
            sent_at = row.written_at if is_in_time(game, seat, row.id) and not is_astray else actor.sent_at
            answer = await submit_held(game, seat, row, sent_at)
            if isinstance(answer, Receipt):
                return answer
        raise Refusal(answer.text)


async def submit_held(game: Game, seat: Seat, row: DirectMessage, sent_at: datetime) -> Receipt | Said:
    attached, refused = await enclose(game, seat, row.id, row.attached)
    unreadable = [*(Refused(**each) for each in row.unreadable), *refused]
    answer = await submit(Given(game, seat, whole_text(row.typed, attached), row.id, sent_at, unreadable))
    if isinstance(answer, Receipt):
        mark_taken(row, game, row.typed, attached)
    return answer
